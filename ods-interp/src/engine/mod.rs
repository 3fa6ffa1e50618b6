//! Turns functions into slots and steps, and runs those. It knows no dialect.

mod body;
mod compiler;
mod frame;
mod liveness;
mod program;

pub(crate) use body::WordStep;
pub use body::{Body, Step};
pub use compiler::{Compiler, Interpret};
pub use frame::{Frame, Slot};
pub(crate) use program::{Limits, Program};
