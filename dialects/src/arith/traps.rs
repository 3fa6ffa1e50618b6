//! When a division cannot trap.

use num_traits::Zero;
use ods_core::BigInt;
use ods_core::prelude::*;

use super::{CeilDivSIOp, CeilDivUIOp, DivSIOp, DivUIOp, FloorDivSIOp, RemSIOp, RemUIOp};
use crate::compute::integer;
use crate::traps::speculatable_if;

speculatable_if! {
    DivUIOp, CeilDivUIOp, RemUIOp => |op, ir| all_integers(ir, op.rhs(ir), |divisor| !divisor.is_zero());
    // The least number, divided by -1, overflows.
    DivSIOp, CeilDivSIOp, FloorDivSIOp, RemSIOp => |op, ir| {
        all_integers(ir, op.rhs(ir), |divisor| !divisor.is_zero() && *divisor != BigInt::from(-1))
    };
}

/// Whether `value` is a constant, each of whose elements is an integer that passes `test` when it is read as signed.
pub(crate) fn all_integers(ir: &Ir, value: Value, test: impl Fn(&BigInt) -> bool) -> bool {
    let passes = |number: Attr| number.as_integer().is_some() && test(&integer::read(&number, true));
    match ir.constant(value) {
        Some(Attr::DenseElements(all)) => all.splat_value().map_or_else(|| all.iter().all(passes), passes),
        constant => constant.is_some_and(passes),
    }
}
