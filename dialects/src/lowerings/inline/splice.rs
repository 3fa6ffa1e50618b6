//! Puts a copy of a function's body in the place of one call.
//!
//! The copy is built beside the call and checked there, so that a refusal has only new ops to erase.

use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_core::{BlockPoint, Exit, Mapping};

use super::body_of;
use crate::cf::splice::{check_may_branch, continuation};
use crate::support::calls::CallLike;
use crate::{cf, ub};

/// Changes nothing if it fails.
pub(super) fn inline_call(ir: &mut Ir, call: Op, callee: Op) -> Check {
    let body = body_of(ir, callee).ok_or("its callee has no body")?;
    check_body(ir, body, call)?;
    let site = Site { call, callee, previous: ir.previous_op(call) };
    let b = &mut Builder::at(ir, InsertionPoint::Before(call));
    b.set_current_location(b.location(call));
    let outcome = copy_body(b, site, body);
    if outcome.is_err() {
        let built = site.built(b);
        b.erase_ops(&built);
    }
    outcome
}

#[derive(Clone, Copy)]
struct Site {
    call: Op,
    callee: Op,
    /// The op that stood before the call at first.
    previous: Option<Op>,
}

impl Site {
    /// The ops that have been built before the call, in order.
    fn built(self, ir: &Ir) -> Vec<Op> {
        let earlier = std::iter::successors(ir.previous_op(self.call), |&op| ir.previous_op(op));
        let mut built: Vec<Op> = earlier.take_while(|&op| Some(op) != self.previous).collect();
        built.reverse();
        built
    }

    /// Shows all new ops to the callee's dialect, once nothing can fail.
    fn hand_over(self, ir: &mut Ir, blocks: &[Block]) {
        let mut ops = self.built(ir);
        ops.extend(blocks.iter().flat_map(|&block| ir.ops(block)));
        ir.inliner(self.callee).adopt(ir, self.call, &ops);
    }
}

/// Where the terminator `end` leaves its function to. It is `None` for a branch, and where that is not known.
fn exit(ir: &Ir, end: Op) -> Option<Exit> {
    if ir.is::<ub::UnreachableOp>(end) { Some(Exit::Diverges) } else { ir.inliner(end).exit(end, ir) }
}

fn check_body(ir: &Ir, body: Region, call: Op) -> Check {
    for block in ir.blocks(body) {
        let end = ir.last_op(block).ok_or("a block has no terminator")?;
        let (leaves, branches) = (exit(ir, end).is_some(), ir.successor_count(end) > 0);
        ensure!(leaves != branches, "it is not known where '{}' goes", ir.op_name(end));
        if let Some(op) = ir.ops(block).find(|&op| ir.schema(op).has(Traits::PARENT_DEPENDENT)) {
            bail!("what '{}' gives depends on the function that it stands in", ir.op_name(op));
        }
    }
    for op in ir.descendants(body) {
        let outcome = ir.inliner(op).may_inline(op, call, ir);
        outcome.map_err(|reason| reason.prefixed(&format!("'{}' may not be inlined: ", ir.op_name(op))))?;
    }
    Ok(())
}

fn copy_body(b: &mut Builder<'_>, site: Site, body: Region) -> Check {
    let Site { call, callee, .. } = site;
    let entry = b.entry_block(body).ok_or("its callee has no body")?;
    let passed = b.interface::<dyn CallLike>(call).map(|it| it.passed(b)).unwrap_or_default();
    let inputs = b.argument_types(entry);
    let arguments = cast_all(b, call, &passed, &inputs)?.into_iter().enumerate();
    let arguments: Values =
        arguments.map(|(index, value)| b.inliner(callee).argument(b, callee, index, value)).collect();

    // In an op of the callee's own kind, all that was valid in the callee is valid.
    let is_at_home = b.parent_op(call).is_some_and(|parent| b.schema(parent) == b.schema(callee));
    let returns = b.last_op(entry).is_some_and(|end| exit(b, end) == Some(Exit::Returns));
    if returns && b.has_one_block(body) {
        return copy_block(b, site, entry, &arguments, is_at_home);
    }
    if !is_at_home {
        let why = if b.has_one_block(body) { "does not return" } else { "has several blocks" };
        let is_in_function = b.parent_op(call).is_some_and(|parent| body_of(b, parent).is_some());
        ensure!(is_in_function, "its callee {why}, and it is not directly in a function");
        bail!("its callee {why}, and is another kind of function than its caller");
    }
    check_may_branch(b, call)?;
    copy_blocks(b, site, body, &arguments)
}

/// `values` in these types, through the casts of the call's dialect.
fn cast_all(b: &mut Builder<'_>, call: Op, values: &[Value], types: &[Type]) -> Result<Values, Diagnostic> {
    ensure!(values.len() == types.len(), "it and its callee have different types");
    let (inliner, mut cast) = (b.inliner(call), Values::new());
    for (&value, &ty) in values.iter().zip(types) {
        let from = b.type_of(value);
        let built = if from == ty { Some(value) } else { inliner.cast(b, value, ty) };
        let Some(built) = built.filter(|&it| b.type_of(it) == ty) else {
            bail!("it and its callee have different types, and its dialect has no cast from {from} to {ty}");
        };
        cast.push(built);
    }
    Ok(cast)
}

/// What the copy `end` of a terminator gives to the users of the call.
fn results_at(b: &mut Builder<'_>, end: Op, call: Op) -> Result<Values, Diagnostic> {
    let types = b.result_types(call);
    b.with_point(InsertionPoint::Before(end), |b| {
        let returned = b.with_location(b.location(end), |b| b.inliner(end).returned(end, b));
        cast_all(b, call, &returned, &types)
    })
}

fn copy_block(b: &mut Builder<'_>, site: Site, block: Block, arguments: &[Value], is_at_home: bool) -> Check {
    let call = site.call;
    let mut mapping = Mapping::new();
    mapping.map_all(&b.arguments(block), arguments);
    let originals: Vec<Op> = b.ops(block).collect();
    let mut copies: Vec<Op> = originals.into_iter().map(|op| b.clone_op(op, &mut mapping)).collect();
    for &op in &copies {
        locate_at_call(b, op, call);
    }
    let end = copies.pop().ok_or("a block has no terminator")?;
    let results = results_at(b, end, call)?;
    b.erase(end);
    // An argument was an affine symbol, for one, and what is passed in a loop may not be.
    if !is_at_home && let Err(errors) = b.verify_locally(&copies) {
        bail!("its callee would not be valid here: {}", errors[0].message());
    }
    site.hand_over(b, &[]);
    b.replace(call, results);
    Ok(())
}

fn copy_blocks(b: &mut Builder<'_>, site: Site, body: Region, arguments: &[Value]) -> Check {
    let Site { call, callee, .. } = site;
    let home = b.parent_block(call).ok_or("it is in no block")?;
    let blocks = b.clone_region(body, BlockPoint::After(home), &mut Mapping::new());
    for op in blocks.iter().flat_map(|&block| b.ops(block)).collect::<Vec<_>>() {
        locate_at_call(b, op, call);
    }
    let ends = blocks.iter().filter_map(|&block| b.last_op(block));
    let ends: Vec<Op> = ends.filter(|&end| exit(b, end) == Some(Exit::Returns)).collect();
    let results: Result<Vec<Values>, _> = ends.iter().map(|&end| results_at(b, end, call)).collect();
    let results = results.inspect_err(|_| b.erase_blocks(&blocks))?;
    site.hand_over(b, &blocks);

    let inliner = b.inliner(callee);
    let branch = |b: &mut Builder<'_>, target: Block, values: &[Value]| {
        inliner.branch(b, target, values).unwrap_or_else(|| cf::br(b, values, target).into())
    };
    let after = continuation(b, call);
    b.move_block(after, BlockPoint::After(blocks[blocks.len() - 1]));
    for (end, values) in ends.into_iter().zip(results) {
        let jump = b.with_point(InsertionPoint::Before(end), |b| {
            b.with_location(b.location(end), |b| branch(b, after, &values))
        });
        b.inherit_attrs(jump, end);
        b.erase(end);
    }
    branch(b, blocks[0], arguments);
    b.erase(call);
    Ok(())
}

fn locate_at_call(ir: &mut Ir, copy: Op, call: Op) {
    let caller = ir.location(call);
    ir.walk_mut(copy, |ir, op| ir.set_location(op, Location::call_site(ir.location(op), caller.clone())));
}
