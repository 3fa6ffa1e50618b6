//! Facts that hold on every run, found by following control and values until nothing changes.
//!
//! An analysis is a [`Lattice`] and a transfer function for single ops. The [`Solver`] does the rest: it follows
//! branches, each op's `flow` and calls, leaves dead code out, and assumes the worst of what it cannot see.
//!
//! | Facts about | Found from | Implement | Call |
//! |---|---|---|---|
//! | Each value | Its definition | [`Forward`] | [`Solver::forward`] |
//! | Each value | Its uses | [`Backward`] | [`Solver::backward`] |
//! | Each point between ops | What ran before | [`Dense`] | [`Solver::dense_forward`] |
//! | Each point between ops | What runs after | [`Dense`] | [`Solver::dense_backward`] |
//!
//! [`Constants`] and [`Liveness`] are ready made:
//!
//! ```
//! use ods_core::dataflow::{Liveness, Solver};
//! use ods_core::prelude::*;
//!
//! let mut ir = Ir::new();
//! let text = r#"%0 = "t.source"() : () -> i32
//!               %1 = builtin.unrealized_conversion_cast %0 : i32 to index"#;
//! let module = ir.parse(Registry::new().allow_unregistered(true), text)?;
//! let source = ir.result(ir.descendants(module).next().unwrap(), 0);
//! let liveness = Solver::new(&ir, module).ask::<Liveness>()?;
//! assert!(ir.has_uses(source) && !liveness.is_live(source));
//! # Ok::<(), ods_core::Diagnostics>(())
//! ```

mod backward;
mod callees;
mod constants;
pub(crate) mod dead_values;
mod dense;
mod fixpoint;
mod forward;
mod graph;
mod layout;
mod liveness;
pub(crate) mod sccp;
mod solver;
mod sparse;
mod wiring;

pub use backward::Backward;
pub use constants::Constants;
pub use dense::{Dense, States};
pub use forward::Forward;
pub use liveness::Liveness;
pub use solver::{Solution, Solver};
pub use sparse::{Facts, ValueFacts};

/// What an analysis can know of a value, or of a point in the program.
///
/// A fact only ever grows, by [`join`](Self::join), towards [`unknown`](Self::unknown).
pub trait Lattice: Clone + PartialEq {
    /// The fact that is always true. It is given to all that the solver cannot see.
    fn unknown() -> Self;

    /// A fact that is true wherever one of the two is. The more it says, the better.
    #[must_use]
    fn join(&self, other: &Self) -> Self;

    /// Takes the place of [`join`](Self::join) where ways meet, once the fact there has changed 8 times. A lattice with
    /// long chains, such as ranges of numbers, jumps ahead here so that loops settle.
    #[must_use]
    fn widen(&self, other: &Self) -> Self {
        self.join(other)
    }
}

/// Whether something may be the case.
impl Lattice for bool {
    fn unknown() -> Self {
        true
    }

    fn join(&self, other: &Self) -> Self {
        *self || *other
    }
}

/// One exact answer, or `None` if there are several or it is unknown.
impl<T: Clone + PartialEq> Lattice for Option<T> {
    fn unknown() -> Self {
        None
    }

    fn join(&self, other: &Self) -> Self {
        if self == other { self.clone() } else { None }
    }
}
