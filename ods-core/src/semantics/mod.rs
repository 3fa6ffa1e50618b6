//! What passes ask of any op: what it does to memory, whether it can trap, and what its results are known to be.

pub(crate) mod assume;
pub(crate) mod calls;
mod choice;
mod effect_cache;
mod effects;
mod flow;
mod fold;
mod inliner;
mod lists;
mod masking;
mod speculation;

pub use calls::{CallLike, Callable};
pub use choice::{Choosing, Way};
pub use effect_cache::EffectCache;
pub use effects::{Effect, MemoryEffects};
pub use flow::Transfer;
pub use inliner::{Exit, Inliner};
pub use masking::Masking;
pub use speculation::Speculation;
