//! What the tests share: running commands, and finding MLIR.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// The folder where MLIR 22 is installed.
pub fn mlir_prefix() -> PathBuf {
    std::env::var_os("MLIR_PREFIX").map_or_else(|| "/usr/lib/llvm-22".into(), PathBuf::from)
}

/// One of MLIR's or LLVM's programs.
pub fn mlir_tool(name: &str) -> Command {
    Command::new(mlir_prefix().join("bin").join(name))
}

/// Runs `command` on `input`. Returns its standard output, or its standard error if it fails.
pub fn pipe(command: &mut Command, input: &str) -> Result<String, String> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let mut stdin = child.stdin.take().expect("it is piped");
    let output = std::thread::scope(|scope| {
        // A command may fail before it has read everything, and its message then says why.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().expect("the command runs")
    });
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else {
        Err(format!("{} ({})", String::from_utf8_lossy(&output.stderr), output.status))
    }
}
