//! What the names of a rule stand for, and how that is passed to and from the Rust that stands for its C++.

#![allow(missing_docs)]

use crate::schema::AttrConstraint;
use crate::typed::private::holds;
use crate::{Attr, AttrValue, Builder, Diagnostic, Ir, List, Op, Types, Value, Values};

/// What a name of a rule stands for. A number is held as an attribute.
#[derive(Clone, Debug, PartialEq)]
pub enum Bound {
    Op(Op),
    Values(Values),
    Types(Types),
    Attr(Option<Attr>),
}

impl Bound {
    /// An op stands for its results.
    pub(super) fn values(&self, ir: &Ir) -> Option<Values> {
        match self {
            Self::Op(op) => Some(ir.results(*op)),
            Self::Values(values) => Some(values.clone()),
            Self::Attr(None) => Some(Values::new()),
            _ => None,
        }
    }

    pub(super) fn value(&self, ir: &Ir) -> Option<Value> {
        only(&self.values(ir)?)
    }

    /// A value stands for the op that defines it.
    pub(super) fn op(&self, ir: &Ir) -> Option<Op> {
        if let Self::Op(op) = self { Some(*op) } else { ir.defining_op(*self.values(ir)?.first()?) }
    }

    /// A value stands for its type.
    pub(super) fn types(&self, ir: &Ir) -> Option<Types> {
        match self {
            Self::Types(types) => Some(types.clone()),
            Self::Attr(Some(attr)) => attr.as_type().map(Types::from),
            _ => self.values(ir).map(|values| ir.types_of(&values)),
        }
    }

    pub(super) fn attr(&self) -> Option<Attr> {
        match self {
            Self::Attr(attr) => attr.clone(),
            Self::Types(types) => only(types).map(Attr::Type),
            _ => None,
        }
    }

    pub(super) fn is_live(&self, ir: &Ir) -> bool {
        match self {
            Self::Op(op) => ir.is_live(*op),
            Self::Values(values) => values.iter().all(|&value| ir.is_live(value)),
            _ => true,
        }
    }
}

pub(super) fn only<T: Copy>(items: &[T]) -> Option<T> {
    if let [item] = items { Some(*item) } else { None }
}

type Outcome = Result<List<Bound>, Diagnostic>;

/// Takes the arguments, and the constraint of the attribute that is wanted.
pub type RuleFunction = fn(&mut Builder<'_>, &[Bound], &AttrConstraint) -> Outcome;

#[diagnostic::on_unimplemented(
    message = "a rule cannot pass `{Self}` to a function",
    note = "take `Value`, `Values`, `Op`, `Types`, the Rust type of an attribute, or an `Option` of one"
)]
pub trait Argument: Sized {
    fn of(bound: &Bound, ir: &Ir) -> Option<Self>;
}

#[diagnostic::on_unimplemented(
    message = "a rule cannot take `{Self}` from a function",
    note = "return what a function can take, a tuple of two or three such, a `Result` of either, or nothing"
)]
pub trait Returned {
    fn into_bounds(self, wanted: &AttrConstraint) -> Outcome;
}

macro_rules! of_the_ir {
    ($($ty:ty: $read:ident, $bind:expr;)*) => {$(
        impl Argument for $ty {
            fn of(bound: &Bound, ir: &Ir) -> Option<Self> {
                bound.$read(ir)
            }
        }

        impl Returned for $ty {
            fn into_bounds(self, _: &AttrConstraint) -> Outcome {
                Ok([$bind(self)].into_iter().collect())
            }
        }
    )*};
}

of_the_ir! {
    Value: value, |value: Value| Bound::Values(value.into());
    Values: values, Bound::Values;
    Op: op, Bound::Op;
    Types: types, Bound::Types;
}

impl<T: AttrValue> Argument for T {
    fn of(bound: &Bound, ir: &Ir) -> Option<Self> {
        let of_a_value = || only(&bound.types(ir)?).map(Attr::Type);
        T::from_attr(&bound.attr().or_else(of_a_value)?)
    }
}

impl<T: Argument> Argument for Option<T> {
    fn of(bound: &Bound, ir: &Ir) -> Option<Self> {
        if bound.values(ir).is_some_and(|values| values.is_empty()) { Some(None) } else { T::of(bound, ir).map(Some) }
    }
}

impl<T: AttrValue> Returned for T {
    fn into_bounds(self, wanted: &AttrConstraint) -> Outcome {
        let usual = T::CONSTRAINT;
        let attr = self.into_attr(if holds(&usual, wanted) { wanted } else { &usual });
        Ok([Bound::Attr(Some(attr))].into_iter().collect())
    }
}

impl Returned for () {
    fn into_bounds(self, _: &AttrConstraint) -> Outcome {
        Ok([Bound::Attr(None)].into_iter().collect())
    }
}

impl<T: Returned> Returned for Option<T> {
    fn into_bounds(self, wanted: &AttrConstraint) -> Outcome {
        self.map_or_else(|| ().into_bounds(wanted), |inner| inner.into_bounds(wanted))
    }
}

impl<T: Returned> Returned for Result<T, Diagnostic> {
    fn into_bounds(self, wanted: &AttrConstraint) -> Outcome {
        self?.into_bounds(wanted)
    }
}

impl<A: Returned, B: Returned> Returned for (A, B) {
    fn into_bounds(self, wanted: &AttrConstraint) -> Outcome {
        Ok(self.0.into_bounds(wanted)?.into_iter().chain(self.1.into_bounds(wanted)?).collect())
    }
}

impl<A: Returned, B: Returned, C: Returned> Returned for (A, B, C) {
    fn into_bounds(self, wanted: &AttrConstraint) -> Outcome {
        ((self.0, self.1), self.2).into_bounds(wanted)
    }
}

/// `Shape` tells apart the implementations for each signature. `N` is the number of arguments in the rule.
#[diagnostic::on_unimplemented(
    message = "this function does not fit its rule, which passes {N} arguments",
    note = "it should take `&Ir` or `&mut Builder`, and then one parameter for each argument"
)]
pub trait Supplied<Shape, const N: usize> {
    fn call(&self, b: &mut Builder<'_>, arguments: &[Bound], wanted: &AttrConstraint) -> Outcome;
}

fn argument<T: Argument>(arguments: &[Bound], place: usize, ir: &Ir) -> Result<T, Diagnostic> {
    let wrong = || format!("argument {place} of its function is no `{}`", std::any::type_name::<T>()).into();
    T::of(&arguments[place], ir).ok_or_else(wrong)
}

macro_rules! signatures {
    ($($count:literal: $($name:ident $place:literal)*;)*) => {$(
        signatures!(@ $count, Ir, &Ir, $($name $place)*);
        signatures!(@ $count, (), &mut Builder<'_>, $($name $place)*);
    )*};
    (@ $count:literal, $mark:ty, $first:ty, $($name:ident $place:literal)*) => {
        impl<Function, R: Returned, $($name: Argument),*> Supplied<($mark, $($name,)*), $count> for Function
        where
            Function: Fn($first, $($name),*) -> R,
        {
            #[allow(non_snake_case)]
            fn call(&self, b: &mut Builder<'_>, _arguments: &[Bound], wanted: &AttrConstraint) -> Outcome {
                $(let $name = argument(_arguments, $place, b)?;)*
                self(b, $($name),*).into_bounds(wanted)
            }
        }
    };
}

signatures! {
    0: ;
    1: A 0;
    2: A 0 B 1;
    3: A 0 B 1 C 2;
    4: A 0 B 1 C 2 D 3;
    5: A 0 B 1 C 2 D 3 E 4;
    6: A 0 B 1 C 2 D 3 E 4 F 5;
    7: A 0 B 1 C 2 D 3 E 4 F 5 G 6;
    8: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7;
}

pub fn call_supplied<Shape, const N: usize>(
    function: impl Supplied<Shape, N>,
    b: &mut Builder<'_>,
    arguments: &[Bound],
    wanted: &AttrConstraint,
) -> Outcome {
    function.call(b, arguments, wanted)
}
