//! A pass pipeline is read and run.

#![no_main]

use ods_core::Ir;
use ods_core::pass::PassManager;
use ods_fuzz::{PASSES, REGISTRY};

ods_fuzz::target!(
    check,
    &["cse canonicalize inline sparsification any builtin.module func.func func.return", "( ) { } , = ' \""]
);

const PROGRAM: &str = "module { func.func @f(%x: f32) -> f32 {
  %0 = math.tanh %x : f32
  %1 = call @f(%0) : (f32) -> f32
  return %1 : f32
} }
func.func private @g()";

fn check(text: &str) {
    match PASSES.pipeline(text) {
        Ok(pipeline) => {
            let mut ir = Ir::new();
            let module = ir.parse(&REGISTRY, PROGRAM).unwrap();
            _ = PassManager::new().threads(1).run(&pipeline, &mut ir, module);
        }
        Err(error) => assert!(error.location().is_some(), "this error has no location: {error}"),
    }
}
