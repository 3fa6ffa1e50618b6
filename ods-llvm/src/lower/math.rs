//! `math` to `llvm`'s intrinsics.

use ods_core::prelude::*;
use ods_dialects::math::*;

use super::constants::like;
use super::elementwise::{direct, lower, lower_by_lanes, with_fastmath};
use super::loops::while_loop;
use super::rules::Rules;
use super::{Lowering, libm};
use crate::llvm::{self, ICmpPredicate};

// The classes that `is.fpclass` tests for.
const NAN: i32 = 0b11;
const INFINITE: i32 = 0b10_0000_0100;
const NORMAL: i32 = 0b01_0000_1000;
const FINITE: i32 = 0b01_1111_1000;

/// Adds the intrinsics that LLVM compiles to a call of the C library.
macro_rules! library_intrinsics {
    ($rules:ident; $($handle:ty => $build:ident [$($x:ident),*] as $name:literal),* $(,)?) => {$(
        $rules.add(|op: $handle, b, cx| {
            let flags = op.fastmath(b);
            lower(op, b, cx, |b, [$($x),*], ty| {
                let value = llvm::$build(b, $($x),*);
                libm::reserve(b, cx, value, libm::variant($name, ty).0);
                with_fastmath(b, value, flags)
            })
        });
    )*};
}

pub(super) fn add_rules(rules: &mut Rules) {
    libm::add_rules_where_llvm_has_no_intrinsic(rules);
    library_intrinsics!(rules;
        AcosOp => intr_acos[x] as "acos", AsinOp => intr_asin[x] as "asin", AtanOp => intr_atan[x] as "atan",
        CosOp => intr_cos[x] as "cos", SinOp => intr_sin[x] as "sin", TanOp => intr_tan[x] as "tan",
        CoshOp => intr_cosh[x] as "cosh", SinhOp => intr_sinh[x] as "sinh", TanhOp => intr_tanh[x] as "tanh",
        ExpOp => intr_exp[x] as "exp", Exp2Op => intr_exp2[x] as "exp2",
        LogOp => intr_log[x] as "log", Log10Op => intr_log10[x] as "log10", Log2Op => intr_log2[x] as "log2",
        CeilOp => intr_ceil[x] as "ceil", FloorOp => intr_floor[x] as "floor", TruncOp => intr_trunc[x] as "trunc",
        RoundOp => intr_round[x] as "round", RoundEvenOp => intr_roundeven[x] as "roundeven",
        Atan2Op => intr_atan2[y, x] as "atan2", PowFOp => intr_pow[x, y] as "pow", FmaOp => intr_fma[x, y, z] as "fma",
    );
    direct!(rules, |op, b, value| { let flags = op.fastmath(b); with_fastmath(b, value, flags) };
        AbsFOp => llvm::intr_fabs[x], SqrtOp => llvm::intr_sqrt[x], CopySignOp => llvm::intr_copysign[x, y],
        RsqrtOp => rsqrt[x], ClampFOp => clamp[x, min, max], FPowIOp => float_power[x, n],
    );
    direct!(rules; CtPopOp => llvm::intr_ctpop[x]);
    rules.add(|op: AbsIOp, b, cx| lower(op, b, cx, |b, [x], _| llvm::intr_abs(b, x, false)));
    rules.add(|op: CountLeadingZerosOp, b, cx| lower(op, b, cx, |b, [x], _| llvm::intr_ctlz(b, x, false)));
    rules.add(|op: CountTrailingZerosOp, b, cx| lower(op, b, cx, |b, [x], _| llvm::intr_cttz(b, x, false)));
    rules.add(|op: IsNaNOp, b, cx| test(op.into(), NAN, b, cx));
    rules.add(|op: IsInfOp, b, cx| test(op.into(), INFINITE, b, cx));
    rules.add(|op: IsNormalOp, b, cx| test(op.into(), NORMAL, b, cx));
    rules.add(|op: IsFiniteOp, b, cx| test(op.into(), FINITE, b, cx));
    rules.add(|op: SincosOp, b, cx| lower(op, b, cx, |b, [x], _| [llvm::intr_sin(b, x), llvm::intr_cos(b, x)]));
    rules.add(ipowi);
}

fn test(op: Op, classes: i32, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    lower(op, b, cx, |b, [x], _| llvm::intr_is_fpclass(b, x, classes))
}

fn rsqrt(b: &mut Builder<'_>, x: Value) -> Value {
    let (one, root) = (like(b, x, 1), llvm::intr_sqrt(b, x));
    llvm::fdiv(b, one, root)
}

fn clamp(b: &mut Builder<'_>, x: Value, min: Value, max: Value) -> Value {
    let capped = llvm::intr_minimum(b, x, max);
    llvm::intr_maximum(b, capped, min)
}

/// |x|ⁿ, with the sign of x if n is odd. As a float, a large n would no longer be odd.
fn float_power(b: &mut Builder<'_>, x: Value, n: Value) -> Value {
    // Models square in this way, and `pow` would take many times as long for the same result.
    if b.constant(n).and_then(|n| n.as_i64()) == Some(2) {
        return llvm::fmul(b, x, x);
    }
    let ty = b.type_of(x);
    let like_x = |element: Type| if ty.is_vector() { ty.with_element(element) } else { element };
    let working = if ty.element_or_self().width() < Some(64) { like_x(Type::F64) } else { ty };
    let size = llvm::intr_fabs(b, x);
    let size = if working == ty { size } else { llvm::fpext(b, working, size) };
    let exponent = llvm::sitofp(b, working, n);
    let power = llvm::intr_pow(b, size, exponent);
    let power = if working == ty { power } else { llvm::fptrunc(b, ty, power) };
    let (is_odd, signed) = (super::words::resize(b, n, like_x(Type::I1), false), llvm::intr_copysign(b, power, x));
    llvm::select(b, is_odd, signed, power)
}

fn ipowi(op: IPowIOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    lower_by_lanes(op, b, cx, |b, [x, n]| {
        let body = |b: &mut Builder<'_>, it: &[Value]| Some(integer_power(b, it[0], it[1]));
        cx.call_helper(b, "ipowi", Some(b.type_of(x)), [x, n], body).expect("it has a result")
    })
}

/// Repeated squaring. A negative power is 1 / x to the power of |n|, and 1 / x is −1, 0 or 1.
fn integer_power(b: &mut Builder<'_>, x: Value, n: Value) -> Value {
    let (zero, one) = (like(b, x, 0), like(b, x, 1));
    let (is_negative, size) = (llvm::icmp(b, ICmpPredicate::Slt, n, zero), llvm::intr_abs(b, x, false));
    let is_unit = llvm::icmp(b, ICmpPredicate::Eq, size, one);
    let inverse = llvm::select(b, is_unit, x, zero);
    let inits = [one, llvm::select(b, is_negative, inverse, x), llvm::intr_abs(b, n, false)];
    let has_bits = |b: &mut Builder<'_>, it: &[Value]| llvm::icmp(b, ICmpPredicate::Ne, it[2], zero);
    while_loop(b, &inits, has_bits, |b, it| {
        let (power, base, bits) = (it[0], it[1], it[2]);
        let (is_odd, product) = (super::words::resize(b, bits, Type::I1, false), llvm::mul(b, power, base));
        // A shift of an `i1` by one would be poison.
        let rest = if b.type_of(bits) == Type::I1 { zero } else { llvm::lshr(b, bits, one) };
        [llvm::select(b, is_odd, product, power), llvm::mul(b, base, base), rest].into()
    })[0]
}
