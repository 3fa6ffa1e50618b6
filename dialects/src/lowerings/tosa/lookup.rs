//! The ops that take indices from a tensor.

use ods_core::prelude::*;

use super::cast::convert;
use super::lowering::Lowered;
use super::number::{Number, element_type};
use super::{loops, sizes};
use crate::arith::ToValue;
use crate::shapes::shape_of;
use crate::{arith, scf, tensor, tosa};

pub(super) fn table(op: tosa::TableOp, b: &mut Builder<'_>) -> Lowered {
    let (input, table) = (op.input1(b), op.table(b));
    let (key, entry) = (element_type(b, input), element_type(b, table));
    let interpolates = key == Type::I16 && entry == Type::I16;
    ensure!(interpolates || key == Type::I8, "it is defined for i8, and for i16 with a table of i16");
    let needed = if interpolates { 513 } else { 256 };
    ensure!(shape_of(b, table).iter().all(|&size| size == DYNAMIC || size >= needed), "it needs {needed} entries");
    Ok(if interpolates {
        loops::map(b, input, Type::I32, |b, x| interpolate(b, table, x))
    } else {
        loops::map(b, input, entry, |b, x| entry_from_middle(b, table, x, 128))
    })
}

fn entry_from_middle(b: &mut Builder<'_>, table: Value, key: Value, middle: i64) -> Value {
    let offset = arith::index_cast(b, Type::INDEX, key);
    let index = sizes::add(b, offset, middle).to_value(b);
    loops::element(b, table, [index])
}

/// The upper 9 bits choose an entry: `(base << 7) + (next - base) * (x & 127)`.
fn interpolate(b: &mut Builder<'_>, table: Value, x: Value) -> Value {
    let (short, wide) = (Number::signed(16), Number::I32);
    let x = convert(b, x, short, wide);
    let (key, fraction) = (arith::shrsi(b, x, 7), arith::andi(b, x, 127));
    let [base, next] = [256, 257].map(|middle| build!(b, convert(entry_from_middle(table, key, middle), short, wide)));
    build!(b, arith::addi(arith::shli(base, 7), arith::muli(arith::subi(next, base), fraction)))
}

/// `output[n, w, c] = values[n, indices[n, w], c]`
pub(super) fn gather(op: tosa::GatherOp, b: &mut Builder<'_>) -> Lowered {
    let (values, indices) = (op.values(b), op.indices(b));
    let ([batch, picks], channels) = (sizes::of(b, indices), tensor::size(b, values, 2));
    let inputs = [(indices, AffineMap::projection(3, [0, 1]))];
    Ok(loops::build(b, [batch, picks, channels], element_type(b, values), inputs, |b, [row]| {
        let (n, c) = (loops::index(b, 0), loops::index(b, 2));
        let row = arith::index_cast(b, Type::INDEX, row);
        loops::element(b, values, [n, row, c])
    }))
}

/// `values_out[n, indices[n, w], ..] = input[n, w, ..]`
pub(super) fn scatter(op: tosa::ScatterOp, b: &mut Builder<'_>) -> Lowered<Values> {
    let (indices, input) = (op.indices(b), op.input(b));
    let [batch, rows, channels] = sizes::of(b, input);
    Ok(scf::loop_nest(b, [0, 0], [batch, rows], [1, 1], op.values_in(b), |b, place, values| {
        let (n, w) = (place[0], place[1]);
        let target = tensor::extract(b, indices, [n, w]);
        let target = arith::index_cast(b, Type::INDEX, target);
        let row = tensor::extract_slice(b, input, mixed![n, w, 0], mixed![1, 1, channels], [1; 3]);
        tensor::insert_slice(b, row, values[0], mixed![n, target, 0], mixed![1, 1, channels], [1; 3])
    }))
}
