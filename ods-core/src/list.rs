//! The owned list that getters return, so that reading an op never borrows the IR.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::{Type, Value};

/// A list that allocates nothing for up to four items. It dereferences to a slice.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct List<T>(SmallVec<[T; 4]>);

/// A list of values. Arrays of values or of single-result ops, slices and `Vec`s convert into it.
pub type Values = List<Value>;

/// A list of types.
pub type Types = List<Type>;

impl<T> List<T> {
    /// An empty list.
    #[inline]
    pub const fn new() -> Self {
        Self(SmallVec::new_const())
    }

    /// Adds an item at the end.
    #[inline]
    pub fn push(&mut self, item: T) {
        self.0.push(item);
    }

    /// Takes the last item out.
    pub fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    /// Adds an item before the one at `index`.
    pub fn insert(&mut self, index: usize, item: T) {
        self.0.insert(index, item);
    }

    /// Takes the item at `index` out.
    pub fn remove(&mut self, index: usize) -> T {
        self.0.remove(index)
    }

    /// Keeps the items that `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.0.retain(|item| keep(item));
    }

    /// Several times as fast as collecting, for the short lists that getters return.
    #[inline]
    pub(crate) fn from_fn(len: usize, item: impl Fn(usize) -> T) -> Self
    where
        T: Copy,
    {
        match len {
            0 => Self::new(),
            1..=4 => {
                let mut items = [item(0); 4];
                (1..len).for_each(|index| items[index] = item(index));
                Self(SmallVec::from_buf_and_len(items, len))
            }
            _ => Self(SmallVec::from_vec((0..len).map(item).collect())),
        }
    }

    pub(crate) fn splice(&mut self, range: std::ops::Range<usize>, items: &[T])
    where
        T: Copy,
    {
        self.0.drain(range.clone());
        self.0.insert_from_slice(range.start, items);
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for List<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> AsRef<[T]> for List<T> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T> Extend<T> for List<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.0.extend(items);
    }
}

impl<T> FromIterator<T> for List<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        // Lists are short, and `SmallVec` spends more on making room than on the items.
        let mut list = Self::new();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

/// The items of a [`List`], by value.
#[derive(Clone, Debug)]
pub struct ListItems<T>(smallvec::IntoIter<[T; 4]>);

impl<T> Iterator for ListItems<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> DoubleEndedIterator for ListItems<T> {
    fn next_back(&mut self) -> Option<T> {
        self.0.next_back()
    }
}

impl<T> ExactSizeIterator for ListItems<T> {}

impl<T> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = ListItems<T>;

    #[inline]
    fn into_iter(self) -> ListItems<T> {
        ListItems(self.0.into_iter())
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

// The empty array has an impl of its own, so that `[]` needs no annotation.
impl<T> From<[T; 0]> for List<T> {
    fn from(_: [T; 0]) -> Self {
        Self::new()
    }
}

macro_rules! from_arrays {
    ($($len:literal)*) => {$(
        impl<T, U: Into<T>> From<[U; $len]> for List<T> {
            #[inline]
            fn from(items: [U; $len]) -> Self {
                items.into_iter().map(Into::into).collect()
            }
        }
    )*};
}
from_arrays!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);

impl<T, U: Into<T>> From<Vec<U>> for List<T> {
    fn from(items: Vec<U>) -> Self {
        items.into_iter().map(Into::into).collect()
    }
}

impl<T> From<Option<T>> for List<T> {
    fn from(item: Option<T>) -> Self {
        item.into_iter().collect()
    }
}

impl<T: Clone> From<&[T]> for List<T> {
    #[inline]
    fn from(items: &[T]) -> Self {
        Self(items.into())
    }
}

impl<T: Clone, const N: usize> From<&[T; N]> for List<T> {
    fn from(items: &[T; N]) -> Self {
        items[..].into()
    }
}

impl<T: Clone> From<&Vec<T>> for List<T> {
    fn from(items: &Vec<T>) -> Self {
        items[..].into()
    }
}

impl<T: Clone> From<&List<T>> for List<T> {
    fn from(items: &List<T>) -> Self {
        items.clone()
    }
}

impl From<Value> for Values {
    fn from(value: Value) -> Self {
        [value].into()
    }
}

impl<H: crate::OneResult> From<H> for Values {
    fn from(op: H) -> Self {
        Value::from(op).into()
    }
}

impl From<Type> for Types {
    fn from(ty: Type) -> Self {
        [ty].into()
    }
}

impl<T> From<List<T>> for Vec<T> {
    fn from(items: List<T>) -> Self {
        items.0.into_vec()
    }
}

impl<T: PartialEq, const N: usize> PartialEq<[T; N]> for List<T> {
    fn eq(&self, other: &[T; N]) -> bool {
        self[..] == other[..]
    }
}

impl<T: PartialEq> PartialEq<&[T]> for List<T> {
    fn eq(&self, other: &&[T]) -> bool {
        self[..] == other[..]
    }
}

impl<T: PartialEq> PartialEq<Vec<T>> for List<T> {
    fn eq(&self, other: &Vec<T>) -> bool {
        self[..] == other[..]
    }
}
