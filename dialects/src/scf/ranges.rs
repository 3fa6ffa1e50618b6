//! The ranges of the loops that have several induction variables.

use ods_core::prelude::*;

use crate::support::loops::LoopRange;

/// The ranges with these bounds and steps.
pub(super) fn zip_ranges(lower: &[Mixed], upper: &[Mixed], steps: &[Mixed]) -> List<LoopRange> {
    lower.iter().zip(upper).zip(steps).map(|((&lower, &upper), &step)| LoopRange::new(lower, upper, step)).collect()
}
