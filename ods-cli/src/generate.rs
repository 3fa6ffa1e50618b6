//! `ods gen`: shows what a definition becomes.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::definitions::{Folders, by_item, say_unchecked};
use crate::output::Output;
use crate::report::Stop;

#[derive(Parser, Debug)]
#[command(args_override_self = true)]
pub(crate) struct GenArgs {
    /// The definitions: TOML, or TableGen if a name ends in `.td`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    folders: Folders,

    /// What to print
    #[arg(long, value_name = "WHAT", default_value = "rust")]
    emit: Emit,

    /// The file to write, or `-` for standard output. It only changes if the run succeeds
    #[arg(short, value_name = "OUT", default_value = "-")]
    output: PathBuf,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Emit {
    /// The code that `build.rs` would write
    Rust,
    /// The full name of each op, one a line
    Ops,
    /// What the code does not check, one item a line
    Unchecked,
}

pub(crate) fn run(args: &GenArgs) -> Result<(), Stop> {
    let dialects = args.folders.build(&args.files).generate()?;
    let mut output = Output::open(&args.output)?;
    for dialect in dialects {
        match args.emit {
            Emit::Rust => {
                say_unchecked(&by_item(&dialect.unchecked));
                output.write(&dialect.rust)?
            }
            Emit::Unchecked => {
                output.write(&by_item(&dialect.unchecked).iter().map(|it| format!("{it}\n")).collect::<String>())?
            }
            Emit::Ops => output.write(&dialect.ops.iter().map(|op| format!("{op}\n")).collect::<String>())?,
        }
    }
    output.commit()
}
