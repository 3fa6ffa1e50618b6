//! Truth values that are known now, or only at run time.

use ods_core::prelude::*;

use super::Constants;
use crate::sparse_tensor::kernel::Logic;
use crate::{arith, scf};

/// A condition. One that is known costs no op, and only the branch that it takes is built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    Known(bool),
    /// An `i1`.
    Tested(Value),
}

impl Flag {
    pub(super) const YES: Self = Self::Known(true);
    pub(super) const NO: Self = Self::Known(false);

    pub(super) fn to_value(self, b: &mut Builder<'_>, constants: &Constants) -> Value {
        match self {
            Self::Known(truth) => constants.number(b, Type::I1, truth.into()),
            Self::Tested(value) => value,
        }
    }

    /// What `then` builds if the flag is set, and else what `otherwise` does.
    pub(super) fn branch<R: Into<Values>>(
        self,
        b: &mut Builder<'_>,
        then: impl FnOnce(&mut Builder<'_>) -> R,
        otherwise: impl FnOnce(&mut Builder<'_>) -> R,
    ) -> Values {
        match self {
            Self::Known(true) => then(b).into(),
            Self::Known(false) => otherwise(b).into(),
            Self::Tested(value) => {
                scf::if_else(b, value, |b| -> Values { then(b).into() }, |b| -> Values { otherwise(b).into() })
            }
        }
    }

    /// What `then` builds if the flag is set, and else `unchanged`.
    pub(super) fn guard<R: Into<Values>>(
        self,
        b: &mut Builder<'_>,
        unchanged: &[Value],
        then: impl FnOnce(&mut Builder<'_>) -> R,
    ) -> Values {
        // With no values to hand on, the `scf.if` needs no `else`.
        if let (Self::Tested(value), []) = (self, unchanged) {
            scf::if_then(b, value, |b| drop(then(b)));
            return Values::new();
        }
        self.branch(b, |b| -> Values { then(b).into() }, |_| unchanged.into())
    }

    pub(super) fn select(self, b: &mut Builder<'_>, if_set: Value, otherwise: Value) -> Value {
        match self {
            Self::Known(true) => if_set,
            Self::Known(false) => otherwise,
            Self::Tested(value) => arith::select(b, value, if_set, otherwise),
        }
    }
}

impl Logic for Builder<'_> {
    type Bit = Flag;

    fn known(&mut self, truth: bool) -> Flag {
        Flag::Known(truth)
    }

    fn and(&mut self, x: Flag, y: Flag) -> Flag {
        connect(x, y, false, |x, y| arith::andi(self, x, y))
    }

    fn or(&mut self, x: Flag, y: Flag) -> Flag {
        connect(x, y, true, |x, y| arith::ori(self, x, y))
    }

    fn not(&mut self, x: Flag) -> Flag {
        match x {
            Flag::Known(truth) => Flag::Known(!truth),
            Flag::Tested(x) => {
                let yes = arith::constant(self, true);
                Flag::Tested(arith::xori(self, x, yes))
            }
        }
    }
}

/// A connective whose result is `decisive` if either side is.
fn connect(x: Flag, y: Flag, decisive: bool, build: impl FnOnce(Value, Value) -> Value) -> Flag {
    match (x, y) {
        // A known side either decides the result or drops out, so no op is built.
        (Flag::Known(truth), other) | (other, Flag::Known(truth)) => {
            if truth == decisive {
                Flag::Known(decisive)
            } else {
                other
            }
        }
        _ if x == y => x,
        (Flag::Tested(x), Flag::Tested(y)) => Flag::Tested(build(x, y)),
    }
}
