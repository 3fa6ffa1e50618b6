//! The text of storage types, and of the three forms of `!quant.uniform`.

use ods_core::FloatAttr;
use ods_core::prelude::*;
use ods_core::syntax::{Parsed, Parser, Printer};

use super::Uniform;
use super::types::{full_range, verify_scales};

/// Reads `i8`, `u8` or `i8<-127:127>`. Gives the type and its range.
pub(super) fn parse_storage(p: &mut Parser<'_>) -> Parsed<(Type, i64, i64)> {
    let start = p.position();
    let (width, is_unsigned) = if p.at_type() {
        let ty = p.ty()?;
        (ty.width().filter(|_| ty.is_integer()), ty.is_unsigned())
    } else {
        (p.keyword()?.strip_prefix('u').and_then(|digits| digits.parse().ok()), true)
    };
    let Some(width @ 1..=32) = width else {
        return Err(p.error_at(start, "expected a storage type of 1 to 32 bits, such as `i8` or `u8`"));
    };
    let storage = if is_unsigned { Type::unsigned(width) } else { Type::integer(width) };
    let (mut min, mut max) = full_range(storage);
    if p.eat("<") {
        (min, max) = parse_pair(p)?;
        p.expect(">")?;
    }
    Ok((storage, min, max))
}

pub(super) fn print_storage(p: &mut Printer, storage: Type, min: i64, max: i64) {
    write!(p, "{}{}", if storage.is_unsigned() { 'u' } else { 'i' }, storage.width().unwrap_or(0));
    if (min, max) != full_range(storage) {
        write!(p, "<{min}:{max}>");
    }
}

fn parse_pair<First: TryFrom<i128>>(p: &mut Parser<'_>) -> Parsed<(First, i64)> {
    let first = p.integer()?;
    p.expect(":")?;
    Ok((first, p.integer()?))
}

/// Reads `0.5` or `0.5:3`: a scale, and its zero point.
fn parse_scale(p: &mut Parser<'_>) -> Parsed<(f64, i64)> {
    Ok((p.float(Type::F64)?.to_f64(), if p.eat(":") { p.integer()? } else { 0 }))
}

/// Reads nested lists in braces into `scales`, and gives their sizes from the innermost outward.
fn parse_grid(p: &mut Parser<'_>, scales: &mut Vec<(f64, i64)>) -> Parsed<Vec<i64>> {
    let start = p.position();
    p.expect("{")?;
    let mut items = p.comma_separated(|p| {
        if p.at("{") {
            return p.nested(|p| parse_grid(p, scales));
        }
        scales.push(parse_scale(p)?);
        Ok(Vec::new())
    })?;
    p.expect("}")?;
    if items.iter().any(|sizes| *sizes != items[0]) {
        return Err(p.error_at(start, "the items of this list should have one shape"));
    }
    let count = items.len() as i64;
    let mut sizes = items.swap_remove(0);
    sizes.push(count);
    Ok(sizes)
}

/// The integer of `storage` with the bits of `number`, which may be written as signed or as unsigned.
pub(super) fn reinterpreted(storage: Type, number: i64) -> i64 {
    let (lowest, highest) = full_range(storage);
    let count = highest - lowest + 1;
    if (-count / 2..count).contains(&number) { (number - lowest).rem_euclid(count) + lowest } else { number }
}

pub(super) fn parse_uniform(p: &mut Parser<'_>) -> Parsed<Uniform> {
    p.expect("<")?;
    let (storage, min, max) = parse_storage(p)?;
    p.expect(":")?;
    let (expressed, mut scales) = (p.ty()?, Vec::new());
    let ty = if !p.eat(":") {
        p.expect(",")?;
        let (scale, zero_point) = parse_scale(p)?;
        Uniform::per_tensor(storage, expressed, scale, zero_point)
    } else if p.at("{") {
        let blocks = p.delimited("{", "}", parse_pair)?;
        p.expect(",")?;
        let start = p.position();
        let grid: Vec<i64> = parse_grid(p, &mut scales)?.into_iter().rev().collect();
        // Rounding could bring a scale into range.
        if expressed.is_float() {
            let written: Vec<f64> = scales.iter().map(|&(scale, _)| scale).collect();
            verify_scales(expressed, &written).map_err(|fault| fault.or_at(p.location_of(start)))?;
        }
        let scales = scales.into_iter().map(|(scale, zero_point)| (scale, reinterpreted(storage, zero_point)));
        Uniform::per_block(storage, expressed, blocks, grid, scales)
    } else {
        let axis = p.integer()?;
        p.expect(",")?;
        parse_grid(p, &mut scales)?;
        Uniform::per_axis(storage, expressed, axis, scales)
    };
    p.expect(">")?;
    Ok(Uniform { min, max, ..ty })
}

fn print_scale(p: &mut Printer, ty: Type, scale: f64, zero_point: i64) {
    p.float(&FloatAttr::new(ty, scale));
    if zero_point != 0 {
        write!(p, ":{zero_point}");
    }
}

pub(super) fn print_uniform(ty: &Uniform, p: &mut Printer) {
    p.text("<");
    print_storage(p, ty.storage, ty.min, ty.max);
    p.text(":");
    p.ty(ty.expressed);
    if !ty.grid.is_empty() && ty.expressed.is_float() {
        print_blocks(ty, p);
    } else {
        match ty.axis {
            Some(axis) => write!(p, ":{axis}, {{"),
            None => p.text(", "),
        }
        for (place, (&scale, &zero_point)) in ty.scales.iter().zip(&ty.zero_points).enumerate() {
            p.text(if place == 0 { "" } else { "," });
            print_scale(p, Type::F64, scale, zero_point);
        }
        p.text(if ty.axis.is_some() { "}" } else { "" });
    }
    p.text(">");
}

fn print_blocks(ty: &Uniform, p: &mut Printer) {
    p.text(":{");
    p.comma_separated(ty.block_axes.iter().zip(&ty.block_sizes), |p, (axis, size)| write!(p, "{axis}:{size}"));
    p.text("}, ");
    // How many lists start at this scale, and so how many end before it.
    let lists_at = |place: usize| {
        let spans = ty.grid.iter().rev().scan(1_usize, |span, &size| {
            *span = span.saturating_mul(size as usize);
            Some(*span)
        });
        spans.take_while(|&span| place.is_multiple_of(span)).count()
    };
    // MLIR writes these zero points as signed, whatever the storage.
    let signed = Type::integer(ty.storage.width().unwrap_or(0));
    p.comma_separated(ty.scales.iter().zip(&ty.zero_points).enumerate(), |p, (place, (&scale, &zero_point))| {
        p.text(&"{".repeat(lists_at(place)));
        print_scale(p, ty.expressed, scale, reinterpreted(signed, zero_point));
        p.text(&"}".repeat(lists_at(place + 1)));
    });
}
