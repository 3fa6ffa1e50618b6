//! Compiles `calc.toml` into the Rust that `include_dialect!("calc")` pulls in.

fn main() -> Result<(), ods_gen::Error> {
    ods_gen::Build::new().file("calc.toml").compile()
}
