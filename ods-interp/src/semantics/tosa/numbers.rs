//! Elements as numbers: every integer is computed as an `i64` and every float as an `f64`.

use std::ops::Deref;

use ods_core::FloatAttr;
use ods_core::prelude::*;
use ods_dialects::compute::word;
use ods_dialects::tosa::{self, NanMode};

use crate::Tensor;
use crate::data::memory::{self, Claim};
use crate::data::{Cells, Shape, element_count};

/// An element type that TOSA computes with.
#[derive(Clone, Copy)]
pub(super) struct Element {
    pub ty: Type,
    pub width: u32,
    pub is_unsigned: bool,
}

impl Element {
    /// That of a tensor type. A quantized element counts as the integer that stores it.
    pub fn of(ty: Type) -> Result<Self, Diagnostic> {
        let ty = tosa::storage_type(ty.element_or_self());
        match ty.width().filter(|_| word::fits(ty) && ty != Type::unsigned(64)) {
            Some(width) => Ok(Self { ty, width, is_unsigned: ty.is_unsigned() || width == 1 }),
            None => bail!("TOSA cannot be run on elements of type {ty}"),
        }
    }

    /// The same bits, read as unsigned or as signed, whatever the type says.
    pub fn with_sign(self, is_unsigned: bool) -> Self {
        Self { is_unsigned: is_unsigned && self.width < 64, ..self }
    }

    /// The nearest integer that it holds.
    pub fn saturate(self, value: i64) -> i64 {
        let max = (u64::MAX >> (64 - self.width) >> u32::from(!self.is_unsigned)).cast_signed();
        value.clamp(if self.is_unsigned { 0 } else { !max }, max)
    }
}

/// `i64` or `f64`.
pub(super) trait Number: Copy + PartialOrd + Default + 'static {
    const IS_FLOAT: bool;

    fn read(word: u64, element: Element) -> Self;

    /// The word of the nearest float, or of the integer's low bits.
    fn word(self, element: Element) -> u64;

    fn plus(self, other: Self) -> Self;

    fn minus(self, other: Self) -> Self;

    fn times(self, other: Self) -> Self;

    fn is_nan(self) -> bool {
        self.partial_cmp(&self).is_none()
    }

    /// What is left of it in an element.
    #[inline]
    fn rounded(self, element: Element) -> Self {
        Self::read(self.word(element), element)
    }

    /// Adds `factor` times each of `row` to each of `sums`. Convolutions spend their time here.
    fn add_products(sums: &mut [Self], factor: Self, row: &[Self], accumulator: Element);

    /// Checks that `element` holds this kind of number.
    fn check(element: Element) -> Result<Element, Diagnostic> {
        let kind = if Self::IS_FLOAT { "floats" } else { "integers" };
        ensure!(element.ty.is_float() == Self::IS_FLOAT, "expected {kind}, found elements of type {}", element.ty);
        Ok(element)
    }
}

impl Number for i64 {
    const IS_FLOAT: bool = false;

    #[inline]
    fn read(word: u64, element: Element) -> Self {
        if element.is_unsigned { word.cast_signed() } else { word::signed(word, element.width) }
    }

    #[inline]
    fn word(self, element: Element) -> u64 {
        word::cut(self, element.width)
    }

    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    fn times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }

    /// Wrapping once at the end gives the same as wrapping at each step.
    fn add_products(sums: &mut [Self], factor: Self, row: &[Self], _: Element) {
        for (sum, &other) in sums.iter_mut().zip(row) {
            *sum = sum.wrapping_add(factor.wrapping_mul(other));
        }
    }
}

impl Number for f64 {
    const IS_FLOAT: bool = true;

    #[inline]
    fn read(word: u64, element: Element) -> Self {
        match element.width {
            32 => f32::from_bits(word as u32).into(),
            64 => f64::from_bits(word),
            _ => FloatAttr::from_bits(element.ty, word.into()).to_f64(),
        }
    }

    #[inline]
    fn word(self, element: Element) -> u64 {
        match element.width {
            32 => (self as f32).to_bits().into(),
            64 => self.to_bits(),
            _ => FloatAttr::new(element.ty, self).bits() as u64,
        }
    }

    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn minus(self, other: Self) -> Self {
        self - other
    }

    fn times(self, other: Self) -> Self {
        self * other
    }

    fn add_products(sums: &mut [Self], factor: Self, row: &[Self], accumulator: Element) {
        let pairs = sums.iter_mut().zip(row);
        if accumulator.ty == Type::F32 {
            pairs.for_each(|(sum, other)| *sum = (*sum as f32 + (factor * other) as f32).into());
        } else {
            pairs.for_each(|(sum, other)| *sum = (*sum + (factor * other).rounded(accumulator)).rounded(accumulator));
        }
    }
}

/// Evaluates `$body` with `$number` as the [`Number`] that suits the elements of `$tensor`.
macro_rules! by_kind {
    ($tensor:expr, $number:ident => $body:expr) => {
        if $tensor.element_type().is_float() {
            type $number = f64;
            $body
        } else {
            type $number = i64;
            $body
        }
    };
}
pub(super) use by_kind;

/// Which of two numbers an op keeps.
#[derive(Clone, Copy)]
pub(super) enum Extremum {
    Max(NanMode),
    Min(NanMode),
}

impl Extremum {
    /// Whether `next` is kept in place of `best`. Of two equal numbers, and of two NaNs, the first stays.
    #[inline]
    pub fn prefers<T: Number>(self, best: T, next: T) -> bool {
        let (Self::Max(mode) | Self::Min(mode)) = self;
        match (best.is_nan(), next.is_nan()) {
            (false, false) if matches!(self, Self::Max(_)) => next > best,
            (false, false) => next < best,
            (true, true) => false,
            (_, is_next_nan) => is_next_nan == (mode == NanMode::Propagate),
        }
    }

    #[inline]
    pub fn of<T: Number>(self, best: T, next: T) -> T {
        if self.prefers(best, next) { next } else { best }
    }
}

/// The elements of a tensor, which count towards the interpreter's memory.
pub(super) struct Numbers<T> {
    numbers: Vec<T>,
    _claim: Claim,
}

impl<T: Number> Numbers<T> {
    pub fn of(tensor: &Tensor) -> Result<Self, Diagnostic> {
        Self::read(tensor, Element::of(tensor.element_type())?, T::default())
    }

    /// Each element less the zero point.
    pub fn centered(tensor: &Tensor, zero_point: &Tensor) -> Result<Self, Diagnostic> {
        Self::read(tensor, Element::of(tensor.element_type())?, single(zero_point)?)
    }

    pub fn read(tensor: &Tensor, element: Element, zero_point: T) -> Result<Self, Diagnostic> {
        let (element, (mut numbers, _claim)) = (T::check(element)?, memory::reserve(tensor.len())?);
        numbers.extend((0..tensor.len()).map(|at| T::read(tensor.word(at), element).minus(zero_point)));
        Ok(Self { numbers, _claim })
    }
}

impl<T> Deref for Numbers<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.numbers
    }
}

/// The number in a tensor of one element.
pub(super) fn single<T: Number>(tensor: &Tensor) -> Result<T, Diagnostic> {
    ensure!(tensor.len() == 1, "expected a tensor of one element, found a {}", tensor.ty());
    Ok(T::read(tensor.word(0), T::check(Element::of(tensor.element_type())?)?))
}

/// A result whose elements are written in row-major order.
pub(super) struct Output<T> {
    shape: Shape,
    element: Element,
    cells: Cells,
    written: usize,
    number: std::marker::PhantomData<T>,
}

impl<T: Number> Output<T> {
    pub fn new(shape: &[usize], element: Element) -> Result<Self, Diagnostic> {
        let cells = Cells::zeroed(T::check(element)?.ty, element_count(shape)?)?;
        Ok(Self { shape: shape.into(), element, cells, written: 0, number: std::marker::PhantomData })
    }

    #[inline]
    pub fn push(&mut self, number: T) {
        self.cells.set_word(self.written, number.word(self.element));
        self.written += 1;
    }

    pub fn finish(self) -> Tensor {
        Tensor::of_cells(&self.shape, self.cells)
    }
}
