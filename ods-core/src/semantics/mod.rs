//! What passes ask of any op: what it does to memory, whether it can trap, and what its results are known to be.

pub(crate) mod calls;
mod effects;
mod flow;
mod fold;
mod masking;
mod speculation;

pub use calls::{CallLike, Callable};
pub use effects::{Effect, MemoryEffects};
pub use flow::Transfer;
pub use masking::Masking;
pub use speculation::Speculation;
