//! `linalg.generic` and `linalg.yield`.

use ods_core::prelude::*;
use ods_core::schema::NameHints;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{Bodies, BodyResult, Built};

use super::structured::element_types;
use super::syntax::{parse_ins_outs, print_ins_outs};
use super::{GenericOp, GenericOpBuilder, IteratorType, Structured, StructuredOp, yield_};
use crate::control::{parse_optional_arrow_types, print_optional_arrow_types};

/// Builds a nest of loops, and gives a result for each output that is a tensor.
///
/// There is a map for each input and then each output. `body` gets an element of each, in that order, and returns the new
/// elements of the outputs.
#[track_caller]
pub fn generic<R: BodyResult>(
    b: &mut Builder<'_>,
    inputs: impl Into<Values>,
    outputs: impl Into<Values>,
    indexing_maps: impl Into<Vec<AffineMap>>,
    iterator_types: impl Into<Vec<IteratorType>>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, Values> {
    let (inputs, outputs, bodies) = (inputs.into(), outputs.into(), Bodies::new(b));
    let elements = element_types(b, &[&inputs[..], &outputs].concat());
    let op = GenericOp::builder(inputs, outputs, indexing_maps.into(), iterator_types.into())
        .region(elements, |b, elements| bodies.fill(b, |b| body(b, elements), |b, values: Values| yield_(b, values)))
        .build(b);
    bodies.finish(b, op, |b| op.result_tensors(b))
}

/// Names the body's arguments: `in` for an input, and `init` for the others.
pub(super) fn name_elements(op: StructuredOp, ir: &Ir, init: &str, hints: &mut NameHints) {
    let inputs = op.inputs(ir).len();
    for (place, element) in ir.arguments(op.body(ir)).into_iter().enumerate() {
        hints.value(element, if place < inputs { "in" } else { init });
    }
}

pub(super) fn names(op: GenericOp, ir: &Ir, hints: &mut NameHints) {
    name_elements(op.into(), ir, "out", hints);
}

/// The attributes that stand before the operands.
const TRAITS: [&str; 4] =
    [GenericOp::DOC, GenericOp::INDEXING_MAPS, GenericOp::ITERATOR_TYPES, GenericOp::LIBRARY_CALL];

pub(super) fn parse(p: &mut OpParser<'_>) -> Parsed<GenericOpBuilder<'static>> {
    p.required_attr_dict()?;
    let Some(Attr::Array(iterators)) = p.take_attr(GenericOp::ITERATOR_TYPES) else {
        bail!("should have an array as its `iterator_types`");
    };
    let iterators = iterators.iter().map(read_iterator_type).collect::<Parsed<Vec<_>>>()?;
    let (inputs, outputs) = parse_ins_outs(p)?;
    if p.eat("attrs") {
        p.expect("=")?;
        p.attr_dict()?;
    }
    let maps: Vec<AffineMap> = p.take_field(GenericOp::INDEXING_MAPS)?;
    p.region(&[])?;
    Ok(GenericOp::builder(inputs, outputs, maps, iterators).result_tensors_types(parse_optional_arrow_types(p)?))
}

fn read_iterator_type(attr: &Attr) -> Parsed<IteratorType> {
    let kind = attr.as_str().map_or_else(|| IteratorType::from_attr(attr), IteratorType::from_keyword);
    kind.ok_or_else(|| format!("has the iterator type {attr}, which should be \"parallel\" or \"reduction\"").into())
}

pub(super) fn print(op: GenericOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let shown = |name| match name {
        GenericOp::ITERATOR_TYPES => Some(Attr::array(op.iterator_types(ir).into_iter().map(IteratorType::keyword))),
        _ => ir.attr(op, name),
    };
    let traits: Vec<(&str, Attr)> = TRAITS.into_iter().filter_map(|name| Some((name, shown(name)?))).collect();
    p.text(" ");
    p.dictionary(traits.iter().map(|(name, attr)| (name, attr)));
    print_ins_outs(p, op);
    if !ir.discardable_attrs(op).is_empty() {
        p.text(" attrs = ");
    }
    p.attr_dict(op, &TRAITS);
    p.text(" ");
    p.region(op.region(ir));
    print_optional_arrow_types(p, &ir.result_types(op));
}
