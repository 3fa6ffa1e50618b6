//! Ops on vectors become an op for each lane, and accesses of memory become accesses of whole registers.

use ods_core::prelude::*;
use ods_llvm::llvm::{self, *};

use super::words::{again, compare, from_bits, int, resize, to_bits, with};
use crate::layout::{Layout, children, is_scalar, register_width, sequence, width};

fn lane(b: &mut Builder<'_>, value: Value, index: usize) -> Value {
    if !b.type_of(value).is_vector() {
        return value;
    }
    let position = int(b, Type::I32, index as i128);
    llvm::extractelement(b, value, position)
}

/// A scalar counts as its own only lane.
fn lanes(b: &mut Builder<'_>, value: Value) -> Vec<Value> {
    (0..lane_count(b.type_of(value))).map(|index| lane(b, value, index)).collect()
}

fn lane_count(ty: Type) -> usize {
    sequence(ty).map_or(1, |(len, _)| len)
}

/// A vector, an array or a struct, from its parts.
fn assemble(b: &mut Builder<'_>, ty: Type, parts: Vec<Value>) -> Value {
    if is_scalar(ty) {
        return parts[0];
    }
    let mut whole = llvm::poison(b, ty);
    for (index, part) in (0_i64..).zip(parts) {
        whole = if ty.is_vector() {
            let position = int(b, Type::I32, index.into());
            llvm::insertelement(b, whole, part, position)
        } else {
            llvm::insertvalue(b, whole, part, [index])
        };
    }
    whole
}

pub(super) fn vectors(op: Op, b: &mut Builder<'_>) -> Result<Option<Value>, Diagnostic> {
    let (operands, ty) = (b.operands(op), b.result_types(op)[0]);
    let Some(vector) = b.types_of(&operands).into_iter().find(|ty| ty.is_vector()) else {
        return if is!(b, op, BitcastOp) && ty.is_vector() { regroup(b, operands[0], ty).map(Some) } else { Ok(None) };
    };
    Ok(if let Some(op) = b.cast::<BitcastOp>(op) {
        Some(regroup(b, op.arg(b), ty)?)
    } else if let Some(op) = b.cast::<ShuffleVectorOp>(op) {
        let choices = [lanes(b, op.v1(b)), lanes(b, op.v2(b))].concat();
        let picked = op.mask(b).into_iter().map(|index| *choices.get(index as usize).unwrap_or(&choices[0])).collect();
        Some(assemble(b, ty, picked))
    } else if let Some(op) = b.cast::<ExtractElementOp>(op) {
        extract_at(b, op)
    } else if let Some(op) = b.cast::<InsertElementOp>(op) {
        insert_at(b, op)
    } else if let Some(combine) = reduction(b, op) {
        // The start value of an ordered reduction is its first operand.
        let all: Vec<Value> = operands.iter().flat_map(|&operand| lanes(b, operand)).collect();
        all.into_iter().reduce(|x, y| combine(b, x, y))
    } else if is_lanewise(b, op) {
        Some(unroll(b, op, lane_count(vector)))
    } else {
        None
    })
}

fn is_lanewise(ir: &Ir, op: Op) -> bool {
    let is_by_mask = |op: SelectOp| ir.type_of(op.condition(ir)).is_vector();
    is!(ir, op, BinaryOp | CastOp | ICmpOp | FCmpOp | FNegOp | GepOp)
        || ir.cast::<SelectOp>(op).is_some_and(is_by_mask)
        || super::intrinsics::is_on_integers(ir, op)
        || super::math::is_on_floats(ir, op)
}

fn unroll(b: &mut Builder<'_>, op: Op, count: usize) -> Value {
    let (operands, ty) = (b.operands(op), b.result_types(op)[0]);
    // An op such as `sadd.with.overflow` gives a struct of vectors.
    let fields = fields_of(ty);
    let scalar = |fields: &Vec<Type>| struct_type(fields.iter().map(|it| it.element_or_self()).collect::<Types>());
    let lane_type = fields.as_ref().map_or(ty.element_or_self(), scalar);
    let mut results = Vec::new();
    for index in 0..count {
        let scalars: Vec<Value> = operands.iter().map(|&operand| lane(b, operand, index)).collect();
        results.push(again(b, op, &scalars, lane_type));
    }
    let Some(fields) = fields else { return assemble(b, ty, results) };
    let gather = |(place, field): (i64, Type)| {
        let parts = results.iter().map(|&result| llvm::extractvalue(b, result, [place])).collect();
        assemble(b, field, parts)
    };
    let vectors = (0..).zip(fields).map(gather).collect();
    assemble(b, ty, vectors)
}

fn reduction(ir: &Ir, op: Op) -> Option<fn(&mut Builder<'_>, Value, Value) -> Value> {
    by_op!(ir, op, {
        IntrVectorReduceAddOp => llvm::add,
        IntrVectorReduceMulOp => llvm::mul,
        IntrVectorReduceAndOp => llvm::and,
        IntrVectorReduceOrOp => llvm::or,
        IntrVectorReduceXorOp => llvm::xor,
        IntrVectorReduceSmaxOp => llvm::intr_smax,
        IntrVectorReduceSminOp => llvm::intr_smin,
        IntrVectorReduceUmaxOp => llvm::intr_umax,
        IntrVectorReduceUminOp => llvm::intr_umin,
        IntrVectorReduceFaddOp => llvm::fadd,
        IntrVectorReduceFmulOp => llvm::fmul,
        IntrVectorReduceFmaxOp => llvm::intr_maxnum,
        IntrVectorReduceFminOp => llvm::intr_minnum,
        IntrVectorReduceFmaximumOp => llvm::intr_maximum,
        IntrVectorReduceFminimumOp => llvm::intr_minimum,
    })
}

/// For each lane, whether `position` names it. The emitter takes a constant position as it is.
fn hits(b: &mut Builder<'_>, vector: Value, position: Value) -> Option<Vec<Value>> {
    if crate::known_integer(b, position).is_some() {
        return None;
    }
    let position = resize(b, position, Type::I64, false);
    Some((0..lane_count(b.type_of(vector))).map(|it| compare(b, ICmpPredicate::Eq, position, it as i128)).collect())
}

fn extract_at(b: &mut Builder<'_>, op: ExtractElementOp) -> Option<Value> {
    let (hits, lanes) = (hits(b, op.vector(b), op.position(b))?, lanes(b, op.vector(b)));
    Some(hits.into_iter().zip(&lanes).fold(lanes[0], |found, (hit, &lane)| llvm::select(b, hit, lane, found)))
}

fn insert_at(b: &mut Builder<'_>, op: InsertElementOp) -> Option<Value> {
    let (hits, lanes, value) = (hits(b, op.vector(b), op.position(b))?, lanes(b, op.vector(b)), op.value(b));
    let changed = hits.into_iter().zip(lanes).map(|(hit, lane)| llvm::select(b, hit, value, lane)).collect();
    Some(assemble(b, b.type_of(op), changed))
}

/// A `bitcast` from or to a vector. Each new lane collects the bits of the old lanes that it overlaps.
fn regroup(b: &mut Builder<'_>, value: Value, ty: Type) -> Result<Value, Diagnostic> {
    let (from, element) = (b.type_of(value), ty.element_or_self());
    let (old, new) = (width(from.element_or_self()) as usize, width(element) as usize);
    ensure!(old * lane_count(from) == new * lane_count(ty), "cannot cast {from} to {ty}");
    let sources: Vec<Value> = lanes(b, value).into_iter().map(|lane| to_bits(b, lane)).collect();
    let mut results = Vec::new();
    for start in (0..lane_count(ty)).map(|index| index * new) {
        let mut joined = None;
        for (index, &source) in sources.iter().enumerate().take((start + new).div_ceil(old)).skip(start / old) {
            let shift = (index * old) as i128 - start as i128;
            let low = if shift < 0 { with(b, llvm::lshr, source, -shift) } else { source };
            let sized = resize(b, low, Type::integer(new as u32), false);
            let placed = if shift > 0 { with(b, llvm::shl, sized, shift) } else { sized };
            joined = Some(joined.map_or(placed, |joined: Value| llvm::or(b, joined, placed)));
        }
        results.extend(joined.map(|bits| from_bits(b, bits, element)));
    }
    Ok(assemble(b, ty, results))
}

/// The types that lead from `ty` to its bytes, if it is an integer of an odd width or a vector of those.
///
/// Such lanes are packed, and the padding after the last byte is not touched.
fn steps_to_bytes(ty: Type) -> Option<Vec<Type>> {
    let element = Some(ty.element_or_self()).filter(|&it| it.is_integer() && width(it) != register_width(it))?;
    let (bits, count) = (width(element) as usize, lane_count(ty));
    let bytes = |bits: usize| {
        if ty.is_vector() || bits > 8 { Type::vector([bits.div_ceil(8) as i64], Type::I8) } else { Type::I8 }
    };
    let padded_count = if ty.is_vector() { count.next_multiple_of(8) } else { 1 };
    let padded = match ty.is_vector() {
        true => Type::vector([padded_count as i64], element),
        false => Type::integer(width(ty).next_multiple_of(8)),
    };
    let mut steps = vec![ty, padded, bytes(bits * padded_count), bytes(bits * count)];
    steps.dedup();
    Some(steps)
}

/// Pads or cuts an integer or a vector, or regroups its bits.
fn convert(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    let from = b.type_of(value);
    if from.is_integer() && ty.is_integer() {
        return resize(b, value, ty, false);
    } else if from.element() != ty.element() {
        return llvm::bitcast(b, ty, value);
    }
    let (mut lanes, zero) = (lanes(b, value), int(b, ty.element_or_self(), 0));
    lanes.resize(lane_count(ty), zero);
    assemble(b, ty, lanes)
}

/// A load or a store of anything but one whole register.
pub(super) fn access(op: Op, b: &mut Builder<'_>, layout: &Layout) -> Result<Option<Values>, Diagnostic> {
    let (address, stored) = match (b.cast::<LoadOp>(op), b.cast::<StoreOp>(op)) {
        (Some(load), _) => (load.addr(b), None),
        (_, Some(store)) => (store.addr(b), Some(store.value(b))),
        _ => return Ok(None),
    };
    let ty = stored.map_or_else(|| b.result_types(op)[0], |value| b.type_of(value));
    let steps = steps_to_bytes(ty);
    if is_scalar(ty) && steps.is_none() {
        return Ok(None);
    }
    let transfer = b.cast::<TransferOp>(op).expect("it loads or stores");
    ensure!(transfer.ordering(b) == AtomicOrdering::NotAtomic, "native code has no atomic access of {ty}");
    let access = Access { address, is_volatile: b.cast::<AccessOp>(op).is_some_and(|op| op.volatile(b)) };

    if let Some(steps) = steps {
        return Ok(Some(match stored {
            Some(value) => {
                let value = steps[1..].iter().fold(value, |value, &step| convert(b, value, step));
                access.store(b, value, 0);
                Values::new()
            }
            None => {
                let loaded = access.load(b, steps[steps.len() - 1], 0);
                [steps.iter().rev().skip(1).fold(loaded, |value, &step| convert(b, value, step))].into()
            }
        }));
    }

    let mut loaded = Vec::new();
    for index in 0..children(ty).len() {
        let (part, bits) = layout.child(ty, index as i64)?;
        match stored {
            Some(value) if ty.is_vector() => {
                let part = lane(b, value, index);
                access.store(b, part, bits / 8);
            }
            Some(value) => {
                let part = llvm::extractvalue(b, value, [index as i64]);
                access.store(b, part, bits / 8);
            }
            None => loaded.push(access.load(b, part, bits / 8)),
        }
    }
    Ok(Some(stored.is_none().then(|| assemble(b, ty, loaded)).into_iter().collect()))
}

/// The place of a value whose parts are accessed one by one. Nothing is promised about their alignment.
struct Access {
    address: Value,
    is_volatile: bool,
}

impl Access {
    fn at(&self, b: &mut Builder<'_>, offset: i128) -> Value {
        if offset == 0 { self.address } else { llvm::getelementptr(b, Type::I8, self.address, mixed![offset as i64]) }
    }

    fn load(&self, b: &mut Builder<'_>, ty: Type, offset: i128) -> Value {
        LoadOp::builder(ty, self.at(b, offset)).alignment(1_i64).volatile(self.is_volatile).build(b).into()
    }

    fn store(&self, b: &mut Builder<'_>, value: Value, offset: i128) {
        StoreOp::builder(value, self.at(b, offset)).alignment(1_i64).volatile(self.is_volatile).build(b);
    }
}
