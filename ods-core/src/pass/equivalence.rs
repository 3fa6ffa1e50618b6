//! Whether two ops compute the same.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use crate::schema::{Presence, Traits};
use crate::{Attr, Ir, Op, Region, Value};

/// Equal for equivalent ops.
pub(crate) fn fingerprint(ir: &Ir, op: Op) -> u64 {
    let (schema, mut hasher) = (ir.schema(op), FxHasher::default());
    schema.hash(&mut hasher);
    let operands = ir.operands(op);
    if schema.has(Traits::COMMUTATIVE) {
        operands.iter().map(|it| FxBuildHasher.hash_one(it)).fold(0, u64::wrapping_add).hash(&mut hasher);
    } else {
        operands.hash(&mut hasher);
    }
    ir.result_types(op).hash(&mut hasher);
    for (index, field) in schema.attrs.iter().enumerate() {
        // An attribute that is set to its default is the same as an absent one.
        let has_default = matches!(field.presence, Presence::Default(_));
        let is_set = |&attr: &&Attr| !has_default || field.default_value().as_ref() != Some(attr);
        ir.inherent(op, index).filter(is_set).hash(&mut hasher);
    }
    ir.discardable_attrs(op).hash(&mut hasher);
    if ir.region_count(op) > 0 {
        // Ops that differ only inside would otherwise all collide.
        let first: smallvec::SmallVec<[Op; 17]> = [op].into_iter().chain(ir.descendants(op).take(16)).collect();
        // What these use from inside is defined directly in one of them, so no value is followed up a deep nest.
        let is_captured = |value: &Value| ir.parent_op(*value).is_none_or(|parent| !first.contains(&parent));
        for &inner in &first[1..] {
            ir.schema(inner).hash(&mut hasher);
            let captured = ir.operands(inner).into_iter().filter(is_captured);
            captured.map(|it| FxBuildHasher.hash_one(it)).fold(0, u64::wrapping_add).hash(&mut hasher);
        }
    }
    hasher.finish()
}

pub(crate) fn are_equivalent(ir: &Ir, a: Op, b: Op) -> bool {
    Comparison { ir, twins: FxHashMap::default() }.ops(a, b)
}

struct Comparison<'a> {
    ir: &'a Ir,
    /// For each value inside the first op, the one inside the second.
    twins: FxHashMap<Value, Value>,
}

impl Comparison<'_> {
    fn ops(&mut self, a: Op, b: Op) -> bool {
        let (ir, schema) = (self.ir, self.ir.schema(a));
        let same_attr = |at| ir.inherent(a, at) == ir.inherent(b, at) || ir.attr_field(a, at) == ir.attr_field(b, at);
        schema == ir.schema(b)
            && self.operands(a, b)
            && ir.result_types(a) == ir.result_types(b)
            && (0..schema.attrs.len()).all(same_attr)
            && (ir.operand_segments(a), ir.result_segments(a)) == (ir.operand_segments(b), ir.result_segments(b))
            && (ir.discardable_attrs(a), ir.properties(a)) == (ir.discardable_attrs(b), ir.properties(b))
            && (ir.successor_count(a), ir.successor_count(b)) == (0, 0)
            && ir.region_count(a) == ir.region_count(b)
            && ir.regions(a).into_iter().zip(ir.regions(b)).all(|(a, b)| crate::grow(|| self.regions(a, b)))
    }

    fn operands(&self, a: Op, b: Op) -> bool {
        let (ours, theirs) = (self.ir.operands(a), self.ir.operands(b));
        let ours = ours.iter().map(|value| self.twins.get(value).unwrap_or(value));
        let commutes = theirs.len() == 2 && self.ir.schema(a).has(Traits::COMMUTATIVE);
        ours.clone().eq(&theirs) || commutes && ours.rev().eq(&theirs)
    }

    /// Regions of several blocks always count as different.
    fn regions(&mut self, a: Region, b: Region) -> bool {
        let ir = self.ir;
        let (Some(ours), Some(theirs)) = (ir.entry_block(a), ir.entry_block(b)) else {
            return ir.entry_block(a) == ir.entry_block(b);
        };
        self.twins.extend(ir.arguments(ours).into_iter().zip(ir.arguments(theirs)));
        ir.has_one_block(a)
            && ir.has_one_block(b)
            && ir.argument_types(ours) == ir.argument_types(theirs)
            && ir.ops(ours).count() == ir.ops(theirs).count()
            && ir.ops(ours).zip(ir.ops(theirs)).all(|(a, b)| {
                let are_alike = self.ops(a, b);
                self.twins.extend(ir.results(a).into_iter().zip(ir.results(b)));
                are_alike
            })
    }
}
