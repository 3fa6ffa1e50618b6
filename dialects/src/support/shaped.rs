//! Verifier rules and queries that ops on tensors and on memrefs have in common.

#![allow(dead_code, reason = "what is used depends on the features")]

use ods_core::prelude::*;

/// The sizes of a value of a ranked type. Any other has none.
pub(crate) fn shape_of(ir: &Ir, value: impl Into<Value>) -> &'static [i64] {
    ir.type_of(value).shape().unwrap_or_default()
}

/// The two shaped types hold the same elements.
pub(crate) fn same_element(first: Type, second: Type) -> Check {
    ensure!(first.element() == second.element(), "should have one element type in {first} and {second}");
    Ok(())
}

/// There is an index for each dimension of `shaped`.
pub(crate) fn index_per_dim(indices: &[Value], shaped: Type) -> Check {
    let (rank, found) = (shaped.rank().unwrap_or_default(), indices.len());
    ensure!(found == rank, "should have {rank} indices into {shaped}, but has {found}");
    Ok(())
}

/// There is a value for each `?` of `shaped`.
pub(crate) fn size_per_dynamic_dim(sizes: &[Value], shaped: Type) -> Check {
    let (wanted, found) = (shaped.dynamic_dim_count(), sizes.len());
    ensure!(found == wanted, "should have {wanted} dynamic sizes for {shaped}, but has {found}");
    Ok(())
}

/// `shape`, a list of sizes, has one for each dimension of `result`, if that is ranked.
pub(crate) fn shape_operand_fits(shape: Type, result: Type) -> Check {
    let Some(rank) = result.rank() else { return Ok(()) };
    ensure!(shape.shape() == Some(&[rank as i64]), "should have a shape of {rank} sizes for {result}, but has {shape}");
    Ok(())
}

/// The dimension of `source` that `index` names, if it is a constant and `source` has that dimension.
pub(crate) fn constant_dim(ir: &Ir, source: Value, index: Value) -> Option<usize> {
    usize::try_from(ir.constant(index)?.as_i64()?).ok().filter(|&dim| dim < shape_of(ir, source).len())
}
