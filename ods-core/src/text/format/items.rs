//! What the generated wrapper of a custom directive needs to turn a field into a plain argument.

use crate::schema::AttrField;
use crate::syntax::Parsed;
use crate::typed::fields;
use crate::{Attr, AttrValue, List};

/// The contents of one field. The wrapper knows its arity, and calls the method for it.
#[derive(Debug)]
pub struct Items<T>(pub(super) List<T>);

impl<T: Copy> Items<T> {
    /// The item of a single field of an op that verifies.
    pub fn one(self) -> T {
        self.0[0]
    }

    /// The item of a single field, which a text may have skipped.
    pub fn try_one(self) -> Parsed<T> {
        self.optional().ok_or_else(|| "refers to a part of its syntax that is missing".into())
    }

    /// The item of an optional field.
    pub fn optional(self) -> Option<T> {
        self.0.first().copied()
    }

    /// The items of a variadic field.
    pub fn many<C: FromIterator<T>>(self) -> C {
        self.0.into_iter().collect()
    }

    /// The lists of a field that is a list of lists.
    pub fn lists<C: FromIterator<T>>(self, lengths: Vec<usize>) -> Vec<C> {
        let mut items = self.0.into_iter();
        lengths.into_iter().map(|length| items.by_ref().take(length).collect()).collect()
    }
}

/// The plain value of an attribute that may be absent.
pub(super) fn decode_optional<T: AttrValue>(field: &AttrField, attr: Option<&Attr>) -> Result<Option<T>, String> {
    attr.map(|attr| fields::decode(field, Some(attr))).transpose()
}

/// A value that a custom printer was to be given. What verifies has the kind that its constraint
/// says, so a failure is a mistake in the function's signature.
#[track_caller]
pub(super) fn for_printer<T>(decoded: Result<T, String>) -> T {
    decoded.unwrap_or_else(|problem| {
        let wanted = std::any::type_name::<T>();
        panic!("the printer of a custom directive takes a `{wanted}`, which does not fit: {problem}")
    })
}
