//! Bytecode is refused, or is valid IR that is written and read again unchanged.

#![no_main]

use ods_core::prelude::*;
use ods_fuzz::{BYTECODE, REGISTRY};

libfuzzer_sys::fuzz_target!(init: ods_fuzz::seeds::plant("bytecode"), |data: &[u8]| {
    let (mut ir, mut again) = (Ir::new(), Vec::new());
    let Ok(module) = BYTECODE.read_unverified(&mut ir, &REGISTRY, "fuzzed", data) else { return };
    if ir.verify_with(module, &REGISTRY).is_ok() && BYTECODE.write(&ir, module, &mut again).is_ok() {
        let twin = BYTECODE.read(&mut ir, &REGISTRY, "again", &again[..]).unwrap_or_else(|errors| panic!("{errors}"));
        let [before, after] = [module, twin].map(|op| ir.display(op).generic(true).assume_verified().text().ok());
        assert!(before == after, "it changed:\n{before:?}\n{after:?}");
    }
});
