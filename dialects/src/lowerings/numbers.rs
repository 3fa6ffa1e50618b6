//! Arithmetic on numbers as Rust expressions, for formulas that are too long to read as one call for each op.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Shl, Shr, Sub};

use ods_core::builtin::unrealized_conversion_cast;
use ods_core::prelude::*;
use ods_core::{BigInt, IntegerAttr};

use super::math::operands::{constant_like, with_element};
use crate::arith::{self, CmpFPredicate, CmpIPredicate, RoundingMode};
use crate::complex;

/// Lends a builder. It is a trait to hide the builder's lifetimes.
trait Lend {
    fn lend(&self, build: &mut dyn FnMut(&mut Builder<'_>));
}

impl Lend for RefCell<&mut Builder<'_>> {
    fn lend(&self, build: &mut dyn FnMut(&mut Builder<'_>)) {
        build(&mut self.borrow_mut());
    }
}

/// An integer or a float, or a vector or ranked tensor of them. Each operator builds its op at once.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    builder: &'a dyn Lend,
    pub value: Value,
}

/// Calls `formula` with the `operands` as numbers.
pub(super) fn compute<const N: usize, R>(
    b: &mut Builder<'_>,
    operands: [Value; N],
    formula: impl FnOnce([Number<'_>; N]) -> R,
) -> R {
    let builder = RefCell::new(b);
    formula(operands.map(|value| Number { builder: &builder, value }))
}

/// The other operand of a number. A Rust number becomes a constant of its neighbour's type.
pub(super) trait Operand: Copy {
    fn beside(self, neighbour: Number<'_>) -> Value;
}

impl Operand for Number<'_> {
    fn beside(self, _: Number<'_>) -> Value {
        self.value
    }
}

impl Operand for f64 {
    fn beside(self, neighbour: Number<'_>) -> Value {
        neighbour.build(|b, model| constant_like(b, model, Attr::float(b.type_of(model).element_or_self(), self)))
    }
}

impl Operand for i128 {
    fn beside(self, neighbour: Number<'_>) -> Value {
        let constant = IntegerAttr::from_big(neighbour.element(), BigInt::from(self));
        neighbour.build(|b, model| constant_like(b, model, constant.into()))
    }
}

impl Number<'_> {
    /// Calls `build` with the builder and this value.
    pub fn build<R>(self, build: impl FnOnce(&mut Builder<'_>, Value) -> R) -> R {
        let (mut build, mut built) = (Some(build), None);
        self.builder.lend(&mut |b| built = build.take().map(|build| build(b, self.value)));
        built.expect("the builder is lent once")
    }

    /// The number that `build` makes of this one.
    pub fn map(self, build: impl FnOnce(&mut Builder<'_>, Value) -> Value) -> Self {
        Self { value: self.build(build), ..self }
    }

    /// The number that `build` makes of this one and another.
    pub fn zip(self, other: impl Operand, build: impl FnOnce(&mut Builder<'_>, Value, Value) -> Value) -> Self {
        let other = other.beside(self);
        self.map(|b, x| build(b, x, other))
    }

    /// A cast to other elements, which `build` makes from the new type and this value.
    pub fn cast(self, element: Type, build: impl FnOnce(&mut Builder<'_>, Type, Value) -> Value) -> Self {
        if self.element() == element { self } else { self.map(|b, x| build(b, with_element(b.type_of(x), element), x)) }
    }

    pub fn element(self) -> Type {
        self.build(|b, x| b.type_of(x).element_or_self())
    }

    /// A constant of this number's type.
    pub fn like(self, constant: impl Operand) -> Self {
        Self { value: constant.beside(self), ..self }
    }

    pub fn cmpi(self, predicate: CmpIPredicate, other: impl Operand) -> Self {
        self.zip(other, |b, x, y| arith::cmpi(b, predicate, x, y))
    }

    pub fn cmpf(self, predicate: CmpFPredicate, other: impl Operand) -> Self {
        self.zip(other, |b, x, y| arith::cmpf(b, predicate, x, y))
    }

    fn compare(self, of_integers: CmpIPredicate, of_floats: CmpFPredicate, other: impl Operand) -> Self {
        if self.element().is_float() { self.cmpf(of_floats, other) } else { self.cmpi(of_integers, other) }
    }

    /// Integers are compared as signed, and a comparison with NaN fails.
    pub fn is_below(self, other: impl Operand) -> Self {
        self.compare(CmpIPredicate::Slt, CmpFPredicate::Olt, other)
    }

    pub fn is_above(self, other: impl Operand) -> Self {
        self.compare(CmpIPredicate::Sgt, CmpFPredicate::Ogt, other)
    }

    pub fn equals(self, other: impl Operand) -> Self {
        self.compare(CmpIPredicate::Eq, CmpFPredicate::Oeq, other)
    }

    pub fn is_nan(self) -> Self {
        self.cmpf(CmpFPredicate::Uno, self)
    }

    /// `yes` where `condition` holds, and this number elsewhere.
    pub fn unless(self, condition: Self, yes: impl Operand) -> Self {
        self.zip(yes, |b, no, yes| arith::select(b, condition.value, yes, no))
    }

    pub fn bitcast(self, element: Type) -> Self {
        self.cast(element, |b, ty, x| arith::bitcast(b, ty, x))
    }

    /// This integer at another width, without a sign.
    pub fn resize(self, element: Type) -> Self {
        match self.element().width() < element.width() {
            true => self.cast(element, |b, ty, x| arith::extui(b, ty, x)),
            false => self.cast(element, |b, ty, x| arith::trunci(b, ty, x)),
        }
    }

    /// This float in any other format, rounded once.
    pub fn convert(self, element: Type, mode: Option<RoundingMode>) -> Self {
        let from = self.element();
        if from == element || from.width() < element.width() {
            return self.cast(element, |b, ty, x| arith::extf(b, ty, x));
        }
        // No op casts between two formats of one width.
        let wide = if from.width() == element.width() { self.convert(Type::F32, None) } else { self };
        wide.cast(element, |b, ty, x| arith::TruncFOp::builder(ty, x).roundingmode(mode).build(b).into())
    }
}

macro_rules! operators {
    ($($name:ident $method:ident: $of_integers:path $(, $of_floats:path)?;)*) => {$(
        impl<T: Operand> $name<T> for Number<'_> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                $(if self.element().is_float() {
                    return self.zip(other, |b, x, y| $of_floats(b, x, y));
                })?
                self.zip(other, |b, x, y| $of_integers(b, x, y))
            }
        }
    )*};
}
operators! {
    Add add: arith::addi, arith::addf;
    Sub sub: arith::subi, arith::subf;
    Mul mul: arith::muli, arith::mulf;
    Div div: arith::divsi, arith::divf;
    BitAnd bitand: arith::andi;
    BitOr bitor: arith::ori;
    Shl shl: arith::shli;
    Shr shr: arith::shrui;
}

impl Neg for Number<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.map(|b, x| arith::negf(b, x))
    }
}

impl Not for Number<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self.zip(-1, |b, x, ones| arith::xori(b, x, ones))
    }
}

/// The type that `arith` computes `ty` in, which has no sign.
pub(super) fn signless(ty: Type) -> Type {
    ty.width().filter(|_| ty.is_integer()).map_or(ty, Type::integer)
}

/// The same bits, as an integer type that differs at most in its sign.
pub(super) fn with_sign(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    if b.type_of(value) == ty { value } else { unrealized_conversion_cast(b, [ty], [value])[0] }
}

/// The zero of an integer, float or complex type.
pub(super) fn zero_attr(ty: Type) -> Attr {
    match ty.complex_part() {
        Some(part) => Attr::array([zero_attr(part), zero_attr(part)]),
        None if ty.is_float() => Attr::float(ty, 0.0),
        None => Attr::int(ty, 0),
    }
}

/// Builds the zero of such a type, or of a vector.
pub(super) fn zero(b: &mut Builder<'_>, ty: Type) -> Value {
    if let Some(part) = ty.complex_part() {
        return complex::constant(b, ty, [zero_attr(part), zero_attr(part)]);
    }
    let element = signless(ty.element_or_self());
    let zero = arith::filled(b, with_element(ty, element), zero_attr(element));
    with_sign(b, zero, ty)
}

/// Whether [`zero`] can build a constant of this type.
pub(super) fn check_numeric(ty: Type) -> Check {
    let scalar = ty.complex_part().unwrap_or(ty.element_or_self());
    ensure!(scalar.is_float() || scalar.is_integer_or_index(), "{ty} is not a type of numbers");
    Ok(())
}
