//! Closures that fill regions, and may fail.
//!
//! The type that a closure returns decides the type that its builder function returns. So there is one `for_loop`, and
//! no `try_for_loop` beside it.

use std::cell::RefCell;
use std::convert::Infallible;

use super::{Builder, Op, Value};
use crate::{Diagnostic, Location, Values};

/// What the closure for a body may return, where the body's terminator needs a `T`.
///
/// It is the `T` itself, or a `Result` of it with a [`Diagnostic`], so that the closure can use `?`. For [`Values`] it
/// is anything that converts into them, or `()`.
#[diagnostic::on_unimplemented(
    message = "this body cannot return `{Self}`",
    note = "return `{T}` (for a list of values an array or `()` will do), or a `Result` of it with a `Diagnostic`"
)]
pub trait BodyResult<T = Values> {
    /// [`Diagnostic`], or `Infallible` for a closure that cannot fail.
    type Error: BodyError;

    /// What the terminator needs, or why there is none.
    fn into_result(self) -> Result<T, Self::Error>;
}

/// How a body can fail: with a [`Diagnostic`], or not at all.
pub trait BodyError: Sized {
    /// `Result<U, Diagnostic>`, or a plain `U`.
    type Or<U>;

    /// Takes off a `Result` that cannot be an error.
    fn wrap<U>(result: Result<U, Self>) -> Self::Or<U>;
}

/// What a builder function returns, if its closure returns `R`: a `U`, which is in a `Result` if `R` is one.
pub type Built<R, U, T = Values> = <<R as BodyResult<T>>::Error as BodyError>::Or<U>;

impl BodyError for Infallible {
    type Or<U> = U;

    fn wrap<U>(Ok(built): Result<U, Self>) -> U {
        built
    }
}

impl BodyError for Diagnostic {
    type Or<U> = Result<U, Diagnostic>;

    fn wrap<U>(result: Result<U, Self>) -> Result<U, Self> {
        result
    }
}

macro_rules! infallible {
    ($([$($generics:tt)*] $from:ty => $to:ty, $convert:expr;)*) => {$(
        impl<$($generics)*> BodyResult<$to> for $from {
            type Error = Infallible;

            fn into_result(self) -> Result<$to, Infallible> {
                Ok(($convert)(self))
            }
        }
    )*};
}

infallible! {
    [V: Into<Values>] V => Values, V::into;
    [] () => Values, |()| Values::new();
    [] () => (), |()| ();
    [] Value => Value, |value| value;
    [V: Into<Values>] (Value, V) => (Value, Values), |(first, rest): Self| (first, rest.into());
}

impl<T, R: BodyResult<T, Error = Infallible>> BodyResult<T> for Result<R, Diagnostic> {
    type Error = Diagnostic;

    fn into_result(self) -> Result<T, Diagnostic> {
        self.map(|returned| Infallible::wrap(returned.into_result()))
    }
}

/// Runs the closures for the bodies of one op, ends each with its terminator, and erases the op if one fails.
///
/// ```
/// # use ods_core::{prelude::*, Bodies, BodyResult, Built, OpState};
/// fn scope<R: BodyResult>(b: &mut Builder, body: impl FnOnce(&mut Builder) -> R) -> Built<R, Op> {
///     let bodies = Bodies::new(b);
///     let end = |b: &mut Builder, values| {
///         let mut end = OpState::unregistered("toy.end");
///         end.set_all_operands(values);
///         end.build(b)
///     };
///     let mut scope = OpState::unregistered("toy.scope");
///     scope.set_body(0, [], |b, _| bodies.fill(b, body, end));
///     let op = scope.build(b);
///     bodies.finish(b, op, |_| op)
/// }
///
/// let mut ir = Ir::new();
/// let b = &mut Builder::new(&mut ir);
/// let op: Op = scope(b, |_| ());
/// assert_eq!(b.descendants(b.region(op, 0)).count(), 1);
/// assert!(scope(b, |_| -> Check { bail!("not this time") }).is_err());
/// ```
#[derive(Debug)]
#[must_use = "a failure is lost unless `finish` is called"]
pub struct Bodies<E> {
    location: Location,
    failure: RefCell<Option<E>>,
}

impl<E: BodyError> Bodies<E> {
    /// Starts an op. Its terminators get the location that it gets.
    #[track_caller]
    pub fn new(b: &Builder<'_>) -> Self {
        Self { location: b.next_location(), failure: RefCell::new(None) }
    }

    /// Runs `body` where `b` points, and gives what it returns to `terminate`. After a failure it does nothing.
    pub fn fill<T, R: BodyResult<T, Error = E>, Terminator>(
        &self,
        b: &mut Builder<'_>,
        body: impl FnOnce(&mut Builder<'_>) -> R,
        terminate: impl FnOnce(&mut Builder<'_>, T) -> Terminator,
    ) {
        if self.failure.borrow().is_some() {
            return;
        }
        match body(b).into_result() {
            Ok(returned) => drop(b.with_location(self.location.clone(), |b| terminate(b, returned))),
            Err(failure) => *self.failure.borrow_mut() = Some(failure),
        }
    }

    /// Gives what `output` makes of the finished `op`, or erases it and gives the failure.
    #[track_caller]
    pub fn finish<U>(
        self,
        b: &mut Builder<'_>,
        op: impl Into<Op>,
        output: impl FnOnce(&mut Builder<'_>) -> U,
    ) -> E::Or<U> {
        E::wrap(match self.failure.into_inner() {
            None => Ok(output(b)),
            Some(failure) => {
                b.erase(op);
                Err(failure)
            }
        })
    }
}
