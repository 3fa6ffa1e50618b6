//! Buffers, and views of them.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use ods_core::prelude::*;

use super::layout::out_of_bounds;
use super::{Cells, Datum, Layout, Tensor, describe, element_count};

#[derive(Debug)]
struct Buffer {
    /// `None` once it is freed. They have the element type of the view that last used them.
    cells: RefCell<Option<Cells>>,
    is_constant: bool,
}

/// A view of a buffer. Its clones see the same elements.
#[derive(Clone, Debug)]
pub struct MemRef {
    buffer: Rc<Buffer>,
    layout: Rc<Layout>,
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
        let buffer = Buffer { cells: RefCell::new(Some(cells)), is_constant };
        Self { buffer: Rc::new(buffer), layout: Rc::new(layout), element }
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[usize] {
        &self.layout.shape
    }

    /// The type of its elements.
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The element at these indices.
    pub fn load(&self, indices: impl IntoIterator<Item = i64>) -> Result<Datum, Diagnostic> {
        let cells = self.cells()?;
        Ok(cells.get(self.place(&cells, indices)?))
    }

    /// Changes the element at these indices.
    pub fn store(&self, indices: impl IntoIterator<Item = i64>, value: &Datum) -> Check {
        value.check(self.element_type())?;
        let mut cells = self.cells_mut()?;
        self.place(&cells, indices).map(|place| cells.set(place, value))
    }

    /// A copy of its elements.
    pub fn to_tensor(&self) -> Result<Tensor, Diagnostic> {
        self.check_inside()?;
        let cells = self.cells()?.select(element_count(self.shape())?, self.layout.places())?;
        Ok(Tensor::of_cells(self.shape(), cells))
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
        self.cells_mut()?.copy(self.layout.places(), tensor.cells(), 0..tensor.len());
        Ok(())
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Another view of the same buffer. It may reach outside, which is an error only once that part is used.
    pub(crate) fn with_layout(&self, layout: Layout) -> Self {
        Self { buffer: self.buffer.clone(), layout: Rc::new(layout), element: self.element }
    }

    /// A view of other elements, `shift` bytes into this one of bytes.
    pub(crate) fn view(&self, element: Type, shift: i64, shape: &[usize]) -> Result<Self, Diagnostic> {
        let Some(size) = Cells::bytes_in(element).map(|size| size as i64) else {
            bail!("bytes cannot be viewed as {element}")
        };
        let (start, bytes) =
            (self.layout.offset.saturating_add(shift), element_count(shape)? as i128 * i128::from(size));
        ensure!(start % size == 0, "the shift {shift} is not aligned for {element}");
        let len = self.shape()[0];
        ensure!(shift >= 0 && i128::from(shift) + bytes <= len as i128, "the view is out of bounds of {len} bytes");
        Ok(Self { element, ..self.with_layout(Layout { offset: start / size, ..Layout::row_major(shape) }) })
    }

    #[inline]
    fn adopt_cells(&self) -> Check {
        if self.buffer.cells.borrow().as_ref().is_some_and(|cells| cells.element_type() != self.element) {
            let mut cells = self.buffer.cells.borrow_mut();
            *cells = cells.as_ref().map(|cells| cells.reinterpret(self.element)).transpose()?;
        }
        Ok(())
    }

    pub(crate) fn shares_buffer(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.buffer, &other.buffer)
    }

    /// A number that no other live buffer has.
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.buffer).addr()
    }

    pub(crate) fn free(&self) -> Check {
        drop(self.cells_mut()?);
        self.buffer.cells.take();
        Ok(())
    }

    #[inline]
    pub(crate) fn cells(&self) -> Result<Ref<'_, Cells>, Diagnostic> {
        self.adopt_cells()?;
        Ref::filter_map(self.buffer.cells.borrow(), Option::as_ref).map_err(|_| FREED.into())
    }

    #[inline]
    pub(crate) fn cells_mut(&self) -> Result<RefMut<'_, Cells>, Diagnostic> {
        ensure!(!self.buffer.is_constant, "the buffer is a constant");
        self.adopt_cells()?;
        RefMut::filter_map(self.buffer.cells.borrow_mut(), Option::as_mut).map_err(|_| FREED.into())
    }

    /// Checks that every element of the view lies in the buffer.
    pub(crate) fn check_inside(&self) -> Check {
        let len = self.cells()?.len();
        let is_inside = self.layout.span().is_none_or(|(low, high)| low >= 0 && high < len as i128);
        ensure!(is_inside, "the view is out of bounds of its buffer of {len} elements");
        Ok(())
    }

    /// Where the element at these indices lies in `cells`, which are this buffer's.
    #[inline]
    pub(crate) fn place(&self, cells: &Cells, indices: impl IntoIterator<Item = i64>) -> Result<usize, Diagnostic> {
        let (Layout { offset, shape, strides }, mut indices) = (&*self.layout, indices.into_iter());
        let mut place = *offset;
        for (dim, (&size, &stride)) in shape.iter().zip(strides).enumerate() {
            match indices.next() {
                Some(index) if (index as usize) < size => place = place.saturating_add(index.saturating_mul(stride)),
                Some(index) => return Err(out_of_bounds(index, dim, shape)),
                None => bail!("{dim} indices are too few for the shape {}", describe(shape)),
            }
        }
        ensure!(indices.next().is_none(), "there are too many indices for the shape {}", describe(shape));
        ensure!((place as usize) < cells.len(), "element {place} is out of bounds of a buffer of {}", cells.len());
        Ok(place as usize)
    }
}
