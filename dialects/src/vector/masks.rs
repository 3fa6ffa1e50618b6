//! Making masks, and `vector.mask`, which applies one to another op.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use super::dims::{Dim, dims};
use super::{ConstantMaskOp, CreateMaskOp, MaskOp, MaskOpBuilder, YieldOp, yield_};

/// The interface of the ops that can stand in a `vector.mask`.
pub trait Maskable {
    /// The type of the mask that it takes: a lane for each step of its work. The op must verify.
    fn mask_type(&self, ir: &Ir) -> Type;

    /// Whether the lanes that are masked off can come from another vector.
    fn takes_passthru(&self) -> bool {
        false
    }
}

/// Masks the one op that `build` builds, and gives the results that stand for that op's.
#[track_caller]
pub fn mask<R>(b: &mut Builder<'_>, mask: impl Into<Value>, build: impl FnOnce(&mut Builder<'_>) -> R) -> Values {
    MaskOp::builder(mask).masked(build).build(b).results(b)
}

impl<'a> MaskOpBuilder<'a> {
    /// Fills the region with the one op that `build` builds, and yields its results.
    pub fn masked<R>(self, build: impl FnOnce(&mut Builder<'_>) -> R + 'a) -> Self {
        self.mask_region([], |b, _| {
            build(b);
            yield_masked(b);
        })
    }
}

impl ods_core::Masking for MaskOp {}

impl MaskOp {
    /// The op that it masks, unless its region only yields.
    pub fn masked_op(self, ir: &Ir) -> Option<Op> {
        first_op(self, ir).filter(|&op| !ir.is::<YieldOp>(op))
    }
}

fn first_op(op: MaskOp, ir: &Ir) -> Option<Op> {
    ir.first_op(ir.entry_block(op.mask_region(ir))?)
}

fn yielded(op: MaskOp, ir: &Ir) -> Values {
    let last = ir.entry_block(op.mask_region(ir)).and_then(|block| ir.last_op(block));
    last.and_then(|last| ir.cast::<YieldOp>(last)).map(|it| it.operands(ir)).unwrap_or_default()
}

/// Ends the builder's block by yielding the results of its last op, unless that op yields.
fn yield_masked(b: &mut Builder<'_>) {
    let last = b.current_block().and_then(|block| b.last_op(block));
    if !last.is_some_and(|op| b.is::<YieldOp>(op)) {
        let results = last.map(|op| b.results(op)).unwrap_or_default();
        yield_(b, results);
    }
}

/// The dimensions that a mask has bounds for. One of rank 0 has a bound for its only lane.
fn bounded_dims(mask: Type, bounds: usize) -> Result<List<Dim>, Diagnostic> {
    let dims = Some(dims(mask)).filter(|dims| !dims.is_empty()).unwrap_or_else(|| [Dim::ONE].into());
    ensure!(bounds == dims.len(), "should have {} bounds, for {mask}, but has {bounds}", dims.len());
    Ok(dims)
}

pub(super) fn verify_create_mask(op: CreateMaskOp, ir: &Ir) -> Check {
    bounded_dims(ir.type_of(op), op.operands(ir).len()).map(drop)
}

pub(super) fn verify_constant_mask(op: ConstantMaskOp, ir: &Ir) -> Check {
    let bounds = op.mask_dim_sizes(ir);
    for (dim, &bound) in bounded_dims(ir.type_of(op), bounds.len())?.into_iter().zip(&bounds) {
        ensure!((0..=dim.size).contains(&bound), "cannot set {bound} lanes of a dimension {dim}");
        ensure!(
            !dim.is_scalable || bound == 0 || bound == dim.size,
            "should set all or none of the scalable dimension {dim}, but sets {bound} lanes"
        );
    }
    ensure!(
        !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0),
        "sets no lane, so all its bounds should be 0, but they are {bounds:?}"
    );
    Ok(())
}

pub(super) fn infer(op: MaskOp, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok(ir.types_of(&yielded(op, ir)))
}

pub(super) fn verify(op: MaskOp, ir: &Ir) -> Check {
    let (results, yielded, masked) = (ir.types_of(&op.results(ir)), yielded(op, ir), op.masked_op(ir));
    let after_masked = masked.and_then(|masked| ir.next_op(masked));
    ensure!(after_masked.is_none_or(|next| ir.is::<YieldOp>(next)), "can mask only one op");
    ensure!(results.len() == yielded.len(), "has {} results, but its region yields {}", results.len(), yielded.len());
    let Some(masked) = masked else { return Ok(()) };
    let name = ir.op_name(masked);
    let maskable = ir.interface::<dyn Maskable>(masked);
    ensure!(maskable.is_some() || ir.lists_interface(masked, "vector::MaskableOpInterface"), "cannot mask '{name}'");
    ensure!(yielded == ir.results(masked), "should yield the results of '{name}'");
    ensure!(results == ir.result_types(masked), "should have the result types of '{name}'");
    ensure!(results.iter().filter(|ty| ty.is_vector()).count() <= 1, "cannot give more than one vector");
    // Only the C++ of an imported op knows what mask it takes.
    let Some(maskable) = maskable else { return Ok(()) };
    let (mask, wanted) = (ir.type_of(op.mask(ir)), maskable.mask_type(ir));
    ensure!(mask == wanted, "should have a mask of type {wanted} for '{name}', but has {mask}");
    if let Some(passthru) = op.passthru(ir).map(|passthru| ir.type_of(passthru)) {
        ensure!(maskable.takes_passthru(), "cannot have a `passthru` for '{name}'");
        ensure!(results == [passthru], "should have a `passthru` of its result's type, but has {passthru}");
    }
    Ok(())
}

pub(super) fn parse(p: &mut OpParser<'_>) -> Parsed<MaskOpBuilder<'static>> {
    let mask = p.operand()?;
    let passthru = p.eat(",").then(|| p.operand()).transpose()?;
    let region = p.region(&[])?;
    let block = p.ensure_block(region);
    p.builder().with_point(InsertionPoint::End(block), yield_masked);
    p.attr_dict()?;
    p.expect(":")?;
    let mask_type = p.ty()?;
    let mut results = if p.at("->") { p.arrow_types()? } else { Types::new() };
    // MLIR prints several results with no brackets, though it cannot read that back.
    while !results.is_empty() && p.eat(",") {
        results.push(p.ty()?);
    }
    let passthru = match (passthru, results.first()) {
        (Some(passthru), Some(&ty)) => Some(p.resolve(passthru, ty)?),
        (Some(_), None) => bail!("has a `passthru`, but no result"),
        (None, _) => None,
    };
    Ok(MaskOp::builder(p.resolve(mask, mask_type)?).passthru(passthru).results_types(results))
}

pub(super) fn print(op: MaskOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.text(" ");
    p.values(&[op.mask(ir)].into_iter().chain(op.passthru(ir)).collect::<Values>());
    p.text(" { ");
    if let Some(first) = first_op(op, ir) {
        p.bare_op(first);
    }
    p.text(" }");
    p.attr_dict(op, &[]);
    p.text(" : ");
    p.type_of(op.mask(ir));
    let results = op.results(ir);
    if !results.is_empty() {
        p.text(" -> ");
        p.types_of(&results);
    }
}
