//! `--convert-scf-to-cf`: structured control flow as branches.
//!
//! Each pattern cuts the block after its op, moves the op's blocks in between, and turns their terminators into
//! branches. Parallel loops first become sequential ones.

use ods_core::prelude::*;
use ods_core::rewrite::Conversion;
use ods_core::{BlockPoint, Name};

use crate::arith::{self, CmpIPredicate};
use crate::cf::splice::{branch_on_return, check_may_branch, continuation};
use crate::control::terminator_of;
use crate::support::loops::LoopLike;
use crate::{cf, scf};

/// The pass `convert-scf-to-cf`, which leaves no `scf` op with a region.
pub fn to_cf() -> Conversion {
    let mut conversion = Conversion::new();
    add_to_cf(&mut conversion);
    conversion
}

/// Makes another conversion do what [`to_cf`] does, too.
pub fn add_to_cf(conversion: &mut Conversion) {
    conversion.illegal::<scf::ForOp>().add(lower_for);
    conversion.illegal::<scf::WhileOp>().add(lower_while);
    conversion.illegal::<scf::IfOp>().add(lower_if);
    conversion.illegal::<scf::IndexSwitchOp>().add(lower_index_switch);
    conversion.illegal::<scf::ExecuteRegionOp>().add(scf::splice_region);
    conversion.illegal::<scf::ParallelOp>().add(lower_parallel);
    conversion.illegal::<scf::ForallOp>().add(lower_forall);
}

/// Moves the block of `region` to just before `place`, and makes it go on to `next`. Without one, `next` is returned.
fn block_going_to(b: &mut Builder<'_>, region: Region, place: Block, next: Block) -> Block {
    let blocks = b.move_blocks(region, BlockPoint::Before(place));
    branch_on_return(b, &blocks, next);
    blocks.first().copied().unwrap_or(next)
}

/// head(i, carried): if i < upper { body; head(i + step, yielded) } else { after(carried) }
fn lower_for(op: scf::ForOp, b: &mut Builder<'_>) -> Rewrite {
    check_may_branch(b, op)?;
    let end = terminator_of::<scf::YieldOp>(b, op.body(b)).ok_or("it does not yield")?;
    let (i, carried, head) = (op.induction_variable(b), op.carried_arguments(b), op.block(b));
    let after = continuation(b, op);
    let head = b.move_block(head, BlockPoint::Before(after));
    let first = b.first_op(head).unwrap_or(end.into());
    let body = b.split_block(first);

    let entry = cf::br(b, [&[op.lower_bound(b)], &op.inits(b)[..]].concat(), head);
    b.set_point(InsertionPoint::End(head));
    let less = if op.unsigned_cmp(b) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let goes_on = arith::cmpi(b, less, i, op.upper_bound(b));
    cf::cond_br(b, goes_on, [], carried, body, after);
    b.set_point(InsertionPoint::End(body));
    let next = advance(b, op, i);
    let back_edge = cf::br(b, [&[next], &end.values(b)[..]].concat(), head);
    b.inherit_attrs(back_edge, end);
    hand_on_loop_attrs(b, op.into(), entry.into(), back_edge.into());
    b.erase(end);
    b.erase(op);
    Ok(())
}

/// i + step, or where that could wrap around and start the loop anew, i + min(step, upper - i).
fn advance(b: &mut Builder<'_>, op: scf::ForOp, i: Value) -> Value {
    let mut stride = op.step(b);
    if op.range(b).may_wrap(b, b.type_of(i)) {
        // Since i < upper, the difference is exact as an unsigned number.
        let left = arith::subi(b, op.upper_bound(b), i);
        stride = arith::minui(b, stride, left);
    }
    arith::addi(b, i, stride)
}

/// LLVM looks for a loop's annotations on its back edge. The other attributes go to the branch that enters the loop.
fn hand_on_loop_attrs(ir: &mut Ir, op: Op, entry: Op, back_edge: Op) {
    let is_for_llvm = |(name, attr): &(Name, Attr)| name.starts_with("llvm.") || attr.to_string().starts_with("#llvm.");
    let (annotations, others): (Vec<_>, _) = ir.discardable_attrs(op).entries().iter().cloned().partition(is_for_llvm);
    ir.add_discardable_attrs(back_edge, &annotations.into_iter().collect());
    ir.add_discardable_attrs(entry, &others.into_iter().collect());
}

/// before(carried): ..; if condition { body(values); before(yielded) } else { after(values) }
fn lower_while(op: scf::WhileOp, b: &mut Builder<'_>) -> Rewrite {
    check_may_branch(b, op)?;
    let (end, region, after) = (op.condition_op(b), op.before(b), continuation(b, op));
    let before = b.move_blocks(region, BlockPoint::Before(after))[0];
    let body = block_going_to(b, op.after(b), after, before);
    let entry = cf::br(b, op.inits(b), before);
    let back_edge = b.last_op(body).expect("the body has a terminator");
    hand_on_loop_attrs(b, op.into(), entry.into(), back_edge);
    b.set_point(InsertionPoint::End(before));
    b.set_current_location(b.location(end));
    let test = cf::cond_br(b, end.condition(b), end.args(b), end.args(b), body, after);
    b.inherit_attrs(test, end);
    b.erase(end);
    b.erase(op);
    Ok(())
}

fn lower_if(op: scf::IfOp, b: &mut Builder<'_>) -> Rewrite {
    check_may_branch(b, op)?;
    let after = continuation(b, op);
    let then = block_going_to(b, op.then_region(b), after, after);
    let otherwise = block_going_to(b, op.else_region(b), after, after);
    cf::cond_br(b, op.condition(b), [], [], then, otherwise);
    b.erase(op);
    Ok(())
}

/// The switch is on 64 bits, so that no index is mistaken for a case.
fn lower_index_switch(op: scf::IndexSwitchOp, b: &mut Builder<'_>) -> Rewrite {
    check_may_branch(b, op)?;
    let after = continuation(b, op);
    let cases = op.cases(b).into_iter().zip(op.case_regions(b));
    let cases: Vec<_> = cases.map(|(case, region)| (case, block_going_to(b, region, after, after), &[][..])).collect();
    let default = block_going_to(b, op.default_region(b), after, after);
    let flag = arith::index_cast(b, Type::I64, op.arg(b));
    cf::switch(b, flag, (default, &[]), &cases);
    b.erase(op);
    Ok(())
}

fn lower_parallel(op: scf::ParallelOp, b: &mut Builder<'_>) -> Rewrite {
    check_may_branch(b, op)?;
    scf::make_sequential(op, b)
}

/// Nested loops that carry the shared tensors.
fn lower_forall(op: scf::ForallOp, b: &mut Builder<'_>) -> Rewrite {
    check_may_branch(b, op)?;
    let ranges = [op.lower_bounds(b), op.upper_bounds(b), op.steps(b)];
    scf::replace_by_nest(b, op.into(), op.in_parallel_op(b).into(), ranges, op.outputs(b), |b, at, tensors| {
        scf::inline_forall_iteration(b, op, at, tensors)
    })
}
