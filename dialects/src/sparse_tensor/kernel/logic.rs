//! Reasoning about presence. The same rules run on truth values, on values in the IR, and on partial knowledge of either.

use super::{Kernel, OUTPUT, Rule, Source, Update};

/// A Boolean algebra.
pub trait Logic {
    /// Its values.
    type Bit: Copy;

    /// A constant.
    fn known(&mut self, truth: bool) -> Self::Bit;
    /// Conjunction.
    fn and(&mut self, x: Self::Bit, y: Self::Bit) -> Self::Bit;
    /// Disjunction.
    fn or(&mut self, x: Self::Bit, y: Self::Bit) -> Self::Bit;
    /// Negation.
    fn not(&mut self, x: Self::Bit) -> Self::Bit;

    /// The conjunction of any number.
    fn all(&mut self, bits: impl IntoIterator<Item = Self::Bit>) -> Self::Bit {
        let start = self.known(true);
        bits.into_iter().fold(start, |x, y| self.and(x, y))
    }

    /// The disjunction of any number.
    fn any(&mut self, bits: impl IntoIterator<Item = Self::Bit>) -> Self::Bit {
        let start = self.known(false);
        bits.into_iter().fold(start, |x, y| self.or(x, y))
    }
}

/// The logic of `bool`.
#[derive(Debug)]
pub struct Truth;

impl Logic for Truth {
    type Bit = bool;

    fn known(&mut self, truth: bool) -> bool {
        truth
    }

    fn and(&mut self, x: bool, y: bool) -> bool {
        x && y
    }

    fn or(&mut self, x: bool, y: bool) -> bool {
        x || y
    }

    fn not(&mut self, x: bool) -> bool {
        !x
    }
}

/// What may hold of a value, somewhere in the loops that are still to be entered.
#[derive(Clone, Copy, Debug)]
pub struct Maybe<Bit> {
    /// It may be present.
    pub present: Bit,
    /// It may be absent.
    pub absent: Bit,
}

impl Maybe<bool> {
    /// It is present, or absent, throughout.
    pub fn settled(present: bool) -> Self {
        Self { present, absent: !present }
    }
}

/// Kleene's logic of three values, on top of another.
struct Partial<'a, L>(&'a mut L);

impl<L: Logic> Logic for Partial<'_, L> {
    type Bit = Maybe<L::Bit>;

    fn known(&mut self, truth: bool) -> Self::Bit {
        Maybe { present: self.0.known(truth), absent: self.0.known(!truth) }
    }

    fn and(&mut self, x: Self::Bit, y: Self::Bit) -> Self::Bit {
        Maybe { present: self.0.and(x.present, y.present), absent: self.0.or(x.absent, y.absent) }
    }

    fn or(&mut self, x: Self::Bit, y: Self::Bit) -> Self::Bit {
        Maybe { present: self.0.or(x.present, y.present), absent: self.0.and(x.absent, y.absent) }
    }

    fn not(&mut self, x: Self::Bit) -> Self::Bit {
        Maybe { present: x.absent, absent: x.present }
    }
}

impl Source {
    /// Its presence, given that of the operands and of the steps before it.
    pub fn presence<L: Logic>(self, logic: &mut L, operands: &[L::Bit], steps: &[L::Bit]) -> L::Bit {
        match self {
            Self::Always => logic.known(true),
            Self::Never => logic.known(false),
            Self::Operand(operand) => operands[operand],
            Self::Step(step) => steps[step],
        }
    }
}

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
            steps.push(if matches!(step.rule, Rule::Filter(_)) { Maybe { absent: yes, ..presence } } else { presence });
        }
        Outlook { operands, steps }
    }

    /// Whether a sparse output may get an entry, in loops that have yet to choose the element.
    pub fn may_store<L: Logic>(&self, logic: &mut L, operands: &[Maybe<L::Bit>]) -> L::Bit {
        let is_yielded = self.outlook(logic, operands, false).may_have(logic, self.result);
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
