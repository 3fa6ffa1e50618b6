//! An op has the effects of its body. A pass that asked `Ir` at each level of a nest would walk the innermost ops once
//! for each level, so it asks an [`EffectCache`], which builds each answer from those of the ops directly inside.

use rustc_hash::FxHashMap;

use crate::schema::{Effects, Traits};
use crate::{Ir, Op};

/// Answers as the methods of [`Ir`] with the same names do, and keeps the answers for ops with regions. Asking about
/// each op of a nest takes linear time in all.
///
/// It does not notice changes. Ask about an op when its body is final, as in a walk that takes children first, or else
/// use a new cache.
///
/// ```
/// use ods_core::{EffectCache, Ir, Registry};
///
/// let mut ir = Ir::new();
/// let module = ir.parse(Registry::new().allow_unregistered(true), r#""t.anything"() : () -> ()"#)?;
/// let mut effects = EffectCache::new();
/// assert!(ir.descendants(module).all(|op| !effects.is_effect_free(&ir, op)));
/// # Ok::<(), ods_core::Diagnostics>(())
/// ```
#[derive(Debug, Default)]
pub struct EffectCache {
    /// The first op inside that lacks the quality, if any does.
    culprits: FxHashMap<(Op, Quality), Option<Op>>,
}

/// What an op has if it and all the ops inside it have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Quality {
    EffectFree,
    FreeOf(Effects),
    Harmless,
    Speculatable,
}

impl Quality {
    /// Whether `op` has it, its regions aside.
    #[inline]
    fn is_own(self, ir: &Ir, op: Op) -> bool {
        match self {
            Self::EffectFree => ir.own_effects(op).is_some_and(|effects| effects.is_empty()),
            Self::FreeOf(kinds) => {
                ir.own_effects(op).is_some_and(|all| all.iter().all(|it| !it.kind.intersects(kinds)))
            }
            Self::Harmless => ir.own_effects(op).is_some_and(|effects| ir.are_harmless(op, &effects)),
            Self::Speculatable => ir.is_itself_speculatable(op),
        }
    }
}

impl EffectCache {
    /// Knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `op` is known to have no effect on memory.
    #[track_caller]
    pub fn is_effect_free(&mut self, ir: &Ir, op: impl Into<Op>) -> bool {
        self.culprit(ir, op.into(), Quality::EffectFree).is_none()
    }

    /// Whether `op` has any of the effects in `kinds`, or its effects are unknown.
    #[track_caller]
    pub fn may_have_effect(&mut self, ir: &Ir, op: impl Into<Op>, kinds: Effects) -> bool {
        self.culprit(ir, op.into(), Quality::FreeOf(kinds)).is_some()
    }

    /// Whether running `op` when it would not have run does no harm, its effects on memory aside.
    #[track_caller]
    pub fn is_speculatable(&mut self, ir: &Ir, op: impl Into<Op>) -> bool {
        self.culprit(ir, op.into(), Quality::Speculatable).is_none()
    }

    /// Whether `op` could be erased if nothing used its results.
    #[track_caller]
    pub fn is_dead_if_unused(&mut self, ir: &Ir, op: impl Into<Op>) -> bool {
        let op = op.into();
        !ir.schema(op).traits.intersects(Traits::TERMINATOR | Traits::SYMBOL)
            && self.culprit(ir, op, Quality::Harmless).is_none()
    }

    /// Whether `op` can be erased as it stands. This one may be asked while bodies change: a yes is always right, and
    /// a no is right unless the op that was to blame has since been moved out.
    #[inline]
    #[track_caller]
    pub fn is_trivially_dead(&mut self, ir: &Ir, op: impl Into<Op>) -> bool {
        let op = op.into();
        if !ir.is_unused(op) {
            return false;
        }
        if ir.region_count(op) == 0 {
            return ir.is_dead_if_unused(op);
        }
        // The second look costs no more than erasing the op will.
        self.is_dead_if_unused(ir, op) && ir.is_dead_if_unused(op)
    }

    #[inline]
    #[track_caller]
    fn culprit(&mut self, ir: &Ir, op: Op, quality: Quality) -> Option<Op> {
        if !quality.is_own(ir, op) {
            return Some(op);
        }
        if ir.region_count(op) == 0 || !ir.body_counts(op) { None } else { self.culprit_inside(ir, op, quality) }
    }

    fn culprit_inside(&mut self, ir: &Ir, op: Op, quality: Quality) -> Option<Op> {
        let is_still_to_blame = |culprit: Op| ir.is_live(culprit) && !quality.is_own(ir, culprit);
        if let Some(&known) = self.culprits.get(&(op, quality)).filter(|known| known.is_none_or(is_still_to_blame)) {
            return known;
        }
        let blocks = ir.regions(op).into_iter().flat_map(|region| ir.blocks(region));
        let mut children = blocks.flat_map(|block| ir.ops(block)).filter(|&child| !ir.only_ends_a_body(child));
        let found = crate::grow(|| children.find_map(|child| self.culprit(ir, child, quality)));
        self.culprits.insert((op, quality), found);
        found
    }
}
