//! The text of a convolution's three layouts: `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`.
//!
//! The attribute holds the axis of each role, while the text has the role of each axis. No format can say that.

use ods_core::syntax::{Parsed, Parser, Printer};

use super::ConvDimensionNumbersAttr;

/// The letters for the axes of the input and the output: batch and feature.
const DATA: [&str; 2] = ["b", "f"];
/// The letters for the axes of the kernel: input feature and output feature.
const KERNEL: [&str; 2] = ["i", "o"];

impl ConvDimensionNumbersAttr {
    /// The axes of the input, the kernel and the output. Each starts with its two lettered axes.
    pub fn layouts(&self) -> [Vec<i64>; 3] {
        [
            [&[self.input_batch_dimension, self.input_feature_dimension], &self.input_spatial_dimensions[..]],
            [
                &[self.kernel_input_feature_dimension, self.kernel_output_feature_dimension],
                &self.kernel_spatial_dimensions,
            ],
            [&[self.output_batch_dimension, self.output_feature_dimension], &self.output_spatial_dimensions],
        ]
        .map(|parts| parts.concat())
    }

    /// The attribute that has these [`layouts`](Self::layouts).
    pub fn from_layouts([input, kernel, output]: [Vec<i64>; 3]) -> Self {
        Self {
            input_batch_dimension: input[0],
            input_feature_dimension: input[1],
            input_spatial_dimensions: input[2..].to_vec(),
            kernel_input_feature_dimension: kernel[0],
            kernel_output_feature_dimension: kernel[1],
            kernel_spatial_dimensions: kernel[2..].to_vec(),
            output_batch_dimension: output[0],
            output_feature_dimension: output[1],
            output_spatial_dimensions: output[2..].to_vec(),
        }
    }
}

pub(super) fn parse_attr(p: &mut Parser) -> Parsed<ConvDimensionNumbersAttr> {
    p.expect("<")?;
    let layouts = parse_layouts(p)?;
    p.expect(">")?;
    Ok(layouts)
}

pub(super) fn print_attr(layouts: &ConvDimensionNumbersAttr, p: &mut Printer) {
    p.text("<");
    print_layouts(p, layouts.clone());
    p.text(">");
}

pub(super) fn parse_layouts(p: &mut Parser) -> Parsed<ConvDimensionNumbersAttr> {
    let input = parse_layout(p, DATA)?;
    p.expect("x")?;
    let kernel = parse_layout(p, KERNEL)?;
    p.expect("->")?;
    let output = parse_layout(p, DATA)?;
    Ok(ConvDimensionNumbersAttr::from_layouts([input, kernel, output]))
}

pub(super) fn print_layouts(p: &mut Printer, layouts: ConvDimensionNumbersAttr) {
    let [input, kernel, output] = layouts.layouts();
    print_layout(p, DATA, &input);
    p.text("x");
    print_layout(p, KERNEL, &kernel);
    p.text("->");
    print_layout(p, DATA, &output);
}

/// The two letters, and then the numbers of the spatial axes.
fn roles(letters: [&str; 2]) -> impl Iterator<Item = String> {
    letters.into_iter().map(str::to_owned).chain((0_usize..).map(|spatial| spatial.to_string()))
}

fn parse_layout(p: &mut Parser, letters: [&str; 2]) -> Parsed<Vec<i64>> {
    let start = p.position();
    let written = p.delimited("[", "]", |p| Ok(p.advance().text()))?;
    let axis_of = |role: String| {
        let axis = written.iter().position(|&it| it == role);
        axis.map(|axis| axis as i64).ok_or_else(|| p.error_at(start, format!("this layout has no `{role}`")))
    };
    roles(letters).take(written.len().max(letters.len())).map(axis_of).collect()
}

fn print_layout(p: &mut Printer, letters: [&str; 2], axes: &[i64]) {
    let mut by_axis: Vec<_> = axes.iter().zip(roles(letters)).collect();
    by_axis.sort();
    p.text("[");
    p.comma_separated(by_axis, |p, (_, role)| p.text(&role));
    p.text("]");
}
