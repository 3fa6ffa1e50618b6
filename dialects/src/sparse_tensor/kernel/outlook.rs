//! What a kernel may still do in the loops that are not yet entered, from what is known of its operands there.

use super::logic::Partial;
use super::{Kernel, Logic, Maybe, OUTPUT, Rule, Source, Truth, Update};

/// What may hold of all values in a body.
struct Outlook<Bit> {
    operands: Vec<Maybe<Bit>>,
    steps: Vec<Maybe<Bit>>,
}

impl<Bit: Copy> Outlook<Bit> {
    fn may_have(&self, logic: &mut impl Logic<Bit = Bit>, source: Source) -> Bit {
        source.presence(&mut Partial(logic), &self.operands, &self.steps).present
    }
}

impl Kernel {
    /// While the output is `changing`, the entries that it started with say nothing of it.
    fn outlook<L: Logic>(&self, logic: &mut L, operands: &[Maybe<L::Bit>], changing: bool) -> Outlook<L::Bit> {
        let (mut operands, mut steps, yes) = (operands.to_vec(), Vec::new(), logic.known(true));
        if changing {
            operands[OUTPUT] = Maybe { present: yes, absent: logic.known(self.output().is_sparse()) };
        }
        let logic = &mut Partial(logic);
        for step in &self.steps {
            let presence = step.presence(logic, &operands, &steps);
            // The condition of a filter is not known ahead, so it may always leave the value out.
            steps.push(if matches!(step.rule, Rule::Filter(..)) {
                Maybe { absent: yes, ..presence }
            } else {
                presence
            });
        }
        Outlook { operands, steps }
    }

    /// Whether a sparse output may get an entry, in loops that have yet to choose the element.
    pub fn may_store<L: Logic>(&self, logic: &mut L, operands: &[Maybe<L::Bit>]) -> L::Bit {
        let is_yielded = self.outlook(logic, operands, false).may_have(logic, self.result);
        // A reduction keeps an old entry that no point changes, so that entry must be stored again.
        if self.reduces() { logic.or(is_yielded, operands[OUTPUT].present) } else { is_yielded }
    }

    /// Whether running the body may change an element of the output.
    pub fn may_update<L: Logic>(&self, logic: &mut L, operands: &[Maybe<L::Bit>]) -> L::Bit {
        let outlook = self.outlook(logic, operands, true);
        match &self.update {
            Update::Set | Update::SetWherePresent => outlook.may_have(logic, self.result),
            Update::Accumulate(terms) => terms.iter().fold(logic.known(false), |any, factors| {
                let factors: Vec<_> = factors.iter().map(|&factor| outlook.may_have(logic, factor)).collect();
                let term = logic.all(factors);
                logic.or(any, term)
            }),
            Update::Idempotent(_) | Update::Any => logic.known(true),
        }
    }

    /// Whether, in a reduction loop, a run of points with these operands has the effect of the first alone.
    pub fn once_is_enough<L: Logic>(&self, logic: &mut L, operands: &[Maybe<L::Bit>]) -> L::Bit {
        let Update::Idempotent(other) = self.update else { return logic.known(false) };
        let may_be_present = self.outlook(logic, operands, true).may_have(logic, other);
        logic.not(may_be_present)
    }

    /// For each operand, whether the result can still depend on it. In `a * b + c`, without `a` it cannot on `b`.
    pub fn relevant_operands(&self, operands: &[Maybe<bool>]) -> Vec<bool> {
        let outlook = self.outlook(&mut Truth, operands, true);
        let (mut relevant, mut needed) = (vec![false; operands.len()], vec![false; self.steps.len()]);
        // Walks back from the result, but not through a step that cannot be present.
        let mut pending = vec![self.result, Source::Operand(OUTPUT)];
        while let Some(source) = pending.pop() {
            match source {
                Source::Operand(operand) => relevant[operand] = true,
                Source::Step(step) if outlook.steps[step].present && !needed[step] => {
                    needed[step] = true;
                    pending.extend(&self.steps[step].uses);
                }
                _ => {}
            }
        }
        relevant
    }
}
