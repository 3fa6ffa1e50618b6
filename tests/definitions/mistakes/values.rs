//! The generator reads no MLIR, so wrong spellings and defaults are found on loading, or else by the verifier.

use ods_cli::load::{self, Build};
use ods_core::prelude::*;

#[derive(Dialect)]
#[dialect(ops(Misspelt, Defaults))]
struct Toy;

#[derive(Op)]
#[op(dialect = Toy)]
struct Misspelt(#[result(fixed("tensor<4xf32"))] Value);

#[derive(Op)]
#[op(dialect = Toy, format = "attr-dict")]
struct Defaults {
    #[attr(range(1..), default = 0)]
    outside: i64,
    #[attr(fallback = attr("dense<"))]
    misspelt: Attr,
    #[attr(power_of_two, fallback = 0)]
    alignment: i64,
}

#[test]
fn the_verifier_refuses_an_op_that_rests_on_one() {
    let error = |text| Ir::new().parse(Registry::new().add::<Toy>(), text).err().map(|it| it[0].message().to_owned());
    assert_eq!(error("toy.defaults {misspelt, outside = 1}"), None);
    let cases = [
        ("toy.defaults {misspelt}", "whose value is at least 1, but is 0"),
        ("toy.defaults {outside = 1}", "the default in its definition cannot be read"),
        (r#""toy.misspelt"() : () -> tensor<4xf32>"#, "should be tensor<4xf32, but is tensor<4xf32>"),
    ];
    for (text, message) in cases {
        assert!(error(text).is_some_and(|it| it.contains(message)), "{:?}", error(text));
    }
}

#[test]
fn loading_shows_each_at_its_field() {
    let text = r#"dialect.name = "toy"
ops.a.results.x = "fixed('tensor<4xf32')"
ops.a.attrs.outside = "i64 & range(1..), default = 0"
ops.a.attrs.misspelt = "any, default = attr('dense<')""#;
    let report = load::dialects(Build::new().text("test.toml", text), &mut Registry::new()).unwrap_err().to_string();
    let wanted = "\
2:15 «x» `tensor<4xf32` is not a type
3:13 «outside» the default of `outside` should be an integer of type i64 whose value is at least 1
4:13 «misspelt» the default of `misspelt` should be any attribute
";
    assert_eq!(super::summary(&report), wanted);
}

#[test]
fn loading_checks_the_parameters_that_a_format_names() {
    let text = r#"dialect.name = "toy"
attrs.dims.params = { lhs = "i64", rhs = "i64" }
ops.a = { attrs.dims = "Dims", format = "$dims.lhs $dims.batch attr-dict" }"#;
    let report = load::dialects(Build::new().text("test.toml", text), &mut Registry::new()).unwrap_err().to_string();
    assert!(report.contains("`dims` has no such parameter") && report.contains("add `$dims.rhs`"), "{report}");
}
