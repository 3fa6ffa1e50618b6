//! The numbers of a mixed list as constants.

use ods_core::prelude::*;

use super::constant_index;
use crate::support::mixed::{Mixed, MixedList};

impl Mixed {
    /// The value, or a new `arith.constant` for a number.
    #[track_caller]
    pub fn to_value(self, b: &mut Builder<'_>) -> Value {
        match self {
            Mixed::Static(number) => constant_index(b, number),
            Mixed::Dynamic(value) => value,
        }
    }
}

impl MixedList {
    /// Every entry as a value, with a new `arith.constant` for each number.
    #[track_caller]
    pub fn to_values(&self, b: &mut Builder<'_>) -> Values {
        let mut values = Values::new();
        for entry in self {
            values.push(entry.to_value(b));
        }
        values
    }
}
