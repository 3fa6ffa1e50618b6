//! Folders and patterns. Each holds on a target of 32 bits and on one of 64.

use ods_core::prelude::*;
use ods_core::rewrite;

use super::*;
use crate::compute::Signature;
use crate::index;

/// The integer types that an index may turn out to be.
const TARGETS: [Type; 2] = [Type::I32, Type::I64];

/// What `target` keeps of a constant.
fn on(target: Type, constant: &Attr) -> Attr {
    match constant.as_i64() {
        Some(value) if constant.ty() == Some(Type::INDEX) => Attr::int(target, value),
        _ => constant.clone(),
    }
}

/// The result of `op` for these operands on `target`, unless it is undefined.
fn evaluate(op: Op, ir: &Ir, target: Type, inputs: &[Attr]) -> Option<Attr> {
    let concrete = |ty: Type| if ty.is_index() { target } else { ty };
    let Signature { inputs: types, output } = Signature::of(ir, op).pop()?;
    let signature = Signature { inputs: types.into_iter().map(concrete).collect(), output: concrete(output) };
    let inputs: List<Attr> = inputs.iter().map(|input| on(target, input)).collect();
    ir.interface::<dyn Formula>(op)?.kernel(ir, signature).apply(&inputs).ok()
}

/// The one constant that is the result on every target.
fn evaluate_on_all(op: Op, ir: &Ir, inputs: &[Attr]) -> Option<Attr> {
    let wide = evaluate(op, ir, Type::I64, inputs)?;
    let result = if ir.result_types(op)[..] == [Type::INDEX] { Attr::int(Type::INDEX, wide.as_i64()?) } else { wide };
    (evaluate(op, ir, Type::I32, inputs)? == on(Type::I32, &result)).then_some(result)
}

fn integer(ir: &Ir, value: Value) -> Option<Attr> {
    ir.constant(value).filter(|constant| matches!(constant, Attr::Integer(_)))
}

pub(super) fn constants(op: Op, ir: &Ir) -> Option<Attr> {
    let inputs: List<Attr> = ir.operands(op).into_iter().map(|operand| integer(ir, operand)).collect::<Option<_>>()?;
    evaluate_on_all(op, ir, &inputs)
}

pub(super) fn cmp(op: CmpOp, ir: &Ir) -> Option<Attr> {
    if op.lhs(ir) == op.rhs(ir) {
        let any = Attr::int(Type::INDEX, 0);
        return evaluate_on_all(op.into(), ir, &[any.clone(), any]);
    }
    constants(op.into(), ir).or_else(|| cmp_of_extremum(op, ir))
}

/// `cmp(max(x, bound), limit)`, if `x` makes no difference. The answer can change only at the two constants, and where
/// the signed or the unsigned order ends, so those values of `x` speak for all.
fn cmp_of_extremum(op: CmpOp, ir: &Ir) -> Option<Attr> {
    let extremum = ir.defined_by::<ExtremumOp>(op.lhs(ir))?;
    let (bound, limit) = (integer(ir, extremum.rhs(ir))?, integer(ir, op.rhs(ir))?);
    let samples = [bound.as_i64()?, limit.as_i64()?, 0, -1, i32::MIN.into(), i32::MAX.into(), i64::MIN, i64::MAX];
    let answer = |target, x| {
        let picked = evaluate(extremum.into(), ir, target, &[Attr::int(Type::INDEX, x), bound.clone()])?;
        evaluate(op.into(), ir, target, &[picked, limit.clone()])
    };
    let mut answers = TARGETS.into_iter().flat_map(|target| samples.map(|x| answer(target, x)));
    let first = answers.next()?;
    answers.all(|other| other == first).then_some(first)?
}

/// `(x + 1) + 2` is `x + 3`.
pub(super) fn gather_constants(op: AssociativeOp, b: &mut Builder<'_>) -> Rewrite {
    let inner = b.defined_by::<AssociativeOp>(op.lhs(b)).filter(|&inner| b.schema(inner) == b.schema(op));
    let inner = inner.ok_or("its left side is another kind of op")?;
    let constants = integer(b, inner.rhs(b)).zip(integer(b, op.rhs(b))).ok_or("it does not have two constants")?;
    let gathered = evaluate_on_all(op.into(), b, &<[Attr; 2]>::from(constants)).and_then(|it| it.as_i64());
    let (x, gathered) = (inner.lhs(b), constant(b, gathered.ok_or("the targets disagree")?));
    op.set_lhs(b, x);
    op.set_rhs(b, gathered);
    Ok(())
}

/// `x - y == 0` is `x == y`. That does not hold for an order, as the difference may wrap.
pub(super) fn compare_terms(op: CmpOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(matches!(op.pred(b), CmpPredicate::Eq | CmpPredicate::Ne), "it asks for an order");
    let against_zero =
        |side, other| b.defined_by::<SubOp>(side).filter(|_| integer(b, other) == Some(Attr::of(0_usize)));
    let difference = against_zero(op.lhs(b), op.rhs(b)).or_else(|| against_zero(op.rhs(b), op.lhs(b)));
    let difference = difference.ok_or("it does not compare a difference with zero")?;
    let (x, y) = (difference.lhs(b), difference.rhs(b));
    op.set_lhs(b, x);
    op.set_rhs(b, y);
    Ok(())
}

rewrite! {
    pub(super) plus_zero: index::add(x, 0) => x;
    pub(super) minus_zero: index::sub(x, 0) => x;
    pub(super) times_one: index::mul(x, 1) => x;
    pub(super) times_zero: index::mul(_, 0) => 0;
}
