//! The words of `ods-vocabulary`, and their payloads, from the model into schemas.

use ods_core::{Attr, schema};
use ods_gen::checked;

use super::{Loader, keep, leak, text};

/// A part of the model, which becomes the part `S` of a schema.
pub(super) trait Load<S> {
    /// `None` if it cannot do without Rust.
    fn load(&self, loader: &mut Loader<'_>) -> Option<S>;
}

/// The variants that are `in model`.
pub(super) trait Resolve<S> {
    fn resolve(&self, loader: &mut Loader<'_>) -> Option<S>;
}

macro_rules! load {
    (
        $(#[$meta:meta])* enum $name:ident {
            $($(#[$doc:meta])* $variant:ident $(($($field:ident: $kind:ty),*))? $(= $($word:literal)|+)?,)*
        } $(in schema $resolved:tt in model {
            $($(#[$own_doc:meta])* $own:ident $payload:tt $(= $($own_word:literal)|+)?,)*
        })?
    ) => {
        impl Load<schema::$name> for checked::$name {
            fn load(&self, _loader: &mut Loader<'_>) -> Option<schema::$name> {
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        Some(schema::$name::$variant $(($($field.load(_loader)?),*))?)
                    })*
                    $($(Self::$own(..))|* => self.resolve(_loader),)?
                }
            }
        }
    };
    ($(#[$meta:meta])* $(sparse)? struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        impl Load<schema::$name> for checked::$name {
            fn load(&self, loader: &mut Loader<'_>) -> Option<schema::$name> {
                Some(schema::$name { $($field: self.$field.load(loader)?),* })
            }
        }
    };
}

ods_vocabulary::all!(load);

macro_rules! unchanged {
    ($($ty:ty),*) => {$(
        impl Load<$ty> for $ty {
            fn load(&self, _: &mut Loader<'_>) -> Option<$ty> {
                Some(*self)
            }
        }
    )*};
}

unchanged!(bool, usize, i64, f64, schema::Bounds, schema::FieldRef, schema::Select, schema::Typed);

impl Load<&'static str> for String {
    fn load(&self, _: &mut Loader<'_>) -> Option<&'static str> {
        Some(text(self))
    }
}

impl<S, T: Load<S>> Load<&'static [S]> for Vec<T> {
    fn load(&self, loader: &mut Loader<'_>) -> Option<&'static [S]> {
        self.iter().map(|item| item.load(loader)).collect::<Option<Vec<S>>>().map(leak)
    }
}

impl<S, T: Load<S>> Load<&'static S> for Box<T> {
    fn load(&self, loader: &mut Loader<'_>) -> Option<&'static S> {
        T::load(self, loader).map(keep)
    }
}

impl<S, T: Load<S>> Load<Option<S>> for Option<T> {
    fn load(&self, loader: &mut Loader<'_>) -> Option<Option<S>> {
        self.as_ref().map_or(Some(None), |inner| inner.load(loader).map(Some))
    }
}

/// Its code is not at hand, so its outcome is unknown.
impl<F> Load<schema::Predicate<F>> for checked::Predicate {
    fn load(&self, loader: &mut Loader<'_>) -> Option<schema::Predicate<F>> {
        Some(loader.untested(&self.description))
    }
}

impl Load<fn() -> Attr> for checked::Code {
    fn load(&self, loader: &mut Loader<'_>) -> Option<fn() -> Attr> {
        loader.functions([self]);
        None
    }
}

impl Load<ods_core::__private::RuleFunction> for checked::RuleFunction {
    fn load(&self, loader: &mut Loader<'_>) -> Option<ods_core::__private::RuleFunction> {
        loader.not_checked(&checked::RewriteRule::cause(&format!("the function `{}`", super::code(&self.path))));
        None
    }
}

impl<S> Load<&'static S> for checked::Directive {
    fn load(&self, _: &mut Loader<'_>) -> Option<&'static S> {
        None
    }
}
