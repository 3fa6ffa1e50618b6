//! Lists in which some numbers are known and the others are values, such as `[1, %n]`.
//!
//! An op stores such a list in two places: its values as operands, and all its entries as an array in which
//! [`DYNAMIC`] stands for the next value. Typed accessors and builders see one [`MixedList`].

use std::ops::{Deref, DerefMut};

use crate::{Attr, DYNAMIC, DenseArrayAttr, Ir, List, Op, OpState, Type, Value, Values};

/// A size, an offset or a stride: a number, or a value of type `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    /// A number.
    Static(i64),
    /// A value.
    Dynamic(Value),
}

impl Mixed {
    /// The number, if it is static.
    pub fn as_static(self) -> Option<i64> {
        if let Mixed::Static(number) = self { Some(number) } else { None }
    }

    /// The value, if it is dynamic.
    pub fn as_dynamic(self) -> Option<Value> {
        if let Mixed::Dynamic(value) = self { Some(value) } else { None }
    }

    /// The number, if it is static or the result of a constant op.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Mixed::Static(number) => Some(number),
            Mixed::Dynamic(value) => ir.constant(value)?.as_i64(),
        }
    }
}

impl From<Value> for Mixed {
    fn from(value: Value) -> Self {
        Mixed::Dynamic(value)
    }
}

impl From<i64> for Mixed {
    fn from(number: i64) -> Self {
        Mixed::Static(number)
    }
}

/// An integer literal with no suffix is an `i32`.
impl From<i32> for Mixed {
    fn from(number: i32) -> Self {
        Mixed::Static(number.into())
    }
}

/// A count or a position. One too large for `i64` saturates.
impl From<usize> for Mixed {
    fn from(number: usize) -> Self {
        Mixed::Static(number.try_into().unwrap_or(i64::MAX))
    }
}

/// A list of [`Mixed`]. It dereferences to a slice.
///
/// Arrays, slices and `Vec`s of numbers or of values convert into it, and [`mixed!`](crate::mixed!) makes one of both.
///
/// ```
/// use ods_core::prelude::*;
///
/// let mut ir = Ir::new();
/// let b = &mut Builder::new(&mut ir);
/// let n = ods_core::builtin::unrealized_conversion_cast(b, [Type::INDEX], [])[0];
/// let sizes = mixed![4, n];
/// assert_eq!(sizes.split(), (Values::from(n), vec![4, DYNAMIC]));
/// assert_eq!(MixedList::join(&[n], &[4, DYNAMIC]), sizes);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MixedList(List<Mixed>);

/// A [`MixedList`] of numbers and values, as in `mixed![0, i, 4]`.
#[macro_export]
macro_rules! mixed {
    ($($entry:expr),* $(,)?) => {
        $crate::MixedList::from([$($crate::Mixed::from($entry)),*])
    };
}

impl MixedList {
    /// `count` times the same entry.
    pub fn repeat(entry: impl Into<Mixed>, count: usize) -> Self {
        std::iter::repeat_n(entry.into(), count).collect()
    }

    /// The list that an op stores as these two fields. Where values run out, [`DYNAMIC`] stays.
    pub fn join(values: &[Value], statics: &[i64]) -> Self {
        let mut values = values.iter().copied();
        let entry = |&number: &i64| {
            let value = if number == DYNAMIC { values.next() } else { None };
            value.map_or(Mixed::Static(number), Mixed::Dynamic)
        };
        statics.iter().map(entry).collect()
    }

    /// The two fields that an op stores it as: [`values`](Self::values) and [`statics`](Self::statics).
    pub fn split(&self) -> (Values, Vec<i64>) {
        (self.values(), self.statics())
    }

    /// The dynamic entries.
    pub fn values(&self) -> Values {
        self.iter().filter_map(|entry| entry.as_dynamic()).collect()
    }

    /// Every entry as a number, with [`DYNAMIC`] for a value. For a list of sizes, this is the shape.
    pub fn statics(&self) -> Vec<i64> {
        self.iter().map(|entry| entry.as_static().unwrap_or(DYNAMIC)).collect()
    }

    /// The same list, with a number for each value that is a constant and not negative.
    #[must_use]
    pub fn with_constants(&self, ir: &Ir) -> Self {
        self.iter()
            .map(|&entry| entry.constant(ir).filter(|&number| number >= 0).map_or(entry, Mixed::Static))
            .collect()
    }

    /// The same list of sizes, with those that `shape` knows as numbers.
    #[must_use]
    pub fn refined_by(&self, shape: &[i64]) -> Self {
        self.iter().zip(shape).map(|(&entry, &size)| if size == DYNAMIC { entry } else { size.into() }).collect()
    }

    fn statics_attr(&self) -> Attr {
        DenseArrayAttr::from_i64s(Type::I64, &self.statics()).into()
    }

    /// Adds an entry at the end.
    pub fn push(&mut self, entry: impl Into<Mixed>) {
        self.0.push(entry.into());
    }
}

impl Deref for MixedList {
    type Target = [Mixed];

    fn deref(&self) -> &[Mixed] {
        &self.0
    }
}

impl DerefMut for MixedList {
    fn deref_mut(&mut self) -> &mut [Mixed] {
        &mut self.0
    }
}

impl<T: Into<Mixed>> FromIterator<T> for MixedList {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        Self(entries.into_iter().map(Into::into).collect())
    }
}

impl IntoIterator for MixedList {
    type Item = Mixed;
    type IntoIter = crate::iter::ListItems<Mixed>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a MixedList {
    type Item = &'a Mixed;
    type IntoIter = std::slice::Iter<'a, Mixed>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

// Going through `List` lets `[]` convert with no annotation.
impl<T, const N: usize> From<[T; N]> for MixedList
where
    List<Mixed>: From<[T; N]>,
{
    fn from(entries: [T; N]) -> Self {
        Self(entries.into())
    }
}

macro_rules! from_lists {
    (owned: $($owned:ty),*; borrowed: $($borrowed:ty),*) => {
        $(impl<T: Into<Mixed>> From<$owned> for MixedList {
            fn from(entries: $owned) -> Self {
                entries.into_iter().collect()
            }
        })*
        $(impl<T: Into<Mixed> + Copy> From<$borrowed> for MixedList {
            fn from(entries: $borrowed) -> Self {
                entries.iter().copied().collect()
            }
        })*
    };
}
from_lists!(owned: Vec<T>, List<T>; borrowed: &[T], &Vec<T>, &List<T>);

impl From<&MixedList> for MixedList {
    fn from(list: &MixedList) -> Self {
        list.clone()
    }
}

/// # Mixed lists
impl Ir {
    /// The entries of an operand field that is a mixed list. Any other field has only values.
    #[track_caller]
    pub fn mixed_field(&self, op: Op, field: usize) -> MixedList {
        let values = self.operand_field(op, field);
        match self.schema(op).operands[field].statics {
            Some(statics) => MixedList::join(&values, &self.attr_field_value::<Vec<i64>>(op, statics)),
            None => values.into(),
        }
    }

    /// Replaces the entries of an operand field that is a mixed list.
    ///
    /// # Panics
    /// If the field is not one.
    #[track_caller]
    pub fn set_mixed_field(&mut self, op: Op, field: usize, list: &MixedList) {
        let statics = self.schema(op).operands[field].statics.expect("the field is not a mixed list");
        self.set_operand_field(op, field, &list.values());
        self.set_attr_field(op, statics, Some(list.statics_attr()));
    }
}

impl OpState<'_> {
    /// Sets the entries of an operand field that is a mixed list.
    ///
    /// # Panics
    /// If the field is not one.
    #[track_caller]
    pub fn set_mixed(&mut self, field: usize, list: &MixedList) -> &mut Self {
        let statics = self.schema().operands[field].statics.expect("the field is not a mixed list");
        self.set_attr(statics, Some(list.statics_attr())).set_operands(field, &list.values())
    }
}
