//! What unit tests share: seeded random numbers, and a way to ask MLIR.

use std::io::Write;
use std::process::{Command, Stdio};

/// SplitMix64.
pub(crate) struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.next() % bound
    }
}

/// Checks that `mlir-opt` prints the first text of each pair, an attribute, as the second.
pub(crate) fn assert_mlir_prints(cases: &[(String, String)]) {
    let prefix = std::env::var("MLIR_PREFIX").unwrap_or("/usr/lib/llvm-22".into());
    let mut child = Command::new(format!("{prefix}/bin/mlir-opt"))
        .args(["--allow-unregistered-dialect", "--mlir-print-local-scope"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("mlir-opt starts");
    let op = |(attr, _): &(String, String)| format!("\"t.op\"() {{a = {attr}}} : () -> ()\n");
    let input: String = cases.iter().map(op).collect();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let printed: Vec<&str> =
        output.lines().filter_map(|line| line.split_once("{a = ")?.1.strip_suffix("} : () -> ()")).collect();
    assert_eq!(printed.len(), cases.len());
    let mut wrong: Vec<String> = std::iter::zip(cases, printed)
        .filter(|((_, ours), theirs)| ours != theirs)
        .map(|((input, ours), theirs)| format!("{input}\n  ours: {ours}\n  MLIR: {theirs}\n"))
        .collect();
    wrong.sort_by_key(String::len);
    let shortest = wrong[..wrong.len().min(12)].concat();
    assert!(wrong.is_empty(), "{} of {} differ:\n{shortest}", wrong.len(), cases.len());
}
