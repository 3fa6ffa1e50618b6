//! `ods compile`: writes an object file.

use std::path::PathBuf;

use clap::Parser;
use ods_core::{Diagnostic, Ir, Registry};
use ods_native::Compiler;

use crate::excerpt::report;
use crate::input::Input;
use crate::output::Output;
use crate::report::Stop;

/// Compile a module to an object file, which `cc` links.
#[derive(Parser, Debug)]
#[command(args_override_self = true)]
pub(crate) struct CompileArgs {
    /// The file to read, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The object file to write, or `-` for standard output
    #[arg(short, value_name = "OUT")]
    output: PathBuf,

    /// Compile for another machine, such as `aarch64-apple-darwin`
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,

    /// Get products of matrices from CBLAS. Link the object with such a library, as by `-lopenblas`
    #[arg(long)]
    blas: bool,

    /// Read the ops, types and attributes of unknown dialects. Such an attribute on an op is passed over
    #[arg(long)]
    allow_unregistered_dialect: bool,
}

pub(crate) fn run(args: &CompileArgs, mut registry: Registry) -> Result<(), Stop> {
    registry.allow_unregistered(args.allow_unregistered_dialect);
    let (mut input, mut output, mut ir) = (Input::read(&args.file)?, Output::open(&args.output)?, Ir::new());
    let module = crate::run::read(&mut ir, &registry, &mut input);
    let object =
        module.and_then(|module| Compiler::new().blas(args.blas).object(&mut ir, module, args.target.as_deref()));
    let object = object.map_err(|errors| {
        errors.iter().for_each(|error| report(&input, error));
        Stop::Failed
    })?;
    output.write_with(|file| {
        file.write_all(&object).map_err(|error| Diagnostic::new(format!("cannot write: {error}")))
    })?;
    output.commit()
}
