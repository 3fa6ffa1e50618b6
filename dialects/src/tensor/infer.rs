//! The result types that builders give. An op may have others: see `verify`.

use ods_core::prelude::*;

use super::{CollapseShapeOp, ConcatOp, ExpandShapeOp, ExtractSliceOp, GatherOp, PadOp, ScatterOp};
use crate::shapes::{checked_shape, same_element, shape_of};
use crate::support::reassociation::collapsed_shape;
use crate::support::sizes;

type Inferred = Result<Types, Diagnostic>;

fn reshaped(ir: &Ir, source: Value, shape: &[i64]) -> Inferred {
    Ok(ir.type_of(source).with_shape(checked_shape(shape)?).into())
}

pub(super) fn concat(op: ConcatOp, ir: &Ir) -> Inferred {
    let types = ir.types_of(&op.inputs(ir));
    let Some((&first, others)) = types.split_first() else { bail!("needs at least one input") };
    let mut shape = first.shape().unwrap_or_default().to_vec();
    let Some(joined) = usize::try_from(op.dim(ir)).ok().filter(|&dim| dim < shape.len()) else {
        bail!("joins along dimension {}, which {first} lacks", op.dim(ir));
    };
    for &other in others {
        same_element(first, other)?;
        ensure!(other.rank() == first.rank(), "should have inputs of one rank, but has {first} and {other}");
        for (dim, (size, &own)) in shape.iter_mut().zip(other.shape().unwrap_or_default()).enumerate() {
            ensure!(
                dim == joined || sizes::compatible(*size, own),
                "has inputs of sizes {size} and {own} in dimension {dim}"
            );
            *size = if dim == joined { sizes::sum(*size, own) } else { own.max(*size) };
        }
    }
    Ok(first.with_shape(shape).with_encoding(None).into())
}

pub(super) fn pad(op: PadOp, ir: &Ir) -> Inferred {
    reshaped(ir, op.source(ir), &padded_shape(op, ir)?)
}

pub(super) fn padded_shape(op: PadOp, ir: &Ir) -> Result<Vec<i64>, Diagnostic> {
    let mut shape = shape_of(ir, op.source(ir)).to_vec();
    for (what, amounts) in [("low", op.low(ir).statics()), ("high", op.high(ir).statics())] {
        ensure!(amounts.len() == shape.len(), "should have {} {what} paddings, but has {}", shape.len(), amounts.len());
        shape.iter_mut().zip(amounts).for_each(|(size, amount)| *size = sizes::sum(*size, amount));
    }
    Ok(shape)
}

pub(super) fn collapse_shape(op: CollapseShapeOp, ir: &Ir) -> Inferred {
    let source = ir.type_of(op.src(ir));
    let shape = collapsed_shape(shape_of(ir, op.src(ir)), &op.reassociation(ir))?;
    Ok(source.with_shape(shape).with_encoding(None).into())
}

pub(super) fn expand_shape(op: ExpandShapeOp, ir: &Ir) -> Inferred {
    Ok(reshaped(ir, op.src(ir), &op.output_shape(ir).statics())?[0].with_encoding(None).into())
}

pub(super) fn extract_slice(op: ExtractSliceOp, ir: &Ir) -> Inferred {
    reshaped(ir, op.source(ir), &op.sizes(ir).statics())
}

pub(super) fn gather(op: GatherOp, ir: &Ir) -> Inferred {
    Ok(gathered_types(ir, op.source(ir), op.indices(ir), &op.gather_dims(ir))?[0].into())
}

pub(super) fn scatter(op: ScatterOp, ir: &Ir) -> Inferred {
    Ok(ir.type_of(op.dest(ir)).into())
}

/// The type of the slices of `whole` at `indices`: with `dims` of size 1, and with them left out.
pub(super) fn gathered_types(ir: &Ir, whole: Value, indices: Value, dims: &[i64]) -> Result<[Type; 2], Diagnostic> {
    let (ty, shape) = (ir.type_of(whole), shape_of(ir, whole));
    ensure!(!dims.is_empty(), "should name at least one dimension");
    ensure!(
        dims.is_sorted_by(|a, b| a < b) && dims.iter().all(|dim| (0..shape.len() as i64).contains(dim)),
        "should name dimensions of {ty} in increasing order, but names {dims:?}"
    );
    let Some(batch) = shape_of(ir, indices).strip_suffix(&[dims.len() as i64]) else {
        bail!("should have {} coordinates in the last dimension of {}", dims.len(), ir.type_of(indices));
    };
    Ok([Some(1), None].map(|indexed| {
        let slice = (0..).zip(shape).filter_map(|(dim, &size)| if dims.contains(&dim) { indexed } else { Some(size) });
        ty.with_shape(batch.iter().copied().chain(slice).collect::<Vec<_>>())
    }))
}
