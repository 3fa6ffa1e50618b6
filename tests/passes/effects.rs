//! What the passes may assume of ops that a user defines or imports.

use ods_cli::load::{self, Build};
use ods_core::SymbolRefAttr;
use ods_core::pass::{Event, PassManager};
use ods_core::prelude::*;
use ods_dialects::support::calls::{CallLike, Callable};

const DEFINITIONS: &str = r#"
[dialect]
name = "e"

[ops.ratio]
traits = ["pure", "constant_like"]
attrs = { over = "i64", under = "i64" }
results = { result = "i64" }
format = "$over $under attr-dict"

[ops.number]
traits = ["pure", "constant_like"]
attrs = { value = "i64" }
results = { result = "any" }
format = "$value attr-dict `:` type($result)"

[ops.turn]
traits = ["pure", "involution"]
operands = { input = "i64" }
attrs = { axis = "i64" }
results = { result = "i64" }
format = "$input $axis attr-dict"

[ops.scope]
traits = ["pure"]
regions = { body = "any" }
format = "$body attr-dict"

[ops.end]
traits = ["terminator"]
format = "attr-dict"
"#;

const IMPORTED: &str = r#"
include "Base.td"
def I : Dialect<"i">;
def Constant : Native<"ConstantLike">;
def Recursive : Native<"HasRecursiveMemoryEffects">;
def EffectsInCpp : Trait { string cppInterfaceName = "MemoryEffectOpInterface"; }
def PowerOp : Op<I, "power", [Constant]> {
  let arguments = (ins I32Attr:$log);
  let results = (outs I32:$result);
  bit hasFolder = 1;
}
def OpenOp : Op<I, "open", [Recursive]>;
def LockedOp : Op<I, "locked", [Recursive, EffectsInCpp]>;
"#;

/// The remarks of a pipeline, and then the IR that it leaves.
fn after(pipeline: &str, text: &str) -> String {
    let mut build = Build::new();
    build.include(concat!(env!("CARGO_MANIFEST_DIR"), "/definitions/tablegen"));
    build.text("e.toml", DEFINITIONS).text("I.td", IMPORTED);
    let mut registry = ods_dialects::registry();
    load::dialects(&build, registry.add::<Toy>().allow_unregistered(true)).unwrap();
    let mut ir = Ir::new();
    let module = ir.parse(&registry, text).unwrap_or_else(|errors| panic!("{errors}"));
    let passes = ods_dialects::passes().pipeline(&format!("builtin.module({pipeline})")).unwrap();
    let mut remarks = String::new();
    let outcome =
        PassManager::new().explain_patterns(pipeline == "inline").run_observed(&passes, &mut ir, module, |event| {
            if let Event::Diagnostic(remark) = event {
                remarks += remark.message();
            }
        });
    outcome.unwrap_or_else(|errors| panic!("{errors}"));
    format!("{remarks}\n{}", ir.display(module))
}

/// How often each of `parts` is in the body of a function, once that is simplified.
fn counts<const N: usize>(body: &str, parts: [&str; N]) -> [usize; N] {
    let text = after("canonicalize", &format!("func.func @f(%x: i64) {{ {body} func.return }}"));
    parts.map(|part| text.matches(part).count())
}

#[test]
fn constants_are_equal_only_in_all_their_attributes() {
    let body = r#"%a = e.ratio 1 2 %b = e.ratio 1 3 %c = e.ratio 1 2 %sum = arith.addi %a, %b : i64
        "t.use"(%c, %sum) : (i64, i64) -> ()"#;
    assert_eq!(counts(body, ["ratio 1 2", "ratio 1 3", "arith.addi"]), [1, 1, 1]);
}

#[test]
fn only_an_attribute_of_the_values_type_is_folded() {
    let sum = |ty| format!(r#"%a = e.number 300 : {ty} %b = arith.addi %a, %a : {ty} "t.use"(%b) : ({ty}) -> ()"#);
    assert_eq!(counts(&sum("i64"), ["arith.constant 600", "arith.addi"]), [1, 0]);
    assert_eq!(counts(&sum("i8"), ["arith.constant", "arith.addi"]), [0, 1]);
}

#[test]
fn an_involution_undoes_only_its_equal() {
    let twice = |axis| format!(r#"%a = e.turn %x 0 %b = e.turn %a {axis} "t.use"(%b) : (i64) -> ()"#);
    assert_eq!([0, 1].map(|axis| counts(&twice(axis), ["e.turn"])), [[0], [2]]);
}

#[test]
fn a_pure_op_has_the_effects_of_its_body() {
    assert_eq!(counts("e.scope { e.end }", ["e.scope"]), [0]);
    assert_eq!(counts("e.scope { vector.print %x : i64 e.end }", ["e.scope"]), [1]);
}

#[test]
fn the_cpp_of_an_imported_op_is_not_guessed() {
    let body = r#"%a = "i.power"() <{log = 5 : i32}> : () -> i32 %b = arith.addi %a, %a : i32 "t.use"(%b) : (i32) -> ()
        "i.open"() : () -> () "i.locked"() : () -> ()"#;
    assert_eq!(counts(body, ["arith.addi", "i.open", "i.locked"]), [1, 0, 1]);
}

#[derive(Dialect)]
#[dialect(ops(Func, Call, Leave, Return))]
pub struct Toy;

#[derive(Op)]
#[op(dialect = Toy, traits(symbol, isolated), interfaces(Callable), format = "$sym_name attr-dict-with-keyword $body")]
pub struct Func {
    #[attr(symbol_name)]
    pub sym_name: String,
    #[region]
    pub body: Region,
}

#[derive(Op)]
#[op(dialect = Toy, interfaces(CallLike), format = "$callee attr-dict")]
pub struct Call {
    #[attr(symbol)]
    pub callee: String,
}

#[derive(Op)]
#[op(dialect = Toy, traits(terminator), format = "attr-dict")]
pub struct Leave;

#[derive(Op)]
#[op(dialect = Toy, traits(return_like), format = "attr-dict")]
pub struct Return;

impl Callable for FuncOp {
    fn called_region(&self, ir: &Ir) -> Region {
        self.body(ir)
    }
}

impl CallLike for CallOp {
    fn called(&self, ir: &Ir) -> SymbolRefAttr {
        SymbolRefAttr::flat(self.callee(ir))
    }

    fn passed(&self, _: &Ir) -> Values {
        Values::new()
    }
}

#[test]
fn a_callee_is_inlined_only_if_its_terminators_are_understood() {
    for (end, calls) in [("toy.return", 0), ("toy.leave", 1)] {
        let text = format!(r#"toy.func @f {{ {end} }} toy.func @main {{ toy.call @f "t.later"() : () -> () {end} }}"#);
        let text = after("inline", &text);
        assert_eq!(["toy.call @f", "t.later"].map(|part| text.matches(part).count()), [calls, 1], "{text}");
    }
}

#[test]
fn a_remark_says_why_a_callee_cannot_be_spliced_in() {
    let callee = r#"toy.func @f { "t.jump"()[^end] : () -> () ^end: toy.return } toy.func @g { ub.unreachable }"#;
    for (body, reason) in [
        ("toy.call @f", "has several blocks, and is another kind of function"),
        ("scf.if %c { toy.call @f }", "has several blocks, and it is not directly in a function"),
        ("scf.if %c { toy.call @g }", "does not return, and it is not directly in a function"),
    ] {
        let text = after("inline", &format!("{callee} func.func @main(%c: i1) {{ {body} func.return }}"));
        assert!(text.contains(reason), "{text}");
    }
}
