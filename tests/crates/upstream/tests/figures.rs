//! The figures of `docs/tablegen.md`.

use std::collections::HashSet;

use ods_core::schema::OpSyntax;
use ods_tablegen::{Loader, Record};

use crate::{DIALECTS, Imported, OVERLAID, roots};

/// The figures leave out the dialects that every user has.
const COMMON: &str =
    "affine arith bufferization builtin cf complex func linalg math memref scf sparse_tensor tensor tosa ub vector";

/// The ops whose format has no custom directive.
fn declarative_ops(dialect: &Imported) -> HashSet<String> {
    let mut names = HashSet::new();
    for root in &dialect.roots {
        let records = Loader::new().include(roots::include_folder()).load_file(root).unwrap();
        let is_declarative = |op: &Record<'_>| op.string("assemblyFormat").is_some_and(|it| !it.contains("custom<"));
        let ops = records.derived_from("Op").filter(is_declarative);
        names.extend(ops.map(|op| format!("{}.{}", dialect.name, op.string("opName").unwrap())));
    }
    names
}

/// One column of the table: the ops, and those that are declarative, have their syntax, and are fully checked.
fn count(dialects: &[Imported]) -> [usize; 4] {
    let (mut ops, mut checked, mut declarative, mut followed) = (0, 0, 0, 0);
    for dialect in dialects.iter().filter(|dialect| !COMMON.split(' ').any(|name| name == dialect.name)) {
        let names = declarative_ops(dialect);
        for op in dialect.loaded.schema.ops {
            let has_format = matches!(op.syntax, OpSyntax::Format(_));
            let is_excused = dialect.notes(op.name).any(|note| note.starts_with("its syntax"));
            assert!(has_format || is_excused || !names.contains(op.name), "{} lost its syntax unsaid", op.name);
            ops += 1;
            checked += usize::from(dialect.is_fully_checked(op.name));
            declarative += usize::from(names.contains(op.name));
            followed += usize::from(has_format);
        }
    }
    [ops, declarative, followed, checked]
}

#[test]
#[ignore = "needs MLIR"]
fn most_formats_are_followed() {
    let ([ops, declarative, followed, checked], [.., more_followed, more_checked]) =
        (count(&DIALECTS), count(&OVERLAID));
    let share = |count: usize| format!("{count} ({}%)", (200 * count + ops) / (2 * ops).max(1));
    let rows = [
        format!("| Ops | {ops} | {ops} |"),
        format!("| Those with a format that has no custom directive | {declarative} | {declarative} |"),
        format!("| Those that have their custom syntax | {followed} | {more_followed} |"),
        format!("| Ops whose rules are all checked | {} | {} |", share(checked), share(more_checked)),
    ];
    println!("{}", rows.join("\n"));
    if crate::wanted() == "all" {
        let page = include_str!("../../../../docs/tablegen.md");
        assert!(followed >= 1400 && rows.iter().all(|row| page.contains(row)), "docs/tablegen.md has other figures");
    }
}
