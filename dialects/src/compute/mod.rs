//! What elementwise ops compute. One [`Kernel`] serves constant folding and the interpreter, so the two agree.
//!
//! Integer and float arithmetic is exact at every width and format. Functions such as `exp` are computed in `f64` and
//! rounded to the type, so for `f80` and `f128` they have the precision of an `f64`.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::{arith, compute::Compute};
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let x = arith::constant(b, 1_i8);
//! let kernels = arith::AddIOp::builder(x, x).build(b).kernels(b);
//! assert_eq!(kernels[0].apply(&[Attr::of(100_i8), Attr::of(100_i8)]), Ok(Attr::of(-56_i8)));
//! ```

pub(crate) mod float;
mod folding;
pub(crate) mod integer;
mod kernel;
pub(crate) mod soft;
mod undefined;
pub mod word;

use ods_core::prelude::*;

pub use folding::fold;
#[cfg(feature = "tensor")]
pub(crate) use folding::is_narrow_enough;
pub use kernel::{Kernel, Signature};
pub use undefined::Undefined;

/// The interface of an op whose results follow from its operands, element by element. An op that has it runs in the
/// interpreter, and can name [`fold`] in its definition.
pub trait Compute {
    /// A kernel for each result. Each takes one element of every operand.
    fn kernels(&self, ir: &Ir) -> Vec<Kernel>;
}

/// Implements [`Compute`] from a table of ops, each with one `FnOnce(Signature) -> Kernel` to a result.
macro_rules! computes {
    ($($handle:ident $(($op:ident, $ir:ident))? => $($make:expr),+;)*) => {$(
        impl $crate::compute::Compute for $handle {
            fn kernels(&self, ir: &ods_core::Ir) -> Vec<$crate::compute::Kernel> {
                $(let ($op, $ir) = (*self, ir);)?
                let mut signatures = $crate::compute::Signature::of(ir, *self).into_iter();
                vec![$(signatures.next().map($make).expect("the op verifies")),+]
            }
        }
    )*};
}
pub(crate) use computes;
