//! The loops and the conditional of `affine`, as those of `scf`.

use ods_core::IntegerAttr;
use ods_core::prelude::*;

use super::expressions::{evaluate, greatest, least};
use crate::arith::{self, AtomicRMWKind, CmpIPredicate};
use crate::control::terminator_operands;
use crate::lowerings::numbers::{check_numeric, signless, with_sign, zero};
use crate::{affine, scf};

/// Moves the ops of a region of one block to where `b` points, and gives the values that the region yielded.
pub(in crate::lowerings) fn inline_body(b: &mut Builder<'_>, region: Region, arguments: &[Value]) -> Values {
    let Some(block) = b.entry_block(region) else { return Values::new() };
    let (end, here) = (b.last_op(block).expect("it has a terminator"), b.point());
    b.inline_block(block, here, arguments);
    let yielded = b.operands(end);
    b.erase(end);
    yielded
}

pub(super) fn lower_for(op: affine::ForOp, b: &mut Builder<'_>) -> Rewrite {
    ensure!(op.step(b) > 0, "its step is 0");
    let (lower, upper) = (greatest(b, &op.lower_bound(b))?, least(b, &op.upper_bound(b))?);
    let results = scf::for_loop(b, lower, upper, op.step(b), op.inits(b), |b, i, carried| {
        inline_body(b, op.body(b), &[&[i], carried].concat())
    });
    b.replace(op, results);
    Ok(())
}

pub(super) fn lower_if(op: affine::IfOp, b: &mut Builder<'_>) -> Rewrite {
    let (sides, set, zero) = (evaluate(b, &op.constrained(b))?, op.condition(b), arith::constant_index(b, 0));
    let holds = sides.into_iter().zip(set.constraints()).map(|(side, constraint)| {
        arith::cmpi(b, if constraint.is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge }, side, zero)
    });
    let holds = holds.collect::<Values>().into_iter().reduce(|x, y| arith::andi(b, x, y));
    let holds = holds.unwrap_or_else(|| arith::constant(b, true));
    let (then, otherwise) = (op.then_region(b), op.else_region(b));
    if b.entry_block(otherwise).is_none() {
        scf::if_then(b, holds, |b| drop(inline_body(b, then, &[])));
        b.erase(op);
    } else {
        let results = scf::if_else(b, holds, |b| inline_body(b, then, &[]), |b| inline_body(b, otherwise, &[]));
        b.replace(op, results);
    }
    Ok(())
}

pub(super) fn lower_parallel(op: affine::ParallelOp, b: &mut Builder<'_>) -> Rewrite {
    let (mut steps, kinds, types) = (op.steps(b), op.reductions(b), b.result_types(op));
    ensure!(steps.iter().all(|&step| step > 0), "one of its steps is not positive");
    types.iter().try_for_each(|&ty| check_numeric(ty))?;
    ensure!(b.types_of(&terminator_operands(b, op.body(b))) == types, "it does not yield the types of its results");
    let mut lower: MixedList = op.lower_bounds(b).iter().map(|bound| greatest(b, bound)).collect::<Result<_, _>>()?;
    let mut upper: MixedList = op.upper_bounds(b).iter().map(|bound| least(b, bound)).collect::<Result<_, _>>()?;
    // An `scf.parallel` needs a loop, so a body that runs once gets a loop of one trip.
    let rank = steps.len();
    if rank == 0 {
        lower.push(0);
        upper.push(1);
        steps.push(1);
    }
    let identities: Values = kinds.iter().zip(&types).map(|(&kind, &ty)| identity(b, kind, ty)).collect();
    let body = |b: &mut Builder<'_>, point: &[Value]| inline_body(b, op.body(b), &point[..rank]);
    let results = scf::parallel_reduce(b, lower, upper, steps, identities, body, |b, place, total, next| {
        let [total, next] = [total, next].map(|value| with_sign(b, value, signless(types[place])));
        let combined = combine(b, kinds[place], total, next);
        with_sign(b, combined, types[place])
    });
    b.replace(op, results);
    Ok(())
}

/// What a reduction of no values gives.
fn identity(b: &mut Builder<'_>, kind: AtomicRMWKind, ty: Type) -> Value {
    let plain = signless(ty);
    let lowest = || IntegerAttr::new(Type::I64, -1).to_big() << ty.width().unwrap_or(1).saturating_sub(1);
    let number = match kind {
        AtomicRMWKind::Mulf => Attr::float(plain, 1.0),
        AtomicRMWKind::Maximumf => Attr::float(plain, f64::NEG_INFINITY),
        AtomicRMWKind::Minimumf => Attr::float(plain, f64::INFINITY),
        AtomicRMWKind::Muli => Attr::int(plain, 1),
        AtomicRMWKind::Andi | AtomicRMWKind::Minu => Attr::int(plain, -1),
        AtomicRMWKind::Maxs => IntegerAttr::from_big(plain, lowest()).into(),
        AtomicRMWKind::Mins => IntegerAttr::from_big(plain, !lowest()).into(),
        _ => return zero(b, ty),
    };
    let number = arith::constant(b, number);
    with_sign(b, number, ty)
}

fn combine(b: &mut Builder<'_>, kind: AtomicRMWKind, x: Value, y: Value) -> Value {
    match kind {
        AtomicRMWKind::Addf => arith::addf(b, x, y),
        AtomicRMWKind::Addi => arith::addi(b, x, y),
        AtomicRMWKind::Andi => arith::andi(b, x, y),
        AtomicRMWKind::Assign => y,
        AtomicRMWKind::Maximumf => arith::maximumf(b, x, y),
        AtomicRMWKind::Maxnumf => arith::maxnumf(b, x, y),
        AtomicRMWKind::Maxs => arith::maxsi(b, x, y),
        AtomicRMWKind::Maxu => arith::maxui(b, x, y),
        AtomicRMWKind::Minimumf => arith::minimumf(b, x, y),
        AtomicRMWKind::Minnumf => arith::minnumf(b, x, y),
        AtomicRMWKind::Mins => arith::minsi(b, x, y),
        AtomicRMWKind::Minu => arith::minui(b, x, y),
        AtomicRMWKind::Mulf => arith::mulf(b, x, y),
        AtomicRMWKind::Muli => arith::muli(b, x, y),
        AtomicRMWKind::Ori => arith::ori(b, x, y),
        AtomicRMWKind::Xori => arith::xori(b, x, y),
    }
}
