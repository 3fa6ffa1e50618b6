//! The bounds of `affine.for` and `affine.parallel`.

use ods_core::DenseElementsAttr;
use ods_core::prelude::*;

use super::{Applied, ForOp, ParallelOp, ParallelOpBuilder};
use crate::arith::AtomicRMWKind;
use crate::control::rewriting::Sequential;
use crate::control::{entry_arguments, terminator_operands};
use crate::support::loops::{LoopLike, LoopRange};

impl ForOp {
    /// The loop starts at the greatest result of this.
    pub fn lower_bound(self, ir: &Ir) -> Applied {
        Applied::new(self.lower_bound_map(ir), self.lower_bound_operands(ir))
    }

    /// The loop stays below the least result of this.
    pub fn upper_bound(self, ir: &Ir) -> Applied {
        Applied::new(self.upper_bound_map(ir), self.upper_bound_operands(ir))
    }

    /// Sets both bounds.
    pub fn set_bounds(self, ir: &mut impl AsMut<Ir>, lower: Applied, upper: Applied) {
        self.set_lower_bound_map(ir, lower.map);
        self.set_lower_bound_operands(ir, lower.operands);
        self.set_upper_bound_map(ir, upper.map);
        self.set_upper_bound_operands(ir, upper.operands);
    }
}

impl LoopLike for ForOp {
    fn loop_regions(&self, ir: &Ir) -> List<Region> {
        [self.body(ir)].into()
    }

    fn induction_variables(&self, ir: &Ir) -> Values {
        entry_arguments(ir, self.body(ir)).first().copied().into()
    }

    fn ranges(&self, ir: &Ir) -> Option<List<LoopRange>> {
        Some([range(&self.lower_bound(ir), &self.upper_bound(ir), self.step(ir))?].into())
    }

    fn initial_values(&self, ir: &Ir) -> Values {
        self.inits(ir)
    }

    fn yielded_values(&self, ir: &Ir) -> Values {
        terminator_operands(ir, self.body(ir))
    }
}

impl Sequential for ForOp {
    fn set_initial_values(self, b: &mut Builder<'_>, values: Values) {
        self.set_inits(b, values);
    }
}

impl ParallelOp {
    /// Starts to build one from a lower and an upper bound for each induction variable.
    pub fn with_bounds<'a>(
        lower: &[Applied],
        upper: &[Applied],
        steps: Vec<i64>,
        reductions: Vec<AtomicRMWKind>,
    ) -> ParallelOpBuilder<'a> {
        let (all_lower, all_upper) = (Applied::concatenate(lower), Applied::concatenate(upper));
        let operands = [&all_lower.operands[..], &all_upper.operands[..]].concat();
        Self::builder(reductions, all_lower.map, groups(lower), all_upper.map, groups(upper), steps, operands)
    }

    /// Each induction variable starts at the greatest result of its entry here.
    pub fn lower_bounds(self, ir: &Ir) -> Vec<Applied> {
        ungrouped(&self.flat_bounds(ir)[0], &self.lower_bounds_groups(ir))
    }

    /// Each induction variable stays below the least result of its entry here.
    pub fn upper_bounds(self, ir: &Ir) -> Vec<Applied> {
        ungrouped(&self.flat_bounds(ir)[1], &self.upper_bounds_groups(ir))
    }

    /// All lower bounds in one map, and all upper bounds in another.
    pub(super) fn flat_bounds(self, ir: &Ir) -> [Applied; 2] {
        let (operands, lower) = (self.map_operands(ir), self.lower_bounds_map(ir));
        let (first, rest) = operands.split_at(lower.input_count().min(operands.len()));
        [Applied::new(lower, first), Applied::new(self.upper_bounds_map(ir), rest)]
    }
}

impl LoopLike for ParallelOp {
    fn loop_regions(&self, ir: &Ir) -> List<Region> {
        [self.body(ir)].into()
    }

    fn induction_variables(&self, ir: &Ir) -> Values {
        entry_arguments(ir, self.body(ir))
    }

    fn ranges(&self, ir: &Ir) -> Option<List<LoopRange>> {
        let bounds = self.lower_bounds(ir).into_iter().zip(self.upper_bounds(ir));
        bounds.zip(self.steps(ir)).map(|((lower, upper), step)| range(&lower, &upper, step)).collect()
    }
}

fn range(lower: &Applied, upper: &Applied, step: i64) -> Option<LoopRange> {
    Some(LoopRange::new(lower.as_mixed()?, upper.as_mixed()?, step))
}

fn groups(bounds: &[Applied]) -> DenseElementsAttr {
    let sizes: Vec<i64> = bounds.iter().map(|bound| bound.map.result_count() as i64).collect();
    DenseElementsAttr::from_i64s(Type::tensor([sizes.len() as i64], Type::I32), &sizes)
        .expect("the type is made to fit")
}

fn ungrouped(all: &Applied, groups: &DenseElementsAttr) -> Vec<Applied> {
    let mut results = all.map.results().iter().cloned();
    let sizes = groups.to_i64s().unwrap_or_default();
    sizes.into_iter().map(|size| all.with_results(results.by_ref().take(size as usize))).collect()
}
