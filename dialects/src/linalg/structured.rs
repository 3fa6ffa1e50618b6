//! The one view of all structured ops.

use ods_core::prelude::*;
use ods_core::schema::Effects;
use ods_core::{Effect, MemoryEffects};

use super::{GenericOp, IteratorType, MapOp, NamedOp, ReduceOp, StructuredOp, YieldOp};
use crate::support::result_sizes::{ResultSizes, Size};

/// An op that runs its body at each point of a nest of loops.
///
/// The body takes an element of each input and then of each init, and ends with a `linalg.yield` of the inits' new
/// elements. The op has a result for each init that is a tensor.
///
/// [`StructuredOp`] stands for this dialect's ops. `ir.interface::<dyn Structured>(op)` finds those of other dialects too,
/// and is what the passes ask for. The op must verify.
pub trait Structured {
    /// The operands that it only reads. They may be scalars.
    fn inputs(&self, ir: &Ir) -> Values;

    /// The tensors or buffers that it updates.
    fn inits(&self, ir: &Ir) -> Values;

    /// For each input and then each init, the map from the loops to its indices.
    fn indexing_maps(&self, ir: &Ir) -> Vec<AffineMap>;

    /// The kind of each loop, from the outermost.
    fn iterator_types(&self, ir: &Ir) -> Vec<IteratorType>;

    /// The block that runs at each point.
    fn body(&self, ir: &Ir) -> Block;

    /// The inputs, and then the inits.
    fn operands(&self, ir: &Ir) -> Values {
        self.inputs(ir).into_iter().chain(self.inits(ir)).collect()
    }

    /// The new element of each init.
    fn yielded(&self, ir: &Ir) -> Values {
        let end = ir.last_op(self.body(ir)).and_then(|end| ir.cast::<YieldOp>(end));
        end.map(|end| end.values(ir)).unwrap_or_default()
    }

    /// Whether it works on buffers, and not on tensors.
    fn is_on_buffers(&self, ir: &Ir) -> bool {
        self.operands(ir).iter().any(|&operand| ir.type_of(operand).is_memref())
    }

    /// For each loop, the first operand that it alone indexes, and the dimension, whose size is its number of steps.
    fn loop_extents(&self, ir: &Ir) -> Vec<(Value, usize)> {
        let (operands, maps) = (self.operands(ir), self.indexing_maps(ir));
        let extents = (0..self.iterator_types(ir).len()).filter_map(|loop_| extent_of(loop_, &maps));
        extents.map(|(place, dimension)| (operands[place], dimension)).collect()
    }

    /// The number of steps of each loop, or [`DYNAMIC`].
    fn static_loop_sizes(&self, ir: &Ir) -> Vec<i64> {
        self.loop_extents(ir).into_iter().map(|(operand, dimension)| shape_of(ir, operand)[dimension]).collect()
    }
}

/// The place of the first operand that `loop_` alone indexes, and the dimension.
pub(super) fn extent_of(loop_: usize, maps: &[AffineMap]) -> Option<(usize, usize)> {
    let dimension = |map: &AffineMap| map.results().iter().position(|index| index.as_dim() == Some(loop_));
    maps.iter().enumerate().find_map(|(place, map)| Some((place, dimension(map)?)))
}

/// Whether the loops go through the elements of an operand. Any other, a vector too, is passed to the body whole.
fn is_indexed(ty: Type) -> bool {
    ty.is_ranked() && !ty.is_vector()
}

pub(super) fn shape_of(ir: &Ir, operand: Value) -> &'static [i64] {
    Some(ir.type_of(operand)).filter(|&ty| is_indexed(ty)).and_then(Type::shape).unwrap_or_default()
}

pub(super) fn shape_without(shape: &[i64], dropped: &[i64]) -> Vec<i64> {
    (0..).zip(shape).filter(|(dimension, _)| !dropped.contains(dimension)).map(|(_, &size)| size).collect()
}

/// The types of the body's arguments.
pub(super) fn element_types(ir: &Ir, operands: &[Value]) -> Types {
    ir.types_of(operands).into_iter().map(|ty| if is_indexed(ty) { ty.element_or_self() } else { ty }).collect()
}

/// The types of the results.
pub(super) fn tensor_types(ir: &Ir, inits: &[Value]) -> Types {
    ir.types_of(inits).into_iter().filter(|ty| ty.is_tensor()).collect()
}

pub(super) fn infer(op: StructuredOp, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok(tensor_types(ir, &op.inits(ir)))
}

impl IteratorType {
    /// The kinds of `count` loops.
    pub fn each(count: usize, is_reduction: impl Fn(usize) -> bool) -> Vec<Self> {
        (0..count).map(|loop_| if is_reduction(loop_) { Self::Reduction } else { Self::Parallel }).collect()
    }
}

impl StructuredOp {
    /// Its only region, which `map` and `reduce` have names of their own for.
    pub(super) fn only_region(self, ir: &Ir) -> Region {
        *ir.regions(self).first().expect("a structured op has a region")
    }

    pub(super) fn input_count(self, ir: &Ir) -> usize {
        if let Some(op) = ir.cast::<GenericOp>(self) {
            op.inputs(ir).len()
        } else if let Some(op) = ir.cast::<NamedOp>(self) {
            op.inputs(ir).len()
        } else if let Some(op) = ir.cast::<ReduceOp>(self) {
            op.inputs(ir).len()
        } else {
            // A transpose or a broadcast has one `input`.
            ir.cast::<MapOp>(self).map_or(1, |op| op.inputs(ir).len())
        }
    }
}

impl MemoryEffects for StructuredOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        let (inputs, elements) = (self.input_count(ir), ir.arguments(ir.entry_block(self.only_region(ir))?));
        let mut effects = List::new();
        for (place, (operand, element)) in self.operands(ir).into_iter().zip(elements).enumerate() {
            if ir.type_of(operand).is_memref() {
                effects.extend(ir.has_uses(element).then(|| Effect::on(Effects::READ, operand)));
                effects.extend((place >= inputs).then(|| Effect::on(Effects::WRITE, operand)));
            }
        }
        Some(effects)
    }
}

impl ResultSizes for StructuredOp {
    fn result_size(&self, ir: &Ir, result: Value, dim: usize) -> Option<Size> {
        let mut tensors = self.inits(ir).into_iter().filter(|&init| ir.type_of(init).is_tensor());
        Some(Size::Of(tensors.nth(ir.results(*self).iter().position(|&it| it == result)?)?, dim))
    }
}
