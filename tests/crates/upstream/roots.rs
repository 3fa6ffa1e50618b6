//! Finds the dialects of the installed MLIR, for the build script and for the tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub fn include_folder() -> PathBuf {
    std::env::var_os("MLIR_PREFIX").map_or_else(|| "/usr/lib/llvm-22".into(), PathBuf::from).join("include")
}

/// For each dialect, the `.td` files that MLIR's own build made op classes of.
pub fn roots() -> BTreeMap<String, Vec<PathBuf>> {
    let mut roots = BTreeMap::new();
    search(&include_folder().join("mlir"), &mut roots);
    roots
}

fn search(folder: &Path, roots: &mut BTreeMap<String, Vec<PathBuf>>) {
    let entries = folder.read_dir().unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.expect("it can be read").path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() {
            search(&path, roots);
        } else if let Some(dialect) = dialect_of(&path) {
            roots.entry(dialect).or_default().push(path);
        }
    }
}

fn dialect_of(root: &Path) -> Option<String> {
    root.extension().filter(|extension| *extension == "td")?;
    let header = std::fs::read_to_string(root.with_extension("h.inc")).ok()?;
    let (_, body) = header.split_once("getOperationName() {")?;
    Some(body.split(['"', '.']).nth(1)?.to_owned())
}
