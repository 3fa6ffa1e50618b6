//! The instructions other than calls.

use std::cmp::Ordering;
use std::collections::HashSet;

use ods_core::prelude::*;

use super::Writer;
use super::body::Body;
use super::text::{address_space, joined, listed, number, quoted, when};
use crate::llvm::*;

/// An instruction has the name of its op.
pub(super) fn opcode(ir: &Ir, op: impl Into<Op>) -> &'static str {
    &ir.op_name(op)[LlvmDialect::NAME.len() + 1..]
}

/// Where a case has a `_` in MLIR, that only avoids a keyword of C++.
fn word(case: impl Enum) -> &'static str {
    case.keyword().trim_start_matches('_')
}

fn words<E: Enum>(flags: Flags<E>) -> String {
    flags.iter().filter(|flag| flag.value().is_power_of_two()).map(|flag| format!(" {}", flag.keyword())).collect()
}

/// The words after the opcode. LLVM refuses those for floats on a `select` or a call that gives none.
pub(super) fn flags(ir: &Ir, op: Op) -> String {
    if let Some(assuming) = ir.cast::<FastMathOp>(op) {
        let is_real = |ty: Type| types::is_real(ty.element_or_self());
        let is_pair = |ty: Type| {
            let record = ty.cast::<StructType>().filter(|it| it.name.is_none());
            matches!(record.and_then(|it| it.body).as_deref(), Some(&[first, second]) if first == second && is_real(first))
        };
        let flags = assuming.fastmath_flags(ir);
        let takes_them = || ir.is::<FCmpOp>(op) || ir.result_types(op).iter().any(|&ty| is_real(ty) || is_pair(ty));
        if !flags.is_empty() && takes_them() { words(flags) } else { String::new() }
    } else if let Some(op) = ir.cast::<OverflowingOp>(op) {
        words(op.overflow_flags(ir))
    } else {
        let flag = (ir.cast::<ExactOp>(op).map(|op| when(op.is_exact(ir), " exact")))
            .or_else(|| ir.cast::<OrOp>(op).map(|op| when(op.is_disjoint(ir), " disjoint")))
            .or_else(|| ir.cast::<UnsignedCastOp>(op).map(|op| when(op.non_neg(ir), " nneg")));
        flag.unwrap_or_default().to_owned()
    }
}

pub(super) fn address_flags(ir: &Ir, op: GepOp) -> String {
    let flags = op.no_wrap_flags(ir);
    let signed =
        if flags.contains(NoWrap::Inbounds) { " inbounds" } else { when(flags.contains(NoWrap::Nusw), " nusw") };
    format!("{signed}{}", when(flags.contains(NoWrap::Nuw), " nuw"))
}

/// `i32, ptr %0, i64 %1`
pub(super) fn address_operands(w: &Writer<'_>, op: GepOp, typed: impl Fn(Value) -> String) -> String {
    let ir = w.ir;
    let index =
        |index: Mixed| index.as_dynamic().map_or_else(|| format!("i32 {}", index.as_static().unwrap_or(0)), &typed);
    let indices = op.indices(ir).into_iter().map(index);
    listed([w.ty(op.elem_type(ir)).to_string(), typed(op.base(ir))].into_iter().chain(indices))
}

/// The dialect lets more casts pass than LLVM does. One that keeps its type becomes a `bitcast`.
pub(super) fn cast_opcode(w: &Writer<'_>, op: CastOp) -> &'static str {
    let ir = w.ir;
    let (from, to) = (ir.type_of(op.arg(ir)), ir.type_of(op.res(ir)));
    if from == to {
        return "bitcast";
    }
    let widths = from.element_or_self().width().zip(to.element_or_self().width());
    let lanes = |ty: Type| ty.element_count().unwrap_or(1) as u128;
    let is_valid = from.is_scalable() == to.is_scalable()
        && if ir.is::<BitcastOp>(op) {
            widths.is_none_or(|(old, new)| u128::from(old) * lanes(from) == u128::from(new) * lanes(to))
        } else {
            let narrows = (ir.is::<TruncOp>(op) || ir.is::<FPTruncOp>(op)).then_some(Ordering::Greater);
            let wanted = narrows.or(ir.is::<FPExtOp>(op).then_some(Ordering::Less));
            from.shape() == to.shape() && wanted.zip(widths).is_none_or(|(wanted, (old, new))| old.cmp(&new) == wanted)
        };
    if is_valid { opcode(ir, op) } else { w.fault(format_args!("cannot cast {from} to {to}")) }
}

/// ` syncscope("x") acquire`
fn ordering(scope: Option<String>, ordering: AtomicOrdering) -> String {
    let scope = scope.map(|scope| format!(" syncscope({})", quoted(&scope))).unwrap_or_default();
    if ordering == AtomicOrdering::NotAtomic { String::new() } else { format!("{scope} {}", ordering.keyword()) }
}

impl Body<'_> {
    /// The text of `op`, without its result and its metadata.
    pub(super) fn instruction(&self, op: Op) -> String {
        if !is_of_llvm(self.ir, op) {
            return self.w.refuse_foreign_op();
        }
        (self.arithmetic(op).or_else(|| self.memory(op)).or_else(|| self.control(op)))
            .or_else(|| self.call(op))
            .or_else(|| self.part(op))
            .unwrap_or_else(|| self.w.fault("cannot stand in a function of LLVM"))
    }

    fn arithmetic(&self, op: Op) -> Option<String> {
        let ir = self.ir;
        let pair = |lhs, rhs| format!("{}, {}", self.typed(lhs), self.value(rhs));
        let mut name = opcode(ir, op);
        let operands = if let Some(op) = ir.cast::<BinaryOp>(op) {
            pair(op.lhs(ir), op.rhs(ir))
        } else if let Some(op) = ir.cast::<ICmpOp>(op) {
            format!("{} {}", word(op.predicate(ir)), pair(op.lhs(ir), op.rhs(ir)))
        } else if let Some(op) = ir.cast::<FCmpOp>(op) {
            format!("{} {}", word(op.predicate(ir)), pair(op.lhs(ir), op.rhs(ir)))
        } else if let Some(op) = ir.cast::<CastOp>(op) {
            name = cast_opcode(self.w, op);
            format!("{} to {}", self.typed(op.arg(ir)), self.w.type_of(op.res(ir)))
        } else if ir.is::<FNegOp>(op) || ir.is::<SelectOp>(op) || ir.is::<FreezeOp>(op) {
            self.all_typed(ir.operands(op))
        } else {
            return None;
        };
        let flags = if name == opcode(ir, op) { flags(ir, op) } else { String::new() };
        Some(format!("{name}{flags} {operands}"))
    }

    fn memory(&self, op: Op) -> Option<String> {
        let (w, ir) = (self.w, self.ir);
        Some(if let Some(op) = ir.cast::<AccessOp>(op) {
            self.access(op)? + &w.alignment(",", op.alignment(ir))
        } else if let Some(op) = ir.cast::<GepOp>(op) {
            format!("getelementptr{} {}", address_flags(ir, op), address_operands(w, op, |value| self.typed(value)))
        } else if let Some(op) = ir.cast::<AllocaOp>(op) {
            let (ty, count) = (w.ty(op.elem_type(ir)), self.typed(op.array_size(ir)));
            let space = address_space(ir.type_of(op).cast::<PointerType>()?.address_space);
            let rest = w.alignment(",", op.alignment(ir)) + when(!space.is_empty(), ",") + &space;
            format!("alloca{} {ty}, {count}{rest}", when(op.inalloca(ir), " inalloca"))
        } else if let Some(op) = ir.cast::<FenceOp>(op) {
            format!("fence{}", ordering(op.syncscope(ir), op.ordering(ir)))
        } else {
            let op = ir.cast::<VaArgOp>(op)?;
            format!("va_arg {}, {}", self.typed(op.arg(ir)), w.type_of(op))
        })
    }

    fn access(&self, access: AccessOp) -> Option<String> {
        let ir = self.ir;
        let (volatile, scope) = (when(access.volatile(ir), " volatile"), access.syncscope(ir));
        let operands = self.all_typed(ir.operands(access));
        Some(if let Some(op) = ir.cast::<TransferOp>(access) {
            let ordering = ordering(scope, op.ordering(ir));
            let ty = ir.cast::<LoadOp>(op).map(|load| format!("{}, ", self.w.type_of(load))).unwrap_or_default();
            format!("{}{}{volatile} {ty}{operands}{ordering}", opcode(ir, op), when(!ordering.is_empty(), " atomic"))
        } else if let Some(op) = ir.cast::<AtomicRmwOp>(access) {
            format!("atomicrmw{volatile} {} {operands}{}", word(op.bin_op(ir)), ordering(scope, op.ordering(ir)))
        } else {
            let op = ir.cast::<CmpXchgOp>(access)?;
            let (success, failure) = (ordering(scope, op.success_ordering(ir)), word(op.failure_ordering(ir)));
            format!("cmpxchg{}{volatile} {operands}{success} {failure}", when(op.weak(ir), " weak"))
        })
    }

    fn control(&self, op: Op) -> Option<String> {
        let ir = self.ir;
        Some(if ir.is::<BrOp>(op) {
            format!("br {}", listed(self.targets(op)))
        } else if let Some(branch) = ir.cast::<CondBrOp>(op) {
            format!("br {}, {}", self.typed(branch.condition(ir)), listed(self.targets(op)))
        } else if let Some(op) = ir.cast::<ReturnOp>(op) {
            format!("ret {}", op.arg(ir).map_or_else(|| "void".into(), |value| self.typed(value)))
        } else if let Some(switch) = ir.cast::<SwitchOp>(op) {
            self.switch(switch)
        } else if let Some(branch) = ir.cast::<IndirectBrOp>(op) {
            format!("indirectbr {}, [{}]", self.typed(branch.addr(ir)), listed(self.targets(op)))
        } else if let Some(pad) = ir.cast::<LandingPadOp>(op) {
            let kind = |clause| if ir.type_of(clause).is::<ArrayType>() { "filter" } else { "catch" };
            let clauses = pad.clauses(ir).into_iter().map(|it| format!(" {} {}", kind(it), self.typed(it)));
            format!("landingpad {}{}{}", self.w.type_of(pad), when(pad.cleanup(ir), " cleanup"), joined("", clauses))
        } else if let Some(op) = ir.cast::<ResumeOp>(op) {
            format!("resume {}", self.typed(op.value(ir)))
        } else {
            ir.is::<UnreachableOp>(op).then(|| "unreachable".to_owned())?
        })
    }

    fn switch(&self, op: SwitchOp) -> String {
        let (value, targets) = (op.value(self.ir), self.targets(op.into()));
        let mut text = format!("switch {}, {} [\n", self.typed(value), targets[0]);
        let mut seen = HashSet::new();
        for ((case, _, _), target) in op.cases(self.ir).into_iter().zip(&targets[1..]) {
            text += &format!("    {} {}, {target}\n", self.w.type_of(value), number(&case));
            if let Some(twice) = seen.replace(case) {
                return self.w.fault(format_args!("has the case {} twice", number(&twice)));
            }
        }
        text + "  ]"
    }

    /// The instructions on the parts of aggregates and vectors.
    fn part(&self, op: Op) -> Option<String> {
        let ir = self.ir;
        let position = (ir.cast::<ExtractValueOp>(op).map(|op| op.position(ir)))
            .or_else(|| ir.cast::<InsertValueOp>(op).map(|op| op.position(ir)));
        let rest = match (position, ir.cast::<ShuffleVectorOp>(op)) {
            // An empty path leads to the whole value, which is the last operand.
            (Some(position), _) if position.is_empty() => {
                let whole = self.typed(*ir.operands(op).last()?);
                return Some(format!("select i1 true, {whole}, {whole}"));
            }
            (Some(position), _) => format!(", {}", listed(position)),
            (None, Some(shuffle)) => self.mask(shuffle),
            _ if ir.is::<ExtractElementOp>(op) || ir.is::<InsertElementOp>(op) => String::new(),
            _ => return None,
        };
        Some(format!("{} {}{rest}", opcode(ir, op), self.all_typed(ir.operands(op))))
    }

    fn mask(&self, op: ShuffleVectorOp) -> String {
        let ir = self.ir;
        let (mask, ty) = (op.mask(ir), ir.type_of(op).with_element(Type::I32));
        let choices = ir.type_of(op.v1(ir)).element_count().unwrap_or(0).saturating_mul(2);
        if let Some(lane) = mask.iter().find(|&&lane| !(-1..choices).contains(&lane.into())) {
            return self.w.fault(format_args!("picks lane {lane} of {choices}"));
        } else if ty.is_scalable() {
            return format!(", {} zeroinitializer", self.w.ty(ty));
        }
        let lanes = mask.into_iter().map(|lane| if lane < 0 { "i32 poison".into() } else { format!("i32 {lane}") });
        format!(", {} <{}>", self.w.ty(ty), listed(lanes))
    }
}
