//! How a window slides over the dimensions between the batch and the channels.

use ods_core::prelude::*;

use super::size;
use crate::data::{Points, Shape};

/// A place of a window that is not padding, and the pixel that it lies on. Both count in row-major order.
#[derive(Clone, Copy)]
pub(super) struct Tap {
    pub kernel: usize,
    pub pixel: usize,
}

/// One dimension. The numbers are wide, so that no attribute can make them overflow.
#[derive(Clone, Copy)]
struct Axis {
    input: i128,
    kernel: i128,
    stride: i128,
    dilation: i128,
    before: i128,
    after: i128,
}

impl Axis {
    /// Place `k` of the window of output `o` lies on the input `o * stride + k * dilation - before`.
    fn taps(self, o: i128) -> impl Iterator<Item = (i128, i128)> {
        let start = o * self.stride - self.before;
        let first_at =
            |input: i128| (input - start + self.dilation - 1).div_euclid(self.dilation).clamp(0, self.kernel);
        (first_at(0)..first_at(self.input)).map(move |k| (k, start + k * self.dilation))
    }

    /// Place `k` of the window of input `i` lies on the output `i * stride + k + before`.
    fn transposed_taps(self, o: i128) -> impl Iterator<Item = (i128, i128)> {
        let spread = (0..self.kernel).map(move |k| (k, o - self.before - k));
        let on_inputs = spread.filter(move |(_, at)| at % self.stride == 0).map(move |(k, at)| (k, at / self.stride));
        on_inputs.filter(move |(_, i)| (0..self.input).contains(i))
    }

    fn output(self, is_transposed: bool) -> i128 {
        let Self { input, kernel, stride, dilation, before, after } = self;
        match is_transposed {
            true => (input - 1) * stride + before + after + kernel,
            false => (input - 1 + before + after - (kernel - 1) * dilation).div_euclid(stride) + 1,
        }
    }
}

/// The attributes of a window, with an entry for each dimension; `pad` has two.
pub(super) struct Window {
    pub pad: Vec<i64>,
    pub stride: Vec<i64>,
    pub dilation: Vec<i64>,
    pub is_transposed: bool,
}

impl Window {
    pub fn undilated(pad: Vec<i64>, stride: Vec<i64>) -> Self {
        Self { pad, dilation: vec![1; stride.len()], stride, is_transposed: false }
    }

    /// The windows of a kernel of these sizes over images of the shape `input`. The ranks must fit.
    pub fn over(&self, input: &[usize], kernel: &[usize]) -> Result<Windows, Diagnostic> {
        let axis = |dim: usize| Axis {
            input: input[dim + 1] as i128,
            kernel: kernel[dim] as i128,
            stride: self.stride[dim].into(),
            dilation: self.dilation[dim].into(),
            before: self.pad[2 * dim].into(),
            after: self.pad[2 * dim + 1].into(),
        };
        let (axes, is_transposed) = ((0..self.stride.len()).map(axis).collect::<Vec<_>>(), self.is_transposed);
        let sizes = axes.iter().map(|axis| size(axis.output(is_transposed)));
        let outputs = [Ok(input[0])].into_iter().chain(sizes).collect::<Result<_, _>>()?;
        Ok(Windows { axes, outputs, is_transposed })
    }
}

pub(super) struct Windows {
    axes: Vec<Axis>,
    /// The shape of the output, without its channels.
    outputs: Shape,
    is_transposed: bool,
}

impl Windows {
    pub fn output_shape(&self, channels: usize) -> Shape {
        self.outputs.iter().copied().chain([channels]).collect()
    }

    /// Calls `visit` with the taps of each pixel of the output, in order.
    pub fn for_each(&self, mut visit: impl FnMut(&[Tap]) -> Check) -> Check {
        let (mut points, mut taps, mut outer) = (Points::new(&self.outputs), Vec::new(), Vec::new());
        while let Some(point) = points.next() {
            taps.clear();
            taps.push(Tap { kernel: 0, pixel: point[0] as usize });
            for (axis, &o) in self.axes.iter().zip(&point[1..]) {
                std::mem::swap(&mut taps, &mut outer);
                taps.clear();
                for tap in &outer {
                    // A pool has no weights, so its kernel may be too large to count.
                    let deeper = |(k, i): (i128, i128)| Tap {
                        kernel: tap.kernel.wrapping_mul(axis.kernel as usize).wrapping_add(k as usize),
                        pixel: tap.pixel * axis.input as usize + i as usize,
                    };
                    match self.is_transposed {
                        true => taps.extend(axis.transposed_taps(o.into()).map(deeper)),
                        false => taps.extend(axis.taps(o.into()).map(deeper)),
                    }
                }
            }
            visit(&taps)?;
        }
        Ok(())
    }
}
