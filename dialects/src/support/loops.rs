//! The interfaces of loops, and of the ops that gather what parallel iterations computed.

use ods_core::prelude::*;

use super::mixed::Mixed;

/// The values that one induction variable takes: from `lower` to below `upper`, `step` apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoopRange {
    /// The first value.
    pub lower: Mixed,
    /// The bound that all values are below.
    pub upper: Mixed,
    /// The distance between two values.
    pub step: Mixed,
    /// Whether the three are read as unsigned.
    pub is_unsigned: bool,
}

impl LoopRange {
    /// A range of signed numbers.
    pub fn new(lower: impl Into<Mixed>, upper: impl Into<Mixed>, step: impl Into<Mixed>) -> Self {
        Self { lower: lower.into(), upper: upper.into(), step: step.into(), is_unsigned: false }
    }

    /// How many values there are, if that is known.
    pub fn trip_count(self, ir: &Ir) -> Option<u64> {
        if self.lower == self.upper {
            return Some(0);
        }
        let length = self.number(self.upper, ir)? - self.number(self.lower, ir)?;
        if length <= 0 {
            return Some(0);
        }
        let step = self.number(self.step, ir).filter(|&step| step > 0)?;
        u64::try_from((length + step - 1) / step).ok()
    }

    /// Whether one step past the last value may not fit `ty`, the type of the induction variable.
    pub fn may_wrap(self, ir: &Ir, ty: Type) -> bool {
        // The constants that are known here have 64 bits at most, so all much wider types behave alike.
        let bits = ty.width().unwrap_or(64).min(100).saturating_sub(u32::from(!self.is_unsigned));
        let greatest = (1_i128 << bits) - 1;
        let Some(step) = self.number(self.step, ir).filter(|&step| step > 0) else { return true };
        let last = match (self.number(self.lower, ir), self.trip_count(ir)) {
            (_, Some(0)) => return false,
            (Some(first), Some(count)) => first + i128::from(count - 1) * step,
            _ => self.number(self.upper, ir).unwrap_or(greatest) - 1,
        };
        last + step > greatest
    }

    fn number(self, bound: Mixed, ir: &Ir) -> Option<i128> {
        let Mixed::Dynamic(value) = bound else { return bound.as_static().map(i128::from) };
        let Attr::Integer(number) = ir.constant(value)? else { return None };
        match self.is_unsigned {
            true => number.to_u64().map(i128::from),
            false if number.ty() == Type::I1 => Some(-i128::from(!number.is_zero())),
            false => number.to_i64().map(i128::from),
        }
    }
}

/// The interface of an op that runs its regions again and again: `ir.interface::<dyn LoopLike>(op)`.
pub trait LoopLike {
    /// The regions that are repeated.
    fn loop_regions(&self, ir: &Ir) -> List<Region>;

    /// The block arguments that count the iterations.
    fn induction_variables(&self, _ir: &Ir) -> Values {
        Values::new()
    }

    /// The range of each induction variable, if each bound is one number or one value.
    fn ranges(&self, _ir: &Ir) -> Option<List<LoopRange>> {
        None
    }

    /// What the carried values, or the reductions, start as.
    fn initial_values(&self, _ir: &Ir) -> Values {
        Values::new()
    }

    /// The block arguments that hold the carried values: by default, those of the first region after the induction
    /// variables.
    fn carried_arguments(&self, ir: &Ir) -> Values {
        let arguments = self.loop_regions(ir).first().and_then(|&region| Some(ir.arguments(ir.entry_block(region)?)));
        arguments.into_iter().flatten().skip(self.induction_variables(ir).len()).collect()
    }

    /// What the carried values are in the next iteration. Parallel loops have none.
    fn yielded_values(&self, _ir: &Ir) -> Values {
        Values::new()
    }

    /// How many iterations there are in all, if that is known.
    fn trip_count(&self, ir: &Ir) -> Option<u64> {
        let counts: List<Option<u64>> = self.ranges(ir)?.iter().map(|range| range.trip_count(ir)).collect();
        if counts.contains(&Some(0)) {
            return Some(0);
        }
        counts.into_iter().try_fold(1_u64, |product, count| product.checked_mul(count?))
    }
}

/// The interface of an op that may stand in `scf.forall.in_parallel`.
pub trait ParallelCombining {
    /// The shared tensors that it writes a part of.
    fn destinations(&self, ir: &Ir) -> Values;

    /// Builds ordinary ops that make the same write to `tensors`, which stand for its destinations, and gives the
    /// changed tensors. Without this, the loop around is neither inlined nor made sequential.
    fn build_sequential(&self, _b: &mut Builder<'_>, _tensors: &[Value]) -> Option<Values> {
        None
    }
}
