//! Arithmetic on the numbers in the region of a global. LLVM's text has no constant expression for most of it.

use ods_core::prelude::*;
use ods_core::{FloatAttr, IntegerAttr};

use crate::llvm::*;

/// One lane of the result of `op`, if it follows from the numbers that `known` gives for that lane of its operands.
pub(super) fn number(ir: &Ir, op: Op, known: impl Fn(Value) -> Option<Attr>) -> Option<Attr> {
    let ty = ir.result_types(op).first()?.element_or_self();
    let bits = |value| Bits::of(&known(value)?);
    if let Some(op) = ir.cast::<CastOp>(op) {
        cast(ir, op, &known(op.arg(ir))?, ty)
    } else if let Some(op) = ir.cast::<ICmpOp>(op) {
        let predicate = op.predicate(ir);
        Some(predicate.holds_for(predicate.order(bits(op.lhs(ir))?, bits(op.rhs(ir))?)).into())
    } else if let Some(op) = ir.cast::<FNegOp>(op) {
        let value = known(op.operand(ir))?.cast::<FloatAttr>()?;
        Some(FloatAttr::from_bits(ty, value.bits() ^ 1 << (ty.width()? - 1)).into())
    } else {
        let op = ir.cast::<BinaryOp>(op)?;
        match ty.is_integer() {
            true => {
                Some(IntegerAttr::from_big(ty, compute(op, ir, bits(op.lhs(ir))?, bits(op.rhs(ir))?)?.into()).into())
            }
            false => {
                real(ir, op, double(&known(op.lhs(ir))?)?, double(&known(op.rhs(ir))?)?).map(|it| Attr::float(ty, it))
            }
        }
    }
}

/// A float that an `f64` holds exactly.
fn double(value: &Attr) -> Option<f64> {
    value.as_f64().filter(|_| value.ty().and_then(Type::width) <= Some(64))
}

/// An `f64` has over twice the digits of each narrower float, so rounding twice gives the same as rounding once.
fn real(ir: &Ir, op: BinaryOp, x: f64, y: f64) -> Option<f64> {
    Some(match () {
        () if ir.is::<FAddOp>(op) => x + y,
        () if ir.is::<FSubOp>(op) => x - y,
        () if ir.is::<FMulOp>(op) => x * y,
        () if ir.is::<FDivOp>(op) => x / y,
        () if ir.is::<FRemOp>(op) => x % y,
        () => return None,
    })
}

fn cast(ir: &Ir, op: CastOp, value: &Attr, ty: Type) -> Option<Attr> {
    if let Attr::Float(float) = value {
        return match () {
            () if ir.is::<BitcastOp>(op) => None,
            () if ty.is_float() => Some(float.convert(ty).into()),
            () if ir.is::<FPToSIOp>(op) => Some(IntegerAttr::from_big(ty, (double(value)? as i128).into()).into()),
            () if ir.is::<FPToUIOp>(op) => Some(IntegerAttr::from_big(ty, (double(value)? as u128).into()).into()),
            () => None,
        };
    }
    let bits = Bits::of(value)?;
    let number: ods_core::BigInt = match () {
        () if ir.is::<ZExtOp>(op) || ir.is::<UIToFPOp>(op) => bits.unsigned().into(),
        () if ir.is::<SExtOp>(op) || ir.is::<SIToFPOp>(op) || ir.is::<TruncOp>(op) => bits.signed().into(),
        () => return None,
    };
    match ty.is_integer() {
        true => Some(IntegerAttr::from_big(ty, number).into()),
        false => ty.is_float().then(|| FloatAttr::parse_decimal(ty, &format!("{number}.0")).map(Attr::from))?,
    }
}
