//! The floating-point formats of MLIR, by name. `attrs::float` knows their bits.

macro_rules! float_kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $width:literal;)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $($(#[$doc])* $kind,)*
        }

        impl FloatKind {
            /// Every format, narrowest first.
            pub const ALL: &[FloatKind] = &[$(FloatKind::$kind),*];

            /// The keyword of the type, such as `bf16`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(FloatKind::$kind => $name,)*
                }
            }

            /// The format with this keyword.
            pub fn from_name(name: &str) -> Option<FloatKind> {
                match name {
                    $($name => Some(FloatKind::$kind),)*
                    _ => None,
                }
            }

            /// The number of bits in a value.
            pub const fn width(self) -> u32 {
                match self {
                    $(FloatKind::$kind => $width,)*
                }
            }
        }
    };
}

float_kinds! {
    /// Four bits, with neither infinity nor NaN.
    F4E2M1FN = "f4E2M1FN", 4;
    /// Six bits, two of them exponent, with neither infinity nor NaN.
    F6E2M3FN = "f6E2M3FN", 6;
    /// Six bits, three of them exponent, with neither infinity nor NaN.
    F6E3M2FN = "f6E3M2FN", 6;
    /// Eight bits, three of them exponent, in the manner of IEEE 754.
    F8E3M4 = "f8E3M4", 8;
    /// Eight bits, four of them exponent, in the manner of IEEE 754.
    F8E4M3 = "f8E4M3", 8;
    /// Eight bits, four of them exponent, without infinity.
    F8E4M3FN = "f8E4M3FN", 8;
    /// Eight bits, four of them exponent, without infinity or negative zero.
    F8E4M3FNUZ = "f8E4M3FNUZ", 8;
    /// Like `f8E4M3FNUZ`, with an exponent bias of 11.
    F8E4M3B11FNUZ = "f8E4M3B11FNUZ", 8;
    /// Eight bits, five of them exponent, in the manner of IEEE 754.
    F8E5M2 = "f8E5M2", 8;
    /// Eight bits, five of them exponent, without infinity or negative zero.
    F8E5M2FNUZ = "f8E5M2FNUZ", 8;
    /// A power of two, or NaN: no sign, no zero and no infinity.
    F8E8M0FNU = "f8E8M0FNU", 8;
    /// IEEE 754 half precision.
    F16 = "f16", 16;
    /// The upper half of an `f32`.
    BF16 = "bf16", 16;
    /// The range of an `f32` with the precision of an `f16`.
    TF32 = "tf32", 19;
    /// IEEE 754 single precision.
    F32 = "f32", 32;
    /// IEEE 754 double precision.
    F64 = "f64", 64;
    /// The extended precision of the x87.
    F80 = "f80", 80;
    /// IEEE 754 quadruple precision.
    F128 = "f128", 128;
}
