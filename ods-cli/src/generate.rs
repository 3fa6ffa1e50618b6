//! `ods gen`: shows what a definition becomes.

use std::fmt::Display;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};
use ods_gen::Generated;

use crate::definitions::{Folders, by_item, say_unchecked};
use crate::load::{self, Build, Loaded};
use crate::output::Output;
use crate::report::{Stop, say};
use crate::{bundled, export};

/// Check definitions, and print them as Rust, Markdown or IRDL.
#[derive(Parser, Debug)]
#[command(args_override_self = true)]
pub(crate) struct GenArgs {
    /// The definitions: TOML, or TableGen if a name ends in `.td`
    #[arg(required_unless_present = "bundled", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A bundled dialect, in place of files
    #[arg(long, value_name = "DIALECT", conflicts_with = "files", value_parser = bundled_dialects())]
    bundled: Option<String>,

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
    /// A reference of the ops, types and attributes
    Markdown,
    /// A definition for `mlir-opt --irdl-file`
    Irdl,
}

pub(crate) fn run(args: &GenArgs) -> Result<(), Stop> {
    let definitions = args.folders.build(&args.files);
    let text = match (args.emit, &args.bundled) {
        (Emit::Markdown | Emit::Irdl, _) | (Emit::Ops, Some(_)) => from_schemas(args, &definitions)?,
        (_, Some(_)) => return Err(Stop::with("with `--bundled`, `--emit` takes `ops`, `markdown` or `irdl`")),
        (emit, None) => {
            let dialects = load::generate(&definitions, &mut bundled::registry())?;
            dialects.into_iter().map(|dialect| from_code(emit, dialect)).collect()
        }
    };
    let mut output = Output::open(&args.output)?;
    output.write(&text)?;
    output.commit()
}

fn lines(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}

fn from_code(emit: Emit, dialect: Generated) -> String {
    match emit {
        Emit::Ops => lines(dialect.ops),
        Emit::Unchecked => lines(by_item(&dialect.unchecked)),
        _ => {
            say_unchecked(&by_item(&dialect.unchecked));
            dialect.rust
        }
    }
}

fn from_schemas(args: &GenArgs, definitions: &Build) -> Result<String, Stop> {
    let mut registry = bundled::registry();
    let dialects = match args.bundled.as_deref().and_then(|name| registry.dialect(name)) {
        Some(schema) => vec![Loaded { schema, unchecked: Vec::new() }],
        None => load::dialects(definitions, &mut registry)?,
    };
    let text = |Loaded { schema, unchecked }: &Loaded| match args.emit {
        Emit::Markdown => export::markdown_with(schema, unchecked),
        Emit::Irdl => {
            let irdl = export::irdl_with(schema, unchecked);
            by_item(&irdl.unchecked).iter().for_each(|line| say(&format!("note: not expressed in {line}\n")));
            irdl.text
        }
        _ => lines(schema.ops.iter().map(|op| op.name)),
    };
    Ok(dialects.iter().map(text).collect::<Vec<_>>().join("\n"))
}

fn bundled_dialects() -> PossibleValuesParser {
    PossibleValuesParser::new(bundled::registry().dialects().iter().map(|dialect| dialect.name))
}
