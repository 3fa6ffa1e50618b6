//! Lowers `tosa` to `linalg`, `tensor`, `scf`, `arith` and `math`.
//!
//! Each pass takes other ops, so they may run in any order, except that [`to_linalg`] and [`to_linalg_named`] build
//! `tosa.apply_scale` for [`to_arith`]. An op that has no lowering, or no meaning for its types, stays where it is.
//!
//! ```
//! use ods_core::prelude::*;
//!
//! let text = "func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
//!               %y = tosa.exp %x : (tensor<?xf32>) -> tensor<?xf32>
//!               return %y : tensor<?xf32>
//!             }";
//! let mut ir = Ir::new();
//! let module = ir.parse(&ods_dialects::registry(), text)?;
//! ods_dialects::lowerings::tosa::to_linalg().run(&mut ir, module)?;
//! assert!(ir.display(module).to_string().contains("math.exp"));
//! # Ok::<(), ods_core::Diagnostics>(())
//! ```

mod broadcast;
mod cast;
mod constants;
mod control;
mod convolution;
mod elementwise;
mod fourier;
mod inference;
mod layout;
mod lookup;
mod loops;
mod lowering;
mod number;
mod pool;
mod reduction;
mod rescale;
mod resize;
mod shapes;
mod sizes;
#[cfg(feature = "common")]
mod storage;
mod window;

use ods_core::pass::{PassDef, Passes};
use ods_core::rewrite::Conversion;

use lowering::Lowerings;
#[cfg(feature = "common")]
pub use storage::{strip_quant_types, to_memref};

/// `tosa-to-linalg`: the elementwise ops, reductions, look-ups and Fourier transforms become `linalg.generic`.
pub fn to_linalg() -> Conversion {
    let mut set = Lowerings::default();
    elementwise::add_all(&mut set);
    reduction::add_all(&mut set);
    set.add(cast::cast).add(rescale::rescale).add(resize::resize);
    set.add(lookup::table).add(lookup::gather);
    set.add(layout::identity).add(layout::reverse).add(layout::tile);
    set.add(fourier::fft2d).add(fourier::rfft2d);
    set.into_conversion()
}

/// `tosa-to-linalg-named`: convolutions, `matmul`, pooling and `transpose` become `linalg`'s named ops.
pub fn to_linalg_named() -> Conversion {
    let mut set = Lowerings::default();
    set.add(convolution::conv2d).add(convolution::conv3d).add(convolution::depthwise_conv2d);
    set.add(convolution::transpose_conv2d).add(convolution::matmul);
    set.add(pool::max_pool2d).add(pool::avg_pool2d).add(layout::transpose);
    set.into_conversion()
}

/// `tosa-to-arith=include-apply-rescale`: `const` becomes `arith.constant`, and `apply_scale` integer arithmetic.
pub fn to_arith() -> Conversion {
    let mut set = Lowerings::default();
    set.add(constants::constant).add(rescale::apply_scale);
    set.into_conversion()
}

/// `tosa-to-arith`: as [`to_arith`], but `apply_scale` stays.
pub fn constants_to_arith() -> Conversion {
    let mut set = Lowerings::default();
    set.add(constants::constant);
    set.into_conversion()
}

/// `tosa-to-tensor`: `concat`, `pad`, `reshape` and `slice` become `tensor` ops, and unused shapes are erased.
pub fn to_tensor() -> Conversion {
    let mut set = Lowerings::default();
    set.add(layout::concat).add(layout::pad).add(layout::reshape).add(layout::slice);
    let mut conversion = set.into_conversion();
    conversion.add(shapes::erase_unused_shape);
    conversion
}

/// `tosa-to-scf`: `cond_if`, `while_loop` and `scatter` become `scf` ops.
pub fn to_scf() -> Conversion {
    let mut set = Lowerings::default();
    set.add(lookup::scatter);
    let mut conversion = set.into_conversion();
    conversion.add(control::cond_if).add(control::while_loop);
    conversion
}

/// `tosa-infer-shapes`: each result gets the rank and the sizes that follow from the operands.
pub fn infer_shapes() -> Conversion {
    let mut conversion = Conversion::new();
    conversion.add(inference::infer);
    conversion
}

pub(super) fn add_passes(passes: &mut Passes) {
    const APPLY_SCALE: &str = "include-apply-rescale";
    let arith = PassDef::made_by("tosa-to-arith", "Lower TOSA's constants to arith", |options| {
        Ok(if options.flag(APPLY_SCALE, false)? { to_arith() } else { constants_to_arith() })
    });
    passes
        .add(arith.option(APPLY_SCALE, "Lower tosa.apply_scale too"))
        .add(PassDef::new("tosa-infer-shapes", "Give TOSA's results the shapes that are known", infer_shapes()))
        .add(PassDef::new("tosa-to-linalg", "Lower TOSA's elementwise ops and reductions to linalg", to_linalg()))
        .add(PassDef::new("tosa-to-linalg-named", "Lower TOSA's convolutions and pooling to linalg", to_linalg_named()))
        .add(PassDef::new("tosa-to-scf", "Lower TOSA's control flow and scatter to scf", to_scf()))
        .add(PassDef::new("tosa-to-tensor", "Lower TOSA's concat, pad, reshape and slice to tensor", to_tensor()));
}
