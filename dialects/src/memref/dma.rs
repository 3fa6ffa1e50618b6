//! `memref.dma_start`, whose operands are one list that only the ranks of its memrefs divide.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Operand, Operands, Parsed};

use super::{DmaStartOp, DmaStartOpBuilder};
use crate::shapes::index_per_dim;
use crate::shapes::transfer::Rest;

/// One element of a buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// The buffer.
    pub memref: Value,
    /// An index for each of its dimensions.
    pub indices: Values,
}

impl Element {
    /// The element of `memref` at `indices`.
    pub fn new(memref: impl Into<Value>, indices: impl Into<Values>) -> Self {
        Self { memref: memref.into(), indices: indices.into() }
    }

    fn values(&self) -> impl Iterator<Item = Value> {
        [self.memref].into_iter().chain(self.indices.clone())
    }
}

/// The operands of a `memref.dma_start`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DmaTransfer {
    /// The first element that is read.
    pub source: Element,
    /// The first element that is written.
    pub target: Element,
    /// How many elements are copied.
    pub count: Value,
    /// What a `memref.dma_wait` names to wait for this copy.
    pub tag: Element,
    /// If the elements come in runs: how far apart these start, and how long each is.
    pub stride: Option<(Value, Value)>,
}

impl DmaTransfer {
    fn builder(&self) -> DmaStartOpBuilder {
        let ends = self.source.values().chain(self.target.values());
        let stride = self.stride.into_iter().flat_map(<[Value; 2]>::from);
        DmaStartOp::builder(ends.chain([self.count]).chain(self.tag.values()).chain(stride).collect::<Values>())
    }
}

/// Starts to copy elements in the background.
#[track_caller]
pub fn dma_start(b: &mut Builder<'_>, transfer: &DmaTransfer) -> DmaStartOp {
    transfer.builder().build(b)
}

impl DmaStartOp {
    /// What each operand is for. It fails only if the op does not verify.
    pub fn transfer(self, ir: &Ir) -> Result<DmaTransfer, Diagnostic> {
        let mut rest = Rest::of(ir, self.operands(ir));
        let element = |rest: &mut Rest<'_>, what| rest.element(what, |rank| rank).map(|(it, at)| Element::new(it, at));
        let (source, target) = (element(&mut rest, "source")?, element(&mut rest, "target")?);
        let (count, tag, stride) = (rest.index("number of elements")?, element(&mut rest, "tag")?, rest.stride()?);
        rest.finish(DmaTransfer { source, target, count, tag, stride })
    }
}

pub(super) fn verify(op: DmaStartOp, ir: &Ir) -> Check {
    op.transfer(ir).map(drop)
}

fn parse_element(p: &mut OpParser<'_>) -> Parsed<(Operand, Operands)> {
    Ok((p.operand()?, p.operands_in("[", "]")?))
}

fn resolve_element(p: &mut OpParser<'_>, (memref, indices): (Operand, Operands), before: &str) -> Parsed<Element> {
    p.expect(before)?;
    let ty = p.ty()?;
    let element = Element::new(p.resolve(memref, ty)?, p.resolve_each(&indices, Type::INDEX)?);
    if ty.is_ranked() {
        index_per_dim(&element.indices, ty).map_err(|error| p.op_error(error.message()))?;
    }
    Ok(element)
}

fn parse_next_index(p: &mut OpParser<'_>) -> Parsed<Value> {
    p.expect(",")?;
    p.value(Type::INDEX)
}

pub(super) fn parse(p: &mut OpParser<'_>) -> Parsed<DmaStartOpBuilder> {
    let source = parse_element(p)?;
    p.expect(",")?;
    let (target, count) = (parse_element(p)?, parse_next_index(p)?);
    p.expect(",")?;
    let tag = parse_element(p)?;
    let stride = if p.at(",") { Some((parse_next_index(p)?, parse_next_index(p)?)) } else { None };
    p.attr_dict()?;
    let (source, target) = (resolve_element(p, source, ":")?, resolve_element(p, target, ",")?);
    Ok(DmaTransfer { source, target, count, tag: resolve_element(p, tag, ",")?, stride }.builder())
}

fn print_element(p: &mut OpPrinter<'_>, before: &str, element: &Element) {
    p.text(before);
    p.value(element.memref);
    p.values_in("[", "]", &element.indices);
}

pub(super) fn print(op: DmaStartOp, p: &mut OpPrinter<'_>) {
    let DmaTransfer { source, target, count, tag, stride } = op.transfer(p.ir()).expect("the op verifies");
    print_element(p, " ", &source);
    print_element(p, ", ", &target);
    p.values_in(", ", "", &[count]);
    print_element(p, ", ", &tag);
    if let Some((stride, run)) = stride {
        p.values_in(", ", "", &[stride, run]);
    }
    super::syntax::generic_if_it_has_attrs(p);
    p.attr_dict(op, &[]);
    p.text(" : ");
    p.types_of(&[source.memref, target.memref, tag.memref]);
}
