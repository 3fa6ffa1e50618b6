//! The functions that products of matrices are replaced by.

use std::ops::{AddAssign, Mul, Range};

use ods_core::prelude::*;
use ods_llvm::llvm::{FunctionType, void};

use crate::products::{FOR_F32, FOR_F64, MIN_WORK, PARAMETER_COUNT};

/// The name, the address and the type of each function.
pub(crate) fn product_functions() -> [(String, (usize, FunctionType)); 2] {
    [(FOR_F32, product::<f32> as *const ()), (FOR_F64, product::<f64> as *const ())].map(|(name, function)| {
        (name.into(), (function as usize, FunctionType::new(void(), [Type::I64; PARAMETER_COUNT])))
    })
}

/// `c = alpha * a * b + beta * c`, with the sizes first, and two strides after each matrix.
type Gemm<T> =
    unsafe fn(usize, usize, usize, T, *const T, isize, isize, *const T, isize, isize, T, *mut T, isize, isize);

trait Element: Copy + AddAssign + Mul<Output = Self> + From<f32> {
    const GEMM: Gemm<Self>;
}

impl Element for f32 {
    const GEMM: Gemm<Self> = matrixmultiply::sgemm;
}

impl Element for f64 {
    const GEMM: Gemm<Self> = matrixmultiply::dgemm;
}

/// The addresses from the lowest element of a matrix to the highest. An axis is a size and a stride.
fn span<T>(start: *const T, axes: [(usize, isize); 2]) -> Range<*const T> {
    let reaches = axes.map(|(size, stride)| stride.wrapping_mul(size as isize - 1));
    let end =
        |limit: fn(isize, isize) -> isize| reaches.iter().fold(start, |end, &it| end.wrapping_offset(limit(it, 0)));
    end(isize::min)..end(isize::max).wrapping_add(1)
}

/// `c += a * b`, where `a` is `m` by `k`, and `b` is `k` by `n`.
///
/// # Safety
/// The strides lead to valid elements, and those of `c` may be written.
#[allow(clippy::too_many_arguments, reason = "lowered code passes plain words")]
unsafe extern "C" fn product<T: Element>(
    m: usize,
    n: usize,
    k: usize,
    a: *const T,
    a_row: isize,
    a_column: isize,
    b: *const T,
    b_row: isize,
    b_column: isize,
    c: *mut T,
    c_row: isize,
    c_column: isize,
) {
    // The library wants a result that shares no element with a factor, or between two of its own places.
    let result = span(c, [(m, c_row), (n, c_column)]);
    let is_apart = |factor: Range<*const T>| factor.end <= result.start || result.end <= factor.start;
    let clears = |long: isize, size: usize, short: isize| {
        short != 0 && long.unsigned_abs() >= size.saturating_mul(short.unsigned_abs())
    };
    let suits_library = m.saturating_mul(n).saturating_mul(k) >= MIN_WORK
        && (clears(c_row, n, c_column) || clears(c_column, m, c_row))
        && is_apart(span(a, [(m, a_row), (k, a_column)]))
        && is_apart(span(b, [(k, b_row), (n, b_column)]));
    if suits_library {
        // SAFETY: the caller promises valid matrices, and the result overlaps nothing.
        return unsafe {
            T::GEMM(m, k, n, 1.0.into(), a, a_row, a_column, b, b_row, b_column, 1.0.into(), c, c_row, c_column)
        };
    }
    for (row, column) in (0..m as isize).flat_map(|row| (0..n as isize).map(move |column| (row, column))) {
        for term in 0..k as isize {
            // SAFETY: each index is below its size, and no reference outlives the statement that makes it.
            unsafe {
                let product = *a.offset(row * a_row + term * a_column) * *b.offset(term * b_row + column * b_column);
                *c.offset(row * c_row + column * c_column) += product;
            }
        }
    }
}
