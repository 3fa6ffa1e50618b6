//! Compiles the dialects that the tests define in TOML.

fn main() -> Result<(), ods_gen::Error> {
    ods_gen::Build::new()
        .file("language/formats/fmt.toml")
        .file("language/defs/def.toml")
        .file("language/rules/rule.toml")
        .file("language/shapes/shape.toml")
        .file("crates/shop.toml")
        .extern_dialect("units", "::ods_tests_user::units")
        .compile()
}
