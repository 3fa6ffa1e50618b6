//! The three shapes of IR, made with the bundled dialects' builders.

use meter::WIDTH;
use ods_core::DenseElementsAttr;
use ods_core::prelude::*;
use ods_dialects::arith::{self, CmpIPredicate};
use ods_dialects::{func, scf, tosa};

/// One function, in which each op takes the result before it and an argument.
pub fn chain(b: &mut Builder<'_>, length: usize) {
    func::func(b, "chain", [Type::I32; 3], |b, arguments| {
        let (x, y) = (arguments[1], arguments[2]);
        (0..length).fold(arguments[0], |last, index| match index % 4 {
            0 => arith::addi(b, last, x),
            1 => arith::muli(b, last, y),
            2 => arith::xori(b, last, x),
            _ => arith::subi(b, last, y),
        })
    });
}

/// A function of 16 ops, with a conditional in a loop.
pub fn function(b: &mut Builder<'_>, index: usize) {
    func::func(b, format!("f{index}"), [Type::I32, Type::I32, Type::INDEX], |b, arguments| {
        let (x, y, count) = (arguments[0], arguments[1], arguments[2]);
        let (zero, one) = (arith::constant_index(b, 0), arith::constant_index(b, 1));
        let limit = arith::constant(b, index as i32 + 2);
        let last = scf::for_loop(b, zero, count, one, [x], |b, _, carried| {
            let product = arith::muli(b, carried[0], y);
            let is_small = arith::cmpi(b, CmpIPredicate::Slt, product, limit);
            scf::if_else(b, is_small, |b| arith::addi(b, product, limit), |b| arith::xori(b, product, y))
        });
        let scaled = arith::muli(b, last[0], y);
        arith::subi(b, scaled, x)
    });
}

/// Residual layers, each with a matrix of its own.
pub fn model(b: &mut Builder<'_>, weights: &[Vec<u8>]) {
    let (row, matrix) = (Type::tensor([1, 1, WIDTH], Type::F32), Type::tensor([1, WIDTH, WIDTH], Type::F32));
    func::func(b, "model", [row], |b, arguments| {
        let zero = tosa::constant_float(b, Type::tensor([1], Type::F32), 0.0);
        weights.iter().fold(arguments[0], |input, bytes| {
            let values = DenseElementsAttr::from_bytes(matrix, bytes.as_slice()).expect("the bytes fill the matrix");
            let weights = tosa::constant(b, values);
            let product = tosa::matmul(b, input, weights, zero, zero);
            let sum = tosa::add(b, product, input);
            tosa::tanh(b, sum)
        })
    });
}
