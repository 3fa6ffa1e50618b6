//! Making, asking and checking the quantized types.

use ods_core::FloatAttr;
use ods_core::prelude::*;

use super::{Any, Calibrated, Uniform};

/// The integer type that stores a quantized type: `i8`, or `ui8` for `u8`. A calibrated one has none.
pub fn storage_type(ty: Type) -> Option<Type> {
    ty.cast::<Uniform>().map(|it| it.storage).or_else(|| Some(ty.cast::<Any>()?.storage))
}

/// The float type of the real numbers that a quantized type stands for, if it says.
pub fn expressed_type(ty: Type) -> Option<Type> {
    let of_others = || ty.cast::<Calibrated>().map(|it| it.expressed).or_else(|| ty.cast::<Any>()?.expressed);
    ty.cast::<Uniform>().map(|it| it.expressed).or_else(of_others)
}

/// The lowest and the highest integer of a storage type.
pub(super) fn full_range(storage: Type) -> (i64, i64) {
    let count = 1_i64 << storage.width().unwrap_or(0).min(32);
    if storage.is_unsigned() { (0, count - 1) } else { (-count / 2, count / 2 - 1) }
}

impl Any {
    /// The type that uses all the integers of `storage`.
    pub fn new(storage: Type, expressed: impl Into<Option<Type>>) -> Self {
        let (min, max) = full_range(storage);
        Self { storage, min, max, expressed: expressed.into() }
    }
}

impl Uniform {
    /// The type with one scale, which uses all the integers of `storage`.
    pub fn per_tensor(storage: Type, expressed: Type, scale: f64, zero_point: i64) -> Self {
        Self::with_scales(storage, expressed, [(scale, zero_point)])
    }

    /// The type with a scale and a zero point for each index along `axis`.
    pub fn per_axis(storage: Type, expressed: Type, axis: i32, scales: impl IntoIterator<Item = (f64, i64)>) -> Self {
        Self { axis: Some(axis), ..Self::with_scales(storage, expressed, scales) }
    }

    /// The type with a scale and a zero point for each block of `grid`. `blocks` has an axis and a size for each
    /// dimension that is cut. The scales are rounded to `expressed`.
    pub fn per_block(
        storage: Type,
        expressed: Type,
        blocks: impl IntoIterator<Item = (i32, i64)>,
        grid: impl Into<Vec<i64>>,
        scales: impl IntoIterator<Item = (f64, i64)>,
    ) -> Self {
        let (block_axes, block_sizes) = blocks.into_iter().unzip();
        let scales = scales.into_iter().map(|(scale, zero_point)| (rounded(expressed, scale), zero_point));
        Self { block_axes, block_sizes, grid: grid.into(), ..Self::with_scales(storage, expressed, scales) }
    }

    /// Whether one scale serves all elements.
    pub fn is_per_tensor(&self) -> bool {
        self.axis.is_none() && self.grid.is_empty()
    }

    fn with_scales(storage: Type, expressed: Type, scales: impl IntoIterator<Item = (f64, i64)>) -> Self {
        let (min, max) = full_range(storage);
        let (scales, zero_points) = scales.into_iter().unzip();
        let (block_axes, block_sizes, grid) = Default::default();
        Self { storage, min, max, expressed, scales, zero_points, axis: None, block_axes, block_sizes, grid }
    }
}

fn rounded(ty: Type, number: f64) -> f64 {
    if ty.is_float() { FloatAttr::new(ty, number).to_f64() } else { number }
}

fn verify_range(storage: Type, min: i64, max: i64) -> Check {
    let (lowest, highest) = full_range(storage);
    ensure!(min < max, "should have a storage minimum below the maximum, but has {min} and {max}");
    ensure!(lowest <= min && max <= highest, "should store between {lowest} and {highest}, but stores {min} to {max}");
    Ok(())
}

pub(super) fn verify_any(ty: &Any) -> Check {
    verify_range(ty.storage, ty.min, ty.max)
}

pub(super) fn verify_calibrated(&Calibrated { min, max, .. }: &Calibrated) -> Check {
    if max <= min {
        bail!("should have a minimum below the maximum, but has {min} and {max}");
    }
    Ok(())
}

/// The lowest and the highest positive number of a float type, as far as an `f64` can tell them.
fn positive_range(ty: Type) -> (f64, f64) {
    let Some(width @ ..=64) = ty.width() else { return (0.0, f64::INFINITY) };
    let number = |bits| FloatAttr::from_bits(ty, bits).to_f64();
    // The one format without a zero has no sign either.
    let (first, mut beyond) = if number(0) == 0.0 { (1, 1 << (width - 1)) } else { (0, 1 << width) };
    // Numbers grow with their bits, and what is not finite comes last.
    let mut last: u128 = first;
    while last + 1 < beyond {
        let middle = last.midpoint(beyond);
        if number(middle).is_finite() { last = middle } else { beyond = middle }
    }
    (number(first), number(last))
}

pub(super) fn verify_scales(expressed: Type, scales: &[f64]) -> Check {
    let (lowest, highest) = positive_range(expressed);
    match scales.iter().find(|&&scale| scale < lowest || scale > highest) {
        Some(scale) => bail!("should have scales that are positive numbers of {expressed}, but has {scale:?}"),
        None => Ok(()),
    }
}

pub(super) fn verify_uniform(ty: &Uniform) -> Check {
    verify_range(ty.storage, ty.min, ty.max)?;
    verify_scales(ty.expressed, &ty.scales)?;
    let (scales, zero_points) = (ty.scales.len(), ty.zero_points.len());
    ensure!(scales == zero_points, "has {scales} scales, but {zero_points} zero points");
    ensure!(ty.block_axes.len() == ty.block_sizes.len(), "should have a block size for each block axis");
    if !ty.grid.is_empty() {
        return verify_blocks(ty);
    }
    ensure!(ty.block_axes.is_empty(), "has blocks, but no grid");
    ensure!(ty.axis.is_some() || scales == 1, "has {scales} scales, but neither an axis nor a grid");
    Ok(())
}

/// The scales and zero points of blocks are tensors of the expressed and the storage type.
fn verify_blocks(ty: &Uniform) -> Check {
    ensure!(ty.axis.is_none(), "has both an axis and a grid");
    let blocks = ty.grid.iter().try_fold(1_i64, |count, &size| count.checked_mul(size));
    ensure!(blocks == Some(ty.scales.len() as i64), "should have a scale for each block of its grid");
    let is_exact = |&scale: &f64| scale.is_nan() || rounded(ty.expressed, scale) == scale;
    ensure!(ty.scales.iter().all(is_exact), "should have scales that {} holds exactly", ty.expressed);
    let (lowest, highest) = full_range(ty.storage);
    match ty.zero_points.iter().find(|point| !(lowest..=highest).contains(point)) {
        Some(point) => bail!("should have zero points that {} can store, but has {point}", ty.storage),
        None => Ok(()),
    }
}
