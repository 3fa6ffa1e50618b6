//! Shape inference. The pass knows no op: each says through an interface how its shape follows from its operands'.

use ods_core::pass::PassContext;
use ods_core::prelude::*;

use crate::toy::{AddOp, CastOp, MulOp, TransposeOp};

/// An op whose one result has a shape that follows from its operands.
pub trait InferShape {
    /// That shape, if the operands' are known.
    fn shape(&self, ir: &Ir) -> Option<Vec<i64>>;
}

fn shape_of(ir: &Ir, value: Value) -> Option<Vec<i64>> {
    ir.type_of(value).shape().map(Vec::from)
}

impl InferShape for AddOp {
    fn shape(&self, ir: &Ir) -> Option<Vec<i64>> {
        shape_of(ir, self.lhs(ir))
    }
}

impl InferShape for MulOp {
    fn shape(&self, ir: &Ir) -> Option<Vec<i64>> {
        shape_of(ir, self.lhs(ir))
    }
}

impl InferShape for CastOp {
    fn shape(&self, ir: &Ir) -> Option<Vec<i64>> {
        shape_of(ir, self.input(ir))
    }
}

impl InferShape for TransposeOp {
    fn shape(&self, ir: &Ir) -> Option<Vec<i64>> {
        Some(shape_of(ir, self.input(ir))?.into_iter().rev().collect())
    }
}

/// Toy has no loops, so one sweep meets each op after its operands. The verifier then reports shapes that disagree.
pub fn infer(ir: &mut Ir, module: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
    for op in ir.descendants(module).collect::<Vec<_>>() {
        let Some(inference) = ir.interface::<dyn InferShape>(op) else { continue };
        let shape = inference.shape(ir).ok_or_else(|| Diagnostic::new("its shape is not known").at(ir.location(op)))?;
        for result in ir.results(op) {
            ir.set_type(result, Type::tensor(&shape, Type::F64));
        }
    }
    Ok(())
}
