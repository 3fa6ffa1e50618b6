//! Lowerings of structured ops. They serve the ops of any dialect that are [`Structured`].

mod generalize;
#[cfg(all(feature = "affine", feature = "memref", feature = "scf"))]
mod loops;

use ods_core::pass::{PassDef, Passes};
use ods_core::prelude::*;

pub use generalize::{generalize, to_generic};
#[cfg(feature = "common")]
pub(super) use loops::for_each_point;
#[cfg(all(feature = "affine", feature = "memref", feature = "scf"))]
pub use loops::{lower_to_loops, to_loops};

use crate::linalg::Structured;

pub(super) fn register(passes: &mut Passes) {
    let summary = "Spell out the maps, loops and body of each structured op as a linalg.generic";
    passes.add(PassDef::new("linalg-generalize-named-ops", summary, to_generic()));
    #[cfg(all(feature = "affine", feature = "memref", feature = "scf"))]
    passes.add(PassDef::new("convert-linalg-to-loops", "Turn linalg ops on buffers into scf loops", to_loops()));
}

fn as_structured(op: Op, ir: &Ir) -> Result<Box<dyn Structured>, Diagnostic> {
    ir.interface::<dyn Structured>(op).ok_or_else(|| "it is not a structured op".into())
}
