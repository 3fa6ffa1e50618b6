//! `cf` and `ub` to `llvm`.

use ods_core::BlockPoint;
use ods_core::prelude::*;
use ods_dialects::cf::{self, AssertOp, BranchOp, CondBranchOp, SwitchOp};
use ods_dialects::ub::{PoisonOp, UnreachableOp};

use super::Lowering;
use super::rules::Rules;
use crate::llvm::{self, LatchOp, LoopAnnotation};

pub(super) fn add_rules(rules: &mut Rules) {
    rules.add(br).add(cond_br).add(switch).add(assert);
}

pub(super) fn add_ub_rules(rules: &mut Rules) {
    rules.add(|op: PoisonOp, b, cx| {
        let poison = llvm::poison(b, cx.ty(b.type_of(op))?);
        cx.replace(b, op, poison)
    });
    rules.add(|op: UnreachableOp, b, cx| {
        llvm::unreachable(b);
        cx.replace(b, op, [])
    });
}

/// Replaces the branch `op` by `new`, and converts the arguments of the blocks that it goes to.
fn finish(op: Op, new: Op, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    for block in b.successors(op) {
        cx.types.convert_block(b, block);
    }
    let attrs = b.discardable_attrs(op);
    let hints = attrs.iter().find_map(|(name, attr)| Some((name, attr.cast::<LoopAnnotation>()?)));
    if let (Some((name, hints)), Some(latch)) = (hints, b.cast::<LatchOp>(new)) {
        latch.set_loop_annotation(b, hints);
        b.remove_attr(op, &name);
    }
    b.inherit_attrs(new, op);
    b.erase(op);
    Ok(())
}

fn br(op: BranchOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let values = cx.values(b, op.dest_operands(b))?;
    let new = llvm::br(b, values, op.dest(b));
    finish(op.into(), new.into(), b, cx)
}

fn cond_br(op: CondBranchOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (if_true, if_false) = (cx.values(b, op.true_dest_operands(b))?, cx.values(b, op.false_dest_operands(b))?);
    let new = llvm::CondBrOp::builder(op.condition(b), if_true, if_false, op.true_dest(b), op.false_dest(b));
    let new = new.branch_weights(op.branch_weights(b)).build(b);
    finish(op.into(), new.into(), b, cx)
}

fn switch(op: SwitchOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (flag, default) = (cx.value(b, op.flag(b))?, cx.values(b, op.default_operands(b))?);
    let mut cases = Vec::new();
    for (case, block, values) in op.cases(b) {
        cases.push((super::constants::retyped(cx, &case)?, block, cx.values(b, values)?));
    }
    let new = llvm::switch_of(flag, (op.default_destination(b), default), cases).build(b);
    finish(op.into(), new.into(), b, cx)
}

/// MLIR calls `abort`, which loses the message and all that was printed before if the output is a file.
fn assert(op: AssertOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    cf::check_may_branch(b, op)?;
    let after = cf::continuation(b, op);
    let failed = b.add_block(BlockPoint::After(after), []);
    llvm::cond_br(b, op.arg(b), [], [], after, failed);
    b.with_point(InsertionPoint::End(failed), |b| {
        let (message, status) = (cx.string(b, op.msg(b)), llvm::constant(b, 1_i32));
        cx.call(b, "puts", Some(Type::I32), [message]);
        cx.call(b, "exit", None, [status]);
        llvm::unreachable(b);
    });
    cx.replace(b, op, [])
}
