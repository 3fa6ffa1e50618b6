//! Tests of the language, through the public API.

mod against_llvm;
