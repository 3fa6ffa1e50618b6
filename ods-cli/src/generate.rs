//! `ods gen`: shows what a definition becomes.

use std::fmt::Display;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum};
use ods_gen::Generated;

use crate::definitions::{Folders, by_item, list_unchecked, say_unchecked};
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
    /// The name of each rule that is not left out, one a line
    Rules,
    /// What the code does not check, by cause
    Unchecked,
    /// An overlay to fill in, with a place for all that is not checked
    #[cfg(feature = "tablegen")]
    Overlay,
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
        #[cfg(feature = "tablegen")]
        (Emit::Overlay, None) => definitions.overlay_skeleton()?,
        (emit, None) => from_code(emit, load::generate(&definitions, &mut bundled::registry())?),
    };
    let mut output = Output::open(&args.output)?;
    output.write(&text)?;
    output.commit()
}

fn lines(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}

fn from_code(emit: Emit, dialects: Vec<Generated>) -> String {
    let unchecked: Vec<_> = dialects.iter().flat_map(|dialect| dialect.unchecked.clone()).collect();
    match emit {
        Emit::Ops => lines(dialects.into_iter().flat_map(|dialect| dialect.ops)),
        Emit::Rules => lines(dialects.into_iter().flat_map(|dialect| dialect.rules)),
        Emit::Unchecked => list_unchecked(&unchecked),
        _ => {
            say_unchecked(&unchecked);
            dialects.into_iter().map(|dialect| dialect.rust).collect()
        }
    }
}

fn from_schemas(args: &GenArgs, definitions: &Build) -> Result<String, Stop> {
    let mut registry = bundled::registry();
    let dialects = match args.bundled.as_deref().and_then(|name| registry.dialect(name)) {
        Some(schema) => vec![Loaded { schema, unchecked: Vec::new(), rules: Vec::new(), is_dialect: true }],
        None => load::dialects(definitions, &mut registry)?,
    };
    let text = |Loaded { schema, unchecked, .. }: &Loaded| match args.emit {
        Emit::Markdown => export::markdown_with(schema, unchecked),
        Emit::Irdl => {
            let irdl = export::irdl_with(schema, unchecked);
            by_item(&irdl.unchecked).iter().for_each(|line| say(&format!("note: not expressed in {line}\n")));
            irdl.text
        }
        _ => lines(schema.ops.iter().map(|op| op.name)),
    };
    Ok(dialects.iter().filter(|loaded| loaded.is_dialect).map(text).collect::<Vec<_>>().join("\n"))
}

fn bundled_dialects() -> PossibleValuesParser {
    PossibleValuesParser::new(bundled::registry().dialects().iter().map(|dialect| dialect.name))
}
