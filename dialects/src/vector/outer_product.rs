//! `vector.outerproduct`.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::dims::{dims, sizes, vector_of};
use super::reductions::check_kind;
use super::{Maskable, OuterProductOp, OuterProductOpBuilder};

fn product_type(lhs: Type, rhs: Type) -> Result<Type, Diagnostic> {
    for factor in [lhs, rhs].into_iter().filter(|factor| factor.is_vector()) {
        ensure!(factor.rank() == Some(1), "should multiply vectors of rank 1, but has {factor}");
    }
    ensure!(lhs.is_vector(), "should have a vector as its first operand, but has {lhs}");
    Ok(vector_of(&[&*dims(lhs), &*dims(rhs)].concat(), lhs.element_or_self()))
}

pub(super) fn infer(op: OuterProductOp, ir: &Ir) -> Result<Types, Diagnostic> {
    product_type(ir.type_of(op.lhs(ir)), ir.type_of(op.rhs(ir))).map(Types::from)
}

pub(super) fn verify(op: OuterProductOp, ir: &Ir) -> Check {
    let (lhs, rhs, result) = (ir.type_of(op.lhs(ir)), ir.type_of(op.rhs(ir)), ir.type_of(op));
    let wanted = product_type(lhs, rhs)?;
    ensure!(sizes(result) == sizes(wanted), "should give {wanted}, but gives {result}");
    ensure!(
        !lhs.is_scalable() || !rhs.is_vector() || rhs.is_scalable(),
        "cannot multiply the scalable {lhs} by the fixed {rhs}"
    );
    check_kind(op.kind(ir), result)
}

impl Maskable for OuterProductOp {
    fn mask_type(&self, ir: &Ir) -> Type {
        ir.type_of(*self).with_element(Type::I1)
    }
}

pub(super) fn parse(p: &mut OpParser<'_>) -> Parsed<OuterProductOpBuilder> {
    let lhs = p.operand()?;
    p.expect(",")?;
    let rhs = p.operand()?;
    let acc = p.eat(",").then(|| p.operand()).transpose()?;
    p.attr_dict()?;
    p.expect(":")?;
    let lhs_type = p.ty()?;
    p.expect(",")?;
    let rhs_type = p.ty()?;
    let result = product_type(lhs_type, rhs_type)?;
    let builder = OuterProductOp::builder(p.resolve(lhs, lhs_type)?, p.resolve(rhs, rhs_type)?);
    Ok(builder.acc(acc.map(|acc| p.resolve(acc, result)).transpose()?).result_type(result))
}

pub(super) fn print(op: OuterProductOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let factors = [op.lhs(ir), op.rhs(ir)];
    p.text(" ");
    p.values(&factors);
    // MLIR shows no attributes without an accumulator.
    if let Some(acc) = op.acc(ir) {
        p.text(", ");
        p.value(acc);
        p.attr_dict(op, &[]);
    }
    p.text(" : ");
    p.types_of(&factors);
}
