//! What passes ask of any op: what it does to memory, and what its results are known to be.

pub(crate) mod calls;
mod effects;
mod flow;
mod fold;

pub use calls::{CallLike, Callable};
pub use effects::{Effect, MemoryEffects, Speculation};
pub use flow::Transfer;
