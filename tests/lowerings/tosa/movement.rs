//! Cases of the ops that move elements or reduce an axis, and of branches and loops.

use ods_core::DenseElementsAttr;
use ods_core::prelude::*;

use super::Family;
use super::case::{BYTE_FLOATS, Case, Draw, Dynamic, INTEGERS, NUMBERS, Operand, list};

pub const FAMILIES: &[Family] = &[
    (&["reverse"], reverse),
    (&["transpose"], transpose),
    (&["reshape"], reshape),
    (&["slice"], slice),
    (&["tile"], tile),
    (&["pad"], pad),
    (&["concat"], concat),
    (&["gather", "scatter"], rows),
    (&["reduce_all", "reduce_any"], |c| reduce(c, Type::I1, Draw::Any, "")),
    (&["reduce_sum", "reduce_product"], |c| {
        c.is_exact = false;
        reduce(c, c.element(&NUMBERS), Draw::Any, "");
    }),
    (&["reduce_max", "reduce_min", "argmax"], |c| {
        let (element, attrs) = (c.in_turn_or(&NUMBERS, &BYTE_FLOATS), format!(", {}", c.nan_mode()));
        reduce(c, element, Draw::Any, &attrs);
    }),
    (&["cond_if"], cond_if),
    (&["while_loop"], while_loop),
];

fn any_input(c: &mut Case) -> (Operand, Vec<i64>, Type) {
    let (shape, element) =
        (c.shape(1..=4), c.in_turn_or(&[Type::F32, Type::I8, Type::I1, Type::F16, Type::I32], &BYTE_FLOATS));
    (c.input(&shape, element, Draw::Any), shape, element)
}

fn reverse(c: &mut Case) {
    let (input, shape, element) = any_input(c);
    let attrs = format!("axis = {} : i32", c.rng.usize(..shape.len()));
    c.finish(&[input], &attrs, &shape, element);
}

fn transpose(c: &mut Case) {
    let (input, shape, element) = any_input(c);
    let mut perms: Vec<usize> = (0..shape.len()).collect();
    c.rng.shuffle(&mut perms);
    let shape: Vec<i64> = perms.iter().map(|&dim| shape[dim]).collect();
    c.finish(&[input], &format!("perms = array<i32: {}>", list(perms)), &shape, element);
}

/// The same factors, shuffled and multiplied in other groups.
fn reshape(c: &mut Case) {
    let (mut factors, element) = (c.shape(0..=4), c.element(&NUMBERS));
    let input = c.input(&factors, element, Draw::Any);
    if c.rng.bool() {
        factors.push(1);
    }
    c.rng.shuffle(&mut factors);
    let mut shape: Vec<i64> = factors.chunk_by(|_, _| c.rng.bool()).map(|group| group.iter().product()).collect();
    if shape == [1] && c.rng.bool() {
        shape.clear();
    }
    let mut sizes = shape.clone();
    if !sizes.is_empty() && c.rng.bool() {
        sizes[c.rng.usize(..shape.len())] = -1;
    }
    let sizes = c.const_shape(&sizes);
    c.finish(&[input, sizes], "", &shape, element);
}

fn slice(c: &mut Case) {
    let (input, whole, element) = any_input(c);
    let starts: Vec<i64> = whole.iter().map(|&size| c.rng.i64(0..size)).collect();
    let rests: Vec<i64> = whole.iter().zip(&starts).map(|(size, start)| size - start).collect();
    let shape: Vec<i64> = rests.iter().map(|&rest| c.rng.i64(1..=rest)).collect();
    let sizes: Vec<i64> =
        shape.iter().zip(rests).map(|(&size, rest)| if size == rest && c.rng.bool() { -1 } else { size }).collect();
    let operands = [input, c.const_shape(&starts), c.const_shape(&sizes)];
    c.finish(&operands, "", &shape, element);
}

fn tile(c: &mut Case) {
    let (input, shape, element) = any_input(c);
    let multiples = c.numbers(shape.len(), 1..=if shape.len() < 3 { 3 } else { 2 });
    let shape: Vec<i64> = shape.iter().zip(&multiples).map(|(size, multiple)| size * multiple).collect();
    let multiples = c.const_shape(&multiples);
    c.finish(&[input, multiples], "", &shape, element);
}

fn pad(c: &mut Case) {
    let (input, shape, element) = any_input(c);
    let padding = c.numbers(2 * shape.len(), 0..=if shape.len() < 3 { 3 } else { 1 });
    let shape: Vec<i64> = shape.iter().zip(padding.chunks(2)).map(|(size, pad)| pad[0] + size + pad[1]).collect();
    let operands = [input, c.const_shape(&padding), c.setting(&[1], element, Draw::Any)];
    c.finish(&operands, "", &shape, element);
}

fn concat(c: &mut Case) {
    let (first, mut shape, element) = any_input(c);
    let (axis, mut inputs) = (c.rng.usize(..shape.len()), vec![first]);
    for _ in 0..c.rng.usize(..3) {
        let mut part = shape.clone();
        part[axis] = c.rng.i64(1..=3);
        shape[axis] += part[axis];
        inputs.push(c.input(&part, element, Draw::Any));
    }
    c.finish(&inputs, &format!("axis = {axis} : i32"), &shape, element);
}

/// A `scatter` may not write a row twice.
fn rows(c: &mut Case) {
    let (whole, element) = (c.shape(3..=3), c.element(&NUMBERS));
    let values = c.input(&whole, element, Draw::Any);
    let picked = [whole[0], c.rng.i64(1..=if c.op == "gather" { 5 } else { whole[1] }), whole[2]];
    if c.op == "gather" {
        let indices = c.input(&picked[..2], Type::I32, Draw::Within(0..=whole[1] - 1));
        return c.finish(&[values, indices], "", &picked, element);
    }
    let mut indices = Vec::new();
    for _ in 0..whole[0] {
        let mut rows: Vec<i64> = (0..whole[1]).collect();
        c.rng.shuffle(&mut rows);
        indices.extend(&rows[..picked[1] as usize]);
    }
    let indices = DenseElementsAttr::from_i64s(Type::tensor(&picked[..2], Type::I32), &indices).unwrap();
    let ty = c.ty(&picked[..2], Type::I32);
    let operands = [values, c.given(ty, indices), c.input(&picked, element, Draw::Any)];
    c.finish(&operands, "", &whole, element);
}

fn reduce(c: &mut Case, element: Type, draw: Draw, more_attrs: &str) {
    let mut shape = c.shape(1..=4);
    let (input, axis) = (c.input(&shape, element, draw), c.rng.usize(..shape.len()));
    let attrs = format!("axis = {axis} : i32{more_attrs}");
    if c.op == "argmax" {
        shape.remove(axis);
        return c.finish(&[input], &attrs, &shape, Type::I32);
    }
    shape[axis] = 1;
    c.finish(&[input], &attrs, &shape, element);
}

/// A tensor that regions pass around, and its type.
fn carried(c: &mut Case, shape: &[i64], element: Type) -> (String, Type) {
    c.only_batch_is_dynamic();
    (c.input(shape, element, Draw::Finite).name, c.ty(shape, element))
}

fn cond_if(c: &mut Case) {
    let (shape, element) = (c.shape(0..=3), c.element(&NUMBERS));
    let [(x, ty), (y, _)] = [(); 2].map(|()| carried(c, &shape, element));
    c.dynamic = Dynamic::None;
    let ones = vec![1; c.rng.usize(..3)];
    let Operand { name: condition, ty: condition_type } = c.input(&ones, Type::I1, Draw::Any);
    let [then, otherwise] = ["add", "sub"].map(|op| {
        format!("{{ ^bb0(%x: {ty}, %y: {ty}): %z = tosa.{op} %x, %y : ({ty}, {ty}) -> {ty} tosa.yield %z : {ty} }}")
    });
    let types = format!("({condition_type}, {ty}, {ty}) -> {ty}");
    c.finish_as(&format!("\"tosa.cond_if\"({condition}, {x}, {y}) ({then}, {otherwise}) : {types}"), &[ty]);
}

/// Doubles a tensor while it counts down.
fn while_loop(c: &mut Case) {
    let (shape, element) = (c.shape(0..=3), c.element(&INTEGERS));
    let (start, ty) = carried(c, &shape, element);
    c.dynamic = Dynamic::None;
    let ones = vec![1; c.rng.usize(..2)];
    let [count, one] = [0..=4, 1..=1].map(|range| c.input(&ones, Type::I32, Draw::Within(range)).name);
    let (int, boolean) = (Type::tensor(&ones, Type::I32), Type::tensor(&ones, Type::I1));
    let arguments = format!("^bb0(%x: {ty}, %left: {int}, %one: {int}):");
    let types = format!("{ty}, {int}, {int}");
    let op = format!(
        "\"tosa.while_loop\"({start}, {count}, {one}) ({{ {arguments}
           %goes_on = tosa.greater_equal %left, %one : ({int}, {int}) -> {boolean}
           tosa.yield %goes_on : {boolean}
         }}, {{ {arguments}
           %twice = tosa.add %x, %x : ({ty}, {ty}) -> {ty}
           %fewer = tosa.sub %left, %one : ({int}, {int}) -> {int}
           tosa.yield %twice, %fewer, %one : {types}
         }}) : ({types}) -> ({types})"
    );
    c.finish_as(&op, &[ty, int, int]);
}
