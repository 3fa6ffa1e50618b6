//! Looks through a constraint or a relation, at every depth.

use std::any::Any;

use super::{AttrConstraint, Bounds, FieldRef, Predicate, Ref, Relation, RelationKind, TypeConstraint};

/// A constraint, a relation, or a payload of one.
pub trait Parts {
    /// Adds the constraints and relations that it is or holds.
    fn collect<'a>(&'a self, _found: &mut Vec<&'a dyn Any>) {}

    /// The parts that are a `T`.
    fn parts<T: Any>(&self) -> Vec<&T> {
        let mut found = Vec::new();
        self.collect(&mut found);
        found.into_iter().filter_map(|part| part.downcast_ref()).collect()
    }

    /// The declared items that it names.
    fn items(&self) -> Vec<&Ref> {
        let types = self.parts().into_iter().filter_map(TypeConstraint::item);
        types.chain(self.parts().into_iter().filter_map(AttrConstraint::item)).collect()
    }

    /// The text of each `fixed("..")`.
    fn spelled_types(&self) -> Vec<&str> {
        let parts = self.parts().into_iter();
        parts.filter_map(|it| if let TypeConstraint::Spelled(text) = it { Some(text.as_str()) } else { None }).collect()
    }
}

macro_rules! parts {
    (
        $(#[$meta:meta])* enum $name:ident {
            $($(#[$doc:meta])* $variant:ident $(($($field:ident: $kind:ty),*))? $(= $($word:literal)|+)?,)*
        } $(in schema $resolved:tt in model {
            $($(#[$own_doc:meta])* $own:ident $payload:tt $(= $($own_word:literal)|+)?,)*
        })?
    ) => {
        impl Parts for $name {
            fn collect<'a>(&'a self, found: &mut Vec<&'a dyn Any>) {
                found.push(self);
                match self {
                    $(Self::$variant $(($($field),*))? => { $($($field.collect(found);)*)? })*
                    $($(Self::$own(..))|* => {})?
                }
            }
        }
    };
    ($(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        impl Parts for $name {
            fn collect<'a>(&'a self, found: &mut Vec<&'a dyn Any>) {
                $(self.$field.collect(found);)*
            }
        }
    };
}

ods_vocabulary::constraints!(parts);

impl Parts for Bounds {}
impl Parts for FieldRef {}
impl Parts for Predicate {}
impl Parts for String {}
impl Parts for i64 {}
impl Parts for usize {}

impl<T: Parts> Parts for Vec<T> {
    fn collect<'a>(&'a self, found: &mut Vec<&'a dyn Any>) {
        self.iter().for_each(|item| item.collect(found));
    }
}

impl<T: Parts> Parts for Box<T> {
    fn collect<'a>(&'a self, found: &mut Vec<&'a dyn Any>) {
        T::collect(self, found);
    }
}
