//! Mathematical functions.

mod compute;

use num_traits::{Signed, Zero};
use ods_core::Speculation;

use crate::arith::traps::all_integers;
use crate::compute::Compute;
use crate::traps::speculatable_if;

ods_core::include_dialect!("math");

speculatable_if! {
    // A negative power of zero divides by zero.
    IPowIOp => |op, ir| {
        all_integers(ir, op.lhs(ir), |base| !base.is_zero()) || all_integers(ir, op.rhs(ir), |power| !power.is_negative())
    };
}
