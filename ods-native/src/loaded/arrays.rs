//! Slices and arrays as memrefs. A memref is the words of two pointers, an offset, its sizes and its strides.

use std::ffi::c_void;

use ods_core::prelude::*;

use super::typed::{Frame, Parameter, Returned, Scalar, Sealed, holds};

/// What stands for the pointer to free in the memref of a global.
const NOT_ALLOCATED: u64 = 0xdead_beef;

unsafe extern "C" {
    fn free(block: *mut c_void);
}

/// The elements of a tensor or a memref in row-major order, with their shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Array<T> {
    shape: Vec<usize>,
    elements: Vec<T>,
}

fn count_of(shape: &[usize]) -> Option<usize> {
    shape.iter().try_fold(1_usize, |count, &size| count.checked_mul(size))
}

impl<T> Array<T> {
    /// An array of this shape.
    ///
    /// # Errors
    /// The shape has another number of elements.
    pub fn new(shape: impl Into<Vec<usize>>, elements: impl Into<Vec<T>>) -> Result<Self, Diagnostic> {
        let (shape, elements) = (shape.into(), elements.into());
        ensure!(
            count_of(&shape) == Some(elements.len()),
            "{} elements do not have the shape {shape:?}",
            elements.len()
        );
        Ok(Self { shape, elements })
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The elements. The last index changes fastest.
    pub fn elements(&self) -> &[T] {
        &self.elements
    }
}

fn fits<T: Scalar>(ty: Type) -> bool {
    let is_dense = ty.is_tensor() && ty.encoding().is_none() || ty.is_memref() && ty.strides_and_offset().is_some();
    is_dense && ty.is_ranked() && holds::<T>(ty.element_or_self())
}

/// A slice takes the shape of `ty`. If that has a dynamic size, the slice's length decides it.
fn shape_for(ty: Type, len: usize) -> Result<Vec<usize>, Diagnostic> {
    ensure!(ty.dynamic_dim_count() <= 1, "a slice does not tell the sizes of {ty}, so pass an `Array`");
    let sizes = ty.shape().unwrap_or_default();
    let known =
        sizes.iter().filter(|&&size| size != DYNAMIC).fold(1_usize, |count, &size| count.saturating_mul(size as usize));
    let shape: Vec<usize> =
        sizes.iter().map(|&size| if size == DYNAMIC { len / known.max(1) } else { size as usize }).collect();
    ensure!(count_of(&shape) == Some(len), "a slice of {len} elements does not fit {ty}");
    Ok(shape)
}

impl Frame {
    fn lend<T: Scalar>(&mut self, elements: *const [T], shape: &[usize], ty: Type) -> Check {
        let mut strides = vec![1; shape.len()];
        for axis in (1..shape.len()).rev() {
            strides[axis - 1] = usize::saturating_mul(strides[axis], shape[axis]);
        }
        let agree = |stated: &[i64], actual: &[usize]| {
            stated.len() == actual.len()
                && stated.iter().zip(actual).all(|(&it, &actual)| it == DYNAMIC || it as usize == actual)
        };
        ensure!(agree(ty.shape().unwrap_or_default(), shape), "an array of shape {shape:?} does not fit {ty}");
        let mut address = elements.cast::<T>() as u64;
        if ty.is_tensor() {
            // Bufferized code may write to the buffer of a tensor argument.
            let mut copy = vec![0_u64; (elements.len() * size_of::<T>()).div_ceil(8)];
            // SAFETY: `elements` comes from a slice, and the new buffer is as large and aligned for any scalar.
            unsafe { copy.as_mut_ptr().cast::<T>().copy_from_nonoverlapping(elements.cast(), elements.len()) };
            address = copy.as_mut_ptr() as u64;
            self.copies.push(copy);
        } else if let Some((stated, offset)) = ty.strides_and_offset().filter(|_| !ty.has_identity_layout()) {
            ensure!(agree(&stated, &strides) && agree(&[offset], &[0]), "{ty} is not laid out in row-major order");
        }
        self.lent.push(address);
        self.words.extend([address, address, 0].into_iter().chain(shape.iter().chain(&strides).map(|&it| it as u64)));
        Ok(())
    }

    /// # Safety
    /// Nothing reads the buffers of the tensor results again.
    pub(super) unsafe fn free_results(&mut self) {
        self.owned.sort_unstable();
        self.owned.dedup();
        for block in self.owned.drain(..).filter(|block| *block != NOT_ALLOCATED && !self.lent.contains(block)) {
            // SAFETY: a bufferized function gives its caller the buffers of its results, which come from `malloc`.
            unsafe { free(block as *mut c_void) }
        }
    }
}

macro_rules! parameters {
    ($($rust:ty => $passed:ty, |$value:ident, $ty:ident| $elements:expr, $shape:expr;)*) => {$(
        impl<T> Sealed for $rust {}

        impl<T: Scalar> Parameter for $rust {
            type Passed<'a> = $passed;

            fn fits(ty: Type) -> bool {
                fits::<T>(ty)
            }

            fn pass($value: Self::Passed<'_>, $ty: Type, frame: &mut Frame) -> Check {
                frame.lend($elements, &$shape, $ty)
            }
        }
    )*};
}

parameters! {
    &[T] => &'a [T], |slice, ty| slice, shape_for(ty, slice.len())?;
    &mut [T] => &'a mut [T], |slice, ty| &raw mut *slice, shape_for(ty, slice.len())?;
    &Array<T> => &'a Array<T>, |array, ty| &array.elements[..], array.shape;
    &mut Array<T> => &'a mut Array<T>, |array, ty| &raw mut array.elements[..], array.shape;
}

impl<T> Sealed for Array<T> {}

impl<T: Scalar> Returned for Array<T> {
    fn fits(ty: Type) -> bool {
        fits::<T>(ty)
    }

    unsafe fn take(ty: Type, words: &mut dyn Iterator<Item = u64>, frame: &mut Frame) -> Self {
        // SAFETY: the caller promises the same, and the elements of `ty` are as large as a `T`.
        unsafe { Array::read(ty, size_of::<T>(), words, frame, T::from_word) }
    }
}

impl<T> Array<T> {
    /// Copies the memref whose words come next. Each element is read as a word, since not every byte is a `bool`.
    ///
    /// # Safety
    /// The memref is valid, has the rank of `ty`, and has elements of `size` bytes, which is at most eight.
    pub(super) unsafe fn read(
        ty: Type,
        size: usize,
        words: &mut dyn Iterator<Item = u64>,
        frame: &mut Frame,
        convert: impl Fn(u64) -> T,
    ) -> Self {
        let rank = ty.rank().unwrap_or(0);
        let words: Vec<u64> = words.take(3 + 2 * rank).collect();
        let (&[allocated, aligned, offset], rest) = words.split_first_chunk().expect("a memref has these words");
        let (sizes, strides) = rest.split_at(rank);
        let element = |index: u64| {
            let step = |(rest, at): (u64, u64), (size, stride): (&u64, &u64)| {
                (rest / size, at.wrapping_add(stride.wrapping_mul(rest % size)))
            };
            let (_, position) = sizes.iter().zip(strides).rev().fold((index, offset), step);
            let (mut word, address) = (0_u64, aligned.wrapping_add(position.wrapping_mul(size as u64)));
            // SAFETY: the caller promises a valid memref, and the indices are within its sizes.
            unsafe { (&raw mut word).cast::<u8>().copy_from_nonoverlapping(address as *const u8, size) };
            convert(word)
        };
        frame.owned.extend(ty.is_tensor().then_some(allocated));
        Self {
            shape: sizes.iter().map(|&size| size as usize).collect(),
            elements: (0..sizes.iter().product()).map(element).collect(),
        }
    }
}
