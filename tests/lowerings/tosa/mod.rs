//! Random TOSA ops give the same values when they are run directly and after lowering. `ODS_TOSA_CASES` sets how many
//! cases each op gets.

mod case;
mod elementwise;
mod movement;
mod windows;

use std::collections::BTreeSet;

use ods_core::FloatKind;

use case::Case;
use ods_tests::{mlir_run, ods, ods_run};

const LOWERING: &str = "--pass-pipeline=builtin.module(func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,\
    tosa-to-arith{include-apply-rescale=true},tosa-to-tensor))";

/// Ops, and what makes a case of one of them.
type Family = (&'static [&'static str], fn(&mut Case));

const FAMILIES: [&[Family]; 3] = [elementwise::FAMILIES, movement::FAMILIES, windows::FAMILIES];

fn cases(families: &[Family], default_count: u64, is_portable: bool) -> Vec<Case> {
    let count = std::env::var("ODS_TOSA_CASES").map_or(default_count, |count| count.parse().unwrap());
    let mut cases = Vec::new();
    for &(ops, make) in families {
        for (op, seed) in ops.iter().flat_map(|op| (0..count).map(move |seed| (op, seed))) {
            let mut case = Case::new(op, seed);
            case.is_portable = is_portable;
            make(&mut case);
            cases.push(case);
        }
    }
    cases
}

/// Floats may be rounded at other steps, so they need only be close, unless the case says otherwise.
fn agree(case: &Case, direct: &str, lowered: &str) -> bool {
    let Some(element) = case.printed_element().filter(|element| element.is_float()) else { return direct == lowered };
    let [direct, lowered] = [direct, lowered].map(|bits| f64::from_bits(bits.parse::<i64>().unwrap().cast_unsigned()));
    let tolerance = match element.as_float() {
        _ if case.is_exact => 0.0,
        Some(FloatKind::F16) => 4e-3,
        Some(FloatKind::BF16) => 3e-2,
        Some(FloatKind::F8E4M3FN | FloatKind::F8E5M2) => 0.25,
        _ => 2e-5,
    };
    let is_close = direct.is_finite() && (direct - lowered).abs() <= tolerance * (1.0 + direct.abs());
    direct == lowered || is_close || direct.is_nan() && lowered.is_nan()
}

fn check(cases: &[Case], run_lowered: fn(&str) -> String) {
    let functions: String = cases.iter().map(Case::functions).collect();
    let calls: String = cases.iter().map(Case::call).collect();
    let program = format!("{functions}func.func @main() {{\n{calls}return\n}}");
    let lowered = ods(&["opt", LOWERING], &program).unwrap_or_else(|error| panic!("{error}"));
    let left: Vec<&str> = lowered.lines().filter(|line| line.contains("tosa.")).collect();
    assert!(left.is_empty(), "these were not lowered:\n{}", left.join("\n"));

    let (direct, lowered) = (ods_run(&program), run_lowered(&lowered));
    let [direct, lowered] = [&direct, &lowered].map(|printed| printed.split_terminator("end\n").collect::<Vec<_>>());
    assert_eq!((direct.len(), lowered.len()), (cases.len(), cases.len()));
    let mut faults = String::new();
    for ((case, direct), lowered) in cases.iter().zip(direct).zip(lowered) {
        let sizes_agree = direct.lines().count() == lowered.lines().count();
        let fault = direct.lines().zip(lowered.lines()).enumerate().find(|(_, (x, y))| !agree(case, x, y));
        if !sizes_agree || fault.is_some() {
            faults += &format!("line, direct and lowered: {fault:?}\n{}\n", case.functions());
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn elementwise_ops_agree() {
    check(&cases(elementwise::FAMILIES, 12, false), ods_run);
}

#[test]
fn moving_and_reducing_ops_agree() {
    check(&cases(movement::FAMILIES, 12, false), ods_run);
}

#[test]
fn windows_and_products_agree() {
    check(&cases(windows::FAMILIES, 12, false), ods_run);
}

#[test]
#[ignore = "needs MLIR"]
fn a_sample_agrees_under_mlir_runner() {
    check(&cases(&FAMILIES.concat(), 2, true), mlir_run);
}

#[test]
fn each_lowered_op_has_cases() {
    let text: String = cases(&FAMILIES.concat(), 12, false).iter().map(Case::functions).collect();
    let names: BTreeSet<&str> = text.split([' ', '"', '\n']).collect();
    let has_no_lowering = |name: &str| {
        let is_shape_op = name.ends_with("_shape") && name != "tosa.const_shape" || name == "tosa.dim";
        is_shape_op || ["custom", "variable", "block_scaled"].iter().any(|part| name.contains(part))
    };
    for op in ods_dialects::registry().dialect("tosa").unwrap().ops {
        assert!(names.contains(op.name) || has_no_lowering(op.name), "{} has no case", op.name);
    }
}
