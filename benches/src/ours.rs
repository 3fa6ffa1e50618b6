//! The work, done with ods. `peers/mlir.cpp` does the same, step for step.

use ods_core::{Block, Builder, InsertionPoint, Ir, Mapping, ParseOptions, Registry, Type, Value};

use crate::dialect::{arith, func};
use crate::meter::Meter;

pub fn measure(meter: &Meter) {
    let mut registry = Registry::new();
    registry.add::<arith::Arith>().add::<func::Functions>();
    let mut ir = Ir::new();
    meter.memory("memory", || meter.time("create-add", || chain(&mut ir, meter.count, |b, x, y| arith::addi(b, x, y))));
    let (function, body) = meter.time("create-xor", || chain(&mut ir, meter.count, |b, x, y| arith::xori(b, x, y)));
    let step = ir.argument(body, 1);

    meter.time("walk", || {
        let mut found = 0;
        ir.walk(function, |op| {
            found += usize::from(ir.cast::<arith::XoriOp>(op).is_some_and(|op| op.rhs(&ir) == step))
        });
        assert_eq!(found, meter.count);
    });
    meter.time("verify", || ir.verify(function).expect("the chain is valid"));
    let text = meter.time("print", || ir.display(function).generic(true).assume_verified().text());
    let text = text.expect("the chain can be printed");
    meter.time("parse", || ir.parse_with(&registry, &text, ParseOptions::new().verify(false)).expect("it reads back"));
    meter.time("clone", || ir.clone_op(function, InsertionPoint::TopLevel, &mut Mapping::new()));
    meter.time("erase", || {
        while let Some(op) = ir.last_op(body) {
            ir.erase(op);
        }
    });
}

/// A function in which each op takes the result of the one before, and the second argument.
fn chain(ir: &mut Ir, count: usize, binary: impl Fn(&mut Builder<'_>, Value, Value) -> Value) -> (func::FuncOp, Block) {
    let b = &mut Builder::new(ir);
    let function = func::FuncOp::builder().build(b);
    let body = b.build_block(function.body(b), [Type::I32; 2], |b, arguments| {
        let last = (0..count).fold(arguments[0], |last, _| binary(b, last, arguments[1]));
        func::ReturnOp::builder(last).build(b);
        b.current_block()
    });
    (function, body.expect("the builder was in the block"))
}
