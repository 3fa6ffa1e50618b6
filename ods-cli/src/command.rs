//! The subcommands of `ods`.

use std::process::ExitCode;

use clap::{Command, CommandFactory, Parser};
use clap_complete::Shell;
use ods_vocabulary::{Effects, Shorthands, Traits};

#[cfg(feature = "native")]
use crate::compile::{self, CompileArgs};
use crate::generate::{self, GenArgs};
use crate::opt::Opt;
use crate::output::Output;
use crate::report::Stop;
#[cfg(feature = "interpreter")]
use crate::run::{self, RunArgs};
#[cfg(feature = "llvm")]
use crate::translate::{self, TranslateArgs};
use crate::{arguments, bundled, report};

/// The JSON Schema of definitions, with the words of the vocabulary in their places.
fn json_schema() -> String {
    let list = |words: Vec<String>| words.join("\", \"");
    include_str!("../definition.schema.json")
        .replace("@traits", &list(Traits::ALL.words().chain(Shorthands::ALL.words()).collect()))
        .replace("@effects", &list(Effects::ALL.words().collect()))
}

/// Print the script that completes this command in a shell.
#[derive(Parser, Debug)]
struct CompletionArgs {
    /// The shell
    shell: Shell,
}

/// Runs the `ods` command on the arguments of the process.
pub fn main() -> ExitCode {
    main_with(Opt::new(bundled::registry()).passes(bundled::passes()))
}

/// Runs the subcommands on the dialects and passes of `opt`.
pub(crate) fn main_with(opt: Opt) -> ExitCode {
    let command = Command::new("ods")
        .about("MLIR's Operation Definition Specification for Rust")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(opt.command().name("opt"));
    #[cfg(feature = "interpreter")]
    let command = command.subcommand(RunArgs::command().name("run"));
    #[cfg(feature = "native")]
    let command = command.subcommand(CompileArgs::command().name("compile"));
    #[cfg(feature = "llvm")]
    let command = command.subcommand(TranslateArgs::command().name("translate"));
    let command = command
        .subcommand(GenArgs::command().name("gen"))
        .subcommand(Command::new("schema").about("Print the JSON Schema of definitions in TOML"))
        .subcommand(CompletionArgs::command().name("completions"));
    report::exit_code(arguments::parse(command.clone()).and_then(|matches| match matches.subcommand() {
        Some(("opt", matches)) => opt.run(matches),
        #[cfg(feature = "interpreter")]
        Some(("run", matches)) => run::run(&arguments::extract(matches), opt.registry),
        #[cfg(feature = "native")]
        Some(("compile", matches)) => compile::run(&arguments::extract(matches), opt.registry),
        #[cfg(feature = "llvm")]
        Some(("translate", matches)) => translate::run(&arguments::extract(matches), opt.registry),
        Some(("gen", matches)) => generate::run(&arguments::extract(matches)),
        Some(("schema", _)) => print(&json_schema()),
        Some(("completions", matches)) => print(&completions(&arguments::extract(matches), command)),
        _ => unreachable!("a subcommand is required"),
    }))
}

fn completions(args: &CompletionArgs, mut command: Command) -> String {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "ods", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn print(text: &str) -> Result<(), Stop> {
    Output::open("-".as_ref())?.write(text)
}
