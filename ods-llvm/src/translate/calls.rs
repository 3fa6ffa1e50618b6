//! Calls of functions and of assembly.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;

use super::attributes::{convention, memory, set_words};
use super::body::Body;
use super::instructions::flags;
use super::text::{address_space, identifier, listed, quoted};
use crate::llvm::*;

/// `tail `
fn tail(kind: TailCallKind) -> String {
    if kind == TailCallKind::None { String::new() } else { format!("{} ", kind.keyword()) }
}

/// The type of what `op` gives in LLVM, which may be `void`. The result of `coro.end` is one that LLVM no longer has.
pub(super) fn result_type(ir: &Ir, op: Op) -> Type {
    ir.result_types(op).first().copied().filter(|_| !ir.is::<IntrCoroEndOp>(op)).unwrap_or_else(void)
}

impl Body<'_> {
    pub(super) fn call(&self, op: Op) -> Option<String> {
        let ir = self.ir;
        Some(if let Some(call) = ir.cast::<CallOp>(op) {
            let words = set_words([
                (call.convergent(ir), "convergent"),
                (call.no_unwind(ir), "nounwind"),
                (call.will_return(ir), "willreturn"),
                (call.no_inline(ir), "noinline"),
                (call.always_inline(ir), "alwaysinline"),
                (call.inline_hint(ir), "inlinehint"),
            ]) + &call.memory_effects(ir).map(|effects| memory(&effects)).unwrap_or_default();
            let (tail, callee) = (tail(call.tail_call_kind(ir)), self.callee(call.into()));
            format!("{tail}call{}{callee}{words}{}", flags(ir, op), self.bundles(op))
        } else if let Some(invoke) = ir.cast::<InvokeOp>(op) {
            let (callee, targets) = (self.callee(invoke.into()), self.targets(op));
            format!("invoke{callee}{} to {} unwind {}", self.bundles(op), targets[0], targets[1])
        } else if let Some(call) = ir.cast::<CallIntrinsicOp>(op) {
            self.intrinsic_call(op, &call.intrin(ir), self.arguments(op, &call.args(ir)))
        } else if let Some(assembly) = ir.cast::<InlineAsmOp>(op) {
            self.assembly(assembly)
        } else {
            self.intrinsic(ir.cast(op)?)
        })
    }

    fn result_attrs(&self, op: Op) -> String {
        let attrs = self.ir.cast::<ParameterizedOp>(op).and_then(|op| op.res_attrs(self.ir));
        self.w.parameter_attrs(attrs.as_deref(), 0)
    }

    /// `ptr byval(i32) %0`, for each value.
    pub(super) fn arguments(&self, op: Op, values: &[Value]) -> Vec<String> {
        let attrs = self.ir.cast::<ParameterizedOp>(op).and_then(|op| op.arg_attrs(self.ir));
        let argument = |(place, &value)| self.argument(value, &self.w.parameter_attrs(attrs.as_deref(), place));
        values.iter().enumerate().map(argument).collect()
    }

    pub(super) fn argument(&self, value: Value, attrs: &str) -> String {
        format!("{}{attrs} {}", self.w.type_of(value), self.value(value))
    }

    /// All from the calling convention to the arguments.
    fn callee(&self, call: AnyCallOp) -> String {
        let (w, ir, op) = (self.w, self.ir, call.into());
        let name = call.callee(ir);
        let function = name.as_deref().and_then(|name| ir.cast::<FuncOp>(w.symbols.get(name)?));
        // Only a variadic function needs its whole type.
        let variadic = function.map(|it| it.function_type(ir)).filter(|ty| ty.is_variadic);
        let ty = call.var_callee_type(ir).or(variadic.map(Type::from)).unwrap_or_else(|| result_type(self.ir, op));
        let (space, target) = match call.pointer(ir) {
            Some(pointer) => {
                let space = ir.type_of(pointer).cast::<PointerType>().map_or(0, |it| it.address_space);
                (address_space(space), self.value(pointer).to_owned())
            }
            None => (String::new(), w.address(&name.unwrap_or_default())),
        };
        let mut arguments = self.arguments(op, &call.arguments(ir));
        // Such a call passes on the variadic arguments of its own function.
        let must_be_tail = ir.cast::<CallOp>(op).is_some_and(|it| it.tail_call_kind(ir) == TailCallKind::Musttail);
        arguments.extend((must_be_tail && self.function.function_type(ir).is_variadic).then(|| "...".into()));
        format!(
            "{}{}{space} {} {target}({})",
            convention(call.convention(ir)),
            self.result_attrs(op),
            w.ty(ty),
            listed(arguments)
        )
    }

    /// ` [ "tag"(i32 %0) ]`
    fn bundles(&self, op: Op) -> String {
        let bundles = self.ir.cast::<BundledOp>(op).map(|op| op.bundles(self.ir)).unwrap_or_default();
        let text = listed(bundles.into_iter().map(|it| format!("{}({})", quoted(&it.tag), self.all_typed(it.values))));
        if text.is_empty() { text } else { format!(" [ {text} ]") }
    }

    /// LLVM declares the intrinsic by itself, and adds the suffixes for the types to its name.
    pub(super) fn intrinsic_call(&self, op: Op, name: &str, arguments: Vec<String>) -> String {
        let (flags, attrs, ty) = (flags(self.ir, op), self.result_attrs(op), self.w.ty(result_type(self.ir, op)));
        format!("call{flags}{attrs} {ty} {}({}){}", identifier('@', name), listed(arguments), self.bundles(op))
    }

    fn assembly(&self, op: InlineAsmOp) -> String {
        let (w, ir) = (self.w, self.ir);
        let words = set_words([
            (op.has_side_effects(ir), "sideeffect"),
            (op.is_align_stack(ir), "alignstack"),
            (op.asm_dialect(ir) == Some(AsmDialect::Intel), "inteldialect"),
        ]);
        let attrs = op.operand_attrs(ir).unwrap_or_default();
        let argument = |(place, value): (usize, Value)| {
            let attrs = attrs.get(place).and_then(Attr::cast::<DictionaryAttr>);
            let pointee = attrs.and_then(|attrs| attrs.get("elementtype")?.as_type());
            self.argument(value, &pointee.map(|ty| format!(" elementtype({})", w.ty(ty))).unwrap_or_default())
        };
        let arguments = listed(op.args(ir).into_iter().enumerate().map(argument));
        let (code, constraints) = (quoted(&op.asm_string(ir)), quoted(&op.constraints(ir)));
        let (tail, ty) = (tail(op.tail_call_kind(ir)), w.ty(result_type(self.ir, op.into())));
        format!("{tail}call {ty} asm{words} {code}, {constraints}({arguments})")
    }
}
