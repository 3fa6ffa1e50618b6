//! `fma`, still rounded once.

use ods_core::FloatKind;
use ods_core::prelude::*;

use super::operands::{bits_type, check_ranked, with_any_shape, with_element};
use crate::arith::{self, CmpFPredicate, CmpIPredicate, FastMath};
use crate::math;

/// x · y + z in a format so wide that the product is exact. With `fastmath<reassoc>` it may be rounded twice, and is a
/// plain product and sum.
pub(super) fn expand_fma(op: math::FmaOp, b: &mut Builder<'_>) -> Rewrite {
    let math::Fma { a: x, b: y, c: z, fastmath, .. } = op.fields(b);
    let ty = b.type_of(x);
    let result = if fastmath.contains(FastMath::Reassoc) {
        let product = arith::MulFOp::builder(x, y).fastmath(fastmath).build(b);
        arith::AddFOp::builder(product, z).fastmath(fastmath).build(b).into()
    } else {
        check_ranked(ty)?;
        let wide = with_element(ty, product_format(ty.element_or_self())?);
        let [x, y, z] = [x, y, z].map(|operand| arith::extf(b, wide, operand));
        with_any_shape(b, |b| build!(b, arith::truncf(ty, sum_rounded_to_odd(arith::mulf(x, y), z))))
    };
    b.replace(op, [result]);
    Ok(())
}

fn product_format(element: Type) -> Result<Type, Diagnostic> {
    match element.as_float() {
        Some(FloatKind::F80 | FloatKind::F128) => bail!("no format holds the product of two {element}"),
        Some(FloatKind::F64) => Ok(Type::float(FloatKind::F128)),
        Some(FloatKind::F16) => Ok(Type::F32),
        _ => Ok(Type::F64),
    }
}

/// x + y if that is exact, and otherwise its neighbor whose last bit is set. Such a number is never a tie in a
/// narrower format, so rounding it again gives what rounding x + y once would.
fn sum_rounded_to_odd(b: &mut Builder<'_>, x: Value, y: Value) -> Value {
    let ty = b.type_of(x);
    let sum = arith::addf(b, x, y);
    let error = error_of_sum(b, x, y, sum);
    let (bits, error_bits) = (arith::bitcast(b, bits_type(ty), sum), arith::bitcast(b, bits_type(ty), error));
    let is_too_large = build!(b, arith::cmpi(CmpIPredicate::Slt, arith::xori(bits, error_bits), 0));
    let truncated = build!(b, arith::select(is_too_large, arith::subi(bits, 1), bits));
    let odd = build!(b, arith::bitcast(ty, arith::ori(truncated, 1)));
    build!(b, arith::select(arith::cmpf(CmpFPredicate::One, error, 0.0), odd, sum))
}

/// x + y − sum, exactly. It is NaN if the sum is not finite.
fn error_of_sum(b: &mut Builder<'_>, x: Value, y: Value, sum: Value) -> Value {
    let y_kept = arith::subf(b, sum, x);
    let x_kept = arith::subf(b, sum, y_kept);
    build!(b, arith::addf(arith::subf(x, x_kept), arith::subf(y, y_kept)))
}
