//! The expansions of `arith` and `complex` against the ops themselves, on edge values.

use ods_core::prelude::*;
use ods_core::{FloatAttr, FloatKind};
use ods_interp::{Datum, Interpreter};

use super::{after, assert_kept};

const EDGES: [f64; 11] = [0.0, -0.0, 1.0, -2.5, 0.3, 1e-30, -25.0, 3e38, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

/// Calls a function of one op on each list of arguments, before and after `passes`. `check` gets the two results.
fn compare(passes: &str, types: [&str; 3], op: &str, calls: &[Vec<Attr>], check: impl Fn(&Attr, &Attr) -> bool) {
    let [x, y, result] = types;
    let text = format!("func.func @f(%x: {x}, %y: {y}) -> {result} {{ %0 = {op} \n return %0 : {result} }}");
    let programs = ["", passes].map(|passes| after(passes, &text));
    let [before, lowered] = programs.each_ref().map(|(ir, module)| ir.display(*module).to_string());
    assert_ne!(before, lowered);
    let mut interpreters = programs.each_ref().map(|(ir, module)| Interpreter::new(ir, *module).unwrap());
    for arguments in calls {
        let [wanted, found] =
            interpreters.each_mut().map(|it| it.call("f", arguments.iter().cloned().map(Datum::from)));
        // A division by zero has no value to keep.
        let Ok(wanted) = wanted else { continue };
        let [wanted, found] = [wanted, found.unwrap()].map(|results| results[0].as_scalar().unwrap().clone());
        assert!(check(&wanted, &found), "{op} of {arguments:?} should be {wanted}, but is {found}");
    }
}

fn pairs(xs: &[Attr], ys: &[Attr]) -> Vec<Vec<Attr>> {
    xs.iter().flat_map(|x| ys.iter().map(move |y| vec![x.clone(), y.clone()])).collect()
}

/// The same bits, or both NaN.
fn is_same(wanted: &Attr, found: &Attr) -> bool {
    match (wanted.as_array(), found.as_array()) {
        (Some(wanted), Some(found)) => wanted.iter().zip(found).all(|(x, y)| is_same(x, y)),
        _ => wanted == found || [wanted, found].iter().all(|it| it.as_f64().is_some_and(f64::is_nan)),
    }
}

fn floats(ty: Type, numbers: &[f64]) -> Vec<Attr> {
    numbers.iter().map(|&number| Attr::float(ty, number)).collect()
}

#[test]
fn divisions_minima_and_maxima_are_exact() {
    let integers: Vec<Attr> = (-8..8).map(|number| Attr::int(Type::integer(4), number)).collect();
    for op in ["ceildivsi", "ceildivui", "floordivsi", "maxsi", "maxui", "minsi", "minui"] {
        compare("arith-expand", ["i4"; 3], &format!("arith.{op} %x, %y : i4"), &pairs(&integers, &integers), is_same);
    }
    let edges = floats(Type::F32, &EDGES);
    for op in ["maximumf", "minimumf", "maxnumf", "minnumf"] {
        compare("arith-expand", ["f32"; 3], &format!("arith.{op} %x, %y : f32"), &pairs(&edges, &edges), is_same);
    }
}

const SMALL: &str = "arith-expand{include-small-floats include-bf16}";

/// Each number of a format of up to 8 bits, and an even sample of a wider one.
fn numbers_of(ty: Type) -> Vec<Attr> {
    let width = ty.width().unwrap();
    let all = (0..1_u128 << width).step_by(if width > 8 { (1 << (width - 7)) + 1 } else { 1 });
    all.map(|bits| FloatAttr::from_bits(ty, bits).into()).collect()
}

fn narrow_formats() -> impl Iterator<Item = Type> {
    FloatKind::ALL.iter().filter(|&&kind| kind.width() < 32 && kind != FloatKind::F16).map(|&kind| Type::float(kind))
}

#[test]
fn casts_of_small_floats_are_exact() {
    for ty in narrow_formats() {
        let (name, numbers, unused) = (ty.to_string(), numbers_of(ty), [Attr::from(false)]);
        let extend = format!("arith.extf %x : {ty} to f64");
        compare(SMALL, [&name, "i1", "f64"], &extend, &pairs(&numbers, &unused), is_same);

        // Each number, each tie between two neighbours, and what lies just beside those.
        let values: Vec<f64> = numbers.iter().map(|it| it.as_f64().unwrap()).collect();
        let near = values.windows(2).flat_map(|it| [it[0], it[0].midpoint(it[1]), it[0] * 1.5, it[0] / 2.0]);
        let near = near.step_by(3).flat_map(|number| [number, number.next_up(), number.next_down()]);
        let sources: Vec<f64> = near.chain(EDGES).collect();
        let modes = ["", "downward", "upward", "toward_zero", "to_nearest_away"].map(|mode| (mode, Type::F64));
        for (mode, from) in modes.into_iter().chain([("", FloatKind::F80.into())]) {
            let (truncate, calls) = (format!("arith.truncf %x {mode} : {from} to {ty}"), floats(from, &sources));
            compare(SMALL, [&from.to_string(), "i1", &name], &truncate, &pairs(&calls, &unused), is_same);
        }
    }
}

#[test]
fn arithmetic_on_small_floats_is_exact() {
    for ty in narrow_formats().filter(|&ty| ty != Type::BF16) {
        let (name, numbers) = (&*ty.to_string(), numbers_of(ty));
        let calls = pairs(&numbers, &numbers).into_iter().step_by(numbers.len() * numbers.len() / 99 * 2 + 1);
        let calls: Vec<_> = calls.collect();
        for op in ["arith.addf %x, %y", "arith.mulf %x, %y", "arith.negf %x", "math.exp %x", "math.fma %x, %y, %x"] {
            compare(SMALL, [name; 3], &format!("{op} : {ty}"), &calls, is_same);
        }
        for op in ["arith.cmpf ult, %x, %y", "math.isnormal %x"] {
            compare(SMALL, [name, name, "i1"], &format!("{op} : {ty}"), &calls, is_same);
        }
    }
}

#[test]
fn scaling_casts_are_exact() {
    let (small, edges) = (Type::float(FloatKind::F4E2M1FN), floats(Type::F32, &EDGES));
    let up = format!("arith.scaling_extf %x, %y : {small}, f32 to f32");
    let down = format!("arith.scaling_truncf %x, %y : f32, f32 to {small}");
    for passes in ["arith-expand", SMALL] {
        compare(passes, ["f4E2M1FN", "f32", "f32"], &up, &pairs(&numbers_of(small), &edges), is_same);
        compare(passes, ["f32", "f32", "f4E2M1FN"], &down, &pairs(&edges, &edges), is_same);
    }
}

#[test]
fn expansions_work_on_vectors_and_dynamic_tensors() {
    let text = "func.func @main() {
      %v = arith.constant dense<[1.5, -448.0]> : vector<2xf8E4M3FN>
      %twice = arith.addf %v, %v : vector<2xf8E4M3FN>
      vector.print %twice : vector<2xf8E4M3FN>
      %c1 = arith.constant 1 : index
      %static = arith.constant dense<[7, -7]> : tensor<2xi32>
      %t = tensor.cast %static : tensor<2xi32> to tensor<?xi32>
      %square = arith.muli %t, %t : tensor<?xi32>
      %quotients = arith.floordivsi %t, %square : tensor<?xi32>
      %last = tensor.extract %quotients[%c1] : tensor<?xi32>
      vector.print %last : i32
      return
    }";
    assert_kept(SMALL, &["floordivsi", "addf %cst"], text);
}

fn is_close(wanted: &Attr, found: &Attr) -> bool {
    is_close_at(0.0, wanted, found)
}

/// The same, but for a few units in the last place of an `f64`, measured against the larger part or `least`.
fn is_close_at(least: f64, wanted: &Attr, found: &Attr) -> bool {
    let parts = |it: &Attr| it.as_array().map_or(vec![it.clone()], <[Attr]>::to_vec);
    let (wanted, found) = (parts(wanted), parts(found));
    let scale =
        wanted.iter().filter_map(Attr::as_f64).filter(|it| it.is_finite()).fold(least, |max, it| it.abs().max(max));
    let is_near = |x: &Attr, y: &Attr| x.as_f64().zip(y.as_f64()).is_some_and(|(x, y)| (x - y).abs() <= 1e-13 * scale);
    wanted.iter().zip(&found).all(|(x, y)| is_same(x, y) || is_near(x, y))
}

#[test]
fn complex_ops_keep_their_values() {
    const PASS: &str = "convert-complex-to-standard";
    assert_kept(PASS, &["complex.mul", "complex.div"], include_str!("../../ir/complex/run.mlir"));
    for (part, huge) in [(Type::F32, 1e20), (Type::F64, 1e300)] {
        let parts = floats(part, &[&EDGES[..], &[huge, 1.0 / huge]].concat());
        let numbers: Vec<Attr> = pairs(&parts, &parts).into_iter().map(Attr::array).collect();
        let (ty, part) = (&*format!("complex<{part}>"), &*part.to_string());
        let (one, two) = (pairs(&numbers, &numbers[..1]), pairs(&numbers, &numbers));
        let two: Vec<_> = two.into_iter().step_by(29).collect();
        for op in ["add", "sub", "mul", "div"] {
            compare(PASS, [ty; 3], &format!("complex.{op} %x, %y : {ty}"), &two, is_same);
        }
        for op in ["eq", "neq"] {
            compare(PASS, [ty, ty, "i1"], &format!("complex.{op} %x, %y : {ty}"), &two, is_same);
        }
        for op in ["neg", "conj", "sign", "exp", "expm1", "log", "log1p", "sqrt", "rsqrt", "sin", "cos", "tan", "tanh"]
        {
            compare(PASS, [ty; 3], &format!("complex.{op} %x : {ty}"), &one, is_close);
        }
        for op in ["abs", "angle"] {
            compare(PASS, [ty, ty, part], &format!("complex.{op} %x : {ty}"), &one, is_close);
        }
        // These two magnify a difference in the last place of a norm, without bound for huge numbers.
        let is_moderate = |number: &Attr| {
            number.as_array().unwrap().iter().filter_map(Attr::as_f64).all(|it| !it.is_finite() || it.abs() < 30.0)
        };
        let moderate: Vec<_> = two.iter().filter(|call| call.iter().all(is_moderate)).cloned().collect();
        for op in ["pow", "atan2"] {
            compare(PASS, [ty; 3], &format!("complex.{op} %x, %y : {ty}"), &moderate, |x, y| is_close_at(1.0, x, y));
        }
        let powers = [0, 1, -1, 6, -5, -128].map(|number| Attr::int(Type::I8, number));
        compare(PASS, [ty, "i8", ty], &format!("complex.powi %x, %y : {ty}, i8"), &pairs(&numbers, &powers), is_same);
    }
}
