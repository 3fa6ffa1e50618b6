//! What is asked of a definition.

use ods_cli::load::{self, Build};

use crate::{REGISTRY, round_trip};

/// The classes of tokens in constraints, formats and TOML.
pub const DEFINITION_WORDS: &[&str] = &[
    "any i1 i32 i0 i99999999 f32 index float integer tensor vector memref string bool unit type attr array same \
     element_of shaped_like type_of fixed check optional variadic lhs rhs result",
    "operands results attrs args regions successors params operand region successor traits extends format default",
    "ops types attrs enums templates constraints classes traits directives predicates covers",
    "$lhs $rhs $result $flag $name $body $next $items operands results regions successors attr-dict type($lhs) params",
    "| & , ^ ? ` ( ) : .. =",
    "type qualified ref functional-type oilist custom struct either each one comma-list infer keyword implied-name",
];

/// If the definition is accepted, it must become Rust and load, and then `texts` must make a round trip.
pub fn check_definition(file: &str, definition: &str, texts: &[&str]) {
    check_build(Build::new().text(file, definition), &[file], texts);
}

/// The same for a whole build. An error must have its location in one of `files`.
pub fn check_build(build: &Build, files: &[&str], texts: &[&str]) {
    if let Err(error) = build.generate() {
        let message = error.to_string();
        let is_located = files.iter().any(|file| message.contains(&format!("{file}:")));
        return assert!(is_located, "this error has no location: {message}");
    }
    let mut registry = REGISTRY.clone();
    for dialect in load::dialects(build, &mut registry).unwrap_or_default() {
        let bare = |name| format!("\"{name}\"() : () -> ()");
        dialect.schema.ops.iter().for_each(|op| round_trip(&registry, &bare(op.name)));
        texts.iter().for_each(|text| round_trip(&registry, text));
    }
}
