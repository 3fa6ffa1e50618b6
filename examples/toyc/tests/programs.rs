//! Toy programs, from their text to what they print.

use std::process::Command;

use ods_core::prelude::*;
use ods_interp::Interpreter;

const LAYER: &str = include_str!("../layer.toy");

fn run(source: &str) -> Result<String, Diagnostics> {
    let mut ir = Ir::new();
    let module = toyc::parse(&mut ir, "test.toy", source)?;
    toyc::specialize(&mut ir, module)?;
    toyc::lower(&mut ir, module)?;
    let mut printed = Vec::new();
    Interpreter::new(&ir, module)?.output(&mut printed).call("main", [])?;
    Ok(String::from_utf8(printed).unwrap())
}

#[test]
fn the_sample_runs_however_it_was_saved() {
    let printed = "( 2, 20 )\n( 42, 255 )\n( 903, 3606 )\n( 0.25, 2.25 )\n";
    assert_eq!(run(LAYER).unwrap(), printed);
    assert_eq!(run(&format!("\u{feff}{}", LAYER.replace('\n', "\r\n").replace("scale", "масштаб"))).unwrap(), printed);
}

#[test]
fn machine_code_prints_what_the_interpreter_does() {
    for flags in [&[][..], &["--interpret"]] {
        let output = Command::new(env!("CARGO_BIN_EXE_toyc")).arg("layer.toy").args(flags).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(String::from_utf8(output.stdout).unwrap(), run(LAYER).unwrap());
    }
}

#[test]
fn the_dialect_reads_what_it_prints() {
    let mut ir = Ir::new();
    let module = toyc::parse(&mut ir, "test.toy", LAYER).unwrap();
    let text = ir.display(module).to_string();
    assert!(text.contains("toy.func private @square(%arg0: tensor<*xf64>) -> tensor<*xf64> {"), "{text}");
    assert!(text.contains("toy.call @square(%") && text.contains("(tensor<2xf64>) -> tensor<*xf64>"), "{text}");
    let copy = ir.parse(&Registry::new().with::<toyc::toy::Toy>(), &text).unwrap();
    assert_eq!(ir.display(copy).to_string(), text);
}

#[test]
fn calls_structs_and_unknown_shapes_are_gone_before_the_lowering() {
    let mut ir = Ir::new();
    let module = toyc::parse(&mut ir, "test.toy", LAYER).unwrap();
    toyc::specialize(&mut ir, module).unwrap();
    let text = ir.display(module).to_string();
    assert!(["call", "struct", "cast", "*x", "reshape"].iter().all(|gone| !text.contains(gone)), "{text}");
    assert_eq!(text.matches("toy.transpose").count(), 1, "{text}");
}

#[test]
fn computed_tensors_are_reshaped_and_structs_nest() {
    let source = "struct One { var a; } struct Two { One one; var b; }
      def first(Two two) { return two.one; }
      def show(x) { var row<6> = x; print(row); }
      def main() {
        Two two = {{[[1, 2], [3, 4], [5, 6]]}, -7};
        show(transpose(first(two).a));
        print(two.b * (two.b + 1));
      }";
    assert_eq!(run(source).unwrap(), "( 1, 3, 5, 2, 4, 6 )\n42\n");
}

#[test]
fn mistakes_are_located() {
    let deep = format!("def main() {{ print({}1); }}", "(".repeat(10_000));
    for (source, line, message) in [
        ("def f(a, b) {\n return a + b; }\n def main() { print(f([1], [1, 2])); }", 2, "shape"),
        ("def main() {\n var a<4> = [1, 2, 3]; }", 2, "cannot make tensor<4xf64> of tensor<3xf64>"),
        ("def f(a) { }\n def main() { f(1, 2); }", 2, "passes 2 values, but its callee takes 1"),
        ("def main() {\n main(); }", 2, "no function `main` is above"),
        ("def main() {\n print([[1], 2]); }", 2, "rows of the same shape"),
        ("def main() {\n print(x); }", 2, "`x` is not declared"),
        ("def f() { }", 1, "there is no function `main`"),
        (&deep, 1, "brackets nest more than 64 deep"),
    ] {
        let errors = run(source).unwrap_err();
        let found = errors[0].location().and_then(Location::position).map(|it| it.1);
        assert!(found == Some(line) && errors[0].message().contains(message), "{errors}");
    }
}

#[test]
fn a_cut_program_is_refused() {
    for (end, _) in LAYER.trim_end().char_indices() {
        assert!(run(&LAYER[..end]).is_err(), "{}", &LAYER[..end]);
    }
}
