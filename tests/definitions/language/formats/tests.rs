//! What is read goes into the right fields.

use ods_core::prelude::*;

use super::{AlikeOp, ClausesOp, CustomOp, FmtDialect, Mode, PropertiesOp, ReorderedOp, UnlessOp};
use crate::language::last_op;

fn read<H: OpHandle>(text: &str) -> (Ir, H) {
    let (ir, op) = last_op::<FmtDialect>(text);
    let op = ir.cast(op).unwrap();
    (ir, op)
}

fn first_name(ir: &Ir, region: Region) -> &'static str {
    ir.op_name(ir.descendants(region).next().unwrap())
}

#[test]
fn regions_may_be_written_out_of_order() {
    let (ir, op) = read::<UnlessOp>(r#"fmt.unless do { "t.body"() : () -> () } unless { "t.test"() : () -> () }"#);
    assert_eq!([op.condition(&ir), op.body(&ir)].map(|it| first_name(&ir, it)), ["t.test", "t.body"]);

    let text = r#"fmt.reordered second { "t.b"() : () -> () } first { "t.a"() : () -> () } notes {}"#;
    let (ir, op) = read::<ReorderedOp>(text);
    assert_eq!([op.first(&ir), op.second(&ir)].map(|it| first_name(&ir, it)), ["t.a", "t.b"]);
}

#[test]
fn properties_have_accessors() {
    let (mut ir, op) = read::<PropertiesOp>("fmt.properties [1, 2] hidden <{kept = 5}>");
    assert_eq!((op.shown(&ir), op.hidden(&ir), op.kept(&ir), op.plain(&ir)), (vec![1, 2], true, 5, None));
    op.set_plain(&mut ir, "text");
    op.set_kept(&mut ir, 0);
    assert_eq!(ir.display(op).to_string().trim(), r#"fmt.properties [1, 2] hidden <{plain = "text"}>"#);
}

#[test]
fn clauses_come_in_any_order() {
    let (ir, op) = read::<ClausesOp>("fmt.clauses nowait mode <exact> shared(%int, %float : i32, f32)");
    assert_eq!((op.nowait(&ir), op.mode(&ir), op.threads(&ir)), (true, Some(Mode::Exact), None));
    assert_eq!(ir.types_of(&op.shared(&ir)), [Type::I32, Type::F32]);
}

#[test]
fn groups_that_start_alike_are_told_apart() {
    let (ir, op) = read::<AlikeOp>("fmt.alike %index, 3");
    assert_eq!((op.extra(&ir), op.label(&ir), op.count(&ir)), (None, None, Some(3)));
}

#[test]
fn custom_directives_fill_their_fields() {
    let (ir, op) = read::<CustomOp>("%0 = fmt.custom %int[%index] size = 4 limit = 9 : i32 -> f32");
    assert_eq!((op.index(&ir).is_some(), op.size(&ir), op.limit(&ir)), (true, 4, Some(9)));
    assert_eq!(ir.type_of(op.output(&ir)), Type::F32);
}
