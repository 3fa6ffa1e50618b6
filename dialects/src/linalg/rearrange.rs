//! `linalg.transpose` and `linalg.broadcast`, whose bodies only pass an element on.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::structured::{element_types, shape_of, shape_without};
use super::syntax::{only, parse_dimensions, parse_ins_outs, print_with_dimensions};
use super::verify::{distinct_dimensions, has_shape};
use super::{BroadcastOp, BroadcastOpBuilder, Structured, StructuredOp, TransposeOp, TransposeOpBuilder, yield_};

pub(super) fn complete(op: StructuredOp, b: &mut Builder<'_>) {
    let (region, types) = (b.region(op, 0), element_types(b, &op.operands(b)));
    if b.entry_block(region).is_none() {
        b.build_block(region, types, |b, elements| yield_(b, elements[0]));
    }
}

fn parse(p: &mut OpParser<'_>, list: &str) -> Parsed<(Value, Value, Vec<i64>)> {
    let (inputs, inits) = parse_ins_outs(p)?;
    let (input, init) = (only("ins", &inputs)?, only("outs", &inits)?);
    p.build_region(element_types(p.ir(), &[input, init]), |b, elements| {
        yield_(b, elements[0]);
        Ok(())
    })?;
    Ok((input, init, parse_dimensions(p, list)?))
}

pub(super) fn parse_transpose(p: &mut OpParser<'_>) -> Parsed<TransposeOpBuilder<'static>> {
    parse(p, TransposeOp::PERMUTATION).map(|(input, init, permutation)| TransposeOp::builder(input, init, permutation))
}

pub(super) fn parse_broadcast(p: &mut OpParser<'_>) -> Parsed<BroadcastOpBuilder<'static>> {
    parse(p, BroadcastOp::DIMENSIONS).map(|(input, init, dimensions)| BroadcastOp::builder(input, init, dimensions))
}

pub(super) fn print_transpose(op: TransposeOp, p: &mut OpPrinter<'_>) {
    print_with_dimensions(p, op.into(), TransposeOp::PERMUTATION, &op.permutation(p.ir()));
}

pub(super) fn print_broadcast(op: BroadcastOp, p: &mut OpPrinter<'_>) {
    print_with_dimensions(p, op.into(), BroadcastOp::DIMENSIONS, &op.dimensions(p.ir()));
}

pub(super) fn verify_transpose(op: TransposeOp, ir: &Ir) -> Check {
    let (shape, permutation) = (shape_of(ir, op.input(ir)), op.permutation(ir));
    let (rank, count) = (shape.len(), permutation.len());
    ensure!(count == rank, "has {count} entries in `permutation`, but its input has rank {rank}");
    distinct_dimensions(TransposeOp::PERMUTATION, &permutation, rank)?;
    let transposed: Vec<i64> = permutation.iter().map(|&dimension| shape[dimension as usize]).collect();
    has_shape("init", op.init(ir), &transposed, ir)
}

pub(super) fn verify_broadcast(op: BroadcastOp, ir: &Ir) -> Check {
    let (shape, added) = (shape_of(ir, op.init(ir)), op.dimensions(ir));
    distinct_dimensions(BroadcastOp::DIMENSIONS, &added, shape.len())?;
    has_shape("input", op.input(ir), &shape_without(shape, &added), ir)
}
