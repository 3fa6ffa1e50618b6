//! Arithmetic on indices as Rust expressions, and the loops and accesses that take them.
//!
//! A [`Term`] builds nothing until it is used, so it needs no builder, and what is known of it folds away.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Rem, Sub};
use std::rc::Rc;

use ods_core::prelude::*;

use crate::arith::{self, CmpIPredicate, ToValue};
use crate::{memref, scf};

type Build = fn(&mut Builder<'_>, Value, Value) -> Value;

/// An index that is not negative, or a condition on such indices.
#[derive(Clone)]
pub(super) enum Term {
    Leaf(Mixed),
    Binary(Build, Rc<[Term; 2]>),
}

impl<T: Into<Mixed>> From<T> for Term {
    fn from(leaf: T) -> Self {
        Self::Leaf(leaf.into())
    }
}

/// Starts an expression, as in `ix(row) * width + column`.
pub(super) fn ix(leaf: impl Into<Term>) -> Term {
    leaf.into()
}

impl Term {
    pub fn known(&self) -> Option<i64> {
        if let Self::Leaf(leaf) = self { leaf.as_static() } else { None }
    }

    pub fn mixed(&self, b: &mut Builder<'_>) -> Mixed {
        match self {
            Self::Leaf(leaf) => *leaf,
            Self::Binary(build, sides) => {
                let (x, y) = (sides[0].value(b), sides[1].value(b));
                build(b, x, y).into()
            }
        }
    }

    pub fn value(&self, b: &mut Builder<'_>) -> Value {
        self.mixed(b).to_value(b)
    }

    fn with(self, other: impl Into<Term>, build: Build) -> Self {
        Self::Binary(build, Rc::new([self, other.into()]))
    }

    pub fn min(self, other: impl Into<Term>) -> Self {
        self.with(other, |b, x, y| arith::minui(b, x, y))
    }

    pub fn max(self, other: impl Into<Term>) -> Self {
        self.with(other, |b, x, y| arith::maxui(b, x, y))
    }

    pub fn below(self, other: impl Into<Term>) -> Self {
        self.with(other, |b, x, y| arith::cmpi(b, CmpIPredicate::Ult, x, y))
    }

    pub fn at_most(self, other: impl Into<Term>) -> Self {
        self.with(other, |b, x, y| arith::cmpi(b, CmpIPredicate::Ule, x, y))
    }

    pub fn equals(self, other: impl Into<Term>) -> Self {
        self.with(other, |b, x, y| arith::cmpi(b, CmpIPredicate::Eq, x, y))
    }

    /// `yes` if this condition holds, and `no` if not.
    pub fn choose(&self, b: &mut Builder<'_>, yes: impl Into<Term>, no: impl Into<Term>) -> Value {
        let (condition, yes, no) = (self.value(b), yes.into().value(b), no.into().value(b));
        arith::select(b, condition, yes, no)
    }
}

/// Each operator with the right and the left operand that change nothing, what folds it, and what builds it.
macro_rules! operators {
    ($($name:ident $method:ident: $right:expr, $left:expr, $fold:expr, $build:path;)*) => {$(
        impl<T: Into<Term>> $name<T> for Term {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                let other = other.into();
                let fold: fn(i64, i64) -> Option<i64> = $fold;
                match (self.known(), other.known()) {
                    (Some(x), Some(y)) if let Some(number) = fold(x, y) => number.into(),
                    (_, y @ Some(_)) if y == $right => self,
                    (x @ Some(_), _) if x == $left => other,
                    _ => self.with(other, |b, x, y| $build(b, x, y)),
                }
            }
        }
    )*};
}
operators! {
    Add add: Some(0), Some(0), i64::checked_add, arith::addi;
    Sub sub: Some(0), None, i64::checked_sub, arith::subi;
    Mul mul: Some(1), Some(1), i64::checked_mul, arith::muli;
    Div div: Some(1), None, i64::checked_div, arith::divui;
    Rem rem: None, None, i64::checked_rem, arith::remui;
    BitAnd bitand: None, None, |_, _| None, arith::andi;
    BitOr bitor: None, None, |_, _| None, arith::ori;
}

/// Runs `body` for each index from `start` to below `end`, and gives the last carried values.
pub(super) fn fold_range<R: Into<Values>>(
    b: &mut Builder<'_>,
    start: impl Into<Term>,
    end: impl Into<Term>,
    inits: impl Into<Values>,
    body: impl FnOnce(&mut Builder<'_>, Value, &[Value]) -> R,
) -> Values {
    let (start, end) = (start.into().value(b), end.into().value(b));
    scf::for_loop(b, start, end, 1, inits, |b, at, carried| -> Values { body(b, at, carried).into() })
}

/// Runs `body` for each index from `start` to below `end`.
pub(super) fn for_range(
    b: &mut Builder<'_>,
    start: impl Into<Term>,
    end: impl Into<Term>,
    body: impl FnOnce(&mut Builder<'_>, Value),
) {
    fold_range(b, start, end, [], |b, at, _| {
        body(b, at);
        Values::new()
    });
}

/// Runs `body` for each point of a box, in row-major order. A box of no dimensions has one point.
pub(super) fn fold_points(
    b: &mut Builder<'_>,
    sizes: &MixedList,
    inits: &[Value],
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> Values,
) -> Values {
    if sizes.is_empty() {
        return body(b, &[], inits);
    }
    let [zeros, ones] = [0, 1].map(|number| MixedList::repeat(number, sizes.len()));
    scf::loop_nest(b, zeros, sizes, ones, inits, body)
}

/// What `body` gives if the condition holds, and `otherwise` if not. No condition always holds.
pub(super) fn guard(
    b: &mut Builder<'_>,
    condition: impl Into<Option<Term>>,
    otherwise: &[Value],
    body: impl FnOnce(&mut Builder<'_>) -> Values,
) -> Values {
    let Some(condition) = condition.into() else { return body(b) };
    let condition = condition.value(b);
    if otherwise.is_empty() {
        scf::if_then(b, condition, |b| drop(body(b)));
        return Values::new();
    }
    scf::if_else(b, condition, body, |_| Values::from(otherwise))
}

/// The condition that all of these hold, if there are any.
pub(super) fn all(conditions: impl IntoIterator<Item = Term>) -> Option<Term> {
    conditions.into_iter().reduce(|first, second| first & second)
}

/// A new `memref<?xT>`.
pub(super) fn array(b: &mut Builder<'_>, len: impl Into<Term>, element: Type) -> Value {
    let len = len.into().value(b);
    memref::alloc(b, [len], element)
}

pub(super) fn load(b: &mut Builder<'_>, array: Value, at: impl Into<Term>) -> Value {
    let at = at.into().value(b);
    memref::load(b, array, [at])
}

pub(super) fn store(b: &mut Builder<'_>, value: impl Into<Term>, array: Value, at: impl Into<Term>) {
    let (value, at) = (value.into().value(b), at.into().value(b));
    memref::store(b, value, array, [at]);
}

/// The position of a point in row-major order.
pub(super) fn position_of(point: &[Value], sizes: &[Mixed]) -> Term {
    let mut axes = point.iter().zip(sizes);
    let first = axes.next().map_or(ix(0), |(&index, _)| ix(index));
    axes.fold(first, |position, (&index, &size)| position * size + index)
}

/// The point that has this position in row-major order.
pub(super) fn point_at(b: &mut Builder<'_>, position: impl Into<Term>, sizes: &[Mixed]) -> Values {
    let Some((_, inner)) = sizes.split_first() else { return Values::new() };
    let (mut rest, mut point) = (position.into().value(b), Values::new());
    for &size in inner.iter().rev() {
        point.push((ix(rest) % size).value(b));
        rest = (ix(rest) / size).value(b);
    }
    point.push(rest);
    point.reverse();
    point
}
