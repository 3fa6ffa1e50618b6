//! `--strip-debuginfo`.

use super::{Pass, PassContext};
use crate::{Diagnostics, Ir, Location, Op};

/// Makes the location of an op unknown, and of each op and block argument inside it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StripDebugInfo;

impl Pass for StripDebugInfo {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        let ops: Vec<Op> = [root].into_iter().chain(ir.descendants(root)).collect();
        for op in ops {
            ir.set_location(op, Location::default());
            let blocks = ir.regions(op).into_iter().flat_map(|region| ir.blocks(region));
            for argument in blocks.flat_map(|block| ir.arguments(block)).collect::<Vec<_>>() {
                ir.set_argument_location(argument, Location::default());
            }
        }
        Ok(())
    }
}
