//! The order of a kernel's loops.
//!
//! A compressed level can only be walked once the levels before it are fixed. These demands are the edges of the
//! iteration graph, and the order is a topological one. A sparse output is filled in the order of its levels, so its
//! demands come first. An input whose edges would close a cycle loses them: it is read from a transposed copy.

use ods_core::prelude::*;

use super::operand::loops_in;
use super::{Kernel, Level, OUTPUT, Operand, Update};
use crate::shapes::shape_of;
use crate::sparse_tensor::Encoding;

/// The longest row that gets a dense workspace. For a longer one, the inputs are transposed.
const LARGEST_WORKSPACE: i64 = 1 << 26;

/// The order of the loops, and the formats that suit it.
#[derive(Debug)]
pub struct Schedule {
    /// The loops, from the outermost.
    pub loops: Vec<usize>,
    /// The format in which each sparse operand is walked or filled. It has only dense and compressed levels.
    pub encodings: Vec<Option<Encoding>>,
    /// How many loops it takes to choose an element of the output.
    pub element_depth: usize,
    /// If a sparse output's rows are gathered in a dense workspace, how many loops it takes to choose one.
    pub row_depth: Option<usize>,
}

impl Schedule {
    /// Orders the loops of a kernel.
    pub fn of(kernel: &Kernel, ir: &Ir) -> Self {
        let output = kernel.output();
        // A sparse output whose own format cannot be filled level by level is filled as a compressed one.
        let output_levels =
            own_levels(output).or_else(|| output.levels(&output.encoding.as_ref().map(compressed_like)?));
        let output_loops: Vec<_> = output.plain_loops().collect();
        let mut graph = Graph::new(kernel);
        if let Some([rows @ .., last]) = output_levels.as_deref() {
            // The rows of a sparse output come in the order of its levels.
            for loop_ in rows.iter().filter_map(Level::loop_) {
                graph.place(loop_);
            }
            // So do the entries of a row, unless a workspace can sum them in any order.
            let is_short = shape_of(ir, output.tensor)[last.dimension] <= LARGEST_WORKSPACE;
            if !(is_short && matches!(kernel.update, Update::Accumulate(_))) {
                graph.place_all(&Vec::from_iter(last.loop_()));
            }
        } else if matches!(kernel.update, Update::Idempotent(_)) {
            // A gap can only be skipped within one element, so the loops of the output go outside the reduction.
            graph.place_all(&output_loops);
        }
        // The inputs decide the order of the rest.
        graph.place_all(&Vec::from_iter(0..kernel.extents.len()));

        let element_depth = output_loops.iter().map(|&loop_| graph.depth_of(loop_) + 1).max().unwrap_or(0);
        // A reduction loop outside the last loop of a sparse output meets the entries of a row out of order.
        let row_depth = (output.is_sparse() && element_depth > output_loops.len()).then(|| output_loops.len() - 1);
        let mut encodings: Vec<_> = (0..kernel.operands.len()).map(|operand| graph.encoding_of(operand)).collect();
        // A workspace is for a format that leaves something out.
        let can_fill = |levels: Vec<Level>| row_depth.is_none() || levels.iter().any(|level| level.is_compressed);
        encodings[OUTPUT] = output.encoding.as_ref().map(|own| match own_levels(output).is_some_and(can_fill) {
            true => own.clone(),
            false => compressed_like(own),
        });
        Self { loops: graph.order, encodings, element_depth, row_depth }
    }
}

/// The levels of a sparse operand, if it can be walked in its own format.
fn own_levels(operand: &Operand) -> Option<Vec<Level>> {
    operand.levels(operand.encoding.as_ref()?)
}

/// Compressed levels, in the same order if the encoding has one for each dimension.
fn compressed_like(encoding: &Encoding) -> Encoding {
    let (compressed, map) = (Encoding::compressed(encoding.dim_rank()), encoding.map());
    if map.is_permutation() { compressed.with_map(map) } else { compressed }
}

/// How good a loop is as the next, from the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    /// It walks the entries under one that an outer loop has chosen.
    Narrows,
    /// It walks a dense level under such an entry.
    Descends,
    /// It would narrow, if inputs that no loop has entered were transposed. That beats pairing each of their rows with
    /// each row of another, as a product of CSR and CSC matrices would.
    NarrowsAfterTransposing,
    /// It walks the first level of a sparse input.
    Enters,
    /// It has no edge from a loop that is not placed.
    Free,
    /// It needs this many inputs to be transposed.
    Blocked(usize),
}

/// The iteration graph, while its loops are placed from the outermost.
struct Graph<'a> {
    kernel: &'a Kernel,
    /// The levels of each sparse input, unless it is read from a copy.
    levels: Vec<Option<Vec<Level>>>,
    order: Vec<usize>,
}

impl<'a> Graph<'a> {
    fn new(kernel: &'a Kernel) -> Self {
        let mut levels: Vec<_> = kernel.operands.iter().map(own_levels).collect();
        // The output's demands are met by placing its loops first, so it has no edges.
        levels[OUTPUT] = None;
        Self { kernel, levels, order: Vec::new() }
    }

    fn is_placed(&self, loop_: usize) -> bool {
        self.order.contains(&loop_)
    }

    fn depth_of(&self, loop_: usize) -> usize {
        self.order.iter().take_while(|&&outer| outer != loop_).count()
    }

    fn sparse_inputs(&self) -> impl Iterator<Item = usize> + use<'a> {
        let operands = &self.kernel.operands;
        (0..operands.len()).filter(|&operand| operand != OUTPUT && operands[operand].is_sparse())
    }

    /// Whether a loop that indexes the input is placed.
    fn is_entered(&self, input: usize) -> bool {
        self.kernel.operands[input].loops().any(|loop_| self.is_placed(loop_))
    }

    /// Whether an input has an edge to `loop_` from one that is not placed.
    fn blocks(&self, input: usize, loop_: usize) -> bool {
        let levels = self.levels[input].as_deref().unwrap_or_default();
        // Only a compressed level must wait for those before it. A dense one can be indexed later, in any order.
        levels.iter().position(|level| level.loops().any(|used| used == loop_)).is_some_and(|first| {
            let has_open_parent = levels[..first].iter().flat_map(Level::loops).any(|outer| !self.is_placed(outer));
            has_open_parent && levels[first].is_compressed && levels[first].loop_() == Some(loop_)
        })
    }

    /// If `loop_` would walk the next level of an input, whether that is compressed.
    fn walks(&self, input: usize, loop_: usize) -> Option<bool> {
        let Some(levels) = &self.levels[input] else {
            // A copy gets compressed levels in the order of the loops, so any of its loops may be next.
            return self.kernel.operands[input].plain_loops().any(|used| used == loop_).then_some(true);
        };
        let next = levels.iter().find(|level| level.loops().any(|used| !self.is_placed(used)))?;
        (next.loop_() == Some(loop_)).then_some(next.is_compressed)
    }

    fn merit(&self, loop_: usize) -> Merit {
        let blockers: Vec<_> = self.sparse_inputs().filter(|&input| self.blocks(input, loop_)).collect();
        let for_input = |input| match (self.walks(input, loop_)?, self.is_entered(input)) {
            (true, true) => Some(Merit::Narrows),
            (false, true) => Some(Merit::Descends),
            (_, false) => Some(Merit::Enters),
        };
        // The input that gains the most decides, unless another would have to be transposed.
        match self.sparse_inputs().filter_map(for_input).min().unwrap_or(Merit::Free) {
            merit if blockers.is_empty() => merit,
            Merit::Narrows if !blockers.iter().any(|&input| self.is_entered(input)) => Merit::NarrowsAfterTransposing,
            _ => Merit::Blocked(blockers.len()),
        }
    }

    /// How many dense operands would be read against the order of their elements.
    fn strided_operands(&self, loop_: usize) -> usize {
        let is_strided = |operand: &&Operand| {
            let mut open = operand.loops().filter(|&used| !self.is_placed(used));
            !operand.is_sparse() && open.next() != Some(loop_) && open.any(|used| used == loop_)
        };
        self.kernel.operands.iter().filter(is_strided).count()
    }

    /// Makes `loop_` the next. Each input that stands against that is read from a copy.
    fn place(&mut self, loop_: usize) {
        for input in self.sparse_inputs() {
            if self.blocks(input, loop_) {
                self.levels[input] = None;
            }
        }
        self.order.push(loop_);
    }

    /// Places those of `loops` that are still open, each time the one of the best merit.
    fn place_all(&mut self, loops: &[usize]) {
        loop {
            let open = loops.iter().copied().filter(|&loop_| !self.is_placed(loop_));
            let Some(best) = open.min_by_key(|&loop_| (self.merit(loop_), self.strided_operands(loop_))) else {
                return;
            };
            self.place(best);
        }
    }

    /// The format in which an operand is walked: its own, or that of its copy.
    fn encoding_of(&self, operand: usize) -> Option<Encoding> {
        let Operand { encoding, subscripts, .. } = &self.kernel.operands[operand];
        if encoding.is_none() || self.levels[operand].is_some() {
            return encoding.clone();
        }
        // The copy stores its dimensions in the order in which the loops come to know their subscripts.
        let mut dimensions = Vec::from_iter(0..subscripts.len());
        dimensions.sort_by_key(|&dimension| loops_in(&subscripts[dimension]).map(|loop_| self.depth_of(loop_)).max());
        Some(Encoding::compressed(dimensions.len()).with_order(dimensions))
    }
}
