//! Verifier rules that several dialects have.

use ods_core::prelude::*;

/// The op's `what` have the types of `model`.
pub(crate) fn same_types(what: &str, found: &[Type], model: &str, wanted: &[Type]) -> Check {
    ensure!(found.len() == wanted.len(), "has {} {what}, but {model} are {}", found.len(), wanted.len());
    for (place, (found, wanted)) in found.iter().zip(wanted).enumerate() {
        ensure!(found == wanted, "has {found} at #{place} of its {what}, but {model} have {wanted}");
    }
    Ok(())
}
