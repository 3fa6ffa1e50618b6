//! The interface through which an op on tensors becomes ops on buffers.

use std::sync::Arc;

use ods_core::prelude::*;

use super::slice::Slice;

/// The interface of an op that `--one-shot-bufferize` can rewrite.
///
/// Functions, calls, branches, and ops with a `flow` need none. Nor does an op that is `elementwise`, `Structured` or a
/// constant.
pub trait Bufferizable {
    /// What the op does with each of its operands that is a tensor, in order.
    ///
    /// A result that no access names must get a new buffer.
    fn accesses(&self, ir: &Ir) -> Vec<Access>;

    /// Builds the ops that do the same on buffers, and gives a value for each result: for a tensor, its buffer.
    ///
    /// The op's operands are buffers by now, of any strided layout, and those that it writes are safe to write. Its
    /// results are still tensors. The pass erases the op, and goes on to any ops that were moved out of its regions.
    fn bufferize(&self, b: &mut Builder<'_>) -> Result<Values, Diagnostic>;
}

/// What an op does with the buffer of one operand.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "common"), allow(dead_code, reason = "only the pass reads it"))]
pub struct Access {
    /// Whether the op needs the elements that are there.
    pub(crate) reads: bool,
    pub(crate) writes: bool,
    /// Whether the buffer may be seen afterwards by something that is no tensor.
    pub(crate) lends: bool,
    pub(crate) result: Option<(Value, Sharing)>,
    /// The part that is written, and so the only one that is not read.
    pub(crate) replaced: Option<Arc<Slice>>,
    /// Which element each step of the op touches. No two steps touch the same.
    pub(crate) order: Option<AffineMap>,
}

/// How the buffer of a result relates to that of an operand.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "common"), allow(dead_code, reason = "only the pass reads it"))]
pub(crate) enum Sharing {
    Same,
    Slice(Arc<Slice>),
    /// It may have any of the operand's elements, in any shape.
    Some,
}

impl Access {
    /// The op needs only the operand's sizes.
    pub fn shape() -> Self {
        Self::default()
    }

    /// The op reads the operand's elements.
    pub fn read() -> Self {
        Self { reads: true, ..Self::default() }
    }

    /// `result` is a view of the operand, or of a part of it. The op touches no element.
    pub fn view(result: impl Into<Value>) -> Self {
        Self::sharing(result, Sharing::Some)
    }

    /// `result` is the operand's buffer, in which the op reads and changes any elements.
    pub fn update(result: impl Into<Value>) -> Self {
        Self { reads: true, ..Self::overwrite(result) }
    }

    /// `result` is the operand's buffer, in which the op sets every element and reads none. So it is never copied.
    pub fn overwrite(result: impl Into<Value>) -> Self {
        Self { writes: true, ..Self::sharing(result, Sharing::Same) }
    }

    pub(crate) fn sharing(result: impl Into<Value>, sharing: Sharing) -> Self {
        Self { result: Some((result.into(), sharing)), ..Self::default() }
    }
}
