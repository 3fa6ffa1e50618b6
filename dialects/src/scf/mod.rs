//! Structured control flow: loops and conditionals whose bodies are regions.
//!
//! The builders take a closure for each body, and add the terminator. A closure returns the values to yield, or `()`.
//! If it returns a `Result` of those, so does the builder.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::{arith, func, scf};
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let power = func::func(b, "power", [Type::F32, Type::INDEX], |b, args| {
//!     let one = arith::constant(b, 1.0_f32);
//!     scf::for_loop(b, 0, args[1], 1, [one], |b, _, product| arith::mulf(b, product[0], args[0]))
//! });
//! assert!(b.verify(power).is_ok());
//! ```

mod choices;
mod conditionals;
mod for_loop;
mod forall;
mod parallel;
mod ranges;
mod simplify;
mod simplify_loops;
mod while_loop;

use ods_core::prelude::*;

pub use conditionals::*;
pub use for_loop::*;
pub use forall::*;
pub use parallel::*;
pub(crate) use simplify::splice_region;
pub(crate) use simplify_loops::{inline_forall_iteration, make_sequential, replace_by_nest};
pub use while_loop::*;

/// Structured control flow.
#[derive(Dialect, Clone, Copy, Debug)]
#[dialect(ops(Condition, ExecuteRegion, For, Forall, If, IndexSwitch, InParallel, Parallel, Reduce, ReduceReturn))]
#[dialect(ops(While, Yield), depends(crate::arith::ArithDialect, crate::cf::CfDialect))]
pub struct ScfDialect;

/// Ends a body, and hands values to the next iteration or to the results of the op around it.
#[derive(Op, Clone, Debug)]
#[op(dialect = ScfDialect, traits(pure, return_like), parent(ExecuteRegion, For, If, IndexSwitch, While))]
#[op(interfaces(ods_core::Choosing))]
#[op(format = "attr-dict ($results^ `:` type($results))?")]
#[non_exhaustive]
pub struct Yield {
    /// The values.
    #[operand(name = "results")]
    pub values: Vec<Value>,
}
