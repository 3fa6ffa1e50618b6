//! Declares two dialects, builds a function of their ops, verifies it and prints it.
//!
//! `toy` is declared with derives, in `toy.rs`. `calc` is declared in `calc.toml`, which `build.rs` compiles.

#[cfg(test)]
mod tests;
mod toy;

mod calc {
    ods_core::include_dialect!("calc");
}

use ods_core::prelude::*;
use ods_core::{Diagnostics, builtin};
use ods_dialects::{arith, func};

/// A square root by Newton's method.
fn square_root(b: &mut Builder, square: Value, rounds: Value) -> Values {
    let (two, tiny) = (arith::constant(b, 2.0_f64), arith::constant(b, 0.0009765625_f64));

    // A closure fills a region, and gets the arguments of its block.
    let newton = toy::RepeatOp::builder(rounds, [square]).body([Type::F64], |b, carried| {
        // What is optional is set on a builder, which also keeps `operandSegmentSizes`.
        let guess = calc::ClampOp::builder(carried[0]).min(tiny).build(b);
        // The short form returns the result. Its type is inferred.
        let quotient = calc::div(b, square, guess);
        let sum = calc::add(b, guess, quotient);
        let mean = calc::DivOp::builder(sum, two).rounding(calc::Rounding::TowardZero).build(b);
        toy::yield_(b, [mean]);
    });
    let roots = newton.build(b).finals(b);

    toy::PrintOp::builder([square, roots[0]]).label("square and root").build(b);
    roots
}

fn build(ir: &mut Ir) -> builtin::ModuleOp {
    builtin::module(&mut Builder::new(ir), |b| {
        func::func(b, "square_root", [Type::F64, Type::INDEX], |b, args| square_root(b, args[0], args[1]));
    })
}

/// The module in the generic form, which MLIR reads without knowing our dialects, after a comment
/// that shows it in their own syntax.
fn output() -> Result<String, Diagnostics> {
    let mut ir = Ir::new();
    let module = build(&mut ir);
    ir.verify(module)?;
    let comment: String = ir.display(module).to_string().lines().map(|line| format!("// {line}\n")).collect();
    Ok(format!("{comment}\n{}", ir.display(module).generic(true)))
}

fn main() -> Result<(), Diagnostics> {
    print!("{}", output()?);
    Ok(())
}
