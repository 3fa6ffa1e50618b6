//! `ods opt` for the `sign` dialect alone. `--cancel` removes each negation of a negation.

use ods_core::pass::{PassDef, Passes};
use ods_core::prelude::*;
use ods_core::rewrite::Patterns;

/// Changing the sign of a number.
#[derive(Dialect)]
#[dialect(name = "sign", ops(Negate))]
pub struct Sign;

/// Gives its input with the other sign.
#[derive(Op)]
#[op(dialect = Sign, traits(pure), format = "$input attr-dict `:` type($input)")]
pub struct Negate {
    /// The number.
    #[operand(float)]
    pub input: Value,
    /// Its negative.
    #[result(same(input))]
    pub output: Value,
}

rewrite! { cancel: NegateOp(NegateOp(x)) => x; }

fn main() -> std::process::ExitCode {
    let cancel = PassDef::new("cancel", "Remove double negations", Patterns::new().with(cancel));
    ods_cli::Opt::new(Registry::new().with::<Sign>()).passes(Passes::new().with(cancel)).main()
}
