#[path = "hooks.rs"]
mod hooks;
#[path = "tests.rs"]
mod tests;

use hooks::*;

ods_core::include_dialect!("rule");

impl Cost for UnaryOp {
    fn cost(&self, ir: &ods_core::Ir) -> usize {
        ir.uses(self.input(ir)).count()
    }
}

#[test]
fn a_family_has_one_handle_and_one_impl() {
    for op in ["neg", "abs"] {
        let (ir, op) = crate::language::last_op::<RuleDialect>(&format!("%0 = rule.{op} %int"));
        assert_eq!(ir.cast::<UnaryOp>(op).map(|op| op.result(&ir)), Some(ir.result(op, 0)));
        assert_eq!(ir.interface::<dyn Cost>(op).map(|it| it.cost(&ir)), Some(1));
        assert!(!ir.is::<UnaryOp>(ir.previous_op(op).unwrap()));
    }
}
