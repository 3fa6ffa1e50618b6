//! Takes the bits of a float apart, and rounds a number into them.
//!
//! One table covers all of MLIR's formats. `rustc_apfloat` cannot describe those without negative
//! zero, without NaN or without a sign, so it serves as the reference in tests instead.

use crate::FloatKind;

/// A float of any format.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub negative: bool,
    pub magnitude: Magnitude,
}

#[derive(Clone, Copy)]
pub(super) enum Magnitude {
    /// `significand * 2^exponent`
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    /// The payload starts at the highest bit, which says that the NaN is quiet.
    Nan {
        payload: u128,
    },
}

const QUIET: u128 = 1 << 127;

/// Which bit patterns a format sets aside.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// The highest exponent is for infinity and NaNs.
    Ieee,
    /// As `Ieee`, and the leading one of the significand is stored.
    X87,
    /// All ones is NaN.
    AllOnesNan,
    /// Negative zero is NaN.
    NegativeZeroNan,
    /// All ones is NaN, and there is no sign, no zero and no fraction.
    ExponentOnly,
    /// Every pattern is a number.
    None,
}

#[derive(Clone, Copy)]
pub(super) struct Format {
    exponent_bits: u32,
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

fn ones(count: u32) -> u128 {
    !(u128::MAX << count)
}

impl Format {
    pub fn of(kind: FloatKind) -> Format {
        let (exponent_bits, fraction_bits, bias, specials) = match kind {
            FloatKind::F4E2M1FN => (2, 1, 1, Specials::None),
            FloatKind::F6E2M3FN => (2, 3, 1, Specials::None),
            FloatKind::F6E3M2FN => (3, 2, 3, Specials::None),
            FloatKind::F8E3M4 => (3, 4, 3, Specials::Ieee),
            FloatKind::F8E4M3 => (4, 3, 7, Specials::Ieee),
            FloatKind::F8E4M3FN => (4, 3, 7, Specials::AllOnesNan),
            FloatKind::F8E4M3FNUZ => (4, 3, 8, Specials::NegativeZeroNan),
            FloatKind::F8E4M3B11FNUZ => (4, 3, 11, Specials::NegativeZeroNan),
            FloatKind::F8E5M2 => (5, 2, 15, Specials::Ieee),
            FloatKind::F8E5M2FNUZ => (5, 2, 16, Specials::NegativeZeroNan),
            FloatKind::F8E8M0FNU => (8, 0, 127, Specials::ExponentOnly),
            FloatKind::F16 => (5, 10, 15, Specials::Ieee),
            FloatKind::BF16 => (8, 7, 127, Specials::Ieee),
            FloatKind::TF32 => (8, 10, 127, Specials::Ieee),
            FloatKind::F32 => (8, 23, 127, Specials::Ieee),
            FloatKind::F64 => (11, 52, 1023, Specials::Ieee),
            FloatKind::F80 => (15, 63, 16383, Specials::X87),
            FloatKind::F128 => (15, 112, 16383, Specials::Ieee),
        };
        Format { exponent_bits, fraction_bits, bias, specials }
    }

    /// The number of significant bits.
    pub fn precision(self) -> u32 {
        self.fraction_bits + 1
    }

    /// The number of bits below the sign, leaving out the leading one that the x87 stores.
    fn magnitude_bits(self) -> u32 {
        self.exponent_bits + self.fraction_bits
    }

    fn infinity(self) -> u128 {
        ones(self.exponent_bits) << self.fraction_bits
    }

    fn largest(self) -> u128 {
        match self.specials {
            Specials::Ieee | Specials::X87 => self.infinity() - 1,
            Specials::AllOnesNan | Specials::ExponentOnly => ones(self.magnitude_bits()) - 1,
            Specials::NegativeZeroNan | Specials::None => ones(self.magnitude_bits()),
        }
    }

    pub fn decode(self, mut bits: u128) -> Number {
        let mut leading_one = None;
        if self.specials == Specials::X87 {
            leading_one = Some(bits >> 63 & 1 == 1);
            bits = bits >> 64 << 63 | bits & ones(63);
        }
        let negative = bits >> self.magnitude_bits() & 1 == 1;
        let unsigned = bits & ones(self.magnitude_bits());
        let fraction = unsigned & ones(self.fraction_bits);
        let field = (unsigned >> self.fraction_bits) as i32;
        let is_normal = field != 0 || self.specials == Specials::ExponentOnly;
        let is_special = unsigned > self.largest();
        let magnitude = match self.specials {
            Specials::X87 if is_normal && leading_one == Some(false) => Magnitude::Nan { payload: QUIET },
            Specials::Ieee | Specials::X87 if unsigned == self.infinity() => Magnitude::Infinite,
            Specials::Ieee | Specials::X87 if is_special => {
                Magnitude::Nan { payload: fraction << (128 - self.fraction_bits) }
            }
            Specials::NegativeZeroNan if negative && unsigned == 0 => Magnitude::Nan { payload: QUIET },
            _ if is_special => Magnitude::Nan { payload: QUIET },
            _ => Magnitude::Finite {
                significand: u128::from(leading_one.unwrap_or(is_normal)) << self.fraction_bits | fraction,
                exponent: if is_normal { field } else { 1 } - self.bias - self.fraction_bits as i32,
            },
        };
        Number { negative, magnitude }
    }

    pub fn encode(self, number: Number) -> u128 {
        let sign = 1 << self.magnitude_bits();
        let finite = match number.magnitude {
            Magnitude::Finite { significand, exponent } => self.round(significand, exponent),
            _ => None,
        };
        let unsigned = match (finite, self.specials, number.magnitude) {
            (Some(0), Specials::NegativeZeroNan, _) => return 0,
            (Some(unsigned), ..) => unsigned,
            (None, Specials::Ieee | Specials::X87, Magnitude::Nan { payload }) => {
                self.infinity() | (payload | QUIET) >> (128 - self.fraction_bits)
            }
            (None, Specials::Ieee | Specials::X87, _) => self.infinity(),
            (None, Specials::NegativeZeroNan, _) => return sign,
            (None, ..) => sign - 1,
        };
        let bits = if number.negative { sign | unsigned } else { unsigned };
        match self.specials {
            Specials::ExponentOnly => unsigned,
            Specials::X87 => bits >> 63 << 64 | u128::from(unsigned >> 63 != 0) << 63 | bits & ones(63),
            _ => bits,
        }
    }

    /// The bits, without a sign, nearest to `significand * 2^exponent`, unless that is too large.
    fn round(self, significand: u128, exponent: i32) -> Option<u128> {
        if significand == 0 {
            return Some(0);
        }
        let has_subnormals = self.specials != Specials::ExponentOnly;
        let lowest = i32::from(has_subnormals) - self.bias;
        let leading = (exponent + significand.ilog2() as i32).max(lowest);
        let binade = (leading - lowest) as u128;
        if binade > ones(self.exponent_bits) {
            return None;
        }
        let rounded = match leading - self.fraction_bits as i32 - exponent {
            excess @ ..=0 => significand << -excess,
            excess @ 1..128 => {
                let (kept, dropped) = (significand >> excess, significand & ones(excess as u32));
                let half = 1 << (excess - 1);
                kept + u128::from(dropped > half || dropped == half && kept & 1 == 1)
            }
            excess => u128::from(excess == 128 && significand > 1 << 127),
        };
        // The leading one, and any carry out of the fraction, add to the exponent field.
        let unsigned = (binade << self.fraction_bits) + rounded;
        let unsigned = if has_subnormals { unsigned } else { unsigned.saturating_sub(1) };
        (unsigned <= self.largest()).then_some(unsigned)
    }
}
