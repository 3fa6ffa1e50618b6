//! Reads a decimal number into any format, rounding once.

use num_bigint::BigUint;

use super::convert;
use super::format::{Format, Magnitude, Number};
use crate::FloatKind;

/// No value halfway between two `f128`s has this many significant digits, so all that matters of
/// any further digits is whether they are zero.
const DECISIVE_DIGITS: usize = 12_000;
/// A power of ten beyond the range of every format, in both directions.
const OUT_OF_RANGE: i64 = 5_000;

pub(super) fn parse(kind: FloatKind, text: &str) -> Option<u128> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    // The standard library checks the rest of the syntax, but it also reads `inf` and `nan`.
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    if kind == FloatKind::F32 {
        return text.parse::<f32>().ok().map(|value| value.to_bits().into());
    }
    let double = u128::from(text.parse::<f64>().ok()?.to_bits());
    if kind == FloatKind::F64 {
        return Some(double);
    }
    let format = Format::of(kind);
    if kind.width() < 64 {
        // Rounding twice goes wrong only if the first lands halfway between two narrow values.
        let narrow = convert(double, FloatKind::F64, kind);
        let may_be_halfway = double.trailing_zeros() >= 52 - format.precision();
        if !may_be_halfway || convert(narrow, kind, FloatKind::F64) == double {
            return Some(narrow);
        }
    }
    Some(format.encode(Number { negative: text.starts_with('-'), magnitude: magnitude(unsigned)? }))
}

/// The number to more bits than any format has, with the lowest one set if it is not exact.
fn magnitude(text: &str) -> Option<Magnitude> {
    let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let saturated = if power.starts_with('-') { i64::MIN } else { i64::MAX };
    let power = power.parse().unwrap_or(saturated);

    let all_digits = whole.bytes().chain(fraction.bytes()).map(|digit| digit - b'0');
    let mut digits: Vec<u8> = all_digits.skip_while(|&digit| digit == 0).collect();
    if digits.is_empty() {
        return Some(Magnitude::Finite { significand: 0, exponent: 0 });
    }
    let leading_power = power.saturating_add(digits.len() as i64 - fraction.len() as i64);
    let truncated = digits.iter().skip(DECISIVE_DIGITS).any(|&digit| digit != 0);
    digits.truncate(DECISIVE_DIGITS);
    let power = (leading_power.clamp(-OUT_OF_RANGE, OUT_OF_RANGE) - digits.len() as i64) as i32;

    let fives = |count: i32| BigUint::from(5u8).pow(count.max(0) as u32);
    let numerator = BigUint::from_radix_be(&digits, 10)? * fives(power);
    let denominator = fives(-power);
    let shift = 120 + denominator.bits() as i32 - numerator.bits() as i32;
    let (numerator, denominator) = (numerator << shift.max(0), denominator << (-shift).max(0));
    let quotient = &numerator / &denominator;
    let inexact = truncated || &quotient * denominator != numerator;
    let significand = u128::try_from(quotient).ok()? | u128::from(inexact);
    Some(Magnitude::Finite { significand, exponent: power - shift })
}
