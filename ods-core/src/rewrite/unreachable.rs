//! Blocks that no path leads to. Dominance does not hold there, so patterns could chase a value in circles.

use rustc_hash::FxHashSet;

use crate::{Block, Ir, Op};

/// Erases those in the regions of `op` itself.
pub(super) fn erase_unreachable_blocks(ir: &mut Ir, op: Op) {
    for region in ir.regions(op) {
        let Some(entry) = ir.entry_block(region).filter(|_| !ir.has_one_block(region)) else { continue };
        let (mut reached, mut pending) = (FxHashSet::from_iter([entry]), vec![entry]);
        while let Some(block) = pending.pop() {
            let successors = ir.last_op(block).map(|last| ir.successors(last)).unwrap_or_default();
            pending.extend(successors.into_iter().filter(|&next| reached.insert(next)));
        }
        let unreachable: Vec<Block> = ir.blocks(region).filter(|block| !reached.contains(block)).collect();
        if !unreachable.is_empty() {
            ir.erase_blocks(&unreachable);
        }
    }
}
