//! Runs a body for many points at once, one kernel at a time, which spares nearly all the cost of interpreting.
//!
//! The lanes go over the loops that index every init, so no two lanes write one element. The other loops run in
//! order around the body, and so each element sees the same operations in the same order as point by point.

use ods_core::prelude::*;
use ods_core::{AffineKind, AffineOperator};
use ods_dialects::compute::word::WordKernel;
use rustc_hash::FxHashMap;

use super::nest::{Nest, shape_of};
use crate::data::{Layout, element_count};
use crate::semantics::elementwise::LANES;
use crate::{Datum, Frame, Tensor};

/// `constant + factors · point`
struct Linear {
    constant: i64,
    factors: Vec<i64>,
}

impl Linear {
    fn of(index: &AffineExpr, loops: usize) -> Option<Self> {
        let mut linear = Self { constant: 0, factors: vec![0; loops] };
        let mut pending = vec![(index, 1_i64)];
        while let Some((term, factor)) = pending.pop() {
            let add = |sum: &mut i64, value: i64| sum.checked_add(value.checked_mul(factor)?).map(|total| *sum = total);
            match term.kind() {
                AffineKind::Dim(loop_) => add(&mut linear.factors[loop_], 1)?,
                AffineKind::Constant(value) => add(&mut linear.constant, value)?,
                AffineKind::Binary(AffineOperator::Add, x, y) => pending.extend([(x, factor), (y, factor)]),
                AffineKind::Binary(AffineOperator::Mul, x, y) => {
                    pending.push((x, factor.checked_mul(y.as_constant()?)?))
                }
                _ => return None,
            }
        }
        Some(linear)
    }

    fn over(&self, extents: &[usize]) -> Layout {
        Layout { offset: self.constant, shape: extents.into(), strides: self.factors[..].into() }
    }
}

/// What a register is filled with at each point.
enum Source {
    Operand(usize),
    Index(usize),
}

pub(super) struct Lanes {
    /// The index in each dimension of each operand.
    accesses: Vec<Vec<Linear>>,
    /// The loops that the lanes go over, and the others.
    across: Vec<usize>,
    along: Vec<usize>,
    /// The word in the frame that each register stands for.
    registers: Vec<u32>,
    sources: Vec<(usize, Source)>,
    steps: Vec<(WordKernel, [usize; 3], usize)>,
    /// For each init, the register of its argument if that is used, and that of its new element.
    updates: Vec<(Option<usize>, usize)>,
}

impl Lanes {
    /// `None` if the body has more than kernels on words, or an index is not linear.
    pub fn new(nest: &Nest) -> Option<Self> {
        let (steps, yielded) = nest.body.word_steps()?;
        let (mut registers, mut known) = (Vec::new(), FxHashMap::default());
        let mut register = |word: u32| {
            *known.entry(word).or_insert_with(|| {
                registers.push(word);
                registers.len() - 1
            })
        };
        let (mut accesses, mut sources, mut updates) = (Vec::new(), Vec::new(), Vec::new());
        for (place, operand) in nest.operands.iter().enumerate() {
            let indices = operand.map.as_ref().map_or(&[][..], AffineMap::results);
            accesses.push(indices.iter().map(|index| Linear::of(index, nest.loops)).collect::<Option<_>>()?);
            let argument = match operand.argument {
                Some(argument) if !argument.is_word() => return None,
                argument => argument.map(|argument| register(argument.index)),
            };
            if let Some(init) = place.checked_sub(nest.inputs) {
                updates.push((argument, register(yielded.get(init).filter(|it| it.is_word())?.index)));
            } else if let (Some(argument), Some(_)) = (argument, &operand.map) {
                sources.push((argument, Source::Operand(place)));
            }
        }
        sources.extend(nest.indices.iter().map(|&(result, loop_)| (register(result.index), Source::Index(loop_))));
        let steps =
            steps.iter().map(|step| (step.kernel.clone(), step.inputs.map(&mut register), register(step.output)));
        let steps = steps.collect();
        let (across, along) = split_loops(nest)?;
        Some(Self { accesses, across, along, registers, sources, steps, updates })
    }

    /// Whether every access is in bounds, and no buffer that is written is also another operand.
    pub fn can_run(&self, nest: &Nest, extents: &[usize], values: &[Datum]) -> bool {
        let is_inside = |(index, &size): (&Linear, &usize)| {
            index.over(extents).span().is_some_and(|(low, high)| low >= 0 && high < size as i128)
        };
        let is_apart = |init: usize| {
            let buffers = values[..init].iter().filter_map(Datum::as_memref);
            values[init].as_memref().is_none_or(|written| buffers.clone().all(|other| !written.shares_buffer(other)))
        };
        let shapes = values.iter().map(|value| shape_of(value).unwrap_or_default());
        self.accesses.iter().zip(shapes).all(|(indices, shape)| indices.iter().zip(shape).all(is_inside))
            && (nest.inputs..values.len()).all(is_apart)
    }

    /// Buffers are worked on as copies.
    pub fn run(&self, nest: &Nest, f: &mut Frame<'_>, extents: &[usize], values: &mut [Datum]) -> Check {
        f.spend(element_count(extents).unwrap_or(usize::MAX) as u64)?;
        let tensor = |value: &mut Datum| match value {
            Datum::MemRef(memref) => memref.to_tensor().map(Some),
            _ => Ok(std::mem::take(value).as_tensor().cloned()),
        };
        let mut tensors = values.iter_mut().map(tensor).collect::<Result<Vec<_>, Diagnostic>>()?;
        self.run_on_tensors(nest, f, extents, &mut tensors)?;
        for (value, tensor) in values.iter_mut().zip(tensors).skip(nest.inputs) {
            match (&value, tensor) {
                (Datum::MemRef(memref), Some(tensor)) => memref.assign(&tensor)?,
                (_, tensor) => *value = tensor.map(Datum::from).unwrap_or_default(),
            }
        }
        Ok(())
    }

    /// The position in an operand, for each point.
    fn positions(&self, operand: usize, tensor: &Tensor, extents: &[usize]) -> Layout {
        let mut sum = Linear { constant: 0, factors: vec![0; extents.len()] };
        for (index, stride) in self.accesses[operand].iter().zip(tensor.layout().strides) {
            let add = |sum: &mut i64, term: i64| *sum = sum.wrapping_add(term.wrapping_mul(stride));
            add(&mut sum.constant, index.constant);
            sum.factors.iter_mut().zip(&index.factors).for_each(|(sum, &factor)| add(sum, factor));
        }
        sum.over(extents)
    }

    fn run_on_tensors(&self, nest: &Nest, f: &Frame<'_>, extents: &[usize], tensors: &mut [Option<Tensor>]) -> Check {
        let (inputs, inits) = tensors.split_at_mut(nest.inputs);
        let mut inits: Vec<&mut Tensor> = inits.iter_mut().flatten().collect();
        let source = |source: &Source| match *source {
            Source::Operand(place) => {
                let tensor = inputs[place].as_ref().expect("it has a shape");
                (Some(tensor.cells()), self.positions(place, tensor, extents))
            }
            Source::Index(loop_) => {
                let factors = (0..extents.len()).map(|other| (other == loop_).into()).collect();
                (None, Linear { constant: 0, factors }.over(extents))
            }
        };
        let (cells, mut layouts): (Vec<_>, Vec<_>) = self.sources.iter().map(|it| source(&it.1)).unzip();
        layouts.extend((nest.inputs..).zip(&inits).map(|(place, init)| self.positions(place, init, extents)));
        let across: Vec<Layout> = layouts.iter().map(|it| it.select(self.across.iter().copied())).collect();
        let along = |layout: &Layout| Layout { offset: 0, ..layout.select(self.along.iter().copied()) };
        let along: Vec<Layout> = layouts[..cells.len()].iter().map(along).collect();
        let count = |loops: &[usize]| loops.iter().fold(1_usize, |count, &it| count.saturating_mul(extents[it]));
        let (total, repeats) = (count(&self.across), count(&self.along));

        let mut registers: Vec<_> =
            self.registers.iter().map(|&word| vec![f.word_at(word); total.min(LANES)]).collect();
        let mut elements = vec![vec![0; total.min(LANES)]; inits.len()];
        let mut places: Vec<_> = across.iter().map(Layout::places).collect();
        let mut starts = vec![Vec::new(); places.len()];
        for done in (0..total).step_by(LANES) {
            let width = LANES.min(total - done);
            for (starts, places) in starts.iter_mut().zip(&mut places) {
                starts.clear();
                starts.extend(places.take(width));
            }
            let (read_at, written_at) = starts.split_at(cells.len());
            for ((init, places), elements) in inits.iter().zip(written_at).zip(&mut elements) {
                init.cells().gather(places.iter().copied(), elements);
            }
            let mut shifts: Vec<_> = along.iter().map(Layout::places).collect();
            for _ in 0..repeats {
                for (at, (register, _)) in self.sources.iter().enumerate() {
                    let shift = shifts[at].next().unwrap_or(0);
                    let (places, lanes) =
                        (read_at[at].iter().map(|it| it.wrapping_add(shift)), &mut registers[*register]);
                    match cells[at] {
                        Some(cells) => cells.gather(places, lanes),
                        None => lanes.iter_mut().zip(places).for_each(|(lane, index)| *lane = index as u64),
                    }
                }
                self.run_body(nest, &mut registers, &mut elements, width)?;
            }
            for ((init, places), elements) in inits.iter_mut().zip(written_at).zip(&elements) {
                init.cells_mut()?.scatter(places.iter().copied(), elements);
            }
        }
        Ok(())
    }

    /// Takes the `elements` of the inits through the body once.
    fn run_body(&self, nest: &Nest, registers: &mut [Vec<u64>], elements: &mut [Vec<u64>], width: usize) -> Check {
        for (&(argument, _), elements) in self.updates.iter().zip(&mut *elements) {
            if let Some(argument) = argument {
                std::mem::swap(&mut registers[argument], elements);
            }
        }
        for (at, (kernel, inputs, output)) in self.steps.iter().enumerate() {
            let mut outputs = std::mem::take(&mut registers[*output]);
            let outcome = kernel.apply_to_each(inputs.map(|input| &registers[input][..]), &mut outputs[..width]);
            outcome.map_err(|error| Diagnostic::from(error).at(nest.body.location_of_step(at)))?;
            registers[*output] = outputs;
        }
        for (&(_, yielded), elements) in self.updates.iter().zip(elements) {
            elements.copy_from_slice(&registers[yielded]);
        }
        Ok(())
    }
}

/// The loops that index every init, and those that index none. `None` if another does, or not on its own.
fn split_loops(nest: &Nest) -> Option<(Vec<usize>, Vec<usize>)> {
    let mut across: Option<Vec<usize>> = None;
    for init in &nest.operands[nest.inputs..] {
        let indices = init.map.as_ref()?.results().iter().filter(|index| index.as_constant().is_none());
        let mut loops = indices.map(|index| index.as_dim()).collect::<Option<Vec<_>>>()?;
        loops.sort_unstable();
        loops.dedup();
        if *across.get_or_insert_with(|| loops.clone()) != loops {
            return None;
        }
    }
    let across = across?;
    let along = (0..nest.loops).filter(|loop_| !across.contains(loop_)).collect();
    Some((across, along))
}
