//! Our macros inside the user's own, which hand each part over as a fragment.

use ods::prelude::*;

/// A dialect.
#[derive(Dialect, Debug)]
#[dialect(ops(Shift, Rotate), types(Word))]
pub struct Bits;

macro_rules! word {
    ($name:ident of $dialect:path, $field:ident: $ty:ty = $default:expr, $format:literal) => {
        /// A type.
        #[derive(Type, Debug)]
        #[ty(dialect = $dialect, format = $format)]
        pub struct $name {
            #[param(default = $default)]
            $field: $ty,
        }
    };
}

word!(Word of Bits, width: i64 = -1, "(`<` $width^ `>`)?");

macro_rules! unary {
    ($(#[$meta:meta])* $vis:vis $name:ident($input:ident: $many:ty, $constraint:ty), $most:literal, $verify:path) => {
        $(#[$meta])*
        #[derive(Op, Debug)]
        #[op(dialect = Bits, verify = $verify)]
        $vis struct $name {
            #[operand($constraint)]
            $input: $many,
            #[attr(range(0..$most), default = 1)]
            r#in: i64,
            #[result(same($input))]
            output: $many,
        }
    };
}

unary! {
    /// An op.
    pub Shift(input: Value, Word), 64, anything
}

unary! {
    #[doc = concat!("Another", " op.")]
    pub Rotate(op: Vec<Value>, i32), 32, anything
}

fn anything(_: Op, _: &Ir) -> Check {
    Ok(())
}

macro_rules! cancel {
    ($vis:vis $name:ident, $op:path, $x:ident, $amount:literal, $result:expr) => {
        rewrite! {
            /// A rule.
            $vis $name: $op($op($x), in_ = $amount) => $result;
        }
    };
}

cancel!(pub cancel_shifts, shift, x, 2, x);
