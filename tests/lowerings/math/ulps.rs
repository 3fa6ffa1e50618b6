//! The worst error of each function of one float, against the same op on `f64`. A program measures it, so that
//! `mlir-runner` can go through every `f32`.

use std::fmt::Write;

use super::{both_signs, convert, expanded};
use ods_tests::{mlir_run, ods_run};

/// Each op, and the error that it must keep to, in ULPs.
const BOUNDS: [(&str, f64); 12] = [
    ("acosh", 3.0),
    ("asinh", 2.5),
    ("atanh", 2.5),
    ("ceil", 0.0),
    ("cosh", 3.0),
    ("exp2", 1.5),
    ("round", 0.0),
    ("roundeven", 0.0),
    ("rsqrt", 1.5),
    ("sinh", 3.0),
    ("tan", 3.0),
    ("tanh", 3.0),
];

#[rustfmt::skip]
const EDGES: [f64; 42] = [
    0.0, 5e-324, 1e-300, 1e-45, 1e-38, 1e-20, 1e-8, 1e-5, 0.49999997, 0.49999999999999994, 0.5, 0.99999994,
    0.9999999999999999, 1.0, 1.0000000000000002, 1.0000001, 1.5, 2.5, 3.0, 11.5, 88.5, 89.4, 89.5, 127.9, 128.0, 149.0,
    151.0, 710.4, 710.5, 1023.9, 1024.0, 1074.0, 8388607.5, 8388609.0, 4503599627370497.0, 1e18, 1e20, 3.4028234e38,
    1e200, f64::MAX, f64::INFINITY, f64::NAN,
];

#[derive(Clone, Copy)]
struct Format {
    name: &'static str,
    width: u32,
    fraction_bits: i32,
    max_exponent: i32,
}

const F16: Format = Format { name: "f16", width: 16, fraction_bits: 10, max_exponent: 15 };
const F32: Format = Format { name: "f32", width: 32, fraction_bits: 23, max_exponent: 127 };
const F64: Format = Format { name: "f64", width: 64, fraction_bits: 52, max_exponent: 1023 };

/// `@ulps` is how far one number is from another. An infinity counts as the next number after the largest, and a
/// wrong sign or a NaN on one side alone as infinitely far.
fn distance(Format { fraction_bits, max_exponent, .. }: Format) -> String {
    let [limit, least_normal, epsilon] = [max_exponent + 1, 1 - max_exponent, -fraction_bits]
        .map(|exponent| format!("0x{:016X}", 2_f64.powi(exponent).min(f64::MAX).to_bits()));
    format!(
        "func.func @ulps(%found: f64, %wanted: f64) -> f64 {{
           %zero = arith.constant 0.0 : f64
           %infinity = arith.constant 0x7FF0000000000000 : f64
           %limit = arith.constant {limit} : f64
           %least_normal = arith.constant {least_normal} : f64
           %epsilon = arith.constant {epsilon} : f64
           %exponent_bits = arith.bitcast %infinity : f64 to i64
           %found_abs = math.absf %found : f64
           %wanted_abs = math.absf %wanted : f64
           %found_size = arith.minnumf %found_abs, %limit : f64
           %wanted_size = arith.minnumf %wanted_abs, %limit : f64
           %bits = arith.bitcast %wanted_size : f64 to i64
           %power_bits = arith.andi %bits, %exponent_bits : i64
           %power = arith.bitcast %power_bits : i64 to f64
           %binade = arith.maxnumf %power, %least_normal : f64
           %ulp = arith.mulf %binade, %epsilon : f64
           %difference = arith.subf %found_size, %wanted_size : f64
           %signed_ulps = arith.divf %difference, %ulp : f64
           %ulps = math.absf %signed_ulps : f64
           %found_sign = math.copysign %limit, %found : f64
           %wanted_sign = math.copysign %limit, %wanted : f64
           %same_sign = arith.cmpf oeq, %found_sign, %wanted_sign : f64
           %ordered = arith.cmpf ord, %found, %wanted : f64
           %comparable = arith.andi %same_sign, %ordered : i1
           %of_numbers = arith.select %comparable, %ulps, %infinity : f64
           %found_nan = arith.cmpf uno, %found, %found : f64
           %wanted_nan = arith.cmpf uno, %wanted, %wanted : f64
           %both_nan = arith.andi %found_nan, %wanted_nan : i1
           %result = arith.select %both_nan, %zero, %of_numbers : f64
           return %result : f64
         }}\n"
    )
}

/// `@worst_OP` prints the worst error over the edges and over `count` evenly spaced bit patterns.
fn measurement(op: &str, Format { name: ty, width, .. }: Format, count: u64) -> String {
    let (edges, edge_count) = (both_signs(&EDGES), 2 * EDGES.len());
    let stride = (((1_u128 << width) / u128::from(count)) | 1) as i64;
    let [wide_x, wide_y, edge] = [convert("%x", ty, "f64"), convert("%y", ty, "f64"), convert("%wide", "f64", ty)];
    format!(
        "func.func @worse_{op}(%worst: f64, %x: {ty}) -> f64 {{
           %y = call @expanded_{op}(%x) : ({ty}) -> {ty}
           %found = {wide_y}
           %wide = {wide_x}
           %wanted = math.{op} %wide : f64
           %ulps = call @ulps(%found, %wanted) : (f64, f64) -> f64
           %worse = arith.maximumf %worst, %ulps : f64
           return %worse : f64
         }}
         func.func @worst_{op}() {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %zero = arith.constant 0.0 : f64
           %edges = arith.constant {edges}
           %edge_count = arith.constant {edge_count} : index
           %at_edges = scf.for %i = %c0 to %edge_count step %c1 iter_args(%worst = %zero) -> f64 {{
             %wide = tensor.extract %edges[%i] : tensor<{edge_count}xf64>
             %x = {edge}
             %worse = func.call @worse_{op}(%worst, %x) : (f64, {ty}) -> f64
             scf.yield %worse : f64
           }}
           %count = arith.constant {count} : index
           %stride = arith.constant {stride} : index
           %overall = scf.for %i = %c0 to %count step %c1 iter_args(%worst = %at_edges) -> f64 {{
             %place = arith.muli %i, %stride : index
             %bits = arith.index_cast %place : index to i{width}
             %x = arith.bitcast %bits : i{width} to {ty}
             %worse = func.call @worse_{op}(%worst, %x) : (f64, {ty}) -> f64
             scf.yield %worse : f64
           }}
           vector.print %overall : f64
           return
         }}\n"
    )
}

fn check(run: fn(&str) -> String, format: Format, count: u64) {
    let ty = format.name;
    let (mut functions, mut measurements, mut calls) = (String::new(), distance(format), String::new());
    for (op, _) in BOUNDS {
        writeln!(
            functions,
            "func.func @expanded_{op}(%x: {ty}) -> {ty} {{ %y = math.{op} %x : {ty} return %y : {ty} }}"
        )
        .unwrap();
        measurements += &measurement(op, format, count);
        writeln!(calls, "call @worst_{op}() : () -> ()").unwrap();
    }
    let printed = run(&format!("{}{measurements} func.func @main() {{ {calls} return }}", expanded(&functions)));
    let errors: Vec<f64> = printed.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(errors.len(), BOUNDS.len());
    for ((op, _), error) in BOUNDS.iter().zip(&errors) {
        println!("{op} on {ty}: {error} ULPs");
    }
    // On `f64` the reference has an error too.
    let slack = if ty == "f64" { 2.0 } else { 1.0 };
    for ((op, bound), error) in BOUNDS.into_iter().zip(errors) {
        assert!(error <= bound * slack, "{op} on {ty} is off by {error} ULPs");
    }
}

#[test]
fn errors_are_small() {
    for format in [F16, F32, F64] {
        check(ods_run, format, 1001);
    }
}

/// `ODS_ULP_SAMPLES=4294967296` tries every `f32`.
#[test]
#[ignore = "needs MLIR"]
fn errors_are_small_under_mlir_runner() {
    let count = std::env::var("ODS_ULP_SAMPLES").map_or(100_003, |count| count.parse().unwrap());
    check(mlir_run, F32, count);
    check(mlir_run, F64, 100_003);
}
