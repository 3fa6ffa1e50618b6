//! What `--math-expand-ops` makes computes what the ops did, also at the edges.

mod grids;
mod ulps;

use ods_tests::ods;

fn expanded(text: &str) -> String {
    let expanded = ods(&["opt", "--math-expand-ops"], text).unwrap_or_else(|error| panic!("{error}"));
    expanded.trim().strip_prefix("module {").and_then(|rest| rest.strip_suffix('}')).unwrap().to_owned()
}

/// These numbers and their negatives, as the elements of a tensor of `f64`.
fn both_signs(numbers: &[f64]) -> String {
    let bits: Vec<String> = numbers.iter().flat_map(|&x| [x, -x]).map(|x| format!("0x{:016X}", x.to_bits())).collect();
    format!("dense<[{}]> : tensor<{}xf64>", bits.join(", "), bits.len())
}

/// The op that converts `value` from one float type to another, of which one is `f64`.
fn convert(value: &str, from: &str, to: &str) -> String {
    let op = match (from, to) {
        ("f64", "f64") => "bitcast",
        ("f64", _) => "truncf",
        _ => "extf",
    };
    format!("arith.{op} {value} : {from} to {to}")
}

#[test]
fn an_op_with_no_expansion_is_an_error() {
    let error = ods(&["opt", "--math-expand-ops=ops=tanh,erf"], "").unwrap_err();
    assert!(error.contains("`erf` has no expansion; these have one: acosh, asinh"), "{error}");
}
