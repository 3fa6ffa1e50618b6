//! Custom syntax and the names of values.

use super::{assert_prints, assert_round_trips, generic_form, registry};
use crate::Ir;

#[test]
fn hints_are_made_valid_and_unique() {
    assert_prints(
        r#"%a:6 = t.named ["x", "x", "x_0", "1st", "a b+é", "+"]"#,
        r#"%x, %x_0, %x_0_1, %_1st, %a_b2BC3A9, %_2B = t.named ["x", "x", "x_0", "1st", "a b+\C3\A9", "+"]"#,
    );
}

#[test]
fn a_result_without_a_hint_joins_the_group_before_it() {
    assert_round_trips(
        r#"
%1:2, %x:2, %0 = t.named [unit, unit, "x", unit, ""]
t.pack(%1#1, %x#0)[%x#1, %0]"#,
    );
}

#[test]
fn sibling_regions_reuse_names_and_inner_ones_do_not() {
    assert_round_trips(
        r#"
t.loop %i () {
  %x_0 = t.named ["x"]
  t.loop %i_1 () {
  }
}
t.loop %i () {
  %x_0 = t.named ["x"]
}
%x = t.named ["x"]"#,
    );
}

#[test]
fn assignments_name_the_arguments_of_a_region() {
    assert_prints(
        r#"%a = t.named [] %b = t.loop %k (%sum = %a) -> index { t.yield %sum : index }"#,
        "
%0 = t.named []
%1 = t.loop %i (%arg0 = %0) -> index {
  t.yield %arg0 : index
}",
    );
}

#[test]
fn an_operand_from_the_ops_own_region_is_left_to_the_verifier() {
    let source = "%r = t.loop %i (%a = %late) -> index { %late = t.named [] t.yield %a : index }";
    let error = Ir::new().parse(&registry(), source).unwrap_err();
    assert!(error.to_string().contains("operand #0"), "{error}");
}

#[test]
fn signatures_keep_their_attributes_and_the_default_dialect_is_left_out() {
    assert_round_trips(
        r#"
t.func(i32 {u.a}, f32) -> (i1 {u.b = 1 : i8})
t.func() -> (() -> ()) attributes {u.c}
t.func(%arg0: index {u.a}) -> index {
  jump ^bb1(%arg0 : index)
^bb1(%0: index):  // pred: ^bb0
  loop %i () {
    t.pack()[%i]
  }
  yield %0 : index
}"#,
    );
}

#[test]
fn affine_expressions_take_each_value_once() {
    let source = "
%i, %n = t.named [\"i\", \"n\"]
%loaded = t.load[%i + symbol(%n), %i * 2, 3]";
    assert_round_trips(source);
    let mut ir = Ir::new();
    let module = ir.parse(&registry(), source).unwrap();
    let load = ir.descendants(module).last().unwrap();
    assert_eq!(
        ir.display(load).generic(true).to_string(),
        r#"%1 = "t.load"(%0#0, %0#1) <{map = affine_map<(d0)[s0] -> (d0 + s0, d0 * 2, 3)>}> : (index, index) -> f32"#
    );
}

#[test]
fn a_dictionary_fills_fields_and_segment_sizes() {
    let named = "%a = t.named []\n";
    assert_prints(
        &format!("{named}t.pack(%a)[%a] {{z, width = 4, a, operandSegmentSizes = array<i32: 2, 0>}}"),
        "%0 = t.named []\nt.pack(%0, %0)[] {a, width = 4 : i64, z}",
    );
    assert_prints("t.pack()[] {width = 8}", "t.pack()[]");
}

#[test]
fn a_region_can_shadow_names() {
    assert_round_trips(
        r#"
%x = t.named ["x"]
t.shadow %x {
  t.pack(%x)[]
}
t.pack()[%x]"#,
    );
}

#[test]
fn a_region_without_text_is_built() {
    let expected = r#""t.map"() <{arity = 2 : i64}> ({
^bb0(%arg0: f32, %arg1: f32):
  "u.use"(%arg0, %arg1) : (f32, f32) -> ()
  "t.yield"() : () -> ()
}) : () -> ()"#;
    assert_eq!(generic_form("t.map {arity = 2}").0, expected);
}

#[test]
fn ir_that_does_not_verify_prints_in_the_generic_form() {
    let mut ir = Ir::new();
    let module = ir.parse(&registry(), "t.map {arity = 1}").unwrap();
    let map = ir.descendants(module).next().unwrap();
    assert_eq!(ir.display(map).to_string(), "t.map {arity = 1 : i64}");
    ir.remove_attr(map, "arity");
    assert!(ir.display(map).to_string().starts_with("\"t.map\"() ({"));
}
