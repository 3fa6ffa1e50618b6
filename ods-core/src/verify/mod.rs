//! The verifier: one interpreter of schemas for all ops.
//!
//! It works in two sweeps. The first checks all that is data: fields, traits, blocks, dominance and
//! symbols. The second runs the ops' Rust functions, and only if the first found nothing. Those
//! read through typed accessors, which panic on a malformed op, and they read other ops than their
//! own: a parent, a callee, a nested terminator. With a single sweep, as in MLIR, each would have
//! to doubt all that it reads.

mod attr_constraints;
mod describe;
mod fields;
mod hooks;
mod idioms;
mod parallel;
mod precedents;
mod relations;
mod structure;
mod sweep;
mod traits;
mod type_constraints;
mod validity;
mod verdict;

use crate::{Diagnostic, Diagnostics, Ir, Op, Registry};

use sweep::Surroundings;

pub(crate) use attr_constraints::item_count;
pub(crate) use fields::inputs_hold;
pub(crate) use idioms::initializer_type;

/// # Verifying
impl Ir {
    /// Checks `op` and all that is inside it, in linear time, and reports each independent fault.
    ///
    /// References to symbols are checked where `op` is or holds their symbol table, so verify the
    /// module to check its calls. An attribute named `dialect.something` is checked by that dialect
    /// if one of the ops belongs to it or depends on it; see [`verify_with`](Self::verify_with).
    ///
    /// ```
    /// # use ods_core::{prelude::*, OpState};
    /// let mut ir = Ir::new();
    /// let mut state = OpState::unregistered("test.source");
    /// state.set_all_result_types([Type::vector([0], Type::F32)]);
    /// let op = state.build(&mut Builder::new(&mut ir));
    /// let errors = ir.verify(op).unwrap_err();
    /// assert!(errors[0].message().starts_with("'test.source' op result #0 has an invalid type"));
    /// ```
    #[track_caller]
    pub fn verify(&self, op: impl Into<Op>) -> Result<(), Diagnostics> {
        verify(self, op.into(), None)
    }

    /// Verifies `ops`, and reports the faults of the first that has any. It trusts that a value from another block
    /// around an op dominates it. So its time does not grow with the function around them, and a pass can afford it for
    /// all that it builds.
    #[track_caller]
    pub fn verify_locally(&self, ops: &[Op]) -> Result<(), Diagnostics> {
        let verify = |siblings: &[Op]| sweep::run(self, siblings, Surroundings::Trusted)?.run(self, None);
        // The ops of one block share their surroundings, which are then checked once.
        let mut runs = ops.chunk_by(|&a, &b| self.parent_block(a) == self.parent_block(b));
        runs.try_for_each(|siblings| verify(siblings).or_else(|_| siblings.chunks(1).try_for_each(verify)))
    }

    /// As [`verify`](Self::verify), but every dialect of `registry` checks its own attributes.
    #[track_caller]
    pub fn verify_with(&self, op: impl Into<Op>, registry: &Registry) -> Result<(), Diagnostics> {
        verify(self, op.into(), Some(registry))
    }
}

#[track_caller]
fn verify(ir: &Ir, op: Op, registry: Option<&Registry>) -> Result<(), Diagnostics> {
    if ir.shares(op).is_some_and(|shares| parallel::is_sound(ir, op, &shares, registry)) {
        return Ok(());
    }
    sweep::run(ir, &[op], Surroundings::Checked)?.run(ir, registry)
}

/// Makes `fault` a message about `op`.
#[cold]
fn blame(ir: &Ir, op: Op, fault: Diagnostic) -> Diagnostic {
    fault.prefixed(&format!("'{}' op ", ir.op_name(op))).or_at(ir.location(op))
}
