//! The numbers of a mixed list as constants.

use ods_core::prelude::*;

use super::constant_index;

/// Makes a value of an entry of a mixed list.
pub trait ToValue {
    /// The value, or a new `arith.constant` for a number.
    fn to_value(self, b: &mut Builder<'_>) -> Value;
}

impl ToValue for Mixed {
    #[track_caller]
    fn to_value(self, b: &mut Builder<'_>) -> Value {
        match self {
            Mixed::Static(number) => constant_index(b, number),
            Mixed::Dynamic(value) => value,
        }
    }
}

/// Makes values of all entries of a mixed list.
pub trait ToValues {
    /// Every entry as a value, with a new `arith.constant` for each number.
    fn to_values(&self, b: &mut Builder<'_>) -> Values;
}

impl ToValues for MixedList {
    #[track_caller]
    fn to_values(&self, b: &mut Builder<'_>) -> Values {
        let mut values = Values::new();
        for entry in self {
            values.push(entry.to_value(b));
        }
        values
    }
}
