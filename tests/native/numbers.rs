//! Single ops on edge values, against big integers and against the rounding of `FloatAttr`.

use ods_core::prelude::*;
use ods_core::{BigInt, FloatAttr};

use super::load;

/// Compiles each body, which computes `%r` of type `result` from `%x` and `%y` of type `ty`, and hands it to `check`.
fn with_functions(ty: &str, bodies: &[(String, String)], check: impl Fn(usize, &dyn Fn(u128, u128) -> u128)) {
    let function = |(index, (body, result)): (usize, &(String, String))| {
        format!(
            "llvm.func @f{index}(%p: !llvm.ptr, %q: !llvm.ptr, %out: !llvm.ptr) {{
               %x = llvm.load %p : !llvm.ptr -> {ty}  %y = llvm.load %q : !llvm.ptr -> {ty}
               {body}
               llvm.store %r, %out : {result}, !llvm.ptr  llvm.return }}\n"
        )
    };
    let code = load(&bodies.iter().enumerate().map(function).collect::<String>());
    for index in 0..bodies.len() {
        let function = code.function::<(*const u128, *const u128, *mut u128), ()>(&format!("f{index}")).unwrap();
        check(index, &|x, y| {
            let mut result = 0;
            // SAFETY: the function touches at most the 16 bytes behind each pointer.
            unsafe { function.call((&raw const x, &raw const y, &raw mut result)) }.unwrap();
            result
        });
    }
}

fn edges(width: u32) -> Vec<u128> {
    let (mask, top) = (u128::MAX >> (128 - width), 1 << (width - 1));
    let mut random = fastrand::Rng::with_seed(width.into());
    let fixed = [0, 1, 2, 3, u128::from(width - 1), top - 1, top, top + 1, mask - 1, mask];
    fixed.into_iter().chain((0..6).map(|_| random.u128(..) >> random.u32(..128))).map(|it| it & mask).collect()
}

fn signed(bits: u128, width: u32) -> i128 {
    (bits << (128 - width)) as i128 >> (128 - width)
}

/// The exact result, unless the op is undefined for these operands. An op that checks gives whether it wrapped.
fn exact(op: &str, x_bits: u128, y_bits: u128, width: u32) -> Option<BigInt> {
    let is_signed = op.starts_with('s') && op != "shl" || op == "ashr";
    let value = |bits| if is_signed { BigInt::from(signed(bits, width)) } else { BigInt::from(bits) };
    let (x, y, zero, size) = (value(x_bits), value(y_bits), BigInt::from(0), BigInt::from(1) << width);
    let lowest = if is_signed { -(&size >> 1_u32) } else { zero.clone() };
    let highest: BigInt = &lowest + &size - 1;
    let clamp = |it: BigInt| it.clamp(lowest.clone(), highest.clone());
    let wraps = |it: BigInt| BigInt::from(clamp(it.clone()) != it);
    let (shift, divides) = ((y_bits < width.into()).then_some(y_bits as u32), y != zero && &x / &y <= highest);
    Some(match op {
        "add" => x + y,
        "sub" => x - y,
        "mul" => x * y,
        "udiv" | "sdiv" => divides.then(|| x / y)?,
        "urem" | "srem" => divides.then(|| x % y)?,
        "shl" => x << shift?,
        "lshr" | "ashr" => x >> shift?,
        "smax" => x.max(y),
        "umin" => x.min(y),
        "sadd.sat" | "uadd.sat" => clamp(x + y),
        "ssub.sat" | "usub.sat" => clamp(x - y),
        "sshl.sat" | "ushl.sat" => clamp(x << shift?),
        "smul.with.overflow" | "umul.with.overflow" => wraps(x * y),
        "ctpop" => x_bits.count_ones().into(),
        "ctlz" => (x_bits.leading_zeros() + width - 128).into(),
        "cttz" => x_bits.trailing_zeros().min(width).into(),
        "bitreverse" => (x_bits.reverse_bits() >> (128 - width)).into(),
        "fshl" => (((x << width) + y) << (y_bits % u128::from(width)) as u32) >> width,
        _ => unreachable!("{op}"),
    })
}

#[test]
fn integers_of_any_width_compute_exactly() {
    let plain = ["add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr"];
    let intrinsics = [
        "smax",
        "umin",
        "sadd.sat",
        "uadd.sat",
        "ssub.sat",
        "usub.sat",
        "sshl.sat",
        "ushl.sat",
        "smul.with.overflow",
        "umul.with.overflow",
        "ctpop",
        "ctlz",
        "cttz",
        "bitreverse",
        "fshl",
    ];
    let ops = [&plain[..], &intrinsics].concat();
    for width in [1, 7, 16, 33, 64, 100, 128] {
        let t = format!("i{width}");
        let body = |&op: &&str| {
            let (name, pair) = (format!("\"llvm.intr.{op}\""), format!("!llvm.struct<({t}, i1)>"));
            let text = match op {
                _ if plain.contains(&op) => format!("%r = llvm.{op} %x, %y : {t}"),
                "ctpop" | "bitreverse" => format!("%r = {name}(%x) : ({t}) -> {t}"),
                "ctlz" | "cttz" => format!("%r = {name}(%x) <{{is_zero_poison = false}}> : ({t}) -> {t}"),
                "fshl" => format!("%r = {name}(%x, %y, %y) : ({t}, {t}, {t}) -> {t}"),
                _ if op.ends_with("overflow") => {
                    let text =
                        format!("%s = {name}(%x, %y) : ({t}, {t}) -> {pair} %r = llvm.extractvalue %s[1] : {pair}");
                    return (text, "i1".into());
                }
                _ => format!("%r = {name}(%x, %y) : ({t}, {t}) -> {t}"),
            };
            (text, t.clone())
        };
        with_functions(&t, &ops.iter().map(body).collect::<Vec<_>>(), |index, run| {
            for (x, y) in edges(width).into_iter().flat_map(|x| edges(width).into_iter().map(move |y| (x, y))) {
                if let Some(wanted) = exact(ops[index], x, y, width) {
                    let wanted = wanted & BigInt::from(u128::MAX >> (128 - width));
                    assert_eq!(BigInt::from(run(x, y)), wanted, "{} of {x} and {y} in {t}", ops[index]);
                }
            }
        });
    }
}

fn cast(op: &str, from: impl std::fmt::Display, to: Type) -> (String, String) {
    (format!("%r = llvm.{op} %x : {from} to {to}"), to.to_string())
}

#[test]
fn half_floats_widen_exactly_and_round_to_even() {
    for half in [Type::F16, Type::BF16] {
        let value = |bits| FloatAttr::from_bits(half, bits).to_f64();
        let samples = || (0..0xffff).step_by(97).chain([1, 0x3ff, 0x400, 0x7bff, 0x7c00, 0x7f7f, 0x7f80, 0x8000]);
        let agree = |found: f64, wanted: f64| found.to_bits() == wanted.to_bits() || found.is_nan() && wanted.is_nan();
        with_functions(&half.to_string(), &[cast("fpext", half, Type::F64)], |_, run| {
            samples().for_each(|bits| assert!(agree(f64::from_bits(run(bits, 0) as u64), value(bits)), "{bits:#x}"));
        });
        with_functions("f64", &[cast("fptrunc", "f64", half)], |_, run| {
            let ties = samples().map(|bits| (value(bits) + value(bits + 1)) / 2.0).chain([65520.0, 1e300, 1e-300]);
            for x in ties.flat_map(|tie| [tie.next_down(), tie, tie.next_up()]) {
                let wanted = FloatAttr::new(Type::F64, x).convert(half).to_f64();
                assert!(agree(value(run(x.to_bits().into(), 0)), wanted), "{x} to {half}");
            }
        });
    }
}

#[test]
fn integers_and_floats_convert_with_one_rounding() {
    let floats = [Type::BF16, Type::F32, Type::F64];
    for width in [5, 64, 128] {
        let ty = Type::integer(width);
        let casts: Vec<_> =
            floats.iter().flat_map(|&float| ["uitofp", "sitofp"].map(|op| cast(op, ty, float))).collect();
        with_functions(&ty.to_string(), &casts, |index, run| {
            // Just above a tie of `bf16` and one of `f32`.
            let ties = [8, 24].map(|digits| (1 << 126 | 1 << (126 - digits)) >> (128 - width) | 1);
            for x in edges(width).into_iter().chain(ties) {
                let number = if index % 2 == 1 { signed(x, width).to_string() } else { x.to_string() };
                let wanted = FloatAttr::parse_decimal(floats[index / 2], &format!("{number}.0")).unwrap();
                assert_eq!(run(x, 0), wanted.bits(), "{number} by {}", casts[index].0);
            }
        });
    }
    with_functions("f64", &[cast("fptosi", "f64", Type::integer(128))], |_, run| {
        for x in [0.0, -0.9, 7.5, -1.5e19, 1.234_567_890_123e30, -1.7e38_f64] {
            assert_eq!(run(x.to_bits().into(), 0) as i128, x as i128);
        }
    });
}

#[test]
fn a_switch_of_any_size_and_width_takes_the_matching_case() {
    for width in [1, 5, 8, 17, 32, 64, 100, 128] {
        let mut values = edges(width);
        values.sort_unstable();
        values.dedup();
        fastrand::Rng::with_seed(width.into()).shuffle(&mut values);
        let body = |count| {
            let numbers: String = (0..=count).map(|it| format!("%n{it} = llvm.mlir.constant({it}) : i64\n")).collect();
            let case = |index: usize| format!("{}: ^end(%n{index} : i64)", signed(values[index], width));
            let cases = (0..count).map(case).collect::<Vec<_>>().join(", ");
            let switch = format!("llvm.switch %x : i{width}, ^end(%n{count} : i64) [{cases}]");
            (format!("{numbers} {switch} ^end(%r: i64):"), "i64".to_owned())
        };
        with_functions(&format!("i{width}"), &(0..=values.len()).map(body).collect::<Vec<_>>(), |count, function| {
            for (index, &value) in values.iter().enumerate() {
                assert_eq!(function(value, 0), index.min(count) as u128, "{value} among {count} cases of i{width}");
            }
        });
    }
}
