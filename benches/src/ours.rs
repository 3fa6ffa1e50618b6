//! The work, done with ods. `peers/mlir.cpp` does the same, step for step.

use ods_core::{Builder, InsertionPoint, Ir, Mapping, OpState, ParseOptions, Registry, Type};

use crate::dialect::{ARITH, FUNC, FUNCTION, RETURN, XOR, xori};
use crate::meter::Meter;

pub fn measure(meter: &Meter) {
    let mut registry = Registry::new();
    registry.add_schema(&ARITH).add_schema(&FUNC);
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let function = OpState::new(&FUNCTION).build(b);
    let region = b.region(function, 0);
    let body = b.add_block(region, [Type::I32; 2]);
    b.set_point(InsertionPoint::End(body));
    let (first, step) = (b.argument(body, 0), b.argument(body, 1));

    let chain = || (0..meter.count).fold(first, |last, _| xori(b, last, step));
    let last = meter.memory("memory", || meter.time("create", chain));
    let mut end = OpState::new(&RETURN);
    end.set_operands(0, &[last]);
    end.build(b);

    meter.time("walk", || {
        let mut found = 0;
        ir.walk(function, |op| found += usize::from(ir.schema(op) == &XOR && ir.operand(op, 1) == step));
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
