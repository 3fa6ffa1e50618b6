//! `tensor`, on dense tensors.

use ods_core::prelude::*;
use ods_dialects::sparse_tensor::is_sparse;
use ods_dialects::support::mixed::MixedList;
use ods_dialects::support::slice::{Slice, dropped_dims};
use ods_dialects::tensor::*;

use super::{Compiled, Table, elementwise, values};
use crate::data::memory::{self, Claim};
use crate::data::{Layout, Points, Shape, describe, element_count, shape_of};
use crate::{Body, Compiler, Datum, Frame, Slot, Step, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(empty).add(splat).add(generate).add(pad).add(concat);
    table.add(extract).add(insert).add(extract_slice).add(insert_slice).add(gather).add(scatter);
    table.add(reshape).add(collapse_shape).add(expand_shape);
    table.add(|op: FromElementsOp, c| from_elements(op.elements(c), op.into(), c));
    table.add(|op: RankOp, c| rank(op.tensor(c), op.into(), c));
    table.add(|op: DimOp, c| dim(op.source(c), op.index(c), op.into(), c));
    table.add(|op: CastOp, c| values::forward(op.source(c), op.into(), c));
    table.add(|op: BitcastOp, c| elementwise::reinterpret(op.into(), c));
}

/// The step that sets `result` to what `make` gives, which must have the type's static sizes.
pub(super) fn produce<T: Into<Datum>>(
    result: Value,
    c: &mut Compiler<'_>,
    make: impl Fn(&mut Frame<'_>) -> Result<T, Diagnostic> + 'static,
) -> Compiled {
    let result = c.slot(result);
    Ok(Step::new(move |f| make(f).and_then(|value| f.set_checked(result, value))))
}

pub(super) fn shape_in(f: &Frame<'_>, sizes: &[Slot]) -> Result<Shape, Diagnostic> {
    shape_of(f.indices(sizes))
}

/// The shape of a tensor or a buffer.
pub(super) fn shape_of_value<'f>(f: &'f Frame<'_>, shaped: Slot) -> Result<&'f [usize], Diagnostic> {
    match shaped.ty() {
        ty if ty.is_memref() => Ok(f.memref(shaped)?.shape()),
        ty if is_sparse(ty) => Ok(f.sparse(shaped)?.shape()),
        _ => Ok(f.tensor(shaped)?.shape()),
    }
}

fn element_of(value: impl Into<Value>, ir: &Ir) -> Type {
    ir.type_of(value).element_or_self()
}

fn empty(op: EmptyOp, c: &mut Compiler<'_>) -> Compiled {
    zeroed(&op.mixed_sizes(c), op.into(), c)
}

pub(super) fn zeroed(sizes: &MixedList, result: Value, c: &mut Compiler<'_>) -> Compiled {
    let (sizes, element) = (c.mixed(sizes), element_of(result, c));
    produce(result, c, move |f| Tensor::zeroed(&shape_in(f, &sizes)?, element))
}

fn splat(op: SplatOp, c: &mut Compiler<'_>) -> Compiled {
    let (sizes, input) = (c.mixed(&op.mixed_sizes(c)), c.slot(op.input(c)));
    produce(op.into(), c, move |f| Tensor::filled(&shape_in(f, &sizes)?, input.ty(), &f.get(input)))
}

pub(super) fn static_shape(value: Value, ir: &Ir) -> Result<Shape, Diagnostic> {
    shape_of(ir.type_of(value).shape().unwrap_or_default().iter().copied())
}

pub(super) fn from_elements(elements: Values, result: Value, c: &mut Compiler<'_>) -> Compiled {
    let (elements, shape, element) = (c.slots(elements), static_shape(result, c)?, element_of(result, c));
    produce(result, c, move |f| Tensor::new(&shape, element, elements.iter().map(|&slot| f.get(slot))))
}

/// Sets each element for which `is_wanted` holds to what `body` yields for its indices.
fn fill_by(body: &Body, f: &mut Frame<'_>, tensor: &mut Tensor, is_wanted: impl Fn(&[i64]) -> bool) -> Check {
    let (mut points, cells) = (Points::new(tensor.shape()), tensor.cells_mut()?);
    for position in 0..cells.len() {
        if let Some(point) = points.next().filter(|point| is_wanted(point)) {
            body.arguments().iter().zip(point).for_each(|(&argument, &index)| f.set_word(argument, index as u64));
            let element = body.run(f)?[0];
            f.store(element, cells, position);
        }
    }
    Ok(())
}

fn generate(op: GenerateOp, c: &mut Compiler<'_>) -> Compiled {
    let (sizes, element, body) = (c.mixed(&op.mixed_sizes(c)), element_of(op, c), c.body(op.body(c)));
    produce(op.into(), c, move |f| {
        let mut tensor = Tensor::zeroed(&shape_in(f, &sizes)?, element)?;
        fill_by(&body, f, &mut tensor, |_| true).map(|()| tensor)
    })
}

fn pad(op: PadOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, low, high) = (c.slot(op.source(c)), c.mixed(&op.low(c)), c.mixed(&op.high(c)));
    let body = c.body(op.region(c));
    produce(op.into(), c, move |f| {
        let (source, low, high) = (f.take_tensor(source)?, shape_in(f, &low)?, shape_in(f, &high)?);
        let size = |dim: usize| source.shape()[dim].saturating_add(low[dim]).saturating_add(high[dim]);
        let mut padded = Tensor::zeroed(&(0..low.len()).map(size).collect::<Shape>(), source.element_type())?;
        padded.insert(&window(&padded, &low, source.shape())?, &source)?;
        let is_outside = |dim: usize, index: i64| (index as usize).wrapping_sub(low[dim]) >= source.shape()[dim];
        let is_padding = |point: &[i64]| point.iter().enumerate().any(|(dim, &index)| is_outside(dim, index));
        fill_by(&body, f, &mut padded, is_padding).map(|()| padded)
    })
}

/// The part of `tensor` that starts at `corner` and has this shape.
fn window(tensor: &Tensor, corner: &[usize], shape: &[usize]) -> Result<Layout, Diagnostic> {
    let signed = |list: &[usize]| list.iter().map(|&it| it as i64).collect::<List<_>>();
    tensor.layout().slice(&signed(corner), &signed(shape), &vec![1; shape.len()])
}

fn concat(op: ConcatOp, c: &mut Compiler<'_>) -> Compiled {
    let (inputs, axis, element) = (c.slots(op.inputs(c)), op.dim(c) as usize, element_of(op, c));
    produce(op.into(), c, move |f| {
        let inputs = inputs.iter().map(|&input| f.tensor(input)).collect::<Result<Vec<_>, _>>()?;
        let mut shape = Shape::from(inputs[0].shape());
        shape[axis] = inputs.iter().fold(0, |sum, input| input.shape()[axis].saturating_add(sum));
        let (mut whole, mut corner) = (Tensor::zeroed(&shape, element)?, vec![0; shape.len()]);
        for input in inputs {
            shape[axis] = input.shape()[axis];
            ensure!(
                shape == input.shape(),
                "expected the shape {}, found {}",
                describe(&shape),
                describe(input.shape())
            );
            whole.insert(&window(&whole, &corner, &shape)?, input)?;
            corner[axis] += shape[axis];
        }
        Ok(whole)
    })
}

pub(super) fn rank(shaped: Value, result: Value, c: &mut Compiler<'_>) -> Compiled {
    let shaped = c.slot(shaped);
    produce(result, c, move |f| Ok(shape_of_value(f, shaped)?.len()))
}

pub(super) fn dim(shaped: Value, index: Value, result: Value, c: &mut Compiler<'_>) -> Compiled {
    let (shaped, index, result) = (c.slot(shaped), c.slot(index), c.slot(result));
    Ok(Step::new(move |f| {
        let (shape, dim) = (shape_of_value(f, shaped)?, f.index(index));
        let Some(&size) = shape.get(dim as usize) else {
            bail!("the shape {} has no dimension {dim}", describe(shape))
        };
        f.set_word(result, size as u64);
        Ok(())
    }))
}

/// The sizes that a list of integers holds.
pub(super) fn shape_from(sizes: &Tensor) -> Result<Shape, Diagnostic> {
    // Each size is held as read, in the shape and as a stride.
    let _claim = Claim::new(sizes.len().saturating_mul(3 * size_of::<i64>()))?;
    shape_of(sizes.to_i64s().ok_or("a size is too large")?)
}

fn reshape(op: ReshapeOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, shape) = (c.slot(op.source(c)), c.slot(op.shape(c)));
    produce(op.into(), c, move |f| f.take_tensor(source)?.reshape(&shape_from(f.tensor(shape)?)?))
}

/// The shape in which each group of dimensions is one.
pub(super) fn collapsed(shape: &[usize], groups: &[Vec<i64>]) -> Result<Shape, Diagnostic> {
    groups.iter().map(|group| element_count(&group.iter().map(|&dim| shape[dim as usize]).collect::<Shape>())).collect()
}

pub(super) fn check_expansion(narrow: &[usize], wide: &[usize], groups: &[Vec<i64>]) -> Check {
    ensure!(collapsed(wide, groups)? == narrow, "cannot expand {} to {}", describe(narrow), describe(wide));
    Ok(())
}

fn collapse_shape(op: CollapseShapeOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, groups) = (c.slot(op.src(c)), op.reassociation(c));
    produce(op.into(), c, move |f| {
        let source = f.take_tensor(source)?;
        collapsed(source.shape(), &groups).and_then(|shape| source.reshape(&shape))
    })
}

fn expand_shape(op: ExpandShapeOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, sizes, groups) = (c.slot(op.src(c)), c.mixed(&op.output_shape(c)), op.reassociation(c));
    produce(op.into(), c, move |f| {
        let (source, shape) = (f.take_tensor(source)?, shape_in(f, &sizes)?);
        check_expansion(source.shape(), &shape, &groups).and_then(|()| source.reshape(&shape))
    })
}

fn extract(op: ExtractOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, indices, result) = (c.slot(op.tensor(c)), c.slots(op.indices(c)), c.slot(op));
    Ok(Step::new(move |f| {
        let tensor = f.tensor(source)?;
        let position = tensor.position(f.indices(&indices))?;
        if result.is_word() {
            f.set_word(result, tensor.word(position))
        } else {
            f.set(result, tensor.get(position))
        }
        Ok(())
    }))
}

fn insert(op: InsertOp, c: &mut Compiler<'_>) -> Compiled {
    let (scalar, dest, indices, result) =
        (c.slot(op.scalar(c)), c.slot(op.dest(c)), c.slots(op.indices(c)), c.slot(op));
    Ok(Step::new(move |f| {
        let mut tensor = f.take_tensor(dest)?;
        let position = tensor.position(f.indices(&indices))?;
        f.store(scalar, tensor.cells_mut()?, position);
        f.set(result, tensor);
        Ok(())
    }))
}

/// The offsets, sizes and strides of a slice.
pub(super) struct SliceSlots([Vec<Slot>; 3]);

impl SliceSlots {
    pub fn new(slice: &Slice, c: &mut Compiler<'_>) -> Self {
        Self([&slice.offsets, &slice.sizes, &slice.strides].map(|list| c.mixed(list)))
    }

    pub fn read(&self, f: &Frame<'_>) -> [List<i64>; 3] {
        self.0.each_ref().map(|slots| f.indices(slots).collect())
    }

    pub fn of(&self, f: &Frame<'_>, whole: &Layout) -> Result<Layout, Diagnostic> {
        let [offsets, sizes, strides] = self.read(f);
        whole.slice(&offsets, &sizes, &strides)
    }

    /// Sets `result` to `dest` with `source` in this slice.
    pub fn insert(&self, f: &mut Frame<'_>, source: Slot, dest: Slot, result: Slot) -> Check {
        let mut dest = f.take_tensor(dest)?;
        dest.insert(&self.of(f, &dest.layout())?, f.tensor(source)?)?;
        f.set(result, dest);
        Ok(())
    }
}

/// The dimensions of a slice that the type of `result` keeps.
pub(super) fn kept_dims(slice: &Slice, result: Value, ir: &Ir) -> Result<Vec<usize>, Diagnostic> {
    let dropped = dropped_dims(&slice.sizes.statics(), ir.type_of(result).shape().unwrap_or_default());
    let dropped = dropped.ok_or("the type of the result does not have the sizes of the slice")?;
    Ok((0..dropped.len()).filter(|&dim| !dropped[dim]).collect())
}

fn extract_slice(op: ExtractSliceOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, slice) = (c.slot(op.source(c)), SliceSlots::new(&op.slice(c), c));
    let kept = kept_dims(&op.slice(c), op.into(), c)?;
    produce(op.into(), c, move |f| {
        let source = f.tensor(source)?;
        let part = |whole: &Layout| slice.of(f, whole).map(|part| part.select(kept.iter().copied()));
        let home =
            source.home().map(|home| part(home.buffer.layout()).map(|part| home.with_layout(part))).transpose()?;
        Ok(source.extract(&part(&source.layout())?)?.with_home(home))
    })
}

fn insert_slice(op: InsertSliceOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, dest, result) = (c.slot(op.source(c)), c.slot(op.dest(c)), c.slot(op));
    let slice = SliceSlots::new(&op.slice(c), c);
    Ok(Step::new(move |f| slice.insert(f, source, dest, result)))
}

/// For each row of coordinates, the part of a tensor that has those indices in some dimensions.
struct Parts {
    first: Layout,
    offsets: Vec<usize>,
    _claim: Claim,
}

impl Parts {
    fn new(whole: &Tensor, coordinates: &Tensor, dims: &[i64]) -> Result<Self, Diagnostic> {
        let (mut corner, mut shape) = (vec![0; whole.shape().len()], Shape::from(whole.shape()));
        dims.iter().for_each(|&dim| shape[dim as usize] = 1);
        let (mut offsets, _claim) = memory::reserve(coordinates.len() / dims.len())?;
        for row in (0..coordinates.len()).step_by(dims.len()) {
            for (&dim, at) in dims.iter().zip(row..) {
                corner[dim as usize] = coordinates.get(at).as_i64().ok_or("a coordinate is too large")? as usize;
            }
            offsets.push(window(whole, &corner, &shape)?.offset as usize);
        }
        Ok(Self { first: Layout { shape, ..whole.layout() }, offsets, _claim })
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        self.offsets.iter().flat_map(|offset| self.first.places().map(move |place| place + offset))
    }
}

fn gather(op: GatherOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, indices, dims) = (c.slot(op.source(c)), c.slot(op.indices(c)), op.gather_dims(c));
    let rank = c.type_of(op).rank().unwrap_or_default();
    produce(op.into(), c, move |f| {
        let (source, indices) = (f.tensor(source)?, f.tensor(indices)?);
        let mut shape = Shape::from(&indices.shape()[..indices.shape().len() - 1]);
        let keeps_units = shape.len() + source.shape().len() == rank;
        let size = |(dim, &size)| if dims.contains(&(dim as i64)) { keeps_units.then_some(1) } else { Some(size) };
        shape.extend(source.shape().iter().enumerate().filter_map(size));
        let parts = Parts::new(source, indices, &dims)?;
        let cells = source.cells().select(element_count(&shape)?, parts.places())?;
        Ok(Tensor::of_cells(&shape, cells))
    })
}

fn scatter(op: ScatterOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, dest, indices) = (c.slot(op.source(c)), c.slot(op.dest(c)), c.slot(op.indices(c)));
    let dims = op.scatter_dims(c);
    produce(op.into(), c, move |f| {
        let mut dest = f.take_tensor(dest)?;
        let (source, parts) = (f.tensor(source)?, Parts::new(&dest, f.tensor(indices)?, &dims)?);
        let count = element_count(&parts.first.shape)?.saturating_mul(parts.offsets.len());
        ensure!(count == source.len(), "the shape {} does not fit the indices", describe(source.shape()));
        dest.cells_mut()?.copy(parts.places(), source.cells(), 0..source.len());
        Ok(dest)
    })
}
