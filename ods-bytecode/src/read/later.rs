//! The builtin attributes and types that are text in MLIR 22, and that later releases encode within version 6.

use ods_core::prelude::*;
use ods_core::{AffineConstraint, AffineOperator, FloatKind, IntegerSet, StridedLayoutAttr};

use super::Reader;
use super::cursor::Decoded;

pub(super) const AFFINE_MAP: u64 = 23;
pub(super) const INTEGER_SET: u64 = 24;
pub(super) const STRIDED_LAYOUT: u64 = 25;

pub(super) fn float(kind: u64) -> Option<FloatKind> {
    use FloatKind::*;
    const FIRST: u64 = 21;
    let kinds = [
        TF32,
        F8E5M2,
        F8E4M3,
        F8E4M3FN,
        F8E5M2FNUZ,
        F8E4M3FNUZ,
        F8E4M3B11FNUZ,
        F8E3M4,
        F4E2M1FN,
        F6E2M3FN,
        F6E3M2FN,
        F8E8M0FNU,
    ];
    (FIRST..).zip(kinds).find(|it| it.0 == kind).map(|it| it.1)
}

/// A number of dimensions or symbols, or the place of one.
fn inputs(r: &Reader<'_, '_>, number: u64) -> Decoded<usize> {
    let number = usize::try_from(number).unwrap_or(usize::MAX);
    // They take no bytes in the file, but each has a name in text.
    r.tables.spend(number.saturating_mul(size_of::<AffineExpr>())).map(|()| number)
}

fn next_inputs(r: &mut Reader<'_, '_>) -> Decoded<usize> {
    r.unsigned().and_then(|number| inputs(r, number))
}

/// The two lowest bits of its first number say how its results are listed.
pub(super) fn affine_map(r: &mut Reader<'_, '_>) -> Decoded<AffineMap> {
    let head = r.unsigned()?;
    let (dims, dim) = (inputs(r, head >> 2)?, |r: &mut Reader<'_, '_>| next_inputs(r).map(AffineExpr::dim));
    Ok(match head & 3 {
        0 => AffineMap::identity(dims),
        1 => AffineMap::new(dims, 0, (0..dims).map(|_| dim(r)).collect::<Decoded<Vec<_>>>()?),
        2 => AffineMap::new(dims, 0, r.list(dim)?),
        _ => AffineMap::new(dims, next_inputs(r)?, r.list(expression)?),
    })
}

pub(super) fn integer_set(r: &mut Reader<'_, '_>) -> Decoded<IntegerSet> {
    let (dims, symbols, expressions) = (next_inputs(r)?, next_inputs(r)?, r.list(expression)?);
    let constraints = expressions.into_iter().map(|expr| Ok(AffineConstraint { expr, is_equality: r.bool()? }));
    Ok(IntegerSet::new(dims, symbols, constraints.collect::<Decoded<Vec<_>>>()?))
}

pub(super) fn strided_layout(r: &mut Reader<'_, '_>) -> Decoded<StridedLayoutAttr> {
    let offset = r.signed()?;
    Ok(StridedLayoutAttr::new(r.list(Reader::signed)?, offset))
}

/// An operator comes before its operands.
fn expression(r: &mut Reader<'_, '_>) -> Decoded<AffineExpr> {
    use AffineOperator::{Add, CeilDiv, FloorDiv, Mod, Mul};
    Ok(match r.unsigned()? {
        0 => AffineExpr::dim(next_inputs(r)?),
        1 => AffineExpr::symbol(next_inputs(r)?),
        2 => AffineExpr::constant(r.signed()?),
        kind @ 3..8 => {
            let (operator, tables) = ([Add, Mul, Mod, FloorDiv, CeilDiv][kind as usize - 3], r.tables);
            tables.nested(r.cursor.offset(), || Ok(AffineExpr::binary(operator, &expression(r)?, &expression(r)?)))?
        }
        kind => bail!("no affine expression is of kind {kind}"),
    })
}
