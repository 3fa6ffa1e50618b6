//! `ods gen`: shows what a definition becomes.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::definitions::Folders;
use crate::output::Output;
use crate::report::Stop;

#[derive(Parser, Debug)]
#[command(args_override_self = true)]
pub(crate) struct GenArgs {
    /// The definition
    file: PathBuf,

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
}

pub(crate) fn run(args: &GenArgs) -> Result<(), Stop> {
    let dialects = args.folders.build(std::slice::from_ref(&args.file)).generate()?;
    let mut output = Output::open(&args.output)?;
    for dialect in dialects {
        match args.emit {
            Emit::Rust => output.write(&dialect.rust)?,
            Emit::Ops => output.write(&dialect.ops.iter().map(|op| format!("{op}\n")).collect::<String>())?,
        }
    }
    output.commit()
}
