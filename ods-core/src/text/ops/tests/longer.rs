//! Hand-written printers that leave something out, and know nothing of longer forms.

use super::{assert_prints, assert_round_trips};
use crate::schema::*;
use crate::{Ir, OpState, Registry};

#[test]
fn an_attribute_that_the_printer_ignores_is_kept() {
    assert_round_trips("\"t.loop\"() ({\n^bb0(%i: index):\n  t.yield\n}) {kept} : () -> ()");
}

#[test]
fn a_hidden_terminator_is_shown_if_it_has_more_than_the_parser_gives_it() {
    assert_prints("t.loop %i () { t.yield }", "t.loop %i () {\n}");
    assert_round_trips("t.loop %i () {\n  t.yield %i : index\n}");
    assert_round_trips("t.loop %i () {\n  \"t.yield\"() {kept} : () -> ()\n}");
}

#[test]
fn a_body_is_hidden_only_if_the_parser_builds_the_same() {
    let map = |body: &str| {
        format!(
            "\"t.map\"() <{{arity = 2 : i64}}> ({{\n^bb0(%arg0: f32, %arg1: f32):\n  {body}\n  t.yield\n}}) : () -> ()"
        )
    };
    let usual = map("\"u.use\"(%arg0, %arg1) : (f32, f32) -> ()");
    for other in [
        "\"u.use\"(%arg1, %arg0) : (f32, f32) -> ()",
        "\"u.use\"(%arg0, %arg1) {kept} : (f32, f32) -> ()",
        "\"u.other\"(%arg0, %arg1) : (f32, f32) -> ()",
    ] {
        let (other, short) = (map(other), "t.map {arity = 2 : i64}");
        assert_prints(&format!("{usual}\n{other}\n{usual}"), &format!("{short}\n{other}\n{short}"));
    }
}

#[test]
fn bodies_that_hide_bodies_are_kept_at_any_depth() {
    let nest = |body| format!("\"t.map\"() <{{arity = 1}}> ({{ {body} t.yield }}) : () -> ()");
    let mut ir = Ir::new();
    let module = ir.parse(&super::registry(), &(0..20).fold(String::new(), |body, _| nest(body))).unwrap();
    assert_eq!(ir.display(module).to_string().matches("\"t.map\"").count(), 20);
}

/// `f.rough 3`, which has no text for its operands and its `note`, and only a byte for its `count`.
static ROUGH: OpSchema = OpSchema {
    name: "f.rough",
    operands: &[ValueField { arity: Arity::Variadic, ..ValueField::EMPTY }],
    operand_sizing: Sizing::Shared,
    attrs: &[
        AttrField { name: "count", ..AttrField::EMPTY },
        AttrField { name: "note", presence: Presence::Optional, ..AttrField::EMPTY },
    ],
    syntax: OpSyntax::Custom,
    hooks: &Hooks {
        parse: Some(|p| {
            let mut state = OpState::new(p.schema());
            state.set_named_attr("count", p.integer::<i64>()?);
            Ok(state)
        }),
        print: Some(|op, p| {
            let count = p.ir().attr(op, "count").and_then(|count| count.as_i64()).unwrap();
            write!(p, " {}", count % 256);
        }),
        ..Hooks::EMPTY
    },
    ..OpSchema::EMPTY
};

#[test]
fn fields_and_operands_that_the_text_does_not_hold_are_kept() {
    static DIALECT: DialectSchema = DialectSchema { name: "f", ops: &[&ROUGH], ..DialectSchema::EMPTY };
    let text = r#"module {
  %0 = unrealized_conversion_cast to i1
  f.rough 3
  "f.rough"() <{count = 300 : i64}> : () -> ()
  "f.rough"() <{count = 3 : i64, note = "kept"}> : () -> ()
  "f.rough"(%0) <{count = 3 : i64}> : (i1) -> ()
}
"#;
    let mut ir = Ir::new();
    let module = ir.parse(Registry::new().add_schema(&DIALECT), text).unwrap();
    assert_eq!(ir.display(module).to_string(), text);
}
