//! Letting hooks see constants that the IR does not hold.
//!
//! A hook asks [`Ir::constant`], and has only `&Ir`. Other threads may be reading the same `Ir`, so what is assumed is
//! kept by the thread.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::fold::can_stand_for;
use crate::schema::Fold;
use crate::{Attr, Ir, Op, Value};

struct Assumptions {
    constants: FxHashMap<Value, Attr>,
    were_used: bool,
}

thread_local! {
    static ASSUMED: RefCell<Option<Assumptions>> = const { RefCell::new(None) };
}

/// Puts the outer assumptions back, also after a panic.
struct Restore(Option<Assumptions>);

impl Drop for Restore {
    fn drop(&mut self) {
        ASSUMED.set(self.0.take());
    }
}

#[inline]
pub(super) fn assumed(value: Value) -> Option<Attr> {
    ASSUMED.with_borrow_mut(|assumed| {
        let assumed = assumed.as_mut()?;
        let constant = assumed.constants.get(&value)?.clone();
        assumed.were_used = true;
        Some(constant)
    })
}

/// Whether an answer that is being worked out may rest on an assumption, so that it must not be remembered.
pub(crate) fn is_supposing() -> bool {
    ASSUMED.with_borrow(|assumed| assumed.as_ref().is_some_and(|it| it.were_used))
}

impl Ir {
    /// What `op` would [`fold`](Self::fold) to if its operands were these constants. The IR does not change.
    ///
    /// `constants` has an entry for each operand, and `None` leaves that operand as it is. While the op's `fold` function
    /// runs, [`constant`](Self::constant) gives the others.
    ///
    /// # Panics
    /// If the op has another number of operands.
    #[track_caller]
    pub fn fold_with(&self, op: impl Into<Op>, constants: &[Option<Attr>]) -> Fold {
        let op = op.into();
        self.assuming(op, constants, || self.fold(op))
    }

    /// Whether a Rust verifier of `op` objects to it. Only those can tell a constant operand from another.
    pub(crate) fn is_refused_by_hooks(&self, op: Op) -> bool {
        let hooks = self.schema(op).hooks;
        hooks.verify.iter().chain(hooks.verify_regions).any(|verify| verify(op, self).is_err())
    }

    /// Runs `work` as if the operands of `op` were these constants.
    #[track_caller]
    pub(crate) fn assuming<R>(&self, op: Op, constants: &[Option<Attr>], work: impl FnOnce() -> R) -> R {
        let operands = self.operands(op);
        let (count, given) = (operands.len(), constants.len());
        assert!(count == given, "'{}' has {count} operands, but {given} constants are given", self.op_name(op));
        let is_news = |value: Value, attr: &Attr| {
            can_stand_for(attr, self.type_of(value)) && self.constant(value).as_ref() != Some(attr)
        };
        let pairs = operands.into_iter().zip(constants).filter_map(|(value, attr)| Some((value, attr.clone()?)));
        let constants: FxHashMap<Value, Attr> = pairs.filter(|(value, attr)| is_news(*value, attr)).collect();
        if constants.is_empty() {
            return work();
        }
        let _restore = Restore(ASSUMED.replace(Some(Assumptions { constants, were_used: false })));
        work()
    }
}
