//! TOSA, run directly: values that follow from the specification, what has no lowering, and what must fail.

use ods_core::prelude::*;
use ods_interp::Interpreter;

/// The elements that `@main` returns, or its error, which must have a location.
fn run(program: &str) -> Result<String, String> {
    let mut ir = Ir::new();
    let module = ir.parse(ods_dialects::registry().allow_unregistered(true), program).unwrap();
    match Interpreter::new(&ir, module).unwrap().call("main", []) {
        Ok(results) => {
            Ok(results[0].as_tensor().unwrap().iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" "))
        }
        Err(error) => Err(error.location().map(|_| error.message().to_owned()).unwrap()),
    }
}

/// Runs one op. An operand is `ELEMENTS : SHAPE`, then ` as SHAPE` to hide sizes from the verifier; or `shape [SIZES]`.
fn op(name: &str, operands: &[&str], attrs: &str, result: &str) -> Result<String, String> {
    let (mut body, mut names, mut types) = (String::new(), Vec::new(), Vec::new());
    for (k, operand) in operands.iter().enumerate() {
        if let Some(sizes) = operand.strip_prefix("shape ") {
            let rank = sizes.split(',').count();
            types.push(format!("!tosa.shape<{rank}>"));
            let values = format!("values = dense<{sizes}> : tensor<{rank}xindex>");
            body += &format!("%{k} = tosa.const_shape {{{values}}} : () -> {}\n", types[k]);
        } else {
            let (elements, shapes) = operand.split_once(" : ").unwrap();
            let (shape, shown) = shapes.split_once(" as ").unwrap_or((shapes, shapes));
            types.push(format!("tensor<{shown}>"));
            body += &format!("%c{k} = arith.constant dense<{elements}> : tensor<{shape}>\n");
            body += &format!("%{k} = tensor.cast %c{k} : tensor<{shape}> to tensor<{shown}>\n");
        }
        names.push(format!("%{k}"));
    }
    let (names, types, result) = (names.join(", "), types.join(", "), format!("tensor<{result}>"));
    let op = format!("tosa.{name} {names} {{{attrs}}} : ({types}) -> {result}");
    run(&format!("func.func @main() -> {result} {{\n{body}%r = {op}\nreturn %r : {result}\n}}"))
}

#[track_caller]
fn gives(outcome: Result<String, String>, elements: &str) {
    assert_eq!(outcome.as_deref(), Ok(elements));
}

#[track_caller]
fn fails(outcome: Result<String, String>, message: &str) {
    assert!(outcome.as_ref().is_err_and(|error| error.contains(message)), "{outcome:?}");
}

#[test]
fn nan_modes() {
    let rows = "[[1.0, 0x7FC00000, 0x7FC00000], [0x7FC00000, 0xFF800000, 0xFF800000]] : 2x3xf32";
    gives(op("argmax", &[rows], "axis = 1 : i32", "2xi32"), "1 0");
    gives(op("argmax", &[rows], "axis = 1 : i32, nan_mode = IGNORE", "2xi32"), "0 1");
    gives(op("reduce_max", &[rows], "axis = 1 : i32, nan_mode = IGNORE", "2x1xf32"), "1 -inf");
    let bounds = "min_val = -2.0 : f32, max_val = 0.5 : f32, nan_mode = IGNORE";
    gives(op("clamp", &[rows], bounds, "2x3xf32"), "0.5 -2 -2 -2 -2 -2");
}

#[test]
fn integers_round_and_saturate() {
    gives(op("mul", &["[5, -5, 7] : 3xi32", "1 : 1xi32", "1 : 1xi8"], "", "3xi32"), "3 -2 4");
    gives(op("negate", &["[-128, 127] : 2xi8", "1 : 1xi8", "-3 : 1xi8"], "", "2xi8"), "126 -128");
    gives(op("cast", &["[2.5, -3.5, 300.0] : 3xf32"], "", "3xi8"), "2 -4 127");
    let operands = ["[1, -1, 3] : 3xi32", "1073741824 : 1xi32", "32 : 1xi8", "0 : 1xi32", "0 : 1xi8"];
    let flags = "scale32 = true, per_channel = false, input_unsigned = false, output_unsigned = false";
    gives(op("rescale", &operands, &format!("{flags}, rounding_mode = SINGLE_ROUND"), "3xi8"), "0 0 1");
    gives(op("rescale", &operands, &format!("{flags}, rounding_mode = DOUBLE_ROUND"), "3xi8"), "1 0 1");
}

/// 2^60 + 2^36 is a tie in `f32`, which the last bit breaks. Through an `f64` that bit would be lost.
#[test]
fn wide_integers_are_rounded_once() {
    let program = "func.func @main() -> tensor<2xi64> {
        %x = arith.constant dense<[0x1000001000000001, 0x1000001000000000]> : tensor<2xi64>
        %y = tosa.cast %x : (tensor<2xi64>) -> tensor<2xf32>
        %z = tosa.cast %y : (tensor<2xf32>) -> tensor<2xi64>
        return %z : tensor<2xi64>
    }";
    gives(run(program), &format!("{} {}", (1_i64 << 60) + (1 << 37), 1_i64 << 60));
}

#[test]
fn unpredictable_results_are_errors() {
    fails(op("intdiv", &["1 : 1xi32", "0 : 1xi32"], "", "1xi32"), "division by zero");
    fails(op("intdiv", &["-2147483648 : 1xi32", "-1 : 1xi32"], "", "1xi32"), "overflows");
    fails(op("logical_left_shift", &["1 : 1xi8", "8 : 1xi8"], "", "1xi8"), "cannot shift an i8 by 8");
    fails(op("mul", &["1 : 1xi32", "1 : 1xi32", "64 : 1xi8"], "", "1xi32"), "cannot shift a product by 64");
    fails(op("gather", &["1 : 1x2x1xi8", "2 : 1x1xi32"], "", "1x1x1xi8"), "the index 2 is out of bounds");
    fails(op("table", &["1 : 1xi8", "1 : 9xi8"], "", "1xi8"), "this has 9 for i8");
    fails(op("exp", &["1 : 1xi32"], "", "1xi32"), "expected floats");
    fails(op("abs", &["1.0 : 1xf80"], "", "1xf80"), "elements of type f80");
}

#[test]
fn dynamic_sizes_are_checked() {
    let (two, three) = ("1 : 1x2x2xi8 as ?x?x?xi8", "1 : 1x3x3xi8 as ?x?x?xi8");
    fails(op("add", &[two, three], "", "?x?x?xi8"), "cannot broadcast dimension 1");
    fails(op("add", &[two, two], "", "1x5x2xi8"), "expected a value of type tensor<1x5x2xi8>");
    fails(op("concat", &[two, three], "axis = 1 : i32", "?x?x?xi8"), "does not fit");
    fails(op("matmul", &[two, three, "0 : 1xi8", "0 : 1xi8"], "", "?x?x?xi32"), "does not fit");
    fails(op("slice", &[two, "shape [0, 1, 0]", "shape [1, 2, 1]"], "", "1x2x1xi8"), "out of bounds");
    fails(op("reshape", &[two, "shape [3, -1]"], "", "3x?xi8"), "cannot reshape");
    fails(op("tile", &[two, "shape [1, 1073741824, 1073741824]"], "", "?x?x?xi8"), "out of memory");
    fails(op("reverse", &["1 : 2xi8 as *xi8"], "axis = 1 : i32", "*xi8"), "has no axis 1");
    fails(op("abs", &[" : 0xi8 as ?xi8"], "", "?xi8"), "no empty tensors");
    let window = "kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>";
    fails(op("max_pool2d", &["1 : 1x2x2x1xi8 as ?x?x?x?xi8"], window, "?x?x?x?xi8"), "a dimension of size 0");
}

#[test]
fn shapes_are_computed() {
    let program = "func.func @main() -> tensor<?x?xi8> {
        %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
        %width = tosa.dim %x {axis = 1 : i32} : (tensor<2x3xi8>) -> !tosa.shape<1>
        %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
        %half = tosa.div_ceil_shape %width, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
        %one = tosa.log2_floor_shape %width : (!tosa.shape<1>) -> !tosa.shape<1>
        %sizes = tosa.concat_shape %one, %half : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
        %start = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
        %y = tosa.slice %x, %start, %sizes : (tensor<2x3xi8>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?xi8>
        return %y : tensor<?x?xi8>
    }";
    gives(run(program), "5 6");
}

#[test]
fn variables_keep_their_values() {
    let functions = "
        func.func @double() -> tensor<2xi32> {
            %x = tosa.variable_read @state : tensor<2xi32>
            %y = tosa.add %x, %x : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
            tosa.variable_write @state, %y : tensor<2xi32>
            return %y : tensor<2xi32>
        }
        func.func @main() -> tensor<2xi32> {
            %once = call @double() : () -> tensor<2xi32>
            %twice = call @double() : () -> tensor<2xi32>
            return %twice : tensor<2xi32>
        }";
    gives(run(&format!("tosa.variable @state = dense<[1, 2]> : tensor<2xi32> {functions}")), "4 8");
    fails(run(&format!("tosa.variable @state : tensor<2xi32> {functions}")), "read before it has a value");
}

#[test]
fn quantized_elements_are_their_storage() {
    let program = r#"!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
        func.func @main() -> !q {
            %x = "tosa.const"() <{values = dense<[-9, 9]> : tensor<2xi8>}> : () -> !q
            %y = tosa.clamp %x {min_val = -1 : i8, max_val = 20 : i8} : (!q) -> !q
            return %y : !q
        }"#;
    gives(run(program), "-1 9");
}
