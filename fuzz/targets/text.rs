//! IR text is parsed, verified, printed and parsed again.

#![no_main]

use ods_fuzz::{IR_WORDS, REGISTRY, round_trip};

ods_fuzz::target!(|text| round_trip(&REGISTRY, text), IR_WORDS);
