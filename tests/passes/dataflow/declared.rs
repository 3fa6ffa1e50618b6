//! `sccp` and `remove-dead-values` on ops that are only declared, and have no Rust.

use ods_cli::load::{self, Build};

const DEFINITIONS: &str = r#"
[dialect]
name = "d"

[ops.func]
function = {}

[ops.call]
call = {}

[ops.return]
traits = ["pure", "return_like"]
parent = "func"
operands = { values = "variadic" }
format = "attr-dict ($values^ `:` type($values))?"

[ops.number]
traits = ["pure", "constant_like"]
attrs = { value = "i64" }
results = { result = "i64" }
format = "$value attr-dict"

[ops.print]
effects = ["write"]
operands = { value = "i64" }
format = "$value attr-dict"

# Its body runs at least once, so no edge leads from `inits` to the results.
[ops.repeat]
traits = ["recursive_effects"]
operands = { inits = "variadic(i64)" }
results = { results = "variadic(i64)" }
regions = { body = "blocks(1)" }
flow = ["inits -> body", "body -> body | results"]
format = "`(` $inits `)` `:` `(` type($results) `)` $body attr-dict"

[ops.once]
traits = ["recursive_effects"]
operands = { input = "i64" }
results = { result = "i64" }
regions = { body = "blocks(1)" }
flow = ["input -> body", "body -> results"]
format = "$input $body attr-dict"

[ops.yield]
traits = ["pure", "return_like"]
parent = ["repeat", "once"]
operands = { values = "variadic(i64)" }
format = "$values attr-dict"
"#;

#[track_caller]
fn check(pipeline: &str, before: &str, after: &str) {
    let mut registry = ods_dialects::registry();
    load::dialects(Build::new().text("d.toml", DEFINITIONS), &mut registry).unwrap();
    super::assert_makes(&registry, pipeline, before, after);
}

#[test]
fn a_constant_gets_through_a_call_and_a_loop_and_is_copied() {
    let before = "d.func private @show(%x: i64) { d.print %x d.return }
        d.func @main() {
          %seven = d.number 7
          %r = d.repeat(%seven) : (i64) { ^b(%x: i64): d.yield %x }
          d.call @show(%r) : (i64) -> ()
          d.return
        }";
    let after = "d.func private @show(%x: i64) { %seven = d.number 7 d.print %seven d.return }
        d.func @main() { %seven = d.number 7 d.call @show(%seven) : (i64) -> () d.return }";
    check("sccp", before, after);
}

#[test]
fn a_carried_value_goes_only_with_all_that_share_its_place() {
    let program =
        |inits: &str, rest: &str| format!("d.func @f(%a: i64, %b: i64) -> i64 {{ %one = d.number 1 {inits} {rest} }}");
    check(
        "remove-dead-values",
        &program(
            "%r:2 = d.repeat(%a, %one) : (i64, i64)",
            "{ ^b(%x: i64, %y: i64): d.yield %x, %b } {note} d.return %r#1 : i64",
        ),
        &program("%r = d.repeat(%one) : (i64)", "{ ^b(%y: i64): d.yield %b } {note} d.return %r : i64"),
    );
}

#[test]
fn a_field_of_one_value_keeps_it() {
    let text = "d.func @f(%a: i64) {
        %one = d.number 1
        %r = d.once %one { ^b(%x: i64): d.print %a %two = d.number 2 d.yield %two }
        d.return
    }";
    check("remove-dead-values", text, text);
}
