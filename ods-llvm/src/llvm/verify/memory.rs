//! The rules of addresses and accesses.

use ods_core::prelude::*;

use crate::llvm::parts::DYNAMIC_INDEX;
use crate::llvm::*;

pub(in crate::llvm) fn alloca(op: AllocaOp, ir: &Ir) -> Check {
    let ty = op.elem_type(ir);
    ensure!(ty.cast::<TargetType>().is_none_or(|it| it.has_size()), "cannot make room for {ty}, which has no size");
    Ok(())
}

pub(in crate::llvm) fn address(op: GepOp, ir: &Ir) -> Check {
    let wanted = op.raw_constant_indices(ir).into_iter().filter(|&index| index == DYNAMIC_INDEX).count();
    let found = op.dynamic_indices(ir).len();
    ensure!(wanted == found, "has {found} indices as operands, but `rawConstantIndices` has places for {wanted}");
    ensure!(op.no_wrap_flags(ir) != NoWrap::InboundsFlag.into(), "should have `inbounds` in place of `inbounds_flag`");
    let mut ty = op.elem_type(ir);
    for (place, index) in op.indices(ir).into_iter().enumerate().skip(1) {
        ty = if ty.is::<StructType>() {
            let field =
                index.as_static().ok_or_else(|| format!("index #{place} picks a field, so it must be constant"));
            part_type(ty, &[field?])?
        } else {
            let element = ty.cast::<ArrayType>().map(|it| it.element).or(ty.element().filter(|_| ty.is_vector()));
            element.ok_or_else(|| format!("index #{place} leads into {ty}, which has no parts"))?
        };
    }
    Ok(())
}

fn dereferenceable(promise: Option<Dereferenceable>, ty: Type) -> Check {
    ensure!(promise.is_none() || ty.is::<PointerType>(), "is `dereferenceable`, so it should give a pointer, not {ty}");
    Ok(())
}

pub(in crate::llvm) fn int_to_pointer(op: IntToPtrOp, ir: &Ir) -> Check {
    dereferenceable(op.dereferenceable(ir), ir.type_of(op))
}

/// A scalar whose size is a power of two bytes.
fn atomic_type(ty: Type) -> Check {
    let has_fit_size = ty.width().is_none_or(|width| width >= 8 && width.is_power_of_two());
    let is_scalar = ty.is_integer() || types::is_real(ty) || ty.is::<PointerType>();
    ensure!(is_scalar && has_fit_size, "cannot access {ty} atomically");
    Ok(())
}

fn transfer(op: TransferOp, ir: &Ir, ty: Type, refused: AtomicOrdering) -> Check {
    let ordering = op.ordering(ir);
    if ordering == AtomicOrdering::NotAtomic {
        ensure!(op.syncscope(ir).is_none(), "has a `syncscope`, so it should be atomic");
        return Ok(());
    }
    ensure!(
        ![refused, AtomicOrdering::AcqRel].contains(&ordering),
        "cannot have the ordering `{}`",
        ordering.keyword()
    );
    ensure!(op.alignment(ir).is_some(), "is atomic, so it needs an `alignment`");
    atomic_type(ty)
}

pub(in crate::llvm) fn load(op: LoadOp, ir: &Ir) -> Check {
    dereferenceable(op.dereferenceable(ir), ir.type_of(op))?;
    transfer(op.into(), ir, ir.type_of(op), AtomicOrdering::Release)
}

pub(in crate::llvm) fn store(op: StoreOp, ir: &Ir) -> Check {
    transfer(op.into(), ir, ir.type_of(op.value(ir)), AtomicOrdering::Acquire)
}

pub(in crate::llvm) fn read_modify_write(op: AtomicRmwOp, ir: &Ir) -> Check {
    use AtomicBinOp::*;
    let (kind, ty) = (op.bin_op(ir), ir.type_of(op));
    let (fits, wanted) = match kind {
        Xchg => return atomic_type(ty),
        Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum => (types::is_real(ty.element_or_self()), "floats"),
        _ => ([Type::I8, Type::I16, Type::I32, Type::I64].contains(&ty), "an integer of 8, 16, 32 or 64 bits"),
    };
    ensure!(fits, "should have {wanted} for `{}`, but has {ty}", kind.keyword());
    Ok(())
}

pub(in crate::llvm) fn compare_exchange(op: CmpXchgOp, ir: &Ir) -> Check {
    atomic_type(ir.type_of(op.val(ir)))
}
