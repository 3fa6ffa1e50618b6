//! Numbers of at most 64 bits as plain words: their bits in the low end, and zeros above.

use std::sync::Arc;

use ods_core::prelude::*;
use ods_core::{FloatAttr, IntegerAttr};

use super::Undefined;

/// The number of bits in an integer, an index or a float.
#[inline]
pub fn width(ty: Type) -> Option<u32> {
    if ty.is_index() { Some(64) } else { ty.width().filter(|_| ty.is_integer() || ty.is_float()) }
}

/// Whether the values of this type are words.
#[inline]
pub fn fits(ty: Type) -> bool {
    matches!(width(ty), Some(1..=64))
}

/// The word of a number, if its bits fit one.
#[inline]
pub fn of(number: &Attr) -> Option<u64> {
    match number {
        Attr::Integer(integer) => integer.to_u64(),
        Attr::Float(float) => float.bits().try_into().ok(),
        _ => None,
    }
}

/// The number of type `ty` that has these bits.
#[inline]
pub fn to_attr(ty: Type, word: u64) -> Attr {
    if ty.is_float() { FloatAttr::from_bits(ty, word.into()).into() } else { IntegerAttr::from_u64(ty, word).into() }
}

/// The word as a signed integer of `width` bits, from 1 to 64.
#[inline]
pub fn signed(word: u64, width: u32) -> i64 {
    (word << (64 - width)) as i64 >> (64 - width)
}

/// The word of an integer that is cut to `width` bits, from 1 to 64.
#[inline]
pub fn cut(value: i64, width: u32) -> u64 {
    value as u64 & u64::MAX >> (64 - width)
}

trait Function: Send + Sync {
    fn one(&self, inputs: [u64; 3]) -> Result<u64, Undefined>;
    fn many(&self, inputs: [&[u64]; 3], outputs: &mut [u64]) -> Result<(), Undefined>;
}

impl<F: Fn([u64; 3]) -> Result<u64, Undefined> + Send + Sync> Function for F {
    fn one(&self, inputs: [u64; 3]) -> Result<u64, Undefined> {
        self(inputs)
    }

    fn many(&self, [x, y, z]: [&[u64]; 3], outputs: &mut [u64]) -> Result<(), Undefined> {
        let (x, y, z) = (&x[..outputs.len()], &y[..outputs.len()], &z[..outputs.len()]);
        for (at, output) in outputs.iter_mut().enumerate() {
            *output = match self([x[at], y[at], z[at]]) {
                Err(Undefined::Poison) => 0,
                outcome => outcome?,
            };
        }
        Ok(())
    }
}

/// A [`Kernel`](super::Kernel) on words. It ignores the inputs that it does not have.
#[derive(Clone)]
pub struct WordKernel(Arc<dyn Function>);

impl WordKernel {
    pub(super) fn new(function: impl Fn([u64; 3]) -> Result<u64, Undefined> + Send + Sync + 'static) -> Self {
        Self(Arc::new(function))
    }

    /// The result for one set of inputs.
    #[inline]
    pub fn apply(&self, inputs: [u64; 3]) -> Result<u64, Undefined> {
        self.0.one(inputs)
    }

    /// The result for each place of `outputs`, with 0 for poison.
    ///
    /// # Panics
    /// If one of `inputs` is shorter than `outputs`.
    #[inline]
    pub fn apply_to_each(&self, inputs: [&[u64]; 3], outputs: &mut [u64]) -> Result<(), Undefined> {
        self.0.many(inputs, outputs)
    }
}

impl std::fmt::Debug for WordKernel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WordKernel").finish_non_exhaustive()
    }
}
