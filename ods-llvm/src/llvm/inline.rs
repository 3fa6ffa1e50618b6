//! Which calls may be inlined or looked through, and what changes in the ops that are inlined.

use std::collections::HashMap;

use ods_core::prelude::*;
use ods_core::{CallLike, Callable, DictionaryAttr, DistinctAttr, Exit, Inliner, SymbolRefAttr};

use super::layout::agreed;
use super::*;

const BY_VALUE: &str = "llvm.byval";

/// These arguments are a part of the callee's own frame.
const IN_FRAME: [&str; 2] = ["llvm.inalloca", "llvm.preallocated"];

/// The attributes in `passthrough` whose meaning depends on the function having a frame or a body of its own.
const KEPT_APART: [&str; 6] = ["naked", "noduplicate", "noinline", "presplitcoroutine", "returns_twice", "strictfp"];

impl CallLike for CallOp {
    fn called(&self, ir: &Ir) -> SymbolRefAttr {
        SymbolRefAttr::flat(self.callee(ir).unwrap_or_default())
    }

    fn passed(&self, ir: &Ir) -> Values {
        AnyCallOp::from(*self).arguments(ir)
    }

    fn may_inline(&self, ir: &Ir) -> bool {
        self.callee(ir).is_some()
            && !self.no_inline(ir)
            && self.op_bundle_operands(ir).is_empty()
            && self.tail_call_kind(ir) != TailCallKind::Musttail
    }
}

impl FuncOp {
    fn has_argument_with(self, ir: &Ir, names: &[&str]) -> bool {
        self.arg_attrs(ir).iter().flatten().any(|attrs| names.iter().any(|name| attrs.get(name).is_some()))
    }

    fn passes_through(self, ir: &Ir, names: &[&str]) -> bool {
        self.passthrough(ir).iter().flatten().filter_map(Attr::as_str).any(|name| names.contains(&name))
    }
}

impl Callable for FuncOp {
    fn called_region(&self, ir: &Ir) -> Region {
        self.body(ir)
    }

    /// Even an equivalent definition that the linker picks may have been optimized to other results.
    fn is_opaque(&self, ir: &Ir) -> bool {
        !matches!(self.linkage(ir), Linkage::External | Linkage::Internal | Linkage::Private)
            || self.has_argument_with(ir, &[BY_VALUE])
            || self.has_argument_with(ir, &IN_FRAME)
            || self.passes_through(ir, &["naked", "presplitcoroutine"])
    }

    fn may_inline(&self, ir: &Ir) -> bool {
        !(self.no_inline(ir) || self.passes_through(ir, &KEPT_APART))
    }
}

pub(super) struct Rules;

/// The function that `op` stands in directly.
fn home(ir: &Ir, op: Op) -> Option<FuncOp> {
    ir.cast(ir.parent_op(op)?)
}

fn check_callee(ir: &Ir, callee: FuncOp, call: Op) -> Check {
    let caller = home(ir, call);
    let is_replaceable = matches!(callee.linkage(ir), Linkage::Weak | Linkage::Linkonce | Linkage::ExternWeak);
    ensure!(!is_replaceable, "the linker may pick another definition of its function");
    ensure!(!callee.function_type(ir).is_variadic, "its function is variadic");
    ensure!(callee.personality(ir).is_none(), "its function handles exceptions");
    ensure!(callee.garbage_collector(ir).is_none(), "its function has a garbage collector");
    ensure!(!callee.has_argument_with(ir, &IN_FRAME), "an argument is a part of its function's frame");
    ensure!(
        caller.is_some() || !callee.has_argument_with(ir, &[BY_VALUE]),
        "the copy of an argument needs an 'llvm.func'"
    );
    let features = |function: FuncOp| function.target_features(ir).map(|it| it.features).unwrap_or_default();
    let offered = caller.map(features).unwrap_or_default();
    let is_met = features(callee).iter().all(|feature| feature.starts_with('-') || offered.contains(feature));
    ensure!(is_met, "its function has target features that the caller lacks");
    let modes = |it: FuncOp| [it.arm_streaming(ir), it.arm_locally_streaming(ir), it.arm_new_za(ir)];
    ensure!(
        modes(callee) == caller.map(modes).unwrap_or_default(),
        "its function runs in another mode than the caller"
    );
    Ok(())
}

/// Whether `op` is a stack slot of a constant size.
fn is_fixed_slot(ir: &Ir, op: Op) -> bool {
    ir.cast::<AllocaOp>(op)
        .is_some_and(|it| !it.inalloca(ir) && ir.defined_by::<ConstantOp>(it.array_size(ir)).is_some())
}

impl Inliner for Rules {
    fn may_inline(&self, op: Op, call: Op, ir: &Ir) -> Check {
        ensure!(!ir.is::<BlockTagOp>(op), "the address of its block may be taken");
        if let Some(inner) = ir.cast::<CallOp>(op) {
            ensure!(inner.tail_call_kind(ir) != TailCallKind::Musttail, "it must stay a tail call");
        }
        // Each body has a terminator, so the function is checked there.
        match home(ir, op).filter(|_| ir.next_op(op).is_none()) {
            Some(callee) => check_callee(ir, callee, call),
            None => Ok(()),
        }
    }

    fn argument(&self, b: &mut Builder<'_>, callee: Op, index: usize, value: Value) -> Value {
        let attrs = b.cast::<FuncOp>(callee).and_then(|callee| callee.arg_attrs(b)?.get(index).cloned());
        attrs.and_then(|attrs| copy_by_value(b, callee, &attrs, value)).unwrap_or(value)
    }

    fn adopt(&self, ir: &mut Ir, call: Op, ops: &[Op]) {
        let mut scopes = FreshScopes::default();
        let all: Vec<Op> = ops.iter().flat_map(|&op| [op].into_iter().chain(ir.descendants(op))).collect();
        for op in all {
            scopes.renew(ir, op);
            // `tail` promises not to touch the caller's stack, which the callee's arguments may point into.
            if let Some(inner) = ir.cast::<CallOp>(op).filter(|it| it.tail_call_kind(ir) == TailCallKind::Tail) {
                inner.set_tail_call_kind(ir, TailCallKind::None);
            }
        }
        hoist_slots(ir, call, ops);
    }

    fn hoists_stack(&self, callee: Op, call: Op, ir: &Ir) -> bool {
        let is_in_entry = |op| ir.parent_block(op).is_some_and(|block| ir.previous_block(block).is_none());
        let is_hoisted = |op| !ir.is::<AllocaOp>(op) || is_fixed_slot(ir, op) && is_in_entry(op);
        home(ir, call).is_some() && ir.descendants(callee).all(|op| is_of_llvm(ir, op) && is_hoisted(op))
    }

    fn exit(&self, terminator: Op, ir: &Ir) -> Option<Exit> {
        (ir.is::<ReturnOp>(terminator).then_some(Exit::Returns))
            .or(ir.is::<UnreachableOp>(terminator).then_some(Exit::Diverges))
    }

    fn branch(&self, b: &mut Builder<'_>, target: Block, values: &[Value]) -> Option<Op> {
        Some(br(b, values, target).into())
    }
}

/// A copy of what `pointer` points to, if the parameter with these attributes is passed by value.
fn copy_by_value(b: &mut Builder<'_>, callee: Op, attrs: &DictionaryAttr, pointer: Value) -> Option<Value> {
    let ty = attrs.get(BY_VALUE)?.as_type()?;
    let one = constant(b, 1_i64);
    let copy = AllocaOp::builder(one, ty).res_type(b.type_of(pointer));
    let copy = copy.alignment(attrs.get(ALIGN).and_then(Attr::as_i64)).build(b);
    let size = match agreed(b, callee, |layout| i64::try_from(layout.extent(ty)?.size).ok()) {
        Some(size) => constant(b, size),
        // The address of the second value from null, which LLVM computes for its target.
        None => {
            let null = zero(b, ptr());
            let end = getelementptr(b, ty, null, [1]);
            ptrtoint(b, Type::I64, end)
        }
    };
    intr_memcpy(b, copy, pointer, size, false);
    Some(copy.into())
}

/// Moves the slots of the callee's first block to that of the caller, where they are made once and not at each call.
fn hoist_slots(ir: &mut Ir, call: Op, ops: &[Op]) {
    let Some(entry) = home(ir, call).and_then(|caller| ir.entry_block(caller.body(ir))) else { return };
    let first_block = ops.iter().copied().take_while(|&op| !ir.schema(op).has(ods_core::schema::Traits::TERMINATOR));
    let slots: Vec<AllocaOp> = first_block.filter(|&op| is_fixed_slot(ir, op)).filter_map(|op| ir.cast(op)).collect();
    for slot in slots.into_iter().rev() {
        let Some(count) = ir.defining_op(slot.array_size(ir)) else { continue };
        ir.move_op(slot, InsertionPoint::Start(entry));
        ir.move_op(count, InsertionPoint::Start(entry));
    }
}

/// An alias scope holds within one run of its function, so each inlined copy needs scopes of its own.
#[derive(Default)]
struct FreshScopes {
    ids: HashMap<Attr, Attr>,
}

impl FreshScopes {
    fn id(&mut self, old: Attr) -> Attr {
        self.ids.entry(old).or_insert_with(|| DistinctAttr::new(Attr::Unit).into()).clone()
    }

    fn scope(&mut self, old: AliasScope) -> AliasScope {
        AliasScope { id: self.id(old.id), domain: AliasScopeDomain { id: self.id(old.domain.id), ..old.domain }, ..old }
    }

    fn list(&mut self, old: Option<Vec<AliasScope>>) -> Option<Vec<AliasScope>> {
        Some(old?.into_iter().map(|scope| self.scope(scope)).collect())
    }

    fn renew(&mut self, ir: &mut Ir, op: Op) {
        if let Some(access) = ir.cast::<AliasingOp>(op) {
            let (own, others) = (self.list(access.alias_scopes(ir)), self.list(access.noalias_scopes(ir)));
            access.set_alias_scopes(ir, own);
            access.set_noalias_scopes(ir, others);
        } else if let Some(start) = ir.cast::<IntrExperimentalNoaliasScopeDeclOp>(op) {
            let scope = self.scope(start.scope(ir));
            start.set_scope(ir, scope);
        }
    }
}
