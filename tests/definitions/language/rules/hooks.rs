use ods_core::prelude::*;
use ods_core::schema::{AttrConstraint, TypeConstraint};
use ods_core::{SymbolTables, attr_constraint, rewrite, type_constraint};

use super::{AddOp, CheckedOp, ConstantOp, NegOp, ReferOp};

pub const BYTES: TypeConstraint = type_constraint!(like(i8));
pub const POSITIVE: AttrConstraint = attr_constraint!(i64 & range(1..));

pub fn is_square(ty: Type) -> bool {
    matches!(ty.shape(), Some([rows, columns]) if rows == columns)
}

pub fn is_short(attr: &Attr) -> bool {
    attr.to_string().len() < 5
}

pub fn is_not_negative(op: CheckedOp, ir: &Ir) -> Check {
    ensure!(op.count(ir) >= 0, "has a negative count");
    Ok(())
}

pub fn is_even(op: CheckedOp, ir: &Ir) -> Check {
    ensure!(op.count(ir) % 2 == 0, "has an odd count");
    Ok(())
}

pub fn holds_count_ops(op: CheckedOp, ir: &Ir) -> Check {
    let found = ir.ops(ir.entry_block(op.body(ir)).unwrap()).count();
    ensure!(found as i64 == op.count(ir), "holds {found} ops");
    Ok(())
}

pub fn verify_target(op: ReferOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    ensure!(tables.lookup(ir, op, &op.target(ir)).is_some(), "refers to nothing");
    Ok(())
}

pub fn verify_attr(_: Op, _: &Ir, name: &str, value: &Attr) -> Check {
    ensure!(name == "rule.weight" && value.as_i64().is_some(), "cannot have `{name}` = {value}");
    Ok(())
}

/// A builder of our own, in place of the short form.
pub fn constant(b: &mut Builder, value: impl Into<i32>) -> Value {
    ConstantOp::builder(value.into()).build(b).into()
}

pub fn materialize(b: &mut Builder, value: &Attr, _: Type) -> Option<Value> {
    Some(constant(b, value.cast::<i32>()?))
}

pub fn fold_add(op: AddOp, ir: &Ir) -> Option<Attr> {
    let number = |value| ir.constant(value)?.cast::<i32>();
    Some(Attr::of(number(op.lhs(ir))?.wrapping_add(number(op.rhs(ir))?)))
}

rewrite! {
    pub cancel: AddOp(x, NegOp(x)) => 0;
}

/// An interface of ops.
pub trait Cost {
    fn cost(&self, ir: &Ir) -> usize;
}

impl Cost for AddOp {
    fn cost(&self, ir: &Ir) -> usize {
        if self.lhs(ir) == self.rhs(ir) { 1 } else { 2 }
    }
}
