//! `ods opt`: reads, verifies and prints MLIR text, with the flags of `mlir-opt`.

mod expected;
mod split;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use ods_core::{Diagnostics, Ir, Op, ParseOptions, Registry, Severity};

use crate::arguments;
use crate::definitions::{self, Folders};
use crate::input::Input;
use crate::output::Output;
use crate::report::{Stop, exit_code, report};
use expected::Strictness;
use split::Chunk;

/// Read, verify and print MLIR text.
#[derive(Parser, Debug)]
#[command(args_override_self = true)]
pub(crate) struct OptArgs {
    /// The file to read, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The file to write, or `-` for standard output. It only changes if the run succeeds
    #[arg(short, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    /// Load the dialect that this file defines. It can name the items of those before it
    #[arg(long = "dialect", value_name = "FILE")]
    dialects: Vec<PathBuf>,

    #[command(flatten)]
    folders: Folders,

    /// Keep the ops, types and attributes of unknown dialects as they are
    #[arg(long)]
    allow_unregistered_dialect: bool,

    /// Print every op in the generic form
    #[arg(long)]
    mlir_print_op_generic: bool,

    /// Print the locations of ops and block arguments
    #[arg(long)]
    mlir_print_debuginfo: bool,

    /// Cut the input at each marker, `// -----` by default, and treat each piece on its own
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true, default_missing_value = split::MARKER)]
    split_input_file: Option<String>,

    /// Succeed if the diagnostics are those that `expected-error {{..}}` comments announce
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    verify_diagnostics: Option<Strictness>,
}

/// An `opt` command for a set of dialects.
#[derive(Debug)]
#[must_use]
pub struct Opt {
    registry: Registry,
}

impl Opt {
    /// A command that reads the dialects of `registry`.
    pub fn new(registry: Registry) -> Self {
        Self { registry }
    }

    /// Runs on the arguments of the process, and returns the code to exit with.
    ///
    /// The IR is not freed, as the process is about to end.
    pub fn main(self) -> ExitCode {
        exit_code(arguments::parse().and_then(|args| self.run(&args)))
    }

    pub(crate) fn run(mut self, args: &OptArgs) -> Result<(), Stop> {
        if args.allow_unregistered_dialect {
            self.registry.allow_unregistered(true);
        }
        if !args.dialects.is_empty() {
            definitions::register(&args.folders.build(&args.dialects), &mut self.registry)?;
        }
        let input = Input::read(&args.file)?;
        let mut output = Output::open(&args.output)?;
        let chunks = split::chunks(&input, args.split_input_file.as_deref());
        let mut has_failed = false;
        for (index, chunk) in chunks.iter().enumerate() {
            let (mut ir, mut diagnostics) = (Ir::new(), Diagnostics::default());
            let text = self.process(&mut ir, args, &input, chunk, &mut diagnostics);
            let text = text.map_err(|errors| diagnostics.extend(errors)).ok();
            let is_last = index + 1 == chunks.len();
            if is_last {
                std::mem::forget(ir);
            }
            if let Some(strictness) = args.verify_diagnostics {
                diagnostics = expected::compare(&input, chunk, &diagnostics, strictness);
            }
            diagnostics.iter().for_each(|diagnostic| report(&input, diagnostic));
            has_failed |= diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error);
            write_chunk(&mut output, text.as_deref(), is_last)
                .map_err(|stop| if has_failed { Stop::Failed } else { stop })?;
        }
        if has_failed { Err(Stop::Failed) } else { output.commit() }
    }

    /// Takes one piece of the input from text to text.
    fn process(
        &self,
        ir: &mut Ir,
        args: &OptArgs,
        input: &Input,
        chunk: &Chunk<'_>,
        warnings: &mut Diagnostics,
    ) -> Result<String, Diagnostics> {
        let module = self.read(ir, input, chunk, warnings)?;
        let display = ir.display(module).generic(args.mlir_print_op_generic).locations(args.mlir_print_debuginfo);
        Ok(display.assume_verified().text()?)
    }

    fn read(
        &self,
        ir: &mut Ir,
        input: &Input,
        chunk: &Chunk<'_>,
        warnings: &mut Diagnostics,
    ) -> Result<Op, Diagnostics> {
        let options = ParseOptions::new().file(&input.name).first_line(chunk.line).warnings(warnings);
        let module = ir.parse_with(&self.registry, &chunk.aligned_text(), options)?;
        // The module that was put around a later piece stands where that piece starts.
        if chunk.column > 1 && ir.location(module) == input.location(0, 0) {
            ir.set_location(module, input.location(chunk.line, chunk.column));
        }
        Ok(module)
    }
}

fn write_chunk(output: &mut Output, text: Option<&str>, is_last: bool) -> Result<(), Stop> {
    if let Some(text) = text {
        output.write(text)?;
        output.write("\n")?;
    }
    if is_last { Ok(()) } else { output.write(&format!("{}\n", split::MARKER)) }
}
