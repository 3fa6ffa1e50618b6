//! Cases of convolutions, pools, `resize`, `matmul` and the Fourier transforms.

use ods_core::prelude::*;

use super::Family;
use super::case::{BYTE_FLOATS, Case, Draw, list};

pub const FAMILIES: &[Family] = &[
    (&["conv2d", "depthwise_conv2d", "conv3d"], convolution),
    (&["transpose_conv2d"], transposed_convolution),
    (&["max_pool2d"], max_pool),
    (&["avg_pool2d"], average_pool),
    (&["resize"], resize),
    (&["matmul"], matmul),
    (&["fft2d", "rfft2d"], fourier),
];

/// The element types of a sum of products.
#[derive(Clone, Copy)]
struct Products {
    input: Type,
    weight: Type,
    accumulator: Type,
    output: Type,
}

fn products(c: &Case) -> Products {
    let portable = [
        [Type::I8, Type::I8, Type::I32, Type::I32],
        [Type::F32; 4],
        [Type::I16, Type::I8, Type::integer(48), Type::integer(48)],
        [Type::F16, Type::F16, Type::F32, Type::F16],
        [Type::F16; 4],
        [Type::BF16, Type::BF16, Type::F32, Type::BF16],
    ];
    let [e4m3, e5m2] = BYTE_FLOATS.map(|byte| [byte, byte, Type::F16, Type::F16]);
    let nibbles = [Type::I8, Type::integer(4), Type::I32, Type::I32];
    let [input, weight, accumulator, output] = c.in_turn_or(&portable, &[e4m3, e5m2, nibbles]);
    Products { input, weight, accumulator, output }
}

/// Small whole floats have exact sums in any order.
fn terms(element: Type) -> Draw {
    if element.is_float() { Draw::Within(-2..=2) } else { Draw::Any }
}

/// How a window slides along each dimension of an image.
#[derive(Default)]
struct Window {
    input: Vec<i64>,
    output: Vec<i64>,
    kernel: Vec<i64>,
    stride: Vec<i64>,
    dilation: Vec<i64>,
    pad: Vec<i64>,
}

impl Window {
    /// The last window ends where the padding does. A pool has no dilation, and no window of padding alone.
    fn random(c: &mut Case, rank: usize, is_pool: bool) -> Self {
        let mut window = Self::default();
        let most = if rank == 2 { 3 } else { 2 };
        while window.input.len() < rank {
            let [output, kernel, stride] = [(); 3].map(|()| c.rng.i64(1..=most));
            let dilation = if is_pool { 1 } else { c.rng.i64(1..=2) };
            let pad = c.numbers(2, 0..=if is_pool { kernel - 1 } else { 2 });
            let input = (output - 1) * stride + (kernel - 1) * dilation + 1 - pad[0] - pad[1];
            if input > 0 {
                window.input.push(input);
                window.output.push(output);
                window.kernel.push(kernel);
                window.stride.push(stride);
                window.dilation.push(dilation);
                window.pad.extend(pad);
            }
        }
        window
    }

    fn pool_attrs(&self) -> String {
        [array("kernel", &self.kernel), array("stride", &self.stride), array("pad", &self.pad)].join(", ")
    }
}

fn array(name: &str, numbers: &[i64]) -> String {
    format!("{name} = array<i64: {}>", list(numbers))
}

fn around(first: i64, middle: &[i64], last: i64) -> Vec<i64> {
    [&[first], middle, &[last]].concat()
}

fn convolution(c: &mut Case) {
    let window = Window::random(c, if c.op == "conv3d" { 3 } else { 2 }, false);
    let attrs = [array("pad", &window.pad), array("stride", &window.stride), array("dilation", &window.dilation)];
    finish_convolution(c, &window, &attrs.join(", "));
}

fn transposed_convolution(c: &mut Case) {
    let mut window = Window::default();
    while window.input.len() < 2 {
        let [input, kernel, stride] = [(); 3].map(|()| c.rng.i64(1..=3));
        let pad = c.numbers(2, 1 - kernel..=2);
        let output = (input - 1) * stride + kernel + pad[0] + pad[1];
        if output > 0 {
            window.input.push(input);
            window.output.push(output);
            window.kernel.push(kernel);
            window.stride.push(stride);
            window.pad.extend(pad);
        }
    }
    finish_convolution(c, &window, &[array("out_pad", &window.pad), array("stride", &window.stride)].join(", "));
}

fn finish_convolution(c: &mut Case, window: &Window, attrs: &str) {
    let Products { input, weight, accumulator, output } = products(c);
    let [batch, channels, filters] = [2, 3, 3].map(|most| c.rng.i64(1..=most));
    let (weights, outputs) = match c.op {
        "depthwise_conv2d" => ([&window.kernel[..], &[channels, filters]].concat(), channels * filters),
        _ => (around(filters, &window.kernel, channels), filters),
    };
    let biases = c.pick(&[outputs, outputs, 1]);
    let operands = [
        c.input(&around(batch, &window.input, channels), input, terms(input)),
        c.setting(&weights, weight, terms(weight)),
        c.setting(&[biases], output, Draw::Within(-100..=100)),
        c.zero_point(input),
        c.zero_point(weight),
    ];
    c.finish(&operands, &format!("{attrs}, acc_type = {accumulator}"), &around(batch, &window.output, outputs), output);
}

/// A window, and the shapes of the input and the output.
fn pool(c: &mut Case) -> (Window, Vec<i64>, Vec<i64>) {
    let (window, batch, channels) = (Window::random(c, 2, true), c.rng.i64(1..=2), c.rng.i64(1..=3));
    let [input, output] = [&window.input, &window.output].map(|sizes| around(batch, sizes, channels));
    (window, input, output)
}

fn max_pool(c: &mut Case) {
    let element = c.in_turn_or(&[Type::F32, Type::I8, Type::F16, Type::I16, Type::BF16], &BYTE_FLOATS);
    let (window, input, output) = pool(c);
    let (input, attrs) = (c.input(&input, element, Draw::Any), format!("{}, {}", window.pool_attrs(), c.nan_mode()));
    c.finish(&[input], &attrs, &output, element);
}

fn average_pool(c: &mut Case) {
    let portable = [
        (Type::I8, Type::I32),
        (Type::F32, Type::F32),
        (Type::I16, Type::I32),
        (Type::F16, Type::F16),
        (Type::F16, Type::F32),
        (Type::BF16, Type::F32),
    ];
    let (element, accumulator) = c.in_turn_or(&portable, &BYTE_FLOATS.map(|byte| (byte, Type::F16)));
    c.is_exact = false;
    let (window, input, output) = pool(c);
    let operands = [c.input(&input, element, Draw::Finite), c.zero_point(element), c.zero_point(element)];
    c.finish(&operands, &format!("{}, acc_type = {accumulator}", window.pool_attrs()), &output, element);
}

fn resize(c: &mut Case) {
    let (element, is_bilinear) = (c.element(&[Type::F32, Type::I8, Type::F16, Type::I16]), c.rng.bool());
    c.is_exact = !is_bilinear;
    let [mut input, mut output, mut scale, mut offsets, mut borders] = [(); 5].map(|()| Vec::new());
    while input.len() < 2 {
        let (size, numerator, denominator) = (c.rng.i64(1..=4), c.rng.i64(1..=6), c.rng.i64(1..=4));
        let (offset, border) = (c.rng.i64(-numerator..2 * numerator), c.rng.i64(-2 * numerator..numerator));
        let span = (size - 1) * numerator - offset + border;
        if span >= 0 && span % denominator == 0 && span / denominator < 9 {
            input.push(size);
            output.push(span / denominator + 1);
            scale.extend([numerator, denominator]);
            offsets.push(offset);
            borders.push(border);
        }
    }
    let (batch, channels) = (c.rng.i64(1..=2), c.rng.i64(1..=2));
    let input = c.input(&around(batch, &input, channels), element, Draw::Finite);
    let operands = [input, c.const_shape(&scale), c.const_shape(&offsets), c.const_shape(&borders)];
    let (attrs, element) = match element.width() {
        _ if !is_bilinear => ("mode = NEAREST_NEIGHBOR", element),
        _ if element.is_float() => ("mode = BILINEAR", element),
        Some(8) => ("mode = BILINEAR", Type::I32),
        _ => ("mode = BILINEAR", Type::integer(48)),
    };
    c.finish(&operands, attrs, &around(batch, &output, channels), element);
}

fn matmul(c: &mut Case) {
    let Products { input, accumulator, .. } = products(c);
    let [batch, rows, inner, columns] = [(); 4].map(|()| c.rng.i64(1..=4));
    let operands = [
        c.input(&[batch, rows, inner], input, terms(input)),
        c.input(&[batch, inner, columns], input, terms(input)),
        c.zero_point(input),
        c.zero_point(input),
    ];
    c.finish(&operands, "", &[batch, rows, columns], accumulator);
}

fn fourier(c: &mut Case) {
    c.is_exact = false;
    let mut shape = [c.rng.i64(1..=2), 1 << c.rng.u32(..3), 1 << c.rng.u32(..4)];
    let mut operands = vec![c.input(&shape, Type::F32, Draw::Finite)];
    let mut attrs = String::new();
    if c.op == "fft2d" {
        operands.push(c.input(&shape, Type::F32, Draw::Finite));
        attrs = format!("inverse = {}", c.rng.bool());
    } else {
        shape[2] = shape[2] / 2 + 1;
    }
    let result = c.ty(&shape, Type::F32);
    c.finish_with(&operands, &attrs, &[result, result]);
}
