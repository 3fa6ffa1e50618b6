//! How the new element of the output depends on the old one. That decides which points can be skipped.

use ods_core::prelude::*;

use super::rules::absorbs_zeros;
use super::{Case, Kernel, OUTPUT, Rule, Source, Step};

/// A sum of products: it is present where all factors of some term are.
type Terms = Vec<Vec<Source>>;

/// What a kernel does to an element of its output.
#[derive(Debug, PartialEq)]
pub enum Update {
    /// It is set once, and its old value is not read.
    Set,
    /// It is set by a `sparse_tensor` op, and stays as it was where that gives nothing.
    SetWherePresent,
    /// It stays as it was unless one of these terms is present, as in `x + a * b`. An entry is never lost.
    Accumulate(Terms),
    /// It is combined with this value, and a second zero changes no more than the first, as in `max(x, a)`.
    Idempotent(Source),
    /// Any point may change it.
    Any,
}

impl Update {
    /// Tries the kinds from the one that lets the most points be skipped.
    pub(super) fn of(kernel: &Kernel, ir: &Ir) -> Self {
        let steps = &kernel.steps[..];
        if !kernel.result.reads_output(steps) {
            // In a reduction each point overwrites the one before, even with an absent value.
            return if kernel.reduces() { Self::Any } else { Self::Set };
        }
        // Follows the old element through the steps, to see whether it is only added to.
        let mut chain = Chain { steps, terms: Vec::new() };
        for step in steps {
            chain.terms.push(chain.extended_by(step));
        }
        if let Some(terms) = chain.terms_of(kernel.result) {
            return Self::Accumulate(terms);
        }
        // It is no sum, so the last step decides.
        let Source::Step(last) = kernel.result else { return Self::Any };
        let Step { op, rule, inputs, .. } = &steps[last];
        match (rule, *inputs) {
            (Rule::Cases(_) | Rule::Filter(..), _) if kernel.reduces() || !kernel.output().is_sparse() => {
                Self::SetWherePresent
            }
            (_, [Source::Operand(OUTPUT), other, _] | [other, Source::Operand(OUTPUT), _])
                if kernel.reduces() && absorbs_zeros(ir, *op) && !other.reads_output(steps) =>
            {
                Self::Idempotent(other)
            }
            _ => Self::Any,
        }
    }
}

/// For each step that is the output's old element wherever some terms are absent, those terms.
struct Chain<'a> {
    steps: &'a [Step],
    terms: Vec<Option<Terms>>,
}

impl Chain<'_> {
    /// The terms without which `source` is the old element, if there are such.
    fn terms_of(&self, source: Source) -> Option<Terms> {
        match source {
            Source::Operand(OUTPUT) => Some(Terms::new()),
            Source::Step(step) => self.terms[step].clone(),
            _ => None,
        }
    }

    /// The terms of `start + factors[0] * ..`. A factor that reads the output makes it no such sum.
    fn plus(&self, start: Source, factors: &[Source]) -> Option<Terms> {
        let mut terms = self.terms_of(start)?;
        terms.push(factors.to_vec());
        factors.iter().all(|factor| !factor.reads_output(self.steps)).then_some(terms)
    }

    /// The terms of a step, from those of the steps before it.
    fn extended_by(&self, step: &Step) -> Option<Terms> {
        let [x, y, z] = step.inputs;
        let either_way = |from_x: bool, from_y: bool| {
            self.plus(x, &[y]).filter(|_| from_x).or_else(|| self.plus(y, &[x]).filter(|_| from_y))
        };
        match &step.rule {
            Rule::Sum { commutes, .. } => either_way(true, *commutes),
            Rule::MultiplyAdd => self.plus(z, &[x, y]),
            // A choice between two such sums is the old element where the terms of both are absent.
            Rule::Choice => {
                let (mut terms, mut others) = (self.terms_of(y)?, self.terms_of(z)?);
                others.retain(|term| !terms.contains(term));
                terms.append(&mut others);
                Some(terms)
            }
            // A `sparse_tensor` op is a sum from the side that it hands on unchanged when the other is absent.
            Rule::Cases(cases) => match &**cases {
                [[Case::Nothing, right], [left, Case::Computed(..)]] => {
                    either_way(matches!(left, Case::Operand(_)), matches!(right, Case::Operand(_)))
                }
                _ => None,
            },
            _ => None,
        }
    }
}
