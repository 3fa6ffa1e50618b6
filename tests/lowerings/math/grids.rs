//! The ops on several operands or on integers, run before and after their expansion on every mix of some values.

use super::{both_signs, convert, expanded};
use ods_tests::{mlir_run, ods_run};

/// What one operand runs through: a constant tensor, and the op that makes the operand from its element `%e`.
#[derive(Clone)]
struct Axis {
    elements: String,
    conversion: String,
}

fn floats(ty: &str, magnitudes: &[f64]) -> Axis {
    Axis { elements: both_signs(magnitudes), conversion: convert("%e", "f64", ty) }
}

fn integers(ty: &str, numbers: &[i128]) -> Axis {
    let op = if ty == "index" { "index_cast" } else { "trunci" };
    Axis {
        elements: format!("dense<{numbers:?}> : tensor<{}xi128>", numbers.len()),
        conversion: format!("arith.{op} %e : i128 to {ty}"),
    }
}

/// A function that runs `body` on each mix of `%x0`, `%x1` and so on.
fn function(name: &str, axes: &[Axis], body: &str) -> String {
    let mut text = format!("func.func @{name}() {{\n%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n");
    for (k, Axis { elements, conversion }) in axes.iter().enumerate() {
        let (ty, conversion) = (elements.rsplit(" : ").next().unwrap(), conversion.replace("%e", &format!("%e{k}")));
        text += &format!(
            "%all{k} = arith.constant {elements}
             %n{k} = tensor.dim %all{k}, %c0 : {ty}
             scf.for %i{k} = %c0 to %n{k} step %c1 {{
             %e{k} = tensor.extract %all{k}[%i{k}] : {ty}
             %x{k} = {conversion}\n"
        );
    }
    format!("{text}{body}\n{}return\n}}\n", "}\n".repeat(axes.len()))
}

/// Runs `ops`, and prints the bits of the float `%y`, or -1 for a NaN. Neighbors then differ by 1.
fn printing_bits(ops: &str, ty: &str) -> String {
    let bits = ty.trim_start_matches('b').replace('f', "i");
    format!(
        "{ops}
         %bits = arith.bitcast %y : {ty} to {bits}
         %is_nan = arith.cmpf uno, %y, %y : {ty}
         %ones = arith.constant -1 : {bits}
         %shown = arith.select %is_nan, %ones, %bits : {bits}
         vector.print %shown : {bits}"
    )
}

/// Each case is the values of the operands and a body. The expansion must leave no `gone`.
fn check(run: fn(&str) -> String, gone: &str, tolerance: u64, cases: &[(Vec<Axis>, String)]) {
    let (mut program, mut calls) = (String::new(), String::new());
    for (k, (axes, body)) in cases.iter().enumerate() {
        program += &function(&format!("case{k}"), axes, body);
        calls += &format!("vector.print str \"case {k}\\n\"\ncall @case{k}() : () -> ()\n");
    }
    program += &format!("func.func @main() {{ {calls} return }}");
    let after = expanded(&program);
    assert!(!after.contains(gone), "{after}");
    let (wanted, found) = (ods_run(&program), run(&after));
    assert_eq!(wanted.lines().count(), found.lines().count());
    for ((wanted, found), (_, body)) in wanted.split("case").zip(found.split("case")).skip(1).zip(cases) {
        for (place, (wanted, found)) in wanted.lines().zip(found.lines()).skip(1).enumerate() {
            let is_close = || wanted.parse::<i64>().unwrap().abs_diff(found.parse().unwrap()) <= tolerance;
            assert!(wanted == found || is_close(), "mix {place} gives {found}, not {wanted}, in:\n{body}");
        }
    }
}

const SPECIAL: [f64; 4] = [0.0, 1.0, f64::INFINITY, f64::NAN];

/// Among these are products that overflow or cancel, and a tie that only the addend breaks.
fn fma_cases(types: &[(&str, i32, i32)]) -> Vec<(Vec<Axis>, String)> {
    let case = |&(ty, precision, max_exponent): &(&str, i32, i32)| {
        let near_one = [precision / 2, precision - precision / 2].map(|bit| 1.0 + 2_f64.powi(-bit));
        let extremes = [1.5 * 2_f64.powi(max_exponent), 2_f64.powi(1 - max_exponent) / 4.0, 1.5];
        let axis = floats(ty, &[&SPECIAL[..], &near_one, &extremes].concat());
        (vec![axis; 3], printing_bits(&format!("%y = math.fma %x0, %x1, %x2 : {ty}"), ty))
    };
    types.iter().map(case).collect()
}

#[test]
fn fma_rounds_once() {
    check(
        ods_run,
        "math.fma",
        0,
        &fma_cases(&[("f16", 11, 15), ("bf16", 8, 127), ("f32", 24, 127), ("f64", 53, 1023)]),
    );
}

#[test]
#[ignore = "needs MLIR"]
fn fma_rounds_once_under_mlir_runner() {
    check(mlir_run, "math.fma", 0, &fma_cases(&[("f32", 24, 127), ("f64", 53, 1023)]));
}

fn bases(ty: &str) -> Axis {
    floats(ty, &[&SPECIAL[..], &[1e-40, 1e-19, 0.3, 0.99999994, 1.0000001, 2.0, 7.7, 1e20, 1e160]].concat())
}

#[test]
fn fpowi_keeps_signs_and_extremes() {
    let exponents = [0, 1, -1, 2, -2, 3, -7, 16, -16, 17, -149, 2049, (1 << 24) + 1, -(1 << 31), (1 << 31) - 1];
    let mut cases = Vec::new();
    for ty in ["f16", "f32", "f64"] {
        for n in exponents {
            let ops = format!("%n = arith.constant {n} : i32\n%y = math.fpowi %x0, %n : {ty}, i32");
            cases.push((vec![bases(ty)], printing_bits(&ops, ty)));
        }
        for int in ["i1", "i8", "i32", "i64", "index"] {
            let ops = format!("%y = math.fpowi %x0, %x1 : {ty}, {int}");
            cases.push((vec![bases(ty), integers(int, &exponents)], printing_bits(&ops, ty)));
        }
    }
    check(ods_run, "math.fpowi", 16, &cases);
}

#[test]
fn powf_and_clampf_are_exact() {
    let power = |exponent| {
        let ops = format!("%p = arith.constant {exponent} : f32\n%y = math.powf %x0, %p : f32");
        (vec![bases("f32")], printing_bits(&ops, "f32"))
    };
    check(ods_run, "math.powf", 0, &["0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5"].map(power));
    let ops = "%low = arith.constant -1.0 : f32\n%high = arith.constant 2.0 : f32
               %y = math.clampf %x0 to [%low, %high] : f32";
    check(ods_run, "math.clampf", 0, &[(vec![bases("f32")], printing_bits(ops, "f32"))]);
}

#[test]
fn ctlz_counts_at_any_width() {
    let numbers: Vec<i128> = (0..101).flat_map(|bit| [1 << bit, (1 << bit) - 1]).collect();
    let mut cases = Vec::new();
    for ty in ["i1", "i2", "i3", "i8", "i13", "i33", "i64", "i65", "i100", "index"] {
        let body = format!(
            "%count = math.ctlz %x0 : {ty}
             vector.print %count : {ty}
             %size = arith.addi %c1, %c1 : index
             %tensor = tensor.splat %x0[%size] : tensor<?x{ty}>
             %counts = math.ctlz %tensor : tensor<?x{ty}>
             %last = tensor.extract %counts[%c1] : tensor<?x{ty}>
             vector.print %last : {ty}"
        );
        cases.push((vec![integers(ty, &numbers)], body));
    }
    check(ods_run, "math.ctlz", 0, &cases);
}
