//! The operands and the body of a structured op, and running it one point at a time.

use ods_core::prelude::*;
use ods_dialects::linalg::{IndexOp, Structured};

use crate::data::{Points, Shape, describe};
use crate::{Body, Compiler, Datum, Frame, MemRef, Slot, Tensor};

pub(super) struct Operand {
    pub slot: Slot,
    /// `None` for one that the body receives whole.
    pub map: Option<AffineMap>,
    /// Its argument in the body, if that is used.
    pub argument: Option<Slot>,
}

pub(super) struct Nest {
    /// The inputs, and then the inits.
    pub operands: Vec<Operand>,
    pub inputs: usize,
    pub loops: usize,
    /// The result of each `linalg.index`, and its loop.
    pub indices: Vec<(Slot, usize)>,
    pub body: Body,
}

pub(super) fn shape_of(value: &Datum) -> Result<&[usize], Diagnostic> {
    let shape = value.as_tensor().map(Tensor::shape).or(value.as_memref().map(MemRef::shape));
    shape.ok_or_else(|| format!("expected a dense tensor or a buffer, found {}", value.kind()).into())
}

impl Nest {
    pub fn new(op: &dyn Structured, c: &mut Compiler<'_>) -> Self {
        let (ir, block) = (c.ir(), op.body(c));
        let mut arguments = ir.arguments(block).into_iter();
        let operand = |(value, map): (Value, AffineMap)| {
            let slot = c.slot(value);
            let argument = arguments.next().filter(|&argument| ir.has_uses(argument)).map(|it| c.slot(it));
            Operand { slot, map: (slot.ty().is_tensor() || slot.ty().is_memref()).then_some(map), argument }
        };
        let operands = op.operands(ir).into_iter().zip(op.indexing_maps(ir)).map(operand).collect();
        let (mut indices, mut inside) = (Vec::new(), ir.descendants(block));
        while let Some(inner) = inside.next() {
            if let Some(index) = ir.cast::<IndexOp>(inner) {
                indices.push((c.slot(index), index.dim(ir) as usize));
            } else if ir.region_count(inner) > 0 && ir.interface::<dyn Structured>(inner).is_some() {
                inside.skip_children();
            }
        }
        let body = c.body(ir.parent_region(block).expect("it is the op's"));
        Self { operands, inputs: op.inputs(ir).len(), loops: op.iterator_types(ir).len(), indices, body }
    }

    /// The number of steps of each loop. All dimensions that a loop alone indexes must agree.
    pub fn extents(&self, values: &[Datum]) -> Result<Shape, Diagnostic> {
        let mut extents = vec![None; self.loops];
        for (place, (operand, value)) in self.operands.iter().zip(values).enumerate() {
            let Some(map) = &operand.map else { continue };
            let shape = shape_of(value)?;
            for (index, &size) in map.results().iter().zip(shape) {
                let Some(loop_) = index.as_dim() else { continue };
                let steps = *extents[loop_].get_or_insert(size);
                ensure!(
                    steps == size,
                    "loop {loop_} has {steps} steps, but operand {place} has the shape {}",
                    describe(shape)
                );
            }
        }
        extents.into_iter().collect::<Option<_>>().ok_or_else(|| "no operand gives a loop its size".into())
    }

    pub fn run_by_points(&self, f: &mut Frame<'_>, extents: &[usize], values: &mut [Datum]) -> Check {
        let mut points = Points::new(extents);
        while let Some(point) = points.next() {
            for (operand, value) in self.operands.iter().zip(&*values) {
                let (Some(map), Some(argument)) = (&operand.map, operand.argument) else { continue };
                match value {
                    Datum::Tensor(tensor) => f.load(argument, tensor.cells(), tensor.position(indices(map, point))?),
                    Datum::MemRef(memref) => f.load_from(argument, memref, |_| indices(map, point).collect())?,
                    _ => {}
                }
            }
            self.indices.iter().for_each(|&(result, loop_)| f.set_word(result, point[loop_] as u64));
            let inits = self.operands.iter().zip(&mut *values).skip(self.inputs);
            for ((operand, value), &element) in inits.zip(self.body.run(f)?) {
                match (value, &operand.map) {
                    (Datum::Tensor(tensor), Some(map)) => {
                        let position = tensor.position(indices(map, point))?;
                        f.store(element, tensor.cells_mut()?, position);
                    }
                    (Datum::MemRef(memref), Some(map)) => f.store_to(element, memref, indices(map, point))?,
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// An index that overflows is out of any bounds.
#[inline]
fn indices(map: &AffineMap, point: &[i64]) -> impl Iterator<Item = i64> {
    map.results().iter().map(|index| match index.as_dim() {
        Some(loop_) => point[loop_],
        None => index.evaluate(point, &[]).unwrap_or(i64::MAX),
    })
}
