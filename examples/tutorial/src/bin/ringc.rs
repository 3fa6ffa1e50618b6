//! All of `ods`, with the `ring` dialect and its lowering.

use ods_core::pass::PassDef;

fn main() -> std::process::ExitCode {
    let lower = PassDef::new("lower-ring", "Lower ring to arith and scf", ring::lower::to_arith());
    let tool = ods_cli::Opt::new(ods_dialects::registry().with::<ring::Ring>());
    tool.passes(ods_dialects::passes().with(lower)).main_with_subcommands()
}
