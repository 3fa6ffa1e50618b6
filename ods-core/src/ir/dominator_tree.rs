//! The dominator tree of one region, by Lengauer and Tarjan's algorithm with path compression.
//!
//! The simpler iterative algorithms are quadratic on long chains of blocks that all branch to one exit, which
//! generated code is full of. This one is O(E log V), and uses no recursion. Blocks go by their depth-first numbers.

use super::handle::NONE;
use super::{Block, BlockMap, Ir};

pub(super) struct DominatorTree {
    /// Only reachable blocks have one.
    numbers: BlockMap<u32>,
    nodes: Vec<TreeNode>,
}

struct TreeNode {
    block: Block,
    dominator: u32,
    /// The subtree of a node is `start..start + size`, in a pre-order of the tree.
    start: u32,
    size: u32,
}

impl DominatorTree {
    pub fn new(ir: &Ir, entry: Block) -> Self {
        let Search { numbers, blocks, parents, edges } = search(ir, entry);
        let dominators = immediate_dominators(&parents, edges);
        let node = |(block, dominator)| TreeNode { block, dominator, start: 0, size: 1 };
        let mut nodes: Vec<TreeNode> = blocks.into_iter().zip(dominators).map(node).collect();
        // A dominator has a lower number than what it dominates, so two sweeps lay the tree out.
        for number in (1..nodes.len()).rev() {
            let dominator = nodes[number].dominator as usize;
            nodes[number].start = nodes[dominator].size;
            nodes[dominator].size += nodes[number].size;
        }
        for number in 1..nodes.len() {
            nodes[number].start += nodes[nodes[number].dominator as usize].start;
        }
        Self { numbers, nodes }
    }

    fn node(&self, block: Block) -> Option<&TreeNode> {
        Some(&self.nodes[*self.numbers.get(block)? as usize])
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.numbers.contains(block)
    }

    pub fn dominates(&self, above: Block, below: Block) -> bool {
        let Some(below) = self.node(below) else {
            return true;
        };
        self.node(above).is_some_and(|above| (above.start..above.start + above.size).contains(&below.start))
    }

    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        Some(self.nodes.get(self.node(block)?.dominator as usize)?.block)
    }

    /// Each block comes after those that dominate it.
    pub fn pre_order(&self) -> Vec<Block> {
        let mut blocks = vec![self.nodes[0].block; self.nodes.len()];
        for node in &self.nodes {
            blocks[node.start as usize] = node.block;
        }
        blocks
    }
}

#[derive(Default)]
struct Search {
    numbers: BlockMap<u32>,
    blocks: Vec<Block>,
    /// In the depth-first tree.
    parents: Vec<u32>,
    /// As `(to, from)`.
    edges: Vec<(u32, u32)>,
}

fn search(ir: &Ir, entry: Block) -> Search {
    let region = ir.region_of(entry);
    let mut found = Search::default();
    let mut pending = vec![(entry, NONE)];
    while let Some((block, from)) = pending.pop() {
        let fresh = found.blocks.len() as u32;
        let number = *found.numbers.get_or_insert_with(block, || fresh);
        if from != NONE {
            found.edges.push((number, from));
        }
        // Every edge counts, but only the first to a block is followed.
        if number == fresh {
            found.blocks.push(block);
            found.parents.push(from);
            let successors = ir.last_op(block).map(|last| ir.successors(last)).unwrap_or_default();
            // The verifier reports an edge that leaves the region.
            pending
                .extend(successors.into_iter().rev().filter(|&to| ir.region_of(to) == region).map(|to| (to, number)));
        }
    }
    found
}

fn immediate_dominators(parents: &[u32], mut edges: Vec<(u32, u32)>) -> Vec<u32> {
    let count = parents.len() as u32;
    let mut forest = Forest {
        ancestors: vec![NONE; parents.len()],
        best: (0..count).collect(),
        semidominators: (0..count).collect(),
        path: Vec::new(),
    };
    let mut dominators = vec![NONE; parents.len()];
    // For each block, those whose semidominator it is, as a linked list.
    let mut first_waiting = vec![NONE; parents.len()];
    let mut next_waiting = vec![NONE; parents.len()];
    // Sorted by their targets, the edges come off the end just as the blocks are handled.
    edges.sort_unstable();
    for block in (1..count).rev() {
        let (at, parent) = (block as usize, parents[block as usize]);
        // The semidominator is the lowest block with a path here that only passes blocks of higher numbers.
        while let Some((_, from)) = edges.pop_if(|(to, _)| *to == block) {
            let best = forest.best_above(from);
            forest.semidominators[at] = forest.semidominator(block).min(forest.semidominator(best));
        }
        // The block waits until the forest has grown up to its semidominator.
        next_waiting[at] = std::mem::replace(&mut first_waiting[forest.semidominator(block) as usize], block);
        forest.ancestors[at] = parent;
        // Those that waited for the parent are dominated by it, or else have the same dominator as `best`.
        let mut waiting = std::mem::replace(&mut first_waiting[parent as usize], NONE);
        while waiting != NONE {
            let best = forest.best_above(waiting);
            dominators[waiting as usize] = if forest.semidominator(best) < parent { best } else { parent };
            waiting = next_waiting[waiting as usize];
        }
    }
    // Settle the second kind, lowest first, so that the dominator of `best` is final by then.
    for block in 1..parents.len() {
        if dominators[block] != forest.semidominators[block] {
            dominators[block] = dominators[dominators[block] as usize];
        }
    }
    dominators
}

/// The part of the depth-first tree that has been handled.
struct Forest {
    ancestors: Vec<u32>,
    best: Vec<u32>,
    semidominators: Vec<u32>,
    path: Vec<usize>,
}

impl Forest {
    fn semidominator(&self, block: u32) -> u32 {
        self.semidominators[block as usize]
    }

    /// The block with the lowest semidominator on the way from `block` up to, but not including, its root.
    fn best_above(&mut self, block: u32) -> u32 {
        let mut at = block as usize;
        // Climb to just below the root.
        while self.ancestors.get(self.ancestors[at] as usize).is_some_and(|&above| above != NONE) {
            self.path.push(at);
            at = self.ancestors[at] as usize;
        }
        // On the way down, hang each block from the root, so that the next climb is short.
        while let Some(at) = self.path.pop() {
            let ancestor = self.ancestors[at] as usize;
            if self.semidominator(self.best[ancestor]) < self.semidominator(self.best[at]) {
                self.best[at] = self.best[ancestor];
            }
            self.ancestors[at] = self.ancestors[ancestor];
        }
        self.best[block as usize]
    }
}
