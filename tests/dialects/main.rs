//! The bundled dialects as a whole: their ops, their signatures and their figures.

mod attributes;
mod coverage;
mod figures;
mod signatures;

use std::path::{Path, PathBuf};

/// The files with this extension that define a dialect.
fn sources(dialect: &str, extension: &str) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut waiting = vec![match dialect {
        "builtin" => root.join("ods-core/src/builtin.rs"),
        _ => root.join("dialects/src").join(dialect),
    }];
    let mut found = Vec::new();
    while let Some(path) = waiting.pop() {
        match path.read_dir() {
            Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => found.extend(path.extension().is_some_and(|it| it == extension).then_some(path)),
        }
    }
    found
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}
