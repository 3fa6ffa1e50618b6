//! The rules of `bufferization` that its constraints do not state.

use ods_core::prelude::*;
use ods_core::schema::Effects;

use super::{AllocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp, infer_materialized};
use crate::control::same_types;
use crate::shapes::{same_element, size_per_dynamic_dim};

pub(super) fn alloc_tensor(op: AllocTensorOp, ir: &Ir) -> Check {
    if op.copy(ir).is_none() {
        return size_per_dynamic_dim(&op.dynamic_sizes(ir), ir.type_of(op));
    }
    ensure!(op.dynamic_sizes(ir).is_empty(), "takes its sizes from `copy`, so it should list none");
    Ok(())
}

pub(super) fn materialize_in_destination(op: MaterializeInDestinationOp, ir: &Ir) -> Check {
    let (source, dest) = (ir.type_of(op.source(ir)), ir.type_of(op.dest(ir)));
    same_types("results", &ir.result_types(op), "its tensor destinations", &infer_materialized(op, ir)?)?;
    ensure!(dest.is_memref() || !op.restrict(ir), "can only be `restrict` if its destination is a memref");
    ensure!(dest.is_memref() == op.writable(ir), "should be `writable` just if its destination is a memref");
    ensure!(source.rank() == dest.rank(), "should keep the rank, but puts {source} into {dest}");
    Ok(())
}

fn holds(buffer: Type, tensor: Type) -> Check {
    if !buffer.is_memref() || !tensor.is_tensor() {
        return Ok(());
    }
    let fits = buffer.shape().unwrap_or_default() == tensor.shape().unwrap_or_default();
    ensure!(fits, "should have one shape in {buffer} and {tensor}");
    same_element(buffer, tensor)
}

pub(super) fn to_tensor(op: ToTensorOp, ir: &Ir) -> Check {
    holds(ir.type_of(op.buffer(ir)), ir.type_of(op))
}

pub(super) fn to_buffer(op: ToBufferOp, ir: &Ir) -> Check {
    holds(ir.type_of(op), ir.type_of(op.tensor(ir)))
}

pub(super) fn op_attr(op: Op, ir: &Ir, name: &str, _: &Attr) -> Check {
    ensure!(name == super::MANUAL_DEALLOCATION, "has the attribute `{name}`, which is not one for ops");
    let manages_memory = !ir.schema(op).registered
        || ir.effects(op).iter().flatten().any(|it| it.kind.intersects(Effects::ALLOCATE | Effects::FREE));
    ensure!(manages_memory, "has the attribute `{name}`, but neither allocates nor frees");
    Ok(())
}

/// Checks an attribute on an argument of a function, if it is one of this dialect's.
#[cfg(feature = "func")]
pub(crate) fn argument_attr(name: &str, value: &Attr, has_body: bool) -> Check {
    let (fits, wanted) = match name.strip_prefix("bufferization.") {
        None => return Ok(()),
        Some("writable") => {
            ensure!(has_body, "has no body, so its arguments cannot have `{name}`");
            (value.as_bool().is_some(), "`true` or `false`")
        }
        Some("access") => (
            matches!(value.as_str(), Some("none" | "read" | "write" | "read-write")),
            r#""none", "read", "write" or "read-write""#,
        ),
        Some("buffer_layout") => (
            matches!(value, Attr::AffineMap(_) | Attr::StridedLayout(_) | Attr::Dialect(_) | Attr::Opaque(_)),
            "the layout of a memref",
        ),
        Some(_) => bail!("has the attribute `{name}`, which is not one for arguments"),
    };
    ensure!(fits, "should have {wanted} as `{name}`, but has {value}");
    Ok(())
}
