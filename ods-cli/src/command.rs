//! The subcommands of `ods`.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::generate::{self, GenArgs};
use crate::opt::{Opt, OptArgs};
use crate::{arguments, report};

/// MLIR's Operation Definition Specification for Rust.
#[derive(Parser)]
#[command(name = "ods", version)]
struct Ods {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Read, verify and print MLIR text.
    Opt(OptArgs),
    /// Show the Rust that a definition becomes.
    Gen(GenArgs),
}

/// Runs the `ods` command on the arguments of the process.
pub fn main() -> ExitCode {
    report::exit_code(arguments::parse().and_then(|Ods { command }| match command {
        Command::Opt(args) => Opt::new(ods_dialects::registry()).run(&args),
        Command::Gen(args) => generate::run(&args),
    }))
}
