//! `toyc FILE` compiles a Toy program to machine code and runs it, and with `--interpret` the interpreter runs it. With
//! `--emit=toy`, `--emit=shapes` or `--emit=affine` it prints that stage.

use std::error::Error;
use std::process::ExitCode;

use ods_core::Ir;
use ods_interp::Interpreter;
use ods_native::Compiler;

const USAGE: &str = "usage: toyc FILE [--interpret | --emit=toy | --emit=shapes | --emit=affine]";

fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    let (path, stages) = match *arguments {
        [path] | [path, "--interpret" | "--emit=affine"] => (path, &[toyc::specialize, toyc::lower][..]),
        [path, "--emit=shapes"] => (path, &[toyc::specialize as fn(&mut _, _) -> _][..]),
        [path, "--emit=toy"] => (path, &[][..]),
        _ => return Err(USAGE.into()),
    };
    let source = std::fs::read_to_string(path).map_err(|error| format!("cannot read {path}: {error}"))?;
    let mut ir = Ir::new();
    let module = toyc::parse(&mut ir, path, &source)?;
    for stage in stages {
        stage(&mut ir, module)?;
    }
    match arguments {
        [_] => {
            let code = Compiler::new().load(&mut ir, module)?;
            // SAFETY: every shape is known and checked by now, so the loops stay within their buffers.
            unsafe { code.run("main") }?;
        }
        [_, "--interpret"] => drop(Interpreter::new(&ir, module)?.call("main", [])?),
        _ => print!("{}", ir.display(module)),
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    run(&arguments).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
