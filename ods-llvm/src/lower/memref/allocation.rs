//! Buffers on the heap, on the stack and in globals.

use ods_core::DenseElementsAttr;
use ods_core::prelude::*;
use ods_dialects::memref::*;

use super::{lowered, unranked};
use crate::llvm::{self, Linkage};
use crate::lower::Lowering;
use crate::lower::constants::retyped;
use crate::lower::descriptor::Parts;
use crate::lower::rules::Rules;
use crate::lower::types::pointer_into;
use crate::lower::words::{advance, in_space, product, row_major, size_of, sum, word};

pub(super) fn add_rules(rules: &mut Rules) {
    rules.add(alloc).add(alloca).add(realloc).add(dealloc).add(global).add(get_global);
}

/// How a new buffer is laid out.
struct Plan {
    descriptor: Type,
    pointer: Type,
    element: Type,
    offset: Mixed,
    sizes: MixedList,
    strides: MixedList,
    /// The elements that it needs room for.
    count: Mixed,
}

impl Plan {
    fn row_major(b: &mut Builder<'_>, cx: &Lowering, ty: Type, sizes: &MixedList) -> Result<Self, Diagnostic> {
        let (descriptor, element, sizes) = (cx.ty(ty)?, cx.ty(ty.element_or_self())?, lowered(b, cx, sizes));
        let ((strides, count), pointer) = (row_major(b, &sizes), pointer_into(ty).unwrap_or_else(llvm::ptr));
        Ok(Self { descriptor, pointer, element, offset: 0.into(), sizes, strides, count })
    }

    fn of(b: &mut Builder<'_>, cx: &Lowering, op: AnyAllocOp) -> Result<Self, Diagnostic> {
        let ty = b.type_of(op.memref(b));
        let mut plan = Self::row_major(b, cx, ty, &op.mixed_sizes(b))?;
        let Some((strides, offset)) = ty.strides_and_offset().filter(|_| !ty.has_identity_layout()) else {
            return Ok(plan);
        };
        // The op's symbols are the entries that the layout leaves open.
        let mut symbols = cx.values(b, op.symbol_operands(b))?.into_iter();
        let is_strided = matches!(ty.layout(), Some(Attr::StridedLayout(_)));
        let mut entry = |stated: i64| match stated {
            DYNAMIC => symbols.next().filter(|_| is_strided).map(Mixed::from).ok_or("its layout is a map with symbols"),
            _ => Ok(stated.into()),
        };
        (plan.offset, plan.strides) = (entry(offset)?, strides.into_iter().map(entry).collect::<Result<_, _>>()?);
        plan.count = sum(b, plan.offset, 1.into());
        for (&size, &stride) in plan.sizes.iter().zip(&plan.strides) {
            let last = sum(b, size, (-1).into());
            let reach = match product(b, last, stride) {
                Mixed::Static(reach) => reach.max(0).into(),
                Mixed::Dynamic(reach) => {
                    let zero = word(b, 0);
                    llvm::intr_smax(b, reach, zero).into()
                }
            };
            plan.count = sum(b, plan.count, reach);
        }
        Ok(plan)
    }

    fn pack(self, b: &mut Builder<'_>, allocated: Value, aligned: Value) -> Value {
        let (allocated, aligned) = (in_space(b, allocated, self.pointer), in_space(b, aligned, self.pointer));
        Parts { allocated, aligned, offset: self.offset, sizes: self.sizes, strides: self.strides }
            .pack(b, self.descriptor)
    }

    /// What `malloc` gives, and the first address in it that is aligned.
    fn on_heap(&self, b: &mut Builder<'_>, cx: &Lowering, alignment: Option<i64>) -> (Value, Value) {
        let size = size_of(b, self.element);
        let bytes = product(b, self.count, size);
        // `malloc` aligns for every number, but not for a wide vector.
        let alignment = alignment.max(vector_alignment(self.element)).filter(|&it| it > 1);
        let bytes = sum(b, bytes, alignment.unwrap_or(0).into());
        let bytes = word(b, bytes);
        let allocated = cx.call(b, "malloc", Some(llvm::ptr()), [bytes]).expect("it has a result");
        let Some(alignment) = alignment else { return (allocated, allocated) };
        let (address, zero, mask) = (llvm::ptrtoint(b, Type::I64, allocated), word(b, 0), word(b, alignment - 1));
        let negated = llvm::sub(b, zero, address);
        let gap = llvm::and(b, negated, mask);
        (allocated, advance(b, Type::I8, allocated, gap))
    }
}

fn vector_alignment(element: Type) -> Option<i64> {
    let row = std::iter::successors(Some(element), |ty| ty.cast::<llvm::ArrayType>().map(|it| it.element)).last()?;
    let bits = row.element_count()? as u64 * u64::from(row.element()?.width().unwrap_or(64));
    Some(bits.div_ceil(8).next_power_of_two() as i64)
}

fn alloc(op: AllocOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let plan = Plan::of(b, cx, op.into())?;
    let (allocated, aligned) = plan.on_heap(b, cx, op.alignment(b));
    let descriptor = plan.pack(b, allocated, aligned);
    cx.replace(b, op, descriptor)
}

fn alloca(op: AllocaOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let plan = Plan::of(b, cx, op.into())?;
    let count = word(b, plan.count);
    let slot: Value = llvm::AllocaOp::builder(count, plan.element).alignment(op.alignment(b)).build(b).into();
    let descriptor = plan.pack(b, slot, slot);
    cx.replace(b, op, descriptor)
}

fn realloc(op: ReallocOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (old, plan) = (cx.memref(b, op.source(b))?, Plan::row_major(b, cx, b.type_of(op), &op.mixed_sizes(b))?);
    let (allocated, aligned) = plan.on_heap(b, cx, op.alignment(b));
    let [had, wanted] = [old.sizes(b)[0], plan.count].map(|count| word(b, count));
    let (kept, size) = (llvm::intr_umin(b, had, wanted), size_of(b, plan.element));
    let bytes = product(b, kept.into(), size);
    let (bytes, source, to_free) = (word(b, bytes), old.aligned(b), old.allocated(b));
    llvm::intr_memcpy(b, aligned, source, bytes, false);
    free(b, cx, to_free);
    let descriptor = plan.pack(b, allocated, aligned);
    cx.replace(b, op, descriptor)
}

pub(super) fn free(b: &mut Builder<'_>, cx: &Lowering, pointer: Value) {
    let pointer = in_space(b, pointer, llvm::ptr());
    cx.call(b, "free", None, [pointer]);
}

fn dealloc(op: DeallocOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let [allocated, _] = unranked::pointers(b, cx, op.memref(b))?;
    free(b, cx, allocated);
    cx.replace(b, op, [])
}

pub(super) fn alloca_scope(op: AllocaScopeOp, b: &mut Builder<'_>, _: &Lowering) -> Rewrite {
    let body = b.entry_block(op.body_region(b)).ok_or("it has no body")?;
    let end = b.terminator(body).and_then(|end| b.cast::<AllocaScopeReturnOp>(end)).ok_or("it does not return")?;
    let mark = llvm::intr_stacksave(b);
    b.inline_block(body, InsertionPoint::Before(op.into()), []);
    llvm::intr_stackrestore(b, mark);
    let results = end.results(b);
    b.erase(end);
    b.replace(op, results);
    Ok(())
}

fn global(op: GlobalOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let memref = op.type_(b);
    cx.ty(memref)?;
    ensure!(memref.has_identity_layout(), "a global with a layout has no lowering");
    let (shape, element) = (memref.shape().unwrap_or_default(), cx.ty(memref.element_or_self())?);
    let ty = shape.iter().rev().fold(element, |inner, &size| llvm::array_type(size as u64, inner));
    let initial = op.initial_value(b);
    let value = initial.as_ref().filter(|it| **it != Attr::Unit).map(|it| retyped(cx, it)).transpose()?;
    let value = match value.as_ref().and_then(DenseElementsAttr::from_attr) {
        Some(dense) if shape.is_empty() => Some(dense.get(0)),
        Some(dense) if dense.is_empty() => None,
        _ => value,
    };
    let is_seen_outside = initial.is_none() || op.sym_visibility(b).is_none_or(|it| it == "public");
    let space = pointer_into(memref).and_then(|ty| ty.cast::<llvm::PointerType>()).map_or(0, |it| it.address_space);
    let new =
        llvm::GlobalOp::builder(op.sym_name(b), ty, if is_seen_outside { Linkage::External } else { Linkage::Private });
    let new =
        new.constant(op.constant(b)).alignment(op.alignment(b)).addr_space(space as i32).value(value.clone()).build(b);
    if initial.is_some() && value.is_none() {
        b.build_block(new.initializer(b), [], |b, _| {
            let zeros = llvm::zero(b, ty);
            llvm::return_(b, [zeros]);
        });
    }
    cx.replace(b, op, [])
}

fn get_global(op: GetGlobalOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let ty = b.type_of(op);
    let plan = Plan::row_major(b, cx, ty, &ty.shape().unwrap_or_default().iter().map(|&it| Mixed::from(it)).collect())?;
    let address: Value = llvm::AddressOfOp::builder(op.name(b)).res_type(plan.pointer).build(b).into();
    // As in MLIR, to free a global fails at once.
    let marker = word(b, 0xdead_beef_i64);
    let allocated = llvm::inttoptr(b, plan.pointer, marker);
    let descriptor = plan.pack(b, allocated, address);
    cx.replace(b, op, descriptor)
}
