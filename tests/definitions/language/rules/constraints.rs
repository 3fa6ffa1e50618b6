//! What the fields of `rule.types` and `rule.attrs` accept and refuse.

use ods_core::schema::OpSchema;
use ods_core::{Attr, Type};

use super::{derived, toml};
use crate::language::loaded;

/// A field, what it accepts, and what it refuses.
type Row = (&'static str, &'static [&'static str], &'static [&'static str]);

const TYPES: &[Row] = &[
    ("widths", &["i8", "i16", "i20", "i32"], &["i9", "i33", "si8", "f32", "index"]),
    ("signs", &["si8", "ui1"], &["i8", "ui8"]),
    ("integers", &["i2", "si1", "ui64"], &["i1", "index"]),
    ("floats", &["f16", "bf16", "f8E5M2"], &["i16", "f32", "f8E4M3"]),
    ("scalars", &["index", "none", "ui7", "f64", "si64"], &["i7", "f32"]),
    ("parts", &["complex<f32>"], &["complex<f64>", "f32"]),
    ("containers", &["vector<i8>", "memref<?xf32>"], &["tensor<2xi8>", "memref<*xf32>", "vector<2xf32>"]),
    ("matrices", &["tensor<?x2xf16>"], &["tensor<2xf16>", "tensor<*xf16>", "tensor<2x2xi8>"]),
    ("statics", &["tensor<2x3xi1>", "vector<4xi1>", "memref<4xi1>"], &["tensor<?x4xi1>", "tensor<5xi1>", "i4"]),
    ("alike", &["f32", "vector<2xf32>", "tensor<*xf32>"], &["memref<2xf32>", "tensor<2xi32>"]),
    ("scalables", &["vector<2x[4]xf32>"], &["vector<4xf32>"]),
    ("layouts", &["memref<2xf32, strided<[2]>>"], &["memref<2xf32>", "memref<4xf32, affine_map<(i) -> (i mod 2)>>"]),
    ("members", &["tuple<>", "tuple<i1, i8>", "(f32) -> ()"], &["tuple<i1, f32>"]),
    ("spelled", &["tensor<4xf32>"], &["tensor<?xf32>"]),
    ("foreign", &["!quant.uniform<i8:f32, 1.0>", "!gpu.token"], &["!quant.uniformly", "!quant.any<i8>", "i8"]),
    ("squares", &["tensor<2x2xi1>"], &["tensor<2x3xi1>", "i1"]),
    ("constants", &["i8", "vector<2xi8>"], &["i16"]),
];

const ATTRS: &[Row] = &[
    ("flags", &["true", "unit"], &["1"]),
    ("digits", &["0 : i32", "9 : i32"], &["10 : i32", "-1 : i32", "1 : i64"]),
    ("powers", &["1 : index", "64 : index"], &["0 : index", "-4 : index", "6 : index", "4"]),
    ("wide", &["1 : ui128"], &["1 : ui64", "1 : i128"]),
    ("reals", &["1.0 : f16", "1.0"], &["1.0 : f32", "1"]),
    ("words", &[r#""a""#], &[r#""b""#, r#""c""#, "@a"]),
    ("flat", &["@a"], &["@a::@b", r#""a""#]),
    ("paths", &["@a", "@a::@b"], &[r#""a""#]),
    ("types", &["i32"], &["f32", "1 : i32"]),
    ("typed", &["dense<1> : tensor<2xi8>"], &["1", "tensor<2xi8>"]),
    ("pairs", &[r#"["a", "b"]"#], &[r#"["a"]"#, r#"["a", 1]"#]),
    ("sizes", &["array<i64>", "array<i64: 1, 9>"], &["array<i64: 0>", "array<i64: 1, 1, 1>", "array<i32: 1>", "[1]"]),
    ("rising", &["array<i32: -1, 2>"], &["array<i32: 1, 1>"]),
    ("level", &["[]", "[1, 1, 2]"], &["[2, 1]", "[1 : i32]"]),
    ("denses", &["dense<1> : vector<2xi8>"], &["dense<1> : tensor<2xi8>"]),
    ("elements", &["dense<1> : tensor<2xi8>", "sparse<0, 1> : tensor<2xi8>"], &["dense<1> : vector<2xi8>", "[1]"]),
    ("others", &["{}", "affine_map<() -> ()>", "affine_set<(i) : (i >= 0)>", "loc(unknown)"], &["[]"]),
    ("foreign", &["#gpu.address_space<global>"], &["#gpu.thread<x>", "1"]),
    ("short", &["true"], &["false"]),
    ("constants", &["1"], &["0", "1 : i32"]),
];

/// `verdicts` gives each field's name, and whether it admits a text.
fn check<F: Fn(&str) -> bool>(
    rows: &[Row],
    verdicts: impl ExactSizeIterator<Item = (&'static str, F)>,
    has_rust: bool,
) {
    assert_eq!(verdicts.len(), rows.len());
    for ((name, admits), &(field, accepted, refused)) in verdicts.zip(rows) {
        assert_eq!(name, field);
        // A condition whose code is not at hand is met.
        let is_unknown = !has_rust && ["squares", "short", "constants"].contains(&field);
        accepted.iter().for_each(|text| assert!(admits(text), "`{field}` refuses {text}"));
        refused.iter().for_each(|text| assert_eq!(admits(text), is_unknown, "`{field}` of {text}"));
    }
}

fn check_both(types: &OpSchema, attrs: &OpSchema, has_rust: bool) {
    let of_types = types.operands.iter();
    check(
        TYPES,
        of_types.map(|it| (it.name, |text: &str| it.constraint.admits(text.parse::<Type>().unwrap()))),
        has_rust,
    );
    let of_attrs = attrs.attrs.iter();
    check(
        ATTRS,
        of_attrs.map(|it| (it.name, |text: &str| it.constraint.admits(&text.parse::<Attr>().unwrap()))),
        has_rust,
    );
}

#[test]
fn constraints_mean_the_same_in_each_front_end() {
    check_both(derived::TypesOp::SCHEMA, derived::AttrsOp::SCHEMA, true);
    check_both(toml::TypesOp::SCHEMA, toml::AttrsOp::SCHEMA, true);
    let (registry, _) = loaded::load(include_str!("rule.toml"));
    check_both(registry.op("rule.types").unwrap(), registry.op("rule.attrs").unwrap(), false);
}
