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

    /// The layout for a new buffer of type `ty`: row-major, but for what the type states.
    pub fn of_type(ty: Type, shape: &[usize]) -> Self {
        let mut layout = Self::row_major(shape);
        let Some((strides, offset)) = ty.strides_and_offset().filter(|_| !layout.fits(ty)) else { return layout };
        layout.offset = if offset == DYNAMIC { 0 } else { offset };
        // A stride that is left open steps over all that the others reach.
        let reach =
            |dim: usize, stride: i64| stride.saturating_abs().saturating_mul(shape[dim].saturating_sub(1) as i64);
        let stated = strides.iter().enumerate().filter(|&(_, &stride)| stride != DYNAMIC);
        let mut extent = stated.fold(1_i64, |extent, (dim, &stride)| extent.saturating_add(reach(dim, stride)));
        for (dim, &stride) in strides.iter().enumerate().rev() {
            layout.strides[dim] = if stride == DYNAMIC { extent } else { stride };
            if stride == DYNAMIC {
                extent = extent.saturating_add(reach(dim, extent));
            }
        }
        layout
    }

    /// Whether the offset and the strides that `ty` states lead to the same elements as its own.
    pub fn fits(&self, ty: Type) -> bool {
        let Some((strides, offset)) = ty.strides_and_offset() else { return true };
        // The default layout is row-major also where its sizes are dynamic.
        let strides = if ty.layout().is_none() { Self::row_major(&self.shape).strides.to_vec() } else { strides };
        let agrees = |stated: i64, own: i64| stated == DYNAMIC || stated == own;
        let mut dims = self.shape.iter().zip(strides).zip(&self.strides);
        fits(&self.shape, ty)
            && (self.shape.contains(&0)
                || agrees(offset, self.offset) && dims.all(|((&size, stated), &own)| size == 1 || agrees(stated, own)))
    }

    /// The same elements in another shape of as many, if they are evenly spaced.
    pub fn reshaped(&self, shape: &[usize]) -> Option<Self> {
        let long = self.select((0..self.shape.len()).filter(|&dim| self.shape[dim] != 1));
        let step = long.strides.last().copied().unwrap_or(1);
        let spaced = |shape: &[usize]| {
            let strides = Self::row_major(shape).strides.iter().map(|stride| stride.wrapping_mul(step)).collect();
            Self { offset: self.offset, shape: shape.into(), strides }
        };
        (spaced(&long.shape) == long).then(|| spaced(shape))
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
