//! The words of `ods-vocabulary` as static data.

use super::{Bounds, DefDirective, DefSchema, Directive, EnumSchema, FieldRef, Predicate, Select, Typed};
use crate::rewrite::rules::RuleFunction;
use crate::{Attr, Type};

type Text = &'static str;
type List<T> = &'static [T];
type Inner<T> = &'static T;
type TypeTest = Predicate<fn(Type) -> bool>;
type AttrTest = Predicate<fn(&Attr) -> bool>;
type TypeFunction = Predicate<fn(Type) -> Option<Type>>;
type AttrMaker = fn() -> Attr;
type OpCustom = &'static Directive;
type DefCustom = &'static DefDirective;

/// The value of a field that generated code leaves out.
trait Empty {
    const EMPTY: Self;
}

impl Empty for bool {
    const EMPTY: Self = false;
}

impl<T> Empty for List<T> {
    const EMPTY: Self = &[];
}

impl<T> Empty for Option<T> {
    const EMPTY: Self = None;
}

macro_rules! declare {
    (
        $(#[$meta:meta])* enum $name:ident {
            $($(#[$doc:meta])* $variant:ident $(($($field:ident: $kind:ty),*))? $(= $($word:literal)|+)?,)*
        } $(in schema { $($resolved:tt)* } in model $unresolved:tt)?
    ) => {
        $(#[$meta])*
        #[derive(Debug)]
        pub enum $name {
            $($(#[$doc])* $variant $(($($kind),*))?,)*
            $($($resolved)*)?
        }
    };
    ($(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$meta])*
        #[derive(Debug)]
        pub struct $name {
            $($(#[$doc])* pub $field: $kind,)*
        }
    };
    ($(#[$meta:meta])* sparse struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        declare!($(#[$meta])* struct $name { $($(#[$doc])* $field: $kind,)* });

        impl $name {
            #[doc(hidden)]
            pub const EMPTY: Self = Self { $($field: Empty::EMPTY),* };
        }
    };
}

ods_vocabulary::all!(declare);
