//! Float kernels. A formula is written once, and runs on `f32`, on `f64`, or on a [`Soft`] for any other format.

use ods_core::prelude::*;

use super::soft::Soft;
use super::{Kernel, Signature};

/// What a formula on the machine's floats may return.
pub(crate) trait Word {
    fn word(self) -> u64;
}

impl Word for f32 {
    #[inline]
    fn word(self) -> u64 {
        self.to_bits().into()
    }
}

impl Word for f64 {
    #[inline]
    fn word(self) -> u64 {
        self.to_bits()
    }
}

impl Word for bool {
    #[inline]
    fn word(self) -> u64 {
        self.into()
    }
}

#[inline]
pub(crate) fn single(word: u64) -> f32 {
    f32::from_bits(word as u32)
}

/// The kernel of one formula, given for each kind of number. All inputs have one type.
pub(crate) fn kernel<const N: usize, A: Word, B: Word, C: Into<Attr>>(
    signature: Signature,
    on_f32: impl Fn([f32; N]) -> A + Send + Sync + 'static,
    on_f64: impl Fn([f64; N]) -> B + Send + Sync + 'static,
    on_any: impl Fn([Soft; N]) -> C + Send + Sync + 'static,
) -> Kernel {
    use std::array::from_fn;
    match signature.inputs[0] {
        ty if ty == Type::F32 => Kernel::of_words(signature, move |it| Ok(on_f32(from_fn(|at| single(it[at]))).word())),
        ty if ty == Type::F64 => {
            Kernel::of_words(signature, move |it| Ok(on_f64(from_fn(|at| f64::from_bits(it[at]))).word()))
        }
        _ => Kernel::new(signature, move |inputs| Ok(on_any(from_fn(|at| Soft::of(&inputs[at]))).into())),
    }
}

/// `float!(|x, y| x + y)`
macro_rules! float {
    (|$($input:ident),+| $body:expr) => {
        |signature| $crate::compute::float::kernel(
            signature,
            move |[$($input),+]: [f32; _]| $body,
            move |[$($input),+]: [f64; _]| $body,
            move |[$($input),+]: [$crate::compute::soft::Soft; _]| $body,
        )
    };
}
pub(crate) use float;

/// IEEE 754's `maximum` and its kin, for which -0 is below +0.
macro_rules! extremum {
    // If only `$x` is NaN, the result is `$if_x`, and likewise for `$y`.
    (greater, $x:ident, $y:ident, $if_x:ident, $if_y:ident) => {
        $crate::compute::float::extremum!($x > $y || $x == $y && $y.is_sign_negative(); $x, $y, $if_x, $if_y)
    };
    (lesser, $x:ident, $y:ident, $if_x:ident, $if_y:ident) => {
        $crate::compute::float::extremum!($x < $y || $x == $y && $x.is_sign_negative(); $x, $y, $if_x, $if_y)
    };
    ($x_wins:expr; $x:ident, $y:ident, $if_x:ident, $if_y:ident) => {
        match ($x.is_nan(), $y.is_nan()) {
            (true, _) => $if_x,
            (_, true) => $if_y,
            _ if $x_wins => $x,
            _ => $y,
        }
    };
}
pub(crate) use extremum;
