//! `--loop-invariant-code-motion`, for every op that is [`LoopLike`].
//!
//! One walk takes children first, and moves each op straight to its last place. A place is named by its depth: that of
//! a region on the walk's path. To hoist out of one loop at a time would cost an op's depth for each op.

use std::collections::{BTreeSet, BinaryHeap};

use ods_core::pass::{Pass, PassContext};
use ods_core::prelude::*;
use ods_core::schema::{Effects, Traits};
use ods_core::{BlockMap, EffectCache, Masking};

use crate::support::loops::LoopLike;

/// Moves ops without effects out of the loops that they do not depend on. One that can trap moves only if it is sure to
/// run, before anything that could be observed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoopInvariantCodeMotion;

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        let mut hoister = Hoister { path: vec![Level::new(root, 0)], ..Hoister::default() };
        let mut steps: Vec<Step> = entries(ir, root, None).collect();
        while let Some(step) = steps.pop() {
            match step {
                Step::Enter(region, kind) => {
                    hoister.enter(ir, region, kind);
                    steps.push(Step::Leave);
                    for op in ir.blocks(region).flat_map(|block| ir.ops(block)).rev() {
                        steps.push(Step::Place(op));
                        if ir.region_count(op) > 0 {
                            steps.extend(entries(ir, op, open_loop(ir, op).as_deref()));
                        }
                    }
                }
                Step::Leave => hoister.leave(),
                Step::Place(op) => hoister.place(ir, op),
            }
        }
        Ok(())
    }
}

enum Step {
    Enter(Region, Kind),
    Leave,
    Place(Op),
}

/// Which ops may leave a region.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Closed,
    Loop,
    /// The body of a loop that runs at least once.
    EnteredLoop,
}

fn open_loop(ir: &Ir, op: Op) -> Option<Box<dyn LoopLike>> {
    let is_open = !ir.schema(op).has(Traits::ISOLATED) && ir.interface::<dyn Masking>(op).is_none();
    ir.interface::<dyn LoopLike>(op).filter(|_| is_open)
}

/// The steps into the regions of `op`, the last one first.
fn entries(ir: &Ir, op: Op, loop_: Option<&dyn LoopLike>) -> impl Iterator<Item = Step> {
    let bodies = loop_.map(|it| it.loop_regions(ir)).unwrap_or_default();
    let is_entered = bodies.len() == 1 && loop_.and_then(|it| it.trip_count(ir)).is_some_and(|count| count > 0);
    ir.regions(op).into_iter().rev().map(move |region| match bodies.contains(&region) {
        true if is_entered && !ir.is_graph_region(region) => Step::Enter(region, Kind::EnteredLoop),
        true => Step::Enter(region, Kind::Loop),
        false => Step::Enter(region, Kind::Closed),
    })
}

/// A region on the path.
struct Level {
    owner: Op,
    /// The least depth that an op can come to from here, through loops alone.
    floor: usize,
    /// The depths of the values that the ops which stay here use.
    used: BinaryHeap<usize>,
    /// The same for the finished regions of the op that the walk is in.
    captured: BinaryHeap<usize>,
}

impl Level {
    fn new(owner: Op, floor: usize) -> Self {
        Self { owner, floor, used: BinaryHeap::new(), captured: BinaryHeap::new() }
    }
}

#[derive(Default)]
struct Hoister {
    /// Depth 0 stands for all that is outside the root.
    path: Vec<Level>,
    depths: BlockMap<usize>,
    /// The depths where the next op may not run, or something observable comes before it.
    unsure: BTreeSet<usize>,
    effects: EffectCache,
}

impl Hoister {
    fn depth(&self) -> usize {
        self.path.len() - 1
    }

    fn enter(&mut self, ir: &Ir, region: Region, kind: Kind) {
        let depth = self.depth() + 1;
        let floor = if kind == Kind::Closed { depth } else { self.path[depth - 1].floor };
        self.path.push(Level::new(ir.parent_op(region).expect("a region is in an op"), floor));
        for block in ir.blocks(region) {
            self.depths.insert(block, depth);
        }
        if kind != Kind::EnteredLoop {
            self.unsure.insert(depth);
        }
    }

    fn leave(&mut self) {
        let depth = self.depth();
        let mut used = self.path.pop().expect("a region was entered").used;
        while used.peek() == Some(&depth) {
            used.pop();
        }
        self.path[depth - 1].captured.append(&mut used);
        self.unsure.remove(&depth);
    }

    fn place(&mut self, ir: &mut Ir, op: Op) {
        let depth = self.depth();
        let mut used = std::mem::take(&mut self.path[depth].captured);
        let depth_of = |value: Value| Some(depth.min(*self.depths.get(ir.parent_block(value)?)?));
        used.extend(ir.operands(op).into_iter().filter_map(depth_of));

        let target = self.target(ir, op, used.peek().copied().unwrap_or(0));
        if target < depth {
            ir.move_op(op, InsertionPoint::Before(self.path[target + 1].owner));
        }
        self.path[target].used.append(&mut used);
        if !self.unsure.contains(&target) && !self.passes_unseen(ir, op) {
            self.unsure.insert(target);
        }
    }

    /// The least depth that `op` may stand at, if the innermost value that it uses is at `deepest_use`.
    fn target(&mut self, ir: &Ir, op: Op, deepest_use: usize) -> usize {
        let depth = self.depth();
        let farthest = self.path[depth].floor.max(deepest_use);
        if farthest == depth || is_tied_to_its_place(ir, op) || !self.effects.is_effect_free(ir, op) {
            depth
        } else if self.effects.is_speculatable(ir, op) {
            farthest
        } else {
            self.unsure.last().map_or(farthest, |&unsure| farthest.max(unsure))
        }
    }

    /// Whether the op after `op` runs next, unless the program traps first with nothing to show for it.
    fn passes_unseen(&mut self, ir: &Ir, op: Op) -> bool {
        !ir.schema(op).has(Traits::TERMINATOR)
            && !self.effects.may_have_effect(ir, op, Effects::WRITE | Effects::FREE)
            && (ir.region_count(op) == 0 || self.effects.is_speculatable(ir, op))
    }
}

fn is_tied_to_its_place(ir: &Ir, op: Op) -> bool {
    let schema = ir.schema(op);
    schema.traits.intersects(Traits::TERMINATOR | Traits::SYMBOL | Traits::PARENT_DEPENDENT)
        || !schema.parents.is_empty()
}
