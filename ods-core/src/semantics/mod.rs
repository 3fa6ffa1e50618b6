//! What passes ask of any op: what it does to memory, and what its results are known to be.

mod effects;
mod fold;

pub use effects::{Effect, MemoryEffects, Speculation};
