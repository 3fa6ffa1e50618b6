//! Runs the `ods` binary as a user would.

mod definitions;
mod files;
mod opt;
mod printing;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

const OP: &str = "\"u.a\"() : () -> ()\n";
const PRINTED_OP: &str = "module {\n  \"u.a\"() : () -> ()\n}\n\n";
const BAD_OP: &str = "\"u.a\"(%x) : (i1) -> ()\n";

#[derive(Debug, PartialEq)]
struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

fn opt_command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ods"));
    command.current_dir(folder).args(["opt", "--allow-unregistered-dialect"]).args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn opt_in(folder: &Path, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
    let mut child = opt_command(folder, arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_ref()).unwrap();
    outcome(child.wait_with_output().unwrap())
}

fn ods_in(folder: &Path, arguments: &[&str]) -> Outcome {
    outcome(Command::new(env!("CARGO_BIN_EXE_ods")).current_dir(folder).args(arguments).output().unwrap())
}

fn outcome(output: Output) -> Outcome {
    Outcome {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn opt(arguments: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
    opt_in(Path::new("."), arguments, stdin)
}

fn success(stdout: &str) -> Outcome {
    Outcome { code: 0, stdout: stdout.into(), stderr: String::new() }
}

fn failure(stderr: &str) -> Outcome {
    Outcome { code: 1, stdout: String::new(), stderr: stderr.into() }
}
