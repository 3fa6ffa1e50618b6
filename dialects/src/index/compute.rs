//! What each op computes, for an index of any width.

use num_integer::Integer;

use super::*;
use crate::arith::CmpIPredicate;
use crate::arith::compute::{compare_integers, divisor, shift_amount, signed_divisor};
use crate::compute::integer::{signed, unsigned, width_of};
use crate::compute::{Kernel, Signature, computes};

/// As [`Compute`], but the caller chooses the types, and so can put a target's integer in the place of `index`.
pub(super) trait Formula {
    fn kernel(&self, ir: &Ir, signature: Signature) -> Kernel;
}

macro_rules! formulas {
    ($($handle:ident $(($op:ident, $ir:ident))? => $make:expr;)*) => {$(
        impl Formula for $handle {
            fn kernel(&self, _ir: &Ir, signature: Signature) -> Kernel {
                $(let ($op, $ir) = (*self, _ir);)?
                $make(signature)
            }
        }
        computes! { $handle(op, ir) => |signature| op.kernel(ir, signature); }
    )*};
}

formulas! {
    AddOp => signed!(|x, y| x + y);
    SubOp => signed!(|x, y| x - y);
    MulOp => signed!(|x, y| x * y);
    DivSOp => signed!(|x, y; width| signed_divisor(&x, y, width).map(|y| x / y));
    DivUOp => unsigned!(|x, y| divisor(y).map(|y| x / y));
    CeilDivSOp => signed!(|x, y; width| signed_divisor(&x, y, width).map(|y| Integer::div_ceil(&x, &y)));
    CeilDivUOp => unsigned!(|x, y| divisor(y).map(|y| Integer::div_ceil(&x, &y)));
    FloorDivSOp => signed!(|x, y; width| signed_divisor(&x, y, width).map(|y| Integer::div_floor(&x, &y)));
    RemSOp => signed!(|x, y| divisor(y).map(|y| x % y));
    RemUOp => unsigned!(|x, y| divisor(y).map(|y| x % y));
    MaxSOp => signed!(|x, y| x.max(y));
    MaxUOp => unsigned!(|x, y| x.max(y));
    MinSOp => signed!(|x, y| x.min(y));
    MinUOp => unsigned!(|x, y| x.min(y));
    ShlOp => signed!(|x, y; width| shift_amount(y, width).map(|amount| x << amount));
    ShrSOp => signed!(|x, y; width| shift_amount(y, width).map(|amount| x >> amount));
    ShrUOp => unsigned!(|x, y; width| shift_amount(y, width).map(|amount| x >> amount));
    AndOp => unsigned!(|x, y| x & y);
    OrOp => unsigned!(|x, y| x | y);
    XOrOp => unsigned!(|x, y| x ^ y);
    CastSOp => signed!(|x| x);
    CastUOp => unsigned!(|x| x);
    CmpOp(op, ir) => |signature| compare_integers(signature, op.pred(ir).into());
}

computes! {
    SizeOfOp => |signature| Kernel::of_words(signature, |_| Ok(width_of(Type::INDEX).into()));
}

impl From<CmpPredicate> for CmpIPredicate {
    fn from(predicate: CmpPredicate) -> Self {
        Self::from_keyword(predicate.keyword()).expect("the two have the same cases")
    }
}
