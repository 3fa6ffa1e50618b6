//! The matrices of a Winograd convolution, which the interpreter and bufferization share.
//!
//! Each transform multiplies a tile by one matrix along its height and one along its width. Any scaling of the matrices
//! that cancels out would give the same convolution. This one is MLIR's, so that the steps between agree too.

use super::WinogradFmr;

/// Rows of integers, all over one denominator.
#[derive(Clone, Copy)]
pub struct Matrix(&'static [&'static [i8]], u8);

impl Matrix {
    /// A side of 1 is not transformed.
    pub fn unless_unit(self, side: usize) -> Self {
        if side == 1 { Self(&[&[1]], 1) } else { self }
    }

    pub fn rows(self) -> usize {
        self.0.len()
    }

    pub fn columns(self) -> usize {
        self.0[0].len()
    }

    pub fn row(self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        self.0[row].iter().map(move |&entry| f64::from(entry) / f64::from(self.1)).enumerate()
    }
}

/// G, Bᵀ and Aᵀ.
#[rustfmt::skip]
pub fn matrices(fmr: WinogradFmr) -> [Matrix; 3] {
    match (fmr.results(), fmr.taps()) {
        (2, 3) => [
            Matrix(&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2),
            Matrix(&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1),
            Matrix(&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1),
        ],
        (4, 3) => [
            Matrix(&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 12),
            Matrix(&[
                &[4, 0, -5, 0, 1, 0], &[0, 4, -4, -1, 1, 0], &[0, -4, -4, 1, 1, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -4, -2, 4, 2, 0], &[0, 4, 0, -5, 0, 1],
            ], 16),
            Matrix(&[&[4, 8, 8, 4, 4, 0], &[0, -8, 8, -8, 8, 0], &[0, 8, 8, 16, 16, 0], &[0, -8, 8, -32, 32, 16]], 1),
        ],
        _ => [
            Matrix(&[
                &[60, 0, 0, 0, 0], &[10, -10, 10, -10, 10], &[-10, -10, -10, -10, -10],
                &[-16, 8, -4, 2, -1], &[1, 2, 4, 8, 16], &[0, 0, 0, 0, 60],
            ], 60),
            Matrix(&[
                &[2, 3, -4, -3, 2, 0], &[0, 2, 1, -5, 2, 0], &[0, -2, -5, -1, 2, 0],
                &[0, 4, -2, -4, 2, 0], &[0, -2, -4, 2, 4, 0], &[0, 2, 3, -4, -3, 2],
            ], 16),
            Matrix(&[&[8, 16, 16, 32, 16, 0], &[0, -16, 16, -16, 32, 8]], 1),
        ],
    }
}
