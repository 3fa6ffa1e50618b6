//! Which way control takes, where constants decide that.

use crate::{Ir, Region};

/// Where an op sends control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Way {
    /// To its successor at this index.
    Successor(usize),
    /// Into a region: its own or, for a terminator, one of the op around it.
    Region(Region),
    /// To the end of the op or, for a terminator, of the op around it.
    Results,
    /// Nowhere: the program stops, or never gets here.
    Nowhere,
}

/// The interface of a branch, an op with a `flow` or a terminator in such an op, if it can tell which way it takes.
///
/// [`dataflow`](crate::dataflow) counts the other ways as dead code.
pub trait Choosing {
    /// The one way that it takes, or `None` if it may take several. As in a `fold` function, [`Ir::constant`] gives what
    /// is known of the operands.
    fn choose(&self, ir: &Ir) -> Option<Way>;
}
