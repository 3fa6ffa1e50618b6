//! Each function in the text tests of `--canonicalize` gives the same before and after.

use ods_core::prelude::*;
use ods_dialects::func::FuncOp;
use ods_interp::{Datum, Interpreter, MemRef, Tensor};

use super::{combinations, edge_values, parse};

/// A dynamic size is 4, and indices stay near that. No two elements of the arguments are equal.
fn argument(ty: Type, place: usize, scalar: &Attr) -> Datum {
    let Some(shape) = ty.shape() else { return scalar.clone().into() };
    let shape: Vec<usize> = shape.iter().map(|&size| size.try_into().unwrap_or(4)).collect();
    let numbers = (32 * place as i64..).take(shape.iter().product());
    let tensor = Tensor::from_i64s(&shape, ty.element_or_self(), numbers).unwrap();
    if ty.is_memref() { MemRef::from_tensor(&tensor).unwrap().into() } else { tensor.into() }
}

fn scalars(ty: Type) -> Vec<Attr> {
    match ty {
        _ if ty.is_shaped() => vec![Attr::Unit],
        _ if ty.is_index() => [1_usize, 2, 4].map(Attr::of).into(),
        _ => edge_values(ty),
    }
}

/// The results of a call, and the arguments after it.
fn call(interpreter: &mut Interpreter<'_>, name: &str, types: &[Type], scalars: &[Attr]) -> Option<Vec<String>> {
    let arguments: Vec<Datum> = (0..types.len()).map(|at| argument(types[at], at, &scalars[at])).collect();
    let results = interpreter.call(name, arguments.clone()).ok()?;
    let show = |datum: &Datum| match datum.as_scalar() {
        Some(number) if number.as_f64().is_some_and(f64::is_nan) => "nan".to_owned(),
        Some(number) => number.to_string(),
        None => datum.to_string(),
    };
    Some(results.iter().chain(&arguments).map(show).collect())
}

#[test]
fn patterns_keep_the_results() {
    for dialect in ["arith", "bufferization", "math", "memref", "tensor"] {
        let read = |extension| {
            let path = format!("{}/ir/{dialect}/canonicalize.{extension}", env!("CARGO_MANIFEST_DIR"));
            parse(&std::fs::read_to_string(path).unwrap())
        };
        let texts = [read("mlir"), read("out")];
        let [mut before, mut after] = texts.each_ref().map(|(ir, module)| Interpreter::new(ir, *module).unwrap());
        let (ir, module) = &texts[0];
        for function in ir.descendants(*module).filter_map(|op| ir.cast::<FuncOp>(op)) {
            let (name, types) = (function.sym_name(ir), function.argument_types(ir));
            let mut has_run = false;
            for inputs in combinations(types.iter().map(|&ty| scalars(ty))) {
                let Some(wanted) = call(&mut before, &name, &types, &inputs) else { continue };
                assert_eq!(call(&mut after, &name, &types, &inputs), Some(wanted), "{dialect}: @{name} of {inputs:?}");
                has_run = true;
            }
            assert!(has_run, "{dialect}: @{name} stops on every input");
        }
    }
}
