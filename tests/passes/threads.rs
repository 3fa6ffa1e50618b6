//! Verifying and printing a large module give the same on one thread and on several.

use ods_core::prelude::*;
use ods_core::{ParseOptions, PrintOptions};

/// Enough for three threads.
const FUNCTIONS: usize = 1500;

/// Each has aliases of its own and shared ones, a resource, a distinct attribute, and an op that needs a longer form.
fn function(index: usize) -> String {
    let (callee, shift) = ((index + 700) % FUNCTIONS, index % 40 * (index / 600));
    format!(
        r#"func.func @f{index}(%x: index) -> index {{
  %0 = affine.apply affine_map<(d0) -> (d0 + {shift})>(%x) loc(callsite("a":{shift}:1 at "b":2:2))
  %1 = arith.constant dense_resource<blob{resource}> : tensor<1xi32>
  "t.note"() {{id = distinct[{shift}]<unit>, list = [affine_map<(d0) -> (d0 * {shift})>]}} : () -> ()
  scf.for %i = %x to %0 step %x {{
    scf.yield {{kept}}
  }}
  %2 = scf.for %i = %x to %0 step %x iter_args(%sum = %x) -> index {{
    %3 = func.call @f{callee}(%sum) : (index) -> index
    scf.yield %3 : index
  }}
  return %2 : index
}}
"#,
        resource = 2 - index / 500
    )
}

/// The module, with `extra` before the function at `place`.
fn module(place: usize, extra: &str, threads: usize) -> (Ir, Op) {
    let mut functions: Vec<String> = (0..FUNCTIONS).map(function).collect();
    functions.insert(place, format!("{extra}\n"));
    let blobs = r#"blob0: "0x0400000001000000", blob1: "0x0400000002000000", blob2: "0x0400000003000000""#;
    let text = format!("{}{{-# dialect_resources: {{ builtin: {{ {blobs} }} }} #-}}", functions.concat());
    let (mut ir, mut registry) = (Ir::new(), ods_dialects::registry());
    ir.set_threads(threads);
    let module = ir.parse_with(registry.allow_unregistered(true), &text, ParseOptions::new().verify(false)).unwrap();
    (ir, module)
}

#[test]
fn threads_print_the_same_text() {
    let (mut ir, module) = module(900, r#"%top = "t.top"() : () -> i32"#, 1);
    for (generic, locations) in [(false, false), (false, true), (true, true)] {
        let mut options = PrintOptions::default();
        (options.generic, options.locations) = (generic, locations);
        let [alone, shared] = [1, 3].map(|threads| {
            ir.set_threads(threads);
            ir.display(module).options(options).text().unwrap()
        });
        assert!(alone == shared, "{options:?}");
        assert_eq!(alone.contains("func.func @f7("), !generic);
        assert!(alone.contains("{kept}") && alone.contains("#map70 = ") && alone.contains("0x0400000003000000"));
    }
}

#[test]
fn threads_find_each_fault() {
    let wrong_yield = "func.func @g(%x: index, %y: i8) {
        scf.for %i = %x to %x step %x iter_args(%sum = %x) -> index { scf.yield %y : i8 }
        return }";
    let faults = [
        (FUNCTIONS, "func.func private @f0()", "redefines the symbol"),
        (800, r#"%wide = "arith.constant"() <{value = 1 : i8}> : () -> i32"#, "'arith.constant' op"),
        (1400, wrong_yield, "passes i8"),
        (0, "func.func @g() { call @absent() : () -> () return }", "@absent"),
        (1400, "func.func @g() { call @f0() : () -> () return }", "the callee's inputs"),
    ];
    for (place, extra, expected) in faults {
        let (mut ir, module) = module(place, extra, 3);
        let shared = ir.verify(module).unwrap_err().to_string();
        ir.set_threads(1);
        assert_eq!(shared, ir.verify(module).unwrap_err().to_string());
        assert!(shared.contains(expected), "{shared}");
    }
}

#[test]
fn threads_keep_to_the_limit_on_expansion() {
    let mut aliases = String::from("#a0 = [0]\n");
    (0..24).for_each(|level| aliases += &format!("#a{} = [#a{level}, #a{level}]\n", level + 1));
    let (ir, module) = module(0, &format!("{aliases}\"t.big\"() {{a = #a24}} : () -> ()"), 3);
    let error = ir.display(module).assume_verified().text().unwrap_err();
    assert!(error.message().contains("repeat their parts"), "{error}");
}
