//! The words of `ods-vocabulary` as data that the checker builds and owns.

use ods_vocabulary::{Bounds, FieldRef, Select, Typed};

use super::{Code, Directive, Predicate, Ref, RuleFunction};

type Text = String;
type List<T> = Vec<T>;
type Inner<T> = Box<T>;
type TypeTest = Predicate;
type AttrTest = Predicate;
type TypeFunction = Predicate;
type AttrMaker = Code;
type OpCustom = Directive;
type DefCustom = Directive;

macro_rules! declare {
    (
        $(#[$meta:meta])* enum $name:ident {
            $($(#[$doc:meta])* $variant:ident $(($($field:ident: $kind:ty),*))? $(= $($word:literal)|+)?,)*
        } $(in schema $resolved:tt in model {
            $($(#[$own_doc:meta])* $own:ident $payload:tt $(= $($own_word:literal)|+)?,)*
        })?
    ) => {
        #[derive(Clone, Debug)]
        pub enum $name {
            $($variant $(($($kind),*))?,)*
            $($($(#[$own_doc])* $own $payload,)*)?
        }

        impl $name {
            /// How a definition spells its variants.
            pub const WORDS: &[&str] = &[$($($($word,)+)?)* $($($($($own_word,)+)?)*)?];
        }
    };
    ($(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        #[derive(Clone, Debug)]
        pub struct $name {
            $(pub $field: $kind,)*
        }
    };
    ($(#[$meta:meta])* sparse struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        #[derive(Clone, Debug, Default)]
        pub struct $name {
            $(pub $field: $kind,)*
        }
    };
}

ods_vocabulary::all!(declare);
