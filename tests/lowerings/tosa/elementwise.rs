//! Cases of the ops that compute each element from those at its place.

use ods_core::DenseElementsAttr;
use ods_core::prelude::*;

use super::Family;
use super::case::{BYTE_FLOATS, Case, Draw, Dynamic, FLOATS, INTEGERS, NUMBERS, Operand};

pub const FAMILIES: &[Family] = &[
    (&["abs", "identity"], |c| unary(c, &NUMBERS)),
    (&["ceil", "floor", "reciprocal"], |c| unary(c, &FLOATS)),
    (&["bitwise_not", "clz"], |c| unary(c, &INTEGERS)),
    (&["logical_not"], |c| unary(c, &[Type::I1])),
    (&["cos", "erf", "exp", "log", "rsqrt", "sigmoid", "sin", "tanh"], |c| {
        c.is_exact = false;
        unary(c, &FLOATS);
    }),
    (&["add", "sub"], |c| binary(c, &NUMBERS, "")),
    (&["bitwise_and", "bitwise_or", "bitwise_xor"], |c| binary(c, &INTEGERS, "")),
    (&["logical_and", "logical_or", "logical_xor"], |c| binary(c, &[Type::I1], "")),
    (&["maximum", "minimum"], |c| {
        let attrs = c.nan_mode();
        binary(c, &NUMBERS, &attrs);
    }),
    (&["pow"], |c| {
        c.is_exact = false;
        binary(c, &FLOATS, "");
    }),
    (&["equal", "greater", "greater_equal"], comparison),
    (&["arithmetic_right_shift", "logical_left_shift", "logical_right_shift"], shift),
    (&["intdiv"], intdiv),
    (&["mul"], mul),
    (&["select"], select),
    (&["negate"], negate),
    (&["clamp"], clamp),
    (&["table"], table),
    (&["cast"], cast),
    (&["rescale"], rescale),
    (&["apply_scale"], apply_scale),
];

/// Operands of which each has some sizes of 1, and the shape that they broadcast to.
fn broadcasting<const N: usize>(c: &mut Case, operands: [(Type, Draw); N]) -> ([Operand; N], Vec<i64>) {
    let full = c.shape(0..=4);
    let mut widest = vec![1; full.len()];
    let operands = operands.map(|(element, draw)| {
        let shape: Vec<i64> = full.iter().map(|&size| c.pick(&[size, size, 1])).collect();
        widest.iter_mut().zip(&shape).for_each(|(widest, &size)| *widest = size.max(*widest));
        c.input(&shape, element, draw)
    });
    (operands, widest)
}

fn unary(c: &mut Case, elements: &[Type]) {
    let element = c.element(elements);
    let (input, shape) = broadcasting(c, [(element, Draw::Any)]);
    c.finish(&input, "", &shape, element);
}

fn binary(c: &mut Case, elements: &[Type], attrs: &str) {
    let element = c.element(elements);
    let (inputs, shape) = broadcasting(c, [(element, Draw::Any), (element, Draw::Any)]);
    c.finish(&inputs, attrs, &shape, element);
}

fn comparison(c: &mut Case) {
    let element = c.element(&NUMBERS);
    let draw = if c.rng.bool() { Draw::Any } else { Draw::Within(-1..=1) };
    let (inputs, shape) = broadcasting(c, [(element, draw.clone()), (element, draw)]);
    c.finish(&inputs, "", &shape, Type::I1);
}

fn shift(c: &mut Case) {
    let element = c.element(&INTEGERS);
    let amounts = Draw::Within(0..=i64::from(element.width().unwrap()) - 1);
    let (inputs, shape) = broadcasting(c, [(element, Draw::Any), (element, amounts)]);
    let attrs = if c.op == "arithmetic_right_shift" { format!("round = {}", c.rng.bool()) } else { String::new() };
    c.finish(&inputs, &attrs, &shape, element);
}

fn intdiv(c: &mut Case) {
    let divisors = Draw::Within(if c.rng.bool() { 1..=1000 } else { -1000..=-2 });
    let (inputs, shape) = broadcasting(c, [(Type::I32, Draw::Any), (Type::I32, divisors)]);
    c.finish(&inputs, "", &shape, Type::I32);
}

fn mul(c: &mut Case) {
    let element = c.in_turn(&[Type::I32, Type::F32, Type::I8, Type::I32, Type::F16, Type::I16, Type::I32, Type::BF16]);
    let ([x, y], shape) = broadcasting(c, [(element, Draw::Any), (element, Draw::Any)]);
    let most = if element == Type::I32 { c.pick(&[0, 63, 63]) } else { 0 };
    let shift = c.setting(&[1], Type::I8, Draw::Within(0..=most));
    c.finish(&[x, y, shift], "", &shape, if element.is_float() { element } else { Type::I32 });
}

fn select(c: &mut Case) {
    let element = c.in_turn(&[Type::F32, Type::I8, Type::I1, Type::F16, Type::I32]);
    let (inputs, shape) = broadcasting(c, [Type::I1, element, element].map(|element| (element, Draw::Any)));
    c.finish(&inputs, "", &shape, element);
}

fn negate(c: &mut Case) {
    let element = c.element(&NUMBERS);
    let ([input], shape) = broadcasting(c, [(element, Draw::Any)]);
    let operands = [input, c.zero_point(element), c.zero_point(element)];
    c.finish(&operands, "", &shape, element);
}

fn clamp(c: &mut Case) {
    let element = c.element(&NUMBERS);
    let (input, shape) = broadcasting(c, [(element, Draw::Any)]);
    let mut bounds = [(); 2].map(|()| c.number(element, &Draw::Finite));
    bounds.sort_by_key(|bound| bound.as_i64().or(bound.as_f64().map(|bound| (4.0 * bound) as i64)));
    let attrs = format!("min_val = {}, max_val = {}, {}", bounds[0], bounds[1], c.nan_mode());
    c.finish(&input, &attrs, &shape, element);
}

fn table(c: &mut Case) {
    c.only_batch_is_dynamic();
    let (element, entries, draw, output) = if c.in_turn(&[true, false]) {
        (Type::I8, 256, Draw::Any, Type::I8)
    } else {
        (Type::I16, 513, Draw::Within(-16384..=16383), Type::I32)
    };
    let ([input], shape) = broadcasting(c, [(element, Draw::Any)]);
    let table = c.setting(&[entries], element, draw);
    c.finish(&[input, table], "", &shape, output);
}

/// The specification leaves open what integer a NaN becomes.
fn cast(c: &mut Case) {
    let types = [&NUMBERS[..], &[Type::I1, Type::I64]].concat();
    let from = c.in_turn_or(&types, &[BYTE_FLOATS[0], BYTE_FLOATS[1], Type::unsigned(8)]);
    let to = if from.is_float() && !c.is_portable && c.rng.bool() { c.pick(&BYTE_FLOATS) } else { c.pick(&types) };
    let draw = match from.is_float() && to.is_integer() {
        true if c.rng.bool() || BYTE_FLOATS.contains(&from) => Draw::Finite,
        true => Draw::Within(c.pick(&[-300, -70_000, -(1 << 32)])..=c.pick(&[300, 70_000, 1 << 32])),
        false => Draw::Any,
    };
    // A target may round a wide integer through `f32`.
    c.is_exact = from.is_float() || to != Type::BF16;
    let (input, shape) = broadcasting(c, [(from, draw)]);
    c.finish(&input, "", &shape, to);
}

/// The shifts keep the scaled values within 32 bits, as the specification asks.
fn rescale(c: &mut Case) {
    let (from, to) = (c.in_turn(&[Type::I8, Type::I16, Type::I32, Type::integer(48)]), c.pick(&INTEGERS));
    let (from_width, to_width) = (from.width().unwrap(), to.width().unwrap());
    let scale32 = from_width < 48 && c.rng.usize(..4) > 0;
    let (multiplier, scale_width) = if scale32 { (Type::I32, 32) } else { (Type::I16, 16) };
    let rounding = if scale32 { c.pick(&["SINGLE_ROUND", "DOUBLE_ROUND"]) } else { "SINGLE_ROUND" };
    let may_be_unsigned = from_width < 32 && to_width < 32;
    let (input_unsigned, output_unsigned) =
        if may_be_unsigned { c.pick(&[(false, false), (true, false), (false, true)]) } else { (false, false) };
    let (shape, per_channel) = (c.shape(1..=4), c.rng.bool());
    if per_channel {
        c.dynamic = if shape.len() == 1 { Dynamic::None } else { c.pick(&[Dynamic::None, Dynamic::Batch]) };
    }
    let channels = [if per_channel { shape[shape.len() - 1] } else { 1 }];
    let least_shift = i64::from(from_width + scale_width) - i64::from(to_width.min(28)) - 3;
    let shifts = least_shift.clamp(2, 62)..=(least_shift + 6).clamp(2, 62);
    let zero_point = |c: &mut Case, element, is_unsigned| {
        let is_middle = element == Type::I16 && is_unsigned && c.rng.bool();
        if is_middle { c.setting(&[1], element, Draw::Within(-32768..=-32768)) } else { c.zero_point(element) }
    };
    let operands = [
        c.input(&shape, from, Draw::Any),
        c.setting(&channels, multiplier, Draw::Within(0..=(1 << (scale_width - 1)) - 1)),
        c.setting(&channels, Type::I8, Draw::Within(shifts)),
        zero_point(c, from, input_unsigned),
        zero_point(c, to, output_unsigned),
    ];
    let attrs = format!(
        "scale32 = {scale32}, rounding_mode = {rounding}, per_channel = {per_channel}, \
         input_unsigned = {input_unsigned}, output_unsigned = {output_unsigned}"
    );
    c.finish(&operands, &attrs, &shape, to);
}

/// On scalars, since `mlir-runner` has no arithmetic on tensors.
fn apply_scale(c: &mut Case) {
    let shift = c.rng.i64(2..=62);
    let limit = (1 << (shift - 1).min(31)) - 1;
    let numbers = [c.rng.i64(!limit..=limit), c.rng.i64(0..=i32::MAX.into()), shift];
    let ty = Type::tensor([3], Type::I32);
    let numbers = c.given(ty, DenseElementsAttr::from_i64s(ty, &numbers).unwrap());
    for (place, name) in ["value", "multiplier", "wide_shift"].into_iter().enumerate() {
        c.line(&format!("%c{place} = arith.constant {place} : index"));
        c.line(&format!("%{name} = tensor.extract {}[%c{place}] : {ty}", numbers.name));
    }
    let rounding = c.in_turn(&["SINGLE_ROUND", "DOUBLE_ROUND"]);
    c.line("%shift = arith.trunci %wide_shift : i32 to i8");
    c.line(&format!(
        "%scaled = tosa.apply_scale %value, %multiplier, %shift {{rounding_mode = {rounding}}} : (i32, i32, i8) -> i32"
    ));
    c.finish_as("tensor.from_elements %scaled : tensor<i32>", &[Type::tensor([], Type::I32)]);
}
