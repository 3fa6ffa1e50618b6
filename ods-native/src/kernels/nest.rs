//! The loops of a structured op, as counts and as steps through memory.

use ods_core::prelude::*;
use ods_core::schema::Arity;
use ods_core::{AffineKind, AffineOperator};
use ods_dialects::arith::MixedOps;
use ods_dialects::linalg::{IndexOp, Structured, YieldOp};
use ods_dialects::memref::ExtractStridedMetadataOp;

use super::buffers::{Addresses, size};

const INDEX: MixedOps = MixedOps::INDEX;

/// It visits the points in the op's own order, but has no loop of one step, and merges loops that follow on in memory.
pub(super) struct Nest {
    /// The number of steps of each loop, from the outermost.
    pub counts: Vec<Mixed>,
    /// Where each argument of the body comes from.
    pub sources: Vec<Source>,
    /// For each of the op's loops that the body asks the index of, the loop here.
    pub levels: Vec<Option<usize>>,
}

pub(super) enum Source {
    Unused,
    Whole(Value),
    Buffer(Walk),
}

pub(super) struct Walk {
    pub element: Type,
    /// The address of the first element that is visited.
    pub start: Mixed,
    /// How many elements each loop steps over.
    pub steps: Vec<Mixed>,
}

/// The bytes of an element, if `llvm` takes its type as it is.
pub(super) fn size_of(element: Type) -> Option<i64> {
    let is_plain = [Type::F16, Type::BF16, Type::F32, Type::F64].contains(&element)
        || [1, 8, 16, 32, 64].into_iter().any(|width| element == Type::integer(width));
    element.width().filter(|_| is_plain).map(|width| width.div_ceil(8).into())
}

/// The factor of each loop in `index`, and last the constant, if it is such a sum.
fn factors(index: &AffineExpr, loops: usize) -> Option<Vec<i64>> {
    let (mut factors, mut pending) = (vec![0_i64; loops + 1], vec![(index, 1_i64)]);
    while let Some((term, scale)) = pending.pop() {
        match term.kind() {
            AffineKind::Dim(place) => factors[place] = factors[place].wrapping_add(scale),
            AffineKind::Constant(number) => factors[loops] = factors[loops].wrapping_add(number.wrapping_mul(scale)),
            AffineKind::Binary(AffineOperator::Add, x, y) => pending.extend([(x, scale), (y, scale)]),
            AffineKind::Binary(AffineOperator::Mul, x, y) => pending.push((x, scale.wrapping_mul(y.as_constant()?))),
            _ => return None,
        }
    }
    Some(factors)
}

/// Whether the body is a list of ops that its kind, its operands and its attributes tell all about.
fn is_flat(ir: &Ir, body: Block) -> bool {
    let has_one_list = |op| ir.schema(op).operands.iter().filter(|field| field.arity != Arity::Single).count() <= 1;
    ir.ops(body).all(|op| ir.region_count(op) == 0 && has_one_list(op))
        && ir.last_op(body).is_some_and(|end| ir.is::<YieldOp>(end))
}

impl Nest {
    /// Builds what computes the counts and the steps. If it gives `None`, it has built nothing.
    pub fn build(b: &mut Builder<'_>, op: &dyn Structured, addresses: &mut Addresses) -> Option<Self> {
        let (operands, maps, body, extents) = (op.operands(b), op.indexing_maps(b), op.body(b), op.loop_extents(b));
        let (arguments, input_count, loops) = (b.arguments(body), op.inputs(b).len(), op.iterator_types(b).len());
        if !op.is_on_buffers(b) || !is_flat(b, body) || extents.len() != loops {
            return None;
        }
        let mut indices = Vec::new();
        for (place, ((&operand, &argument), map)) in operands.iter().zip(&arguments).zip(&maps).enumerate() {
            let ty = b.type_of(operand);
            indices.push(if place < input_count && (ty == b.type_of(argument) || !b.has_uses(argument)) {
                None
            } else if ty.is_memref() && ty.memory_space().is_none() && ty.strides_and_offset().is_some() {
                size_of(ty.element()?)?;
                Some(map.results().iter().map(|index| factors(index, loops)).collect::<Option<Vec<_>>>()?)
            } else {
                return None;
            });
        }

        let source = |((&operand, &argument), indices): ((&Value, &Value), Option<Vec<Vec<i64>>>)| match indices {
            Some(indices) => Source::Buffer(Walk::build(b, operand, &indices, loops, addresses)),
            None if b.has_uses(argument) => Source::Whole(operand),
            None => Source::Unused,
        };
        let sources = operands.iter().zip(&arguments).zip(indices).map(source).collect();
        let counts = extents.into_iter().map(|(buffer, axis)| size(b, buffer, axis)).collect();
        let mut is_asked = vec![false; loops];
        b.ops(body).filter_map(|op| b.cast::<IndexOp>(op)).for_each(|op| is_asked[op.dim(b) as usize] = true);
        let mut nest = Self { counts, sources, levels: vec![None; loops] };
        nest.merge_loops(b, &is_asked);
        Some(nest)
    }

    fn walks(&mut self) -> impl Iterator<Item = &mut Walk> {
        self.sources.iter_mut().filter_map(|source| if let Source::Buffer(walk) = source { Some(walk) } else { None })
    }

    fn merge_loops(&mut self, b: &mut Builder<'_>, is_asked: &[bool]) {
        // Each entry is a count, and the innermost of the op's loops that it stands for.
        let mut merged: Vec<(Mixed, usize)> = Vec::new();
        for (inner, count) in std::mem::take(&mut self.counts).into_iter().enumerate() {
            let mut follows_on = |outer: usize| {
                let is_whole_run = |walk: &mut Walk| match (walk.steps[outer], walk.steps[inner], count) {
                    (Mixed::Static(0), Mixed::Static(0), _) => true,
                    (Mixed::Static(long), Mixed::Static(short), Mixed::Static(count)) => {
                        short.checked_mul(count) == Some(long)
                    }
                    _ => false,
                };
                !is_asked[outer] && !is_asked[inner] && self.walks().all(is_whole_run)
            };
            match merged.last_mut() {
                _ if count == Mixed::Static(1) => {}
                Some(last) if follows_on(last.1) => *last = (INDEX.product(b, last.0, count), inner),
                _ => {
                    self.levels[inner] = Some(merged.len());
                    merged.push((count, inner));
                }
            }
        }
        self.walks().for_each(|walk| walk.steps = merged.iter().map(|&(_, inner)| walk.steps[inner]).collect());
        self.counts = merged.into_iter().map(|(count, _)| count).collect();
    }
}

impl Walk {
    /// `indices` has the [`factors`] for each dimension of `buffer`.
    fn build(
        b: &mut Builder<'_>,
        buffer: Value,
        indices: &[Vec<i64>],
        loops: usize,
        addresses: &mut Addresses,
    ) -> Self {
        let (ty, element) = (b.type_of(buffer), b.type_of(buffer).element_or_self());
        let (strides, offset) = ty.strides_and_offset().expect("it was checked to have strides");
        let stated = [&strides[..], &[offset]].concat();
        let mut numbers: MixedList = stated.iter().map(|&number| Mixed::from(number)).collect();
        if stated.contains(&DYNAMIC) {
            let layout = ExtractStridedMetadataOp::builder(buffer).build(b);
            let found: Values = layout.strides(b).into_iter().chain([layout.offset(b)]).collect();
            numbers = MixedList::from(found).refined_by(&stated);
        }
        let mut steps = vec![Mixed::Static(0); loops];
        steps.push(numbers[strides.len()]);
        for (factors, &stride) in indices.iter().zip(&numbers) {
            for (step, &factor) in steps.iter_mut().zip(factors) {
                let distance = INDEX.product(b, stride, factor.into());
                *step = INDEX.sum(b, *step, distance);
            }
        }
        let (offset, size) = (steps.pop().expect("it was pushed"), size_of(element).expect("it was checked"));
        let (base, bytes) = (addresses.of(b, buffer), INDEX.product(b, offset, size.into()));
        Self { element, start: INDEX.sum(b, base.into(), bytes), steps }
    }
}
