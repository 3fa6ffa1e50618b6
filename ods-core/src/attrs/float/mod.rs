//! Floats of every format, kept as their bits.

mod decimal;
mod format;
#[cfg(test)]
mod tests;
mod text;

use crate::shared::Shared;
use crate::{FloatKind, Type};
use format::Format;

/// A floating-point number with its type. Two are equal if their bits are.
///
/// Whatever makes one rounds once, to the nearest value and on a tie to the even one. What is too
/// large becomes infinity; in a format without that, NaN; and without either, the largest value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FloatAttr(Repr);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Narrow(Type, u64),
    /// Boxed, so that the rare wide float does not make every attribute larger.
    Wide(Shared<(Type, u128)>),
}

/// A type that is no float is for `Attr::check` to report; until then it holds an `f64`.
fn kind_of(ty: Type) -> FloatKind {
    ty.as_float().unwrap_or(FloatKind::F64)
}

fn convert(bits: u128, from: FloatKind, to: FloatKind) -> u128 {
    if from == to { bits } else { Format::of(to).encode(Format::of(from).decode(bits)) }
}

impl FloatAttr {
    /// The float of this type that is nearest to `value`.
    pub fn new(ty: Type, value: f64) -> FloatAttr {
        let bits = match kind_of(ty) {
            FloatKind::F32 if !value.is_nan() => (value as f32).to_bits().into(),
            kind => convert(value.to_bits().into(), FloatKind::F64, kind),
        };
        Self::from_bits(ty, bits)
    }

    /// The float with these bits. Those beyond the width of the type are ignored.
    #[inline]
    pub fn from_bits(ty: Type, bits: u128) -> FloatAttr {
        let bits = bits & (u128::MAX >> (128 - kind_of(ty).width()));
        FloatAttr(match u64::try_from(bits) {
            Ok(bits) => Repr::Narrow(ty, bits),
            Err(_) => Repr::Wide(Shared::new((ty, bits))),
        })
    }

    /// The float nearest to a decimal number such as `-1.5e3`, or `None` if `text` is not one.
    pub fn parse_decimal(ty: Type, text: &str) -> Option<FloatAttr> {
        decimal::parse(kind_of(ty), text).map(|bits| Self::from_bits(ty, bits))
    }

    /// The floating-point type.
    #[inline]
    pub fn ty(&self) -> Type {
        match &self.0 {
            Repr::Narrow(ty, _) => *ty,
            Repr::Wide(wide) => wide.0,
        }
    }

    /// The bits, in the low end.
    #[inline]
    pub fn bits(&self) -> u128 {
        match &self.0 {
            Repr::Narrow(_, bits) => (*bits).into(),
            Repr::Wide(wide) => wide.1,
        }
    }

    /// The value, which is exact unless the type is `f80` or `f128`.
    pub fn to_f64(&self) -> f64 {
        match kind_of(self.ty()) {
            FloatKind::F32 => f32::from_bits(self.bits() as u32).into(),
            kind => f64::from_bits(convert(self.bits(), kind, FloatKind::F64) as u64),
        }
    }

    /// The float of another type that is nearest to this one.
    #[must_use]
    pub fn convert(&self, ty: Type) -> FloatAttr {
        Self::from_bits(ty, convert(self.bits(), kind_of(self.ty()), kind_of(ty)))
    }

    /// Appends the number as MLIR prints it, without its type. Returns whether it is in hex.
    pub(crate) fn write_text(&self, out: &mut String) -> bool {
        text::write(kind_of(self.ty()), self.bits(), out)
    }
}
