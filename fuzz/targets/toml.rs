//! A TOML definition is checked, turned into Rust and loaded.

#![no_main]

use ods_fuzz::{DEFINITION_WORDS, check_definition};

ods_fuzz::target!(|text| check_definition("toy.toml", text, &[]), DEFINITION_WORDS);
