//! Structured ops on sparse tensors, as they are written.

use std::collections::BTreeMap;

use ods_core::prelude::*;
use ods_dialects::sparse_tensor::kernel::{Kernel, Maybe, OUTPUT, Operand, Schedule};

use super::body::KernelBody;
use super::walk::{Cursor, Sorted, Walk};
use crate::data::memory::Claim;
use crate::data::{Entries, describe, is_nonzero};
use crate::semantics::Compiled;
use crate::semantics::tensor::shape_of_value;
use crate::{Compiler, Datum, Frame, Slot, SparseTensor, Step, Tensor};

pub(super) fn compile(op: Op, c: &mut Compiler<'_>) -> Compiled {
    let kernels = Kernel::all_of(c, op).map_err(|why| why.prefixed("cannot run this sparse kernel: "))?;
    let plans = kernels.into_iter().map(|kernel| Plan::new(kernel, c)).collect::<Result<Vec<_>, _>>()?;
    let results = c.slots(c.results(op));
    Ok(Step::new(move |f| {
        plans.iter().zip(&results).try_for_each(|(plan, &result)| plan.run(f).and_then(|it| f.set_checked(result, it)))
    }))
}

struct Plan {
    kernel: Kernel,
    schedule: Schedule,
    body: KernelBody,
    tensors: Vec<Slot>,
    /// Each scalar operand, after the argument that stands for it.
    scalars: Vec<[Slot; 2]>,
    extents: Vec<(Slot, usize)>,
    /// What a reduction starts from. A constant in the body has not been run by then.
    identity: Option<(Slot, Option<Attr>)>,
}

/// The output, while it changes.
enum Output {
    Dense(Tensor),
    Sparse(BTreeMap<Vec<i64>, Datum>, Claim),
}

impl Output {
    fn get(&self, indices: &[i64]) -> Result<Option<Datum>, Diagnostic> {
        match self {
            Self::Dense(dense) => Ok(Some(dense.get(dense.position(indices.iter().copied())?))),
            Self::Sparse(entries, _) => Ok(entries.get(indices).cloned()),
        }
    }

    fn set(&mut self, indices: Vec<i64>, value: Option<Datum>) -> Check {
        match (self, value) {
            (Self::Dense(dense), value) => {
                dense.set(dense.position(indices)?, &value.map_or_else(|| Datum::zero(dense.element_type()), Ok)?)?;
            }
            (Self::Sparse(entries, claim), Some(value)) => {
                let bytes = Entries::bytes_of_one(indices.len());
                if entries.insert(indices, value).is_none() {
                    claim.grow(bytes)?;
                }
            }
            (Self::Sparse(entries, _), None) => drop(entries.remove(&indices)),
        }
        Ok(())
    }
}

fn indices_at(operand: &Operand, point: &[i64]) -> Result<Vec<i64>, Diagnostic> {
    let indices = operand.subscripts.iter().map(|subscript| subscript.evaluate(point, &[]));
    indices.collect::<Option<_>>().ok_or_else(|| "an indexing map has no value at this point".into())
}

impl Plan {
    fn new(kernel: Kernel, c: &mut Compiler<'_>) -> Result<Self, Diagnostic> {
        Ok(Self {
            schedule: Schedule::of(&kernel, c),
            tensors: kernel.operands.iter().map(|operand| c.slot(operand.tensor)).collect(),
            scalars: kernel.scalars.iter().map(|&(argument, operand)| [c.slot(argument), c.slot(operand)]).collect(),
            extents: kernel.extents.iter().map(|&(tensor, dimension)| (c.slot(tensor), dimension)).collect(),
            identity: kernel.identity.map(|identity| (c.slot(identity), c.constant(identity))),
            body: KernelBody::new(&kernel, c)?,
            kernel,
        })
    }

    /// The number of steps of each loop, on which all operands must agree.
    fn sizes(&self, f: &Frame<'_>) -> Result<Vec<i64>, Diagnostic> {
        let size = |&(tensor, dimension): &(Slot, usize)| Ok(shape_of_value(f, tensor)?[dimension] as i64);
        let sizes = self.extents.iter().map(size).collect::<Result<Vec<_>, Diagnostic>>()?;
        for (operand, &tensor) in self.kernel.operands.iter().zip(&self.tensors) {
            let shape = shape_of_value(f, tensor)?;
            for (subscript, &size) in operand.subscripts.iter().zip(shape) {
                let steps = subscript.as_dim().map_or(size as i64, |loop_| sizes[loop_]);
                ensure!(
                    steps == size as i64,
                    "the loop {subscript} has {steps} steps, but indexes the shape {}",
                    describe(shape)
                );
            }
        }
        Ok(sizes)
    }

    fn start_output(&self, f: &Frame<'_>) -> Result<Output, Diagnostic> {
        let (kernel, init) = (&self.kernel, self.tensors[OUTPUT]);
        if !kernel.output().is_sparse() {
            let init = f.tensor(init)?;
            return Ok(Output::Dense(match &self.identity {
                Some((slot, constant)) => Tensor::filled(
                    init.shape(),
                    init.element_type(),
                    &constant.clone().map_or_else(|| f.get(*slot), Datum::from),
                )?,
                None if kernel.starts_empty => Tensor::zeroed(init.shape(), init.element_type())?,
                None => init.clone(),
            }));
        }
        let mut output = Output::Sparse(BTreeMap::new(), Claim::default());
        if kernel.reduces() && !kernel.starts_empty {
            f.sparse(init)?.entries()?.into_iter().try_for_each(|(indices, value)| output.set(indices, Some(value)))?;
        }
        Ok(output)
    }

    fn run(&self, f: &mut Frame<'_>) -> Result<Datum, Diagnostic> {
        let (kernel, schedule, sizes) = (&self.kernel, &self.schedule, self.sizes(f)?);
        let tensors: Vec<_> = self.tensors.iter().map(|&tensor| f.get(tensor)).collect();
        let scalars: Vec<_> = self.scalars.iter().map(|&[argument, operand]| (argument, f.get(operand))).collect();
        let sort = |(operand, tensor): (&Operand, &Datum)| match tensor.as_sparse() {
            Some(sparse) => Sorted::new(operand, sparse, schedule),
            None => Ok(None),
        };
        let sorted = kernel.operands.iter().zip(&tensors).map(sort).collect::<Result<Vec<_>, _>>()?;
        let cursor = |place: usize| match &sorted[place] {
            Some(_) if place == OUTPUT && kernel.starts_empty => Cursor::Fixed(Maybe::settled(false)),
            Some(sorted) => sorted.start(),
            None => Cursor::Fixed(Maybe { present: true, absent: kernel.operands[place].is_sparse() }),
        };

        let mut output = self.start_output(f)?;
        let visit = |innermost: Option<(&[i64], &[Cursor<'_>])>| {
            let Some((point, cursors)) = innermost else { return f.spend(1) };
            let target = indices_at(kernel.output(), point)?;
            let element = |place: usize| match (&tensors[place], &sorted[place]) {
                (Datum::Tensor(_), _) if place == OUTPUT => output.get(&target),
                _ if place == OUTPUT && kernel.reduces() => output.get(&target),
                (Datum::Tensor(dense), _) => {
                    Ok(Some(dense.get(dense.position(indices_at(&kernel.operands[place], point)?)?)))
                }
                (Datum::Sparse(sparse), None) => sparse.get(&indices_at(&kernel.operands[place], point)?),
                _ => Ok(cursors[place].element()),
            };
            let elements = (0..tensors.len()).map(element).collect::<Result<_, _>>()?;
            scalars.iter().for_each(|(argument, value)| f.set(*argument, value.clone()));
            let new = self.body.run(f, kernel, point, elements)?;
            output.set(target, new.filter(|value| !kernel.drops_zeros() || is_nonzero(value)))
        };
        let mut walk = Walk { kernel, schedule, sizes: &sizes, indices: vec![0; sizes.len()], visit };
        walk.descend(0, &(0..tensors.len()).map(cursor).collect::<Vec<_>>())?;

        match output {
            Output::Dense(dense) => Ok(dense.into()),
            Output::Sparse(entries, _claim) => {
                let init = f.sparse(self.tensors[OUTPUT])?;
                SparseTensor::new(init.encoding(), init.shape(), init.element_type(), entries).map(Datum::from)
            }
        }
    }
}
