//! Definitions of our own, on MLIR's base classes.

use ods_cli::load::{self, Build, Loaded};
use ods_core::{Ir, Registry};
use ods_tablegen::Loader;

use crate::{assert_none, roots};

const HEAD: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def Q : Dialect { let name = "q"; let cppNamespace = "q"; }
"#;

fn load(text: &str) -> (Loaded, Registry) {
    let (mut build, mut registry) = (Build::new(), Registry::new());
    build.include(roots::include_folder()).text("Q.td", format!("{HEAD}{text}"));
    (load::dialects(&build, registry.allow_unregistered(true)).unwrap().remove(0), registry)
}

/// An op of this name, whose one argument has this constraint.
fn op(name: &str, constraint: &str) -> String {
    format!("def Q_{name}Op : Op<Q, \"{name}\"> {{ let arguments = (ins {constraint}:$x); }}\n")
}

#[test]
#[ignore = "needs MLIR"]
fn every_named_constraint_of_mlir_is_known() {
    let records = Loader::new().include(roots::include_folder()).load_text("Q.td", HEAD).unwrap();
    let constraints = ["TypeConstraint", "Attr"].into_iter().flat_map(|class| records.derived_from(class));
    // The type of a graph has no text of its own, so we do not have it.
    let named = constraints.filter(|it| !it.is_anonymous() && it.name() != "GraphType");
    let ops: String = named.map(|it| op(it.name(), it.name())).collect();
    let (loaded, _) = load(&ops);
    assert!(loaded.schema.ops.len() > 150);
    assert_none(&loaded.unchecked.iter().map(ToString::to_string).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs MLIR"]
fn constraints_mean_what_they_do_in_mlir() {
    let lines = include_str!("constraints.txt").lines().skip(2);
    let rows: Vec<Vec<&str>> = lines.map(|line| line.split(" | ").collect()).collect();
    let (loaded, _) = load(&rows.iter().enumerate().map(|(n, row)| op(&format!("C{n}"), row[0])).collect::<String>());
    let mut failures: Vec<String> = loaded.unchecked.iter().map(ToString::to_string).collect();
    for (row, op) in rows.iter().zip(loaded.schema.ops) {
        let admits = |value: &str| match op.operands {
            [operand] => operand.constraint.admits(value.parse().unwrap()),
            _ => op.attrs[0].constraint.admits(&value.parse().unwrap()),
        };
        let wrong = row[1].split("; ").filter(|it| !admits(it)).chain(row[2].split("; ").filter(|it| admits(it)));
        failures.extend(wrong.map(|value| format!("{} is wrong about {value}", row[0])));
    }
    assert_none(&failures);
}

#[test]
#[ignore = "needs MLIR"]
fn a_default_that_breaks_its_constraint_must_be_replaced() {
    let (_, registry) = load(&op("A", r#"ConfinedAttr<DefaultValuedAttr<I32Attr, "0">, [IntPositive]>"#));
    let is_valid = |properties| Ir::new().parse(&registry, &format!("\"q.A\"() {properties} : () -> ()")).is_ok();
    assert!(is_valid("<{x = 1 : i32}>") && !is_valid(""));
}

#[test]
#[ignore = "needs MLIR"]
fn a_type_is_inferred_from_an_operand_after_a_group() {
    let (_, registry) = load(
        r#"def FoldOp : Op<Q, "fold", [AllTypesMatch<["seed", "out"]>]> {
             let arguments = (ins Variadic<Index>:$xs, AnyType:$seed);
             let results = (outs AnyType:$out);
             let assemblyFormat = "`[` $xs `]` $seed attr-dict `:` type($seed)";
           }"#,
    );
    let mut ir = Ir::new();
    let module = ir.parse(&registry, "%i, %f = \"u.a\"() : () -> (index, f32)\n%r = q.fold[%i, %i] %f : f32").unwrap();
    assert!(ir.display(module).generic(true).to_string().contains("(index, index, f32) -> f32"));
}
