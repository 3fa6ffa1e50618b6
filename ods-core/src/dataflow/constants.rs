//! Constants and dead code, which are found together: each can reveal more of the other.

use super::graph::Reach;
use super::{Facts, Forward, Solution, Solver, ValueFacts};
use crate::schema::{Folded, OpSchema, Traits};
use crate::{Attr, Check, Diagnostic, Node, Op, Type, Value};

/// Which values are the same constant on every run, and which code never runs.
///
/// It takes each op's `fold` function for the values, and the interface [`Choosing`](crate::Choosing) for the code.
pub struct Constants(pub(super) ValueFacts<Option<Constant>>);

impl Constants {
    /// The constant that `value` always is. A value in dead code has none.
    pub fn get(&self, value: impl Into<Value>) -> Option<&Attr> {
        Some(&self.0.get(value)?.as_ref()?.attr)
    }

    /// As [`ValueFacts::is_reached`].
    pub fn is_reached(&self, node: impl Node) -> bool {
        self.0.is_reached(node)
    }
}

impl Solution for Constants {
    fn solve(solver: &Solver<'_>) -> Result<Self, Diagnostic> {
        solver.forward_within(&Folding, &Reach::uniform(&solver.graph, true)).map(Self)
    }
}

#[derive(Clone)]
pub(super) struct Constant {
    pub attr: Attr,
    /// An op that gave it, whose dialect should know how to build it.
    pub origin: Op,
    pub schema: &'static OpSchema,
}

impl PartialEq for Constant {
    fn eq(&self, other: &Self) -> bool {
        self.attr == other.attr
    }
}

struct Folding;

impl Forward for Folding {
    type Fact = Option<Constant>;

    fn transfer(&self, op: Op, facts: &mut Facts<'_, Self::Fact>) -> Check {
        let (schema, results) = (facts.schema(op), facts.results(op));
        let constant = |attr| Constant { attr, origin: op, schema };
        if let (true, &[result]) = (schema.has(Traits::CONSTANT_LIKE), &results[..]) {
            let fact = facts.constant(result).map(constant);
            facts.set(result, fact);
        } else if schema.hooks.fold.is_some() || schema.traits.intersects(Traits::IDEMPOTENT | Traits::INVOLUTION) {
            let operands: Vec<_> = facts.operands(op).into_iter().map(|it| Some(facts.get(it)?.attr)).collect();
            for (result, folded) in results.into_iter().zip(facts.fold_with(op, &operands).unwrap_or_default()) {
                let fact = match folded {
                    Folded::Attr(attr) => Some(constant(attr)),
                    Folded::Value(value) => facts.get(value),
                };
                facts.set(result, fact);
            }
        }
        Ok(())
    }

    fn constant(&self, fact: &Self::Fact, _: Type) -> Option<Attr> {
        fact.as_ref().map(|it| it.attr.clone())
    }
}
