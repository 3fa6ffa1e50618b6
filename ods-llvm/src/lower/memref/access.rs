//! Loads, stores and atomic updates.

use ods_core::BlockPoint;
use ods_core::prelude::*;
use ods_dialects::arith::AtomicRMWKind;
use ods_dialects::cf;
use ods_dialects::memref::*;

use crate::llvm::types::is_real;
use crate::llvm::{self, AtomicBinOp, AtomicOrdering};
use crate::lower::Lowering;
use crate::lower::rules::Rules;

pub(super) fn add_rules(rules: &mut Rules) {
    rules.add(load).add(store).add(prefetch).add(atomic_rmw);
}

fn address(b: &mut Builder<'_>, cx: &Lowering, memref: Value, indices: Values) -> Result<Value, Diagnostic> {
    let (memref, indices) = (cx.memref(b, memref)?, cx.values(b, indices)?);
    Ok(memref.address(b, &indices))
}

fn load(op: LoadOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let address = address(b, cx, op.memref(b), op.indices(b))?;
    let load = llvm::LoadOp::builder(cx.ty(b.type_of(op))?, address);
    let value: Value = load.alignment(op.alignment(b)).nontemporal(op.nontemporal(b)).build(b).into();
    cx.replace(b, op, value)
}

fn store(op: StoreOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (value, address) = (cx.value(b, op.value(b))?, address(b, cx, op.memref(b), op.indices(b))?);
    llvm::StoreOp::builder(value, address).alignment(op.alignment(b)).nontemporal(op.nontemporal(b)).build(b);
    cx.replace(b, op, [])
}

fn prefetch(op: PrefetchOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let address = address(b, cx, op.memref(b), op.indices(b))?;
    llvm::intr_prefetch(b, address, op.is_write(b).into(), op.locality_hint(b), op.is_data_cache(b).into());
    cx.replace(b, op, [])
}

/// The integer type that has the bits of `ty`, if LLVM can update it atomically.
fn atomic_bits(ty: Type) -> Result<Type, Diagnostic> {
    let width = ty.width().filter(|&width| width >= 8 && width.is_power_of_two() && (ty.is_integer() || is_real(ty)));
    width.map(Type::integer).ok_or_else(|| format!("LLVM cannot update {ty} atomically").into())
}

fn atomic_rmw(op: AtomicRMWOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    atomic_bits(b.type_of(op))?;
    let (value, address) = (cx.value(b, op.value(b))?, address(b, cx, op.memref(b), op.indices(b))?);
    let combination = match op.kind(b) {
        AtomicRMWKind::Addf => AtomicBinOp::Fadd,
        AtomicRMWKind::Addi => AtomicBinOp::Add,
        AtomicRMWKind::Andi => AtomicBinOp::And,
        AtomicRMWKind::Assign => AtomicBinOp::Xchg,
        AtomicRMWKind::Maximumf => AtomicBinOp::Fmaximum,
        AtomicRMWKind::Maxnumf => AtomicBinOp::Fmax,
        AtomicRMWKind::Maxs => AtomicBinOp::Max,
        AtomicRMWKind::Maxu => AtomicBinOp::Umax,
        AtomicRMWKind::Minimumf => AtomicBinOp::Fminimum,
        AtomicRMWKind::Minnumf => AtomicBinOp::Fmin,
        AtomicRMWKind::Mins => AtomicBinOp::Min,
        AtomicRMWKind::Minu => AtomicBinOp::Umin,
        AtomicRMWKind::Ori => AtomicBinOp::Or,
        AtomicRMWKind::Xori => AtomicBinOp::Xor,
        AtomicRMWKind::Mulf | AtomicRMWKind::Muli => {
            let multiply = |b: &mut Builder<'_>, old: Value| match b.type_of(old).is_float() {
                true => llvm::fmul(b, old, value),
                false => llvm::mul(b, old, value),
            };
            let (old, _) = update(b, op.into(), address, multiply)?;
            return cx.replace(b, op, old);
        }
        _ => bail!("LLVM has no such update"),
    };
    let old = llvm::atomicrmw(b, combination, address, value, AtomicOrdering::AcqRel);
    cx.replace(b, op, old)
}

pub(super) fn generic_atomic_rmw(op: GenericAtomicRMWOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let body = b.entry_block(op.atomic_body(b)).ok_or("it has no body")?;
    let end = b.terminator(body).and_then(|end| b.cast::<AtomicYieldOp>(end)).ok_or("it does not yield")?;
    let address = address(b, cx, op.memref(b), op.indices(b))?;
    let (_, new) = update(b, op.into(), address, |b, old| {
        let point = b.point();
        b.inline_block(body, point, [old]);
        let new = end.result(b);
        b.erase(end);
        new
    })?;
    cx.replace(b, op, new)
}

/// Tries to replace the value at `address` by `change` of it, until no other thread came between. Gives both values.
fn update(
    b: &mut Builder<'_>,
    op: Op,
    address: Value,
    change: impl FnOnce(&mut Builder<'_>, Value) -> Value,
) -> Result<(Value, Value), Diagnostic> {
    let ty = b.result_types(op)[0];
    let bits = atomic_bits(ty)?;
    cf::check_may_branch(b, op)?;
    let as_type =
        |b: &mut Builder<'_>, x: Value, ty: Type| if b.type_of(x) == ty { x } else { llvm::bitcast(b, ty, x) };
    let (before, first) = (b.parent_block(op).ok_or("it is in no block")?, llvm::load(b, bits, address));
    let after = b.split_block(op);
    let attempt = b.add_block(BlockPoint::Before(after), [bits]);
    b.with_point(InsertionPoint::End(before), |b| llvm::br(b, [first], attempt));
    Ok(b.with_point(InsertionPoint::End(attempt), |b| {
        let expected = b.arguments(attempt)[0];
        let old = as_type(b, expected, ty);
        let new = change(b, old);
        let wanted = as_type(b, new, bits);
        let outcome = llvm::cmpxchg(b, address, expected, wanted, AtomicOrdering::AcqRel, AtomicOrdering::Monotonic);
        let (found, is_done) = (llvm::extractvalue(b, outcome, [0]), llvm::extractvalue(b, outcome, [1]));
        llvm::cond_br(b, is_done, [], [found], after, attempt);
        (old, new)
    }))
}
