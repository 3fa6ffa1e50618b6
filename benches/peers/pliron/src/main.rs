//! The work of `ours/`, done with pliron. It has one form of text, its own, and no tensors to make a model of.

mod ops;

use meter::{Job, Tally, time};
use pliron::builtin::op_interfaces::SingleBlockRegionInterface;
use pliron::builtin::ops::ModuleOp;
use pliron::context::{Context, Ptr};
use pliron::graph::walkers::uninterruptible::immutable::walk_op;
use pliron::graph::walkers::{IRNode, WALKCONFIG_PREORDER_FORWARD};
use pliron::irbuild::cloning::{IrMapping, clone_operation};
use pliron::irbuild::listener::DummyListener;
use pliron::irbuild::rewriter::IRRewriter;
use pliron::irfmt::parsers::spaced;
use pliron::op::Op;
use pliron::operation::{Operation, verify_operation};
use pliron::parsable::parse_from_str;
use pliron::printable::Printable;

fn main() {
    let (job, ctx) = (Job::from_arguments(), &mut Context::new());
    let module = meter::creation(|| {
        let module = ModuleOp::new(ctx, pliron::ident!("top"));
        let b = &mut ops::Builder::new(module.get_body(ctx, 0), ctx);
        match job.shape.as_str() {
            "chain" => b.chain(job.size),
            _ => (0..job.size).for_each(|index| b.small_function(index)),
        }
        module.get_operation()
    });
    Tally::time(|tally| {
        walk_op(ctx, tally, &WALKCONFIG_PREORDER_FORWARD, module, |ctx, tally, node| {
            if let IRNode::Operation(op) = node {
                tally.see(op.deref(ctx).operands().next());
            }
        })
    });
    time("verify", || verify_operation(module, ctx).expect("the IR is valid"));
    let text = time("print-custom", || module.disp(ctx).to_string());
    let mut read = Context::new();
    time("parse-custom", || {
        parse_from_str(spaced(Operation::top_level_parser()), &mut read, &text).expect("the text reads back")
    });
    let rewriter = &mut IRRewriter::<DummyListener>::default();
    let copy = time("clone", || clone_operation(module, ctx, rewriter, &mut IrMapping::new()));
    let ops = descendants(module, ctx);
    time("erase-each", || ops.iter().rev().for_each(|&op| Operation::erase(op, ctx)));
    time("erase-whole", || Operation::erase(copy, ctx));
    std::process::exit(0);
}

fn descendants(root: Ptr<Operation>, ctx: &Context) -> Vec<Ptr<Operation>> {
    let mut ops = Vec::new();
    walk_op(ctx, &mut ops, &WALKCONFIG_PREORDER_FORWARD, root, |_, ops, node| {
        if let IRNode::Operation(op) = node {
            ops.push(op);
        }
    });
    ops.split_off(1)
}
