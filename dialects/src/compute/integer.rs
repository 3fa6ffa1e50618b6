//! Integer kernels. A formula is written once, over whole numbers that never overflow, and its result is cut to the
//! width of the type. It runs on an `i128` for words and on a `BigInt` for the rest.

use std::ops::{BitAnd, Shl, Shr};

use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use ods_core::prelude::*;
use ods_core::{BigInt, FloatAttr, IntegerAttr};

use super::{Kernel, Signature, Undefined, word};

/// What formulas compute with.
pub(crate) trait Whole:
    Integer
    + Signed
    + ToPrimitive
    + Clone
    + From<u32>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAnd<Output = Self>
{
    /// The number of bits up to the highest one of a number that is not negative.
    fn length(&self) -> u32;
    /// The number of ones in a number that is not negative.
    #[cfg(feature = "math")]
    fn ones(&self) -> u32;
}

impl Whole for i128 {
    fn length(&self) -> u32 {
        Self::BITS - self.leading_zeros()
    }

    #[cfg(feature = "math")]
    fn ones(&self) -> u32 {
        self.count_ones()
    }
}

impl Whole for BigInt {
    fn length(&self) -> u32 {
        self.bits() as u32
    }

    #[cfg(feature = "math")]
    fn ones(&self) -> u32 {
        self.magnitude().count_ones() as u32
    }
}

/// What a formula may return.
pub(crate) trait Outcome<N> {
    fn number(self) -> Result<N, Undefined>;
}

impl<N: Whole> Outcome<N> for N {
    #[inline]
    fn number(self) -> Result<N, Undefined> {
        Ok(self)
    }
}

impl<N: Whole> Outcome<N> for bool {
    #[inline]
    fn number(self) -> Result<N, Undefined> {
        Ok(u32::from(self).into())
    }
}

impl<N: Whole> Outcome<N> for Result<N, Undefined> {
    #[inline]
    fn number(self) -> Result<N, Undefined> {
        self
    }
}

pub(crate) fn width_of(ty: Type) -> u32 {
    word::width(ty).unwrap_or(64)
}

/// The bits of an integer attribute, read as signed or as unsigned.
pub(crate) fn read(integer: &Attr, is_signed: bool) -> BigInt {
    let Attr::Integer(integer) = integer else { return BigInt::ZERO };
    let (value, width) = (integer.to_big(), width_of(integer.ty()));
    match value.is_negative() {
        true if !is_signed => value + (BigInt::from(1) << width),
        false if is_signed && width > 0 && value.length() == width => value - (BigInt::from(1) << width),
        _ => value,
    }
}

/// The kernel of one formula, given for both kinds of number. It also receives the width of the first input.
pub(crate) fn kernel<const SIGNED: bool, const N: usize, A: Outcome<i128>, B: Outcome<BigInt>>(
    signature: Signature,
    narrow: impl Fn([i128; N], u32) -> A + Send + Sync + 'static,
    wide: impl Fn([BigInt; N], u32) -> B + Send + Sync + 'static,
) -> Kernel {
    let (width, output) = (width_of(signature.inputs[0]), signature.output);
    if !signature.has_only_words() {
        return Kernel::new(signature, move |inputs| {
            let value = wide(std::array::from_fn(|at| read(&inputs[at], SIGNED)), width).number()?;
            Ok(IntegerAttr::from_big(output, value).into())
        });
    }
    let output_width = width_of(output);
    Kernel::of_words(signature, move |words| {
        let input = |at: usize| if SIGNED { word::signed(words[at], width).into() } else { words[at].into() };
        Ok(word::cut(narrow(std::array::from_fn(input), width).number()? as i64, output_width))
    })
}

macro_rules! formula {
    ($signed:literal, |$($input:ident),+ $(; $width:ident)?| $body:expr) => {
        |signature| $crate::compute::integer::kernel::<$signed, _, _, _>(
            signature,
            move |[$($input),+]: [i128; _], _width| { $(let $width = _width;)? $body },
            move |[$($input),+]: [ods_core::BigInt; _], _width| { $(let $width = _width;)? $body },
        )
    };
}

/// `signed!(|x, y| x + y)` reads its inputs as signed. `|x, y; width|` also names their width.
macro_rules! signed {
    ($($formula:tt)*) => { $crate::compute::integer::formula!(true, $($formula)*) };
}

/// As `signed!`, and reads its inputs as unsigned.
macro_rules! unsigned {
    ($($formula:tt)*) => { $crate::compute::integer::formula!(false, $($formula)*) };
}
pub(crate) use {formula, signed, unsigned};

/// The bits of an integer or a float.
pub(crate) fn bits(number: &Attr) -> BigInt {
    if let Attr::Float(float) = number { float.bits().into() } else { read(number, false) }
}

/// The integer or float whose bits are the lowest of `bits`, which is not negative.
pub(crate) fn from_bits(ty: Type, bits: BigInt) -> Attr {
    match ty.is_float() {
        true => FloatAttr::from_bits(ty, (bits & BigInt::from(u128::MAX)).to_u128().unwrap_or_default()).into(),
        false => IntegerAttr::from_big(ty, bits).into(),
    }
}
