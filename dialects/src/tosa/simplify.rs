//! Folds and patterns for the ops that change nothing, of which converters leave many.
//!
//! A fold to the input only counts if the result has the input's type.

use ods_core::prelude::*;
use ods_core::schema::Folded;
use ods_core::{DenseElementsAttr, IntegerAttr};

use super::shapes::constant_sizes;
use super::{CastOp, ClampOp, ConcatOp, IdentityOp, NanMode, PadOp, ReshapeOp, SliceOp, TileOp, TransposeOp};

pub(super) fn identity(op: IdentityOp, ir: &Ir) -> Option<Value> {
    Some(op.input1(ir))
}

pub(super) fn cast(op: CastOp, ir: &Ir) -> Option<Value> {
    Some(op.input(ir))
}

/// To all that the type can hold.
pub(super) fn clamp(op: ClampOp, ir: &Ir) -> Option<Value> {
    let allows_all = match (op.min_val(ir), op.max_val(ir)) {
        (Attr::Integer(min), Attr::Integer(max)) => {
            let ty = min.ty();
            min.to_big() < max.to_big() && IntegerAttr::from_big(ty, max.to_big() + 1) == min
        }
        (min, max) => {
            let range = (min.as_f64()?, max.as_f64()?);
            let is_exact = min.ty()?.width() <= Some(64);
            is_exact && range == (f64::NEG_INFINITY, f64::INFINITY) && op.nan_mode(ir) == NanMode::Propagate
        }
    };
    allows_all.then(|| op.input(ir))
}

pub(super) fn concat(op: ConcatOp, ir: &Ir) -> Option<Value> {
    if let [only] = op.input1(ir)[..] { Some(only) } else { None }
}

fn is_all(ir: &Ir, shape: Value, wanted: i64) -> bool {
    constant_sizes(ir, shape).is_some_and(|entries| entries.iter().all(|&entry| entry == wanted))
}

pub(super) fn pad(op: PadOp, ir: &Ir) -> Option<Value> {
    is_all(ir, op.padding(ir), 0).then(|| op.input1(ir))
}

pub(super) fn tile(op: TileOp, ir: &Ir) -> Option<Value> {
    is_all(ir, op.multiples(ir), 1).then(|| op.input1(ir))
}

pub(super) fn slice(op: SliceOp, ir: &Ir) -> Option<Value> {
    let is_whole = ir.type_of(op.input1(ir)).has_static_shape() && is_all(ir, op.start(ir), 0);
    is_whole.then(|| op.input1(ir))
}

pub(super) fn transpose(op: TransposeOp, ir: &Ir) -> Option<Folded> {
    if op.perms(ir).is_sorted() {
        return Some(op.input1(ir).into());
    }
    let splat = elements(ir, op.input1(ir)).filter(DenseElementsAttr::is_splat)?;
    reshaped(ir, &splat, op.output(ir))
}

/// With one dynamic size at most, equal types are equal shapes. A constant that is also used elsewhere is not copied.
pub(super) fn reshape(op: ReshapeOp, ir: &Ir) -> Option<Folded> {
    let (input, ty) = (op.input1(ir), ir.type_of(op.output(ir)));
    if ir.type_of(input) == ty && ty.is_ranked() && ty.dynamic_dim_count() <= 1 {
        return Some(input.into());
    }
    let values = elements(ir, input).filter(|values| values.is_splat() || ir.has_one_use(input))?;
    reshaped(ir, &values, op.output(ir))
}

fn elements(ir: &Ir, value: Value) -> Option<DenseElementsAttr> {
    if let Attr::DenseElements(elements) = ir.constant(value)? { Some(elements) } else { None }
}

fn reshaped(ir: &Ir, values: &DenseElementsAttr, output: Value) -> Option<Folded> {
    let ty =
        Some(ir.type_of(output)).filter(|ty| ty.has_static_shape() && ty.element() == Some(values.element_type()))?;
    Some(Attr::from(values.reshape(ty).ok()?).into())
}

pub(super) fn reshape_of_reshape(op: ReshapeOp, b: &mut Builder<'_>) -> Rewrite {
    let source = b.defined_by::<ReshapeOp>(op.input1(b)).ok_or("its input is no reshape")?.input1(b);
    let counts = [source, op.input1(b)].map(|value| b.type_of(value).element_count());
    ensure!(counts[0].is_none() || counts[0] == counts[1], "the shape between them hides how many elements there are");
    op.set_input1(b, source);
    Ok(())
}
