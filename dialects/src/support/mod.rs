//! The interfaces through which your own ops take part in the passes, and the types that several dialects' ops take.

// Every dialect may import this folder, so it imports none.

pub mod buffers;
pub mod calls;
pub mod loops;
pub mod mixed;
pub mod reassociation;
pub mod result_sizes;
pub mod slice;

#[doc(hidden)]
pub mod graphs;
#[doc(hidden)]
pub mod sizes;
