//! Keeps an op valid when one of its operands has become a constant that its verifier refuses.
//!
//! A tile size may fold to 0 in code that never runs. That is no reason to refuse the program, but `mlir-opt` would.

use ods_core::prelude::*;

use crate::{arith, ub};

/// Puts a failing assertion with the verifier's message before the op, and poison in the place of its constant indices.
pub(crate) fn stop_at_refused_constants(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let is_number = |value: Value| b.type_of(value).is_index() && Mixed::from(value).constant(b).is_some();
    let places: Vec<usize> = (0..b.operand_count(op)).filter(|&place| is_number(b.operand(op, place))).collect();
    ensure!(!places.is_empty(), "no operand is a constant index");
    let Err(fault) = b.schema(op).hooks.verify.iter().try_for_each(|verify| verify(op, b)) else {
        bail!("its constants are valid");
    };
    let (never, message) = (arith::constant(b, false), format!("'{}' op {}", b.op_name(op), fault.message()));
    super::assert(b, never, message);
    let poison = ub::poison(b, Type::INDEX);
    for place in places {
        b.set_operand(op, place, poison);
    }
    Ok(())
}
