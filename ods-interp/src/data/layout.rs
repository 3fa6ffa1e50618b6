//! Where the elements of a shape lie in a row of cells.

use ods_core::prelude::*;

pub(crate) type Shape = List<usize>;

/// Sizes as a program gives them.
pub(crate) fn shape_of(sizes: impl IntoIterator<Item = i64>) -> Result<Shape, Diagnostic> {
    sizes.into_iter().map(|size| size.try_into().map_err(|_| format!("the size {size} is negative").into())).collect()
}

pub(crate) fn element_count(shape: &[usize]) -> Result<usize, Diagnostic> {
    if shape.contains(&0) {
        return Ok(0);
    }
    let count = shape.iter().try_fold(1_usize, |count, &size| count.checked_mul(size));
    count.ok_or_else(|| format!("out of memory: the shape {} has too many elements", describe(shape)).into())
}

/// A shape for messages, as in `[2, 3]`.
pub(crate) fn describe(shape: &[usize]) -> String {
    format!("{shape:?}")
}

/// Whether a value of type `ty` may have this shape.
pub(super) fn fits(shape: &[usize], ty: Type) -> bool {
    let allows = |(&wanted, &size): (&i64, &usize)| wanted == DYNAMIC || wanted as usize == size;
    ty.shape().is_none_or(|wanted| wanted.len() == shape.len() && wanted.iter().zip(shape).all(allows))
}

#[cold]
pub(super) fn out_of_bounds(index: i64, dim: usize, shape: &[usize]) -> Diagnostic {
    format!("the index {index} is out of bounds in dimension {dim} of the shape {}", describe(shape)).into()
}

/// The element at `indices` lies at `offset + indices · strides`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub offset: i64,
    pub shape: Shape,
    pub strides: List<i64>,
}

impl Layout {
    pub fn row_major(shape: &[usize]) -> Self {
        let mut strides: List<i64> = shape.iter().map(|_| 1).collect();
        for dim in (1..shape.len()).rev() {
            strides[dim - 1] = strides[dim].wrapping_mul(shape[dim] as i64);
        }
        Self { offset: 0, shape: shape.into(), strides }
    }

    /// The part that has these offsets, sizes and steps, which must lie inside.
    pub fn slice(&self, offsets: &[i64], sizes: &[i64], steps: &[i64]) -> Result<Self, Diagnostic> {
        let mut slice = Self { shape: shape_of(sizes.iter().copied())?, ..self.clone() };
        for (dim, &extent) in self.shape.iter().enumerate() {
            let (first, size, step) = (offsets[dim], sizes[dim], steps[dim]);
            let last = i128::from(first) + i128::from(size - 1) * i128::from(step);
            let is_inside = |index: i128| (0..extent as i128).contains(&index);
            ensure!(
                if size == 0 {
                    (0..=extent as i64).contains(&first)
                } else {
                    is_inside(first.into()) && is_inside(last)
                },
                "a slice of {size} from {first} in steps of {step} is out of bounds in dimension {dim} of the shape {}",
                describe(&self.shape)
            );
            slice.offset = slice.offset.wrapping_add(first.wrapping_mul(self.strides[dim]));
            slice.strides[dim] = self.strides[dim].wrapping_mul(step);
        }
        Ok(slice)
    }

    /// These dimensions, in this order. The others stay at index 0.
    pub fn select(&self, dims: impl Iterator<Item = usize> + Clone) -> Self {
        let (shape, strides) = (dims.clone().map(|dim| self.shape[dim]), dims.map(|dim| self.strides[dim]));
        Self { offset: self.offset, shape: shape.collect(), strides: strides.collect() }
    }

    /// The lowest and the highest place, if there is an element.
    pub fn span(&self) -> Option<(i128, i128)> {
        let start = (self.offset.into(), self.offset.into());
        self.shape.iter().zip(&self.strides).try_fold(start, |(low, high): (i128, i128), (&size, &stride)| {
            let reach = size.checked_sub(1)? as i128 * i128::from(stride);
            Some((low.saturating_add(reach.min(0)), high.saturating_add(reach.max(0))))
        })
    }

    /// The place of each element, in row-major order. They must all lie in the cells.
    pub fn places(&self) -> Places<'_> {
        let index = self.shape.iter().map(|_| 0).collect();
        Places { layout: self, index, next: (!self.shape.contains(&0)).then_some(self.offset) }
    }
}

pub(crate) struct Places<'a> {
    layout: &'a Layout,
    index: Shape,
    next: Option<i64>,
}

impl Iterator for Places<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let current = self.next.take()?;
        let mut place = current;
        for ((index, &size), &stride) in self.index.iter_mut().zip(&self.layout.shape).zip(&self.layout.strides).rev() {
            if *index + 1 < size {
                *index += 1;
                self.next = Some(place.wrapping_add(stride));
                break;
            }
            place = place.wrapping_sub((std::mem::take(index) as i64).wrapping_mul(stride));
        }
        Some(current as usize)
    }
}

/// The indices of each element of a shape, in row-major order: `while let Some(point) = points.next()`.
pub(crate) struct Points {
    shape: Shape,
    point: Option<List<i64>>,
    is_over: bool,
}

impl Points {
    pub fn new(shape: &[usize]) -> Self {
        Self { shape: shape.into(), point: None, is_over: shape.contains(&0) }
    }

    #[inline]
    pub fn next(&mut self) -> Option<&[i64]> {
        match &mut self.point {
            _ if self.is_over => {}
            None => self.point = Some(self.shape.iter().map(|_| 0).collect()),
            Some(point) => {
                self.is_over = point.iter_mut().zip(&self.shape).rev().all(|(index, &size)| {
                    *index = if *index + 1 < size as i64 { *index + 1 } else { 0 };
                    *index == 0
                });
            }
        }
        self.point.as_deref().filter(|_| !self.is_over)
    }
}
