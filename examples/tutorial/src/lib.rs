//! A language of integers modulo a number.

pub mod lower;

use ods_core::prelude::*;

/// Arithmetic modulo a number.
#[derive(Dialect)]
#[dialect(name = "ring", types(Int), ops(Wrap, Unwrap, Add, Mul, Pow))]
pub struct Ring;

/// An integer below `modulus`. The product of two fits in 64 bits.
#[derive(Type, Clone, Copy, Debug, PartialEq)]
#[ty(dialect = Ring)]
pub struct Int {
    #[param(range(2..=4294967296))]
    pub modulus: i64,
}

/// The remainder of an unsigned integer.
#[derive(Op)]
#[op(dialect = Ring, traits(pure))]
#[op(format = "$input attr-dict `:` qualified(type($output))")]
pub struct Wrap {
    #[operand(i64)]
    pub input: Value,
    #[result(Int)]
    pub output: Value,
}

/// A remainder as a plain integer.
#[derive(Op)]
#[op(dialect = Ring, traits(pure))]
#[op(format = "$input attr-dict `:` qualified(type($input))")]
pub struct Unwrap {
    #[operand(Int)]
    pub input: Value,
    #[result(i64)]
    pub output: Value,
}

/// Adds two remainders.
#[derive(Op)]
#[op(dialect = Ring, traits(pure, commutative), canonicalize(factor))]
#[op(format = "$lhs `,` $rhs attr-dict `:` qualified(type($lhs))")]
pub struct Add {
    #[operand(Int)]
    pub lhs: Value,
    #[operand(same(lhs))]
    pub rhs: Value,
    #[result(same(lhs))]
    pub sum: Value,
}

/// Multiplies two remainders.
#[derive(Op)]
#[op(dialect = Ring, traits(pure, commutative))]
#[op(format = "$lhs `,` $rhs attr-dict `:` qualified(type($lhs))")]
pub struct Mul {
    #[operand(Int)]
    pub lhs: Value,
    #[operand(same(lhs))]
    pub rhs: Value,
    #[result(same(lhs))]
    pub product: Value,
}

/// Raises a remainder to a power.
#[derive(Op)]
#[op(dialect = Ring, traits(pure), canonicalize(first_power, square))]
#[op(format = "$base `to` $exponent attr-dict `:` qualified(type($base))")]
pub struct Pow {
    #[operand(Int)]
    pub base: Value,
    #[attr(range(0..))]
    pub exponent: i64,
    #[result(same(base))]
    pub power: Value,
}

rewrite! {
    factor: add(mul(x, y), mul(x, z)) => mul(x, add(y, z));
    first_power: pow(x, exponent = 1) => x;
    square: pow(x, exponent = 2) => mul(x, x);
}
