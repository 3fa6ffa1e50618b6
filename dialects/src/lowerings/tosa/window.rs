//! A window that slides over the dimensions between the batch and the channels.

use ods_core::prelude::*;

use super::sizes;
use crate::tensor;

pub(super) struct Window {
    pub kernel: MixedList,
    pub stride: Vec<i64>,
    pub dilation: Vec<i64>,
}

impl Window {
    /// The batch size, how many places the window has along each axis of `padded`, and then `channels`.
    pub fn output_sizes(&self, b: &mut Builder<'_>, padded: Value, channels: &[Mixed]) -> MixedList {
        let mut output = MixedList::from([tensor::size(b, padded, 0)]);
        for (axis, &kernel) in self.kernel.iter().enumerate() {
            let span = spread(b, kernel, self.dilation[axis]);
            let size = tensor::size(b, padded, axis + 1);
            let travel = sizes::sub(b, size, span);
            output.push(sizes::places(b, travel, self.stride[axis]));
        }
        channels.iter().for_each(|&size| output.push(size));
        output
    }
}

/// The room that `count` elements take if they are `step` apart.
pub(super) fn spread(b: &mut Builder<'_>, count: Mixed, step: i64) -> Mixed {
    if step == 1 {
        return count;
    }
    build!(b, sizes::add(sizes::mul(sizes::sub(count, 1), step), 1))
}

/// Surrounds images with what `filler` builds. `pad` holds the amounts before and after each axis.
pub(super) fn padded(
    b: &mut Builder<'_>,
    images: Value,
    pad: &[i64],
    filler: impl FnOnce(&mut Builder<'_>) -> Value,
) -> Value {
    if pad.iter().all(|&amount| amount == 0) {
        return images;
    }
    let amounts = |side: usize| [0].iter().chain(pad.iter().skip(side).step_by(2)).chain(&[0]).copied();
    let [low, high]: [MixedList; 2] = [0, 1].map(|side| amounts(side).collect());
    let filler = filler(b);
    tensor::pad(b, images, low, high, filler)
}

/// Builds a convolution or a pool of `linalg`, and gives its result. The builders of these share no trait.
macro_rules! slide {
    ($b:ident, $op:ident, $inputs:expr, $output:expr, $window:expr) => {{
        let op = $crate::linalg::$op::builder($inputs, $output).strides($window.stride.clone());
        op.dilations($window.dilation.clone()).build($b).result_tensors($b)[0]
    }};
}
pub(super) use slide;
