//! Tests of the language, through the public API. The tables of cases are also put to `llvm-tblgen`
//! in `against_llvm`, so that no expected value rests on our word alone.

mod against_llvm;
mod api;
mod errors;
mod files;
mod limits;
mod operators;
mod statements;

use ods_tablegen::{Error, Loader, Records};

fn load(text: &str) -> Result<Records, Error> {
    Loader::new().load_text("test.td", text)
}

#[track_caller]
fn records(text: &str) -> Records {
    load(text).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn error(text: &str) -> Error {
    load(text).expect_err(text)
}

/// All records on one line: `Name(field=value field=value) Name`.
fn summary(records: &Records) -> String {
    let record = |record: ods_tablegen::Record| {
        let fields: Vec<_> = record.fields().map(|field| format!("{}={}", field.name(), field.value())).collect();
        if fields.is_empty() { record.to_string() } else { format!("{record}({})", fields.join(" ")) }
    };
    records.iter().map(record).collect::<Vec<_>>().join(" ")
}

/// The lines of a table, cut at each ` => `.
fn rows<const N: usize>(table: &str) -> impl Iterator<Item = [&str; N]> {
    let lines = table.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| line.split(" => ").collect::<Vec<_>>().try_into().expect(line))
}

#[track_caller]
fn assert_no_failures(failures: impl Iterator<Item = String>) {
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
