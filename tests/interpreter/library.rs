//! The interpreter as a library.

use ods_core::prelude::*;
use ods_interp::{Datum, Interpreter, MemRef, Tensor};

fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new();
    let module = ir.parse(&ods_dialects::registry(), text).unwrap();
    (ir, module)
}

#[test]
fn takes_and_returns_tensors_and_buffers() {
    let (ir, module) = parse(
        "func.func @f(%t: tensor<?xf32>, %m: memref<2xf32>) -> tensor<?xf32> {
           %sum = arith.addf %t, %t : tensor<?xf32>
           %fixed = tensor.cast %sum : tensor<?xf32> to tensor<2xf32>
           bufferization.materialize_in_destination %fixed in writable %m : (tensor<2xf32>, memref<2xf32>) -> ()
           %negated = arith.negf %t : tensor<?xf32>
           return %negated : tensor<?xf32>
         }",
    );
    let tensor = Tensor::new(&[2], Type::F32, [1.5_f32, -4.0]).unwrap();
    let buffer = MemRef::from_tensor(&tensor).unwrap();
    let mut interpreter = Interpreter::new(&ir, module).unwrap();
    let results = interpreter.call("f", [tensor.clone().into(), buffer.clone().into()]).unwrap();
    assert_eq!(results[0].as_tensor().unwrap().to_f64s().unwrap(), [-1.5, 4.0]);
    assert_eq!(buffer.to_tensor().unwrap().to_f64s().unwrap(), [3.0, -8.0]);

    let error = interpreter.call("f", [1_i32.into(), buffer.into()]).unwrap_err();
    assert_eq!(error.message(), "expected a value of type tensor<?xf32>, found `1 : i32`");
}

/// With room for one tensor and not for two, any copy is an error.
#[test]
fn updates_in_place_through_loops_branches_and_calls() {
    let (ir, module) = parse(
        "func.func @put(%t: tensor<1000000xi8>, %i: index) -> tensor<1000000xi8> {
           %old = tensor.extract %t[%i] : tensor<1000000xi8>
           %one = arith.constant 1 : i8
           %is_zero = arith.cmpi ult, %old, %one : i8
           cf.cond_br %is_zero, ^write, ^done(%t : tensor<1000000xi8>)
         ^write:
           %new = tensor.insert %one into %t[%i] : tensor<1000000xi8>
           cf.br ^done(%new : tensor<1000000xi8>)
         ^done(%result: tensor<1000000xi8>):
           return %result : tensor<1000000xi8>
         }
         func.func @f(%n: index, %keeps_first: i1) -> (tensor<1000000xi8>) {
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %empty = tensor.empty() : tensor<1000000xi8>
           %all = scf.for %i = %c0 to %n step %c1 iter_args(%t = %empty) -> tensor<1000000xi8> {
             %next = scf.if %keeps_first -> tensor<1000000xi8> {
               %unused = func.call @put(%t, %i) : (tensor<1000000xi8>, index) -> tensor<1000000xi8>
               scf.yield %t : tensor<1000000xi8>
             } else {
               %put = func.call @put(%t, %i) : (tensor<1000000xi8>, index) -> tensor<1000000xi8>
               scf.yield %put : tensor<1000000xi8>
             }
             scf.yield %next : tensor<1000000xi8>
           }
           return %all : tensor<1000000xi8>
         }",
    );
    let mut interpreter = Interpreter::new(&ir, module).unwrap().max_memory(1_500_000);
    let error = interpreter.call("f", [3_usize.into(), true.into()]).unwrap_err();
    assert!(error.message().starts_with("out of memory"), "{error}");
    let results = interpreter.call("f", [3_usize.into(), false.into()]).unwrap();
    assert_eq!((0..4).map(|at| results[0].as_tensor().unwrap().word(at)).collect::<Vec<_>>(), [1, 1, 1, 0]);
}

#[test]
fn calls_supplied_functions_and_prints_where_it_is_told() {
    let (ir, module) = parse(
        "func.func private @answer() -> i32
         func.func @main() {
           %0 = call @answer() : () -> i32
           vector.print %0 : i32
           return
         }",
    );
    let mut output = Vec::new();
    let interpreter = Interpreter::new(&ir, module).unwrap().define("answer", |_, _| Ok(vec![Datum::from(42_i32)]));
    interpreter.output(&mut output).call("main", []).unwrap();
    assert_eq!(output, b"42\n");
}

#[test]
fn an_endless_loop_ends_if_blocks_are_limited() {
    let (ir, module) = parse("func.func @main() { cf.br ^again ^again: cf.br ^again }");
    let error = Interpreter::new(&ir, module).unwrap().max_blocks(1000).call("main", []).unwrap_err();
    assert_eq!(error.message(), "the program runs for too long");
}

#[test]
fn runs_regions_that_nest_deep_on_a_small_stack() {
    let nested = format!("{}vector.print %c : i1\n{}", "scf.if %c {\n".repeat(2000), "}\n".repeat(2000));
    let (ir, module) = parse(&format!("func.func @f(%c: i1) {{ {nested} return }}"));
    let mut output = Vec::new();
    Interpreter::new(&ir, module).unwrap().output(&mut output).call("f", [true.into()]).unwrap();
    assert_eq!(output, b"1\n");
}
