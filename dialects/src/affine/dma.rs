//! `affine.dma_start` and `affine.dma_wait`, whose operands are one list that only their maps divide.
//!
//! The maps are no fields: MLIR has them among the discardable attributes, and refuses them as properties.

use ods_core::prelude::*;
use ods_core::schema::Effects;
use ods_core::syntax::{OpParser, OpPrinter, Operand, Parsed};
use ods_core::{Effect, MemoryEffects};

use super::simplify::{IS_SIMPLE, simplified, without_cast};
use super::syntax::print_subscripted;
use super::{Applied, DmaStartOp, DmaStartOpBuilder, DmaWaitOp, DmaWaitOpBuilder, Scope};
use crate::shapes::transfer::Rest;

const SOURCE_MAP: &str = "src_map";
const TARGET_MAP: &str = "dst_map";
const TAG_MAP: &str = "tag_map";

/// The names of the attributes that hold the maps.
#[cfg(feature = "common")]
pub(crate) const DMA_MAPS: [&str; 3] = [SOURCE_MAP, TARGET_MAP, TAG_MAP];

/// One element of a buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// The buffer.
    pub memref: Value,
    /// Where in the buffer it is.
    pub subscripts: Applied,
}

impl Element {
    /// The element of `memref` at `subscripts`.
    pub fn new(memref: impl Into<Value>, subscripts: impl Into<Applied>) -> Self {
        Self { memref: memref.into(), subscripts: subscripts.into() }
    }

    fn values(&self) -> impl Iterator<Item = Value> {
        [self.memref].into_iter().chain(self.subscripts.operands.clone())
    }

    fn map(&self) -> AffineMap {
        self.subscripts.map.clone()
    }

    fn simplified(&self, ir: &Ir, op: impl Into<Op>) -> Self {
        Self::new(without_cast(ir, self.memref), simplified(ir, op, &self.subscripts))
    }

    /// As in MLIR, a symbol need only be a dimension, and the subscripts are not counted.
    fn verify(&self, scope: Scope<'_>, what: &str) -> Check {
        let is_affine = self.subscripts.operands.iter().all(|&index| scope.is_dim(index));
        ensure!(
            is_affine,
            "has an index into its {what} that is not an affine function of induction variables and symbols"
        );
        Ok(())
    }
}

/// The operands and maps of an `affine.dma_start`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DmaTransfer {
    /// The first element that is read.
    pub source: Element,
    /// The first element that is written.
    pub target: Element,
    /// What an `affine.dma_wait` names to wait for this copy.
    pub tag: Element,
    /// How many elements are copied.
    pub count: Value,
    /// If the elements come in runs: how far apart these start, and how long each is.
    pub stride: Option<(Value, Value)>,
}

impl DmaTransfer {
    fn operands(&self) -> Values {
        let elements = self.source.values().chain(self.target.values()).chain(self.tag.values());
        elements.chain([self.count]).chain(self.stride.into_iter().flat_map(<[Value; 2]>::from)).collect()
    }

    fn maps(&self) -> [(&'static str, AffineMap); 3] {
        [(SOURCE_MAP, self.source.map()), (TARGET_MAP, self.target.map()), (TAG_MAP, self.tag.map())]
    }
}

fn wait_operands(tag: &Element, count: Value) -> Values {
    tag.values().chain([count]).collect()
}

/// Starts to copy elements in the background.
#[track_caller]
pub fn dma_start(b: &mut Builder<'_>, transfer: &DmaTransfer) -> DmaStartOp {
    let op = DmaStartOp::builder(transfer.operands()).build(b);
    op.set_maps(b, transfer);
    op
}

/// Waits until the copy of `count` elements that has this tag is complete.
#[track_caller]
pub fn dma_wait(b: &mut Builder<'_>, tag: &Element, count: impl Into<Value>) -> DmaWaitOp {
    let op = DmaWaitOp::builder(wait_operands(tag, count.into())).build(b);
    b.set_attr(op, TAG_MAP, tag.map());
    op
}

impl DmaStartOp {
    /// What each operand is for. It fails only if the op does not verify.
    pub fn transfer(self, ir: &Ir) -> Result<DmaTransfer, Diagnostic> {
        let mut rest = Rest::of(ir, self.operands(ir));
        let mut element = |what, map| next_element(&mut rest, what, map, ir.attr(self, map));
        let (source, target) = (element("source", SOURCE_MAP)?, element("target", TARGET_MAP)?);
        let (tag, count, stride) = (element("tag", TAG_MAP)?, rest.index("number of elements")?, rest.stride()?);
        rest.finish(DmaTransfer { source, target, tag, count, stride })
    }

    fn set_maps(self, b: &mut Builder<'_>, transfer: &DmaTransfer) {
        for (name, map) in transfer.maps() {
            b.set_attr(self, name, map);
        }
    }
}

impl DmaWaitOp {
    /// The tag that it waits for, and the number of elements. It fails only if the op does not verify.
    pub fn awaited(self, ir: &Ir) -> Result<(Element, Value), Diagnostic> {
        let mut rest = Rest::of(ir, self.operands(ir));
        let tag = next_element(&mut rest, "tag", TAG_MAP, ir.attr(self, TAG_MAP))?;
        let count = rest.index("number of elements")?;
        rest.finish((tag, count))
    }
}

fn next_element(rest: &mut Rest<'_>, what: &str, map_name: &str, map: Option<Attr>) -> Result<Element, Diagnostic> {
    let Some(Attr::AffineMap(map)) = map else { bail!("should have an affine map as `{map_name}`") };
    let (memref, indices) = rest.element(what, |_| map.input_count())?;
    Ok(Element::new(memref, Applied::new(map, indices)))
}

pub(super) fn verify_start(op: DmaStartOp, ir: &Ir) -> Check {
    let (transfer, scope) = (op.transfer(ir)?, Scope::lenient(ir, op));
    transfer.source.verify(scope, "source")?;
    transfer.target.verify(scope, "target")?;
    transfer.tag.verify(scope, "tag")
}

pub(super) fn verify_wait(op: DmaWaitOp, ir: &Ir) -> Check {
    op.awaited(ir)?.0.verify(Scope::lenient(ir, op), "tag")
}

impl MemoryEffects for DmaStartOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        let DmaTransfer { source, target, tag, .. } = self.transfer(ir).ok()?;
        let uses =
            [(Effects::READ, source), (Effects::WRITE, target), (Effects::READ, tag.clone()), (Effects::WRITE, tag)];
        Some(uses.into_iter().map(|(kind, element)| Effect::on(kind, element.memref)).collect())
    }
}

/// The copy may happen as late as this, between buffers that the op does not name.
impl MemoryEffects for DmaWaitOp {
    fn effects(&self, _: &Ir) -> Option<List<Effect>> {
        Some([Effects::READ, Effects::WRITE].into_iter().map(Effect::anywhere).collect())
    }
}

pub(super) fn simplify_start(op: DmaStartOp, b: &mut Builder<'_>) -> Rewrite {
    let old = op.transfer(b)?;
    let [source, target, tag] = [&old.source, &old.target, &old.tag].map(|element| element.simplified(b, op));
    let new = DmaTransfer { source, target, tag, count: old.count, stride: old.stride };
    ensure!(new != old, "{IS_SIMPLE}");
    op.set_operands(b, new.operands());
    op.set_maps(b, &new);
    Ok(())
}

pub(super) fn simplify_wait(op: DmaWaitOp, b: &mut Builder<'_>) -> Rewrite {
    let (old, count) = op.awaited(b)?;
    let new = old.simplified(b, op);
    ensure!(new != old, "{IS_SIMPLE}");
    op.set_operands(b, wait_operands(&new, count));
    b.set_attr(op, TAG_MAP, new.map());
    Ok(())
}

/// Reads `%memref[subscripts],`.
fn parse_element(p: &mut OpParser<'_>) -> Parsed<(Operand, Applied)> {
    let (memref, (map, indices)) = (p.operand()?, p.affine_map_of_values("[", "]")?);
    p.expect(",")?;
    Ok((memref, Applied::new(map, indices)))
}

fn resolve_element(p: &mut OpParser<'_>, (memref, subscripts): (Operand, Applied), before: &str) -> Parsed<Element> {
    p.expect(before)?;
    let ty = p.ty()?;
    Ok(Element::new(p.resolve(memref, ty)?, subscripts))
}

fn parse_next_index(p: &mut OpParser<'_>) -> Parsed<Value> {
    p.expect(",")?;
    p.value(Type::INDEX)
}

pub(super) fn parse_start(p: &mut OpParser<'_>) -> Parsed<DmaStartOpBuilder> {
    let (source, target, tag) = (parse_element(p)?, parse_element(p)?, parse_element(p)?);
    let count = p.value(Type::INDEX)?;
    let stride = if p.at(",") { Some((parse_next_index(p)?, parse_next_index(p)?)) } else { None };
    let (source, target) = (resolve_element(p, source, ":")?, resolve_element(p, target, ",")?);
    let transfer = DmaTransfer { source, target, tag: resolve_element(p, tag, ",")?, count, stride };
    for (name, map) in transfer.maps() {
        p.add_attr(name, map);
    }
    Ok(DmaStartOp::builder(transfer.operands()))
}

pub(super) fn parse_wait(p: &mut OpParser<'_>) -> Parsed<DmaWaitOpBuilder> {
    let (tag, count) = (parse_element(p)?, p.value(Type::INDEX)?);
    let tag = resolve_element(p, tag, ":")?;
    p.add_attr(TAG_MAP, tag.map());
    Ok(DmaWaitOp::builder(wait_operands(&tag, count)))
}

fn print_element(p: &mut OpPrinter<'_>, element: &Element) {
    print_subscripted(p, element.memref, &element.subscripts);
    p.text(",");
}

pub(super) fn print_start(op: DmaStartOp, p: &mut OpPrinter<'_>) {
    let DmaTransfer { source, target, tag, count, stride } = op.transfer(p.ir()).expect("the op verifies");
    for element in [&source, &target, &tag] {
        print_element(p, element);
    }
    p.values_in(" ", "", &[count]);
    if let Some((stride, run)) = stride {
        p.values_in(", ", "", &[stride, run]);
    }
    p.text(" : ");
    p.types_of(&[source.memref, target.memref, tag.memref]);
}

pub(super) fn print_wait(op: DmaWaitOp, p: &mut OpPrinter<'_>) {
    let (tag, count) = op.awaited(p.ir()).expect("the op verifies");
    print_element(p, &tag);
    p.values_in(" ", " : ", &[count]);
    p.type_of(tag.memref);
}
