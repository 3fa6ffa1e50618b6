//! `ods run`: runs a function, and prints as `mlir-runner` does.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Parser;
use ods_core::{Attr, Diagnostics, Ir, Op, ParseOptions, Registry};
use ods_interp::{Datum, Interpreter};

use crate::bytecode::Encodings;
use crate::excerpt::report;
use crate::input::Input;
use crate::output::Watched;
use crate::report::Stop;

/// Run a function, and print what it prints and returns.
#[derive(Parser, Debug)]
#[command(args_override_self = true)]
pub(crate) struct RunArgs {
    /// The file to read, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The function to run. It has no arguments
    #[arg(short, long, value_name = "NAME", default_value = "main")]
    entry: String,

    /// Read the ops, types and attributes of unknown dialects. Coming to such an op is an error
    #[arg(long)]
    allow_unregistered_dialect: bool,

    /// The memory that tensors, buffers and calls may take
    #[arg(long, value_name = "MIB", default_value_t = Interpreter::DEFAULT_MAX_MEMORY >> 20)]
    max_memory: usize,

    /// Compile to machine code and run that, with no checks of bounds or memory
    #[cfg(feature = "native")]
    #[arg(long, conflicts_with = "max_memory")]
    native: bool,
}

pub(crate) fn run(args: &RunArgs, mut registry: Registry) -> Result<(), Stop> {
    registry.allow_unregistered(args.allow_unregistered_dialect);
    let (mut input, mut pipe) = (Input::read(&args.file)?, Watched::new(io::stdout()));
    let outcome = execute(args, &registry, &mut input, &mut BufWriter::new(&mut pipe));
    let stop = outcome.map_err(|errors| {
        if pipe.is_closed {
            return Stop::Done;
        }
        errors.iter().for_each(|error| report(&input, error));
        Stop::Failed
    })?;
    stop.map_or(Ok(()), Err)
}

/// The verified module in a file of text or bytecode.
pub(crate) fn read(ir: &mut Ir, registry: &Registry, input: &mut Input) -> Result<Op, Diagnostics> {
    let decoded = input.decode(ir, registry, &Encodings::bundled());
    decoded.unwrap_or_else(|| input.parse(ir, registry, ParseOptions::new()))
}

/// Gives how the command ends, if the program has a say in that.
fn execute(
    args: &RunArgs,
    registry: &Registry,
    input: &mut Input,
    output: &mut impl Write,
) -> Result<Option<Stop>, Diagnostics> {
    let mut ir = Ir::new();
    let module = read(&mut ir, registry, input)?;
    #[cfg(feature = "native")]
    if args.native {
        use ods_dialects::func::FuncOp;

        input.cut_long_lines();
        // Only the entry is called from outside, so the other functions can be fitted to their calls.
        let entry = ods_core::SymbolTable::new(&ir, module).get(&args.entry);
        for op in ir
            .regions(module)
            .into_iter()
            .flat_map(|body| ir.blocks(body))
            .flat_map(|it| ir.ops(it))
            .collect::<Vec<_>>()
        {
            let has_body = ir.regions(op).iter().any(|&body| ir.entry_block(body).is_some());
            if has_body && Some(op) == entry {
                ir.remove_attr(op, FuncOp::SYM_VISIBILITY);
            } else if let Some(function) = ir.cast::<FuncOp>(op) {
                function.set_sym_visibility(&mut ir, Some("private".to_owned()));
            }
        }
        // The program may leave threads or exit handlers, so its code stays until the process ends.
        let code = std::mem::ManuallyDrop::new(ods_native::Compiler::new().load(&mut ir, module)?);
        #[allow(unsafe_code, reason = "running machine code is what the flag asks for")]
        // SAFETY: with `--native` the user vouches for the program, as for any executable that they start.
        return match unsafe { code.run(&args.entry) }? {
            ods_native::Ending::Status(status) => Ok(Some(Stop::Status(status as u8))),
            ods_native::Ending::Results(values) => {
                let datum = |value: Attr| match value {
                    Attr::DenseElements(_) => ods_interp::Tensor::from_attr(&value).map(Datum::from),
                    number => Ok(number.into()),
                };
                print(values.into_iter().map(datum).collect::<Result<Vec<_>, _>>()?, output).map(|()| None)
            }
        };
    }
    let interpreter = Interpreter::new(&ir, module)?.max_memory(args.max_memory.saturating_mul(1 << 20));
    let results = interpreter.output(&mut *output).call(&args.entry, [])?;
    print(results, output).map(|()| None)
}

fn print(results: impl IntoIterator<Item = Datum>, output: &mut impl Write) -> Result<(), Diagnostics> {
    let text: String = results.into_iter().map(|result| shown(&result) + "\n").collect();
    let written = output.write_all(text.as_bytes()).and_then(|()| output.flush());
    written.map_err(|error| ods_core::Diagnostic::new(format!("cannot print: {error}")).into())
}

/// `mlir-runner` prints a float that is returned with C's `%e`.
fn shown(result: &Datum) -> String {
    let Some(value) = result.as_scalar().and_then(Attr::as_f64).filter(|value| value.is_finite()) else {
        return result.to_string();
    };
    let text = format!("{value:.6e}");
    let (digits, exponent) = text.split_once('e').expect("it has an exponent");
    format!("{digits}e{:+03}", exponent.parse::<i32>().expect("it is a number"))
}
