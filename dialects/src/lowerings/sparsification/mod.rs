//! `--sparsification`: structured ops on sparse tensors become loops over their stored entries.
//!
//! The method is that of Kjolstad et al., "The Tensor Algebra Compiler". [`kernel`] finds where a body's result can be
//! stored, and orders the loops by an iteration graph. `emit` then merges the operands' coordinates loop by loop.

mod emit;

use ods_core::Diagnostics;
use ods_core::pass::{Pass, PassContext};
use ods_core::prelude::*;

use crate::sparse_tensor::kernel::{self, Kernel};

/// Lowers each structured op that has a sparse operand, or a `sparse_tensor` op in its body, to `scf` loops.
///
/// If it cannot lower one, it says why and changes nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sparsification;

impl Pass for Sparsification {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassContext) -> Result<(), Diagnostics> {
        // All kernels are analysed before any is replaced, so that a refusal leaves the IR as it was.
        let (mut found, mut errors) = (Vec::new(), Diagnostics::default());
        for op in ir.regions(root).into_iter().flat_map(|region| ir.descendants(region)) {
            if kernel::is_sparse_kernel(ir, op) {
                match Kernel::all_of(ir, op) {
                    Ok(kernels) => found.push((op, kernels)),
                    Err(reason) => errors.push(reason.prefixed(&format!("cannot sparsify '{}': ", ir.op_name(op)))),
                }
            }
        }
        errors.into_result()?;
        // The last goes first, since a kernel holds the results of those before it.
        for (op, kernels) in found.into_iter().rev() {
            emit::replace(ir, op, &kernels);
        }
        Ok(())
    }
}
