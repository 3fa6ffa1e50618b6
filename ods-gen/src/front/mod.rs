//! Front ends: each reads one kind of definition into the model.

pub(crate) mod derive;
#[cfg(feature = "tablegen")]
pub(crate) mod tablegen;
#[cfg(feature = "toml")]
pub(crate) mod toml;

/// Why a file that is no `.td` file is not read as TOML, if it is in another of MLIR's languages.
#[cfg(feature = "toml")]
pub(crate) fn other_language(path: &std::path::Path, text: &str) -> Option<&'static str> {
    let has_extension = |wanted: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let has_line = |start: &str| text.lines().any(|line| line.trim_start().trim_start_matches('"').starts_with(start));
    if has_extension("toml") {
        None
    } else if has_extension("pdll") {
        Some(
            "this is PDLL, which is not read; write its patterns as `Pat` records of TableGen, or with `rewrite!` in Rust",
        )
    } else if has_extension("irdl") || has_line("irdl.dialect") {
        Some("this is IRDL, which `ods gen --emit irdl` writes but nothing reads; a definition is TOML or TableGen")
    } else {
        has_extension("mlir").then_some("this is IR, and not a definition, which is TOML or TableGen")
    }
}
