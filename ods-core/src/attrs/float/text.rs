//! Writes a float exactly as MLIR does: six digits if they read back as the same bits, else as
//! many as the format needs, else the bits in hex.
//!
//! LLVM does not round digits correctly. It first drops as many as an estimate from the number of
//! bits allows, and then rounds half up, so the standard library's digits would not always match.

use std::fmt::Write;

use num_bigint::BigUint;

use super::decimal;
use super::format::{Format, Magnitude, Number};
use crate::FloatKind;

const SHORT_DIGITS: u32 = 6;
/// The most zeros that may stand between the digits and the point without an exponent.
const MAX_PADDING: i32 = 3;

/// Appends the text, and returns whether it is in hex.
pub(super) fn write(kind: FloatKind, bits: u128, out: &mut String) -> bool {
    let format = Format::of(kind);
    let start = out.len();
    if let Number { negative, magnitude: Magnitude::Finite { significand, exponent } } = format.decode(bits) {
        if negative {
            out.push('-');
        }
        let after_sign = out.len();
        Decimal::new(significand, exponent, SHORT_DIGITS).write_short(out);
        if decimal::parse(kind, &out[start..]) == Some(bits) {
            return false;
        }
        out.truncate(after_sign);
        let precision = 2 + digits_in(format.precision());
        if Decimal::new(significand, exponent, precision).write_full(precision, out) {
            return false;
        }
        out.truncate(start);
    }
    let _ = write!(out, "0x{bits:X}");
    true
}

/// LLVM's estimate, from below, of the decimal digits that a number of bits holds.
fn digits_in(bits: u32) -> u32 {
    bits * 59 / 196
}

/// `digits * 10^power`, where `digits` does not end in a zero unless it is zero.
struct Decimal {
    digits: u128,
    power: i32,
}

impl Decimal {
    /// `significand * 2^exponent` to at most `precision` digits.
    fn new(significand: u128, exponent: i32, precision: u32) -> Decimal {
        if significand == 0 {
            return Decimal { digits: 0, power: 0 };
        }
        let zeros = significand.trailing_zeros();
        let (significand, exponent) = (significand >> zeros, exponent + zeros as i32);
        // All the digits make up the integer `significand * 2^twos * 5^fives`.
        let (twos, fives) = (exponent.max(0), (-exponent).max(0));
        let bits = bit_length(significand, fives as u32) + twos as u32;
        let dropped = digits_in(bits.saturating_sub((precision * 196).div_ceil(59))) as i32;
        let mut digits = scale(significand, twos - dropped, fives - dropped);
        let mut power = dropped - fives;

        let excess = (digits.ilog10() + 1).saturating_sub(precision);
        if excess > 0 {
            let unit = 10u128.pow(excess);
            digits = (digits + unit / 2) / unit;
            power += excess as i32;
        }
        while digits.is_multiple_of(10) {
            digits /= 10;
            power += 1;
        }
        Decimal { digits, power }
    }

    fn count(&self) -> i32 {
        self.digits.checked_ilog10().map_or(1, |log| log as i32 + 1)
    }

    /// `1.250000e+02`
    fn write_short(&self, out: &mut String) {
        let count = self.count();
        let padded = self.digits as u32 * 10u32.pow(SHORT_DIGITS + 1 - count as u32);
        let leading = self.power + count - 1;
        let mut text = *b"0.000000e+00";
        let mut rest = padded;
        for position in [7, 6, 5, 4, 3, 2, 0] {
            text[position] += (rest % 10) as u8;
            rest /= 10;
        }
        text[9] = if leading < 0 { b'-' } else { b'+' };
        out.extend(text[..10].iter().map(|&byte| char::from(byte)));
        let _ = write!(out, "{:02}", leading.unsigned_abs());
    }

    /// `1234567.5` or `1.2345675E-7`. Returns false for what would look like an integer.
    fn write_full(&self, precision: u32, out: &mut String) -> bool {
        let leading = self.power + self.count() - 1;
        let scientific = match self.power {
            0.. => self.power > MAX_PADDING || leading >= precision as i32,
            _ => leading < -MAX_PADDING,
        };
        if !scientific && self.power >= 0 {
            return false;
        }
        let start = out.len();
        if !scientific {
            out.extend((leading..0).map(|_| '0'));
        }
        let _ = write!(out, "{}", self.digits);
        if scientific {
            out.insert(start + 1, '.');
            let _ = write!(out, "{}E{leading:+}", if self.digits < 10 { "0" } else { "" });
        } else {
            out.insert(start + 1 + leading.max(0) as usize, '.');
        }
        true
    }
}

fn power_of_five(count: u32) -> BigUint {
    BigUint::from(5u8).pow(count)
}

/// The number of bits in `significand * 5^fives`.
fn bit_length(significand: u128, fives: u32) -> u32 {
    if fives == 0 {
        return significand.ilog2() + 1;
    }
    let log = (significand as f64).log2() + f64::from(fives) * (std::f64::consts::LOG2_10 - 1.0);
    if (1e-6..1.0 - 1e-6).contains(&log.fract()) {
        return log as u32 + 1;
    }
    (power_of_five(fives) * significand).bits() as u32
}

/// `significand * 2^twos * 5^fives`, rounded down, which the caller knows to fit.
fn scale(significand: u128, twos: i32, fives: i32) -> u128 {
    let (twos_up, twos_down) = (twos.max(0) as u32, (-twos).max(0) as u32);
    let (fives_up, fives_down) = (fives.max(0) as u32, (-fives).max(0) as u32);
    let in_registers = || {
        let product = significand.checked_mul(5u128.checked_pow(fives_up)?)?;
        let shifted = product.checked_mul(1u128.checked_shl(twos_up)?)?.checked_shr(twos_down)?;
        Some(if fives_down == 0 { shifted } else { shifted / 5u128.checked_pow(fives_down)? })
    };
    in_registers().unwrap_or_else(|| {
        let shifted = (power_of_five(fives_up) * significand) << twos_up >> twos_down;
        u128::try_from(shifted / power_of_five(fives_down)).expect("at most 38 digits are kept")
    })
}
