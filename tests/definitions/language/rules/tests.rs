//! What hooks, effects and interfaces do.

use ods_core::prelude::*;
use ods_core::rewrite::{Greedy, Patterns};
use ods_core::schema::Effects;
use ods_core::{Effect, attach_op_interface, builtin};

use super::{AllocOp, CopyOp, Cost, PlainOp, RecursiveOp, RuleDialect, abs, add, alloc, constant, copy, fence, negate};
use crate::language::last_op;

/// The ops that are left of `text` after folding and canonicalization, but for the usual values and the last.
fn simplified(text: &str) -> Vec<String> {
    let (mut ir, last) = last_op::<RuleDialect>(text);
    let module = ir.parent_op(last).unwrap();
    Greedy::new(&Patterns::new()).canonicalize(true).run(&mut ir, module).unwrap();
    let printed = ir.display(module).to_string();
    printed.lines().filter_map(|line| Some(line.split_once("rule.")?.1.to_owned())).collect()
}

#[test]
fn a_fold_is_materialized() {
    let text = r#"%0 = rule.constant 2  %1 = rule.add %0, %0  "t.use"(%1) : (i32) -> ()"#;
    assert_eq!(simplified(text), ["constant 4"]);
}

#[test]
fn a_canonicalization_pattern_sees_a_commutative_op_both_ways() {
    for operands in ["%int, %0", "%0, %int"] {
        let text = format!(r#"%0 = rule.neg %int  %1 = rule.add {operands}  "t.use"(%1) : (i32) -> ()"#);
        assert_eq!(simplified(&text), ["constant 0"]);
    }
}

#[test]
fn traits_fold() {
    let twice = |op| simplified(&format!(r#"%0 = rule.{op} %int  %1 = rule.{op} %0  "t.use"(%1) : (i32) -> ()"#));
    assert_eq!((twice("neg"), twice("abs")), (vec![], vec!["abs %int".to_owned()]));
}

#[test]
fn a_short_form_can_be_replaced_or_renamed() {
    let mut ir = Ir::new();
    builtin::module(&mut Builder::new(&mut ir), |b| {
        let one = constant(b, true);
        let negated = negate(b, one);
        assert_eq!((b.constant(one), b.constant(negated)), (Some(Attr::of(1_i32)), None));
        assert_eq!(b.op_name(b.defining_op(negated).unwrap()), "rule.neg");
    });
}

#[test]
fn a_dependency_is_registered_too() {
    assert!(Registry::new().add::<RuleDialect>().op("ub.poison").is_some());
}

#[test]
fn effects_are_of_a_field_of_the_op_or_of_its_regions() {
    let mut ir = Ir::new();
    builtin::module(&mut Builder::new(&mut ir), |b| {
        let [from, to] = [(); 2].map(|()| alloc(b, Type::memref([2], Type::F32)));
        let (allocation, copying, fencing) = (b.defining_op(from).unwrap(), copy(b, from, to), fence(b));
        assert_eq!(b.effects(allocation).unwrap(), [Effect::on(Effects::ALLOCATE, from)]);
        assert_eq!(b.effects(copying).unwrap(), [Effect::on(Effects::READ, from), Effect::on(Effects::WRITE, to)]);
        assert_eq!(b.effects(fencing).unwrap(), [Effect::anywhere(Effects::READ | Effects::WRITE)]);
        assert!(b.is_dead_if_unused(allocation) && !b.is_dead_if_unused(copying));

        let recursive = RecursiveOp::builder().body([], |b, _| _ = copy(b, from, to)).build(b);
        let silent = PlainOp::builder().build(b);
        assert_eq!((b.effects(recursive), b.effects(silent)), (b.effects(copying), None));
    });
}

impl Cost for CopyOp {
    fn cost(&self, ir: &Ir) -> usize {
        ir.type_of(self.from(ir)).rank().unwrap()
    }
}

#[test]
fn interfaces_are_listed_or_attached() {
    attach_op_interface::<CopyOp, dyn Cost>(|op| Box::new(op));

    let mut ir = Ir::new();
    builtin::module(&mut Builder::new(&mut ir), |b| {
        let one = constant(b, 1);
        let other = abs(b, one);
        let [double, sum] = [one, other].map(|rhs| add(b, one, rhs)).map(|sum| b.defining_op(sum).unwrap());
        let memory = AllocOp::builder(Type::memref([2, 2, 2], Type::F32)).build(b);
        let ops = [double, sum, copy(b, memory, memory).into(), memory.into()];
        let costs = ops.map(|op| b.interface::<dyn Cost>(op).map(|it| it.cost(b)));
        assert_eq!(costs, [Some(1), Some(2), Some(3), None]);
    });
}
