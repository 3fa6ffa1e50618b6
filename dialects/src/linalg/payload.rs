//! `linalg.map` and `linalg.reduce`. A body of one op is written as just its name: `{ arith.addf }`.

use ods_core::prelude::*;
use ods_core::schema::NameHints;
use ods_core::syntax::{OpParser, OpPrinter, Parsed, RegionStyle};
use ods_core::{Bodies, BodyResult, Built, OpState};

use super::generic::name_elements;
use super::structured::{element_types, shape_of, shape_without};
use super::syntax::{only, parse_dimensions, parse_ins_outs, print_ins_outs, print_with_dimensions};
use super::verify::{distinct_dimensions, has_shape};
use super::{MapOp, MapOpBuilder, ReduceOp, ReduceOpBuilder, Structured, StructuredOp, yield_};
use crate::arith::FastMath;

/// Computes each element of `init` from the elements of `inputs`, which `body` gets. Gives a result if `init` is a tensor.
#[track_caller]
pub fn map<R: BodyResult<Value>>(
    b: &mut Builder<'_>,
    inputs: impl Into<Values>,
    init: impl Into<Value>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, Values, Value> {
    let (inputs, init, bodies) = (inputs.into(), init.into(), Bodies::new(b));
    let (count, types) = (inputs.len(), element_types(b, &[&inputs[..], &[init]].concat()));
    let fill = |b: &mut Builder<'_>, elements: &[Value]| {
        bodies.fill(b, |b| body(b, &elements[..count]), |b, element: Value| yield_(b, element));
    };
    let op = MapOp::builder(inputs, init).mapper(types, fill).build(b);
    bodies.finish(b, op, |b| op.result(b))
}

/// Combines `inputs` along `dimensions` into `inits`, and gives a result for each of those that is a tensor.
///
/// `body` gets an element of each input and the partial results, and returns the new partial results.
#[track_caller]
pub fn reduce<R: BodyResult>(
    b: &mut Builder<'_>,
    inputs: impl Into<Values>,
    inits: impl Into<Values>,
    dimensions: impl Into<Vec<i64>>,
    body: impl FnOnce(&mut Builder<'_>, &[Value], &[Value]) -> R,
) -> Built<R, Values> {
    let (inputs, inits, bodies) = (inputs.into(), inits.into(), Bodies::new(b));
    let (count, types) = (inputs.len(), element_types(b, &[&inputs[..], &inits].concat()));
    let fill = |b: &mut Builder<'_>, elements: &[Value]| {
        bodies.fill(b, |b| body(b, &elements[..count], &elements[count..]), |b, values: Values| yield_(b, values));
    };
    let op = ReduceOp::builder(inputs, inits, dimensions.into()).combiner(types, fill).build(b);
    bodies.finish(b, op, |b| op.results(b))
}

pub(super) fn names(op: StructuredOp, ir: &Ir, hints: &mut NameHints) {
    name_elements(op, ir, "init", hints);
}

pub(super) fn reduce_names(op: ReduceOp, ir: &Ir, hints: &mut NameHints) {
    names(op.into(), ir, hints);
    if let Some(&first) = op.results(ir).first() {
        hints.value(first, "reduced");
    }
}

pub(super) fn verify_map(op: MapOp, ir: &Ir) -> Check {
    op.inputs(ir).into_iter().try_for_each(|input| has_shape("input", input, shape_of(ir, op.init(ir)), ir))
}

pub(super) fn verify_reduce(op: ReduceOp, ir: &Ir) -> Check {
    let (inputs, dimensions) = (op.inputs(ir), op.dimensions(ir));
    let Some(shape) = inputs.first().map(|&first| shape_of(ir, first)) else { bail!("has no inputs") };
    inputs.into_iter().try_for_each(|input| has_shape("input", input, shape, ir))?;
    distinct_dimensions(ReduceOp::DIMENSIONS, &dimensions, shape.len())?;
    let kept = shape_without(shape, &dimensions);
    op.inits(ir).into_iter().try_for_each(|init| has_shape("init", init, &kept, ir))
}

/// Gives the operands of the one op in a short body, from the body's arguments.
type Wiring = fn(&[Value]) -> Values;

fn all_but_init(elements: &[Value]) -> Values {
    elements[..elements.len() - 1].into()
}

fn input_last(elements: &[Value]) -> Values {
    elements[1..].iter().chain(&elements[..1]).copied().collect()
}

pub(super) fn parse_map(p: &mut OpParser<'_>) -> Parsed<MapOpBuilder<'static>> {
    let payload = parse_payload(p)?;
    let (inputs, inits) = parse_ins_outs(p)?;
    let init = only("outs", &inits)?;
    p.attr_dict()?;
    parse_body(p, payload, &[&inputs[..], &inits].concat(), all_but_init)?;
    Ok(MapOp::builder(inputs, init))
}

pub(super) fn parse_reduce(p: &mut OpParser<'_>) -> Parsed<ReduceOpBuilder<'static>> {
    let payload = parse_payload(p)?;
    let (inputs, inits) = parse_ins_outs(p)?;
    ensure!(!inputs.is_empty() && inputs.len() == inits.len(), "should have as many `outs` as `ins`, and at least one");
    let dimensions = parse_dimensions(p, ReduceOp::DIMENSIONS)?;
    parse_body(p, payload, &[&inputs[..], &inits].concat(), input_last)?;
    Ok(ReduceOp::builder(inputs, inits, dimensions))
}

/// Reads `{ dialect.op {..} }`, if it is there.
fn parse_payload(p: &mut OpParser<'_>) -> Parsed<Option<OpState<'static>>> {
    if !p.eat("{") {
        return Ok(None);
    }
    let mut payload = OpState::new(p.op_name()?);
    if p.at("{") {
        for (name, attr) in p.dictionary()?.iter() {
            payload.set_named_attr(&name, attr.clone());
        }
    }
    p.expect("}")?;
    Ok(Some(payload))
}

fn parse_body(
    p: &mut OpParser<'_>,
    payload: Option<OpState<'_>>,
    operands: &[Value],
    wiring: Wiring,
) -> Parsed<Region> {
    let Some(mut payload) = payload else {
        let arguments = p.delimited("(", ")", OpParser::argument)?;
        return p.region(&arguments);
    };
    let types = element_types(p.ir(), operands);
    p.build_region(&types, |b, elements| {
        payload.set_all_operands(wiring(elements)).set_all_result_types(types[types.len() - 1]);
        let payload = payload.build(b);
        yield_(b, b.results(payload));
        Ok(())
    })
}

pub(super) fn print_map(op: MapOp, p: &mut OpPrinter<'_>) {
    print_around(p, op.into(), all_but_init, |p| {
        print_ins_outs(p, op);
        p.attr_dict(op, &[]);
    });
}

pub(super) fn print_reduce(op: ReduceOp, p: &mut OpPrinter<'_>) {
    let dimensions = op.dimensions(p.ir());
    print_around(p, op.into(), input_last, |p| print_with_dimensions(p, op.into(), ReduceOp::DIMENSIONS, &dimensions));
}

/// Writes the body in short before `middle`, or in full after it.
fn print_around(p: &mut OpPrinter<'_>, op: StructuredOp, wiring: Wiring, middle: impl FnOnce(&mut OpPrinter<'_>)) {
    let ir = p.ir();
    if let Some(payload) = payload(op, ir, wiring) {
        write!(p, " {{ {}", ir.op_name(payload));
        let exact = Attr::of(Flags::from(FastMath::None));
        p.attr_dict_where(payload, " ", |name| ir.attr(payload, name).as_ref() != Some(&exact));
        p.text(" }");
        return middle(p);
    }
    middle(p);
    p.indent();
    p.newline();
    p.text("(");
    p.comma_separated(ir.arguments(op.body(ir)), OpPrinter::argument);
    p.text(") ");
    p.region_with(op.only_region(ir), RegionStyle::BODY);
    p.dedent();
}

/// The one op of the body, if the short form would bring it back.
fn payload(op: StructuredOp, ir: &Ir, wiring: Wiring) -> Option<Op> {
    let body = op.body(ir);
    let (payload, operands) = (ir.first_op(body)?, wiring(&ir.arguments(body)));
    let is_alone = ir.next_op(payload) == ir.last_op(body) && ir.region_count(payload) == 0;
    let is_wired = !operands.is_empty() && ir.operands(payload) == operands && ir.results(payload) == op.yielded(ir);
    (is_alone && is_wired && ir.result_count(payload) == 1).then_some(payload)
}
