//! Compiles the dialects that the tests define in files, and those that the docs show.

#[path = "src/markdown.rs"]
mod markdown;

use std::error::Error;
use std::path::Path;

/// Writes out the first Rust block of a page, its `main` alone, and the code for the first TOML block.
fn extract(page: &str, name: &str) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={page}");
    let (text, out) = (std::fs::read_to_string(page)?, std::env::var("OUT_DIR")?);
    let first = |language| markdown::blocks(&text, language).remove(0);
    let generated = ods_gen::Build::new().text("toy.toml", first("toml")).generate()?;
    std::fs::write(Path::new(&out).join(format!("{name}_derived.rs")), first("rust"))?;
    std::fs::write(Path::new(&out).join(format!("{name}_toml.rs")), &generated[0].rust)?;
    let main = first("rust").split_once("fn main").map_or(String::new(), |(_, rest)| format!("fn main{rest}"));
    Ok(std::fs::write(Path::new(&out).join(format!("{name}_main.rs")), main)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    extract("../README.md", "readme")?;
    extract("../docs/definitions.md", "definitions")?;
    ods_gen::Build::new()
        .file("definitions/language/formats/fmt.toml")
        .file("definitions/language/defs/def.toml")
        .file("definitions/language/rules/rule.toml")
        .file("definitions/language/shapes/shape.toml")
        .file("definitions/language/idioms/lang.toml")
        .file("definitions/language/pieces/piece.toml")
        .file("definitions/language/rows/row.toml")
        .file("definitions/other_crate/shop.toml")
        .extern_dialect("units", "::ods_tests_user::units")
        .compile()?;
    ods_gen::Build::new().file("definitions/chosen/pick.toml").typed_ops(["pick.source", "pick.math.*"]).compile()?;
    ods_gen::Build::new().file("definitions/overlay/Kit.td").overlay("definitions/overlay/kit.toml").compile()?;
    ods_gen::Build::new()
        .file("definitions/tablegen/Shapes.td")
        .hook("geo.scale", "verify", "verify_scale")
        .function("isSquare($_self)", "is_square")
        .function("halved($_self)", "halved")
        .function("HasNoLabel", "has_no_label")
        .directive("Corner", "parse_corner", "print_corner")
        .format("geo.clear", "$canvas attr-dict")
        .compile()?;
    ods_gen::Build::new()
        .file("definitions/tablegen/Tidy.td")
        .function("IsEven", "is_even")
        .function("Product", "product")
        .compile()?;
    Ok(())
}
