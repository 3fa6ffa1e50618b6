//! Prints the records of a TableGen file: `records FILE [-I DIR]... [-D MACRO]... [--count]`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use ods_tablegen::{Loader, Records};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    const USAGE: &str = "usage: records FILE [-I DIR]... [-D MACRO]... [--count]";
    let (mut loader, mut root, mut count_only) = (Loader::new(), None, false);
    let mut args = std::env::args().skip(1);
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "-I" => _ = loader.include(args.next().ok_or(USAGE)?),
            "-D" => _ = loader.define(args.next().ok_or(USAGE)?),
            "--count" => count_only = true,
            _ => root = Some(arg),
        }
    }
    let records = loader.load_file(root.ok_or(USAGE)?)?;
    for (span, message) in records.dumps() {
        eprintln!("{span}: note: {message}");
    }
    if count_only {
        println!("{} records from {} files", records.iter().len(), records.files().len());
        return Ok(());
    }
    match print(&records) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn print(records: &Records) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for record in records.iter() {
        let classes: Vec<_> = record.superclasses().collect();
        writeln!(out, "def {record} {{ // {}", classes.join(" "))?;
        for field in record.fields() {
            writeln!(out, "  {field};")?;
        }
        writeln!(out, "}}")?;
    }
    out.flush()
}
