//! Reading the bodies of structured ops.

use ods_core::prelude::*;

/// The arguments of a region's first block.
pub(crate) fn entry_arguments(ir: &Ir, region: Region) -> Values {
    ir.entry_block(region).map(|entry| ir.arguments(entry)).unwrap_or_default()
}

/// The op that ends a region's first block, if it is of this kind.
#[cfg(any(feature = "scf", feature = "tensor", feature = "tosa"))]
pub(crate) fn terminator_of<H: OpHandle>(ir: &Ir, region: Region) -> Option<H> {
    ir.cast(ir.last_op(ir.entry_block(region)?)?)
}

/// The operands of the op that ends a region's first block.
#[cfg(any(feature = "affine", feature = "memref", feature = "scf", feature = "sparse_tensor"))]
pub(crate) fn terminator_operands(ir: &Ir, region: Region) -> Values {
    ir.entry_block(region).and_then(|entry| ir.terminator(entry)).map(|end| ir.operands(end)).unwrap_or_default()
}
