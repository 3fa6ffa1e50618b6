//! `ods translate`: writes a module of the `llvm` dialect as LLVM IR.

use std::path::PathBuf;

use clap::Parser;
use ods_core::{Ir, ParseOptions, Registry};

use crate::bytecode::Encodings;
use crate::excerpt::report;
use crate::input::Input;
use crate::output::Output;
use crate::report::Stop;

/// Write a module of the llvm dialect as LLVM IR.
#[derive(Parser, Debug)]
#[command(args_override_self = true)]
pub(crate) struct TranslateArgs {
    /// The file to read, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Write LLVM IR as text, for clang, llc and lli 22
    #[arg(long, required = true)]
    mlir_to_llvmir: bool,

    /// The file to write, or `-` for standard output
    #[arg(short, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    /// Read the ops, types and attributes of unknown dialects. Such an attribute on an op is passed over
    #[arg(long)]
    allow_unregistered_dialect: bool,
}

pub(crate) fn run(args: &TranslateArgs, mut registry: Registry) -> Result<(), Stop> {
    registry.allow_unregistered(args.allow_unregistered_dialect);
    let (mut input, mut output) = (Input::read(&args.file)?, Output::open(&args.output)?);
    let mut ir = Ir::new();
    // Translation verifies the module.
    let options = ParseOptions::new().verify(false);
    let decoded = input.decode(&mut ir, &registry, &Encodings::bundled());
    let module = decoded.unwrap_or_else(|| input.parse(&mut ir, &registry, options));
    let text = module.and_then(|module| ods_llvm::to_llvm_ir(&ir, module)).map_err(|errors| {
        errors.iter().for_each(|error| report(&input, error));
        Stop::Failed
    })?;
    output.write(&text)?;
    output.commit()
}
