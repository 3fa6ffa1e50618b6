//! The words of `ods-vocabulary`, and their payloads, as constant expressions.

use proc_macro2::{Literal as Number, TokenStream};
use quote::{ToTokens, quote};

use super::{Emitter, Sparse, call, common, optional, word};
use crate::checked::*;

/// A part of the model, as the expression for that part of a schema.
pub(crate) trait Emit {
    fn emit(&self, e: &mut Emitter) -> TokenStream;

    /// Whether a sparse struct leaves it out.
    fn is_left_out(&self) -> bool {
        false
    }
}

/// The variants that are `in model`.
pub(super) trait Resolve {
    fn resolve(&self, e: &mut Emitter) -> TokenStream;
}

pub(super) fn variant(name: &str, variant: &str, payload: &[TokenStream]) -> TokenStream {
    let (name, variant) = (word(name), word(variant));
    if payload.is_empty() { quote!(__s::#name::#variant) } else { quote!(__s::#name::#variant(#(#payload),*)) }
}

macro_rules! emit {
    (
        $(#[$meta:meta])* enum $name:ident {
            $($(#[$doc:meta])* $variant:ident $(($($field:ident: $kind:ty),*))? $(= $($word:literal)|+)?,)*
        } $(in schema $resolved:tt in model {
            $($(#[$own_doc:meta])* $own:ident $payload:tt $(= $($own_word:literal)|+)?,)*
        })?
    ) => {
        impl Emit for $name {
            fn emit(&self, _e: &mut Emitter) -> TokenStream {
                if let Some(constant) = common::constant(self) {
                    return constant;
                }
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        variant(stringify!($name), stringify!($variant), &[$($($field.emit(_e)),*)?])
                    })*
                    $($(Self::$own(..))|* => self.resolve(_e),)?
                }
            }
        }
    };
    ($(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        impl Emit for $name {
            fn emit(&self, e: &mut Emitter) -> TokenStream {
                if let Some(constant) = common::constant(self) {
                    return constant;
                }
                Sparse::new(stringify!($name))$(.set(stringify!($field), self.$field.emit(e)))*.finish_whole()
            }
        }
    };
    ($(#[$meta:meta])* sparse struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        impl Emit for $name {
            fn emit(&self, e: &mut Emitter) -> TokenStream {
                Sparse::new(stringify!($name))$(.part(stringify!($field), &self.$field, e))*.finish()
            }

            fn is_left_out(&self) -> bool {
                $(self.$field.is_left_out())&&*
            }
        }
    };
}

ods_vocabulary::all!(emit);

/// `impl Emit` for types whose expression needs no emitter.
macro_rules! plain {
    ($($ty:ty: |$this:ident| $tokens:expr $(, left out if $condition:expr)?;)*) => {$(
        impl Emit for $ty {
            fn emit(&self, _: &mut Emitter) -> TokenStream {
                let $this = self;
                $tokens.into_token_stream()
            }

            $(fn is_left_out(&self) -> bool {
                let $this = self;
                $condition
            })?
        }
    )*};
}

plain! {
    bool: |it| it, left out if !*it;
    String: |it| it, left out if it.is_empty();
    Code: |it| it;
    usize: |it| Number::usize_unsuffixed(*it);
    i64: |it| Number::i64_unsuffixed(*it);
    f64: |it| float(*it);
    Bounds: |it| Sparse::new("Bounds").set("min", Number::i64_unsuffixed(it.min)).set("max", Number::i64_unsuffixed(it.max)).finish_whole();
    FieldRef: |it| as_debug("FieldRef", it);
    Select: |it| as_debug("Select", it);
    DefKind: |it| as_debug("DefKind", it);
    Arity: |it| as_debug("Arity", it), left out if *it == Arity::Single;
    Sizing: |it| as_debug("Sizing", it), left out if *it == Sizing::Fixed;
     Traits: |it| bit_set("Traits", it.bits()), left out if *it == Traits::NONE;
    Effects: |it| bit_set("Effects", it.bits()), left out if *it == Effects::NONE;
}

fn float(value: f64) -> TokenStream {
    let bits = value.to_bits();
    if value.is_finite() { quote!(#value) } else { quote!(f64::from_bits(#bits)) }
}

/// A variant that holds at most numbers, which `Debug` writes as Rust does.
fn as_debug(name: &str, variant: &dyn std::fmt::Debug) -> TokenStream {
    format!("__s::{name}::{variant:?}").parse().expect("a variant with numbers is Rust")
}

fn bit_set(set: &str, bits: impl ToTokens) -> TokenStream {
    variant(set, "from_bits", &[bits.into_token_stream()])
}

impl Emit for Typed {
    fn emit(&self, e: &mut Emitter) -> TokenStream {
        match self {
            Self::Operands(which) => variant("Typed", "Operands", &[which.emit(e)]),
            Self::Results(which) => variant("Typed", "Results", &[which.emit(e)]),
        }
    }
}

impl Emit for Predicate {
    fn emit(&self, _: &mut Emitter) -> TokenStream {
        let test = self.test.as_ref().map(|path| call(path, &quote!(__it))).map(|call| quote!(|__it| #call));
        Sparse::new("Predicate").set("description", &self.description).set("test", optional(test)).finish_whole()
    }
}

impl Emit for RuleFunction {
    fn emit(&self, _: &mut Emitter) -> TokenStream {
        let (path, count) = (&self.path, Number::usize_unsuffixed(self.arguments));
        quote!(|__b, __arguments, __wanted| __p::call_supplied::<_, #count>(#path, __b, __arguments, __wanted))
    }
}

impl<T: Emit> Emit for Vec<T> {
    fn emit(&self, e: &mut Emitter) -> TokenStream {
        let items = self.iter().map(|item| item.emit(e));
        quote!(&[#(#items),*])
    }

    fn is_left_out(&self) -> bool {
        self.is_empty()
    }
}

impl<T: Emit> Emit for Box<T> {
    fn emit(&self, e: &mut Emitter) -> TokenStream {
        let inner = T::emit(self, e);
        quote!(&#inner)
    }

    fn is_left_out(&self) -> bool {
        T::is_left_out(self)
    }
}

impl<T: Emit> Emit for Option<T> {
    fn emit(&self, e: &mut Emitter) -> TokenStream {
        optional(self.as_ref().map(|inner| inner.emit(e)))
    }

    fn is_left_out(&self) -> bool {
        self.is_none()
    }
}
