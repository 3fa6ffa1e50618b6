//! An `opt` tool for the programs that JAX prints. `docs/jax.md` shows how JAX runs what it makes of them.
//!
//! ```sh
//! STABLEHLO_DIR=/path/to/stablehlo cargo run -p ods-example-stablehlo -- --simplify program.mlir
//! ```

use std::process::ExitCode;

#[cfg(has_checkout)]
mod simplify;
#[cfg(has_checkout)]
mod stablehlo;
#[cfg(all(has_checkout, test))]
mod tests;

#[cfg(has_checkout)]
mod chlo {
    ods_core::include_dialect!("chlo");
}

#[cfg(has_checkout)]
fn registry() -> ods_core::Registry {
    let mut registry = ods_core::Registry::new().with::<ods_dialects::func::FuncDialect>();
    // JAX puts attributes of the `sdy` dialect on its calls of LAPACK.
    registry.allow_unregistered(true);
    registry.with::<stablehlo::StablehloDialect>().with::<chlo::ChloDialect>()
}

#[cfg(has_checkout)]
fn main() -> ExitCode {
    use ods_core::pass::{PassDef, Passes};

    let registry = registry();
    let simplify =
        PassDef::new("simplify", "Drop needless transposes, reshapes and the like", simplify::patterns(&registry));
    ods_cli::Opt::new(registry).passes(Passes::new().with(simplify)).main()
}

#[cfg(not(has_checkout))]
fn main() -> ExitCode {
    eprintln!("error: build this with `STABLEHLO_DIR` set to a checkout of https://github.com/openxla/stablehlo");
    ExitCode::FAILURE
}
