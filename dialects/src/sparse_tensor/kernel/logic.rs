//! Reasoning about presence. The same rules run on truth values, on values in the IR, and on partial knowledge of either.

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
pub(super) struct Partial<'a, L>(pub &'a mut L);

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
