//! Compiles IR to machine code with Cranelift, and runs it or writes an object file.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::{arith, func};
//! use ods_native::Compiler;
//!
//! let mut ir = Ir::new();
//! let module = ods_core::builtin::module(&mut Builder::new(&mut ir), |b| {
//!     func::func(b, "square", [Type::I32], |b, x| arith::muli(b, x[0], x[0]));
//! });
//! let code = Compiler::new().load(&mut ir, module)?;
//! let square = code.function::<(i32,), i32>("square")?;
//! // SAFETY: the function touches no memory.
//! assert_eq!(unsafe { square.call((7,)) }?, 49);
//! # Ok::<(), Diagnostics>(())
//! ```
//!
//! A module takes three steps: it is lowered to the `llvm` dialect, [`Legalize`] rewrites what Cranelift has no
//! instruction for, and each op that is left becomes an instruction or a few.

/// Whether an op is one of several: `is!(ir, op, AddOp | SubOp)`.
macro_rules! is {
    ($ir:expr, $op:expr, $($handle:ident)|+) => {
        ($($ir.is::<$handle>($op))||+)
    };
}

/// Returns the entry of a table for the kind of an op, or else gives `None`.
macro_rules! by_op {
    ($ir:expr, $op:expr, { $($handle:ident => $entry:expr),* $(,)? }) => {{
        $(if $ir.is::<$handle>($op) {
            return Some($entry);
        })*
        None
    }};
}

mod compiler;
mod emit;
mod kernels;
mod layout;
mod legalize;
mod loaded;
mod products;
mod specialize;

use ods_core::pass::{PassDef, Passes};
use ods_core::prelude::*;

pub use compiler::Compiler;
pub use legalize::Legalize;
pub use loaded::{Array, Code, Ending, External, Function, Parameter, Parameters, Returned, Returns, Scalar};

/// These passes, and `legalize-for-native`.
pub fn with_passes(passes: Passes) -> Passes {
    passes.with(PassDef::new("legalize-for-native", "Leave only the llvm ops that Cranelift has", Legalize))
}

/// The ops that stand directly in a module.
fn children(ir: &Ir, module: Op) -> Vec<Op> {
    ir.regions(module).into_iter().flat_map(|region| ir.blocks(region)).flat_map(|block| ir.ops(block)).collect()
}

fn members<H: OpHandle>(ir: &Ir, module: Op) -> Vec<H> {
    children(ir, module).into_iter().filter_map(|op| ir.cast(op)).collect()
}

/// The low 128 bits of a number.
fn bits_of(number: &Attr) -> Option<u128> {
    match number {
        Attr::Integer(integer) => match integer.to_i64() {
            Some(small) => Some(small as u128),
            None => (integer.to_big() & ods_core::BigInt::from(u128::MAX)).try_into().ok(),
        },
        Attr::Float(float) => Some(float.bits()),
        _ => None,
    }
}

/// The value of an integer constant, read as unsigned.
fn known_integer(ir: &Ir, value: Value) -> Option<u128> {
    let constant = ir.cast::<ods_llvm::llvm::ConstantOp>(ir.defining_op(value)?)?;
    let width = ir.type_of(value).as_integer().and(ir.type_of(value).width()).filter(|it| (1..=128).contains(it))?;
    Some(bits_of(&constant.value(ir))? & u128::MAX >> (128 - width))
}
