//! Loads and stores.

use ods_core::prelude::*;

use super::dims::sizes;
use super::{
    CompressStoreOp, ExpandLoadOp, GatherOp, LoadOp, Maskable, MaskedLoadOp, MaskedStoreOp, ScatterOp, StoreOp,
    TypeCastOp,
};

pub(super) fn check_indices(base: Type, indices: &[Value]) -> Check {
    let count = indices.len();
    ensure!(count == sizes(base).len(), "should have an index for each dimension of {base}, but has {count}");
    Ok(())
}

/// The results of writing to `base`: a tensor gives a new one.
pub(super) fn written(base: Type) -> Types {
    base.is_tensor().then_some(base).into()
}

pub(super) fn verify_load(op: LoadOp, ir: &Ir) -> Check {
    check_plain_access(ir.type_of(op.base(ir)), &op.indices(ir), ir.type_of(op))
}

pub(super) fn verify_store(op: StoreOp, ir: &Ir) -> Check {
    check_plain_access(ir.type_of(op.base(ir)), &op.indices(ir), ir.type_of(op.value_to_store(ir)))
}

fn check_plain_access(base: Type, indices: &[Value], vector: Type) -> Check {
    let is_one_element = !vector.is_scalable() && vector.element_count() == Some(1);
    ensure!(is_one_element || has_dense_rows(base), "should access a memref whose last stride is 1, but has {base}");
    ensure!(vector.rank() <= base.rank(), "cannot access {vector} in {base}, which has a lower rank");
    let stored = base.element_or_self();
    let accessed = if stored.is_vector() { vector } else { vector.element_or_self() };
    ensure!(accessed == stored, "cannot access {vector} in a memref of {stored}");
    check_indices(base, indices)
}

/// The layout of an unregistered dialect may be anything.
fn has_dense_rows(memref: Type) -> bool {
    matches!(memref.layout(), None | Some(Attr::Opaque(_)))
        || memref.strides_and_offset().is_some_and(|(strides, _)| strides.last().is_none_or(|&stride| stride == 1))
}

/// `lanes`, which is called `name`, has a lane for each of `vector`. As in MLIR, only one of them may be scalable.
fn check_lanes(ir: &Ir, name: &str, lanes: Value, vector: Value) -> Check {
    let (lanes, vector) = (ir.type_of(lanes), ir.type_of(vector));
    ensure!(sizes(lanes) == sizes(vector), "should have `{name}` with the sizes of {vector}, but has {lanes}");
    Ok(())
}

fn check_first_lanes(ir: &Ir, mask: Value, vector: Value) -> Check {
    let (mask, vector) = (ir.type_of(mask), ir.type_of(vector));
    ensure!(
        sizes(mask).first() == sizes(vector).first(),
        "should have a mask with the first size of {vector}, but has {mask}"
    );
    Ok(())
}

pub(super) fn verify_masked_load(op: MaskedLoadOp, ir: &Ir) -> Check {
    check_indices(ir.type_of(op.base(ir)), &op.indices(ir))?;
    check_lanes(ir, "mask", op.mask(ir), op.pass_thru(ir))
}

pub(super) fn verify_masked_store(op: MaskedStoreOp, ir: &Ir) -> Check {
    check_indices(ir.type_of(op.base(ir)), &op.indices(ir))?;
    check_lanes(ir, "mask", op.mask(ir), op.value_to_store(ir))
}

pub(super) fn verify_expand_load(op: ExpandLoadOp, ir: &Ir) -> Check {
    check_indices(ir.type_of(op.base(ir)), &op.indices(ir))?;
    check_first_lanes(ir, op.mask(ir), op.pass_thru(ir))
}

pub(super) fn verify_compress_store(op: CompressStoreOp, ir: &Ir) -> Check {
    check_indices(ir.type_of(op.base(ir)), &op.indices(ir))?;
    check_first_lanes(ir, op.mask(ir), op.value_to_store(ir))
}

pub(super) fn verify_gather(op: GatherOp, ir: &Ir) -> Check {
    check_indices(ir.type_of(op.base(ir)), &op.offsets(ir))?;
    check_lanes(ir, "indices", op.indices(ir), op.pass_thru(ir))?;
    check_lanes(ir, "mask", op.mask(ir), op.pass_thru(ir))
}

pub(super) fn verify_scatter(op: ScatterOp, ir: &Ir) -> Check {
    check_indices(ir.type_of(op.base(ir)), &op.offsets(ir))?;
    check_lanes(ir, "indices", op.indices(ir), op.value_to_store(ir))?;
    check_lanes(ir, "mask", op.mask(ir), op.value_to_store(ir))
}

pub(super) fn infer_scatter(op: ScatterOp, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok(written(ir.type_of(op.base(ir))))
}

impl Maskable for GatherOp {
    fn mask_type(&self, ir: &Ir) -> Type {
        ir.type_of(self.indices(ir)).with_element(Type::I1)
    }
}

pub(super) fn verify_type_cast(op: TypeCastOp, ir: &Ir) -> Check {
    let (source, result) = (ir.type_of(op.memref(ir)), ir.type_of(op));
    ensure!(
        matches!(source.layout(), Some(Attr::Opaque(_)))
            || source.strides_and_offset() == source.with_layout(None).strides_and_offset(),
        "should cast a memref whose rows follow each other, but casts {source}"
    );
    ensure!(
        source.memory_space() == result.memory_space(),
        "should keep the memory space, but casts {source} to {result}"
    );
    let scalar = |memref: Type| memref.element_or_self().element_or_self();
    ensure!(scalar(source) == scalar(result), "should keep the type of the scalars, but casts {source} to {result}");
    let all_sizes =
        |memref: Type| sizes(memref).iter().chain(memref.element().filter(|it| it.is_vector()).map_or(&[][..], sizes));
    ensure!(
        all_sizes(source).eq(all_sizes(result)),
        "should keep the sizes of the memref followed by those of its vectors, but casts {source} to {result}"
    );
    Ok(())
}
