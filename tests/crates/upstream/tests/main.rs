//! The importer, on MLIR's own dialects: a few by default, or those that `ODS_DIALECTS` lists, which may be `all`.

mod agreement;
mod definitions;
mod figures;
mod python;
#[path = "../roots.rs"]
mod roots;
mod samples;

use std::path::PathBuf;
use std::sync::LazyLock;

use ods_cli::load::{self, Build, Loaded};
use ods_core::Registry;

const USUAL_DIALECTS: &str = "async,gpu,index,pdl,smt";

/// A dialect that was loaded on its own, beside the bundled ones.
struct Imported {
    name: String,
    roots: Vec<PathBuf>,
    build: Build,
    loaded: Loaded,
    registry: Registry,
}

impl Imported {
    fn new(name: String, roots: Vec<PathBuf>, overlay: Option<&str>) -> Self {
        let (mut build, mut registry) = (Build::new(), ods_dialects::registry());
        roots.iter().fold(&mut build, |build, root| build.file(root)).include(roots::include_folder());
        if let Some(overlay) = overlay {
            build.overlay(overlay);
        }
        let all = load::dialects(&build, registry.allow_unregistered(true)).unwrap();
        let loaded = all.into_iter().find(|it| it.schema.name == name).unwrap();
        Self { name, roots, build, loaded, registry }
    }

    /// What is not checked in an op.
    fn notes(&self, op: &str) -> impl Iterator<Item = &str> {
        self.loaded.unchecked.iter().filter(move |note| note.item == op).map(|note| &*note.what)
    }

    /// Whether all the rules of an op are checked. Its syntax is no rule.
    fn is_fully_checked(&self, op: &str) -> bool {
        self.notes(op).all(|note| note.starts_with("its syntax"))
    }
}

fn wanted() -> String {
    std::env::var("ODS_DIALECTS").unwrap_or_else(|_| USUAL_DIALECTS.into())
}

static DIALECTS: LazyLock<Vec<Imported>> = LazyLock::new(|| import(None));

/// The same dialects with the overlay that ods has for them.
static OVERLAID: LazyLock<Vec<Imported>> =
    LazyLock::new(|| import(Some(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../overlays/upstream.toml"))));

fn import(overlay: Option<&str>) -> Vec<Imported> {
    let wanted = wanted();
    let chosen = roots::roots().into_iter().filter(|(name, _)| wanted.split(',').any(|it| it == name || it == "all"));
    let dialects: Vec<Imported> = chosen.map(|(name, roots)| Imported::new(name, roots, overlay)).collect();
    assert!(!dialects.is_empty(), "MLIR has none of `{wanted}`");
    dialects
}

fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "{}\n\n{} failures", failures.join("\n"), failures.len());
}
