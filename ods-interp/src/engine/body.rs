//! Compiled ops and regions, and the loop that runs them.

use ods_core::prelude::*;
use ods_dialects::compute::Undefined;
use ods_dialects::compute::word::WordKernel;

use super::{Frame, Slot};
use crate::Datum;

type Run = dyn Fn(&mut Frame<'_>) -> Check;
type Choose = dyn Fn(&mut Frame<'_>) -> Result<usize, Diagnostic>;

/// What running one op does. An error that has no location gets the op's.
#[must_use]
pub struct Step(pub(super) Plan);

pub(super) enum Plan {
    Actions(List<Action>),
    Branch { arguments: Vec<Values>, choose: Box<Choose> },
}

pub(super) enum Action {
    Words(WordStep),
    Run(Box<Run>),
    /// Drops an object that nothing reads any more.
    Release(u32),
}

/// A kernel, with the indices of the words that it reads and writes.
pub(crate) struct WordStep {
    pub kernel: WordKernel,
    pub inputs: [u32; 3],
    pub output: u32,
}

impl Step {
    /// The step that calls `run`, which reads the op's operands and sets its results.
    pub fn new(run: impl Fn(&mut Frame<'_>) -> Check + 'static) -> Self {
        Self(Plan::Actions([Action::Run(Box::new(run))].into_iter().collect()))
    }

    /// The step that does nothing.
    pub fn none() -> Self {
        Self(Plan::Actions(List::new()))
    }

    /// The step of a terminator that goes to the successor whose position `choose` gives. `arguments` has the values
    /// for each successor's block.
    pub fn branch(
        arguments: impl IntoIterator<Item = Values>,
        choose: impl Fn(&mut Frame<'_>) -> Result<usize, Diagnostic> + 'static,
    ) -> Self {
        Self(Plan::Branch { arguments: arguments.into_iter().collect(), choose: Box::new(choose) })
    }

    pub(crate) fn of_words(steps: impl IntoIterator<Item = WordStep>) -> Self {
        Self(Plan::Actions(steps.into_iter().map(Action::Words).collect()))
    }
}

pub(super) enum End {
    /// Leaves the region, with the operands of the terminator.
    Exit(Vec<Slot>),
    /// Each edge is a block and its arguments.
    Branch { choose: Box<Choose>, edges: Vec<(usize, Vec<Slot>)>, location: Location },
}

pub(super) struct BlockCode {
    pub arguments: Vec<Slot>,
    pub actions: Vec<Action>,
    /// The location of each action's op.
    pub locations: Vec<Location>,
    pub end: End,
}

/// A compiled region. It runs in the frame of the op that holds it.
pub struct Body {
    pub(super) blocks: Vec<BlockCode>,
    /// Whether it holds calls or regions, so that running it may recurse.
    pub(super) nests: bool,
}

impl Body {
    /// The slots of its entry block's arguments.
    #[inline]
    pub fn arguments(&self) -> &[Slot] {
        self.blocks.first().map_or(&[], |entry| &entry.arguments)
    }

    /// Runs it on the values in [`arguments`](Self::arguments). Returns the slots of the operands of the terminator
    /// that left it.
    #[inline]
    pub fn run(&self, frame: &mut Frame<'_>) -> Result<&[Slot], Diagnostic> {
        if !self.nests {
            return self.run_blocks(frame);
        }
        ensure!(frame.left.depth > 0, "calls nest too deep; the recursion may never end");
        frame.left.depth -= 1;
        let exit = ods_core::grow(|| self.run_blocks(frame));
        frame.left.depth += 1;
        exit
    }

    /// Runs it on these arguments, and returns the operands of the terminator that left it.
    pub fn call(
        &self,
        frame: &mut Frame<'_>,
        arguments: impl IntoIterator<Item = Datum>,
    ) -> Result<Vec<Datum>, Diagnostic> {
        let (slots, arguments) = (self.arguments(), arguments.into_iter().collect::<List<Datum>>());
        ensure!(arguments.len() == slots.len(), "expected {} arguments, found {}", slots.len(), arguments.len());
        slots.iter().zip(arguments).try_for_each(|(&slot, argument)| frame.set_checked(slot, argument))?;
        Ok(self.run(frame)?.iter().map(|&slot| frame.take(slot)).collect())
    }

    fn run_blocks(&self, frame: &mut Frame<'_>) -> Result<&[Slot], Diagnostic> {
        let Some(mut block) = self.blocks.first() else { return Ok(&[]) };
        loop {
            frame.spend(1)?;
            for (at, action) in block.actions.iter().enumerate() {
                action.run(frame).map_err(|error| error.or_at(block.locations[at].clone()))?;
            }
            match &block.end {
                End::Exit(operands) => return Ok(operands),
                End::Branch { choose, edges, location } => {
                    let (target, arguments) = &edges[choose(frame).map_err(|error| error.or_at(location.clone()))?];
                    block = &self.blocks[*target];
                    frame.transfer(arguments, &block.arguments);
                }
            }
        }
    }

    /// Its steps and what it yields, if it is one block of nothing but kernels on words.
    pub(crate) fn word_steps(&self) -> Option<(Vec<&WordStep>, &[Slot])> {
        let [BlockCode { actions, end: End::Exit(yielded), .. }] = &self.blocks[..] else { return None };
        let steps = actions.iter().map(|action| if let Action::Words(step) = action { Some(step) } else { None });
        Some((steps.collect::<Option<_>>()?, yielded))
    }

    /// The location of one of its [`word_steps`](Self::word_steps).
    pub(crate) fn location_of_step(&self, at: usize) -> Location {
        self.blocks[0].locations[at].clone()
    }
}

impl Frame<'_> {
    /// Counts blocks as run.
    #[inline]
    pub(crate) fn spend(&mut self, blocks: u64) -> Check {
        let Some(left) = self.left.blocks.checked_sub(blocks) else { bail!("the program runs for too long") };
        self.left.blocks = left;
        Ok(())
    }
}

impl Action {
    #[inline]
    fn run(&self, frame: &mut Frame<'_>) -> Check {
        match self {
            Self::Words(WordStep { kernel, inputs, output }) => {
                frame.words[*output as usize] = match kernel.apply(inputs.map(|at| frame.words[at as usize])) {
                    Err(Undefined::Poison) => 0,
                    outcome => outcome?,
                };
            }
            Self::Run(run) => run(frame)?,
            Self::Release(index) => frame.objects[*index as usize] = Datum::Undefined,
        }
        Ok(())
    }
}

/// Steps own the bodies inside them, as deep as regions nest.
impl Drop for Body {
    fn drop(&mut self) {
        ods_core::grow(|| self.blocks.clear());
    }
}

impl std::fmt::Debug for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Step").finish_non_exhaustive()
    }
}

impl std::fmt::Debug for Body {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Body").finish_non_exhaustive()
    }
}
