//! The rules of casts, aggregates and vectors.

use ods_core::prelude::*;

use crate::llvm::*;

pub(in crate::llvm) fn extension(op: CastOp, ir: &Ir) -> Check {
    let (from, to) = (ir.type_of(op.arg(ir)), ir.type_of(op.res(ir)));
    let keeps_lanes = from.shape() == to.shape() && from.is_scalable() == to.is_scalable();
    ensure!(keeps_lanes, "should keep the number of lanes, but casts {from} to {to}");
    ensure!(from.element_or_self().width() < to.element_or_self().width(), "should widen, but casts {from} to {to}");
    Ok(())
}

pub(in crate::llvm) fn bitcast(op: BitcastOp, ir: &Ir) -> Check {
    let (from, to) = (ir.type_of(op.arg(ir)), ir.type_of(op));
    match [from, to].map(|ty| ty.element_or_self().cast::<PointerType>()) {
        [None, None] => {}
        [Some(source), Some(target)] => {
            ensure!(from.is_vector() == to.is_vector(), "cannot cast between a pointer and a vector of pointers");
            ensure!(source == target, "cannot change the address space: use 'llvm.addrspacecast'");
        }
        _ => bail!("can cast a pointer only to a pointer, but casts {from} to {to}"),
    }
    Ok(())
}

pub(in crate::llvm) fn insert_value(op: InsertValueOp, ir: &Ir) -> Check {
    let (wanted, found) = (part_type(ir.type_of(op), &op.position(ir))?, ir.type_of(op.value(ir)));
    ensure!(wanted == found, "should insert a value of type {wanted}, but has {found}");
    Ok(())
}

fn subvector(part: Type, whole: Type) -> Check {
    const MOST_BITS: i64 = 1 << 17;
    for ty in [part, whole] {
        let bits = ty.shape().unwrap_or(&[0])[0].saturating_mul(ty.element_or_self().width().unwrap_or(0).into());
        ensure!(bits <= MOST_BITS, "takes vectors of at most {MOST_BITS} bits, but has {ty}");
    }
    ensure!(whole.is_scalable() || !part.is_scalable(), "cannot have {part} as a part of the fixed {whole}");
    Ok(())
}

pub(in crate::llvm) fn vector_extract(op: IntrVectorExtractOp, ir: &Ir) -> Check {
    subvector(ir.type_of(op), ir.type_of(op.srcvec(ir)))
}

pub(in crate::llvm) fn vector_insert(op: IntrVectorInsertOp, ir: &Ir) -> Check {
    subvector(ir.type_of(op.srcvec(ir)), ir.type_of(op))
}
