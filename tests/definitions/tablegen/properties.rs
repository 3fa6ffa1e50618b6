//! Optional and array properties, and clauses of keywords alone, as `.td` files have them.

use ods_cli::load::{self, Build};
use ods_core::prelude::*;

const OPS: &str = r#"
include "mlir/IR/OpBase.td"
def P : Dialect { let name = "p"; }
def All : Op<P, "all"> {
  let arguments = (ins OptionalProp<I64Prop>:$plain, OptionalProp<I32Prop, 0>:$wrapped, ArrayProp<StringProp>:$names,
                       ArrayProp<ArrayProp<I32Prop>>:$rows, OptionalProp<StringProp>:$label);
  let assemblyFormat = "$plain $wrapped $names $rows (`label` $label^)? oilist(`old` | `older`) attr-dict";
}"#;

#[test]
#[ignore = "needs MLIR"]
fn they_have_mlirs_text() {
    let mut registry = Registry::new();
    let mut build = Build::new();
    let loaded =
        load::dialects(build.text("P.td", OPS).include(ods_tests::mlir_prefix().join("include")), &mut registry)
            .unwrap();
    assert!(loaded[0].unchecked.is_empty(), "{:?}", loaded[0].unchecked);
    for (text, printed) in [
        ("p.all none none [] [] older old", "p.all none none [] []"),
        (r#"p.all 1 some<2> ["a"] [[3], []] label "b""#, r#"p.all 1 some<2> ["a"] [[3], []] label "b""#),
    ] {
        let mut ir = Ir::new();
        let module = ir.parse(&registry, text).unwrap();
        assert_eq!(ir.display(module).to_string(), format!("module {{\n  {printed}\n}}\n"));
    }
}
