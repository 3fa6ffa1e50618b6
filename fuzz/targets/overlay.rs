//! An overlay is added to a `.td` file, and the result is checked, turned into Rust and loaded.

#![no_main]

use ods_cli::load::Build;
use ods_fuzz::{DEFINITION_WORDS, check_build};

ods_fuzz::target!(check, DEFINITION_WORDS);

const KIT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/definitions/overlay/Kit.td");

const TEXTS: &[&str] = &[
    "%x = \"t.x\"() : () -> i32\n%0 = \"kit.neg\"(%x) : (i32) -> i32\n%1 = \"kit.widen\"(%x) : (i32) -> i64",
    "%x = \"t.x\"() : () -> i32\n%0 = \"kit.copy\"(%x) <{times = 2 : i32}> : (i32) -> i32",
    "%x = \"t.x\"() : () -> !kit.box<i32>\n%0 = \"kit.open\"(%x) {t.a = #kit.span<2x?>} : (!kit.box<i32>) -> i32",
];

fn check(text: &str) {
    // It reads no other file of this machine.
    if !text.contains("include") {
        check_build(Build::new().file(KIT).overlay_text("kit.toml", text), &["kit.toml", "Kit.td"], TEXTS);
    }
}
