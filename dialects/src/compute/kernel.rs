//! Functions from elements to an element.

use std::fmt;
use std::sync::Arc;

use ods_core::prelude::*;

use super::Undefined;
use super::word::{self, WordKernel};

/// The element types that a [`Kernel`] takes and gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Signature {
    /// Those of the operands.
    pub inputs: Types,
    /// That of the result.
    pub output: Type,
}

impl Signature {
    /// The signature of each result of `op`.
    pub fn of(ir: &Ir, op: impl Into<Op>) -> Vec<Self> {
        let op = op.into();
        let inputs: Types = ir.operand_types(op).into_iter().map(Type::element_or_self).collect();
        let signature = |ty: Type| Self { inputs: inputs.clone(), output: ty.element_or_self() };
        ir.result_types(op).into_iter().map(signature).collect()
    }

    pub(crate) fn has_only_words(&self) -> bool {
        self.inputs.len() <= 3 && self.inputs.iter().chain([&self.output]).all(|&ty| word::fits(ty))
    }
}

type OnAttrs = dyn Fn(&[Attr]) -> Result<Attr, Undefined> + Send + Sync;

#[derive(Clone)]
enum Function {
    Attrs(Arc<OnAttrs>),
    Words(WordKernel),
}

/// Computes one element of a result. An element is an integer or a float, or an array of two for a complex number.
#[derive(Clone)]
pub struct Kernel {
    signature: Signature,
    function: Function,
}

impl Kernel {
    /// The kernel of a function, which must keep to `signature`.
    pub fn new(
        signature: Signature,
        function: impl Fn(&[Attr]) -> Result<Attr, Undefined> + Send + Sync + 'static,
    ) -> Self {
        Self { signature, function: Function::Attrs(Arc::new(function)) }
    }

    /// The signature must have only words.
    pub(crate) fn of_words(
        signature: Signature,
        function: impl Fn([u64; 3]) -> Result<u64, Undefined> + Send + Sync + 'static,
    ) -> Self {
        Self { signature, function: Function::Words(WordKernel::new(function)) }
    }

    /// What it takes and gives.
    pub fn signature(&self) -> &Signature {
        &self.signature
    }

    /// The result for these elements, which must be of the signature's types.
    pub fn apply(&self, inputs: &[Attr]) -> Result<Attr, Undefined> {
        match &self.function {
            Function::Attrs(function) => function(inputs),
            Function::Words(kernel) => {
                let words = std::array::from_fn(|at| inputs.get(at).and_then(word::of).unwrap_or(0));
                Ok(word::to_attr(self.signature.output, kernel.apply(words)?))
            }
        }
    }

    /// The same function on [words](word), if it has at most three inputs and all its types fit.
    pub fn on_words(&self) -> Option<WordKernel> {
        match &self.function {
            Function::Words(kernel) => Some(kernel.clone()),
            Function::Attrs(_) if !self.signature.has_only_words() => None,
            Function::Attrs(function) => {
                let (function, types) = (function.clone(), self.signature.inputs.clone());
                Some(WordKernel::new(move |words| {
                    let inputs: List<Attr> = types.iter().zip(words).map(|(&ty, it)| word::to_attr(ty, it)).collect();
                    word::of(&function(&inputs)?).ok_or(Undefined::Poison)
                }))
            }
        }
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kernel").field("signature", &self.signature).finish_non_exhaustive()
    }
}
