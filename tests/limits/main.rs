//! What `docs/limits.md` promises.

mod depth;
mod growth;
mod nests;
#[cfg(target_os = "linux")]
mod size;
mod width;

use ods_core::prelude::*;
use ods_interp::Interpreter;

/// A program whose `main` has `body`. In it `%n` is 1 and `%yes` is true, which no pass can know.
fn program(head: &str, body: &str) -> String {
    format!(
        "{head}
        func.func private @same(%x: index) -> index attributes {{no_inline}} {{ return %x : index }}
        func.func @main() {{
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %n = call @same(%c1) : (index) -> index
          %yes = arith.cmpi eq, %n, %c1 : index
          {body}
          return
        }}"
    )
}

/// `line` for each number below `count`, with that in place of `$0` and the next in place of `$1`.
fn lines(count: usize, line: &str) -> String {
    (0..count).map(|at| line.replace("$0", &at.to_string()).replace("$1", &(at + 1).to_string()) + "\n").collect()
}

fn printed_by(ir: &Ir, module: Op) -> String {
    let mut output = Vec::new();
    Interpreter::new(ir, module).unwrap().output(&mut output).call("main", []).unwrap();
    String::from_utf8(output).unwrap()
}
