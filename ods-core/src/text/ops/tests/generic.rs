//! The generic form, and what all forms share.

use super::{assert_prints, assert_round_trips, generic_form, registry};
use crate::{Ir, MAX_NESTING, ParseOptions};

#[test]
fn unregistered_ops_survive() {
    assert_round_trips(
        r#"
"u.a"() <{}> : () -> ()
"u.a"() <1 : i64> {"odd name", x = 1 : i8} : () -> ()
%0:2 = "u.\22"() ({
}, {
^bb0:
}) : () -> (i32, () -> ())
%1 = "nodot"(%0#1) : (() -> ()) -> (() -> ())"#,
    );
}

#[test]
fn values_and_blocks_may_be_used_before_they_are_defined() {
    assert_prints(
        r#"
"u.a"() ({
  "u.br"(%late#1)[^c, ^b, ^b] : (i8) -> ()
^b:
  "u.br"()[^b] : () -> ()
^c:
  "u.br"()[^b] : () -> ()
^dead(%x: i1):
  "u.end"(%x) : (i1) -> ()
}) : () -> ()
%early, %late:2 = "u.b"(%early) : (i1) -> (i1, i2, i8)"#,
        r#"
"u.a"() ({
  "u.br"(%0#2)[^bb2, ^bb1, ^bb1] : (i8) -> ()
^bb1:  // 4 preds: ^bb0, ^bb0, ^bb1, ^bb2
  "u.br"()[^bb1] : () -> ()
^bb2:  // pred: ^bb0
  "u.br"()[^bb1] : () -> ()
^bb3(%1: i1):  // no predecessors
  "u.end"(%1) : (i1) -> ()
}) : () -> ()
%0:3 = "u.b"(%0#0) : (i1) -> (i1, i2, i8)"#,
    );
}

#[test]
fn names_that_look_alike_are_distinct() {
    let source = r#"%1, %01, %99999999999 = "u.a"() : () -> (i1, i2, i3)
        "u.b"(%01, %99999999999, %1) : (i2, i3, i1) -> ()"#;
    assert!(generic_form(source).0.contains("(%0#1, %0#2, %0#0)"));
}

#[test]
fn the_generic_form_numbers_later_regions_first_and_reuses_nothing() {
    let op =
        |number| format!("\"u.a\"() ({{\n^bb0(%arg{number}: i1):\n  %{number} = \"u.b\"() : () -> i1\n}}) : () -> ()");
    let source = format!("{}\n{}", op(0), op(0));
    assert_round_trips(&source);
    assert_eq!(generic_form(&source).0, format!("{}\n{}", op(1), op(0)));
}

#[test]
fn a_module_is_added_unless_it_is_the_only_op() {
    assert_prints("// nothing", "");
    assert_prints("\u{feff}module {\r\n}\r\n", "");
    assert_prints("module {} module @a {}", "module {\n}\nmodule @a {\n}");
}

#[test]
fn inherent_attributes_become_properties() {
    let expected = r#""t.pack"() <{operandSegmentSizes = array<i32: 0, 0>, width = 8 : i64}> {x} : () -> ()"#;
    for attrs in [
        "{x}",
        "{x, width = 8, operand_segment_sizes = array<i32: 0, 0>}",
        "<{operand_segment_sizes = array<i32: 0, 0>}> {x}",
    ] {
        assert_eq!(generic_form(&format!("\"t.pack\"() {attrs} : () -> ()")), (expected.into(), String::new()));
    }
}

#[test]
fn a_property_that_the_op_does_not_have_is_kept() {
    let source =
        r#""t.pack"() <{depth = 2 : i64, operandSegmentSizes = array<i32: 0, 0>, width = 1 : i64}> {depth} : () -> ()"#;
    assert_eq!(generic_form(source).1, "f:1:14: warning: 't.pack' op has no property `depth`: it is kept as it is");
    super::assert_round_trips(source);
}

#[test]
fn an_attribute_may_be_given_twice_with_one_value() {
    super::assert_prints(r#""t.pack"() <{width = 1}> {width = 1} : () -> ()"#, "t.pack()[] {width = 1 : i64}");
}

#[test]
fn names_hold_any_bytes() {
    let source = r#""u.a"() {"k\FF" = @"\E9"::@"\EF\B7\90E9", l = loc("n\C3"("caf\E9.c":1:2))} : () -> ()"#;
    let mut ir = crate::Ir::new();
    let module = ir.parse(&super::registry(), source).unwrap();
    assert_eq!(ir.display(ir.descendants(module).next().unwrap()).to_string(), source);
}

#[test]
fn locations_come_from_the_text_or_from_the_position() {
    let source = r#"%a = "u.a"() ({
^bb0(%x: i1, %y: i1 loc(#later)):
  "u.b"() : () -> () loc(#later)
}) : () -> i1
#later = loc("name")"#;
    let expected = r#"#loc2 = loc("f":2:6)
#loc3 = loc("name")
module {
  %0 = "u.a"() ({
  ^bb0(%arg0: i1 loc("f":2:6), %arg1: i1 loc("name")):
    "u.b"() : () -> () loc(#loc3)
  }) : () -> i1 loc(#loc1)
} loc(#loc)
#loc = loc("f":0:0)
#loc1 = loc("f":1:6)
"#;
    let mut ir = Ir::new();
    let module = ir.parse_with(&registry(), source, ParseOptions::new().file("f")).unwrap();
    assert_eq!(ir.display(module).locations(true).to_string(), expected);
}

#[test]
fn resources_that_nothing_refers_to_survive() {
    let source = "module {\n}\n\n{-#\n  external_resources: {\n    tool: {\n      key: true\n    }\n  }\n#-}\n";
    let mut ir = Ir::new();
    let module = ir.parse(&registry(), source).unwrap();
    assert_eq!(ir.display(module).to_string(), source);
}

#[test]
fn deep_nesting_needs_little_stack_and_has_a_limit() {
    let work = || {
        let mut ir = Ir::new();
        for (open, close) in [("\"u.a\"() ({", "}) : () -> ()"), ("module {", "}")] {
            let nested = |depth| open.repeat(depth) + &close.repeat(depth);
            let module = ir.parse(&registry(), &nested(1000)).unwrap();
            assert!(ir.display(module).to_string().lines().count() >= 2000);
            let error = ir.parse(&registry(), &nested(MAX_NESTING + 1)).unwrap_err();
            assert!(error.to_string().contains("nesting is deeper"), "{error}");
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_region_with_many_names_leaves_only_the_outer_ones() {
    let many: String = (0..10_000).map(|at| format!("%v{at} = \"u.def\"() : () -> i8\n")).collect();
    let read = |used: &str| {
        let start = "%outer, %7 = \"u.def\"() : () -> (i1, i2)";
        let text =
            format!("{start} \"u.a\"() ({{ {many} }}) : () -> () \"u.use\"(%outer, %7, {used}) : (i1, i2, i8) -> ()");
        Ir::new().parse(&registry(), &format!("{text} %v3 = \"u.def\"() : () -> i8")).map(drop)
    };
    read("%v3").unwrap();
    assert!(read("%v4").unwrap_err().to_string().contains("use of undefined value '%v4'"));
}

#[test]
fn an_ending_that_was_read_before_means_the_same_again() {
    let start = "%a = \"u.a\"() : () -> i32\r\n%b = \"u.a\"() : () -> i64\r\n%c = \"u.b\"(%a) : (i32) -> i32\r\n";
    let again = "%d = \"u.b\"(%c) : (i32) -> i32\r\n%e = \"u.b\"(%f) : (i32) -> i32\r\n%f = \"u.a\"() : () -> i32\r\n";
    let (printed, _) = generic_form(&format!("{start}{again}loc(\"x\")"));
    assert!(printed.contains("%3 = \"u.b\"(%2) : (i32) -> i32\n%4 = \"u.b\"(%5) : (i32) -> i32\n"), "{printed}");
    for (operands, expected) in [("%b", "is used as 'i32'"), ("%a, %a", "expected 2 operand types"), ("", "expected 0")]
    {
        let text = format!("{start}%d = \"u.b\"({operands}) : (i32) -> i32\n%e = \"u.a\"() : () -> i32");
        let error = crate::Ir::new().parse(&super::registry(), &text).unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains(":4:"), "{error}");
    }
}

#[test]
fn shedding_reads_the_same_resources_and_keeps_the_ops_text() {
    let ops = "\u{feff}{-# dialect_resources: {builtin: {early: \"0x0100000007\"}} #-}\r\n\
        \"u.a\"() {a = [dense_resource<early> : tensor<1xi8>, dense_resource<large> : tensor<1xi8>, \
        dense_resource<empty> : tensor<0xi8>]} : () -> ()\r\n";
    let large: String = (0..(2 << 20) + 3).map(|at: u32| ["0A", "f1", "27"][at as usize % 3]).collect();
    let section =
        format!("{{-# dialect_resources: {{builtin: {{large: \"0x08000000{large}\", empty: \"0x00000000\"}}}} #-}}");
    for (tail, is_cut) in [("\n", true), ("\n\"u.b\"() : () -> ()", false)] {
        let (whole, registry, mut ir) = (format!("{ops}{section}{tail}"), super::registry(), crate::Ir::new());
        let (mut text, plain) = (whole.clone(), ir.parse(&registry, &whole).unwrap());
        let shed = ir.parse_shedding(&registry, &mut text, crate::ParseOptions::new()).unwrap();
        let printed = ir.display(shed).to_string();
        assert!(printed == ir.display(plain).text().unwrap() && printed.contains(&large.to_uppercase()));
        assert!(text == if is_cut { ops } else { &whole });
    }
}
