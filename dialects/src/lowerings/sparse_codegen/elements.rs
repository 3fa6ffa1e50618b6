//! The elements of a tensor that is converted.

use ods_core::prelude::*;

use crate::arith::{self, CmpFPredicate, CmpIPredicate};
use crate::complex;
use crate::lowerings::numbers::{check_numeric, compute, signless, with_sign, zero};

/// Whether a number is anything but a zero of either sign.
pub(super) fn is_nonzero(b: &mut Builder<'_>, number: Value) -> Value {
    let ty = signless(b.type_of(number));
    let (number, zero) = (with_sign(b, number, ty), zero(b, ty));
    match ty {
        _ if ty.is_complex() => complex::neq(b, number, zero),
        _ if ty.is_float() => arith::cmpf(b, CmpFPredicate::Une, number, zero),
        _ => arith::cmpi(b, CmpIPredicate::Ne, number, zero),
    }
}

/// Whether [`cast`] and [`is_nonzero`] can take elements from one type to the other.
pub(super) fn check_cast(from: Type, to: Type) -> Check {
    for ty in [from, to] {
        check_numeric(ty)?;
        ensure!(!ty.is_vector() && ty.complex_part().is_none_or(Type::is_float), "it cannot convert elements of {ty}");
    }
    ensure!(to.is_complex() || !from.is_complex(), "it cannot convert {from} to {to}");
    Ok(())
}

/// The number in another type. Signless integers are signed, except for `i1`, and floats are cut toward zero.
pub(super) fn cast(b: &mut Builder<'_>, number: Value, to: Type) -> Value {
    let from = b.type_of(number);
    if from == to {
        return number;
    }
    if let Some(part) = to.complex_part() {
        let parts =
            if from.is_complex() { [complex::re(b, number), complex::im(b, number)] } else { [number, zero(b, part)] };
        let [re, im] = parts.map(|it| cast(b, it, part));
        return complex::create(b, re, im);
    }
    // Only integers have casts to and from `index`.
    if from.is_index() {
        let integer = arith::index_cast(b, Type::I64, number);
        return cast(b, integer, to);
    }
    if to.is_index() {
        let integer = cast(b, number, Type::I64);
        return arith::index_cast(b, to, integer);
    }
    let (number, plain) = (with_sign(b, number, signless(from)), signless(to));
    let is_signed = !from.is_unsigned() && from != Type::I1;
    let converted = match (from.is_float(), to.is_float()) {
        (true, true) => compute(b, [number], |[x]| x.convert(to, None).value),
        (true, false) if to.is_unsigned() => arith::fptoui(b, plain, number),
        // What is beyond a narrow type wraps around, as it does from an integer.
        (true, false) if to.width() < Some(64) => {
            let wide = arith::fptosi(b, Type::I64, number);
            arith::trunci(b, plain, wide)
        }
        (true, false) => arith::fptosi(b, plain, number),
        (false, true) if is_signed => arith::sitofp(b, to, number),
        (false, true) => arith::uitofp(b, to, number),
        (false, false) if is_signed && from.width() < to.width() => arith::extsi(b, plain, number),
        (false, false) => compute(b, [number], |[x]| x.resize(plain).value),
    };
    with_sign(b, converted, to)
}
