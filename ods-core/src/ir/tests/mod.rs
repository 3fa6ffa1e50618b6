//! These tests are inside the crate, so that they can check the links behind the handles.

mod builder;
mod cloning;
mod details;
mod dominance;
mod invariants;
mod lending;
mod misuse;
mod model;
mod scale;
mod symbols;

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::InsertionPoint::{After, Before, End, Start, TopLevel};
use super::*;
use crate::schema::{OpSchema, Traits};
use crate::{Attr, Location, Type};

static PLAIN: OpSchema = OpSchema { name: "t.plain", ..OpSchema::EMPTY };
static FUNCTION: OpSchema = OpSchema { name: "t.function", traits: Traits::ISOLATED, ..OpSchema::EMPTY };
static MODULE: OpSchema = OpSchema {
    name: "t.module",
    traits: Traits::ISOLATED.with(Traits::SYMBOL_TABLE).with(Traits::GRAPH_REGION),
    ..OpSchema::EMPTY
};

/// An op with one result.
fn plain(ir: &mut Ir, point: InsertionPoint, operands: &[Value]) -> Op {
    let parts = OpParts { operands, result_types: &[Type::I32], ..OpParts::default() };
    ir.create(&PLAIN, point, Location::default(), parts)
}

fn branch(ir: &mut Ir, from: Block, successors: &[Block]) -> Op {
    ir.create(&PLAIN, End(from), Location::default(), OpParts { successors, ..OpParts::default() })
}

/// An op with one region, and the block there, which has one argument.
fn holder(ir: &mut Ir, schema: &'static OpSchema, point: InsertionPoint) -> (Op, Block) {
    let op = ir.create(schema, point, Location::default(), OpParts::default());
    let region = ir.add_region(op);
    (op, ir.add_block(region, [Type::I32]))
}

fn module() -> (Ir, Op, Block) {
    let mut ir = Ir::new();
    let (module, body) = holder(&mut ir, &MODULE, TopLevel);
    (ir, module, body)
}

fn ops_of(ir: &Ir, block: Block) -> Vec<Op> {
    ir.ops(block).collect()
}

#[track_caller]
fn assert_panics<R>(expected: &str, work: impl FnOnce() -> R) {
    let Err(panic) = catch_unwind(AssertUnwindSafe(work)) else { panic!("no panic with {expected:?}") };
    let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    assert!(message.is_some_and(|it| it.contains(expected)), "{message:?} lacks {expected:?}");
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    fn several<T: Copy>(&mut self, items: &[T], most: usize) -> Vec<T> {
        (0..self.below(most + 1)).filter_map(|_| self.pick(items)).collect()
    }
}
