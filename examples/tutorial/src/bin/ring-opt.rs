//! `ods opt`, with the `ring` dialect and its lowering.

use ods_core::pass::PassDef;

fn main() -> std::process::ExitCode {
    let registry = ods_dialects::registry().with::<ring::Ring>();
    let lower = PassDef::new("lower-ring", "Lower ring to arith and scf", ring::lower::to_arith());
    ods_cli::Opt::new(registry).passes(ods_dialects::passes().with(lower)).main()
}
