//! `memref.copy`, with no runtime library: one `memmove`, or else a helper function with loops.

use ods_core::prelude::*;
use ods_dialects::memref::CopyOp;

use super::unranked::Unranked;
use crate::llvm;
use crate::lower::Lowering;
use crate::lower::loops::for_loop;
use crate::lower::types::pointer_into;
use crate::lower::words::{advance, product, row_major, size_of, word};

pub(super) fn copy(op: CopyOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (source, target) = (op.source(b), op.target(b));
    if b.type_of(source).is_ranked() && b.type_of(target).is_ranked() {
        copy_ranked(b, cx, source, target)?;
    } else {
        copy_unranked(b, cx, source, target)?;
    }
    cx.replace(b, op, [])
}

/// How many of the last dimensions are known to leave no gap.
fn dense_dims(ty: Type) -> usize {
    let (shape, (strides, _)) = (ty.shape().unwrap_or_default(), ty.strides_and_offset().unwrap_or_default());
    let mut run = Some(1);
    let follows = |&(&size, stride): &(&i64, i64)| {
        let follows = size == 1 || run == Some(stride);
        run = run.filter(|_| size != DYNAMIC).and_then(|run| run.checked_mul(size));
        follows
    };
    if ty.has_identity_layout() { shape.len() } else { shape.iter().zip(strides).rev().take_while(follows).count() }
}

fn copy_ranked(b: &mut Builder<'_>, cx: &Lowering, source: Value, target: Value) -> Check {
    let (source, target) = (cx.memref(b, source)?, cx.memref(b, target)?);
    let (sizes, element) = (source.sizes(b), source.element);
    let dense = dense_dims(source.ty).min(dense_dims(target.ty));
    let outer = sizes.len() - dense;
    let ((_, run), size) = (row_major(b, &sizes[outer..]), size_of(b, element));
    let bytes = product(b, run, size);
    let mut arguments = Values::from([source.address(b, &[]), target.address(b, &[]), word(b, bytes)]);
    if outer == 0 {
        llvm::intr_memmove(b, arguments[1], arguments[0], arguments[2], false);
        return Ok(());
    }
    let (from, to) = (source.strides(b), target.strides(b));
    for dim in 0..outer {
        arguments.extend([sizes[dim], from[dim], to[dim]].map(|entry| word(b, entry)));
    }
    let name = format!("copy_{}_{}", if dense == 0 { "elements" } else { "rows" }, identifier(element));
    cx.call_helper(b, &name, None, arguments, move |b, it| {
        copy_nest(b, element, (it[0], it[1]), (dense > 0).then_some(it[2]), &it[3..]);
        None
    });
    Ok(())
}

/// A name for the type that no other type has.
fn identifier(ty: Type) -> String {
    let spell = |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("_{byte:02x}") };
    ty.to_string().bytes().map(spell).collect()
}

/// `dims` has the size and both strides of each dimension. Innermost are so many bytes, or else one element.
fn copy_nest(b: &mut Builder<'_>, element: Type, (from, to): (Value, Value), bytes: Option<Value>, dims: &[Value]) {
    match (dims, bytes) {
        (&[size, from_stride, to_stride, ref inner @ ..], _) => drop(for_loop(b, size, &[], |b, i, _| {
            let (skipped, ahead) = (llvm::mul(b, i, from_stride), llvm::mul(b, i, to_stride));
            let places = (advance(b, element, from, skipped), advance(b, element, to, ahead));
            ods_core::grow(|| copy_nest(b, element, places, bytes, inner));
            Values::new()
        })),
        (_, Some(bytes)) => drop(llvm::intr_memmove(b, to, from, bytes, false)),
        (_, None) => {
            let value = llvm::load(b, element, from);
            llvm::store(b, value, to);
        }
    }
}

fn copy_unranked(b: &mut Builder<'_>, cx: &Lowering, source: Value, target: Value) -> Check {
    let element = cx.ty(b.type_of(source).element_or_self())?;
    let spaces = [source, target].map(|it| pointer_into(b.type_of(it)).unwrap_or_else(llvm::ptr));
    let mark = llvm::intr_stacksave(b);
    let (source, target) = (Unranked::of_any(b, cx, source)?, Unranked::of_any(b, cx, target)?);
    let name = format!("copy_unranked_{}", [element, spaces[0], spaces[1]].map(identifier).join("_"));
    cx.call_helper(b, &name, None, [source.rank, source.fields, target.fields], move |b, it| {
        copy_any_rank(b, element, spaces, [it[1], it[2]].map(|fields| Unranked { rank: it[0], fields }));
        None
    });
    llvm::intr_stackrestore(b, mark);
    Ok(())
}

/// Counts through the elements, and finds the indices of each by division.
fn copy_any_rank(b: &mut Builder<'_>, element: Type, spaces: [Type; 2], sides: [Unranked; 2]) {
    let read = |b: &mut Builder<'_>, address: Value| llvm::load(b, Type::I64, address);
    let size = |b: &mut Builder<'_>, dim: Value| {
        let address = sides[0].size_address(b, dim);
        read(b, address)
    };
    let (rank, one) = (sides[0].rank, word(b, 1));
    let count = for_loop(b, rank, &[one], |b, dim, count| {
        let size = size(b, dim);
        llvm::mul(b, count[0], size).into()
    })[0];
    let offsets = sides.map(|side| side.offset_address(b)).map(|address| read(b, address));
    for_loop(b, count, &[], |b, number, _| {
        let found = for_loop(b, rank, &[offsets[0], offsets[1], number], |b, dim, it| {
            let size = size(b, dim);
            let index = llvm::urem(b, it[2], size);
            let [from, to] = [0, 1].map(|side| {
                let address = sides[side].stride_address(b, dim);
                let stride = read(b, address);
                let distance = llvm::mul(b, index, stride);
                llvm::add(b, it[side], distance)
            });
            [from, to, llvm::udiv(b, it[2], size)].into()
        });
        let [from, to] = [0, 1].map(|side| {
            let [_, aligned] = sides[side].pointers(b, spaces[side]);
            advance(b, element, aligned, found[side])
        });
        copy_nest(b, element, (from, to), None, &[]);
        Values::new()
    });
}
