//! Prints a program in the `llvm` dialect that computes 10!.
//!
//! ```sh
//! cargo run -p ods-example-llvm --features mlir | mlir-runner --entry-point-result=i64
//! ```

mod llvm;

use ods_core::builtin;
use ods_core::prelude::*;

use llvm::{CallOp, ICmpPredicate, LLVMFuncOp, LLVMFunctionType, ReturnOp};

/// A function of `count` integers that returns one.
fn function(b: &mut Builder, name: &str, count: usize, body: impl FnOnce(&mut Builder, &[Value]) -> Value) {
    let params = vec![Type::I64; count];
    let ty = LLVMFunctionType { return_type: Type::I64, params: params.clone(), var_arg: false };
    let builder = LLVMFuncOp::builder(name, ty.into()).body(params, |b, arguments| {
        let result = body(b, arguments);
        ReturnOp::builder().arg(result).build(b);
    });
    builder.build(b);
}

fn factorial(b: &mut Builder, n: Value) -> Value {
    let region = b.parent_region(b.current_block().expect("it is in a function")).expect("and so in a region");
    let [test, step, done] = [2, 0, 0].map(|count| b.add_block(region, vec![Type::I64; count]));
    let (rest, product) = (b.arguments(test)[0], b.arguments(test)[1]);
    let one = llvm::mlir_constant(b, Type::I64, 1_i64);
    llvm::br(b, [n, one], test);

    b.set_point(InsertionPoint::End(test));
    let goes_on = llvm::icmp(b, ICmpPredicate::Sgt, rest, one);
    llvm::cond_br(b, goes_on, Values::new(), Values::new(), step, done);

    b.set_point(InsertionPoint::End(step));
    let next = [llvm::sub(b, rest, one), llvm::mul(b, product, rest)];
    llvm::br(b, next, test);

    b.set_point(InsertionPoint::End(done));
    product
}

fn program() -> Result<String, ods_core::Diagnostics> {
    let mut ir = Ir::new();
    let module = builtin::module(&mut Builder::new(&mut ir), |b| {
        function(b, "factorial", 1, |b, n| factorial(b, n[0]));
        function(b, "main", 0, |b, _| {
            let ten = llvm::mlir_constant(b, Type::I64, 10_i64);
            let call = CallOp::builder(Type::I64, [ten], [Values::new(); 0]).callee("factorial").build(b);
            call.result(b).expect("it was given a type")
        });
    });
    ir.verify(module)?;
    Ok(ir.display(module).to_string())
}

fn main() -> Result<(), ods_core::Diagnostics> {
    println!("{}", program()?);
    Ok(())
}

#[test]
#[ignore = "needs MLIR"]
fn mlir_runs_the_program() {
    let mut runner = ods_tests::mlir_tool("mlir-runner");
    assert_eq!(ods_tests::pipe(runner.arg("--entry-point-result=i64"), &program().unwrap()).unwrap(), "3628800\n");
}
