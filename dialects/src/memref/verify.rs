//! The rules of `memref` that its constraints do not state.

use ods_core::prelude::*;
use ods_core::schema::Traits;

use super::*;
use crate::arith::AtomicRMWKind;
use crate::control::{entry_arguments, same_types};
use crate::shapes::reassociation::{verify_groups, verify_output_shape};
use crate::shapes::{allocation_fits, index_per_dim, same_element, shape_of, shape_operand_fits, size_per_dynamic_dim};
use crate::support::sizes::compatible;

fn same_space(from: Type, to: Type) -> Check {
    ensure!(from.memory_space() == to.memory_space(), "should stay in one memory space, but goes from {from} to {to}");
    Ok(())
}

fn is_type(wanted: Type, found: Type) -> Check {
    ensure!(found == wanted, "should give {wanted}, but gives {found}");
    Ok(())
}

pub(super) fn allocation(op: AnyAllocOp, ir: &Ir) -> Check {
    allocation_fits(ir.type_of(op), &op.dynamic_sizes(ir), &op.symbol_operands(ir))
}

pub(super) fn in_allocation_scope(op: Op, ir: &Ir) -> Check {
    let may_be_scope = |outer| ir.schema(outer).has(Traits::ALLOCATION_SCOPE) || !ir.schema(outer).registered;
    ensure!(ir.ancestors(op).any(may_be_scope), "should be inside an allocation scope, such as a function");
    Ok(())
}

pub(super) fn realloc(op: ReallocOp, ir: &Ir) -> Check {
    same_space(ir.type_of(op.source(ir)), ir.type_of(op))?;
    size_per_dynamic_dim(op.dynamic_result_size(ir).as_slice(), ir.type_of(op))
}

pub(super) fn load(op: LoadOp, ir: &Ir) -> Check {
    index_per_dim(&op.indices(ir), ir.type_of(op.memref(ir)))
}

pub(super) fn store(op: StoreOp, ir: &Ir) -> Check {
    index_per_dim(&op.indices(ir), ir.type_of(op.memref(ir)))
}

pub(super) fn prefetch(op: PrefetchOp, ir: &Ir) -> Check {
    index_per_dim(&op.indices(ir), ir.type_of(op.memref(ir)))
}

pub(super) fn dma_wait(op: DmaWaitOp, ir: &Ir) -> Check {
    index_per_dim(&op.tag_indices(ir), ir.type_of(op.tag_mem_ref(ir)))
}

pub(super) fn atomic_rmw(op: AtomicRMWOp, ir: &Ir) -> Check {
    use AtomicRMWKind::*;
    let ty = ir.type_of(op);
    match op.kind(ir) {
        Assign | Maxnumf | Minnumf => {}
        Addf | Mulf | Maximumf | Minimumf => ensure!(ty.is_float(), "is of a kind for floats, but updates {ty}"),
        _ => ensure!(ty.is_integer(), "is of a kind for integers, but updates {ty}"),
    }
    index_per_dim(&op.indices(ir), ir.type_of(op.memref(ir)))
}

pub(super) fn generic_atomic_rmw(op: GenericAtomicRMWOp, ir: &Ir) -> Check {
    let body = op.atomic_body(ir);
    let arguments = ir.types_of(&entry_arguments(ir, body));
    same_types("block arguments", &arguments, "its results", &ir.result_types(op))?;
    match ir.descendants(body).find(|&inner| !ir.is_effect_free(inner)) {
        Some(inner) => {
            Err(Diagnostic::new("should have a body without effects").note(ir.location(inner), "this op may have some"))
        }
        None => Ok(()),
    }
}

pub(super) fn atomic_yield(op: AtomicYieldOp, ir: &Ir) -> Check {
    let wanted = ir.parent_op(op).map(|parent| ir.result_types(parent)).unwrap_or_default();
    same_types("operands", &ir.operand_types(op), "its parent's results", &wanted)
}

pub(super) fn distinct_objects(op: DistinctObjectsOp, ir: &Ir) -> Check {
    ensure!(!op.operands(ir).is_empty(), "needs at least one operand");
    Ok(())
}

pub(super) fn cast(op: CastOp, ir: &Ir) -> Check {
    castable(ir.type_of(op.source(ir)), ir.type_of(op))
}

/// Two memrefs of one element type and compatible shapes could be the same buffer.
pub(super) fn castable(from: Type, to: Type) -> Check {
    same_space(from, to)?;
    ensure!(from.is_ranked() || to.is_ranked(), "cannot cast between two unranked memrefs");
    if from.is_ranked() && to.is_ranked() && from.layout() != to.layout() {
        let ((strides, offset), (new_strides, new_offset)) = (infer::layout_of(from)?, infer::layout_of(to)?);
        let fits =
            compatible(offset, new_offset) && strides.into_iter().zip(new_strides).all(|(a, b)| compatible(a, b));
        ensure!(fits, "cannot change the layout of {from} to that of {to}");
    }
    Ok(())
}

pub(super) fn memory_space_cast(op: MemorySpaceCastOp, ir: &Ir) -> Check {
    let (from, to) = (ir.type_of(op.source(ir)), ir.type_of(op));
    ensure!(from.layout() == to.layout(), "should keep the layout, but casts {from} to {to}");
    Ok(())
}

pub(super) fn subview(op: SubViewOp, ir: &Ir) -> Check {
    let (source, found) = (ir.type_of(op.source(ir)), ir.type_of(op));
    op.slice(ir).verify_between(source, found)?;
    same_space(source, found)?;
    let full = infer::subview(op, ir)?[0];
    let fits = infer::layout_of(full)?.1 == infer::layout_of(found)?.1 && op.dropped_dims(ir).is_some();
    ensure!(fits, "should have the layout of {full}, less any dimensions of size 1, but gives {found}");
    Ok(())
}

pub(super) fn reinterpret_cast(op: ReinterpretCastOp, ir: &Ir) -> Check {
    let (found, shape) = (ir.type_of(op), shape_of(ir, op));
    op.slice(ir).verify_lists(1, shape.len())?;
    same_space(ir.type_of(op.source(ir)), found)?;
    let (strides, offset) = infer::layout_of(found)?;
    for (what, in_type, given) in [
        ("size", shape, op.sizes(ir).statics()),
        ("offset", &[offset], op.offsets(ir).statics()),
        ("stride", &strides, op.strides(ir).statics()),
    ] {
        if let Some((number, _)) =
            in_type.iter().zip(given).find(|&(&number, given)| number != DYNAMIC && number != given)
        {
            bail!("gives {found}, whose {what} {number} is not the one that it lists");
        }
    }
    Ok(())
}

pub(super) fn reshape(op: ReshapeOp, ir: &Ir) -> Check {
    for ty in [ir.type_of(op.source(ir)), ir.type_of(op)] {
        ensure!(ty.has_identity_layout(), "needs the identity layout, which {ty} lacks");
    }
    shape_operand_fits(ir.type_of(op.shape(ir)), ir.type_of(op))
}

fn regroups(expanded: Type, collapsed: Type, groups: &[Vec<i64>]) -> Check {
    let is_single = expanded.element_count() == Some(1);
    ensure!(
        is_single || !groups.is_empty(),
        "can only reshape to or from rank 0 if each size is 1, unlike in {expanded}"
    );
    verify_groups(expanded, collapsed, groups)
}

pub(super) fn collapse_shape(op: CollapseShapeOp, ir: &Ir) -> Check {
    regroups(ir.type_of(op.src(ir)), ir.type_of(op), &op.reassociation(ir))?;
    is_type(infer::collapse_shape(op, ir)?[0], ir.type_of(op))
}

pub(super) fn expand_shape(op: ExpandShapeOp, ir: &Ir) -> Check {
    let (source, found, shape, groups) =
        (ir.type_of(op.src(ir)), ir.type_of(op), shape_of(ir, op), op.reassociation(ir));
    let listed = op.output_shape(ir);
    verify_output_shape(&listed, found)?;
    let agrees = shape.iter().zip(listed.statics()).all(|(&size, listed)| size == DYNAMIC || size == listed);
    ensure!(agrees, "gives {found}, whose sizes are not those of its output shape");
    regroups(found, source, &groups)?;
    is_type(infer::expanded(source, shape, &groups)?, found)
}

pub(super) fn transpose(op: TransposeOp, ir: &Ir) -> Check {
    let (wanted, found) = (infer::transpose(op, ir)?[0], ir.type_of(op));
    same_element(wanted, found)?;
    same_space(wanted, found)?;
    let fits = wanted.shape() == found.shape() && wanted.strides_and_offset() == found.strides_and_offset();
    ensure!(fits && spells_layout(found), "should give {wanted}, but gives {found}");
    Ok(())
}

/// Whether MLIR takes the layout of `ty` to be the same as a `strided<..>` of its strides and offset.
fn spells_layout(ty: Type) -> bool {
    let Some((strides, offset)) = ty.strides_and_offset() else { return false };
    let dynamic_count = strides.iter().chain([&offset]).filter(|&&number| number == DYNAMIC).count();
    match ty.layout() {
        Some(Attr::StridedLayout(_)) => true,
        // `strided<[1]>` stands only for itself.
        _ if strides == [1] && offset == 0 => false,
        // MLIR compares the two as maps, and those of most dynamic strides have their terms in another order.
        None => dynamic_count == 0 || dynamic_count == 1 && strides.len() > 2,
        Some(_) if strides.is_empty() && offset != 0 => false,
        // A map needs a symbol for each dynamic number, in order. Unlike values for the symbols show whether it has.
        Some(Attr::AffineMap(map)) if map.symbol_count() == dynamic_count => {
            let symbols: Vec<i64> = (0..dynamic_count as i64).map(|place| 1009 + place).collect();
            let address = |unit: Option<usize>| {
                let dims: Vec<i64> = (0..strides.len()).map(|dim| i64::from(unit == Some(dim))).collect();
                map.evaluate(&dims, &symbols)?.first().copied()
            };
            let steps = (0..strides.len()).map(|dim| address(Some(dim))?.checked_sub(address(None)?));
            let numbers = [(offset, address(None))].into_iter().chain(strides.iter().copied().zip(steps));
            let found = numbers.filter(|&(number, _)| number == DYNAMIC).map(|(_, value)| value);
            found.eq(symbols.iter().copied().map(Some))
        }
        Some(_) => false,
    }
}

pub(super) fn view(op: ViewOp, ir: &Ir) -> Check {
    same_space(ir.type_of(op.source(ir)), ir.type_of(op))?;
    size_per_dynamic_dim(&op.sizes(ir), ir.type_of(op))
}
