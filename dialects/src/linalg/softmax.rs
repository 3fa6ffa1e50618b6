//! `linalg.softmax`.

use ods_core::prelude::*;
use ods_core::schema::Effects;
use ods_core::{Effect, MemoryEffects};

use super::SoftmaxOp;
use super::structured::tensor_types;
use super::verify::{distinct_dimensions, may_have_shape};

pub(super) fn infer(op: SoftmaxOp, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok(tensor_types(ir, &[op.output(ir)]))
}

pub(super) fn verify(op: SoftmaxOp, ir: &Ir) -> Check {
    let shape = ir.type_of(op.input(ir)).shape().unwrap_or_default();
    may_have_shape("output", op.output(ir), shape, ir)?;
    distinct_dimensions(SoftmaxOp::DIMENSION, &[op.dimension(ir)], shape.len())
}

impl MemoryEffects for SoftmaxOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        let accesses = [(Effects::READ, self.input(ir)), (Effects::READ | Effects::WRITE, self.output(ir))];
        let on_buffers = accesses.into_iter().filter(|&(_, operand)| ir.type_of(operand).is_memref());
        Some(on_buffers.map(|(kind, buffer)| Effect::on(kind, buffer)).collect())
    }
}
