//! `ods opt`: reads, verifies, transforms and prints MLIR text, with the flags of `mlir-opt`.

mod dumps;
mod expected;
mod form;
mod passes;
mod roundtrip;
mod split;

use std::fmt::Display;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{ArgMatches, Command, CommandFactory, Parser};
use ods_core::pass::{PassDef, Passes};
use ods_core::rewrite::Patterns;
use ods_core::{Diagnostic, Diagnostics, Ir, Name, Op, ParseOptions, Registry, Severity};

use crate::arguments;
use crate::bytecode::Encodings;
use crate::definitions::{self, Folders};
use crate::excerpt::report;
use crate::input::Input;
use crate::output::Output;
use crate::report::{Stop, exit_code};
use expected::Strictness;
use form::Form;
use passes::{PassArgs, Run};
use split::Chunk;

/// Read, verify, transform and print MLIR text.
#[derive(Parser, Debug)]
#[command(args_override_self = true, version)]
struct OptArgs {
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

    /// Read one op of any kind, and put no module around it
    #[arg(long)]
    no_implicit_module: bool,

    /// Check that the input reads back the same from its generic and from its custom form
    #[arg(long)]
    verify_roundtrip: bool,

    #[command(flatten)]
    form: Form,

    /// Write bytecode and not text
    #[arg(long, conflicts_with_all = ["split_input_file", "verify_diagnostics"])]
    emit_bytecode: bool,

    /// Cut the input at each marker, `// -----` by default, and treat each piece on its own
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true, default_missing_value = split::MARKER)]
    split_input_file: Option<String>,

    /// Succeed if the diagnostics are those that `expected-error {{..}}` comments announce
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    verify_diagnostics: Option<Strictness>,

    #[command(flatten)]
    passes: PassArgs,
}

/// An `opt` command for a set of dialects and passes.
#[derive(Debug)]
#[must_use]
pub struct Opt {
    pub(crate) registry: Registry,
    passes: Passes,
    encodings: Encodings,
}

impl Opt {
    /// A command that reads the dialects of `registry`, with the passes of [`Passes::new`].
    pub fn new(registry: Registry) -> Self {
        Self { registry, passes: Passes::new(), encodings: Encodings::bundled() }
    }

    /// Sets the passes that it offers, each as a flag and in `--pass-pipeline`.
    pub fn passes(mut self, passes: Passes) -> Self {
        self.passes = passes;
        self
    }

    /// Adds the encoding that one of its dialects has in bytecode.
    #[cfg(feature = "bytecode")]
    pub fn encoding(mut self, encoding: &'static dyn ods_bytecode::Encoding) -> Self {
        self.encodings.0 = self.encodings.0.with(encoding);
        self
    }

    /// Runs on the arguments of the process, and returns the code to exit with.
    ///
    /// The IR is not freed, as the process is about to end.
    pub fn main(self) -> ExitCode {
        exit_code(arguments::parse(self.command()).and_then(|matches| self.run(&matches)))
    }

    /// As [`main`](Self::main), but with all subcommands of `ods`, such as `opt`, `run --native` and `compile`.
    pub fn main_with_subcommands(self) -> ExitCode {
        crate::command::main_with(self)
    }

    pub(crate) fn command(&self) -> Command {
        passes::with_pass_flags(OptArgs::command(), &self.passes_with(Patterns::new()))
    }

    /// Its passes, and the one that applies the rules of the loaded files, unless another has that name.
    fn passes_with(&self, rules: Patterns) -> Passes {
        let apply = PassDef::new("apply-rules", "Apply the `Pat` records of the files given to `--dialect`", rules);
        if self.passes.get(apply.name()).is_some() { self.passes.clone() } else { self.passes.clone().with(apply) }
    }

    pub(crate) fn run(mut self, matches: &ArgMatches) -> Result<(), Stop> {
        let args: &OptArgs = &arguments::extract(matches);
        if args.allow_unregistered_dialect {
            self.registry.allow_unregistered(true);
        }
        let rules = match args.dialects.is_empty() && !args.folders.has_overlays() {
            true => Patterns::new(),
            false => definitions::register(&args.folders.build(&args.dialects), &mut self.registry)?,
        };
        let mut run = Run::new(&args.passes, args.form, matches, &self.passes_with(rules)).map_err(Stop::with)?;
        let input = Input::read(&args.file)?;
        let mut output = Output::open(&args.output)?;
        let outcome = match (&args.split_input_file, args.verify_diagnostics) {
            (None, None) => self.run_whole(&mut run, args, input, &mut output),
            _ => self.run_pieces(&mut run, args, &input, &mut output),
        };
        run.report_times();
        outcome.and_then(|()| output.commit())
    }

    /// The input is freed before the output is made, as each may be a good part of all memory.
    fn run_whole(&self, run: &mut Run, args: &OptArgs, mut input: Input, output: &mut Output) -> Result<(), Stop> {
        let (mut ir, mut diagnostics) = (ManuallyDrop::new(Ir::new()), Diagnostics::default());
        let read = |ir: &mut Ir, options: ParseOptions<'_>| {
            let decoded = input.decode(ir, &self.registry, &self.encodings);
            decoded.unwrap_or_else(|| input.parse(ir, &self.registry, options))
        };
        let module = self.transform(&mut ir, run, args, read, &mut diagnostics);
        let has_failed = report_all(&input, &diagnostics);
        drop(input);
        let module = module.filter(|_| !has_failed).ok_or(Stop::Failed)?;
        if args.emit_bytecode {
            return self.encodings.write(&ir, module, output);
        }
        write_chunk(output, Some(print(&ir, module, run, args.form).map_err(Stop::with)?), true)
    }

    fn run_pieces(&self, run: &mut Run, args: &OptArgs, input: &Input, output: &mut Output) -> Result<(), Stop> {
        let chunks = split::chunks(input, args.split_input_file.as_deref());
        let mut has_failed = false;
        for (index, chunk) in chunks.iter().enumerate() {
            let (mut ir, mut diagnostics) = (Ir::new(), Diagnostics::default());
            let read = |ir: &mut Ir, options: ParseOptions<'_>| self.read_piece(ir, input, chunk, options);
            let module = self.transform(&mut ir, run, args, read, &mut diagnostics);
            let text =
                module.and_then(|it| print(&ir, it, run, args.form).map_err(|error| diagnostics.push(error)).ok());
            if let Some(strictness) = args.verify_diagnostics {
                diagnostics = expected::compare(input, chunk, &diagnostics, strictness);
            }
            has_failed |= report_all(input, &diagnostics);
            write_chunk(output, text, index + 1 == chunks.len())
                .map_err(|stop| if has_failed { Stop::Failed } else { stop })?;
        }
        if has_failed { Err(Stop::Failed) } else { Ok(()) }
    }

    /// Reads one piece of the input and runs the passes on it.
    fn transform(
        &self,
        ir: &mut Ir,
        run: &mut Run,
        args: &OptArgs,
        read: impl FnOnce(&mut Ir, ParseOptions<'_>) -> Result<Op, Diagnostics>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Op> {
        if args.passes.mlir_disable_threading {
            ir.set_threads(1);
        }
        let start = Instant::now();
        let options = ParseOptions::new().warnings(diagnostics).implicit_module(!args.no_implicit_module);
        let module = read(ir, options).and_then(|module| {
            run.record("Parser", start.elapsed());
            if args.verify_roundtrip {
                roundtrip::verify(ir, module, &self.registry)?;
            }
            run.apply(ir, module, diagnostics).map(|()| module)
        });
        module.map_err(|errors| diagnostics.extend(errors)).ok()
    }

    fn read_piece(
        &self,
        ir: &mut Ir,
        input: &Input,
        chunk: &Chunk<'_>,
        options: ParseOptions<'_>,
    ) -> Result<Op, Diagnostics> {
        if let Some(decoded) = input.decode(ir, &self.registry, &self.encodings) {
            return decoded;
        }
        let options = options.file(Name::new(&input.name).as_str()).first_line(chunk.line);
        let module = ir.parse_with(&self.registry, &chunk.aligned_text(), options)?;
        // The module that was put around a later piece stands where that piece starts.
        if chunk.column > 1 && ir.location(module) == input.location(0, 0) {
            ir.set_location(module, input.location(chunk.line, chunk.column));
        }
        Ok(module)
    }
}

/// Returns whether there was an error among them.
fn report_all(input: &Input, diagnostics: &Diagnostics) -> bool {
    diagnostics.iter().for_each(|diagnostic| report(input, diagnostic));
    diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error)
}

fn print(ir: &Ir, module: Op, run: &mut Run, form: Form) -> Result<impl Display + use<>, Diagnostic> {
    let start = Instant::now();
    let display = ir.display(module).options(form.options());
    let text = if run.verifies() { display.assume_verified().prepare() } else { display.prepare() };
    run.record("Output", start.elapsed());
    text
}

fn write_chunk(output: &mut Output, text: Option<impl Display>, is_last: bool) -> Result<(), Stop> {
    if let Some(text) = text {
        output.write(format_args!("{text}\n"))?;
    }
    if is_last { Ok(()) } else { output.write(format_args!("{}\n", split::MARKER)) }
}
