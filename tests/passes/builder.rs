//! Changing the IR through the `Builder` of a pattern.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use ods_core::pass::{Analysis, PassContext, PassDef, PassManager, Passes};
use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, Greedy, Patterns};
use ods_dialects::{arith, cf};

use super::parse;

const PROGRAM: &str = r#"func.func @f(%x: i32, %y: i32) -> i32 {
  %0 = arith.addi %x, %y {note} : i32
  %1 = "t.op"(%0) <{note = 1}> : (i32) -> i32
  cf.switch %x : i32, [default: ^end(%0 : i32), 1: ^end(%1 : i32)]
^end(%r: i32):
  return %r : i32
}"#;

/// Calls each setter with what its getter gives.
fn write_back(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let schema = b.schema(op);
    for field in 0..schema.operands.len() {
        b.set_operand_field(op, field, &b.operand_field(op, field));
        b.set_operand_field_lists(op, field, &b.operand_field_lists(op, field));
    }
    for field in 0..schema.attrs.len() {
        b.set_attr_field(op, field, b.attr_field(op, field));
    }
    for field in 0..schema.successors.len() {
        b.set_successor_field(op, field, &b.successor_field(op, field));
    }
    for index in 0..b.operand_count(op) {
        b.set_operand(op, index, b.operand(op, index));
    }
    for index in 0..b.successor_count(op) {
        b.set_successor(op, index, b.successor(op, index));
        b.set_successor_operands(op, index, b.successor_operands(op, index).unwrap());
    }
    for result in b.results(op) {
        b.set_type(result, b.type_of(result));
        b.replace_all_uses(result, result);
    }
    if let Some(note) = b.attr(op, "note") {
        b.set_attr(op, "note", note);
    }
    b.set_discardable_attrs(op, b.discardable_attrs(op));
    b.set_location(op, b.location(op));
    if let Some(sum) = b.cast::<arith::AddIOp>(op) {
        sum.set_lhs(b, sum.lhs(b));
    }
    Ok(())
}

#[test]
fn writing_what_is_there_is_no_change() {
    let (mut ir, module) = parse(PROGRAM);
    assert!(!Greedy::new(Patterns::new().add(write_back)).fold(false).run(&mut ir, module).unwrap());

    let errors = Conversion::new().illegal::<cf::SwitchOp>().add(write_back).run(&mut ir, module).unwrap_err();
    assert_eq!(errors[0].message(), "'cf.switch' op could not be converted");
    assert!(errors[0].notes()[0].message().ends_with("it changed nothing"), "{errors}");
}

#[test]
fn a_new_type_is_a_change_outside_a_pattern_too() {
    struct TypeOfSum(Value, Type);
    impl Analysis for TypeOfSum {
        fn compute(ir: &Ir, op: Op) -> Self {
            let sum = ir.descendants(op).find_map(|op| ir.cast::<arith::AddIOp>(op)).unwrap();
            Self(sum.into(), ir.type_of(sum))
        }
    }
    fn retype(ir: &mut Ir, _: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        ir.set_type(context.analysis::<TypeOfSum>(ir).0, Type::I64);
        assert_eq!(context.analysis::<TypeOfSum>(ir).1, Type::I64);
        Ok(())
    }
    let (mut ir, module) = parse(PROGRAM);
    let pipeline = Passes::new().with(PassDef::new("retype", "", retype)).pipeline("builtin.module(retype)").unwrap();
    let errors = PassManager::new().run(&pipeline, &mut ir, module).unwrap_err();
    assert!(errors.to_string().contains("the IR was valid before retype ran"), "{errors}");
}

/// The text of the Rust files in and below `path`.
fn sources(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => fs::read_to_string(path).unwrap(),
        Err(_) => String::new(),
    }
}

/// One that is only reached through `DerefMut` takes no getter in its arguments.
#[test]
fn each_method_that_changes_the_ir_is_the_builders_own() {
    let text = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../ods-core/src"));
    let (mut changing, mut own) = (BTreeSet::new(), BTreeSet::new());
    let name = |function| str::split(function, ['(', '<']).next().unwrap();
    for block in text.split("\nimpl").filter_map(|rest| rest.split("\n}").next()) {
        let head = block.lines().next().unwrap();
        if head == " Ir {" {
            let changes = |function: &&str| function.split('{').next().unwrap().contains("&mut self");
            changing.extend(block.split("pub fn ").skip(1).filter(changes).map(name));
        } else if head.contains(" Builder<") && !head.contains(" for ") {
            own.extend(block.split(" fn ").skip(1).map(name));
        }
    }
    assert!(changing.contains("set_type"));
    let missing: Vec<_> = changing.difference(&own).collect();
    assert!(missing.is_empty(), "add {missing:?} to ods-core/src/ir/forward.rs");
}
