//! The subcommands of `ods`.

use std::process::ExitCode;

use clap::{Command, CommandFactory};

use crate::generate::{self, GenArgs};
use crate::opt::Opt;
use crate::run::{self, RunArgs};
use crate::{arguments, report};

/// Runs the `ods` command on the arguments of the process.
pub fn main() -> ExitCode {
    let opt = Opt::new(ods_dialects::registry()).passes(ods_dialects::passes());
    let command = Command::new("ods")
        .about("MLIR's Operation Definition Specification for Rust")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(opt.command().name("opt"))
        .subcommand(RunArgs::command().name("run"))
        .subcommand(GenArgs::command().name("gen"));
    report::exit_code(arguments::parse(command).and_then(|matches| match matches.subcommand() {
        Some(("opt", matches)) => opt.run(matches),
        Some(("run", matches)) => run::run(&arguments::extract(matches), ods_dialects::registry()),
        Some(("gen", matches)) => generate::run(&arguments::extract(matches)),
        _ => unreachable!("a subcommand is required"),
    }))
}
