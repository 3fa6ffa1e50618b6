//! The types of `quant` in bytecode.

use ods_bytecode::{Encoding, Reader, Writer};
use ods_core::DenseElementsAttr;
use ods_core::prelude::*;

use super::syntax::reinterpreted;
use super::{Any, Calibrated, QuantDialect, Uniform};

const ANY: u64 = 1;
const ANY_WITH_EXPRESSED: u64 = 2;
const CALIBRATED: u64 = 3;
const PER_TENSOR: u64 = 4;
const PER_AXIS: u64 = 5;
const PER_BLOCK: u64 = 6;

/// The encoding that MLIR gives this dialect, for [`Bytecode::with`](ods_bytecode::Bytecode::with).
#[derive(Clone, Copy, Debug)]
pub struct QuantEncoding;

impl Encoding for QuantEncoding {
    fn dialect(&self) -> &'static str {
        QuantDialect::NAME
    }

    fn read_type(&self, r: &mut Reader<'_, '_>) -> Result<Type, Diagnostic> {
        ensure!(
            r.registry().dialect(QuantDialect::NAME) == Some(QuantDialect::SCHEMA),
            "the bundled `quant` is not loaded"
        );
        let kind = r.unsigned()?;
        if kind == CALIBRATED {
            return Ok(Calibrated { expressed: r.ty()?, min: r.f64()?, max: r.f64()? }.into());
        }
        let (is_signed, storage) = (r.unsigned()? & 1 == 1, r.ty()?);
        let width = storage.width().filter(|_| storage.is_integer()).ok_or("the storage type should be an integer")?;
        let storage = if is_signed { Type::integer(width) } else { Type::unsigned(width) };
        if let ANY | ANY_WITH_EXPRESSED = kind {
            let expressed = (kind == ANY_WITH_EXPRESSED).then(|| r.ty()).transpose()?;
            return Ok(Any { storage, expressed, min: r.signed()?, max: r.signed()? }.into());
        }
        let expressed = r.ty()?;
        ensure!(expressed.is_float(), "the expressed type should be a float");
        read_uniform(kind, storage, expressed, r).map(Type::from)
    }

    fn write_type(&self, ty: Type, w: &mut Writer<'_, '_>) -> Option<()> {
        if let Some(Calibrated { expressed, min, max }) = ty.cast() {
            w.unsigned(CALIBRATED).ty(expressed).f64(min).f64(max);
        } else if let Some(Any { storage, min, max, expressed }) = ty.cast() {
            write_head(if expressed.is_some() { ANY_WITH_EXPRESSED } else { ANY }, storage, expressed, w)?;
            w.signed(min).signed(max);
        } else {
            write_uniform(&ty.cast()?, w)?;
        }
        Some(())
    }
}

fn read_uniform(kind: u64, storage: Type, expressed: Type, r: &mut Reader<'_, '_>) -> Result<Uniform, Diagnostic> {
    let small =
        |number: i64| i32::try_from(number).map_err(|_| Diagnostic::new(format!("there is no dimension {number}")));
    Ok(match kind {
        PER_TENSOR => {
            let ty = Uniform::per_tensor(storage, expressed, r.f64()?, r.signed()?);
            Uniform { min: r.signed()?, max: r.signed()?, ..ty }
        }
        PER_AXIS => {
            let ty = Uniform::per_axis(storage, expressed, small(r.unsigned()? as i64)?, []);
            Uniform {
                min: r.signed()?,
                max: r.signed()?,
                scales: r.list(Reader::f64)?,
                zero_points: r.list(Reader::signed)?,
                ..ty
            }
        }
        PER_BLOCK => {
            let (min, max) = (r.signed()?, r.signed()?);
            let (block_axes, block_sizes) = (r.list(|r| small(r.signed()?))?, r.list(Reader::signed)?);
            let (scales, zero_points): (DenseElementsAttr, DenseElementsAttr) = (r.attr_as()?, r.attr_as()?);
            ensure!(scales.len().max(zero_points.len()) <= MAX_BLOCKS, "there are more than {MAX_BLOCKS} scales");
            let grid = scales.ty().shape().unwrap_or_default().to_vec();
            let scales = scales.to_f64s().ok_or("the scales should be floats")?;
            let zero_points = zero_points.to_i64s().ok_or("the zero points should be integers")?;
            let zero_points = zero_points.into_iter().map(|point| reinterpreted(storage, point)).collect();
            Uniform { storage, min, max, expressed, scales, zero_points, axis: None, block_axes, block_sizes, grid }
        }
        _ => bail!("no quantized type is of kind {kind}"),
    })
}

/// A splat takes a few bytes in the file, whatever it is written out to.
const MAX_BLOCKS: usize = 1 << 22;

fn write_head(kind: u64, storage: Type, expressed: Option<Type>, w: &mut Writer<'_, '_>) -> Option<()> {
    w.unsigned(kind).unsigned((!storage.is_unsigned()).into()).ty(Type::integer(storage.width()?));
    expressed.into_iter().fold(w, Writer::ty);
    Some(())
}

fn write_uniform(ty: &Uniform, w: &mut Writer<'_, '_>) -> Option<()> {
    // The text of one with blocks is as short, and keeps the sign of its zero points.
    let kind = if ty.is_per_tensor() { PER_TENSOR } else { ty.axis.map(|_| PER_AXIS)? };
    write_head(kind, ty.storage, Some(ty.expressed), w)?;
    match ty.axis {
        None => w.f64(*ty.scales.first()?).signed(*ty.zero_points.first()?).signed(ty.min).signed(ty.max),
        Some(axis) => {
            w.unsigned(axis as u64).signed(ty.min).signed(ty.max);
            w.list(&ty.scales, |w, &scale| w.f64(scale)).list(&ty.zero_points, |w, &point| w.signed(point))
        }
    };
    Some(())
}
