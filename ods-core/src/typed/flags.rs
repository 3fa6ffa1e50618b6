//! Sets of bit flags.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::schema::AttrConstraint;
use crate::{Attr, AttrValue, Enum};

/// A set of the flags that the enum `E` declares. `E::A | E::B` makes one, and so does `E::A.into()`.
pub struct Flags<E>(u64, PhantomData<E>);

impl<E: Enum> Flags<E> {
    /// The empty set.
    pub const EMPTY: Self = Self(0, PhantomData);

    /// The set of these bits, if each is a flag.
    pub fn from_bits(bits: u64) -> Option<Self> {
        E::SCHEMA.admits(bits).then_some(Self(bits, PhantomData))
    }

    /// Its bits.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether it holds no flag.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds all of `other`.
    pub fn contains(self, other: impl Into<Self>) -> bool {
        (other.into() - self).is_empty()
    }

    /// Its single flags, as declared.
    pub fn iter(self) -> impl Iterator<Item = E> {
        E::CASES.iter().copied().filter(move |flag| flag.value().is_power_of_two() && self.contains(*flag))
    }
}

impl<E: Enum> From<E> for Flags<E> {
    fn from(flag: E) -> Self {
        Self(flag.value(), PhantomData)
    }
}

impl<E: Enum> FromIterator<E> for Flags<E> {
    fn from_iter<I: IntoIterator<Item = E>>(flags: I) -> Self {
        flags.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl<E: Enum, R: Into<Self>> BitOr<R> for Flags<E> {
    type Output = Self;

    fn bitor(self, other: R) -> Self {
        Self(self.0 | other.into().0, PhantomData)
    }
}

impl<E: Enum, R: Into<Self>> BitOrAssign<R> for Flags<E> {
    fn bitor_assign(&mut self, other: R) {
        *self = *self | other;
    }
}

impl<E: Enum, R: Into<Self>> BitAnd<R> for Flags<E> {
    type Output = Self;

    fn bitand(self, other: R) -> Self {
        Self(self.0 & other.into().0, PhantomData)
    }
}

impl<E: Enum, R: Into<Self>> Sub<R> for Flags<E> {
    type Output = Self;

    fn sub(self, other: R) -> Self {
        Self(self.0 & !other.into().0, PhantomData)
    }
}

impl<E: Enum> Default for Flags<E> {
    fn default() -> Self {
        Self::EMPTY
    }
}

// These are written out, as derives would ask the same of `E`.
impl<E> Clone for Flags<E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Flags<E> {}

impl<E> PartialEq for Flags<E> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<E> Eq for Flags<E> {}

impl<E> std::hash::Hash for Flags<E> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<E: Enum> fmt::Debug for Flags<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Enum::keyword)).finish()
    }
}

impl<E: Enum> AttrValue for Flags<E> {
    const CONSTRAINT: AttrConstraint = AttrConstraint::Enum(E::SCHEMA);

    fn into_attr(self, _: &AttrConstraint) -> Attr {
        E::SCHEMA.attr(self.0)
    }

    fn from_attr(attr: &Attr) -> Option<Self> {
        Self::from_bits(E::SCHEMA.value_of(attr)?)
    }
}

impl<E: Enum> From<Flags<E>> for Attr {
    fn from(flags: Flags<E>) -> Attr {
        Attr::of(flags)
    }
}
