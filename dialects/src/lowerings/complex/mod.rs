//! `--convert-complex-to-standard`: `complex` ops become `arith` and `math` ops on their parts.
//!
//! The formulas are those of `complex::compute`, so a program keeps its values. They depend on each step being rounded
//! as written, so an op's `fastmath` flags are not handed on.

mod functions;
mod pair;

use ods_core::prelude::*;
use ods_core::rewrite::Conversion;

use super::numbers::{Number, compute};
use crate::arith::{self, CmpFPredicate};
use crate::complex::{self, ComplexDialect};
use crate::scf;
use pair::Pair;

/// A function of one or two complex numbers. A function of one gets that twice.
type Formula = for<'a> fn(Pair<'a>, Pair<'a>) -> Pair<'a>;

/// The pass `convert-complex-to-standard`, which leaves only `constant`, `create`, `re`, `im` and `bitcast`.
pub fn to_standard() -> Conversion {
    let mut conversion = Conversion::new();
    conversion.illegal_dialect::<ComplexDialect>().legal::<complex::ConstantOp>().legal::<complex::CreateOp>();
    conversion.legal::<complex::ReOp>().legal::<complex::ImOp>().legal::<complex::BitcastOp>();
    conversion.add(equal).add(not_equal).add(powi);

    exact::<complex::AddOp>(&mut conversion, |x, y| x + y);
    exact::<complex::SubOp>(&mut conversion, |x, y| Pair(x.0 - y.0, x.1 - y.1));
    exact::<complex::MulOp>(&mut conversion, |x, y| x * y);
    exact::<complex::DivOp>(&mut conversion, functions::quotient);
    exact::<complex::NegOp>(&mut conversion, |z, _| Pair(-z.0, -z.1));
    exact::<complex::ConjOp>(&mut conversion, |z, _| z.conj());

    function::<complex::AbsOp>(&mut conversion, |z, _| Pair(z.norm(), z.1));
    function::<complex::AngleOp>(&mut conversion, |z, _| Pair(z.angle(), z.1));
    function::<complex::SignOp>(&mut conversion, |z, _| functions::sign(z));
    function::<complex::ExpOp>(&mut conversion, |z, _| functions::exp(z));
    function::<complex::Expm1Op>(&mut conversion, |z, _| functions::exp_minus_one(z));
    function::<complex::LogOp>(&mut conversion, |z, _| functions::log(z));
    function::<complex::Log1pOp>(&mut conversion, |z, _| functions::log_of_one_plus(z));
    function::<complex::SqrtOp>(&mut conversion, |z, _| functions::root(z));
    function::<complex::RsqrtOp>(&mut conversion, |z, _| functions::root(z).inverse());
    function::<complex::SinOp>(&mut conversion, |z, _| functions::sin(z));
    function::<complex::CosOp>(&mut conversion, |z, _| functions::cos(z));
    function::<complex::TanOp>(&mut conversion, |z, _| functions::tan(z));
    function::<complex::TanhOp>(&mut conversion, |z, _| functions::tanh(z));
    function::<complex::PowOp>(&mut conversion, functions::power);
    function::<complex::Atan2Op>(&mut conversion, functions::atan2);
    conversion
}

/// Adds a formula that rounds at each step, in the type of the parts.
fn exact<H: OpHandle>(conversion: &mut Conversion, formula: Formula) {
    conversion.add(move |op: H, b: &mut Builder<'_>| lower(b, op.into(), formula, |part| part)).named("exact");
}

/// Adds a formula that is computed with at least the precision of an `f64`, and rounded once.
fn function<H: OpHandle>(conversion: &mut Conversion, formula: Formula) {
    conversion.add(move |op: H, b: &mut Builder<'_>| lower(b, op.into(), formula, at_least_f64)).named("function");
}

fn at_least_f64(part: Type) -> Type {
    if part.width() < Type::F64.width() { Type::F64 } else { part }
}

fn parts_of(b: &mut Builder<'_>, number: Value, ty: Type) -> [Value; 2] {
    let parts = [complex::re(b, number), complex::im(b, number)];
    compute(b, parts, |parts| parts.map(|part| part.convert(ty, None).value))
}

/// Replaces `op` by the number of these parts. A result that is a float takes the real part.
fn replace(b: &mut Builder<'_>, op: Op, parts: [Value; 2]) -> Rewrite {
    let ty = b.result_types(op)[0];
    let round = |b: &mut Builder<'_>, part, ty| compute(b, [part], |[part]| part.convert(ty, None).value);
    let result = match ty.complex_part() {
        Some(part) => {
            let [re, im] = parts.map(|it| round(b, it, part));
            complex::create(b, re, im)
        }
        None => round(b, parts[0], ty),
    };
    b.replace(op, [result]);
    Ok(())
}

fn lower(b: &mut Builder<'_>, op: Op, formula: Formula, working_type: fn(Type) -> Type) -> Rewrite {
    let operands = b.operands(op);
    let ty = working_type(b.type_of(operands[0]).complex_part().ok_or("it takes no complex number")?);
    let first = parts_of(b, operands[0], ty);
    let second = operands.get(1).map_or(first, |&second| parts_of(b, second, ty));
    let parts =
        compute(b, [first[0], first[1], second[0], second[1]], |[a, b, c, d]| formula(Pair(a, b), Pair(c, d)).values());
    replace(b, op, parts)
}

fn compare(b: &mut Builder<'_>, predicate: CmpFPredicate, x: Value, y: Value) -> [Value; 2] {
    let sides = [[complex::re(b, x), complex::re(b, y)], [complex::im(b, x), complex::im(b, y)]];
    sides.map(|[x, y]| arith::cmpf(b, predicate, x, y))
}

fn equal(op: complex::EqualOp, b: &mut Builder<'_>) -> Rewrite {
    let [in_re, in_im] = compare(b, CmpFPredicate::Oeq, op.lhs(b), op.rhs(b));
    let in_both = arith::andi(b, in_re, in_im);
    b.replace(op, [in_both]);
    Ok(())
}

fn not_equal(op: complex::NotEqualOp, b: &mut Builder<'_>) -> Rewrite {
    let [in_re, in_im] = compare(b, CmpFPredicate::Une, op.lhs(b), op.rhs(b));
    let in_either = arith::ori(b, in_re, in_im);
    b.replace(op, [in_either]);
    Ok(())
}

/// Repeated squaring. The first factor is taken as it is, since one times an infinite number has a NaN in it.
fn powi(op: complex::PowiOp, b: &mut Builder<'_>) -> Rewrite {
    let ty = at_least_f64(b.type_of(op).complex_part().ok_or("it gives no complex number")?);
    let ([re, im], exponent, no) = (parts_of(b, op.lhs(b), ty), op.rhs(b), arith::constant(b, false));
    let start = compute(b, [re, im, exponent], |[re, im, exponent]| {
        let counter = Type::integer(exponent.element().width().unwrap_or(0).max(32));
        let exponent = exponent.cast(counter, |b, ty, x| arith::extsi(b, ty, x));
        let (z, is_negative) = (Pair(re, im), exponent.is_below(0));
        let base = z.unless(is_negative, z.conj().over(re * re + im * im));
        let count = exponent.unless(is_negative, exponent.like(0) - exponent);
        [re.like(1.0).value, re.like(0.0).value, base.0.value, base.1.value, count.value, no]
    });
    let as_state = |carried: &[Value]| <[Value; 6]>::try_from(carried).expect("the loop carries six values");
    let goes_on = |b: &mut Builder<'_>, carried: &[Value]| {
        (compute(b, as_state(carried), |[.., count, _]| (!count.equals(0)).value), Values::from(carried))
    };
    let end = scf::while_loop(b, start, goes_on, |b, carried| compute(b, as_state(carried), square_and_multiply));
    replace(b, op.into(), [end[0], end[1]])
}

fn square_and_multiply([a, b, c, d, count, has_factor]: [Number<'_>; 6]) -> [Value; 6] {
    let (product, base, is_odd) = (Pair(a, b), Pair(c, d), (count & 1).equals(1));
    let (product, square) = (product.unless(is_odd, base.unless(has_factor, product * base)), base * base);
    [product.0, product.1, square.0, square.1, count >> 1, has_factor | is_odd].map(|number| number.value)
}
