//! Effects on memory. An op that declares nothing may do anything, so silence is the safe answer.

use crate::schema::{Effects, OpSchema, Traits, ValueField};
use crate::{Ir, List, Op, Value, Walk};

/// Something that an op does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// What it does. It may be several things, as in `READ | WRITE`.
    pub kind: Effects,
    /// The value that refers to the memory, or `None` if it could be any memory.
    pub value: Option<Value>,
}

impl Effect {
    /// An effect on the memory that `value` refers to.
    pub fn on(kind: Effects, value: Value) -> Self {
        Self { kind, value: Some(value) }
    }

    /// An effect on any memory.
    pub fn anywhere(kind: Effects) -> Self {
        Self { kind, value: None }
    }
}

/// The interface of an op whose effects depend on its operands or attributes.
pub trait MemoryEffects {
    /// The op's own effects, in place of those that it declares, or `None` if they are unknown.
    fn effects(&self, ir: &Ir) -> Option<List<Effect>>;
}

fn declares_effects(schema: &OpSchema) -> bool {
    let has_effects = |field: &ValueField| field.effects != Effects::NONE;
    schema.traits.intersects(Traits::NO_MEMORY_EFFECT | Traits::RECURSIVE_EFFECTS)
        || schema.effects != Effects::NONE
        || schema.operands.iter().chain(schema.results).any(has_effects)
}

/// # Effects
impl Ir {
    /// The effects of `op` and of the ops in its regions. `None` means that they are unknown.
    #[track_caller]
    pub fn effects(&self, op: impl Into<Op>) -> Option<List<Effect>> {
        let mut all = List::new();
        let are_known = self.all_effects(op.into(), |_, effects| {
            all.extend(effects.iter().copied());
            true
        });
        are_known.then_some(all)
    }

    /// Whether `op` has any of the effects in `kinds`, or its effects are unknown.
    #[track_caller]
    pub fn may_have_effect(&self, op: impl Into<Op>, kinds: Effects) -> bool {
        !self.all_effects(op.into(), |_, effects| effects.iter().all(|it| !it.kind.intersects(kinds)))
    }

    /// Whether `op` is known to have no effect on memory.
    #[track_caller]
    pub fn is_effect_free(&self, op: impl Into<Op>) -> bool {
        self.all_effects(op.into(), |_, effects| effects.is_empty())
    }

    /// Whether `op` has no effect and is speculatable, so that it may move wherever its operands are.
    #[track_caller]
    pub fn is_pure(&self, op: impl Into<Op>) -> bool {
        let op = op.into();
        self.is_effect_free(op) && self.is_speculatable(op)
    }

    /// Whether `op` could be erased if its results had no uses: it is no terminator and no symbol,
    /// and it only reads memory, or touches what it allocates for its own results.
    #[track_caller]
    pub fn is_dead_if_unused(&self, op: impl Into<Op>) -> bool {
        let op = op.into();
        !self.schema(op).traits.intersects(Traits::TERMINATOR | Traits::SYMBOL)
            && self.all_effects(op, |op, effects| self.are_harmless(op, effects))
    }

    /// Whether `op`, which has these effects of its own, only reads or touches what it allocates for its results.
    pub(super) fn are_harmless(&self, op: Op, effects: &[Effect]) -> bool {
        let is_own = |value: Value| {
            let allocates = |it: &Effect| it.value == Some(value) && it.kind.contains(Effects::ALLOCATE);
            self.defining_op(value) == Some(op) && effects.iter().any(allocates)
        };
        effects.iter().all(|it| Effects::READ.contains(it.kind) || it.value.is_some_and(is_own))
    }

    /// Whether `op` can be erased as it stands: see [`is_dead_if_unused`](Self::is_dead_if_unused).
    #[track_caller]
    pub fn is_trivially_dead(&self, op: impl Into<Op>) -> bool {
        let op = op.into();
        self.is_unused(op) && self.is_dead_if_unused(op)
    }

    /// Whether the effects of each op that counts are known, and pass `test`.
    fn all_effects(&self, op: Op, mut test: impl FnMut(Op, &[Effect]) -> bool) -> bool {
        self.all_effectful(op, |op| self.own_effects(op).is_some_and(|effects| test(op, &effects)))
    }

    /// Whether `test` holds for `op`, and for the ops inside it whose effects count as its own.
    pub(super) fn all_effectful(&self, op: Op, mut test: impl FnMut(Op) -> bool) -> bool {
        if self.region_count(op) == 0 {
            return test(op);
        }
        let mut holds = true;
        self.walk(op, |inner| {
            holds = inner != op && self.only_ends_a_body(inner) || test(inner);
            match (holds, self.body_counts(inner)) {
                (false, _) => Walk::Stop,
                (true, false) => Walk::Skip,
                (true, true) => Walk::Continue,
            }
        });
        holds
    }

    /// The region of a terminator, as of `scf.forall.in_parallel`, only describes the results of the op around it.
    pub(super) fn body_counts(&self, op: Op) -> bool {
        let traits = self.schema(op).traits;
        !traits.contains(Traits::TERMINATOR) || traits.contains(Traits::RECURSIVE_EFFECTS)
    }

    /// Whether `op` is a terminator that declares nothing, in an op whose own declaration speaks for it.
    pub(super) fn only_ends_a_body(&self, op: Op) -> bool {
        self.schema(op).has(Traits::TERMINATOR)
            && !declares_effects(self.schema(op))
            && self.interface::<dyn MemoryEffects>(op).is_none()
            && self.parent_op(op).is_some_and(|parent| !self.schema(parent).has(Traits::RECURSIVE_EFFECTS))
    }

    pub(crate) fn own_effects(&self, op: Op) -> Option<List<Effect>> {
        if let Some(computed) = self.interface::<dyn MemoryEffects>(op) {
            return computed.effects(self);
        }
        let schema = self.schema(op);
        if !declares_effects(schema) {
            return None;
        }
        let mut effects = List::new();
        if schema.effects != Effects::NONE {
            effects.push(Effect::anywhere(schema.effects));
        }
        let effectful = |fields: &'static [ValueField]| {
            fields.iter().map(|field| field.effects).enumerate().filter(|&(_, kind)| kind != Effects::NONE)
        };
        for (field, kind) in effectful(schema.operands) {
            effects.extend(self.operand_field(op, field).into_iter().map(|value| Effect::on(kind, value)));
        }
        for (field, kind) in effectful(schema.results) {
            effects.extend(self.result_field(op, field).into_iter().map(|value| Effect::on(kind, value)));
        }
        Some(effects)
    }
}
