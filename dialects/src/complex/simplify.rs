//! Folders and patterns. An identity that rounding or a signed zero would break needs the `fastmath` flag for that.

use ods_core::prelude::*;
use ods_core::rewrite;
use ods_core::schema::Fold;

use super::*;
use crate::arith::{self, FastMath, fold::constants_or};
use crate::complex;

/// Whether `value` is the constant with just these parts. With `nsz`, a zero of either sign will do.
fn is_number(ir: &Ir, value: Value, wanted: [f64; 2], flags: Flags<FastMath>) -> bool {
    let Some(parts) = ir.defined_by::<ConstantOp>(value).map(|op| op.value(ir)) else { return false };
    parts.iter().zip(wanted).all(|(part, wanted)| {
        let is = |number| part.ty().is_some_and(|ty| *part == Attr::float(ty, number)) && part.as_f64() == Some(number);
        is(wanted) || wanted == 0.0 && flags.contains(FastMath::Nsz) && is(-wanted)
    })
}

/// A product with `1 + 0i` has a product with 0 in each part.
fn is_neutral_factor(ir: &Ir, value: Value, flags: Flags<FastMath>) -> bool {
    flags.contains(FastMath::Nnan) && flags.contains(FastMath::Nsz) && is_number(ir, value, [1.0, 0.0], flags)
}

pub(super) fn fold_re(op: ReOp, ir: &Ir) -> Fold {
    constants_or(op, ir, || Some(ir.defined_by::<CreateOp>(op.complex(ir))?.real(ir)))
}

pub(super) fn fold_im(op: ImOp, ir: &Ir) -> Fold {
    constants_or(op, ir, || Some(ir.defined_by::<CreateOp>(op.complex(ir))?.imaginary(ir)))
}

pub(super) fn fold_bitcast(op: BitcastOp, ir: &Ir) -> Fold {
    constants_or(op, ir, || Some(op.operand(ir)))
}

rewrite! {
    pub(super) create_of_parts: complex::create(complex::re(z), complex::im(z)) => z;
    pub(super) re_of_negation: complex::re(complex::neg(complex::create(re, _))) => arith::negf(re);
    pub(super) im_of_negation: complex::im(complex::neg(complex::create(_, im))) => arith::negf(im);
    pub(super) neg_of_neg: complex::neg(complex::neg(z)) => z;
    pub(super) conj_of_conj: complex::conj(complex::conj(z)) => z;
    pub(super) bitcast_back: complex::bitcast(complex::bitcast(z)) => z;

    pub(super) add_zero(b): complex::add(z, zero, fastmath = flags) if is_number(b, zero, [-0.0, -0.0], flags) => z;
    pub(super) sub_zero(b): complex::sub(z, zero, fastmath = flags) if is_number(b, zero, [0.0, 0.0], flags) => z;
    pub(super) mul_by_one(b): complex::mul(z, one, fastmath = flags) if is_neutral_factor(b, one, flags) => z;
    pub(super) div_by_one(b): complex::div(z, one, fastmath = flags) if is_neutral_factor(b, one, flags) => z;
    pub(super) add_of_sub: complex::add(complex::sub(z, w), w, fastmath = flags) if flags.contains(FastMath::Reassoc) => z;
    pub(super) sub_of_add: complex::sub(complex::add(z, w), w, fastmath = flags) if flags.contains(FastMath::Reassoc) => z;
}
