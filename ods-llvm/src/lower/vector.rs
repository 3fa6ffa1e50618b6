//! The runnable part of `vector` to `llvm`. A vector of several dimensions is nested arrays of flat vectors.

use ods_core::prelude::*;
use ods_dialects::vector::*;

use super::Lowering;
use super::elementwise::direct;
use super::rules::Rules;
use super::words::word;
use crate::llvm::{self, ArrayType, ICmpPredicate};

pub(super) fn add_rules(rules: &mut Rules) {
    direct!(rules; FMAOp => llvm::intr_fma[x, y, z]);
    rules.add(super::print::print).add(broadcast).add(extract).add(insert).add(shape_cast).add(to_elements);
    rules.add(|op: FromElementsOp, b, cx| {
        let numbers = cx.values(b, op.elements(b))?;
        let vector = from_numbers(b, cx.ty(b.type_of(op))?, &numbers);
        cx.replace(b, op, vector)
    });
    rules.add(|op: VectorScaleOp, b, cx| {
        let scale = llvm::intr_vscale(b, Type::I64);
        cx.replace(b, op, scale)
    });
}

/// How many rows or lanes a lowered vector has, and their type.
fn parts_of(ty: Type) -> Option<(i64, Type)> {
    ty.cast::<ArrayType>()
        .map(|it| (it.len as i64, it.element))
        .or_else(|| Some((*ty.shape()?.first()?, ty.element()?)))
}

/// A row or a lane. A row at a place that is a value is picked from all rows, since LLVM cannot index an array value.
fn get(b: &mut Builder<'_>, whole: Value, place: Mixed) -> Value {
    match (b.type_of(whole).cast::<ArrayType>(), place) {
        (None, _) => {
            let lane = word(b, place);
            llvm::extractelement(b, whole, lane)
        }
        (Some(array), Mixed::Static(..0)) => llvm::poison(b, array.element),
        (Some(_), Mixed::Static(row)) => llvm::extractvalue(b, whole, [row]),
        (Some(array), Mixed::Dynamic(wanted)) => {
            let first = llvm::extractvalue(b, whole, [0]);
            (1..array.len as i64).fold(first, |found, row| {
                let (is_wanted, this) = (is_at(b, wanted, row), llvm::extractvalue(b, whole, [row]));
                llvm::select(b, is_wanted, this, found)
            })
        }
    }
}

fn set(b: &mut Builder<'_>, whole: Value, place: Mixed, part: Value) -> Value {
    match (b.type_of(whole).cast::<ArrayType>(), place) {
        (None, _) => {
            let lane = word(b, place);
            llvm::insertelement(b, whole, part, lane)
        }
        (Some(_), Mixed::Static(..0)) => llvm::poison(b, b.type_of(whole)),
        (Some(_), Mixed::Static(row)) => llvm::insertvalue(b, whole, part, [row]),
        (Some(array), Mixed::Dynamic(wanted)) => (0..array.len as i64).fold(whole, |result, row| {
            let (is_wanted, old) = (is_at(b, wanted, row), llvm::extractvalue(b, whole, [row]));
            let new = llvm::select(b, is_wanted, part, old);
            llvm::insertvalue(b, result, new, [row])
        }),
    }
}

fn is_at(b: &mut Builder<'_>, place: Value, row: i64) -> Value {
    let row = word(b, row);
    llvm::icmp(b, ICmpPredicate::Eq, place, row)
}

/// The numbers of a lowered vector in row-major order. A number is its own only one.
pub(super) fn elements_of(b: &mut Builder<'_>, value: Value) -> Vec<Value> {
    let mut parts = vec![value];
    while let Some((count, _)) = parts_of(b.type_of(parts[0])) {
        let places = parts.into_iter().flat_map(|whole| (0..count).map(move |place| (whole, place)));
        parts = places.map(|(whole, place)| get(b, whole, place.into())).collect();
    }
    parts
}

/// The value of type `ty` whose part at each place is what `part` builds, given that place and its type.
fn assemble(b: &mut Builder<'_>, ty: Type, mut part: impl FnMut(&mut Builder<'_>, i64, Type) -> Value) -> Value {
    let ((count, inner), empty) = (parts_of(ty).expect("it is a vector"), llvm::poison(b, ty));
    (0..count).fold(empty, |whole, place| {
        let part = ods_core::grow(|| part(b, place, inner));
        set(b, whole, place.into(), part)
    })
}

fn from_numbers(b: &mut Builder<'_>, ty: Type, numbers: &[Value]) -> Value {
    let Some((count, _)) = parts_of(ty) else { return numbers[0] };
    let each = numbers.len() / count as usize;
    assemble(b, ty, |b, place, inner| from_numbers(b, inner, &numbers[place as usize * each..][..each]))
}

fn depth(ty: Type) -> usize {
    std::iter::successors(parts_of(ty), |&(_, inner)| parts_of(inner)).count()
}

fn stretch(b: &mut Builder<'_>, source: Value, ty: Type) -> Value {
    let from = b.type_of(source);
    if from == ty {
        return source;
    }
    let is_repeated = depth(from) < depth(ty);
    if !is_repeated && ty.is::<ArrayType>() && parts_of(from).map(|it| it.0) == parts_of(ty).map(|it| it.0) {
        return assemble(b, ty, |b, row, inner| {
            let row = get(b, source, row.into());
            stretch(b, row, inner)
        });
    }
    let only = if is_repeated { source } else { get(b, source, 0.into()) };
    let (count, inner) = parts_of(ty).expect("it is a vector");
    if ty.is_vector() {
        let empty = llvm::poison(b, ty);
        let first = set(b, empty, 0.into(), only);
        return llvm::shufflevector(b, first, empty, vec![0; count as usize]);
    }
    let row = ods_core::grow(|| stretch(b, only, inner));
    assemble(b, ty, |_, _, _| row)
}

fn broadcast(op: BroadcastOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let source = cx.value(b, op.source(b))?;
    let vector = stretch(b, source, cx.ty(b.type_of(op))?);
    cx.replace(b, op, vector)
}

/// The places on the way to a part of type `part` in `whole`. A vector of no dimension has its number in lane 0.
fn path(b: &mut Builder<'_>, cx: &Lowering, position: &MixedList, whole: Value, part: Type) -> MixedList {
    let lowered = |&place: &Mixed| place.as_dynamic().map_or(place, |value| cx.types.value(b, value).into());
    let given: MixedList = position.iter().map(lowered).collect();
    let length = depth(b.type_of(whole)) - depth(part).min(depth(b.type_of(whole)) - given.len());
    given.into_iter().chain(std::iter::repeat(0.into())).take(length).collect()
}

fn extract(op: ExtractOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (source, ty) = (cx.value(b, op.source(b))?, cx.ty(b.type_of(op))?);
    let part = path(b, cx, &op.position(b), source, ty).into_iter().fold(source, |whole, place| get(b, whole, place));
    let part = stretch(b, part, ty);
    cx.replace(b, op, part)
}

fn insert(op: InsertOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (mut part, mut whole) = (cx.value(b, op.value_to_store(b))?, cx.value(b, op.dest(b))?);
    let places = path(b, cx, &op.position(b), whole, b.type_of(part));
    if depth(b.type_of(part)) + places.len() > depth(b.type_of(whole)) {
        part = get(b, part, 0.into());
    }
    let mut wholes = vec![whole];
    for &place in places.iter().rev().skip(1).rev() {
        whole = get(b, whole, place);
        wholes.push(whole);
    }
    let result =
        wholes.into_iter().zip(places.iter()).rev().fold(part, |part, (whole, &place)| set(b, whole, place, part));
    cx.replace(b, op, result)
}

fn numbers_of(b: &mut Builder<'_>, cx: &Lowering, vector: Value) -> Result<Vec<Value>, Diagnostic> {
    ensure!(!b.type_of(vector).is_scalable(), "the length of {} is not known", b.type_of(vector));
    cx.value(b, vector).map(|vector| elements_of(b, vector))
}

fn shape_cast(op: ShapeCastOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let numbers = numbers_of(b, cx, op.source(b))?;
    let vector = from_numbers(b, cx.ty(b.type_of(op))?, &numbers);
    cx.replace(b, op, vector)
}

fn to_elements(op: ToElementsOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let numbers = numbers_of(b, cx, op.source(b))?;
    cx.replace(b, op, numbers)
}
