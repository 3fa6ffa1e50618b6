//! The functions of formulas, as ops of `arith`, `math` and `complex` for each kind of element.

use std::cmp::Ordering;

use ods_core::prelude::*;

use super::{BinaryFn, ElementwiseKind, TernaryFn, TypeFn, UnaryFn};
use crate::{arith, complex, math};

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Bool,
    Integer,
    Float,
    Complex,
    Other,
}

impl Element {
    fn of(ty: Type) -> Self {
        match ty {
            _ if ty == Type::I1 => Self::Bool,
            _ if ty.is_signless() => Self::Integer,
            _ if ty.is_float() => Self::Float,
            _ if ty.complex_part().is_some_and(Type::is_float) => Self::Complex,
            _ => Self::Other,
        }
    }
}

impl UnaryFn {
    /// Builds this function of `x`. It is an error if that is no float.
    #[track_caller]
    pub fn build(self, b: &mut Builder<'_>, x: Value) -> Result<Value, Diagnostic> {
        let ty = b.type_of(x);
        ensure!(ty.is_float(), "cannot apply `{}` to {ty}: it takes floats", self.keyword());
        Ok(match self {
            Self::Exp => math::exp(b, x),
            Self::Log => math::log(b, x),
            Self::Abs => math::absf(b, x),
            Self::Ceil => math::ceil(b, x),
            Self::Floor => math::floor(b, x),
            Self::Negf => arith::negf(b, x),
            Self::Reciprocal => {
                let one = arith::constant_float(b, ty, 1.0);
                arith::divf(b, one, x)
            }
            Self::Round => math::round(b, x),
            Self::Sqrt => math::sqrt(b, x),
            Self::Rsqrt => math::rsqrt(b, x),
            Self::Square => arith::mulf(b, x, x),
            Self::Tanh => math::tanh(b, x),
            Self::Erf => math::erf(b, x),
        })
    }
}

impl BinaryFn {
    /// Builds this function of `x` and `y`. It is an error if it has no meaning for their type, as `sub` for booleans.
    #[track_caller]
    pub fn build(self, b: &mut Builder<'_>, x: Value, y: Value) -> Result<Value, Diagnostic> {
        use Element::{Bool, Complex, Float, Integer};
        let (name, ty, other) = (self.keyword(), b.type_of(x), b.type_of(y));
        ensure!(ty == other, "cannot apply `{name}` to {ty} and {other}: they should be one type");
        Ok(match (self, Element::of(ty)) {
            (Self::Add, Bool) => arith::ori(b, x, y),
            (Self::Add, Integer) => arith::addi(b, x, y),
            (Self::Add, Float) => arith::addf(b, x, y),
            (Self::Add, Complex) => complex::add(b, x, y),
            (Self::Sub, Integer) => arith::subi(b, x, y),
            (Self::Sub, Float) => arith::subf(b, x, y),
            (Self::Sub, Complex) => complex::sub(b, x, y),
            (Self::Mul, Bool) => arith::andi(b, x, y),
            (Self::Mul, Integer) => arith::muli(b, x, y),
            (Self::Mul, Float) => arith::mulf(b, x, y),
            (Self::Mul, Complex) => complex::mul(b, x, y),
            (Self::Div, Integer) => arith::divsi(b, x, y),
            (Self::Div, Float) => arith::divf(b, x, y),
            (Self::Div, Complex) => complex::div(b, x, y),
            (Self::DivUnsigned, Integer) => arith::divui(b, x, y),
            (Self::MaxSigned, Bool | Integer) => arith::maxsi(b, x, y),
            (Self::MaxSigned, Float) => arith::maximumf(b, x, y),
            (Self::MinSigned, Bool | Integer) => arith::minsi(b, x, y),
            (Self::MinSigned, Float) => arith::minimumf(b, x, y),
            (Self::MaxUnsigned, Integer) => arith::maxui(b, x, y),
            (Self::MinUnsigned, Integer) => arith::minui(b, x, y),
            (Self::Powf, Float) => math::powf(b, x, y),
            _ => bail!("cannot apply `{name}` to {ty}"),
        })
    }
}

impl TernaryFn {
    /// Builds this function. It is an error unless `condition` is an `i1` and the others have one type.
    #[track_caller]
    pub fn build(self, b: &mut Builder<'_>, condition: Value, x: Value, y: Value) -> Result<Value, Diagnostic> {
        let [condition_type, ty, other] = [condition, x, y].map(|value| b.type_of(value));
        ensure!(condition_type.element_or_self() == Type::I1, "cannot `select` by {condition_type}: it takes i1");
        ensure!(ty == other, "cannot `select` between {ty} and {other}: they should be one type");
        Ok(arith::select(b, condition, x, y))
    }
}

impl ElementwiseKind {
    /// How many elements it takes.
    pub fn arity(self) -> usize {
        match self.keyword() {
            name if UnaryFn::from_keyword(name).is_some() => 1,
            name if BinaryFn::from_keyword(name).is_some() => 2,
            _ => 3,
        }
    }

    /// Builds this function of `elements`. It is an error if it has no meaning for them.
    #[track_caller]
    pub fn build(self, b: &mut Builder<'_>, elements: &[Value]) -> Result<Value, Diagnostic> {
        let name = self.keyword();
        match (elements, UnaryFn::from_keyword(name), BinaryFn::from_keyword(name), TernaryFn::from_keyword(name)) {
            (&[x], Some(function), ..) => function.build(b, x),
            (&[x, y], _, Some(function), _) => function.build(b, x, y),
            (&[x, y, z], .., Some(function)) => function.build(b, x, y, z),
            _ => bail!("cannot apply `{name}` to {} elements: it takes {}", elements.len(), self.arity()),
        }
    }
}

impl TypeFn {
    /// Converts the number `x` to `ty`. It is an error if no one step does, as from complex to real.
    #[track_caller]
    pub fn build(self, b: &mut Builder<'_>, x: Value, ty: Type) -> Result<Value, Diagnostic> {
        use Element::{Bool, Complex, Float, Integer};
        let (from, is_signed) = (b.type_of(x), self == Self::CastSigned);
        let part = ty.complex_part().unwrap_or(ty);
        Ok(match (Element::of(from), Element::of(ty), from.width().cmp(&ty.width())) {
            _ if from == ty => x,
            (_, Bool | Integer, _) if from.is_index() => arith::index_cast(b, ty, x),
            (Bool | Integer, Integer, Ordering::Less) if is_signed => arith::extsi(b, ty, x),
            (Bool | Integer, Integer, Ordering::Less) => arith::extui(b, ty, x),
            (Bool | Integer, Bool | Integer, Ordering::Greater) => arith::trunci(b, ty, x),
            (Bool | Integer, Float, _) if is_signed => arith::sitofp(b, ty, x),
            (Bool | Integer, Float, _) => arith::uitofp(b, ty, x),
            (Float, Bool | Integer, _) if is_signed => arith::fptosi(b, ty, x),
            (Float, Bool | Integer, _) => arith::fptoui(b, ty, x),
            (Float, Float, Ordering::Less) => arith::extf(b, ty, x),
            (Float, Float, Ordering::Greater) => arith::truncf(b, ty, x),
            (Bool | Integer | Float, Complex, _) => {
                let (real, zero) = (self.build(b, x, part)?, arith::constant_float(b, part, 0.0));
                complex::create(b, real, zero)
            }
            (Complex, Complex, _) => {
                let (real, imaginary) = (complex::re(b, x), complex::im(b, x));
                let (real, imaginary) = (self.build(b, real, part)?, self.build(b, imaginary, part)?);
                complex::create(b, real, imaginary)
            }
            _ => bail!("cannot convert {from} to {ty}"),
        })
    }
}
