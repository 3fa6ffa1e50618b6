//! The loops of a kernel.
//!
//! [`Nest::descend`] builds what is inside the loops that a [`Point`] has entered. `merge` builds the next loop, and
//! calls back for each of its cases. Where a loop has no cases, presence is a [`Flag`] that is tested at run time.

mod body;
mod constants;
mod cursor;
mod flags;
mod merge;
mod output;

use ods_core::prelude::*;

use crate::sparse_tensor::kernel::{Kernel, Maybe, OUTPUT, Schedule};
use crate::tensor;
use constants::Constants;
use cursor::{Cursor, Storage};
use flags::Flag;
use output::{Stage, Target};

/// Replaces a structured op by the loops of its kernels.
pub(super) fn replace(ir: &mut Ir, op: Op, kernels: &[Kernel]) {
    let b = &mut Builder::at(ir, InsertionPoint::Before(op));
    b.set_current_location(b.location(op));
    let constants = Constants::new(b);
    let results: Values = kernels.iter().map(|kernel| Nest::build(b, kernel, &constants)).collect();

    // What may now be unused: the empty tensors that were the outputs, and each op that was just built.
    let inits = kernels.iter().filter_map(|kernel| b.defined_by::<tensor::EmptyOp>(kernel.output().tensor));
    let mut doubtful: Vec<Op> = inits.map(Op::from).collect();
    for built in std::iter::successors(Some(constants.first(b)), |&built| b.next_op(built)).take_while(|&it| it != op) {
        b.walk(built, |inner| doubtful.push(inner));
    }
    let attrs = b.discardable_attrs(op);
    let outermost: Vec<Op> = doubtful.iter().copied().filter(|&it| b.parent_block(it) == b.parent_block(op)).collect();
    b.replace(op, results);
    // It is simpler to build whatever might be needed than to foresee what is.
    // Users come after what they use, so one pass from the end erases whole chains.
    for op in doubtful.into_iter().rev() {
        if b.is_live(op) && b.is_trivially_dead(op) {
            b.erase(op);
        }
    }
    // The last loop stands for the op. A kernel of scalars has none.
    let left = outermost.into_iter().filter(|&it| b.is_live(it));
    if let Some(heir) = left.max_by_key(|&it| b.region_count(it) > 0) {
        b.add_discardable_attrs(heir, &attrs);
    }
}

/// What holds throughout the loops of one kernel.
struct Nest<'a> {
    kernel: &'a Kernel,
    schedule: Schedule,
    constants: &'a Constants,
    /// The number of steps of each loop.
    sizes: Vec<Value>,
    storage: Vec<Storage>,
    target: Target,
}

/// What is known inside some of the loops.
#[derive(Clone)]
struct Point {
    /// The index of each loop that was entered, from the outermost.
    indices: Vec<Value>,
    cursors: Vec<Cursor>,
    stage: Stage,
    /// The product of the numbers of cases in those loops.
    cases: usize,
}

impl Point {
    fn depth(&self) -> usize {
        self.indices.len()
    }
}

impl<'a> Nest<'a> {
    /// Builds the loops of one kernel, and gives the tensor that they compute.
    fn build(b: &mut Builder<'_>, kernel: &'a Kernel, constants: &'a Constants) -> Value {
        let schedule = Schedule::of(kernel, b);
        let sizes: Vec<Mixed> = kernel.extents.iter().map(|&(tensor, dim)| tensor::size(b, tensor, dim)).collect();
        let sizes: Vec<_> = sizes.into_iter().map(|size| constants.size(b, size)).collect();
        // Each sparse operand is converted to the format that the schedule walks, and a cursor starts above its levels.
        let (mut storage, mut cursors) = (Vec::new(), Vec::new());
        for (place, (operand, encoding)) in kernel.operands.iter().zip(&schedule.encodings).enumerate() {
            // MLIR only completes the positions of a new tensor at `sparse_tensor.load`, so they must not be read.
            let is_empty =
                if place == OUTPUT { kernel.starts_empty } else { operand.is_new(b) && !operand.stores_all() };
            storage.push(Storage::open(b, constants, operand, encoding.as_ref().filter(|_| !is_empty)));
            cursors.push(Cursor::start(!is_empty));
        }
        // The loops fill a new output, starting from the point that is outside them all.
        let target = Target::allocate(b, constants, kernel, &schedule, &sizes);
        let nest = Self { kernel, schedule, constants, sizes, storage, target };
        let start = Point { indices: Vec::new(), cursors, stage: Stage::Outside, cases: 1 };
        let carried = nest.descend(b, start, &nest.target.carried());
        nest.target.finish(b, &carried, b.type_of(kernel.output().tensor))
    }

    /// Builds all that is inside the loops of `point`. What is `carried` depends on its [`Stage`].
    fn descend(&self, b: &mut Builder<'_>, mut point: Point, carried: &[Value]) -> Values {
        // Where the operands that are there cannot change the output, all that is inside is skipped.
        let has_work = self.has_work(b, &point);
        has_work.guard(b, carried, |b| {
            // Forgetting comes first, so that nothing is searched for or loaded in vain.
            self.forget_irrelevant(&mut point);
            self.advance_cursors(b, &mut point);
            let depth = point.depth();
            match point.stage {
                // The loops have chosen a row, whose entries come out of order and need a workspace.
                Stage::Outside if Some(depth) == self.schedule.row_depth => {
                    self.gather_row(b, point, carried[0]).into()
                }
                // They have chosen an element. Any loops that remain reduce into it.
                Stage::Outside | Stage::Row(_) if depth == self.schedule.element_depth => {
                    self.update_element(b, point, carried)
                }
                // This is the innermost reduction loop, so the body comes next.
                _ if depth == self.schedule.loops.len() => self.update_carried(b, &point, carried),
                _ => self.merge(b, &point, carried),
            }
        })
    }

    /// The index of a loop, if `point` has entered it.
    fn index_of(&self, point: &Point, loop_: usize) -> Option<Value> {
        self.schedule
            .loops
            .iter()
            .zip(&point.indices)
            .find_map(|(&entered, &index)| (entered == loop_).then_some(index))
    }

    /// What may hold of each operand's elements further in.
    fn outlook(&self, b: &mut Builder<'_>, point: &Point) -> Vec<Maybe<Flag>> {
        point.cursors.iter().zip(&self.storage).map(|(cursor, storage)| cursor.outlook(b, storage)).collect()
    }

    /// Whether anything inside `point` may matter to the output.
    fn has_work(&self, b: &mut Builder<'_>, point: &Point) -> Flag {
        let operands = self.outlook(b, point);
        match point.stage {
            // A sparse output is built anew, so the entries that do not change must be visited too, to be copied.
            Stage::Outside if self.kernel.output().is_sparse() => self.kernel.may_store(b, &operands),
            _ => self.kernel.may_update(b, &operands),
        }
    }

    /// Stops walking the operands that the result no longer depends on.
    fn forget_irrelevant(&self, point: &mut Point) {
        let known = point.cursors.iter().zip(&self.storage).map(|(cursor, storage)| cursor.known_outlook(storage));
        let relevant = self.kernel.relevant_operands(&known.collect::<Vec<_>>());
        for ((cursor, storage), is_relevant) in point.cursors.iter_mut().zip(&self.storage).zip(relevant) {
            // A cursor with only dense levels left adds no run to a loop, so it can stay.
            if !is_relevant && !cursor.is_settled(storage) {
                cursor.is_there = Flag::NO;
            }
        }
    }
}
