//! Control flow through regions, as an op's `flow` states it.

use std::ops::Range;

use crate::schema::{Select, Source, Takes, Target, Traits};
use crate::{Ir, List, Op, Region, Values};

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
            for (from, operands) in self.departures(op, &edge.from) {
                for target in edge.to {
                    for (to, receivers) in self.arrivals(op, target, operands.len()) {
                        visit(Transfer { from, operands: operands.clone(), to, receivers }, target);
                    }
                }
            }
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

    fn departures(&self, op: Op, source: &Source) -> List<(Op, Range<usize>)> {
        match *source {
            Source::Start(field) => [(op, field.map_or(0..0, |field| self.operand_field_range(op, field)))].into(),
            Source::Region(field) => {
                let blocks = self.region_field(op, field).into_iter().flat_map(|region| self.blocks(region));
                let ends = blocks.filter_map(|block| self.last_op(block));
                ends.filter_map(|end| Some((end, self.handed_on(end)?))).collect()
            }
        }
    }

    /// Where control arrives, and what takes the `count` values that it brings.
    fn arrivals(&self, op: Op, target: &Target, count: usize) -> List<(Option<Region>, Option<Values>)> {
        let taken = |all: Values, takes: &Takes| {
            let first = match *takes {
                Takes::From(first) => first,
                Takes::Last => all.len().saturating_sub(count),
                Takes::Nothing => return None,
            };
            Some(all.into_iter().skip(first).collect())
        };
        match target {
            Target::Results(Select::All, takes) => [(None, taken(self.results(op), takes))].into(),
            Target::Results(Select::Field(field), takes) => {
                [(None, taken(self.result_field(op, *field), takes))].into()
            }
            Target::Region(field, takes) => {
                let arrival = |region| match self.entry_block(region) {
                    Some(entry) => (Some(region), taken(self.arguments(entry), takes)),
                    None => (None, (!matches!(takes, Takes::Nothing)).then(|| self.results(op))),
                };
                self.region_field(op, *field).into_iter().map(arrival).collect()
            }
        }
    }
}
