//! Loops made of `llvm`'s branches, for the helper functions.

use ods_core::BlockPoint;
use ods_core::prelude::*;

use crate::llvm::{self, ICmpPredicate};

/// while test(carried) { carried = body(carried) }. `b` must point to the end of a block, and then points after the loop.
pub(super) fn while_loop(
    b: &mut Builder<'_>,
    inits: &[Value],
    test: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Values,
) -> Values {
    let before = b.current_block().expect("the builder is in a function");
    let head = b.add_block(BlockPoint::After(before), b.types_of(inits));
    let inside = b.add_block(BlockPoint::After(head), []);
    let after = b.add_block(BlockPoint::After(inside), []);
    let carried = b.arguments(head);
    llvm::br(b, inits, head);
    b.set_point(InsertionPoint::End(head));
    let goes_on = test(b, &carried);
    llvm::cond_br(b, goes_on, [], [], inside, after);
    b.set_point(InsertionPoint::End(inside));
    let next = body(b, &carried);
    llvm::br(b, next, head);
    b.set_point(InsertionPoint::End(after));
    carried
}

/// for i in 0..count { carried = body(i, carried) }
pub(super) fn for_loop(
    b: &mut Builder<'_>,
    count: Value,
    inits: &[Value],
    body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> Values,
) -> Values {
    let (zero, one) = (llvm::constant(b, 0_i64), llvm::constant(b, 1_i64));
    let step = |b: &mut Builder<'_>, state: &[Value]| {
        let carried = body(b, state[0], &state[1..]);
        [llvm::add(b, state[0], one)].into_iter().chain(carried).collect()
    };
    let is_below = |b: &mut Builder<'_>, state: &[Value]| llvm::icmp(b, ICmpPredicate::Slt, state[0], count);
    while_loop(b, &[&[zero], inits].concat(), is_below, step)[1..].into()
}
