//! The numbers of a mixed list as constants, and arithmetic on its entries.

use ods_core::prelude::*;

use super::{addi, constant_index, muli};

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

/// The ops of some dialect that compute with sizes, offsets and strides. What is known builds no op.
#[derive(Clone, Copy, Debug)]
pub struct MixedOps {
    /// Builds a number.
    pub constant: fn(&mut Builder<'_>, i64) -> Value,
    /// Builds a sum.
    pub add: fn(&mut Builder<'_>, Value, Value) -> Value,
    /// Builds a product.
    pub mul: fn(&mut Builder<'_>, Value, Value) -> Value,
}

impl MixedOps {
    /// The ops of `arith`, on `index`.
    pub const INDEX: Self =
        Self { constant: |b, x| constant_index(b, x), add: |b, x, y| addi(b, x, y), mul: |b, x, y| muli(b, x, y) };

    /// The value of an entry, which for a number is a new constant.
    pub fn value(&self, b: &mut Builder<'_>, entry: Mixed) -> Value {
        match entry {
            Mixed::Static(number) => (self.constant)(b, number),
            Mixed::Dynamic(value) => value,
        }
    }

    /// `x + y`, which wraps.
    pub fn sum(&self, b: &mut Builder<'_>, x: Mixed, y: Mixed) -> Mixed {
        match (x, y) {
            (Mixed::Static(x), Mixed::Static(y)) => x.wrapping_add(y).into(),
            (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
            _ => {
                let (x, y) = (self.value(b, x), self.value(b, y));
                (self.add)(b, x, y).into()
            }
        }
    }

    /// `x * y`, which wraps.
    pub fn product(&self, b: &mut Builder<'_>, x: Mixed, y: Mixed) -> Mixed {
        match (x, y) {
            (Mixed::Static(x), Mixed::Static(y)) => x.wrapping_mul(y).into(),
            (Mixed::Static(0), _) | (_, Mixed::Static(0)) => 0.into(),
            (Mixed::Static(1), other) | (other, Mixed::Static(1)) => other,
            _ => {
                let (x, y) = (self.value(b, x), self.value(b, y));
                (self.mul)(b, x, y).into()
            }
        }
    }
}
