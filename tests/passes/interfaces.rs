//! Interfaces that are attached from outside a definition.

use std::panic::catch_unwind;

use ods_core::attach_op_interface;
use ods_dialects::func::{FuncOp, ReturnOp};

use super::parse;

trait Cost {
    fn cost(&self) -> u32;
}

impl Cost for u32 {
    fn cost(&self) -> u32 {
        *self
    }
}

#[test]
fn a_second_implementation_is_refused_and_the_first_stays() {
    let by_closure = || attach_op_interface::<FuncOp, dyn Cost>(|_| Box::new(1_u32));
    let by_pointer = |cast: fn(ReturnOp) -> Box<dyn Cost>| attach_op_interface(cast);
    let two: fn(ReturnOp) -> Box<dyn Cost> = |_| Box::new(2_u32);
    for _ in 0..2 {
        by_closure();
        by_pointer(two);
    }

    let panic = catch_unwind(|| attach_op_interface::<FuncOp, dyn Cost>(|_| Box::new(3_u32))).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert!(message.starts_with("'func.func' already has another `dyn ") && message.contains(file!()), "{message}");
    assert!(catch_unwind(|| by_pointer(|_| Box::new(4_u32))).is_err());

    let (ir, module) = parse("func.func @f() { return }");
    let costs: Vec<u32> = ir.descendants(module).map(|op| ir.interface::<dyn Cost>(op).unwrap().cost()).collect();
    assert_eq!(costs, [1, 2]);
}
