//! Control flow through regions, as an op's `flow` states it.

use std::ops::Range;

use crate::schema::{Select, Source, Takes, Target, Traits};
use crate::{Ir, Op, Region, Values};

/// One way that control can pass into, between or out of the regions of an op.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transfer {
    /// The op that passes the values: the op itself as it starts, or a terminator in one of its regions.
    pub from: Op,
    /// The places of those values among the operands of `from`.
    pub operands: Range<usize>,
    /// The region that starts, or `None` if the op ends.
    pub to: Option<Region>,
    /// The block arguments or results that take the values, or `None` if the definition does not say where they go.
    pub receivers: Option<Values>,
}

/// # Control flow through regions
impl Ir {
    /// Each way that control can pass through the regions of `op`. There is none unless its definition has a `flow`.
    #[track_caller]
    pub fn transfers(&self, op: impl Into<Op>) -> Vec<Transfer> {
        let (op, mut transfers) = (op.into(), Vec::new());
        self.for_each_transfer(op, |transfer, _| transfers.push(transfer));
        transfers
    }

    /// Calls `visit` with each transfer, and the target that the definition names for it.
    pub(crate) fn for_each_transfer(&self, op: Op, mut visit: impl FnMut(Transfer, &Target)) {
        for edge in self.schema(op).idioms.flow {
            self.for_each_departure(op, &edge.from, |from, operands| {
                for target in edge.to {
                    self.for_each_arrival(op, target, operands.len(), |to, receivers| {
                        visit(Transfer { from, operands: operands.clone(), to, receivers }, target);
                    });
                }
            });
        }
    }

    /// The places of the operands that a terminator hands to the op around it, if it leaves its region.
    #[track_caller]
    pub fn handed_on(&self, terminator: impl Into<Op>) -> Option<Range<usize>> {
        let terminator = terminator.into();
        let schema = self.schema(terminator);
        match schema.idioms.hands_on {
            Some(field) => Some(self.operand_field_range(terminator, field)),
            None => schema.has(Traits::RETURN_LIKE).then(|| 0..self.operand_count(terminator)),
        }
    }

    fn for_each_departure(&self, op: Op, source: &Source, mut visit: impl FnMut(Op, Range<usize>)) {
        match *source {
            Source::Start(field) => visit(op, field.map_or(0..0, |field| self.operand_field_range(op, field))),
            Source::Region(field) => {
                for block in self.region_field(op, field).iter().flat_map(|&region| self.blocks(region)) {
                    if let Some((end, operands)) = self.last_op(block).and_then(|end| Some((end, self.handed_on(end)?)))
                    {
                        visit(end, operands);
                    }
                }
            }
        }
    }

    /// Where control arrives, and what takes the `count` values that it brings.
    fn for_each_arrival(
        &self,
        op: Op,
        target: &Target,
        count: usize,
        mut visit: impl FnMut(Option<Region>, Option<Values>),
    ) {
        let taken = |all: Values, takes: &Takes| {
            let first = match *takes {
                Takes::From(first) => first,
                Takes::Last => all.len().saturating_sub(count),
                Takes::Nothing => return None,
            };
            Some(if first == 0 { all } else { all.iter().copied().skip(first).collect() })
        };
        match target {
            Target::Results(Select::All, takes) => visit(None, taken(self.results(op), takes)),
            Target::Results(Select::Field(field), takes) => visit(None, taken(self.result_field(op, *field), takes)),
            Target::Region(field, takes) => {
                for &region in &self.region_field(op, *field) {
                    match self.entry_block(region) {
                        Some(entry) => visit(Some(region), taken(self.arguments(entry), takes)),
                        None => visit(None, (!matches!(takes, Takes::Nothing)).then(|| self.results(op))),
                    }
                }
            }
        }
    }
}
