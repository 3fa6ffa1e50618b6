//! The page shows all of this crate, and its commands print what it says.

use std::path::Path;
use std::process::Command;

use ods_tests::markdown::blocks;
use ods_tests::{pipe, same};

const PAGE: &str = include_str!("../../../docs/tutorial.md");
const NATIVE: &str = "## Native code";

/// The page aligns fields in columns, and has prose in place of a file's head.
fn code_words(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.starts_with("//!")).flat_map(str::split_whitespace).collect()
}

#[test]
fn the_blocks_add_up_to_the_files() {
    let blocks = [blocks(PAGE, "rust"), blocks(PAGE, "mlir")].concat();
    let mut unused = blocks.len();
    for file in
        ["src/lib.rs", "src/lower.rs", "src/bin/ring-demo.rs", "src/bin/ring-opt.rs", "src/bin/ringc.rs", "power.mlir"]
    {
        let heading = format!("// {file}\n");
        let shown: Vec<&str> = blocks.iter().filter_map(|block| block.strip_prefix(&heading)).collect();
        let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
        assert_eq!(code_words(&shown.concat()).join(" "), code_words(&text).join(" "), "{file}");
        unused -= shown.len();
    }
    assert_eq!(unused, 0, "a block does not start with the name of its file");
}

/// Runs each `$ command` of `section` in a folder that holds `power.mlir`, and compares what it prints.
fn run_commands(section: &str, folder: &str) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("power.mlir"), include_str!("../power.mlir")).unwrap();
    let ours = Path::new(env!("CARGO_BIN_EXE_ring-opt")).parent().unwrap();
    let path = format!("{}:{}", ours.display(), std::env::var("PATH").unwrap());

    let session = format!("\n{}", blocks(section, "console").concat().replace("\\\n", ""));
    assert!(session.starts_with("\n$ "));
    for step in session.split("\n$ ").skip(1) {
        let (command, wanted) = step.split_once('\n').unwrap_or((step, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).current_dir(&folder).env("PATH", &path);
        let printed = pipe(&mut shell, "");
        assert_eq!(printed.is_err(), wanted.contains(": error: "), "{command}: {printed:?}");
        let printed = printed.unwrap_or_else(|error| error.replace(" (exit status: 1)", ""));
        same(wanted, &printed).unwrap_or_else(|difference| panic!("{command}\n{difference}"));
    }
}

#[test]
#[cfg(unix)]
fn the_commands_print_what_is_shown() {
    run_commands(PAGE.split_once(NATIVE).unwrap().0, "tutorial");
}

#[test]
#[cfg(unix)]
fn the_program_runs_as_native_code() {
    run_commands(PAGE.split_once(NATIVE).unwrap().1, "tutorial-native");
}
