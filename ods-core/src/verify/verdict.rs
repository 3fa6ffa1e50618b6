//! The outcome of a condition, and what constraints on types and on attributes share.
//!
//! A condition has three outcomes, since a predicate may have no code and an unregistered attribute
//! keeps its secrets. Were the unknown simply true, `!check(f)` would refuse everything.

use crate::schema::Bounds;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    No,
    Unknown,
    Yes,
}

use Verdict::{No, Unknown, Yes};

impl From<bool> for Verdict {
    #[inline]
    fn from(holds: bool) -> Self {
        if holds { Yes } else { No }
    }
}

impl Verdict {
    pub fn known(self) -> Option<bool> {
        (self != Unknown).then_some(self == Yes)
    }

    pub fn negated(self) -> Self {
        match self {
            No => Yes,
            Unknown => Unknown,
            Yes => No,
        }
    }

    /// Stops at the first `No`, so a predicate sees only what the conditions before it let through.
    #[inline]
    pub fn all(verdicts: impl Iterator<Item = Self>) -> Self {
        let mut outcome = Yes;
        for verdict in verdicts {
            match verdict {
                No => return No,
                Unknown => outcome = Unknown,
                Yes => {}
            }
        }
        outcome
    }

    #[inline]
    pub fn any(verdicts: impl Iterator<Item = Self>) -> Self {
        Self::all(verdicts.map(Self::negated)).negated()
    }
}

pub(super) fn within(bounds: &[Bounds], value: impl TryInto<i64>) -> bool {
    let value = value.try_into().unwrap_or(i64::MAX);
    bounds.iter().any(|bounds| bounds.contains(value))
}

/// Whether `wanted`, as in `quant` or `quant.uniform`, names what is spelled `dialect.body`.
pub(super) fn is_named(wanted: &str, dialect: &str, body: &str) -> bool {
    let ends_mnemonic = |c: char| !(c.is_ascii_alphanumeric() || "_$.".contains(c));
    match wanted.split_once('.') {
        Some((wanted_dialect, mnemonic)) => {
            wanted_dialect == dialect && body.split(ends_mnemonic).next() == Some(mnemonic)
        }
        None => wanted == dialect,
    }
}
