//! Builds a function, simplifies it, lowers it and runs it.

use ods_core::builtin;
use ods_core::pass::{Canonicalize, Pass};
use ods_core::prelude::*;
use ods_dialects::func;
use ods_interp::Interpreter;

fn main() -> Result<(), Diagnostics> {
    let mut ir = Ir::new();
    let int = Type::from(ring::Int { modulus: 13 });
    let module = builtin::module(&mut Builder::new(&mut ir), |b| {
        func::func(b, "f", [int, int], |b, args| {
            let square = ring::pow(b, args[0], 2);
            let product = ring::mul(b, args[1], args[0]);
            ring::add(b, square, product)
        });
    });
    ir.verify(module)?;
    print!("{}", ir.display(module));

    Canonicalize::default().run_alone(&mut ir, module)?;
    print!("{}", ir.display(module));

    ring::lower::to_arith().run(&mut ir, module)?;
    print!("{}", ir.display(module));

    let results = Interpreter::new(&ir, module)?.call("f", [5_i64.into(), 7_i64.into()])?;
    println!("f(5, 7) = {}", results[0]);
    Ok(())
}
