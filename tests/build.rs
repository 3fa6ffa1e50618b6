//! Compiles the dialects that the tests define in files.

fn main() -> Result<(), ods_gen::Error> {
    ods_gen::Build::new()
        .file("language/formats/fmt.toml")
        .file("language/defs/def.toml")
        .file("language/rules/rule.toml")
        .file("language/shapes/shape.toml")
        .file("crates/shop.toml")
        .extern_dialect("units", "::ods_tests_user::units")
        .compile()?;
    ods_gen::Build::new()
        .file("tablegen/Shapes.td")
        .hook("geo.scale", "verify", "verify_scale")
        .function("isSquare($_self)", "is_square")
        .function("halved($_self)", "halved")
        .function("HasNoLabel", "has_no_label")
        .directive("Corner", "parse_corner", "print_corner")
        .format("geo.clear", "$canvas attr-dict")
        .compile()
}
