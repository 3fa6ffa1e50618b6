//! Integers of any width. What decides whether one is inline is its value, not its type, so that
//! `-1 : i16777215` costs no more than `-1 : i8`.

use num_bigint::{BigInt, Sign};

use crate::Type;
use crate::shared::Shared;

/// An integer with its type. A signless one reads as signed, except that `true` is 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerAttr(Repr);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    /// The value, which for an unsigned type is to be read as a `u64`.
    Small(Type, i64),
    /// A value that `Small` cannot hold.
    Big(Shared<(Type, BigInt)>),
}

/// Constants of type `index` have 64 bits.
#[inline]
fn width_of(ty: Type) -> u32 {
    ty.as_integer().map_or(64, |ty| ty.width)
}

impl IntegerAttr {
    /// An integer, cut to the width of its type.
    #[inline]
    pub fn new(ty: Type, value: i64) -> IntegerAttr {
        let value = match width_of(ty) {
            0 => 0,
            width @ 1..=63 if ty.is_unsigned() || ty == Type::I1 => value & !(-1 << width),
            width @ 1..=63 => value << (64 - width) >> (64 - width),
            65.. if value < 0 && ty.is_unsigned() => return Self::from_big(ty, value.into()),
            _ => value,
        };
        IntegerAttr(Repr::Small(ty, value))
    }

    /// An integer, cut to the width of its type.
    pub fn from_u64(ty: Type, value: u64) -> IntegerAttr {
        match width_of(ty) {
            ..=64 => Self::new(ty, value as i64),
            _ => Self::from_big(ty, value.into()),
        }
    }

    /// An integer of any size, cut to the width of its type.
    pub fn from_big(ty: Type, mut value: BigInt) -> IntegerAttr {
        let width = width_of(ty);
        if width <= 64 {
            return Self::new(ty, low_bits(&value) as i64);
        }
        let unsigned = ty.is_unsigned();
        if value.bits() >= width.into() || unsigned && value.sign() == Sign::Minus {
            let modulus = BigInt::from(1) << width;
            value &= &modulus - 1;
            if !unsigned && value.bit((width - 1).into()) {
                value -= modulus;
            }
        }
        let small = match unsigned {
            true => u64::try_from(&value).ok().map(|value| value as i64),
            false => i64::try_from(&value).ok(),
        };
        IntegerAttr(match small {
            Some(small) => Repr::Small(ty, small),
            None => Repr::Big(Shared::new((ty, value))),
        })
    }

    /// The type: an integer type or `index`.
    #[inline]
    pub fn ty(&self) -> Type {
        match &self.0 {
            Repr::Small(ty, _) => *ty,
            Repr::Big(big) => big.0,
        }
    }

    /// Whether no bit is set.
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(_, 0))
    }

    /// The value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(ty, value) if value >= 0 || !ty.is_unsigned() => Some(value),
            _ => None,
        }
    }

    /// The bits read as an unsigned number, if that fits: 255 for `-1 : i8`.
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            &Repr::Small(ty, value) => match width_of(ty) {
                width @ ..=63 => Some(value as u64 & !(u64::MAX << width)),
                65.. if value < 0 && !ty.is_unsigned() => None,
                _ => Some(value as u64),
            },
            Repr::Big(big) => u64::try_from(&big.1).ok(),
        }
    }

    /// The value, whatever its size.
    pub fn to_big(&self) -> BigInt {
        match &self.0 {
            &Repr::Small(ty, value) if ty.is_unsigned() => (value as u64).into(),
            &Repr::Small(_, value) => value.into(),
            Repr::Big(big) => big.1.clone(),
        }
    }

    /// Reads the bits from little-endian bytes.
    pub(super) fn from_le_bytes(ty: Type, bytes: &[u8]) -> IntegerAttr {
        if bytes.len() > 8 {
            return Self::from_big(ty, BigInt::from_bytes_le(Sign::Plus, bytes));
        }
        let mut word = [0; 8];
        word[..bytes.len()].copy_from_slice(bytes);
        Self::new(ty, i64::from_le_bytes(word))
    }

    /// Appends the bits as little-endian bytes, the last one filled up with zeros.
    pub(super) fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let width = width_of(self.ty()) as usize;
        let end = out.len() + width.div_ceil(8);
        let negative = match &self.0 {
            Repr::Small(ty, value) => {
                out.extend_from_slice(&value.to_le_bytes());
                *value < 0 && !ty.is_unsigned()
            }
            Repr::Big(big) => {
                out.extend(big.1.to_signed_bytes_le());
                big.1.sign() == Sign::Minus
            }
        };
        out.resize(end, if negative { 0xFF } else { 0 });
        if !width.is_multiple_of(8) {
            out[end - 1] &= !(0xFF << (width % 8));
        }
    }
}

/// The lowest 64 bits in two's complement.
fn low_bits(value: &BigInt) -> u64 {
    let magnitude = value.iter_u64_digits().next().unwrap_or(0);
    if value.sign() == Sign::Minus { magnitude.wrapping_neg() } else { magnitude }
}
