use rustc_apfloat::{Float, ieee};

use crate::test_support::{Random, assert_mlir_prints};
use crate::{FloatAttr, FloatKind, FloatKind::*, Type};

fn text(float: &FloatAttr) -> String {
    let mut out = String::new();
    let is_hex = float.write_text(&mut out);
    assert_eq!(is_hex, out.starts_with("0x"));
    out
}

fn parse(kind: FloatKind, text: &str) -> FloatAttr {
    FloatAttr::parse_decimal(kind.into(), text).unwrap()
}

fn random_literal(random: &mut Random, range: u64) -> String {
    let digits = random.next() % 10u64.pow(1 + random.below(19) as u32);
    let power = random.below(2 * range) as i64 - range as i64;
    format!("{}{}.{digits}e{power}", ["", "-"][random.below(2) as usize], random.below(10))
}

#[test]
fn prints_as_mlir_does() {
    for (kind, literal, expected) in [
        (F32, "0.1", "1.000000e-01"),
        (F32, "-0.0", "-0.000000e+00"),
        (F32, "1.0e-45", "1.401300e-45"),
        (F32, "123456789.0", "0x4CEB79A3"),
        (F32, "1.0e39", "0x7F800000"),
        (F64, "1234567.5", "1234567.5"),
        (F64, "0.00123456789", "0.0012345678899999999"),
        (F64, "0.000123456789", "1.23456789E-4"),
        (F64, "1.23456789e20", "1.23456789E+20"),
        (F16, "0.1", "9.997550e-02"),
        (TF32, "1.1", "1.099610e+00"),
        (F4E2M1FN, "1.0e10", "6.000000e+00"),
        (F8E4M3FN, "1.0e10", "0x7F"),
        (F8E5M2FNUZ, "-1.0e10", "0x80"),
        (F8E5M2FNUZ, "-0.0", "0.000000e+00"),
        (F8E8M0FNU, "0.0", "5.877470e-39"),
        (F8E8M0FNU, "3.0", "4.000000e+00"),
    ] {
        assert_eq!(text(&parse(kind, literal)), expected, "{literal} : {kind:?}");
    }
}

#[test]
fn rounds_a_literal_once() {
    assert_eq!(parse(F32, "1.00000005960464477539062500000000001").bits(), 0x3F80_0001);
    assert_eq!(parse(F16, "1.00048828125").bits(), 0x3C00);
    assert_eq!(parse(F16, &format!("1.00048828125{}1", "0".repeat(50_000))).bits(), 0x3C01);
    assert_eq!(parse(F128, "1.1").bits(), 0x3FFF_1999_9999_9999_9999_9999_9999_999A);
    assert_eq!(parse(F128, "1.0e99999999999999999999").to_f64(), f64::INFINITY);
    assert_eq!(parse(F80, "1.0e-99999999999999999999").bits(), 0);
    for malformed in ["", "-", ".", "inf", "nan", "1e", "0x10", "1.0 "] {
        assert_eq!(FloatAttr::parse_decimal(Type::F16, malformed), None);
    }
}

#[test]
fn rounds_as_apfloat_does() {
    fn compare<F: Float>(kind: FloatKind, range: u64) {
        let mut random = Random(1);
        for _ in 0..300 {
            let literal = random_literal(&mut random, range);
            let expected = literal.parse::<F>().unwrap().to_bits();
            assert_eq!(parse(kind, &literal).bits(), expected, "{literal} : {kind:?}");
        }
    }
    compare::<ieee::Float8E5M2>(F8E5M2, 7);
    compare::<ieee::Half>(F16, 9);
    compare::<ieee::BFloat>(BF16, 42);
    compare::<ieee::X87DoubleExtended>(F80, 5000);
    compare::<ieee::Quad>(F128, 5000);
}

#[test]
fn every_narrow_float_survives_widening_and_text() {
    for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 8) {
        for bits in 0..1 << kind.width() {
            let float = FloatAttr::from_bits(kind.into(), bits);
            if float.to_f64().is_finite() {
                assert_eq!(FloatAttr::new(kind.into(), float.to_f64()), float);
                assert_eq!(float.convert(F80.into()).convert(kind.into()), float);
                assert_eq!(parse(kind, &text(&float)), float);
            }
        }
    }
}

#[test]
#[ignore = "needs MLIR 22"]
fn mlir_rounds_and_prints_the_same() {
    let mut random = Random(2);
    let mut cases = Vec::new();
    for &kind in FloatKind::ALL {
        let mut add = |literal: String, float: FloatAttr| {
            let typed = |text: String| format!("{text} : {}", kind.name());
            cases.push((typed(literal), typed(text(&float))));
        };
        for index in 0..(1u128 << kind.width().min(11)) {
            let wide = u128::from(random.next()) << 64 | u128::from(random.next());
            let mut bits = if kind.width() <= 8 { index } else { wide };
            if kind == F80 {
                bits |= 1 << 63;
            }
            let float = FloatAttr::from_bits(kind.into(), bits);
            add(format!("0x{:X}", float.bits()), float);
        }
        for _ in 0..3000 {
            let range = [2, 8, 45][random.below(3) as usize];
            let mut literal = random_literal(&mut random, range);
            if kind == F8E8M0FNU {
                literal = literal.trim_start_matches('-').into();
            }
            // MLIR reads every literal as an `f64` first.
            add(literal.clone(), FloatAttr::new(kind.into(), literal.parse().unwrap()));
        }
    }
    assert_mlir_prints(&cases);
}
