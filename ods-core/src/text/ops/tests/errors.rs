//! What is refused, and where.

use super::registry;
use crate::{Ir, ParseOptions, Registry};

/// Each source has `§` where its error should point.
const REFUSED: &[(&str, &str)] = &[
    (r#""u.a"(§%x, %y) : (i1, i1) -> ()"#, "use of undefined value '%x'"),
    (r#"%x = t.named [] §%x = t.named []"#, "redefinition of value '%x'"),
    (r#"%x = t.named [] module { §%x = t.named [] }"#, "redefinition of value '%x'"),
    (r#"module { %x = t.named [] } t.pack(§%x)[]"#, "use of undefined value '%x'"),
    (r#"%x, %y = t.named [] t.shadow %x { t.pack(§%y)[] }"#, "use of undefined value '%y'"),
    (r#"%x = t.named [] "u.a"(§%x) : (i1) -> ()"#, "'%x' is used as 'i1', but has type 'index'"),
    (r#""u.a"(§%x) : (i1) -> () %x = t.named []"#, "'%x' is used as 'i1', but has type 'index'"),
    (r#""u.a"(%x, §%x) : (i1, i2) -> ()"#, "'%x' is used as 'i2', but has type 'i1'"),
    (r#"%x:2 = t.named [] t.pack(§%x#2)[]"#, "there is no '%x#2': '%x' stands for 2 values"),
    (r#"t.pack(§%x#1)[] %x = t.named []"#, "there is no '%x#1': '%x' stands for 1 value"),
    (r#"t.pack(%x§#99999999999)[]"#, "expected a result number"),
    (r#"§%x:0 = "u.a"() : () -> ()"#, "at least one result"),
    (r#"§%x = "u.a"() : () -> ()"#, "has 0 results, but is given names for 1"),
    (r#""u.a"(%x) : §() -> ()"#, "expected 1 operand type, found 0"),
    (r#""u.a"() : §i1"#, "expected a function type"),
    (r#""u.a"()[§] : () -> ()"#, "expected a block"),
    (r#""u.a"()[§^b] : () -> ()"#, "use of undefined block '^b'"),
    (r#""u.a"() ({ ^b: "u.a"() ({ t.jump §^b }) : () -> () }) : () -> ()"#, "use of undefined block '^b'"),
    (r#""u.a"() ({ ^b: §^b: }) : () -> ()"#, "redefinition of block '^b'"),
    (r#""u.a"() ({ ^b(§%x): }) : () -> ()"#, "needs both a name and a type"),
    (r#""t.pack"() <{width = 1}> {§width = 3} : () -> ()"#, "attribute `width` is given two different values"),
    (r#"module @a attributes {§sym_name = "b"} {}"#, "attribute `sym_name` is given two different values"),
    (
        r#""t.pack"() <{operandSegmentSizes = array<i32: 0, 0>}> {§operand_segment_sizes = array<i32: 1, 0>} : () -> ()"#,
        "is given two different values",
    ),
    (r#"module {§"#, "expected '}'"),
    (r#"§""() : () -> ()"#, "cannot be empty"),
    (r#"§"t.other"() : () -> ()"#, "dialect 't' has no op 't.other'"),
    (r#"§u.a"#, "unregistered dialect 'u'"),
    (r#"§yield"#, "unknown op 'yield'"),
    (r#"§"t.yield"() <{a}> : () -> ()"#, "'t.yield' op has no properties"),
    (r#""t.pack"() <§1> : () -> ()"#, "expected a dictionary"),
    (r#""t.pack"() <{§operandSegmentSizes = array<i32: 0>}> : () -> ()"#, "array<i32> of 2 sizes"),
    (r#""t.pack"() <{§operandSegmentSizes = array<i32: 1, -1>}> : () -> ()"#, "none negative"),
    (r#"t.pack()[] {§operandSegmentSizes = array<i32: 1, 0>}"#, "do not add up"),
    (r#"t.named [] {§hints = []}"#, "attribute `hints` is given more than once"),
    (r#"t.func() attributes {§type = i1}"#, "attribute `type` is given more than once"),
    (r#"t.yield §%a, %b : i1"#, "is given 2 operands, but 1 type"),
    (r#"t.func(%a: i1, §i1)"#, "either all arguments have names, or none"),
    (r#"t.func(%a: i1) { §^b: yield }"#, "the entry block cannot have a label"),
    (r#"§t.map"#, "'t.map' op `arity` is missing"),
    (r#"§t.map {arity = 0}"#, "'t.map' op needs an argument"),
    (r#""u.a"() : () -> () loc(§#nowhere)"#, "nowhere"),
];

#[test]
fn each_mistake_is_reported_at_its_token() {
    let (registry, mut ir) = (registry(), Ir::new());
    for (marked, message) in REFUSED {
        let column = marked.find('§').unwrap() + 1;
        let parsed = ir.parse_with(&registry, &marked.replace('§', ""), ParseOptions::new().file("f"));
        let error = parsed.expect_err(marked).to_string();
        assert!(error.starts_with(&format!("f:1:{column}: error: ")) && error.contains(message), "{marked}\n{error}");
    }
}

#[test]
fn unregistered_ops_must_be_allowed() {
    let error = Ir::new().parse(&Registry::new(), r#""u.a"() : () -> ()"#).unwrap_err();
    assert_eq!(error[0].message(), "op 'u.a' is of the unregistered dialect 'u'");
}

#[test]
fn a_text_that_is_cut_anywhere_is_read_or_refused_with_a_location() {
    let source = r#"t.func(%a: index {u.a}) -> index { jump ^b(%a : index) ^b(%x: index loc(#l)):
        %r:1 = loop %i (%s = %late) -> index { %v = t.load[%i + symbol(%s)] t.yield %s : index }
        "u.a"(%r#0)[^b] <{p}> ({}) {q} : (index) -> () } %late = t.named ["x"] #l = loc(unknown)"#;
    let (registry, mut ir) = (registry(), Ir::new());
    for end in 0..=source.len() {
        if let Err(errors) = ir.parse(&registry, &source[..end]) {
            assert!(errors[0].location().is_some_and(|location| location.position().is_some()), "{errors}");
        }
    }
}
