//! The buffers that are left to the program, as `bufferization.manual_deallocation` asks on an op or on a result.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;

use super::Deallocation;
use crate::bufferization::MANUAL_DEALLOCATION;
use crate::func::CallIndirectOp;
use crate::lowerings::buffers::calls::{result_attrs, set_result_attrs, signature};
use crate::memref::{AllocOp, DeallocOp, ReallocOp};

pub(super) fn is_manual(ir: &Ir, op: Op) -> bool {
    ir.attr(op, MANUAL_DEALLOCATION).is_some()
}

/// For a function or a call. The function does not copy such a result, and its callers do not free it.
pub(super) fn is_manual_result(ir: &Ir, op: Op, place: usize) -> bool {
    result_attrs(ir, op).get(place).is_some_and(|attrs| attrs.get(MANUAL_DEALLOCATION).is_some())
}

impl Deallocation {
    /// Runs `lower`, in which this pass leaves to the program each memref that `module` now allocates or returns.
    ///
    /// So only the buffers that `lower` itself brings in are freed, such as those of tensors.
    pub fn sparing_memrefs<T>(ir: &mut Ir, module: Op, lower: impl FnOnce(&mut Ir) -> T) -> T {
        let mut is_any_marked = false;
        ir.walk_mut(module, |ir, op| is_any_marked |= mark(ir, op));
        let outcome = lower(ir);
        if is_any_marked {
            ir.walk_mut(module, unmark);
        }
        outcome
    }
}

fn mark(ir: &mut Ir, op: Op) -> bool {
    if ir.is::<AllocOp>(op) || ir.is::<ReallocOp>(op) || ir.is::<DeallocOp>(op) {
        ir.set_attr(op, MANUAL_DEALLOCATION, Attr::Unit);
        return true;
    }
    // A direct call goes by what its callee says.
    let of_indirect_call = || ir.is::<CallIndirectOp>(op).then(|| ir.result_types(op));
    let results = signature(ir, op).map(|(_, results)| results).or_else(of_indirect_call).unwrap_or_default();
    if !results.iter().any(|ty| ty.is_memref()) {
        return false;
    }
    let mut attrs = result_attrs(ir, op);
    attrs.resize(results.len(), DictionaryAttr::default());
    for (attrs, _) in attrs.iter_mut().zip(results).filter(|(_, ty)| ty.is_memref()) {
        *attrs = attrs.with(MANUAL_DEALLOCATION, Attr::Unit);
    }
    set_result_attrs(ir, op, attrs);
    true
}

fn unmark(ir: &mut Ir, op: Op) {
    ir.remove_attr(op, MANUAL_DEALLOCATION);
    let attrs = result_attrs(ir, op);
    if !attrs.is_empty() {
        set_result_attrs(ir, op, attrs.iter().map(|attrs| attrs.without(MANUAL_DEALLOCATION)).collect());
    }
}
