//! The arguments of blocks, and the terminators that leave a region.

use ods_core::prelude::*;
#[cfg(any(feature = "affine", feature = "scf"))]
use ods_core::schema::Traits;

/// The items whose entry in `keep` is true.
pub(crate) fn kept(items: &[Value], keep: &[bool]) -> Values {
    items.iter().zip(keep).filter(|&(_, &keeps)| keeps).map(|(&item, _)| item).collect()
}

/// Erases the block arguments, which are unused, whose entry in `keep` is false.
pub(crate) fn retain_arguments(ir: &mut Ir, arguments: &[Value], keep: &[bool]) {
    let dropped: Values = arguments.iter().zip(keep).filter(|&(_, &keeps)| !keeps).map(|(&it, _)| it).collect();
    ir.erase_arguments(&dropped);
}

/// The terminators of `blocks` that return to the op around.
#[cfg(any(feature = "affine", feature = "scf"))]
pub(crate) fn returns(ir: &Ir, blocks: impl Iterator<Item = Block>) -> Vec<Op> {
    blocks.filter_map(|block| ir.last_op(block)).filter(|&end| ir.schema(end).has(Traits::RETURN_LIKE)).collect()
}

/// Checks that it is known which terminators of `region` return to the op around.
#[cfg(any(feature = "affine", feature = "scf"))]
pub(crate) fn check_known_exits(ir: &Ir, region: Region) -> Check {
    for block in ir.blocks(region) {
        let end = ir.last_op(block).ok_or("a block has no terminator")?;
        let (returns, branches) = (ir.schema(end).has(Traits::RETURN_LIKE), ir.successor_count(end) > 0);
        ensure!(
            returns != branches || ir.is::<crate::ub::UnreachableOp>(end),
            "it is not known where '{}' goes",
            ir.op_name(end)
        );
    }
    Ok(())
}
