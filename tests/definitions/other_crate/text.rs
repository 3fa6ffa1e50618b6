//! The text of a definition stays text, through generated Rust and into the IR.

use ods_core::builtin;
use ods_core::prelude::*;
use ods_tests_user::odd;

#[test]
fn names_and_defaults_keep_each_character() {
    let mut ir = Ir::new();
    let module = builtin::module(&mut Builder::new(&mut ir), |b| {
        let ty = odd::Vec { self_: Type::I1, value: Some("\"".into()), two_words: odd::Option::Quote };
        let value = builtin::unrealized_conversion_cast(b, [ty], [])[0];
        let op = odd::ResultOp::builder(value, []).a_b_c(1).build(b);
        assert_eq!(op.value(b), "\" \\ */ {} \n ``` \u{202e}");
        assert_eq!(b.attr(op, "a \"b\" \\ */ `c`"), Some(Attr::of(1_i64)));
        let quoted = odd::a_quoted_op(b, [[value]]);
        assert_eq!(b.op_name(quoted), "odd.a \"quoted\" op */");
    });
    assert_eq!(odd::Option::Quote.keyword(), "a \"quote\" \\ */");
    assert_eq!(odd::OddDialect::SCHEMA.doc, r#"A "dialect" \ with */ and /* in it"#);

    for generic in [false, true] {
        let text = ir.display(module).generic(generic).to_string();
        let read = ir.parse(Registry::new().add::<odd::OddDialect>(), &text).unwrap();
        assert_eq!(ir.display(read).generic(generic).to_string(), text);
    }
}
