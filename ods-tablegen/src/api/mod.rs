//! The public face: a loader, and read-only views of what it made.

mod error;
mod loader;
mod record;
mod value;

pub use self::error::Error;
pub use self::loader::Loader;
pub use self::record::{Field, Record, Records};
pub use self::value::{Dag, DagArg, List, Unresolved, Value};
