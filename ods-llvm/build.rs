//! Compiles the definition of the dialect.

fn main() -> Result<(), ods_gen::Error> {
    ods_gen::Build::new().extern_dialect("dlti", "::ods_dialects::dlti").file("src/llvm/definition/llvm.toml").compile()
}
