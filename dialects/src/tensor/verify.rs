//! The rules of `tensor` that its constraints do not state.

use ods_core::prelude::*;

use super::*;
use crate::control::{entry_arguments, same_types};
use crate::shapes::reassociation::{verify_groups, verify_output_shape};
use crate::shapes::{index_per_dim, shape_of, shape_operand_fits, size_per_dynamic_dim};

pub(super) fn empty(op: EmptyOp, ir: &Ir) -> Check {
    size_per_dynamic_dim(&op.dynamic_sizes(ir), ir.type_of(op))
}

pub(super) fn splat(op: SplatOp, ir: &Ir) -> Check {
    size_per_dynamic_dim(&op.dynamic_sizes(ir), ir.type_of(op))
}

pub(super) fn generate(op: GenerateOp, ir: &Ir) -> Check {
    size_per_dynamic_dim(&op.dynamic_extents(ir), ir.type_of(op))
}

pub(super) fn from_elements(op: FromElementsOp, ir: &Ir) -> Check {
    let (ty, found) = (ir.type_of(op), op.elements(ir).len());
    ensure!(ty.element_count() == Some(found as i64), "should have a value for each element of {ty}, but has {found}");
    Ok(())
}

pub(super) fn generate_body(op: GenerateOp, ir: &Ir) -> Check {
    element_body(ir.type_of(op), op.body(ir), ir)
}

pub(super) fn pad_body(op: PadOp, ir: &Ir) -> Check {
    element_body(ir.type_of(op), op.region(ir), ir)
}

/// The region takes the indices of an element of `ty`, and yields one.
fn element_body(ty: Type, body: Region, ir: &Ir) -> Check {
    let arguments = ir.types_of(&entry_arguments(ir, body));
    let indices = vec![Type::INDEX; ty.rank().unwrap_or_default()];
    same_types("block arguments", &arguments, "the indices of its result", &indices)?;
    let Some(found) = yielded(ir, body).map(|value| ir.type_of(value)) else { bail!("should end in `tensor.yield`") };
    ensure!(ty.element() == Some(found), "should yield an element of {ty}, but yields {found}");
    Ok(())
}

pub(super) fn concat(op: ConcatOp, ir: &Ir) -> Check {
    let (wanted, found) = (infer::concat(op, ir)?[0], ir.type_of(op));
    let fits = wanted.element() == found.element() && wanted.compatible_shapes(found);
    ensure!(fits, "should give {wanted}, but gives {found}");
    Ok(())
}

pub(super) fn pad(op: PadOp, ir: &Ir) -> Check {
    let (wanted, found) = (infer::pad(op, ir)?[0], ir.type_of(op));
    let mut pairs = wanted.shape().unwrap_or_default().iter().zip(shape_of(ir, op));
    let fits = wanted.rank() == found.rank() && pairs.all(|(&wanted, &found)| wanted == DYNAMIC || wanted == found);
    ensure!(fits, "should give {wanted}, but gives {found}");
    Ok(())
}

pub(super) fn bitcast(op: BitcastOp, ir: &Ir) -> Check {
    let (from, to) = (ir.type_of(op.source(ir)).element_or_self(), ir.type_of(op).element_or_self());
    ensure!(from.width() == to.width(), "should keep the number of bits, but casts {from} to {to}");
    Ok(())
}

pub(super) fn reshape(op: ReshapeOp, ir: &Ir) -> Check {
    let (from, to) = (ir.type_of(op.source(ir)), ir.type_of(op));
    if let (Some(before), Some(after)) = (from.element_count(), to.element_count()) {
        ensure!(before == after, "should keep the number of elements, but makes {after} of {before}");
    }
    shape_operand_fits(ir.type_of(op.shape(ir)), to)
}

pub(super) fn collapse_shape(op: CollapseShapeOp, ir: &Ir) -> Check {
    verify_groups(ir.type_of(op.src(ir)), ir.type_of(op), &op.reassociation(ir))
}

pub(super) fn expand_shape(op: ExpandShapeOp, ir: &Ir) -> Check {
    verify_output_shape(&op.output_shape(ir), ir.type_of(op))?;
    verify_groups(ir.type_of(op), ir.type_of(op.src(ir)), &op.reassociation(ir))
}

pub(super) fn extract(op: ExtractOp, ir: &Ir) -> Check {
    index_per_dim(&op.indices(ir), ir.type_of(op.tensor(ir)))
}

pub(super) fn insert(op: InsertOp, ir: &Ir) -> Check {
    index_per_dim(&op.indices(ir), ir.type_of(op.dest(ir)))
}

pub(super) fn extract_slice(op: ExtractSliceOp, ir: &Ir) -> Check {
    op.slice(ir).verify_between(ir.type_of(op.source(ir)), ir.type_of(op))
}

pub(super) fn insert_slice(op: AnyInsertSliceOp, ir: &Ir) -> Check {
    op.slice(ir).verify_between(ir.type_of(op.dest(ir)), ir.type_of(op.source(ir)))
}

fn one_of_two(what: &str, found: Type, [full, reduced]: [Type; 2]) -> Check {
    ensure!(found == full || found == reduced, "should have a {what} of type {full} or {reduced}, but has {found}");
    Ok(())
}

pub(super) fn gather(op: GatherOp, ir: &Ir) -> Check {
    one_of_two("result", ir.type_of(op), infer::gathered_types(ir, op.source(ir), op.indices(ir), &op.gather_dims(ir))?)
}

pub(super) fn scatter(op: ScatterOp, ir: &Ir) -> Check {
    let wanted = infer::gathered_types(ir, op.dest(ir), op.indices(ir), &op.scatter_dims(ir))?;
    ensure!(op.unique(ir), "should be marked `unique`");
    one_of_two("source", ir.type_of(op.source(ir)), wanted)
}
