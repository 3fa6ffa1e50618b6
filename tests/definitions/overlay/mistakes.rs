//! Mistakes in an overlay.

use super::build;

#[test]
fn a_mistake_is_shown_in_its_line() {
    let cases = [
        ("ops.'kit.widne' = {}", "matches no op; did you mean `kit.widen`?"),
        ("ops.widen = {}", "did you mean `kit.widen`?"),
        ("ops.'kit.maht.*' = {}", "did you mean `kit.math.*`?"),
        ("types.'kit.bax' = {}", "did you mean `kit.box`?"),
        ("attrs.'kit.spam' = {}", "did you mean `kit.span`?"),
        ("classes.Kit_UnaryOps = {}", "did you mean `Kit_UnaryOp`?"),
        ("traits.Harmles = {}", "did you mean `Harmless`?"),
        ("directives.Repaet = ''", "did you mean `Repeat`?"),
        ("directives.'Repeat(a, b)' = ''", "the formats have `Repeat(times)`"),
        ("directives.'Repeat(' = ''", "expected a directive as `Name`"),
        ("directives = { 'Repeat(n)' = '$m', OneType = 'same-or-functional-type' }", "`m`"),
        ("predicates.'isWorld($_self)' = 'i32'", "did you mean `isWord($_self)`?"),
        ("predicates.'isWord($_self)' = 'singless'", "did you mean `signless`?"),
        ("predicates.'contentOf($_self)' = 'i32'", "gives a type"),
        ("ops.'kit.neg'.operands.inptu = 'i32'", "did you mean `input`?"),
        ("ops.'kit.neg'.traits = ['puer']", "did you mean `pure`?"),
        ("ops.'kit.neg'.covers = ['verfy']", "did you mean `verify`?"),
        ("ops.'kit.neg'.format = '$input attr-dict'", "cannot be inferred"),
        ("ops.'kit.neg'.results.output = 'wrapping(input, i32)'", "expected the name of a declared type"),
        ("attrs.'kit.span'.format = '`<` $extents `>`'", "say what it is under `params`"),
        ("op.'kit.neg' = {}", "did you mean `ops`?"),
        ("ops = ", "error"),
    ];
    let failures = cases.iter().filter_map(|(text, wanted)| {
        let report = build(&[&format!("\n{text}")]).generate().err().map(|error| error.to_string()).unwrap_or_default();
        (!report.contains(wanted) || !report.contains("0.toml:2:")).then(|| format!("{text}\n{report}\n"))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn what_is_too_deep_or_too_large_is_refused() {
    let repeat =
        |text: String| format!("directives = {{ 'Repeat(n)' = '{text}', OneType = 'same-or-functional-type' }}");
    let cases = [
        (repeat("(".repeat(10_000)), "nests at most 32 levels"),
        (format!("predicates.'isWord($_self)' = '{}'", "!".repeat(10_000)), "nests more than 64 deep"),
        (format!("ops.'kit.neg'.format = 'either({})'", "attr-dict | ".repeat(9)), "2 to 8 alternatives"),
    ];
    for (text, wanted) in cases {
        let report = build(&[&text]).generate().expect_err(wanted).to_string();
        assert!(report.contains(wanted) && report.contains("0.toml:1:"), "{wanted}\n{report}");
    }
}
