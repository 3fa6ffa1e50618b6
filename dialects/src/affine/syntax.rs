//! The text of the ops that are not loops.

use ods_core::OpState;
use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::{
    Access, Applied, EvaluationOp, IfOp, IfOpBuilder, LoadOp, PrefetchOp, PrefetchOpBuilder, StoreOp, VectorLoadOp,
    VectorStoreOp,
};
use crate::control::{parse_optional_arrow_types, print_body, print_optional_arrow_types};

/// Reads `(%dims)[%symbols]`, where there must be so many of each.
pub(super) fn parse_inputs(p: &mut OpParser<'_>, dims: usize, symbols: usize) -> Parsed<Values> {
    let mut inputs = Values::new();
    for (what, wanted, open, close) in [("dimensions", dims, "(", ")"), ("symbols", symbols, "[", "]")] {
        let start = p.position();
        let values = if open == "(" || p.at(open) { p.values_in(open, close, Type::INDEX)? } else { Values::new() };
        if values.len() != wanted {
            return Err(p.error_at(start, format_args!("expected {wanted} {what}, found {}", values.len())));
        }
        inputs.extend(values);
    }
    Ok(inputs)
}

/// Writes `#attribute(%dims)[%symbols]`.
pub(super) fn print_with_inputs(p: &mut OpPrinter<'_>, attr: impl Into<Attr>, inputs: &Applied) {
    p.attr(&attr.into());
    p.values_in("(", ")", inputs.dims());
    if !inputs.symbols().is_empty() {
        p.values_in("[", "]", inputs.symbols());
    }
}

pub(super) fn parse_evaluation(p: &mut OpParser<'_>) -> Parsed<OpState<'static>> {
    let start = p.position();
    let Attr::AffineMap(map) = p.attr()? else { return Err(p.error_at(start, "expected an affine map")) };
    let mut op = OpState::new(p.schema());
    op.set_all_operands(parse_inputs(p, map.dim_count(), map.symbol_count())?).set_named_attr(EvaluationOp::MAP, map);
    p.attr_dict()?;
    Ok(op)
}

pub(super) fn print_evaluation(op: EvaluationOp, p: &mut OpPrinter<'_>) {
    p.text(" ");
    print_with_inputs(p, op.map(p.ir()), &op.applied(p.ir()));
    p.attr_dict(op, &[EvaluationOp::MAP]);
}

pub(super) fn parse_if(p: &mut OpParser<'_>) -> Parsed<IfOpBuilder<'static>> {
    let start = p.position();
    let Attr::IntegerSet(set) = p.attr()? else { return Err(p.error_at(start, "expected an integer set")) };
    let operands = parse_inputs(p, set.dim_count(), set.symbol_count())?;
    let types = parse_optional_arrow_types(p)?;
    p.region_with_terminator(&[])?;
    if p.eat("else") {
        p.region_with_terminator(&[])?;
    }
    p.attr_dict()?;
    Ok(IfOp::builder(set, operands).results_types(types))
}

pub(super) fn print_if(op: IfOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.text(" ");
    print_with_inputs(p, op.condition(ir), &op.constrained(ir));
    print_optional_arrow_types(p, &ir.result_types(op));
    print_body(p, op.then_region(ir));
    if ir.entry_block(op.else_region(ir)).is_some() {
        p.text(" else");
        print_body(p, op.else_region(ir));
    }
    p.attr_dict(op, &[IfOp::CONDITION]);
}

/// Reads `{attributes} : memref<..>`.
fn parse_memref_type(p: &mut OpParser<'_>) -> Parsed<Type> {
    p.attr_dict()?;
    p.expect(":")?;
    let (start, ty) = (p.position(), p.ty()?);
    if ty.is_memref() { Ok(ty) } else { Err(p.error_at(start, format_args!("expected a memref, found {ty}"))) }
}

/// `%value, %memref[subscripts] : memref<..>, vector<..>`, with the value for stores and the last type for vectors.
pub(super) fn parse_access(p: &mut OpParser<'_>) -> Parsed<OpState<'static>> {
    let (is_store, is_vector) = kind_of(p.schema());
    let value = is_store.then(|| p.operand().and_then(|value| p.expect(",").map(|()| value))).transpose()?;
    let (memref, (map, indices)) = (p.operand()?, p.affine_map_of_values("[", "]")?);
    let ty = parse_memref_type(p)?;
    let moved = if is_vector { p.expect(",").and_then(|()| p.ty())? } else { ty.element_or_self() };
    let (memref, value) = (p.resolve(memref, ty)?, value.map(|value| p.resolve(value, moved)).transpose()?);
    Ok(match (value, is_vector) {
        (None, false) => LoadOp::builder(memref, indices, map).into(),
        (None, true) => VectorLoadOp::builder(moved, memref, indices, map).into(),
        (Some(value), false) => StoreOp::builder(value, memref, indices, map).into(),
        (Some(value), true) => VectorStoreOp::builder(value, memref, indices, map).into(),
    })
}

/// Whether the access is a store, and whether it moves a vector.
fn kind_of(schema: &'static ods_core::schema::OpSchema) -> (bool, bool) {
    let is = |schemas: &[&ods_core::schema::OpSchema]| schemas.contains(&schema);
    let is_vector_store = is(VectorStoreOp::SCHEMAS);
    (is_vector_store || is(StoreOp::SCHEMAS), is_vector_store || is(VectorLoadOp::SCHEMAS))
}

pub(super) fn print_subscripted(p: &mut OpPrinter<'_>, memref: Value, subscripts: &Applied) {
    p.text(" ");
    p.value(memref);
    p.text("[");
    p.affine_map_of_values(&subscripts.map, &subscripts.operands);
    p.text("]");
}

pub(super) fn print_access<H: Access + OpHandle>(op: H, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let stored_vector = ir.cast::<VectorStoreOp>(op).map(|it| it.value(ir));
    if let Some(value) = stored_vector.or(ir.cast::<StoreOp>(op).map(|it| it.value(ir))) {
        p.values_in(" ", ",", &[value]);
    }
    print_subscripted(p, op.accessed(ir), &op.subscripts(ir));
    p.attr_dict(op, &[LoadOp::MAP]);
    p.text(" : ");
    p.type_of(op.accessed(ir));
    if let Some(vector) = stored_vector.or(ir.cast::<VectorLoadOp>(op).map(Value::from)) {
        p.text(", ");
        p.type_of(vector);
    }
}

/// Reads a comma and one of two keywords, and gives whether that is the first.
fn parse_choice(p: &mut OpParser<'_>, yes: &str, no: &str) -> Parsed<bool> {
    p.expect(",")?;
    let is_first = p.eat(yes);
    if is_first || p.eat(no) { Ok(is_first) } else { Err(p.expected(format_args!("'{yes}' or '{no}'"))) }
}

pub(super) fn parse_prefetch(p: &mut OpParser<'_>) -> Parsed<PrefetchOpBuilder> {
    let (memref, (map, indices)) = (p.operand()?, p.affine_map_of_values("[", "]")?);
    let is_write = parse_choice(p, "write", "read")?;
    [",", "locality", "<"].into_iter().try_for_each(|token| p.expect(token))?;
    let locality = p.integer()?;
    p.expect(">")?;
    let is_data = parse_choice(p, "data", "instr")?;
    let ty = parse_memref_type(p)?;
    Ok(PrefetchOp::builder(p.resolve(memref, ty)?, indices, map, is_write, locality, is_data))
}

pub(super) fn print_prefetch(op: PrefetchOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    print_subscripted(p, op.memref(ir), &op.subscripts(ir));
    let direction = if op.is_write(ir) { "write" } else { "read" };
    let cache = if op.is_data_cache(ir) { "data" } else { "instr" };
    write!(p, ", {direction}, locality<{}>, {cache}", op.locality_hint(ir));
    p.attr_dict(op, &[PrefetchOp::MAP, PrefetchOp::IS_WRITE, PrefetchOp::LOCALITY_HINT, PrefetchOp::IS_DATA_CACHE]);
    p.text(" : ");
    p.type_of(op.memref(ir));
}
