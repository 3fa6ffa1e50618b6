//! The rules of an encoding, in itself and on a tensor.

use ods_core::prelude::*;
use ods_core::{FloatAttr, TensorEncoding};

use super::{Encoding, LevelFormat, LevelType, Placement};
use crate::complex::Number;

pub(super) fn encoding(encoding: &Encoding) -> Check {
    ensure!(encoding.lvl_rank() > 0, "should have a map with at least one level");
    for (what, width) in [("position", encoding.pos_width), ("coordinate", encoding.crd_width)] {
        ensure!(
            [0, 8, 16, 32, 64].contains(&width),
            "should have a {what} width of 0, 8, 16, 32 or 64, but has {width}"
        );
    }
    for value in encoding.explicit_val.iter().chain(&encoding.implicit_val) {
        ensure!(is_zero(value).is_some(), "should have a number as its explicit or implicit value, but has {value}");
    }
    encoding.lvl_types.iter().try_for_each(|&level| properties(level))?;
    level_order(&encoding.lvl_types)?;
    map(encoding)?;
    structured(encoding)?;
    slices(encoding)
}

fn properties(level: LevelType) -> Check {
    let is_singleton = level.format == LevelFormat::Singleton;
    ensure!(is_singleton || !level.is_soa, "has the level `{level}`, but only a singleton can be `soa`");
    ensure!(
        is_singleton || level.format.has_positions() || level == LevelType::new(level.format),
        "has the level `{level}`, whose format takes no properties"
    );
    Ok(())
}

fn level_order(levels: &[LevelType]) -> Check {
    let mut before: Option<LevelType> = None;
    for &level in levels {
        match (before, level.format) {
            (Some(before), LevelFormat::Singleton) if before.format == LevelFormat::Singleton => {
                ensure!(
                    before.is_soa == level.is_soa,
                    "should have `soa` on all singleton levels in a row, or on none"
                );
            }
            (_, LevelFormat::Singleton) => ensure!(
                before.is_some_and(|before| before.format.has_positions()),
                "should have a compressed or loose_compressed level before a singleton level"
            ),
            (Some(before), LevelFormat::Batch) => {
                ensure!(before.format == LevelFormat::Batch, "should have its batch levels first");
            }
            _ => {}
        }
        before = Some(level);
    }
    Ok(())
}

/// A map with symbols is taken on trust. Any other must permute the dimensions, or cut some into blocks.
fn map(encoding: &Encoding) -> Check {
    let (map, dimensions, levels) = (encoding.map(), encoding.dim_rank(), encoding.lvl_rank());
    ensure!(map.result_count() == levels, "has {levels} level types for a map to {} levels", map.result_count());
    ensure!(dimensions <= levels, "should have no fewer levels than its {dimensions} dimensions, but has {levels}");
    let is_block = |placement: &Placement| matches!(placement, Placement::Blocked { inner: Some(_), .. });
    let has_blocks = encoding.placements().is_some_and(|placements| placements.iter().any(is_block));
    ensure!(
        map.symbol_count() > 0 || map.is_permutation() || has_blocks,
        "should have a map that permutes its dimensions or cuts them into blocks, but has {map}"
    );
    Ok(())
}

fn structured(encoding: &Encoding) -> Check {
    let mut formats = encoding.formats().enumerate();
    let Some((level, LevelFormat::Structured { n, m })) =
        formats.find(|(_, format)| matches!(format, LevelFormat::Structured { .. }))
    else {
        return Ok(());
    };
    ensure!(n <= m, "cannot store {n} out of {m} entries in a structured level");
    ensure!(level + 1 == encoding.lvl_rank(), "should have its structured level last");
    ensure!(
        encoding.formats().take(level).all(|format| format == LevelFormat::Dense),
        "should have only dense levels before a structured level"
    );
    let fits = |placement: &Placement| match *placement {
        Placement::Blocked { size, inner: Some(_), .. } => size == i64::from(m),
        _ => true,
    };
    ensure!(
        encoding.dim_rank() == encoding.lvl_rank() || encoding.placements().is_some_and(|all| all.iter().all(fits)),
        "should have only blocks of {m}, as its structured level has"
    );
    Ok(())
}

fn slices(encoding: &Encoding) -> Check {
    if encoding.is_slice() {
        let (slices, dimensions) = (encoding.dim_slices.len(), encoding.dim_rank());
        ensure!(slices == dimensions, "has {slices} slices for {dimensions} dimensions");
        ensure!(dimensions == encoding.lvl_rank(), "is a slice, so it should have as many levels as dimensions");
    }
    Ok(())
}

/// Whether a number is zero. For what is not a number there is no answer.
fn is_zero(value: &Attr) -> Option<bool> {
    let is_zero =
        |float: &FloatAttr| *float == FloatAttr::new(float.ty(), 0.0) || *float == FloatAttr::new(float.ty(), -0.0);
    match value {
        Attr::Integer(integer) => Some(integer.is_zero()),
        Attr::Float(float) => Some(is_zero(float)),
        _ => value.cast().map(|Number { real, imag, .. }| is_zero(&real) && is_zero(&imag)),
    }
}

impl TensorEncoding for Encoding {
    fn verify_tensor(&self, shape: &[i64], element: Type) -> Check {
        let (rank, dimensions) = (shape.len(), self.dim_rank());
        ensure!(rank > 0, "a sparse tensor should have at least one dimension");
        ensure!(rank == dimensions, "the tensor has {rank} dimensions, but its encoding has {dimensions}");
        for (what, value) in [("explicit", &self.explicit_val), ("implicit", &self.implicit_val)] {
            if let Some(value) = value {
                ensure!(value.ty() == Some(element), "the {what} value {value} should have the element type {element}");
            }
        }
        ensure!(self.implicit_val.as_ref().and_then(is_zero) != Some(false), "the implicit value should be zero");
        Ok(())
    }
}
