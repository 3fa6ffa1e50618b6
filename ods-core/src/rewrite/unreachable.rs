//! Blocks that no path leads to. Dominance does not hold there, so patterns could chase a value in circles.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::{Block, Ir, List, Op};

/// Erases those in the regions of `op` itself.
#[inline]
pub(super) fn erase_unreachable_blocks(ir: &mut Ir, op: Op) {
    for index in 0..ir.region_count(op) {
        let region = ir.region(op, index);
        let Some(entry) = ir.entry_block(region).filter(|_| !ir.has_one_block(region)) else { continue };
        let (mut reached, mut pending) = (FxHashSet::from_iter([entry]), vec![entry]);
        while let Some(block) = pending.pop() {
            pending.extend(successors(ir, block).into_iter().filter(|&next| reached.insert(next)));
        }
        let unreachable: Vec<Block> = ir.blocks(region).filter(|block| !reached.contains(block)).collect();
        if !unreachable.is_empty() {
            ir.erase_blocks(&unreachable);
        }
    }
}

/// Call this when `block` may no longer branch to all of `former`. Only in a loop can a value come to depend on itself,
/// so other blocks that were cut off may wait, and a rewrite need not look at the whole region.
pub(super) fn erase_loops_cut_off(ir: &mut Ir, block: Block, former: &[Block]) {
    if !ir.is_live(block) {
        return;
    }
    let mut pending: Vec<Block> = former.iter().copied().filter(|&it| ir.is_live(it)).collect();
    let (mut seen, mut cut_off) = (FxHashSet::from_iter(successors(ir, block)), FxHashSet::default());
    while let Some(next) = pending.pop() {
        if !seen.insert(next) || ends_soon(ir, next) {
            continue;
        }
        match ancestry(ir, next, block, &cut_off) {
            None => {}
            Some(ancestors) if ancestors.contains(&next) => {
                return ir.parent_op(block).into_iter().for_each(|op| erase_unreachable_blocks(ir, op));
            }
            Some(_) => {
                cut_off.insert(next);
                pending.extend(successors(ir, next));
            }
        }
    }
}

/// Whether all paths from `block` are short, so that it leads to no loop. Any number of blocks may lead to such an exit.
fn ends_soon(ir: &Ir, block: Block) -> bool {
    const STEPS: usize = 32;
    let mut pending = vec![block];
    (0..STEPS).any(|_| pending.pop().map(|next| pending.extend(successors(ir, next))).is_none())
}

/// The blocks that lead to `block`, short of those in `ignored`, unless the entry or `reached` is among them.
fn ancestry(ir: &Ir, block: Block, reached: Block, ignored: &FxHashSet<Block>) -> Option<FxHashSet<Block>> {
    let (mut ancestors, mut pending) = (FxHashSet::default(), VecDeque::from([block]));
    while let Some(next) = pending.pop_front() {
        if next == reached || ir.previous_block(next).is_none() {
            return None;
        }
        pending.extend(ir.predecessors(next).into_iter().filter(|it| !ignored.contains(it) && ancestors.insert(*it)));
    }
    Some(ancestors)
}

fn successors(ir: &Ir, block: Block) -> List<Block> {
    ir.last_op(block).map(|last| ir.successors(last)).unwrap_or_default()
}
