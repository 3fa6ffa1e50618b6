//! `--linalg-generalize-named-ops`.

use ods_core::prelude::*;
use ods_core::rewrite::Conversion;

use super::as_structured;
use crate::linalg::GenericOp;

/// The pass that applies [`generalize`] to every structured op.
pub fn to_generic() -> Conversion {
    let mut conversion = Conversion::new();
    conversion.legal::<GenericOp>().add(generalize);
    conversion
}

/// Replaces a structured op by the `linalg.generic` that has its maps, loops and body.
pub fn generalize(op: Op, b: &mut Builder<'_>) -> Rewrite {
    ensure!(!b.is::<GenericOp>(op), "it is generic already");
    let named = as_structured(op, b)?;
    let generic =
        GenericOp::builder(named.inputs(b), named.inits(b), named.indexing_maps(b), named.iterator_types(b)).build(b);
    let (body, region) = (named.body(b), generic.region(b));
    b.move_block(body, region);
    b.replace(op, generic.result_tensors(b));
    Ok(())
}
