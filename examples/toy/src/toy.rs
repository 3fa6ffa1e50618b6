//! A dialect that is declared with derives. The Rust type of a field says how many values it holds.

use ods_core::prelude::*;

/// Loops and output.
#[derive(Dialect)]
#[dialect(name = "toy", ops(Repeat, Yield, Print))]
pub struct Toy;

/// Runs its body `count` times. Each round takes the values that the one before it yields.
#[derive(Op)]
#[op(dialect = Toy, traits(recursive_effects), verify_regions = verify_repeat)]
#[op(format = "$count `times` (`from` $inits^ `:` type($inits))? $body attr-dict")]
pub struct Repeat {
    #[operand(index)]
    pub count: Value,
    #[operand]
    pub inits: Vec<Value>,
    #[result(same(inits))]
    pub finals: Vec<Value>,
    #[region(blocks(1))]
    pub body: Region,
}

/// A rule that constraints cannot state is a function, which runs once they all hold.
fn verify_repeat(op: RepeatOp, ir: &Ir) -> Check {
    let carried = ir.types_of(&op.inits(ir));
    for block in ir.blocks(op.body(ir)) {
        let end = ir.last_op(block).and_then(|last| ir.cast::<YieldOp>(last));
        let yielded = end.map(|end| ir.types_of(&end.values(ir)));
        ensure!(ir.types_of(&ir.arguments(block)) == carried, "should take the types that it starts from");
        ensure!(yielded.as_ref() == Some(&carried), "should yield the types that it starts from");
    }
    Ok(())
}

/// Ends a round of a `toy.repeat`.
#[derive(Op)]
#[op(dialect = Toy, traits(pure, terminator), parent(Repeat))]
#[op(format = "($values^ `:` type($values))? attr-dict")]
pub struct Yield {
    #[operand]
    pub values: Vec<Value>,
}

/// Writes values on one line.
#[derive(Op)]
#[op(dialect = Toy, effects(write))]
#[op(format = "($label^)? `(` $values `)` attr-dict `:` type($values)")]
pub struct Print {
    #[operand]
    pub values: Vec<Value>,
    #[attr]
    pub label: Option<String>,
}
