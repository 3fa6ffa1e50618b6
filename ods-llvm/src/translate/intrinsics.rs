//! The ops that call the intrinsic of their name. Most pass their operands, and then their attributes that are numbers.

use ods_core::prelude::*;

use super::body::Body;
use super::instructions::opcode;
use super::metadata::string;
use super::text::{number, when};
use crate::llvm::*;

impl Body<'_> {
    pub(super) fn intrinsic(&self, intrinsic: IntrinsicOp) -> String {
        let (ir, op) = (self.ir, Op::from(intrinsic));
        let name = match () {
            () if ir.is::<IntrVastartOp>(op) => "va_start",
            () if ir.is::<IntrVacopyOp>(op) => "va_copy",
            () if ir.is::<IntrVaendOp>(op) => "va_end",
            () => opcode(ir, op).trim_start_matches("intr."),
        };
        let arguments = self.irregular_arguments(op).unwrap_or_else(|| {
            let mut arguments = self.arguments(op, &ir.operands(op));
            let attrs = (0..ir.schema(op).attrs.len()).filter_map(|field| ir.attr_field(op, field));
            let numbers = attrs.filter(|attr| matches!(attr, Attr::Integer(_) | Attr::Float(_)));
            arguments.extend(numbers.filter_map(|attr| Some(format!("{} {}", self.w.ty(attr.ty()?), number(&attr)))));
            arguments
        });
        self.intrinsic_call(op, &format!("llvm.{name}"), arguments) + when(ir.is::<ConstrainedOp>(op), " strictfp")
    }

    fn irregular_arguments(&self, op: Op) -> Option<Vec<String>> {
        let ir = self.ir;
        Some(if let Some(op) = ir.cast::<MaskedOp>(op) {
            self.masked_arguments(op)
        } else if let Some(op) = ir.cast::<ConstrainedOp>(op) {
            let rounding = ir.cast::<RoundedOp>(op).map(|op| format!("round.{}", op.roundingmode(ir).keyword()));
            let modes = rounding.into_iter().chain([format!("fpexcept.{}", op.fp_exception_behavior(ir).keyword())]);
            [self.typed(op.arg(ir))]
                .into_iter()
                .chain(modes.map(|mode| format!("metadata {}", string(&mode))))
                .collect()
        } else if let Some(op) = ir.cast::<IntrAssumeOp>(op) {
            vec![self.typed(op.cond(ir))]
        } else if let Some(op) = ir.cast::<IntrInvariantStartOp>(op) {
            vec![format!("i64 {}", op.size(ir)), self.typed(op.ptr(ir))]
        } else if let Some(op) = ir.cast::<IntrInvariantEndOp>(op) {
            vec![self.typed(op.start(ir)), format!("i64 {}", op.size(ir)), self.typed(op.ptr(ir))]
        } else {
            let op = ir.cast::<IntrExperimentalNoaliasScopeDeclOp>(op)?;
            vec![format!("metadata {}", self.w.alias_scopes(vec![op.scope(ir)]))]
        })
    }

    /// The alignment is an attribute of the address, and a load always has values for the lanes that it skips.
    fn masked_arguments(&self, op: MaskedOp) -> Vec<String> {
        let ir = self.ir;
        let (operands, loaded) = (ir.operands(op), ir.result_types(op).first().copied());
        let alignment = self.w.alignment("", Some(op.alignment(ir).into()));
        let address_place = usize::from(loaded.is_none());
        let argument = |(place, &value)| self.argument(value, if place == address_place { &alignment } else { "" });
        let mut arguments: Vec<String> = operands.iter().enumerate().map(argument).collect();
        arguments.extend(loaded.filter(|_| operands.len() == 2).map(|ty| format!("{} poison", self.w.ty(ty))));
        arguments
    }
}
