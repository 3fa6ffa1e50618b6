//! Any op that is a nest of loops around a body.

use ods_core::prelude::*;
use ods_dialects::linalg::Structured;

use super::lanes::Lanes;
use super::nest::Nest;
use crate::semantics::Compiled;
use crate::{Compiler, Datum, Step};

pub(super) fn rule(op: Op, c: &mut Compiler<'_>) -> Option<Compiled> {
    let structured = c.interface::<dyn Structured>(op)?;
    let (nest, results) = (Nest::new(&*structured, c), c.slots(c.results(op)));
    let lanes = Lanes::new(&nest);
    Some(Ok(Step::new(move |f| {
        let mut values: Vec<Datum> = nest.operands.iter().map(|operand| f.take(operand.slot)).collect();
        let extents = nest.extents(&values)?;
        for (operand, value) in nest.operands.iter().zip(&values) {
            if let (None, Some(argument)) = (&operand.map, operand.argument) {
                f.set(argument, value.clone());
            }
        }
        match lanes.as_ref().filter(|lanes| lanes.can_run(&nest, &extents, &values)) {
            _ if extents.contains(&0) => {}
            Some(lanes) => lanes.run(&nest, f, &extents, &mut values)?,
            None => nest.run_by_points(f, &extents, &mut values)?,
        }
        let tensors = values.drain(nest.inputs..).filter(|init| init.as_tensor().is_some());
        results.iter().zip(tensors).try_for_each(|(&result, tensor)| f.set_checked(result, tensor))
    })))
}
