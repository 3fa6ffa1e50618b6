//! The result type and rules of `resize`.

use ods_core::prelude::*;

use super::elements::{element_of, stored_element, widened};
use super::shapes::{constant_sizes, verify_length};
use super::sizes::{known, shape_of, size_of, sizes_of, to_size, verify_size, window_places};
use super::{Inferred, ResizeMode, ResizeOp};

/// The constant operands, for the height and then the width.
struct Sampling {
    scale: [i64; 4],
    offset: [i64; 2],
    border: [i64; 2],
}

impl Sampling {
    fn of(op: ResizeOp, ir: &Ir) -> Result<Option<Self>, Diagnostic> {
        verify_length(ir, "scale", op.scale(ir), 4)?;
        verify_length(ir, "offset", op.offset(ir), 2)?;
        verify_length(ir, "border", op.border(ir), 2)?;
        let read = || {
            let scale = constant_sizes(ir, op.scale(ir))?.try_into().ok()?;
            let offset = constant_sizes(ir, op.offset(ir))?.try_into().ok()?;
            Some(Self { scale, offset, border: constant_sizes(ir, op.border(ir))?.try_into().ok()? })
        };
        let Some(sampling) = read() else { return Ok(None) };
        let scale = sampling.scale;
        ensure!(scale.iter().all(|&term| term > 0), "should have a positive `scale`, but has {scale:?}");
        Ok(Some(sampling))
    }

    fn output_size(&self, axis: usize, input: i64) -> Result<Option<i128>, Diagnostic> {
        let Some(input) = known(input) else { return Ok(None) };
        let scaled = (input - 1) * i128::from(self.scale[2 * axis]);
        let travel = scaled - i128::from(self.offset[axis]) + i128::from(self.border[axis]);
        window_places(axis + 1, travel, self.scale[2 * axis + 1]).map(Some)
    }
}

/// Interpolated integers are not divided by their weights, and so are wider.
pub(super) fn infer(op: ResizeOp, ir: &Ir) -> Inferred {
    let input = op.input(ir);
    let [batch, mut height, mut width, channels] = sizes_of(ir, input);
    (height, width) = match Sampling::of(op, ir)? {
        Some(sampling) => (to_size(sampling.output_size(0, height)?)?, to_size(sampling.output_size(1, width)?)?),
        None => (DYNAMIC, DYNAMIC),
    };
    let interpolates = op.mode(ir) == ResizeMode::Bilinear;
    let element = if interpolates { widened(stored_element(ir, input)) } else { element_of(ir, input) };
    Ok(Type::tensor([batch, height, width, channels], element).into())
}

/// As in MLIR, an input of size 1 may broadcast to any.
pub(super) fn verify(op: ResizeOp, ir: &Ir) -> Check {
    let output = op.output(ir);
    let Some(sampling) = Sampling::of(op, ir)?.filter(|_| shape_of(ir, output).is_some()) else { return Ok(()) };
    (0..2).try_for_each(|axis| match size_of(ir, op.input(ir), axis + 1) {
        1 => Ok(()),
        input => verify_size(ir, output, axis + 1, sampling.output_size(axis, input)?),
    })
}
