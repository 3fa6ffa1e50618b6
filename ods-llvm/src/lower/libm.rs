//! `math` ops as calls of the C library.

use ods_core::FloatKind;
use ods_core::prelude::*;
use ods_dialects::math::*;

use super::Lowering;
use super::elementwise::lower_by_lanes;
use super::rules::Rules;
use super::symbols::Wanted;
use crate::llvm;

macro_rules! calls {
    ($rules:ident, $operands:literal; $($handle:ty => $name:literal),* $(,)?) => {
        $($rules.add(|op: $handle, b, cx| call::<$operands>(op.into(), $name, b, cx));)*
    };
}

pub(super) fn add_rules(rules: &mut Rules) {
    add_rules_where_llvm_has_no_intrinsic(rules);
    calls!(rules, 1;
        AbsFOp => "fabs", AcosOp => "acos", AsinOp => "asin", AtanOp => "atan", CeilOp => "ceil", CosOp => "cos",
        CoshOp => "cosh", ExpOp => "exp", Exp2Op => "exp2", FloorOp => "floor", LogOp => "log", Log10Op => "log10",
        Log2Op => "log2", RoundOp => "round", RoundEvenOp => "roundeven", SinOp => "sin", SinhOp => "sinh",
        SqrtOp => "sqrt", TanOp => "tan", TanhOp => "tanh", TruncOp => "trunc",
    );
    calls!(rules, 2; Atan2Op => "atan2", PowFOp => "pow");
    calls!(rules, 3; FmaOp => "fma");
}

/// MLIR spells `expm1` and `log1p` with `exp` and `log`, which loses all digits near zero.
pub(super) fn add_rules_where_llvm_has_no_intrinsic(rules: &mut Rules) {
    calls!(rules, 1;
        AcoshOp => "acosh", AsinhOp => "asinh", AtanhOp => "atanh", CbrtOp => "cbrt", ErfOp => "erf", ErfcOp => "erfc",
        ExpM1Op => "expm1", Log1pOp => "log1p",
    );
}

/// The function's name for elements of `ty`, and the type that it computes in.
pub(super) fn variant(name: &str, ty: Type) -> (String, Type) {
    let element = ty.element_or_self();
    let (suffix, working) = match element.as_float() {
        Some(FloatKind::F64) => ("", element),
        Some(FloatKind::F80) => ("l", element),
        Some(FloatKind::F128) => ("f128", element),
        _ => ("f", Type::F32),
    };
    (format!("{name}{suffix}"), working)
}

fn call<const N: usize>(op: Op, name: &str, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let ty = b.result_types(op)[0].element_or_self();
    let (name, working) = variant(name, ty);
    lower_by_lanes(op, b, cx, |b, numbers: [Value; N]| {
        let numbers = numbers.map(|x| if ty == working { x } else { llvm::fpext(b, working, x) });
        let result = cx.call(b, &name, Some(working), &numbers[..]).expect("it has a result");
        reserve(b, cx, result, name.clone());
        if ty == working { result } else { llvm::fptrunc(b, ty, result) }
    })
}

/// Notes that the op which makes `value` needs the C library's function of this name, and no other.
pub(super) fn reserve(ir: &Ir, cx: &Lowering, value: Value, name: String) {
    cx.symbols.want(Wanted::Unshadowed(ir.defining_op(value).expect("an op was just built"), name));
}
