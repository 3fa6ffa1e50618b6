//! From `ring` to `arith` and `scf`.

use ods_core::OneResult;
use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};
use ods_dialects::lowerings::structural;
use ods_dialects::{arith, scf};

use crate::{AddOp, Int, MulOp, PowOp, Ring, UnwrapOp, WrapOp};

pub fn to_arith() -> Conversion {
    let types = TypeConverter::new().with(|ty, _| ty.is::<Int>().then_some(Type::I64));
    let mut conversion = Conversion::with_types(types);
    conversion.illegal_dialect::<Ring>();
    conversion.add_typed(lower_wrap).add_typed(lower_unwrap);
    conversion.add_typed(lower_add).add_typed(lower_mul).add(lower_pow);
    structural::convert_types(&mut conversion);
    conversion
}

/// Replaces `op` by the remainder of `number`.
fn reduce(b: &mut Builder, types: &TypeConverter, op: impl OneResult, number: Value) -> Rewrite {
    let Int { modulus } = b.type_of(op).cast().ok_or("it gives no remainder")?;
    let modulus = arith::constant(b, modulus);
    let remainder = arith::remui(b, number, modulus);
    types.replace(b, op, remainder);
    Ok(())
}

fn lower_wrap(op: WrapOp, b: &mut Builder, types: &TypeConverter) -> Rewrite {
    reduce(b, types, op, op.input(b))
}

fn lower_unwrap(op: UnwrapOp, b: &mut Builder, types: &TypeConverter) -> Rewrite {
    let number = types.value(b, op.input(b));
    b.replace(op, number);
    Ok(())
}

fn lower_add(op: AddOp, b: &mut Builder, types: &TypeConverter) -> Rewrite {
    let (x, y) = (types.value(b, op.lhs(b)), types.value(b, op.rhs(b)));
    let sum = arith::addi(b, x, y);
    reduce(b, types, op, sum)
}

fn lower_mul(op: MulOp, b: &mut Builder, types: &TypeConverter) -> Rewrite {
    let (x, y) = (types.value(b, op.lhs(b)), types.value(b, op.rhs(b)));
    let product = arith::muli(b, x, y);
    reduce(b, types, op, product)
}

fn lower_pow(op: PowOp, b: &mut Builder) -> Rewrite {
    let (base, one) = (op.base(b), arith::constant(b, 1_i64));
    let one = crate::wrap(b, b.type_of(base), one);
    let power = scf::for_loop(b, 0, op.exponent(b), 1, [one], |b, _, power| crate::mul(b, power[0], base));
    b.replace(op, power);
    Ok(())
}
