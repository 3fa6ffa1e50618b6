//! The work, done with ods. `peers/mlir.cpp` does the same, step for step.

use ods_core::schema::OpSchema;
use ods_core::{
    Block, Builder, InsertionPoint, Ir, Mapping, Op, OpState, ParseOptions, Registry, Type,
};

use crate::dialect::{ADD, ARITH, FUNC, FUNCTION, RETURN, XOR, binary};
use crate::meter::Meter;

pub fn measure(meter: &Meter) {
    let mut registry = Registry::new();
    registry.add_schema(&ARITH).add_schema(&FUNC);
    let mut ir = Ir::new();
    meter.memory("memory", || {
        meter.time("create-add", || chain(&mut ir, &ADD, meter.count))
    });
    let (function, body) = meter.time("create-xor", || chain(&mut ir, &XOR, meter.count));
    let step = ir.argument(body, 1);

    meter.time("walk", || {
        let mut found = 0;
        ir.walk(function, |op| {
            found += usize::from(ir.schema(op) == &XOR && ir.operand(op, 1) == step)
        });
        assert_eq!(found, meter.count);
    });
    meter.time("verify", || {
        ir.verify(function).expect("the chain is valid")
    });
    let text = meter.time("print", || {
        ir.display(function).generic(true).assume_verified().text()
    });
    let text = text.expect("the chain can be printed");
    meter.time("parse", || {
        ir.parse_with(&registry, &text, ParseOptions::new().verify(false))
            .expect("it reads back")
    });
    meter.time("clone", || {
        ir.clone_op(function, InsertionPoint::TopLevel, &mut Mapping::new())
    });
    meter.time("erase", || {
        while let Some(op) = ir.last_op(body) {
            ir.erase(op);
        }
    });
}

/// A function in which each op takes the result of the one before, and the second argument.
fn chain(ir: &mut Ir, schema: &'static OpSchema, count: usize) -> (Op, Block) {
    let b = &mut Builder::new(ir);
    let function = OpState::new(&FUNCTION).build(b);
    let region = b.region(function, 0);
    let body = b.add_block(region, [Type::I32; 2]);
    b.set_point(InsertionPoint::End(body));
    let (first, step) = (b.argument(body, 0), b.argument(body, 1));
    let last = (0..count).fold(first, |last, _| binary(b, schema, last, step));
    let mut end = OpState::new(&RETURN);
    end.set_operands(0, &[last]);
    end.build(b);
    (function, body)
}
