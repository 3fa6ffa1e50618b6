//! Tells in a constant whether a function of a custom directive has a signature that its wrapper can call.
//!
//! The functions may be generic, and may choose their own list types, so no function pointer describes them. Instead
//! method lookup passes over the impls whose bounds fail, and the type that it ends with holds the verdict. A trait
//! with `#[diagnostic::on_unimplemented]` would be simpler, but cannot be declared under `#![no_implicit_prelude]`.

#![allow(missing_docs)]

use crate::AttrValue;

/// Whether `$function` takes `$first`, or what that coerces to, and then these parameters. `__R` is what it returns.
#[doc(hidden)]
#[macro_export]
macro_rules! __has_signature {
    ($function:path, $first:ty, ($($parameter:ty),*), [$($generic:ident),*], [$($bounds:tt)*]) => {{
        use $crate::__private::signature::{self as __signature, Unfit as _};
        trait __Fits<__P, __R, $($generic),*> {
            fn verdict(&self) -> __signature::Verdict<true> {
                __signature::Verdict
            }
        }
        // This is tried first, as it gives a type to a first parameter that is generic.
        impl<__F, __P, __R, $($generic),*> __Fits<__P, __R, $($generic),*> for &__signature::Probe<__F, __P>
        where
            __F: ::core::ops::FnOnce(__P, $($parameter),*) -> __R,
            $($bounds)*
        {
        }
        impl<__F, __First, __P, __R, $($generic),*> __Fits<__P, __R, $($generic),*> for &&__signature::Probe<__F, __First>
        where
            __F: ::core::ops::FnOnce(__P, $($parameter),*) -> __R,
            $($bounds)*
        {
        }
        __signature::holds(|| (&&__signature::Probe::<_, &mut $first>($function, ::core::marker::PhantomData)).verdict())
    }};
}

#[derive(Debug)]
pub struct Probe<F, First>(pub F, pub std::marker::PhantomData<First>);

#[derive(Debug)]
pub struct Verdict<const FITS: bool>;

/// What method lookup comes to last.
pub trait Unfit {
    fn verdict(&self) -> Verdict<false> {
        Verdict
    }
}

impl<F, First> Unfit for Probe<F, First> {}

pub const fn holds<const FITS: bool>(_: fn() -> Verdict<FITS>) -> bool {
    FITS
}

/// What a parser returns.
pub trait Parses<T> {}

impl<T, E> Parses<T> for Result<T, E> {}

/// What a printer returns.
pub trait Nothing {}

impl Nothing for () {}

/// What both have for an optional attribute.
pub trait OptionalAttr {}

impl<T: AttrValue> OptionalAttr for Option<T> {}
