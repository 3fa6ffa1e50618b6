//! Views of the ops whose fields only make sense together.

use ods_core::prelude::*;

use super::{AnyCallOp, BundledOp, FuncOp, GepOp, GlobalOp, LlvmDialect, ReturnOp, SwitchOp};

/// What stands among the constant indices of a `getelementptr` for one that is an operand.
pub(super) const DYNAMIC_INDEX: i32 = i32::MIN;

/// More operands of a call, under a tag that says what they are for.
#[derive(Clone, Debug, PartialEq)]
pub struct Bundle {
    /// Such as `align` or `deopt`.
    pub tag: String,
    /// The operands.
    pub values: Values,
}

impl BundledOp {
    /// Its operand bundles.
    pub fn bundles(self, ir: &Ir) -> Vec<Bundle> {
        let tags = self.op_bundle_tags(ir).unwrap_or_default();
        tags.into_iter().zip(self.bundle_operands(ir)).map(|(tag, values)| Bundle { tag, values }).collect()
    }

    /// The field comes last in each op, so the family cannot declare it.
    pub(super) fn bundle_operands(self, ir: &Ir) -> Vec<Values> {
        use super::{CallIntrinsicOp, CallOp, IntrAssumeOp, InvokeOp};
        (ir.cast::<CallOp>(self).map(|op| op.op_bundle_operands(ir)))
            .or_else(|| ir.cast::<InvokeOp>(self).map(|op| op.op_bundle_operands(ir)))
            .or_else(|| ir.cast::<CallIntrinsicOp>(self).map(|op| op.op_bundle_operands(ir)))
            .or_else(|| ir.cast::<IntrAssumeOp>(self).map(|op| op.op_bundle_operands(ir)))
            .unwrap_or_default()
    }
}

impl AnyCallOp {
    /// The pointer that it calls through, if it names no callee.
    pub fn pointer(self, ir: &Ir) -> Option<Value> {
        self.callee_operands(ir).first().copied().filter(|_| self.callee(ir).is_none())
    }

    /// What it passes to the function.
    pub fn arguments(self, ir: &Ir) -> Values {
        self.callee_operands(ir).into_iter().skip(self.callee(ir).is_none().into()).collect()
    }
}

impl GepOp {
    /// Its indices, in order.
    pub fn indices(self, ir: &Ir) -> MixedList {
        let mut values = self.dynamic_indices(ir).into_iter();
        let index = |raw| if raw == DYNAMIC_INDEX { values.next().map(Mixed::from) } else { Some(Mixed::from(raw)) };
        self.raw_constant_indices(ir).into_iter().filter_map(index).collect()
    }
}

impl SwitchOp {
    /// The value, the block and the block's arguments of each case.
    pub fn cases(self, ir: &Ir) -> Vec<(Attr, Block, Values)> {
        let values = self.case_values(ir);
        let targets = self.case_destinations(ir).into_iter().zip(self.case_operands(ir));
        let cases = values.iter().flat_map(|values| values.iter()).zip(targets);
        cases.map(|(value, (block, arguments))| (value, block, arguments)).collect()
    }
}

impl FuncOp {
    /// Whether it has no body.
    pub fn is_declaration(self, ir: &Ir) -> bool {
        ir.entry_block(self.body(ir)).is_none()
    }
}

impl GlobalOp {
    /// Whether it has no initial value.
    pub fn is_declaration(self, ir: &Ir) -> bool {
        self.value(ir).is_none() && ir.entry_block(self.initializer(ir)).is_none()
    }
}

/// Whether `op` is one that the dialect defines.
pub(crate) fn is_of_llvm(ir: &Ir, op: Op) -> bool {
    ir.schema(op).dialect.is_some_and(|dialect| std::ptr::eq(dialect(), LlvmDialect::SCHEMA))
}

/// What the one block of a global's or an alias's region returns.
pub(crate) fn returned_by(ir: &Ir, region: Region) -> Option<Value> {
    ir.cast::<ReturnOp>(ir.last_op(ir.entry_block(region)?)?)?.arg(ir)
}
