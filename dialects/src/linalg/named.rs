//! What the formula of a named op gives it: a body, maps, loops, a syntax and rules.

use std::sync::{LazyLock, OnceLock};

use ods_core::prelude::*;
use ods_core::schema::OpSchema;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{DictionaryAttr, OpState};

use super::formula::{Formula, Geometry};
use super::structured::{element_types, shape_of};
use super::syntax::{parse_ins_outs, print_ins_outs};
use super::{
    CastingOp, ContractOp, ElementwiseKind, ElementwiseOp, FillOp, IteratorType, MatrixProductOp, NamedOp, TypeFn,
    WindowOp, yield_,
};
use crate::control::{parse_optional_arrow_types, print_optional_arrow_types};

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
    maps_for(ir.schema(op), formula(op, ir), Geometry { ranks: ranks(ir, &ir.operands(op)), strides, dilations })
}

fn maps_for(schema: &OpSchema, formula: &Formula, mut geometry: Geometry) -> Vec<AffineMap> {
    // This op broadcasts nothing unasked, not even a scalar.
    if schema == ElementwiseOp::SCHEMA {
        geometry.ranks = geometry.ranks.pop().into_iter().cycle().take(formula.input_count() + 1).collect();
    }
    formula.indexing_maps(&geometry)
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
    if takes_maps(b.schema(op)) && stated_maps(op, b).is_none() {
        let maps = Attr::of(default_maps(op, b));
        b.set_attr(op, INDEXING_MAPS, maps);
    }
    let (formula, cast, region) = (formula(op, b), cast(op, b), op.region(b));
    if b.entry_block(region).is_none() && check_counts(formula, &op.inputs(b), &op.outputs(b)).is_ok() {
        let types = element_types(b, &b.operands(op));
        if b.build_block(region, types, |b, elements| build_body(b, formula, elements, cast)).is_err() {
            let blocks: List<Block> = b.blocks(region).collect();
            b.erase_blocks(&blocks);
        }
    }
}

pub(super) fn parse(p: &mut OpParser<'_>) -> Parsed<OpState<'static>> {
    let schema = p.schema();
    let kind = (schema == ElementwiseOp::SCHEMA).then(|| parse_kind(p)).transpose()?;
    let stated_maps = (takes_maps(schema) && p.eat(INDEXING_MAPS)).then(|| parse_value(p)).transpose()?;
    let (inputs, outputs) = parse_ins_outs(p)?;
    p.attr_dict()?;
    let results = parse_optional_arrow_types(p)?;

    let (formula, operands) = (formula_for(schema, kind), [&inputs[..], &outputs].concat());
    check_counts(formula, &inputs, &outputs)?;
    if let Some(maps) = stated_maps {
        p.add_attr(INDEXING_MAPS, maps);
    } else if schema == ContractOp::SCHEMA {
        bail!("should start with `indexing_maps = [..]`");
    } else if takes_maps(schema) {
        let geometry = Geometry { ranks: ranks(p.ir(), &operands), ..Geometry::default() };
        p.add_attr(INDEXING_MAPS, Attr::of(maps_for(schema, formula, geometry)));
    }
    let cast = p.dict_attr(CastingOp::CAST).filter(|_| CastingOp::SCHEMAS.contains(&schema));
    let cast = cast.and_then(TypeFn::from_attr).unwrap_or(TypeFn::CastSigned);
    p.build_region(element_types(p.ir(), &operands), |b, elements| build_body(b, formula, elements, cast))?;

    let mut state = OpState::new(schema);
    state.set_operands(0, &inputs).set_operands(1, &outputs).set_result_types(0, &results);
    Ok(state)
}

/// Reads `= value`.
fn parse_value(p: &mut OpParser<'_>) -> Parsed<Attr> {
    p.expect("=")?;
    p.attr()
}

fn parse_kind(p: &mut OpParser<'_>) -> Parsed<ElementwiseKind> {
    p.expect(ElementwiseOp::KIND)?;
    let attr = parse_value(p)?;
    let Some(kind) = ElementwiseKind::from_attr(&attr) else {
        bail!("should have a #linalg.elementwise_kind as its `kind`, but has {attr}");
    };
    p.add_attr(ElementwiseOp::KIND, attr);
    Ok(kind)
}

pub(super) fn print(op: NamedOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let mut shown = vec![MEMOIZED_MAPS];
    if let Some(op) = ir.cast::<ElementwiseOp>(op) {
        p.text(" kind=");
        p.attr(&Attr::of(op.kind(ir)));
        shown.push(ElementwiseOp::KIND);
    }
    if let Some(maps) = stated_maps(op, ir) {
        if ir.is::<ContractOp>(op) || maps != default_maps(op, ir) {
            p.text(" indexing_maps = ");
            p.attr(&Attr::of(maps));
        }
        shown.push(INDEXING_MAPS);
    }
    p.attr_dict(op, &shown);
    print_ins_outs(p, op);
    print_optional_arrow_types(p, &ir.result_types(op));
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
