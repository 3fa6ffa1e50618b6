//! Makes a doctest of each Rust example in the README and the docs. `examples/tutorial` compiles the tutorial's.

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/bufferization.md")]
mod bufferization {}

#[doc = include_str!("../../docs/bytecode.md")]
mod bytecode {}

#[doc = include_str!("../../docs/command.md")]
mod command {}

#[doc = include_str!("../../docs/conversions.md")]
mod conversions {}

#[doc = include_str!("../../docs/custom-syntax.md")]
mod custom_syntax {}

#[doc = include_str!("../../docs/dataflow.md")]
mod dataflow {}

#[doc = include_str!("../../docs/definitions.md")]
mod definitions {}

#[doc = include_str!("../../docs/formulas.md")]
mod formulas {}

#[doc = include_str!("../../docs/generated-api.md")]
mod generated_api {}

#[doc = include_str!("../../docs/interfaces.md")]
mod interfaces {}

#[doc = include_str!("../../docs/interpreter.md")]
mod interpreter {}

#[doc = include_str!("../../docs/linalg.md")]
mod linalg {}

#[doc = include_str!("../../docs/llvm.md")]
mod llvm {}

#[doc = include_str!("../../docs/native.md")]
mod native {}

#[doc = include_str!("../../docs/overlays.md")]
mod overlays {}

#[doc = include_str!("../../docs/own-passes.md")]
mod own_passes {}

#[doc = include_str!("../../docs/passes.md")]
mod passes {}

#[doc = include_str!("../../docs/rewriting.md")]
mod rewriting {}

#[doc = include_str!("../../docs/tablegen.md")]
mod tablegen {}

#[doc = include_str!("../../docs/tablegen-rules.md")]
mod tablegen_rules {}

#[doc = include_str!("../../docs/to-llvm.md")]
mod to_llvm {}

#[doc = include_str!("../../docs/toml.md")]
mod toml_files {}

#[doc = include_str!("../../docs/types.md")]
mod types {}
