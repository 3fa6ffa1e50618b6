//! Compiles the dialects that are defined in TOML, as far as their features are on.

use std::path::Path;

fn main() -> Result<(), ods_gen::Error> {
    // A new dialect is listed there.
    println!("cargo::rerun-if-changed=src/lib.rs");
    let mut build = ods_gen::Build::new();
    for feature in std::env::var("CARGO_CFG_FEATURE").unwrap_or_default().split(',') {
        let definition = format!("src/{feature}/{feature}.toml");
        if Path::new(&definition).exists() {
            build.file(definition);
        }
    }
    build.compile()
}
