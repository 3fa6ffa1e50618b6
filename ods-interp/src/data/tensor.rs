//! Dense tensors and vectors. Clones share their elements, until one of them is changed.

use std::rc::Rc;

use ods_core::prelude::*;
use ods_core::{DenseElementsAttr, DenseResourceAttr, FloatAttr, SparseElementsAttr};
use ods_dialects::compute::word;

use super::layout::out_of_bounds;
use super::{Cells, Datum, Layout, MemRef, describe, element_count, shape_of};

/// A dense tensor, or a vector. An element's *position* counts in row-major order.
///
/// Whatever makes or copies one fails if the interpreter's memory is used up.
#[derive(Clone, Debug)]
pub struct Tensor {
    shape: Rc<[usize]>,
    cells: Rc<Cells>,
    home: Option<Rc<Home>>,
}

/// The buffer that a tensor was made of, which compiled code would keep it in.
#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub buffer: MemRef,
    pub is_writable: bool,
}

impl Home {
    pub fn with_layout(&self, layout: Layout) -> Self {
        Self { buffer: self.buffer.with_layout(layout), is_writable: self.is_writable }
    }
}

impl Tensor {
    /// A tensor of zeros.
    pub fn zeroed(shape: &[usize], element: Type) -> Result<Self, Diagnostic> {
        Ok(Self::of_cells(shape, Cells::zeroed(element, element_count(shape)?)?))
    }

    /// A tensor whose elements are all `value`.
    pub fn filled(shape: &[usize], element: Type, value: &Datum) -> Result<Self, Diagnostic> {
        value.check(element)?;
        let mut cells = Cells::zeroed(element, element_count(shape)?)?;
        cells.fill(0..cells.len(), value);
        Ok(Self::of_cells(shape, cells))
    }

    /// A tensor of these elements, of which there must be as many as the shape has.
    pub fn new(
        shape: &[usize],
        element: Type,
        elements: impl IntoIterator<Item = impl Into<Datum>>,
    ) -> Result<Self, Diagnostic> {
        Self::collect(shape, element, elements, |cells, at, value| {
            let value = value.into();
            value.check(element).map(|()| cells.set(at, &value))
        })
    }

    /// A tensor of integers, each cut to the width of `element`.
    pub fn from_i64s(
        shape: &[usize],
        element: Type,
        values: impl IntoIterator<Item = i64>,
    ) -> Result<Self, Diagnostic> {
        ensure!(element.is_integer_or_index(), "{element} is no integer type");
        match word::width(element).filter(|_| word::fits(element)) {
            Some(width) => Self::from_words(shape, element, values.into_iter().map(|value| word::cut(value, width))),
            None => Self::new(shape, element, values.into_iter().map(|value| Attr::int(element, value))),
        }
    }

    /// A tensor of floats, each rounded to `element`.
    pub fn from_f64s(
        shape: &[usize],
        element: Type,
        values: impl IntoIterator<Item = f64>,
    ) -> Result<Self, Diagnostic> {
        ensure!(element.is_float(), "{element} is no float type");
        Self::new(shape, element, values.into_iter().map(|value| Attr::from(FloatAttr::new(element, value))))
    }

    /// A tensor of [words](word). Bits beyond the width of `element` are dropped.
    pub fn from_words(
        shape: &[usize],
        element: Type,
        words: impl IntoIterator<Item = u64>,
    ) -> Result<Self, Diagnostic> {
        let Some(width @ 1..=64) = word::width(element) else { bail!("{element} is no word") };
        Self::collect(shape, element, words, |cells, at, bits| {
            cells.set_word(at, word::cut(bits as i64, width));
            Ok(())
        })
    }

    fn collect<T>(
        shape: &[usize],
        element: Type,
        items: impl IntoIterator<Item = T>,
        mut put: impl FnMut(&mut Cells, usize, T) -> Check,
    ) -> Result<Self, Diagnostic> {
        let mut cells = Cells::zeroed(element, element_count(shape)?)?;
        let (len, mut items) = (cells.len(), items.into_iter());
        for at in 0..len {
            let Some(item) = items.next() else { bail!("the shape {} has {len} elements, not {at}", describe(shape)) };
            put(&mut cells, at, item)?;
        }
        ensure!(items.next().is_none(), "the shape {} has only {len} elements", describe(shape));
        Ok(Self::of_cells(shape, cells))
    }

    /// The tensor that dense, sparse or resource elements stand for.
    pub fn from_attr(elements: &Attr) -> Result<Self, Diagnostic> {
        match elements {
            Attr::DenseElements(dense) => Self::of_dense(dense),
            Attr::SparseElements(sparse) => Self::of_sparse(sparse),
            Attr::DenseResource(resource) => Self::of_resource(resource),
            _ => bail!("`{elements}` is not the elements of a tensor"),
        }
    }

    fn of_dense(dense: &DenseElementsAttr) -> Result<Self, Diagnostic> {
        let shape = shape_of(dense.ty().shape().unwrap_or_default().iter().copied())?;
        match dense.splat_value() {
            Some(value) => Self::filled(&shape, dense.element_type(), &value.into()),
            None => Self::collect(&shape, dense.element_type(), dense.iter(), |cells, at, value| {
                cells.set(at, &value.into());
                Ok(())
            }),
        }
    }

    fn of_sparse(sparse: &SparseElementsAttr) -> Result<Self, Diagnostic> {
        let Datum::Tensor(mut tensor) = Datum::zero(sparse.ty())? else { bail!("{} has no zero", sparse.ty()) };
        let (indices, rank) = (Self::of_dense(sparse.indices())?, tensor.shape.len());
        // Of two values for one place, the first counts.
        for (entry, value) in sparse.values().iter().enumerate().rev() {
            let position = tensor.position((0..rank).map(|dim| indices.word(entry * rank + dim) as i64))?;
            tensor.set(position, &value.into())?;
        }
        Ok(tensor)
    }

    fn of_resource(elements: &DenseResourceAttr) -> Result<Self, Diagnostic> {
        let (ty, resource) = (elements.ty(), elements.resource());
        let Some(blob) = resource.blob() else { bail!("the file does not hold the resource `{}`", resource.name()) };
        let (shape, element) = (shape_of(ty.shape().unwrap_or_default().iter().copied())?, ty.element_or_self());
        // Unlike dense elements, a resource is never a splat, and has a byte for each boolean.
        let part_size = word::width(element.complex_part().unwrap_or(element)).map(|width| width.div_ceil(8) as usize);
        let Some(part_size) = part_size else { bail!("a resource cannot hold elements of {element}") };
        let size = if element.is_complex() { 2 * part_size } else { part_size };
        let (wanted, found) = (element_count(&shape)?.saturating_mul(size), blob.bytes.len());
        ensure!(found == wanted, "the resource `{}` has {found} bytes, but {ty} needs {wanted}", resource.name());
        if word::width(element) == Some(1) {
            return Self::from_words(&shape, element, blob.bytes.iter().map(|&it| it.into()));
        }
        Self::of_dense(&DenseElementsAttr::from_bytes(ty, &*blob.bytes)?)
    }

    pub(crate) fn of_cells(shape: &[usize], cells: Cells) -> Self {
        Self { shape: shape.into(), cells: Rc::new(cells), home: None }
    }

    pub(crate) fn home(&self) -> Option<&Home> {
        self.home.as_deref()
    }

    pub(crate) fn with_home(self, home: Option<Home>) -> Self {
        Self { home: home.map(Rc::new), ..self }
    }

    /// The size of each dimension.
    #[inline]
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The type of its elements.
    pub fn element_type(&self) -> Type {
        self.cells.element_type()
    }

    /// The tensor type of its shape and elements.
    pub fn ty(&self) -> Type {
        Type::tensor(self.shape.iter().map(|&size| size as i64).collect::<List<_>>(), self.element_type())
    }

    /// The number of its elements.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether it has no element.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The position of the element that has these indices, one for each dimension.
    #[inline]
    pub fn position(&self, indices: impl IntoIterator<Item = i64>) -> Result<usize, Diagnostic> {
        let (mut position, mut indices) = (0_usize, indices.into_iter());
        for (dim, &size) in self.shape.iter().enumerate() {
            match indices.next() {
                Some(index) if (index as usize) < size => {
                    position = position.wrapping_mul(size).wrapping_add(index as usize);
                }
                Some(index) => return Err(out_of_bounds(index, dim, &self.shape)),
                None => bail!("{dim} indices are too few for the shape {}", describe(&self.shape)),
            }
        }
        ensure!(indices.next().is_none(), "there are too many indices for the shape {}", describe(&self.shape));
        Ok(position)
    }

    /// The element at a position, which must be below [`len`](Self::len).
    #[track_caller]
    pub fn get(&self, position: usize) -> Datum {
        self.cells.get(position)
    }

    /// As [`get`](Self::get), for elements that are [words](word).
    #[inline]
    #[track_caller]
    pub fn word(&self, position: usize) -> u64 {
        self.cells.word(position)
    }

    /// Changes the element at a position. The elements are copied first if another tensor shares them.
    pub fn set(&mut self, position: usize, value: &Datum) -> Check {
        ensure!(position < self.len(), "there is no position {position} in the shape {}", describe(&self.shape));
        value.check(self.element_type())?;
        self.cells_mut().map(|cells| cells.set(position, value))
    }

    /// Its elements.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Datum> {
        (0..self.len()).map(|position| self.get(position))
    }

    /// Its elements, if each gives [`Datum::as_i64`].
    pub fn to_i64s(&self) -> Option<Vec<i64>> {
        self.iter().map(|element| element.as_i64()).collect()
    }

    /// Its elements, if they are floats.
    pub fn to_f64s(&self) -> Option<Vec<f64>> {
        self.iter().map(|element| element.as_f64()).collect()
    }

    /// Its elements as an attribute, if they are numbers.
    pub fn to_attr(&self) -> Option<DenseElementsAttr> {
        let numbers = self.iter().map(|element| element.as_scalar().cloned()).collect::<Option<Vec<_>>>()?;
        DenseElementsAttr::from_attrs(self.ty(), numbers).ok()
    }

    /// The same elements, not copied, in another shape.
    pub fn reshape(self, shape: &[usize]) -> Result<Self, Diagnostic> {
        ensure!(element_count(shape)? == self.len(), "cannot reshape {} to {}", describe(&self.shape), describe(shape));
        let home = self.home().and_then(|home| Some(home.with_layout(home.buffer.layout().reshaped(shape)?)));
        Ok(Self { shape: shape.into(), ..self }.with_home(home))
    }

    #[inline]
    pub(crate) fn cells(&self) -> &Cells {
        &self.cells
    }

    #[inline]
    pub(crate) fn cells_mut(&mut self) -> Result<&mut Cells, Diagnostic> {
        self.home = None;
        Cells::make_mut(&mut self.cells)
    }

    pub(crate) fn layout(&self) -> Layout {
        Layout::row_major(&self.shape)
    }

    /// The elements at the places of `part`.
    pub(crate) fn extract(&self, part: &Layout) -> Result<Self, Diagnostic> {
        Ok(Self::of_cells(&part.shape, self.cells.select(element_count(&part.shape)?, part.places())?))
    }

    /// Writes `source` to the places of `part`. The two shapes may differ in dimensions of size 1.
    pub(crate) fn insert(&mut self, part: &Layout, source: &Self) -> Check {
        let not_unit = |size: &&usize| **size != 1;
        let fits = part.shape.iter().filter(not_unit).eq(source.shape.iter().filter(not_unit));
        ensure!(fits, "cannot put the shape {} in place of {}", describe(&source.shape), describe(&part.shape));
        self.cells_mut().map(|cells| cells.copy(part.places(), &source.cells, 0..source.len()))
    }
}
