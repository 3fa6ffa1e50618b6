//! Why a computation gives no value.

use std::fmt;

use ods_core::prelude::*;

/// Why an op has no value for some operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Undefined {
    /// The result is poison, as that of too wide a shift is. That is harmless as long as it is not used.
    Poison,
    /// An integer is divided by zero.
    DivisionByZero,
    /// The lowest signed integer is divided by -1.
    DivisionOverflow,
}

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Poison => "the result is poison",
            Self::DivisionByZero => "division by zero",
            Self::DivisionOverflow => "signed division overflows",
        })
    }
}

impl std::error::Error for Undefined {}

impl From<Undefined> for Diagnostic {
    fn from(undefined: Undefined) -> Self {
        Self::new(undefined.to_string())
    }
}
