//! What is done around the lowering of each op.
//!
//! As in MLIR, the verifier accepts TOSA that means nothing, such as a `matmul` of matrices that do not fit. Rather
//! than have each lowering look for every such case, the ops that it builds are verified, and taken back if invalid.

use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, Patterns};

use crate::tensor;
use crate::tosa::ShapeOp;

/// What takes an op's place. Its type may tell more or less about the shape than that of the op's result.
pub(super) type Lowered<T = Value> = Result<T, Diagnostic>;

#[derive(Default)]
pub(super) struct Lowerings(Patterns);

impl Lowerings {
    /// Adds the lowering of an op. It only sees ranked operands.
    pub fn add<H: OpHandle, R: Into<Values>>(
        &mut self,
        lower: impl Fn(H, &mut Builder<'_>) -> Lowered<R> + Send + Sync + 'static,
    ) -> &mut Self {
        self.0.add_named("lower", move |op: H, b: &mut Builder<'_>| {
            replace(b, op.into(), &|b| lower(op, b).map(Into::into))
        });
        self
    }

    pub fn into_conversion(self) -> Conversion {
        let mut conversion = Conversion::new();
        conversion.add_all(&self.0);
        conversion
    }
}

fn replace(b: &mut Builder<'_>, op: Op, lower: &dyn Fn(&mut Builder<'_>) -> Lowered<Values>) -> Rewrite {
    let operands = b.operands(op);
    b.types_of(&operands).into_iter().try_for_each(ensure_ranked)?;
    let last_old = b.previous_op(op);
    let (values, types) = (lower(b)?, b.result_types(op));
    let results = cast_all(b, &values, &types);

    let earlier = std::iter::successors(b.previous_op(op), |&later| b.previous_op(later));
    let mut built: Vec<Op> = earlier.take_while(|&it| Some(it) != last_old).collect();
    built.reverse();
    b.verify_locally(&built)
        .map_err(|faults| format!("its operands and results do not fit: {}", faults[0].message()))?;
    ensure!(b.types_of(&results) == types, "its results do not have the types that follow from its operands");
    b.replace(op, results);
    erase_unused_shapes(b, &operands);
    Ok(())
}

/// Erases the shape ops that made these values, and those before them, as far as nothing uses them.
pub(super) fn erase_unused_shapes(b: &mut Builder<'_>, values: &[Value]) {
    let mut pending = values.to_vec();
    while let Some(value) = pending.pop() {
        if b.is_live(value)
            && let Some(op) = b.defined_by::<ShapeOp>(value).filter(|&op| b.is_unused(op))
        {
            pending.extend(b.operands(op));
            b.erase(op);
        }
    }
}

pub(super) fn ensure_ranked(ty: Type) -> Check {
    ensure!(!ty.is_tensor() || ty.is_ranked(), "{ty} has no rank");
    Ok(())
}

/// The same tensor, with the type `ty`.
pub(super) fn cast(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    if b.type_of(value) == ty { value } else { tensor::cast(b, ty, value) }
}

pub(super) fn cast_all(b: &mut Builder<'_>, values: &[Value], types: &[Type]) -> Values {
    values.iter().zip(types).map(|(&value, &ty)| cast(b, value, ty)).collect()
}
