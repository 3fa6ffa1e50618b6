//! The text of `switch`, `indirectbr` and `landingpad`.

use ods_core::IntegerAttr;
use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use crate::llvm::builders::switch_of;
use crate::llvm::*;

/// `%x : i32, ^default [1: ^one(%a : i8)]`
pub(in crate::llvm) fn parse_switch(p: &mut OpParser<'_>) -> Parsed<SwitchOpBuilder> {
    let value = p.typed_operand()?;
    let ty = p.ir().type_of(value);
    ensure!(ty.is_integer(), "should switch on an integer, but has {ty}");
    p.expect(",")?;
    let default = p.successor_with_operands()?;
    let cases = p.delimited("[", "]", |p| {
        let case = IntegerAttr::from_big(ty, p.integer::<i128>()?.into());
        p.expect(":")?;
        p.successor_with_operands().map(|(block, arguments)| (case.into(), block, arguments))
    })?;
    p.attr_dict()?;
    Ok(switch_of(value, default, cases))
}

pub(in crate::llvm) fn print_switch(op: SwitchOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.text(" ");
    p.typed_values(&[op.value(ir)]);
    p.text(", ");
    p.successor_with_operands(op.default_destination(ir), &op.default_operands(ir));
    p.text(" [");
    for (place, (case, block, arguments)) in op.cases(ir).into_iter().enumerate() {
        p.text(if place == 0 { "" } else { "," });
        p.newline();
        match case.as_integer() {
            Some(case) if case.ty() == Type::I1 && !case.is_zero() => p.text("  -1: "),
            case => write!(p, "  {}: ", case.map(IntegerAttr::to_big).unwrap_or_default()),
        }
        p.successor_with_operands(block, &arguments);
    }
    p.newline();
    p.text("]");
    p.attr_dict(op, &[SwitchOp::CASE_VALUES]);
}

/// `%address : !llvm.ptr, [^a, ^b(%x : i8)]`
pub(in crate::llvm) fn parse_indirect(p: &mut OpParser<'_>) -> Parsed<IndirectBrOpBuilder> {
    let address = p.operand()?;
    p.expect(":")?;
    let ty = p.stripped_type(<PointerType as ods_core::TypeDef>::SCHEMA)?;
    let address = p.resolve(address, ty)?;
    p.expect(",")?;
    let targets = p.delimited("[", "]", OpParser::successor_with_operands)?;
    p.attr_dict()?;
    let (blocks, arguments): (List<Block>, Vec<Values>) = targets.into_iter().unzip();
    Ok(IndirectBrOp::builder(address, arguments, blocks))
}

pub(in crate::llvm) fn print_indirect(op: IndirectBrOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.text(" ");
    p.value(op.addr(ir));
    p.text(" : ");
    p.stripped_type(ir.type_of(op.addr(ir)));
    p.text(", [");
    for (place, (block, arguments)) in op.destinations(ir).into_iter().zip(op.succ_operands(ir)).enumerate() {
        p.text(if place == 0 { "" } else { "," });
        p.newline();
        p.successor_with_operands(block, &arguments);
    }
    if !op.destinations(ir).is_empty() {
        p.newline();
    }
    p.text("]");
    p.attr_dict(op, &[]);
}

/// `cleanup (catch %type : !llvm.ptr) : !llvm.struct<(ptr, i32)>`
pub(in crate::llvm) fn parse_landing_pad(p: &mut OpParser<'_>) -> Parsed<LandingPadOpBuilder> {
    let cleanup = p.eat("cleanup");
    let mut clauses = Values::new();
    while p.eat("(") {
        if !p.eat("filter") {
            p.expect("catch")?;
        }
        clauses.push(p.typed_operand()?);
        p.expect(")")?;
    }
    p.expect(":")?;
    Ok(LandingPadOp::builder(p.ty()?, clauses).cleanup(cleanup))
}

/// MLIR reads no dictionary here, so an op that has one is left to the generic form.
pub(in crate::llvm) fn print_landing_pad(op: LandingPadOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.text(if op.cleanup(ir) { " cleanup " } else { " " });
    for clause in op.clauses(ir) {
        p.text(if ir.type_of(clause).is::<ArrayType>() { "(filter " } else { "(catch " });
        p.typed_values(&[clause]);
        p.text(") ");
    }
    p.text(": ");
    p.type_of(op);
}
