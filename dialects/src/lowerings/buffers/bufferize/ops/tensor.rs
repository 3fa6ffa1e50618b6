//! `tensor`.

use ods_core::prelude::*;

use super::{Rewritten, Table, each_tensor};
use crate::arith::{self, CmpIPredicate, ToValue, ToValues};
use crate::lowerings::buffers::memory::{self, plain};
use crate::lowerings::linalg::for_each_point;
use crate::support::buffers::{Access, Sharing};
use crate::support::slice::{Slice, dropped_dims};
use crate::tensor::*;
use crate::{linalg, memref, scf};

pub(super) fn add_to(table: &mut Table) {
    table.add_reader(empty).add_reader(splat).add_reader(from_elements).add_reader(generate);
    table.add_reader(concat).add_reader(pad).add_reader(gather);
    table.add_reader(|op: ExtractOp, b| Ok(memref::load(b, op.tensor(b), op.indices(b)).into()));
    table.add(measures::<DimOp>, |op, b| Ok(memref::dim(b, op.source(b), op.index(b)).into()));
    table.add(measures::<RankOp>, |op, b| Ok(memref::rank(b, op.tensor(b)).into()));
    table.add(|op: InsertOp, _| vec![Access::update(op)], insert);
    table.add(insertion_accesses, insert_slice);
    table.add(|op: ScatterOp, _| vec![Access::read(), Access::update(op), Access::read()], scatter);

    table.add(cast_access, view::<CastOp>).add(slice_access, view::<ExtractSliceOp>);
    table.add(|op: RegroupOp, ir| ir.results(op).into_iter().map(Access::view).collect(), view);
    table.add(|op: ReshapeOp, _| vec![Access::view(op), Access::read()], reshape);
}

fn measures<H: OpHandle>(op: H, ir: &Ir) -> Vec<Access> {
    each_tensor(ir, op.into(), Access::shape())
}

/// A new buffer for `tensor`.
fn alloc(b: &mut Builder<'_>, tensor: impl Into<Value>, sizes: &MixedList) -> Value {
    let ty = plain(b.type_of(tensor));
    memory::alloc(b, ty, sizes)
}

fn empty(op: EmptyOp, b: &mut Builder<'_>) -> Rewritten {
    Ok(alloc(b, op, &op.mixed_sizes(b)).into())
}

/// Unlike `linalg.fill`, this takes elements of any type.
pub(super) fn fill(b: &mut Builder<'_>, value: Value, buffer: Value) {
    let ty = b.type_of(value);
    if ty.is_signless() || ty.is_index() || ty.is_float() {
        linalg::fill(b, [value], [buffer]);
    } else {
        let sizes = memory::sizes(b, buffer);
        for_each_point(b, &sizes, |b, point| _ = memref::store(b, value, buffer, point));
    }
}

fn splat(op: SplatOp, b: &mut Builder<'_>) -> Rewritten {
    let buffer = alloc(b, op, &op.mixed_sizes(b));
    fill(b, op.input(b), buffer);
    Ok(buffer.into())
}

fn from_elements(op: FromElementsOp, b: &mut Builder<'_>) -> Rewritten {
    let (buffer, shape) = (alloc(b, op, &MixedList::default()), b.type_of(op).shape().unwrap_or_default());
    let elements = op.elements(b);
    let longest = shape.iter().copied().max().filter(|_| !elements.is_empty()).unwrap_or(0);
    let numbers: Values = (0..longest).map(|number| arith::constant_index(b, number)).collect();
    for (mut rest, element) in elements.into_iter().enumerate() {
        let mut point = Values::new();
        for &size in shape.iter().rev() {
            point.insert(0, numbers[rest % size as usize]);
            rest /= size as usize;
        }
        memref::store(b, element, buffer, point);
    }
    Ok(buffer.into())
}

/// Moves the block of `body` to where `b` points, and stores what it yields for `point`.
fn store_yielded(b: &mut Builder<'_>, body: Region, buffer: Value, point: &[Value]) {
    let block = b.entry_block(body).expect("the op verifies");
    let end = b.last_op(block).and_then(|end| b.cast::<YieldOp>(end)).expect("the op verifies");
    let here = b.point();
    b.inline_block(block, here, point);
    memref::store(b, end.value(b), buffer, point);
    b.erase(end);
}

fn generate(op: GenerateOp, b: &mut Builder<'_>) -> Rewritten {
    let (sizes, body) = (op.mixed_sizes(b), op.body(b));
    let buffer = alloc(b, op, &sizes);
    for_each_point(b, &sizes, |b, point| store_yielded(b, body, buffer, point));
    Ok(buffer.into())
}

fn sum(b: &mut Builder<'_>, x: Mixed, y: Mixed) -> Mixed {
    match (x, y) {
        (Mixed::Static(x), Mixed::Static(y)) => x.saturating_add(y).into(),
        (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
        _ => {
            let [x, y] = [x, y].map(|it| it.to_value(b));
            arith::addi(b, x, y).into()
        }
    }
}

/// Copies `part` into `whole`, from `corner` on.
fn copy_to(b: &mut Builder<'_>, part: Value, sizes: &MixedList, whole: Value, corner: &MixedList) {
    let window = memref::SubViewOp::of_slice(whole, Slice::contiguous(corner, sizes)).build(b);
    memref::copy(b, part, window);
}

fn concat(op: ConcatOp, b: &mut Builder<'_>) -> Rewritten {
    let (inputs, axis) = (op.inputs(b), op.dim(b) as usize);
    let shapes: Vec<MixedList> = inputs.iter().map(|&input| memory::sizes(b, input)).collect();
    let mut starts = vec![Mixed::Static(0)];
    for (index, sizes) in shapes.iter().enumerate() {
        starts.push(sum(b, starts[index], sizes[axis]));
    }
    let mut sizes = shapes[0].clone();
    sizes[axis] = starts[inputs.len()];
    let (whole, mut corner) = (alloc(b, op, &sizes), MixedList::repeat(0, sizes.len()));
    for ((input, sizes), start) in inputs.into_iter().zip(&shapes).zip(starts) {
        corner[axis] = start;
        copy_to(b, input, sizes, whole, &corner);
    }
    Ok(whole.into())
}

fn pad(op: PadOp, b: &mut Builder<'_>) -> Rewritten {
    let (source, low, high, body) = (op.source(b), op.low(b), op.high(b), op.region(b));
    ensure!(!low.iter().chain(&high).any(|it| it.as_static().is_some_and(i64::is_negative)), "it pads by less than 0");
    let inner = memory::sizes(b, source);
    let ends: MixedList = low.iter().zip(&inner).map(|(&low, &size)| sum(b, low, size)).collect();
    let sizes: MixedList = ends.iter().zip(&high).map(|(&end, &high)| sum(b, end, high)).collect();
    let padded = alloc(b, op, &sizes);
    match op.padding_value(b).filter(|_| b.descendants(body).count() == 1) {
        Some(value) => fill(b, value, padded),
        None => {
            let (starts, ends, no) = (low.to_values(b), ends.to_values(b), arith::constant(b, false));
            for_each_point(b, &sizes, |b, point| {
                let mut is_outside = no;
                for ((&index, start), end) in point.iter().zip(starts).zip(ends) {
                    let is_before = arith::cmpi(b, CmpIPredicate::Slt, index, start);
                    let is_after = arith::cmpi(b, CmpIPredicate::Sge, index, end);
                    let is_beside = arith::ori(b, is_before, is_after);
                    is_outside = arith::ori(b, is_outside, is_beside);
                }
                scf::if_then(b, is_outside, |b| store_yielded(b, body, padded, point));
            });
        }
    }
    copy_to(b, source, &inner, padded, &low);
    Ok(padded.into())
}

fn insert(op: InsertOp, b: &mut Builder<'_>) -> Rewritten {
    memref::store(b, op.scalar(b), op.dest(b), op.indices(b));
    Ok(op.dest(b).into())
}

fn insertion_accesses(op: AnyInsertSliceOp, ir: &Ir) -> Vec<Access> {
    let slice = op.slice(ir).with_constants(ir);
    let reads = !slice.covers(ir.type_of(op.dest(ir)).shape().unwrap_or_default());
    let result = ir.results(op).first().map(|&result| (result, Sharing::Same));
    vec![Access::read(), Access { reads, writes: true, result, replaced: Some(slice.into()), ..Access::default() }]
}

fn insert_slice(op: AnyInsertSliceOp, b: &mut Builder<'_>) -> Rewritten {
    let (source, dest, slice) = (op.source(b), op.dest(b), op.slice(b));
    let end = b.parent_op(op).filter(|&parent| b.is::<scf::InParallelOp>(parent));
    b.with_point(InsertionPoint::Before(end.unwrap_or(op.into())), |b| {
        let window = subview(b, dest, slice, b.type_of(source))?;
        memref::copy(b, source, window);
        Ok(end.is_none().then_some(dest).into())
    })
}

/// The view of a slice, with the shape of `like`.
fn subview(b: &mut Builder<'_>, whole: Value, slice: Slice, like: Type) -> Result<Value, Diagnostic> {
    let dropped = dropped_dims(&slice.sizes.statics(), like.shape().unwrap_or_default());
    let dropped = dropped.ok_or("its slice does not have the sizes of its tensor")?;
    let dropped: Vec<usize> = (0..dropped.len()).filter(|&dim| dropped[dim]).collect();
    Ok(memref::reduced_subview(b, whole, slice, &dropped))
}

fn slice_access(op: ExtractSliceOp, ir: &Ir) -> Vec<Access> {
    vec![Access::sharing(op, Sharing::Slice(op.slice(ir).with_constants(ir).into()))]
}

/// A buffer's layout is forgotten with its rank, and may then cost a copy. So it does not count as the same.
fn cast_access(op: CastOp, ir: &Ir) -> Vec<Access> {
    let keeps_rank = ir.type_of(op).is_ranked() && ir.type_of(op.source(ir)).is_ranked();
    vec![if keeps_rank { Access::sharing(op, Sharing::Same) } else { Access::view(op) }]
}

/// The only tensor that `op` takes, if it gives a view of that.
pub(in super::super) fn viewed(ir: &Ir, op: Op) -> Option<Value> {
    let sliced = || ir.cast::<ExtractSliceOp>(op).map(|op| op.source(ir));
    let regrouped = || ir.cast::<RegroupOp>(op).map(|op| op.src(ir));
    ir.cast::<CastOp>(op).map(|op| op.source(ir)).or_else(sliced).or_else(regrouped)
}

fn view<H: OpHandle>(op: H, b: &mut Builder<'_>) -> Rewritten {
    build_view(b, op.into()).map(Values::from)
}

/// The buffer for an op that something is [`viewed`] by.
pub(in super::super) fn build_view(b: &mut Builder<'_>, op: Op) -> Result<Value, Diagnostic> {
    let (source, wanted) = (viewed(b, op).ok_or("it is no view")?, b.result_types(op)[0]);
    let view = if let Some(op) = b.cast::<ExtractSliceOp>(op) {
        subview(b, source, op.slice(b), wanted)?
    } else if let Some(op) = b.cast::<ExpandShapeOp>(op) {
        let sizes = op.output_shape(b).refined_by(wanted.shape().unwrap_or_default());
        memref::expand_shape(b, source, op.reassociation(b), sizes)
    } else if let Some(op) = b.cast::<CollapseShapeOp>(op) {
        let groups = op.reassociation(b);
        let source = if has_no_gaps(b.type_of(source), &groups) { source } else { memory::copy_of(b, source) };
        memref::collapse_shape(b, source, groups)
    } else {
        source
    };
    let found = b.type_of(view);
    let ty = match wanted.shape() {
        None => plain(wanted).with_memory_space(found.memory_space().cloned()),
        Some(shape) if found.is_ranked() => found.with_shape(shape),
        Some(shape) => memory::loose(found.with_shape(shape)),
    };
    Ok(memory::cast(b, ty, view))
}

/// Whether, in each group, each dimension is sure to step over all of the next.
fn has_no_gaps(ty: Type, groups: &[Vec<i64>]) -> bool {
    let (Some(shape), Some((strides, _))) = (ty.shape(), ty.strides_and_offset()) else { return false };
    let follows = |pair: &[usize]| {
        let is_known = ![strides[pair[0]], shape[pair[1]], strides[pair[1]]].contains(&DYNAMIC);
        is_known && shape[pair[1]].checked_mul(strides[pair[1]]) == Some(strides[pair[0]])
    };
    let is_dense = |group: &Vec<i64>| {
        let dims: Vec<usize> = group.iter().map(|&dim| dim as usize).filter(|&dim| shape[dim] != 1).collect();
        dims.windows(2).all(follows)
    };
    ty.has_identity_layout() || groups.iter().all(is_dense)
}

fn reshape(op: ReshapeOp, b: &mut Builder<'_>) -> Rewritten {
    let source = memory::contiguous(b, op.source(b));
    let ty = plain(b.type_of(op)).with_memory_space(b.type_of(source).memory_space().cloned());
    Ok(memref::reshape(b, ty, source, op.shape(b)).into())
}

/// The places that `gather` and `scatter` copy between: the slices of a whole at a list of coordinates, side by side.
struct Parts {
    whole: Value,
    coordinates: Value,
    /// The dimensions of the whole that the coordinates are in.
    dims: Vec<i64>,
    /// Whether the parts keep those dimensions, with the size 1.
    keeps_dims: bool,
}

impl Parts {
    fn new(ir: &Ir, whole: Value, coordinates: Value, dims: Vec<i64>, parts: Type) -> Self {
        let rank = |value: Value| ir.type_of(value).rank().unwrap_or(0);
        Self { whole, coordinates, dims, keeps_dims: parts.rank() == Some(rank(coordinates) - 1 + rank(whole)) }
    }

    fn sizes(&self, b: &mut Builder<'_>) -> MixedList {
        let (list, whole) = (memory::sizes(b, self.coordinates), memory::sizes(b, self.whole));
        let own = |(dim, size)| if self.dims.contains(&dim) { self.keeps_dims.then(|| 1.into()) } else { Some(size) };
        list[..list.len() - 1].iter().copied().chain((0..).zip(whole).filter_map(own)).collect()
    }

    /// The indices in the whole of the element at `point` in the parts.
    fn locate(&self, b: &mut Builder<'_>, point: &[Value]) -> Values {
        let (row, mut rest) = point.split_at(b.type_of(self.coordinates).rank().unwrap_or(1) - 1);
        let mut indices = Values::new();
        for dim in 0..b.type_of(self.whole).rank().unwrap_or(0) as i64 {
            let listed = self.dims.iter().position(|&it| it == dim);
            indices.push(listed.map_or_else(|| rest[0], |column| self.coordinate(b, row, column)));
            rest = &rest[usize::from(listed.is_none() || self.keeps_dims)..];
        }
        indices
    }

    fn coordinate(&self, b: &mut Builder<'_>, row: &[Value], column: usize) -> Value {
        let column = arith::constant_index(b, column as i64);
        let number = memref::load(b, self.coordinates, [row, &[column]].concat());
        if b.type_of(number).is_index() { number } else { arith::index_cast(b, Type::INDEX, number) }
    }
}

fn gather(op: GatherOp, b: &mut Builder<'_>) -> Rewritten {
    let parts = Parts::new(b, op.source(b), op.indices(b), op.gather_dims(b), b.type_of(op));
    let sizes = parts.sizes(b);
    let gathered = alloc(b, op, &sizes);
    for_each_point(b, &sizes, |b, point| {
        let indices = parts.locate(b, point);
        let element = memref::load(b, parts.whole, indices);
        memref::store(b, element, gathered, point);
    });
    Ok(gathered.into())
}

fn scatter(op: ScatterOp, b: &mut Builder<'_>) -> Rewritten {
    let source = op.source(b);
    let parts = Parts::new(b, op.dest(b), op.indices(b), op.scatter_dims(b), b.type_of(source));
    let sizes = memory::sizes(b, source);
    for_each_point(b, &sizes, |b, point| {
        let (element, indices) = (memref::load(b, source, point), parts.locate(b, point));
        memref::store(b, element, parts.whole, indices);
    });
    Ok(parts.whole.into())
}
