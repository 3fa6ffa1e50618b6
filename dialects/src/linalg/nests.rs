//! The nest of loops that each of this dialect's structured ops stands for.

use ods_core::prelude::*;

use super::structured::shape_of;
use super::{BroadcastOp, GenericOp, IteratorType, NamedOp, ReduceOp, Structured, StructuredOp, TransposeOp, named};

/// The map of `rank` loops to those that are not `dropped`.
fn without(rank: usize, dropped: &[i64]) -> AffineMap {
    AffineMap::projection(rank, (0..rank).filter(|&loop_| !dropped.contains(&(loop_ as i64))))
}

impl StructuredOp {
    /// The number of loops of an op that has one for each dimension of its largest operand.
    fn greatest_rank(self, ir: &Ir) -> usize {
        ir.operands(self).iter().map(|&operand| shape_of(ir, operand).len()).max().unwrap_or(0)
    }
}

impl Structured for StructuredOp {
    fn inputs(&self, ir: &Ir) -> Values {
        ir.operand_range(*self, 0..self.input_count(ir))
    }

    fn inits(&self, ir: &Ir) -> Values {
        ir.operand_range(*self, self.input_count(ir)..ir.operand_count(*self))
    }

    fn operands(&self, ir: &Ir) -> Values {
        ir.operands(*self)
    }

    fn indexing_maps(&self, ir: &Ir) -> Vec<AffineMap> {
        if let Some(op) = ir.cast::<GenericOp>(*self) {
            return op.indexing_maps(ir);
        }
        if let Some(op) = ir.cast::<NamedOp>(*self) {
            return named::indexing_maps(op, ir);
        }
        let (rank, inputs) = (self.greatest_rank(ir), self.input_count(ir));
        let mut maps = vec![AffineMap::identity(rank); ir.operand_count(*self)];
        if let Some(op) = ir.cast::<ReduceOp>(*self) {
            maps[inputs..].fill(without(rank, &op.dimensions(ir)));
        } else if let Some(op) = ir.cast::<BroadcastOp>(*self) {
            maps[0] = without(rank, &op.dimensions(ir));
        } else if let Some(op) = ir.cast::<TransposeOp>(*self) {
            let permutation = op.permutation(ir);
            let loop_of = |dimension| permutation.iter().position(|&it| it == dimension as i64);
            maps[0] = AffineMap::projection(rank, (0..rank).filter_map(loop_of));
        }
        maps
    }

    fn iterator_types(&self, ir: &Ir) -> Vec<IteratorType> {
        if let Some(op) = ir.cast::<GenericOp>(*self) {
            return op.iterator_types(ir);
        }
        if let Some(op) = ir.cast::<NamedOp>(*self) {
            return named::iterator_types(op, ir);
        }
        let reduced = ir.cast::<ReduceOp>(*self).map(|op| op.dimensions(ir)).unwrap_or_default();
        IteratorType::each(self.greatest_rank(ir), |loop_| reduced.contains(&(loop_ as i64)))
    }

    fn body(&self, ir: &Ir) -> Block {
        ir.entry_block(self.only_region(ir)).expect("a structured op that verifies has a body")
    }
}
