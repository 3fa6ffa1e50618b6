//! Blocks that no path leads to. Dominance does not hold there, so patterns could chase a value in circles, and their
//! branches keep other blocks from being merged. So they are erased as soon as a rewrite cuts them off.
//!
//! Searching the region after each rewrite would be quadratic, and counting predecessors misses loops. Instead each
//! block has a rank, its place in a reverse post-order, and is *supported* by a predecessor of a lower rank. Supports
//! lead down to the entry, so a block that loses an edge is still reached if it has one. Only a block that has none is
//! in doubt, and passes the question on to its successors.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Block, BlockMap, Ir, List, Op, Region, Use};

/// Erases those in the regions of `op` itself, by a search of them all.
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

/// What is known of the regions in which an edge was removed.
#[derive(Default)]
pub(super) struct Reachability(FxHashMap<Region, Ranks>);

impl Reachability {
    /// Erases the blocks inside `root` that were cut off when each of `targets` lost an edge.
    pub fn erase_cut_off(&mut self, ir: &mut Ir, root: Op, targets: &[Block]) {
        let located = targets.iter().filter(|&&it| ir.is_live(it)).filter_map(|&it| Some((ir.parent_region(it)?, it)));
        let located: Vec<(Region, Block)> = located.collect();
        for group in located.chunk_by(|a, b| a.0 == b.0) {
            let region = group[0].0;
            if !ir.is_live(region) || !self.0.contains_key(&region) && !ir.contains(root, region) {
                continue;
            }
            let targets = group.iter().map(|it| it.1).filter(|&it| ir.is_live(it));
            let cut_off = self.0.entry(region).or_insert_with(|| Ranks::new(ir, region)).cut_off(ir, targets);
            // Ranks miss what a pattern cuts off by making a new entry, say. If that uses these blocks, all go at once.
            if !cut_off.is_empty()
                && !ir.erase_blocks_if_unused(&cut_off)
                && let Some(owner) = ir.parent_op(region)
            {
                self.0.remove(&region);
                erase_unreachable_blocks(ir, owner);
            }
        }
    }
}

/// The room that a rank leaves after it, for the blocks that a rewrite may cut its block into.
const GAP: u64 = 1 << 24;

#[derive(Default)]
struct Ranks {
    ranks: BlockMap<u64>,
    highest: u64,
    /// The edge that last supported each block. Trying it first spares a search of all the predecessors.
    supports: BlockMap<Use>,
}

/// The blocks that have lost their support.
#[derive(Default)]
struct Doubts {
    blocks: Vec<Block>,
    set: FxHashSet<Block>,
}

impl Ranks {
    fn new(ir: &Ir, region: Region) -> Self {
        let mut ranks = Self::default();
        ranks.rank_from(ir, ir.entry_block(region).into_iter().collect(), 0, GAP, &Doubts::default());
        ranks
    }

    /// Ranks the blocks that have no rank and that `starts` lead to, short of those in doubt, upwards from `rank`.
    fn rank_from(&mut self, ir: &Ir, starts: List<Block>, mut rank: u64, gap: u64, doubts: &Doubts) {
        let mut pending: Vec<(Block, bool)> = starts.into_iter().map(|block| (block, false)).collect();
        let mut post_order = Vec::new();
        while let Some((block, is_finished)) = pending.pop() {
            if is_finished {
                post_order.push(block);
            } else if !self.ranks.contains(block) && !doubts.set.contains(&block) {
                // Any rank marks it as seen.
                self.ranks.insert(block, rank);
                pending.push((block, true));
                pending.extend(successors(ir, block).into_iter().map(|next| (next, false)));
            }
        }
        for block in post_order.into_iter().rev() {
            rank += gap;
            self.ranks.insert(block, rank);
        }
        self.highest = self.highest.max(rank);
    }

    /// The rank of a block. One that a rewrite has added is ranked just after a block that leads to it. If none does,
    /// the error lists it and the blocks that were searched.
    fn rank(&mut self, ir: &Ir, block: Block, doubts: &Doubts) -> Result<u64, Vec<Block>> {
        if let Some(&rank) = self.ranks.get(block) {
            return Ok(rank);
        }
        let mut searched = vec![block];
        let mut seen = FxHashSet::from_iter([block]);
        let mut done = 0;
        while let Some(&next) = searched.get(done) {
            done += 1;
            let known = self.ranks.get(next).copied();
            if known.is_some() || is_entry(ir, next) {
                let starts = if known.is_some() { successors(ir, next) } else { [next].into() };
                self.rank_from(ir, starts, known.unwrap_or(0), 1, doubts);
                break;
            }
            searched.extend(predecessors(ir, next).filter(|it| !doubts.set.contains(it) && seen.insert(*it)));
        }
        self.ranks
            .get(block)
            .copied()
            .ok_or_else(|| searched.into_iter().filter(|&it| !self.ranks.contains(it)).collect())
    }

    fn is_supported(&mut self, ir: &Ir, block: Block, rank: u64, doubts: &Doubts) -> bool {
        let still_exists = |&Use { op, index }: &Use| {
            ir.is_live(op) && index < ir.successor_count(op) && ir.successor(op, index) == block
        };
        let last = self.supports.get(block).copied().filter(still_exists);
        let support = last.into_iter().chain(ir.block_uses(block)).find(|edge| {
            let source = ir.parent_block(edge.op).filter(|source| !doubts.set.contains(source));
            source.is_some_and(|source| self.rank(ir, source, doubts).is_ok_and(|lower| lower < rank))
        });
        if let Some(support) = support {
            self.supports.insert(block, support);
        }
        support.is_some()
    }

    /// The blocks that are left without support, now that `targets` have lost an edge.
    fn doubts(&mut self, ir: &Ir, targets: impl Iterator<Item = Block>) -> Doubts {
        let mut doubts = Doubts::default();
        let mut asked: Vec<Block> = targets.collect();
        // The lowest rank goes first, so that a block is judged once, after all that could support it.
        let mut queue: BTreeMap<u64, List<Block>> = BTreeMap::new();
        loop {
            let unsupported = if let Some(block) = asked.pop() {
                if doubts.set.contains(&block) || is_entry(ir, block) {
                    continue;
                }
                match self.rank(ir, block, &doubts) {
                    Ok(rank) => {
                        let peers = queue.entry(rank).or_default();
                        if !peers.contains(&block) {
                            peers.push(block);
                        }
                        continue;
                    }
                    Err(unreached) => unreached,
                }
            } else if let Some((rank, peers)) = queue.pop_first() {
                peers.into_iter().filter(|&block| !self.is_supported(ir, block, rank, &doubts)).collect()
            } else {
                return doubts;
            };
            for block in unsupported {
                if doubts.set.insert(block) {
                    doubts.blocks.push(block);
                    asked.extend(successors(ir, block));
                }
            }
        }
    }

    /// The blocks that no path leads to, now that `targets` have lost an edge.
    fn cut_off(&mut self, ir: &Ir, targets: impl Iterator<Item = Block>) -> Vec<Block> {
        let Doubts { mut blocks, set } = self.doubts(ir, targets);
        for &block in &blocks {
            self.ranks.remove(block);
        }
        // A loop with a second way in is still reached, from a block of a higher rank. It is ranked anew, after all.
        let is_entered =
            |&block: &Block| predecessors(ir, block).any(|it| !set.contains(&it) && self.ranks.contains(it));
        let entered = blocks.iter().copied().filter(is_entered).collect();
        self.rank_from(ir, entered, self.highest, GAP, &Doubts::default());
        blocks.retain(|&block| !self.ranks.contains(block));
        blocks
    }
}

fn is_entry(ir: &Ir, block: Block) -> bool {
    ir.previous_block(block).is_none()
}

fn predecessors(ir: &Ir, block: Block) -> impl Iterator<Item = Block> {
    ir.block_uses(block).filter_map(|edge| ir.parent_block(edge.op))
}

fn successors(ir: &Ir, block: Block) -> List<Block> {
    ir.last_op(block).map(|last| ir.successors(last)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Builder, InsertionPoint, OpState, Registry};

    /// Random graphs have loops with several ways in, and blocks are split as rewrites would split them.
    #[test]
    fn ranks_find_what_a_search_finds() {
        let mut state = 1_u64;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) as usize % bound
        };
        for _ in 0..200 {
            let mut block = |at| format!("^b{at}: \"t.br\"()[^b{}, ^b{}] : () -> ()", 1 + below(15), 1 + below(15));
            let text = format!("\"t.f\"() ({{ {} }}) : () -> ()", (0..16).map(&mut block).collect::<String>());
            let ir = &mut Ir::new();
            let module = ir.parse(Registry::new().allow_unregistered(true), &text).unwrap();
            let function = ir.descendants(module).next().unwrap();
            let region = ir.region(function, 0);
            erase_unreachable_blocks(ir, function);
            let mut ranks = Ranks::new(ir, region);
            for _ in 0..20 {
                let block = ir.blocks(region).nth(below(ir.blocks(region).count())).unwrap();
                let branch = ir.last_op(block).unwrap();
                let targets = ir.successors(branch);
                if targets.is_empty() || below(3) == 0 {
                    let tail = ir.split_block(branch);
                    let link = OpState::unregistered("t.br").build(&mut Builder::at(ir, InsertionPoint::End(block)));
                    ir.splice_successors(link, 0..0, &[tail]);
                    continue;
                }
                let index = below(targets.len());
                ir.splice_successors(branch, index..index + 1, &[]);
                let cut_off = ranks.cut_off(ir, [targets[index]].into_iter());
                // This panics if one of them is still reached.
                ir.erase_blocks(&cut_off);
                let revision = ir.revision();
                erase_unreachable_blocks(ir, function);
                assert_eq!(ir.revision(), revision, "a block was missed in {text}");
            }
        }
    }
}
