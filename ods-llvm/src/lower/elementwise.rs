//! Lowering the ops that compute element by element. A vector of several dimensions is computed a row at a time.

use ods_core::prelude::*;

use super::Lowering;
use crate::llvm::types::is_real;
use crate::llvm::{self, ArrayType};

/// Replaces `op` by what `build` makes of its operands, given its result types. Each is a number or a flat vector.
pub(super) fn lower<const N: usize, R: Into<Values>>(
    op: impl Into<Op>,
    b: &mut Builder<'_>,
    cx: &Lowering,
    build: impl Fn(&mut Builder<'_>, [Value; N], Type) -> R,
) -> Rewrite {
    let op = op.into();
    let (operands, types) = prepare(op, b, cx)?;
    let build = |b: &mut Builder<'_>, operands: &[Value], ty: Type| {
        build(b, operands.try_into().expect("the op has so many operands"), ty).into()
    };
    let results = by_rows(b, &operands, &types, &build);
    cx.replace(b, op, results)
}

fn prepare(op: Op, b: &mut Builder<'_>, cx: &Lowering) -> Result<(Values, Types), Diagnostic> {
    for ty in b.operand_types(op).into_iter().chain(b.result_types(op)) {
        let element = ty.element_or_self();
        ensure!(!ty.is_memref(), "LLVM cannot compute with {ty}");
        ensure!(!element.is_float() || is_real(element), "LLVM cannot compute with {element}");
    }
    Ok((cx.values(b, b.operands(op))?, cx.all_types(&b.result_types(op))?))
}

type Build<'a> = dyn Fn(&mut Builder<'_>, &[Value], Type) -> Values + 'a;

pub(super) fn by_rows(b: &mut Builder<'_>, operands: &[Value], types: &[Type], build: &Build<'_>) -> Values {
    let row_type = |ty: &Type| ty.cast::<ArrayType>().map_or(*ty, |array| array.element);
    let Some(array) = types[0].cast::<ArrayType>() else { return build(b, operands, types[0]) };
    let row_types: Types = types.iter().map(row_type).collect();
    let mut results: Values = types.iter().map(|&ty| llvm::poison(b, ty)).collect();
    for row in 0..array.len as i64 {
        let rows: Values = operands.iter().map(|&whole| llvm::extractvalue(b, whole, [row])).collect();
        let parts = ods_core::grow(|| by_rows(b, &rows, &row_types, build));
        for (result, part) in results.iter_mut().zip(parts) {
            *result = llvm::insertvalue(b, *result, part, [row]);
        }
    }
    results
}

/// As [`lower`], for an op with one result that is computed a number at a time.
pub(super) fn lower_by_lanes<const N: usize>(
    op: impl Into<Op>,
    b: &mut Builder<'_>,
    cx: &Lowering,
    build: impl Fn(&mut Builder<'_>, [Value; N]) -> Value,
) -> Rewrite {
    let op = op.into();
    ensure!(!b.result_types(op)[0].is_scalable(), "it is computed lane by lane, and its vector is scalable");
    lower(op, b, cx, |b, operands: [Value; N], ty| {
        let Some(&[lanes]) = ty.shape() else { return build(b, operands) };
        let empty = llvm::poison(b, ty);
        (0..lanes).fold(empty, |vector, lane| {
            let lane = llvm::constant(b, lane);
            let numbers = operands.map(|operand| llvm::extractelement(b, operand, lane));
            let number = build(b, numbers);
            llvm::insertelement(b, vector, number, lane)
        })
    })
}

/// The flags of another enum that have the same keywords.
pub(super) fn same_flags<A: Enum, B: Enum>(flags: ods_core::Flags<A>) -> ods_core::Flags<B> {
    flags.iter().filter_map(|flag| B::from_keyword(flag.keyword())).fold(ods_core::Flags::EMPTY, |all, flag| all | flag)
}

/// Hands an op's fast-math flags to the op that makes `value`.
pub(super) fn with_fastmath<A: Enum>(ir: &mut Ir, value: Value, flags: ods_core::Flags<A>) -> Value {
    if let Some(op) = ir.defined_by::<llvm::FastMathOp>(value).filter(|_| flags != ods_core::Flags::EMPTY) {
        op.set_fastmath_flags(ir, same_flags::<A, llvm::FastMath>(flags));
    }
    value
}

/// Adds a rule for each op that is one call, as in `AndIOp => llvm::and[x, y]`.
///
/// `[to; x]` passes the result's type first. The closure in front gets each op, and hands its flags to the new value.
macro_rules! direct {
    ($rules:ident; $($list:tt)*) => {
        direct!($rules, |_op, _b, value| value; $($list)*)
    };
    ($rules:ident, |$op:ident, $b:ident, $value:ident| $flags:expr;
     $($handle:ty => $($build:ident)::+ [$($list:tt)*]),* $(,)?) => {$(
        $rules.add(|$op: $handle, b, cx| {
            $crate::lower::elementwise::lower($op, b, cx, direct!(@build $b, $value, $flags, $($build)::+, $($list)*))
        });
    )*};
    (@build $b:ident, $value:ident, $flags:expr, $build:path, to; $x:ident) => {
        |$b, [$x], ty| {
            let $value = $build($b, ty, $x);
            $flags
        }
    };
    (@build $b:ident, $value:ident, $flags:expr, $build:path, $($x:ident),*) => {
        |$b, [$($x),*], _| {
            let $value = $build($b, $($x),*);
            $flags
        }
    };
}

pub(super) use direct;
