//! What is sure to have run before what, across nested regions.

use rustc_hash::FxHashMap;

use super::dominator_tree::DominatorTree;
use super::{Block, Definition, Ir, Op, Region, Value};

/// Answers dominance queries. Within one region each takes constant time, and one more step for each region between.
///
/// A region of several blocks is analysed, in near-linear time, when it is first asked about. Ops may then be
/// added, moved and erased freely, but after a change to its blocks or branches, call
/// [`invalidate`](Self::invalidate). As in MLIR, a block that cannot be reached is dominated by every block of its
/// region.
#[derive(Default)]
pub struct Dominance {
    trees: FxHashMap<Region, DominatorTree>,
}

impl Dominance {
    /// Analyses nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets what is known of the blocks of `region`.
    pub fn invalidate(&mut self, region: Region) {
        self.trees.remove(&region);
    }

    /// For a region that has a block.
    fn tree(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        let entry = || ir.entry_block(region).expect("the region has a block");
        self.trees.entry(region).or_insert_with(|| DominatorTree::new(ir, entry()))
    }

    /// Whether `op` may use `value`. An op's results do not reach into its own regions, except in a graph region.
    #[track_caller]
    pub fn properly_dominates(&mut self, ir: &Ir, value: impl Into<Value>, op: impl Into<Op>) -> bool {
        match ir.definition(value) {
            Definition::Result { op: definer, .. } => self.runs_before(ir, definer, op.into()),
            Definition::Argument { block, .. } => match ir.parent_block(op.into()) {
                Some(below) => self.block_dominates(ir, block, below),
                None => false,
            },
        }
    }

    /// Whether `above` is `below`, holds it, or comes before it on every path.
    #[track_caller]
    pub fn op_dominates(&mut self, ir: &Ir, above: impl Into<Op>, below: impl Into<Op>) -> bool {
        let (above, below) = (above.into(), below.into());
        self.runs_before(ir, above, below) || ir.is_ancestor(above, below)
    }

    #[track_caller]
    fn runs_before(&mut self, ir: &Ir, above: Op, below: Op) -> bool {
        let Some(block) = ir.parent_block(above) else {
            return false;
        };
        let region = ir.region_of(block);
        // A use in a nested region counts as a use by the op around it.
        let Some(below) = ir.ancestor_in(region, below) else {
            return false;
        };
        // Only two blocks need the tree. Within one, the order of the ops decides.
        match ir.parent_block(below) {
            Some(other) if other != block => self.tree(ir, region).dominates(block, other),
            _ => ir.is_before(above, below) || ir.is_graph_region(region),
        }
    }

    /// Whether every path to `below`, which may be in a nested region, goes through `above`. A block dominates
    /// itself.
    #[track_caller]
    pub fn block_dominates(&mut self, ir: &Ir, above: Block, mut below: Block) -> bool {
        let region = ir.region_of(above);
        // Climb to the region of `above`. A block that is not inside it is not dominated.
        while ir.region_of(below) != region {
            let Some(outer) = ir.parent_block(below) else {
                return false;
            };
            below = outer;
        }
        above == below || self.tree(ir, region).dominates(above, below)
    }

    /// Whether a path leads to `block` from the entry of its region.
    #[track_caller]
    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        ir.previous_block(block).is_none() || self.tree(ir, ir.region_of(block)).is_reachable(block)
    }

    /// The nearest other block of its region that dominates `block`. An entry or unreachable block has none.
    #[track_caller]
    pub fn immediate_dominator(&mut self, ir: &Ir, block: Block) -> Option<Block> {
        // An entry block has none, and its region need not be analysed to say so.
        ir.previous_block(block)?;
        self.tree(ir, ir.region_of(block)).immediate_dominator(block)
    }

    /// The reachable blocks of `region`, in a pre-order of the dominator tree: definitions come before their uses.
    #[track_caller]
    pub fn pre_order(&mut self, ir: &Ir, region: Region) -> Vec<Block> {
        match ir.blocks(region).nth(1) {
            Some(_) => self.tree(ir, region).pre_order(),
            None => ir.blocks(region).collect(),
        }
    }
}

/// # Graph regions
impl Ir {
    /// Whether a use may come before its definition in this region: it has one block, and its op is unregistered or
    /// has [`GRAPH_REGION`](crate::schema::Traits::GRAPH_REGION) or
    /// [`MAYBE_GRAPH_REGION`](crate::schema::Traits::MAYBE_GRAPH_REGION).
    #[track_caller]
    pub fn is_graph_region(&self, region: Region) -> bool {
        self.schema(self.owner_of(region)).may_have_graph_regions() && self.has_one_block(region)
    }
}
