use ods_core::prelude::*;
use ods_tests::{mlir_tool, pipe};

use super::{build, calc, output, toy};

#[test]
fn both_forms_read_back() {
    let mut registry = ods_dialects::registry();
    registry.add::<toy::Toy>().add::<calc::CalcDialect>();
    let mut ir = Ir::new();
    let module = build(&mut ir);
    let custom = ir.display(module).to_string();
    assert!(custom.contains("toy.repeat %arg1 times from %arg0 : f64 {"), "{custom}");
    for text in [&custom, &output().unwrap()] {
        let read = ir.parse(&registry, text).unwrap();
        assert_eq!(ir.display(read).to_string(), custom);
    }
}

#[test]
#[ignore = "needs MLIR"]
fn mlir_prints_the_output_back() {
    let ours = output().unwrap();
    let theirs = pipe(mlir_tool("mlir-opt").args(["--allow-unregistered-dialect", "--mlir-print-op-generic"]), &ours);
    assert_eq!(Some(theirs.unwrap().trim()), ours.split_once("\n\n").map(|(_, generic)| generic.trim()));
}
