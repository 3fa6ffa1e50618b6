//! Buffers, and views of them.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

use ods_core::prelude::*;

use super::layout::out_of_bounds;
use super::{Cells, Datum, Layout, Tensor, describe, element_count, packed};

#[derive(Debug)]
struct Buffer {
    /// `None` once it is freed.
    cells: RefCell<Option<Cells>>,
    address: u64,
    is_constant: bool,
}

/// Each buffer starts on a page of its own.
const PAGE: u64 = 4096;

thread_local! {
    static NEXT_ADDRESS: Cell<u64> = const { Cell::new(PAGE) };
}

/// How a `memref.view` lies in its buffer, whose cells are bytes.
#[derive(Clone, Copy, Debug)]
struct Packing {
    /// The byte that its offset counts from.
    base: usize,
    /// The bytes in an element.
    size: usize,
}

impl Packing {
    fn byte(self, place: usize) -> usize {
        self.base + place * self.size
    }
}

#[derive(Debug)]
struct View {
    layout: Layout,
    packing: Option<Packing>,
}

/// A view of a buffer. Its clones see the same elements.
#[derive(Clone, Debug)]
pub struct MemRef {
    buffer: Rc<Buffer>,
    view: Rc<View>,
    element: Type,
}

const FREED: &str = "the buffer has been freed";

impl MemRef {
    /// A new buffer with the elements of a tensor.
    pub fn from_tensor(tensor: &Tensor) -> Result<Self, Diagnostic> {
        Self::holding(tensor, false)
    }

    pub(crate) fn holding(tensor: &Tensor, is_constant: bool) -> Result<Self, Diagnostic> {
        Ok(Self::of_cells(tensor.layout(), tensor.cells().select(tensor.len(), 0..tensor.len())?, is_constant))
    }

    /// A new buffer with the elements of a tensor, in the layout that `ty` states.
    pub(crate) fn of_type(tensor: &Tensor, ty: Type) -> Result<Self, Diagnostic> {
        let memref = Self::zeroed(Layout::of_type(ty, tensor.shape()), tensor.element_type())?;
        memref.assign(tensor).map(|()| memref)
    }

    /// A new buffer of zeros that reaches as far as `layout` does.
    pub(crate) fn zeroed(layout: Layout, element: Type) -> Result<Self, Diagnostic> {
        element_count(&layout.shape)?;
        let (low, high) = layout.span().unwrap_or((0, -1));
        ensure!(low >= 0, "the layout reaches before the start of its buffer");
        let cells = Cells::zeroed(element, high.saturating_add(1).try_into().unwrap_or(usize::MAX))?;
        Ok(Self::of_cells(layout, cells, false))
    }

    fn of_cells(layout: Layout, cells: Cells, is_constant: bool) -> Self {
        let element = cells.element_type();
        let bytes = (cells.len() as u64).saturating_mul(packed::size_of(element).unwrap_or(8) as u64);
        let address = NEXT_ADDRESS.get();
        NEXT_ADDRESS.set(address.wrapping_add((bytes / PAGE + 1).wrapping_mul(PAGE)));
        let buffer = Buffer { cells: RefCell::new(Some(cells)), address, is_constant };
        Self { buffer: Rc::new(buffer), view: Rc::new(View { layout, packing: None }), element }
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[usize] {
        &self.layout().shape
    }

    /// The type of its elements.
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The element at these indices.
    pub fn load(&self, indices: impl IntoIterator<Item = i64>) -> Result<Datum, Diagnostic> {
        let cells = self.cells()?;
        self.read(&cells, self.place(&cells, indices)?)
    }

    /// Changes the element at these indices.
    pub fn store(&self, indices: impl IntoIterator<Item = i64>, value: &Datum) -> Check {
        value.check(self.element_type())?;
        let mut cells = self.cells_mut()?;
        self.place(&cells, indices).map(|place| self.write(&mut cells, place, value))
    }

    fn read(&self, cells: &Cells, place: usize) -> Result<Datum, Diagnostic> {
        match self.view.packing {
            Some(packing) => packed::read(cells, packing.byte(place), self.element),
            None => Ok(cells.get(place)),
        }
    }

    fn write(&self, cells: &mut Cells, place: usize, value: &Datum) {
        match self.view.packing {
            Some(packing) => packed::write(cells, packing.byte(place), self.element, value),
            None => cells.set(place, value),
        }
    }

    /// A copy of its elements.
    pub fn to_tensor(&self) -> Result<Tensor, Diagnostic> {
        self.check_inside()?;
        let (cells, len, places) = (self.cells()?, element_count(self.shape())?, self.layout().places());
        if !self.is_packed() {
            return Ok(Tensor::of_cells(self.shape(), cells.select(len, places)?));
        }
        let mut elements = Cells::zeroed(self.element, len)?;
        for (position, place) in places.enumerate() {
            elements.set(position, &self.read(&cells, place)?);
        }
        Ok(Tensor::of_cells(self.shape(), elements))
    }

    /// Overwrites its elements with those of a tensor of the same shape and element type.
    pub fn assign(&self, tensor: &Tensor) -> Check {
        let fits = tensor.shape() == self.shape() && tensor.element_type() == self.element_type();
        ensure!(
            fits,
            "cannot copy a {} to a buffer of {} of {}",
            tensor.ty(),
            describe(self.shape()),
            self.element_type()
        );
        self.check_inside()?;
        let (mut cells, places) = (self.cells_mut()?, self.layout().places());
        if self.is_packed() {
            for (place, element) in places.zip(tensor.iter()) {
                self.write(&mut cells, place, &element);
            }
        } else {
            cells.copy(places, tensor.cells(), 0..tensor.len());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.view.layout
    }

    /// Whether it is a view of bytes, so that its elements are not the cells of its buffer.
    #[inline]
    pub(crate) fn is_packed(&self) -> bool {
        self.view.packing.is_some()
    }

    /// Another view from the same base. It may reach outside, which is an error only once that part is used.
    pub(crate) fn with_layout(&self, layout: Layout) -> Self {
        let view = Rc::new(View { layout, packing: self.view.packing });
        Self { buffer: self.buffer.clone(), view, element: self.element }
    }

    fn base(&self) -> usize {
        self.view.packing.map_or(0, |packing| packing.base)
    }

    /// A view of other elements, whose base is `shift` bytes into this one of bytes.
    pub(crate) fn view(&self, element: Type, shift: i64, shape: &[usize]) -> Result<Self, Diagnostic> {
        let Some(size) = packed::size_of(element) else { bail!("bytes cannot be viewed as {element}") };
        let (len, bytes) = (self.shape()[0], element_count(shape)?.saturating_mul(size));
        let start = usize::try_from(shift).ok().filter(|start| start.saturating_add(bytes) <= len);
        let Some(start) = start else { bail!("the view is out of bounds of {len} bytes") };
        let packing = Some(Packing { base: self.base().saturating_add(start), size });
        let view = Rc::new(View { layout: Layout::row_major(shape), packing });
        Ok(Self { buffer: self.buffer.clone(), view, element })
    }

    /// How many elements the buffer holds from the base on.
    #[inline]
    fn capacity(&self, cells: &Cells) -> usize {
        self.view.packing.map_or(cells.len(), |packing| cells.len().saturating_sub(packing.base) / packing.size)
    }

    pub(crate) fn shares_buffer(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.buffer, &other.buffer)
    }

    /// The address of its base. Those of different buffers are further apart than the buffers are long.
    pub(crate) fn address(&self) -> usize {
        (self.buffer.address as usize).wrapping_add(self.base())
    }

    pub(crate) fn free(&self) -> Check {
        drop(self.cells_mut()?);
        self.buffer.cells.take();
        Ok(())
    }

    #[inline]
    pub(crate) fn cells(&self) -> Result<Ref<'_, Cells>, Diagnostic> {
        Ref::filter_map(self.buffer.cells.borrow(), Option::as_ref).map_err(|_| FREED.into())
    }

    #[inline]
    pub(crate) fn cells_mut(&self) -> Result<RefMut<'_, Cells>, Diagnostic> {
        ensure!(!self.buffer.is_constant, "the buffer is a constant");
        RefMut::filter_map(self.buffer.cells.borrow_mut(), Option::as_mut).map_err(|_| FREED.into())
    }

    /// Checks that every element of the view lies in the buffer.
    pub(crate) fn check_inside(&self) -> Check {
        let len = self.capacity(&*self.cells()?);
        let is_inside = self.layout().span().is_none_or(|(low, high)| low >= 0 && high < len as i128);
        ensure!(is_inside, "the view is out of bounds of its buffer of {len} elements");
        Ok(())
    }

    /// Where the element at these indices lies in `cells`, which are this buffer's.
    #[inline]
    pub(crate) fn place(&self, cells: &Cells, indices: impl IntoIterator<Item = i64>) -> Result<usize, Diagnostic> {
        let (Layout { offset, shape, strides }, mut indices) = (self.layout(), indices.into_iter());
        let mut place = *offset;
        for (dim, (&size, &stride)) in shape.iter().zip(strides).enumerate() {
            match indices.next() {
                Some(index) if (index as usize) < size => place = place.saturating_add(index.saturating_mul(stride)),
                Some(index) => return Err(out_of_bounds(index, dim, shape)),
                None => bail!("{dim} indices are too few for the shape {}", describe(shape)),
            }
        }
        ensure!(indices.next().is_none(), "there are too many indices for the shape {}", describe(shape));
        let len = self.capacity(cells);
        ensure!((place as usize) < len, "element {place} is out of bounds of a buffer of {len}");
        Ok(place as usize)
    }
}
