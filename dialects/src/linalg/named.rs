//! What the formula of a named op gives it: a body, maps, loops and rules.

use std::sync::{LazyLock, OnceLock};

use ods_core::prelude::*;
use ods_core::schema::OpSchema;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{DictionaryAttr, OpState};

use super::formula::{Formula, Geometry};
use super::structured::{element_types, shape_of};
use super::{
    CastingOp, ContractOp, ElementwiseKind, ElementwiseOp, FillOp, IteratorType, MatrixProductOp, NamedOp, TypeFn,
    WindowOp, yield_,
};

/// Where MLIR caches the maps of a named op, and so shows them in the generic form.
const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

/// The name under which ops state maps in place of their formula's.
const INDEXING_MAPS: &str = MatrixProductOp::INDEXING_MAPS;

/// The formula of an op, which for `linalg.elementwise` follows from its `kind`.
fn formula_for(schema: &'static OpSchema, kind: Option<ElementwiseKind>) -> &'static Formula {
    static DECLARED: [OnceLock<Formula>; NamedOp::SCHEMAS.len()] = [const { OnceLock::new() }; _];
    static BY_KIND: LazyLock<Vec<Formula>> =
        LazyLock::new(|| ElementwiseKind::CASES.iter().copied().map(Formula::applying).collect());
    if let Some(kind) = kind {
        return &BY_KIND[kind.value() as usize];
    }
    let place = NamedOp::SCHEMAS.iter().position(|&named| named == schema).expect("the op is a named one");
    DECLARED[place].get_or_init(|| Formula::parse(schema.formula).expect("the tests read each formula"))
}

fn formula(op: NamedOp, ir: &Ir) -> &'static Formula {
    formula_for(ir.schema(op), ir.cast::<ElementwiseOp>(op).map(|op| op.kind(ir)))
}

fn cast(op: NamedOp, ir: &Ir) -> TypeFn {
    ir.cast::<CastingOp>(op).map_or(TypeFn::CastSigned, |op| op.cast(ir))
}

fn ranks(ir: &Ir, operands: &[Value]) -> List<usize> {
    operands.iter().map(|&operand| shape_of(ir, operand).len()).collect()
}

/// The maps that the formula gives.
pub(super) fn default_maps(op: NamedOp, ir: &Ir) -> Vec<AffineMap> {
    let (strides, dilations) = ir.cast::<WindowOp>(op).map(|op| (op.strides(ir), op.dilations(ir))).unwrap_or_default();
    let (formula, mut ranks) = (formula(op, ir), ranks(ir, &ir.operands(op)));
    // This op broadcasts nothing unasked, not even a scalar.
    if ir.is::<ElementwiseOp>(op) {
        ranks = ranks.pop().into_iter().cycle().take(formula.input_count() + 1).collect();
    }
    formula.indexing_maps(&Geometry { ranks, strides, dilations })
}

fn stated_maps(op: NamedOp, ir: &Ir) -> Option<Vec<AffineMap>> {
    Vec::from_attr(&ir.attr(op, INDEXING_MAPS).filter(|_| takes_maps(ir.schema(op)))?)
}

fn takes_maps(schema: &OpSchema) -> bool {
    schema.attr_index(INDEXING_MAPS).is_some()
}

pub(super) fn indexing_maps(op: NamedOp, ir: &Ir) -> Vec<AffineMap> {
    stated_maps(op, ir).unwrap_or_else(|| default_maps(op, ir))
}

pub(super) fn iterator_types(op: NamedOp, ir: &Ir) -> Vec<IteratorType> {
    match ir.cast::<ContractOp>(op).and_then(|op| op.indexing_maps(ir).pop()) {
        Some(output) => {
            IteratorType::each(output.dim_count(), |loop_| !output.results().contains(&AffineExpr::dim(loop_)))
        }
        None => formula(op, ir).iterator_types(ranks(ir, &op.outputs(ir)).pop().unwrap_or(0)),
    }
}

pub(super) fn memoized_maps(op: NamedOp, ir: &Ir) -> DictionaryAttr {
    DictionaryAttr::default().with(MEMOIZED_MAPS, Attr::of(default_maps(op, ir)))
}

fn check_counts(formula: &Formula, inputs: &[Value], outputs: &[Value]) -> Check {
    let (wanted, inputs, outputs) = (formula.input_count(), inputs.len(), outputs.len());
    ensure!(
        (inputs, outputs) == (wanted, 1),
        "should have {wanted} `ins` and 1 `outs`, but has {inputs} and {outputs}"
    );
    Ok(())
}

fn build_body(b: &mut Builder<'_>, formula: &Formula, elements: &[Value], cast: TypeFn) -> Check {
    let element = formula.build(b, elements, cast)?;
    let (found, wanted) = (b.type_of(element), b.type_of(elements[formula.input_count()]));
    ensure!(found == wanted, "computes {found}, but the elements of its output are {wanted}");
    yield_(b, element);
    Ok(())
}

/// If the formula has no meaning for the operands, the op is left without a body, and [`verify`] says why.
pub(super) fn complete(op: NamedOp, b: &mut Builder<'_>) {
    let (formula, cast, region) = (formula(op, b), cast(op, b), op.region(b));
    if check_counts(formula, &op.inputs(b), &op.outputs(b)).is_err() {
        return;
    }
    if takes_maps(b.schema(op)) && stated_maps(op, b).is_none() {
        let maps = Attr::of(default_maps(op, b));
        b.set_attr(op, INDEXING_MAPS, maps);
    }
    if b.entry_block(region).is_none() {
        let types = element_types(b, &b.operands(op));
        if b.build_block(region, types, |b, elements| build_body(b, formula, elements, cast)).is_err() {
            let blocks: List<Block> = b.blocks(region).collect();
            b.erase_blocks(&blocks);
        }
    }
}

pub(super) fn parse_stated_maps(p: &mut OpParser<'_>) -> Parsed<Option<Vec<AffineMap>>> {
    if !p.eat(INDEXING_MAPS) {
        return Ok(None);
    }
    p.expect("=")?;
    let (start, attr) = (p.position(), p.attr()?);
    Vec::from_attr(&attr).map(Some).ok_or_else(|| p.error_at(start, "expected an array of affine maps"))
}

/// Writes ` indexing_maps = [..]`, unless those are the maps that [`complete`] gives.
pub(super) fn print_stated_maps(p: &mut OpPrinter<'_>, maps: Option<Vec<AffineMap>>) {
    let ir = p.ir();
    let usual = ir.cast::<NamedOp>(p.current_op()).map(|op| default_maps(op, ir));
    if let Some(maps) = maps.filter(|maps| Some(maps) != usual.as_ref()) {
        write!(p, " {INDEXING_MAPS} = ");
        p.attr(&Attr::of(maps));
    }
}

pub(super) fn verify(op: NamedOp, ir: &Ir) -> Check {
    let formula = formula(op, ir);
    check_counts(formula, &op.inputs(ir), &op.outputs(ir))?;
    if ir.entry_block(op.region(ir)).is_some() {
        return Ok(());
    }
    // Find out why a builder could not make the body, by trying again elsewhere.
    let mut scratch = Ir::new();
    let b = &mut Builder::new(&mut scratch);
    let holder = OpState::unregistered("scratch.holder").build(b);
    let (region, types) = (b.add_region(holder), element_types(ir, &ir.operands(op)));
    b.build_block(region, types, |b, elements| build_body(b, formula, elements, cast(op, ir)))
}

/// MLIR would go by the stale maps, and we by the attributes.
pub(super) fn verify_memoized_maps(op: NamedOp, ir: &Ir) -> Check {
    if let Some(stated) = ir.attr(op, MEMOIZED_MAPS) {
        let maps = Attr::of(default_maps(op, ir));
        ensure!(stated == maps, "has `{MEMOIZED_MAPS}` that differ from its maps, which are {maps}");
    }
    Ok(())
}

pub(super) fn verify_attr(_: Op, _: &Ir, name: &str, _: &Attr) -> Check {
    ensure!(name == MEMOIZED_MAPS, "has the attribute `{name}`, which the linalg dialect does not know");
    Ok(())
}

pub(super) fn verify_fill(op: FillOp, ir: &Ir) -> Check {
    let ty = ir.type_of(op.inputs(ir)[0]);
    ensure!(!ty.is_tensor() && !ty.is_memref(), "should fill with a scalar, but has {ty}");
    Ok(())
}

pub(super) fn verify_elementwise(op: ElementwiseOp, ir: &Ir) -> Check {
    ensure!(op.indexing_maps(ir).is_some(), "has no `indexing_maps`");
    Ok(())
}

pub(super) fn verify_window(op: WindowOp, ir: &Ir) -> Check {
    ensure!(!op.strides(ir).contains(&0), "cannot have a stride of 0");
    ensure!(!op.dilations(ir).contains(&0), "cannot have a dilation of 0");
    Ok(())
}
