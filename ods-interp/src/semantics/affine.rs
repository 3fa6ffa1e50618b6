//! `affine`. Parallel loops run their iterations in order.

use ods_core::IntegerAttr;
use ods_core::prelude::*;
use ods_dialects::affine::*;
use ods_dialects::arith::AtomicRMWKind;

use super::memref::{combine, combiner};
use super::scf::{count, for_each_point, run_into};
use super::tensor::{produce, static_shape};
use super::{Compiled, Table};
use crate::data::Points;
use crate::{Compiler, Datum, Frame, Slot, Step, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(evaluation).add(delinearize).add(linearize).add(for_loop).add(parallel).add(if_else);
    table.add(load).add(store).add(|_: PrefetchOp, _| Ok(Step::none()));
    table.add(|op: VectorLoadOp, c| read_vector(op.into(), place(op, c), c));
    table.add(|op: VectorStoreOp, c| write_vector(c.slot(op.value(c)), place(op, c)));
}

/// A map, with the slots of its operands.
pub(super) struct Formula {
    map: AffineMap,
    operands: Vec<Slot>,
}

impl Formula {
    pub fn new(applied: Applied, c: &mut Compiler<'_>) -> Self {
        Self { operands: c.slots(applied.operands), map: applied.map }
    }

    pub fn results(&self, f: &Frame<'_>) -> Result<List<i64>, Diagnostic> {
        let inputs: List<i64> = f.indices(&self.operands).collect();
        let (dims, symbols) = inputs.split_at(self.map.dim_count());
        let results: Option<_> = self.map.results().iter().map(|result| result.evaluate(dims, symbols)).collect();
        results.ok_or_else(|| {
            let map = Attr::from(self.map.clone());
            format!("{map} overflows, or has a divisor that is not positive, for the operands {:?}", &inputs[..]).into()
        })
    }

    fn least(&self, f: &Frame<'_>) -> Result<i64, Diagnostic> {
        Ok(self.results(f)?.into_iter().fold(i64::MAX, i64::min))
    }

    fn greatest(&self, f: &Frame<'_>) -> Result<i64, Diagnostic> {
        Ok(self.results(f)?.into_iter().fold(i64::MIN, i64::max))
    }
}

fn evaluation(op: EvaluationOp, c: &mut Compiler<'_>) -> Compiled {
    let (formula, result) = (Formula::new(op.applied(c), c), c.slot(op.result(c)));
    let choose = if c.is::<MinOp>(op) { Formula::least } else { Formula::greatest };
    Ok(Step::new(move |f| choose(&formula, f).map(|index| f.set_word(result, index as u64))))
}

fn delinearize(op: DelinearizeIndexOp, c: &mut Compiler<'_>) -> Compiled {
    let (index, basis, results) = (c.slot(op.linear_index(c)), c.mixed(&op.inner_basis(c)), c.slots(op.multi_index(c)));
    Ok(Step::new(move |f| {
        let sizes: List<i64> = f.indices(&basis).collect();
        let digits = split_index(f.index(index), &sizes).ok_or("a size in the basis is not positive")?;
        results.iter().zip(digits).for_each(|(&result, digit)| f.set_word(result, digit as u64));
        Ok(())
    }))
}

fn linearize(op: LinearizeIndexOp, c: &mut Compiler<'_>) -> Compiled {
    let (digits, basis, result) = (c.slots(op.multi_index(c)), c.mixed(&op.inner_basis(c)), c.slot(op));
    Ok(Step::new(move |f| {
        let [digits, sizes] = [&digits, &basis].map(|slots| f.indices(slots).collect::<List<_>>());
        f.set_word(result, join_digits(&digits, &sizes) as u64);
        Ok(())
    }))
}

fn for_loop(op: ForOp, c: &mut Compiler<'_>) -> Compiled {
    let (lower, upper, step) = (Formula::new(op.lower_bound(c), c), Formula::new(op.upper_bound(c), c), op.step(c));
    let (inits, results, body) = (c.slots(op.inits(c)), c.slots(op.results(c)), c.body(op.body(c)));
    Ok(Step::new(move |f| {
        count(f, &body, [lower.greatest(f)?, upper.least(f)?, step].map(i128::from), &inits, &results)
    }))
}

/// What a reduction of no values gives.
fn identity(kind: AtomicRMWKind, ty: Type) -> Result<Datum, Diagnostic> {
    let lowest_signed = || IntegerAttr::new(Type::I64, -1).to_big() << ty.width().unwrap_or(1).saturating_sub(1);
    Ok(Datum::from(match kind {
        AtomicRMWKind::Mulf => Attr::float(ty, 1.0),
        AtomicRMWKind::Maximumf => Attr::float(ty, f64::NEG_INFINITY),
        AtomicRMWKind::Minimumf => Attr::float(ty, f64::INFINITY),
        AtomicRMWKind::Muli => Attr::int(ty, 1),
        AtomicRMWKind::Andi | AtomicRMWKind::Minu => Attr::int(ty, -1),
        AtomicRMWKind::Maxs => IntegerAttr::from_big(ty, lowest_signed()).into(),
        AtomicRMWKind::Mins => IntegerAttr::from_big(ty, !lowest_signed()).into(),
        _ => return Datum::zero(ty),
    }))
}

fn parallel(op: ParallelOp, c: &mut Compiler<'_>) -> Compiled {
    let [lower, upper] = [op.lower_bounds(c), op.upper_bounds(c)]
        .map(|bounds| bounds.into_iter().map(|bound| Formula::new(bound, c)).collect::<Vec<_>>());
    let (steps, body, mut reductions) = (op.steps(c), c.body(op.body(c)), Vec::new());
    for (kind, result) in op.reductions(c).into_iter().zip(c.slots(op.results(c))) {
        reductions.push((result, identity(kind, result.ty())?, combiner(kind, result.ty())?));
    }
    Ok(Step::new(move |f| {
        let lower: List<i64> = lower.iter().map(|bound| bound.greatest(f)).collect::<Result<_, _>>()?;
        let upper: List<i64> = upper.iter().map(|bound| bound.least(f)).collect::<Result<_, _>>()?;
        reductions.iter().for_each(|(result, identity, _)| f.set(*result, identity.clone()));
        for_each_point(f, [&lower, &upper, &steps], body.arguments(), |f| {
            for (&yielded, (result, _, combiner)) in body.run(f)?.iter().zip(&reductions) {
                let total = combine(combiner.as_ref(), &f.get(*result), f.get(yielded))?;
                f.set(*result, total);
            }
            Ok(())
        })
    }))
}

fn if_else(op: IfOp, c: &mut Compiler<'_>) -> Compiled {
    let (set, sides, results) = (op.condition(c), Formula::new(op.constrained(c), c), c.slots(op.results(c)));
    let branches = [c.body(op.else_region(c)), c.body(op.then_region(c))];
    Ok(Step::new(move |f| {
        let mut constraints = sides.results(f)?.into_iter().zip(set.constraints());
        let holds = constraints.all(|(side, constraint)| side == 0 || side > 0 && !constraint.is_equality);
        run_into(&branches[usize::from(holds)], f, &results)
    }))
}

fn place(op: impl Access, c: &mut Compiler<'_>) -> (Slot, Formula) {
    (c.slot(op.accessed(c)), Formula::new(op.subscripts(c), c))
}

fn load(op: LoadOp, c: &mut Compiler<'_>) -> Compiled {
    let ((memref, subscripts), result) = (place(op, c), c.slot(op));
    Ok(Step::new(move |f| {
        let (memref, indices) = (f.memref(memref)?.clone(), subscripts.results(f)?);
        f.load_from(result, &memref, |_| indices)
    }))
}

fn store(op: StoreOp, c: &mut Compiler<'_>) -> Compiled {
    let ((memref, subscripts), value) = (place(op, c), c.slot(op.value(c)));
    Ok(Step::new(move |f| f.store_to(value, f.memref(memref)?, subscripts.results(f)?.into_iter())))
}

/// The indices of the elements of a vector that starts at `start`, and lies along the last dimensions.
fn covered(start: &[i64], shape: &[usize]) -> Result<impl Iterator<Item = List<i64>> + use<>, Diagnostic> {
    let skipped = start.len().checked_sub(shape.len()).ok_or("the vector has more dimensions than the buffer")?;
    let (start, mut points) = (List::<i64>::from(start), Points::new(shape));
    Ok(std::iter::from_fn(move || {
        let mut indices = start.clone();
        indices[skipped..]
            .iter_mut()
            .zip(points.next()?)
            .for_each(|(index, &step)| *index = index.saturating_add(step));
        Some(indices)
    }))
}

/// The step of `op`, which reads a vector from `memref`. In a buffer of vectors, that is one element.
pub(super) fn read_vector(op: Value, (memref, subscripts): (Slot, Formula), c: &mut Compiler<'_>) -> Compiled {
    let (shape, is_whole) = (static_shape(op, c)?, memref.ty().element_or_self().is_vector());
    produce(op, c, move |f| {
        let (memref, start) = (f.memref(memref)?, subscripts.results(f)?);
        if is_whole {
            return memref.load(start);
        }
        let mut vector = Tensor::zeroed(&shape, memref.element_type())?;
        for (position, indices) in covered(&start, &shape)?.enumerate() {
            vector.set(position, &memref.load(indices)?)?;
        }
        Ok(vector.into())
    })
}

/// The reverse of [`read_vector`].
pub(super) fn write_vector(vector: Slot, (memref, subscripts): (Slot, Formula)) -> Compiled {
    let is_whole = memref.ty().element_or_self().is_vector();
    Ok(Step::new(move |f| {
        let (memref, start) = (f.memref(memref)?, subscripts.results(f)?);
        if is_whole {
            return memref.store(start, &f.get(vector));
        }
        let vector = f.tensor(vector)?;
        let mut elements = covered(&start, vector.shape())?.zip(vector.iter());
        elements.try_for_each(|(indices, element)| memref.store(indices, &element))
    }))
}
