//! Compiles `odd.toml`.

fn main() -> Result<(), ods_gen::Error> {
    ods_gen::Build::new().file("src/odd.toml").compile()
}
