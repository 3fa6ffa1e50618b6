//! The Fourier transforms, along the rows and then along the columns, in `f64`.

use std::f64::consts::TAU;

use ods_core::prelude::*;
use ods_dialects::tosa::{FFT2dOp, RFFT2dOp};

use super::numbers::{Element, Numbers, Output};
use super::{Compiled, Table, check_fit, dims, operand};
use crate::data::memory;
use crate::{Compiler, Step};

pub(super) fn add_to(table: &mut Table) {
    table.add(|op: FFT2dOp, c| {
        let results = [op.output_real(c), op.output_imag(c)];
        transform(op.input_real(c), Some(op.input_imag(c)), op.inverse(c), results, c)
    });
    table.add(|op: RFFT2dOp, c| transform(op.input_real(c), None, false, [op.output_real(c), op.output_imag(c)], c));
}

/// The real and the imaginary part.
type Complex = [f64; 2];

/// With no imaginary parts, only the columns that mirror no others are given.
fn transform(
    real: Value,
    imaginary: Option<Value>,
    is_inverse: bool,
    results: [Value; 2],
    c: &mut Compiler<'_>,
) -> Compiled {
    let (real, imaginary, results) = (c.slot(real), imaginary.map(|it| c.slot(it)), results.map(|it| c.slot(it)));
    let element = Element::of(real.ty())?;
    Ok(Step::new(move |f| {
        let (real, imaginary) = (operand(f, real)?, imaginary.map(|slot| operand(f, slot)).transpose()?);
        imaginary.map_or(Ok(()), |imaginary| check_fit(real.shape() == imaginary.shape(), real, imaginary))?;
        let [batch, height, width] = dims(real)?;
        let kept = if imaginary.is_some() { width } else { width / 2 + 1 };
        let (real, imaginary) = (Numbers::of(real)?, imaginary.map(Numbers::of).transpose()?);
        let input = |at: usize| [real[at], imaginary.as_ref().map_or(0.0, |parts| parts[at])];

        let (across, down) = (Roots::new(width, is_inverse), Roots::new(height, is_inverse));
        let (mut rows, _claim) = memory::reserve(batch * height * kept)?;
        for row in 0..batch * height {
            rows.extend((0..kept).map(|frequency| across.sum(frequency, |x| input(row * width + x))));
        }
        let shape = [batch, height, kept];
        let mut outputs = [Output::new(&shape, element)?, Output::new(&shape, element)?];
        for matrix in rows.chunks(height * kept) {
            for at in 0..matrix.len() {
                let parts = down.sum(at / kept, |y| matrix[y * kept + at % kept]);
                outputs.iter_mut().zip(parts).for_each(|(output, part)| output.push(part));
            }
        }
        results.into_iter().zip(outputs).try_for_each(|(slot, output)| f.set_checked(slot, output.finish()))
    }))
}

/// e^(∓2πi · k / n) for each k below n.
struct Roots(Vec<Complex>);

impl Roots {
    fn new(n: usize, is_inverse: bool) -> Self {
        let sign = if is_inverse { 1.0 } else { -1.0 };
        let root = |k: usize| {
            let (sin, cos) = libm::sincos(sign * TAU * k as f64 / n as f64);
            // On the axes, the rounding of π would leave a little where 0 belongs.
            if (4 * k).is_multiple_of(n) { [cos.round(), sin.round()] } else { [cos, sin] }
        };
        Self((0..n).map(root).collect())
    }

    /// One frequency of the `n` numbers that `input` gives.
    fn sum(&self, frequency: usize, input: impl Fn(usize) -> Complex) -> Complex {
        let n = self.0.len();
        (0..n).fold([0.0; 2], |[real, imaginary], k| {
            let ([x, y], [cos, sin]) = (input(k), self.0[k * frequency % n]);
            [real + (x * cos - y * sin), imaginary + (x * sin + y * cos)]
        })
    }
}
