//! `memref`. A new buffer holds zeros.

use ods_core::SymbolRefAttr;
use ods_core::prelude::*;
use ods_dialects::arith::{self, AtomicRMWKind};
use ods_dialects::compute::{Compute, Kernel};
use ods_dialects::memref::*;
use ods_dialects::support::mixed::MixedList;

use super::scf::run_into;
use super::tensor::{self, SliceSlots, check_expansion, collapsed, produce, shape_from, shape_in};
use super::{Compiled, Table, values};
use crate::data::{Layout, describe};
use crate::{Compiler, Datum, Frame, MemRef, Step, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(alloc).add(realloc).add(dealloc).add(alloca_scope).add(get_global);
    table.add(load).add(store).add(copy).add(atomic_rmw).add(generic_atomic_rmw);
    table.add(cast).add(metadata).add(pointer).add(distinct_objects);
    table
        .add(subview)
        .add(reinterpret_cast)
        .add(reshape)
        .add(collapse_shape)
        .add(expand_shape)
        .add(transpose)
        .add(view);
    table.add(|op: RankOp, c| tensor::rank(op.memref(c), op.into(), c));
    table.add(|op: DimOp, c| tensor::dim(op.source(c), op.index(c), op.into(), c));
    table.add(|op: MemorySpaceCastOp, c| values::forward(op.source(c), op.into(), c));
    table.add(|op: AssumeAlignmentOp, c| values::forward(op.memref(c), op.into(), c));
    table.add(|_: PrefetchOp, _| Ok(Step::none()));
}

/// A layout that is not strided cannot be observed, so it is taken as row-major.
fn alloc(op: AnyAllocOp, c: &mut Compiler<'_>) -> Compiled {
    let ty = c.type_of(op.memref(c));
    let sizes = c.mixed(&op.mixed_sizes(c));
    let is_strided = matches!(ty.layout(), Some(Attr::StridedLayout(_)));
    let spacing = ty.strides_and_offset().filter(|_| is_strided).map(|(strides, offset)| {
        c.mixed(&MixedList::join(&op.symbol_operands(c), &[&[offset][..], &strides].concat()))
    });
    produce(op.memref(c), c, move |f| {
        let mut layout = Layout::of_type(ty, &shape_in(f, &sizes)?);
        if let Some([offset, strides @ ..]) = spacing.as_deref() {
            (layout.offset, layout.strides) = (f.index(*offset), f.indices(strides).collect());
        }
        MemRef::zeroed(layout, ty.element_or_self())
    })
}

fn realloc(op: ReallocOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, sizes) = (c.slot(op.source(c)), c.mixed(&op.mixed_sizes(c)));
    produce(op.into(), c, move |f| {
        let old = f.memref(source)?;
        let new = MemRef::zeroed(Layout::row_major(&shape_in(f, &sizes)?), old.element_type())?;
        let kept = Layout { shape: [old.shape()[0].min(new.shape()[0])][..].into(), ..old.layout().clone() };
        new.with_layout(Layout::row_major(&kept.shape)).assign(&old.with_layout(kept).to_tensor()?)?;
        old.free().map(|()| new)
    })
}

fn dealloc(op: DeallocOp, c: &mut Compiler<'_>) -> Compiled {
    let memref = c.slot(op.memref(c));
    Ok(Step::new(move |f| f.memref(memref)?.free()))
}

fn alloca_scope(op: AllocaScopeOp, c: &mut Compiler<'_>) -> Compiled {
    let (results, body) = (c.slots(op.results(c)), c.body(op.body_region(c)));
    Ok(Step::new(move |f| run_into(&body, f, &results)))
}

fn get_global(op: GetGlobalOp, c: &mut Compiler<'_>) -> Compiled {
    let (ir, name) = (c.ir(), op.name(c));
    let buffer = c.global(&SymbolRefAttr::flat(&name), |global| {
        let global: GlobalOp = ir.cast(global).ok_or("the symbol is no global buffer")?;
        let elements = match global.initial_value(ir) {
            None => bail!("`@{name}` is defined elsewhere"),
            Some(Attr::Unit) => Tensor::zeroed(&tensor::static_shape(op.into(), ir)?, ir.type_of(op).element_or_self()),
            Some(elements) => Tensor::from_attr(&elements),
        };
        MemRef::holding(&elements?, global.constant(ir)).map(Datum::from)
    })?;
    values::give(op.into(), buffer, c)
}

fn load(op: LoadOp, c: &mut Compiler<'_>) -> Compiled {
    let (memref, indices, result) = (c.slot(op.memref(c)), c.slots(op.indices(c)), c.slot(op));
    Ok(Step::new(move |f| {
        let memref = f.memref(memref)?.clone();
        f.load_from(result, &memref, |f| f.indices(&indices).collect())
    }))
}

fn store(op: StoreOp, c: &mut Compiler<'_>) -> Compiled {
    let (value, memref, indices) = (c.slot(op.value(c)), c.slot(op.memref(c)), c.slots(op.indices(c)));
    Ok(Step::new(move |f| f.store_to(value, f.memref(memref)?, f.indices(&indices))))
}

fn copy(op: CopyOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, target) = (c.slot(op.source(c)), c.slot(op.target(c)));
    Ok(Step::new(move |f| f.memref(target)?.assign(&f.memref(source)?.to_tensor()?)))
}

/// The kernel that combines two values of type `ty` in this way. `None` is for `assign`.
pub(super) fn combiner(kind: AtomicRMWKind, ty: Type) -> Result<Option<Kernel>, Diagnostic> {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let x = ods_dialects::ub::poison(b, ty);
    let combined = match kind {
        AtomicRMWKind::Assign => return Ok(None),
        AtomicRMWKind::Addf => arith::addf(b, x, x),
        AtomicRMWKind::Addi => arith::addi(b, x, x),
        AtomicRMWKind::Andi => arith::andi(b, x, x),
        AtomicRMWKind::Maximumf => arith::maximumf(b, x, x),
        AtomicRMWKind::Maxnumf => arith::maxnumf(b, x, x),
        AtomicRMWKind::Maxs => arith::maxsi(b, x, x),
        AtomicRMWKind::Maxu => arith::maxui(b, x, x),
        AtomicRMWKind::Minimumf => arith::minimumf(b, x, x),
        AtomicRMWKind::Minnumf => arith::minnumf(b, x, x),
        AtomicRMWKind::Mins => arith::minsi(b, x, x),
        AtomicRMWKind::Minu => arith::minui(b, x, x),
        AtomicRMWKind::Mulf => arith::mulf(b, x, x),
        AtomicRMWKind::Muli => arith::muli(b, x, x),
        AtomicRMWKind::Ori => arith::ori(b, x, x),
        AtomicRMWKind::Xori => arith::xori(b, x, x),
        _ => bail!("this kind of update cannot be run"),
    };
    Ok(b.defining_op(combined).and_then(|op| b.interface::<dyn Compute>(op)?.kernels(b).pop()))
}

pub(super) fn combine(combiner: Option<&Kernel>, old: &Datum, value: Datum) -> Result<Datum, Diagnostic> {
    Ok(match (combiner, old, value) {
        (Some(kernel), Datum::Scalar(old), Datum::Scalar(value)) => kernel.apply(&[old.clone(), value])?.into(),
        (.., value) => value,
    })
}

fn atomic_rmw(op: AtomicRMWOp, c: &mut Compiler<'_>) -> Compiled {
    let (value, memref, indices) = (c.slot(op.value(c)), c.slot(op.memref(c)), c.slots(op.indices(c)));
    let combiner = combiner(op.kind(c), value.ty())?;
    produce(op.into(), c, move |f| {
        let old = f.memref(memref)?.load(f.indices(&indices))?;
        let new = combine(combiner.as_ref(), &old, f.get(value))?;
        f.memref(memref)?.store(f.indices(&indices), &new).map(|()| old)
    })
}

/// As MLIR's lowering does, it gives the new value.
fn generic_atomic_rmw(op: GenericAtomicRMWOp, c: &mut Compiler<'_>) -> Compiled {
    let (memref, indices, body) = (c.slot(op.memref(c)), c.slots(op.indices(c)), c.body(op.atomic_body(c)));
    produce(op.into(), c, move |f| {
        let old = f.memref(memref)?.load(f.indices(&indices))?;
        let new = body.call(f, [old])?.pop().unwrap_or_default();
        f.memref(memref)?.store(f.indices(&indices), &new).map(|()| new)
    })
}

/// Compiled code trusts the layout that a type states, so a cast to a wrong one would reach other elements.
fn cast(op: CastOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, ty) = (c.slot(op.source(c)), c.type_of(op));
    let stated = |ty: Type| ty.strides_and_offset().map(|(strides, offset)| [strides, vec![offset]].concat());
    let says_more = match (stated(source.ty()), stated(ty)) {
        (Some(old), Some(new)) => old.iter().zip(new).any(|(&old, new)| old == DYNAMIC && new != DYNAMIC),
        (_, new) => new.is_some(),
    };
    if !says_more {
        return values::forward(op.source(c), op.into(), c);
    }
    produce(op.into(), c, move |f| {
        let memref = f.memref(source)?;
        Datum::from(memref.clone()).check(ty)?;
        let Layout { offset, strides, .. } = memref.layout();
        ensure!(
            memref.layout().fits(ty),
            "a view with the offset {offset} and the strides {:?} is no {ty}",
            &strides[..]
        );
        Ok(memref.clone())
    })
}

fn metadata(op: ExtractStridedMetadataOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, base, offset) = (c.slot(op.source(c)), c.slot(op.base_buffer(c)), c.slot(op.offset(c)));
    let (sizes, strides) = (c.slots(op.sizes(c)), c.slots(op.strides(c)));
    let stated = source.ty().strides_and_offset().map(|(strides, _)| strides).unwrap_or_default();
    Ok(Step::new(move |f| {
        let memref = f.memref(source)?.clone();
        f.set(base, memref.with_layout(Layout::row_major(&[])));
        f.set_word(offset, memref.layout().offset as u64);
        sizes.iter().zip(memref.shape()).for_each(|(&slot, &size)| f.set_word(slot, size as u64));
        // No element shows the stride of a dimension of size 1, so the view's own may not be the one in its type.
        for (dim, (&slot, &own)) in strides.iter().zip(&memref.layout().strides).enumerate() {
            let stride = stated.get(dim).filter(|&&stride| stride != DYNAMIC && memref.shape()[dim] == 1);
            f.set_word(slot, *stride.unwrap_or(&own) as u64);
        }
        Ok(())
    }))
}

fn pointer(op: ExtractAlignedPointerAsIndexOp, c: &mut Compiler<'_>) -> Compiled {
    let source = c.slot(op.source(c));
    produce(op.into(), c, move |f| Ok(f.memref(source)?.address()))
}

fn distinct_objects(op: DistinctObjectsOp, c: &mut Compiler<'_>) -> Compiled {
    let (operands, results) = (c.slots(op.operands(c)), c.slots(op.results(c)));
    Ok(Step::new(move |f| {
        f.transfer(&operands, &results);
        Ok(())
    }))
}

/// The step that gives the buffer of `source` the layout that `change` makes of its own.
fn relayout(
    source: Value,
    result: Value,
    c: &mut Compiler<'_>,
    change: impl Fn(&Frame<'_>, &Layout) -> Result<Layout, Diagnostic> + 'static,
) -> Compiled {
    let source = c.slot(source);
    produce(result, c, move |f| f.memref(source).and_then(|it| Ok(it.with_layout(change(f, it.layout())?))))
}

fn subview(op: SubViewOp, c: &mut Compiler<'_>) -> Compiled {
    let slice = SliceSlots::new(&op.slice(c), c);
    let dropped = op.dropped_dims(c).ok_or("the type of the result does not have the sizes of the slice")?;
    relayout(op.source(c), op.into(), c, move |f, whole| {
        Ok(slice.of(f, whole)?.select((0..dropped.len()).filter(|&dim| !dropped[dim])))
    })
}

fn reinterpret_cast(op: ReinterpretCastOp, c: &mut Compiler<'_>) -> Compiled {
    let slice = SliceSlots::new(&op.slice(c), c);
    relayout(op.source(c), op.into(), c, move |f, _| {
        let [offsets, sizes, strides] = slice.read(f);
        Ok(Layout { offset: offsets[0], shape: crate::data::shape_of(sizes)?, strides })
    })
}

fn reshape(op: ReshapeOp, c: &mut Compiler<'_>) -> Compiled {
    let (shape, is_ranked) = (c.slot(op.shape(c)), c.type_of(op).is_ranked());
    relayout(op.source(c), op.into(), c, move |f, source| {
        // An unranked source may have an offset, but a ranked result has none.
        let offset = if is_ranked { 0 } else { source.offset };
        Ok(Layout { offset, ..Layout::row_major(&shape_from(&f.memref(shape)?.to_tensor()?)?) })
    })
}

fn collapse_shape(op: CollapseShapeOp, c: &mut Compiler<'_>) -> Compiled {
    let groups = op.reassociation(c);
    relayout(op.src(c), op.into(), c, move |_, wide| {
        let stride = |group: &Vec<i64>| {
            let dims = || group.iter().map(|&dim| dim as usize);
            let long = wide.select(dims().filter(|&dim| wide.shape[dim] != 1));
            let follows = |dim: usize| long.strides[dim - 1] == long.strides[dim].wrapping_mul(long.shape[dim] as i64);
            let is_regular = wide.shape.contains(&0) || (1..long.shape.len()).all(follows);
            ensure!(is_regular, "the dimensions {group:?} of the shape {} are not contiguous", describe(&wide.shape));
            Ok(long.strides.last().copied().or(dims().next_back().map(|dim| wide.strides[dim])).unwrap_or(1))
        };
        let strides = groups.iter().map(stride).collect::<Result<_, Diagnostic>>()?;
        Ok(Layout { offset: wide.offset, shape: collapsed(&wide.shape, &groups)?, strides })
    })
}

fn expand_shape(op: ExpandShapeOp, c: &mut Compiler<'_>) -> Compiled {
    let (sizes, groups) = (c.mixed(&op.output_shape(c)), op.reassociation(c));
    relayout(op.src(c), op.into(), c, move |f, narrow| {
        let mut wide = Layout { offset: narrow.offset, ..Layout::row_major(&shape_in(f, &sizes)?) };
        check_expansion(&narrow.shape, &wide.shape, &groups)?;
        for (group, &stride) in groups.iter().zip(&narrow.strides) {
            group.iter().rev().map(|&dim| dim as usize).fold(stride, |stride, dim| {
                wide.strides[dim] = stride;
                stride.wrapping_mul(wide.shape[dim] as i64)
            });
        }
        Ok(wide)
    })
}

fn transpose(op: TransposeOp, c: &mut Compiler<'_>) -> Compiled {
    let order = op.permutation(c).dim_positions().ok_or("the map is no permutation")?;
    relayout(op.in_(c), op.into(), c, move |_, source| Ok(source.select(order.iter().copied())))
}

fn view(op: ViewOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, shift, ty) = (c.slot(op.source(c)), c.slot(op.byte_shift(c)), c.type_of(op));
    let sizes = c.mixed(&op.mixed_sizes(c));
    produce(op.into(), c, move |f| f.memref(source)?.view(ty.element_or_self(), f.index(shift), &shape_in(f, &sizes)?))
}
