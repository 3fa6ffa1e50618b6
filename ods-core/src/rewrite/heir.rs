//! The op that a pattern builds in place of its own gets that op's discardable attributes.
//!
//! The drivers see to it, so no pattern can forget. A pattern that reads those attributes is left to handle them: if
//! it waits for a marker, it would otherwise find the marker again on what it built, and never end.

use rustc_hash::FxHashSet;

use crate::builtin::UnrealizedConversionCastOp;
use crate::ir::{Change, Watch};
use crate::schema::{OpSchema, Traits};
use crate::{Builder, Ir, Op, Rewrite, Value};

/// Runs `pattern` on `op`, and hands on the attributes of `op` if that is gone afterwards.
#[inline]
pub(super) fn keeping_attrs(
    op: Op,
    b: &mut Builder<'_>,
    pattern: impl FnOnce(Op, &mut Builder<'_>) -> Rewrite,
) -> Rewrite {
    let attrs = b.discardable_attrs(op);
    if attrs.is_empty() {
        return pattern(op, b);
    }
    let (schema, outer) = (b.schema(op), b.swap_watch(Some(Watch::new(op))));
    let outcome = pattern(op, b);
    let watch = b.swap_watch(outer).expect("watches nest");
    if !b.is_live(op)
        && !watch.attrs_were_read()
        && let Some(heir) = find_heir(b, schema, watch.replacement())
    {
        b.add_discardable_attrs(heir, &attrs);
    }
    outcome
}

/// Among the ops in the change log, the one that stands for an op of `schema`, which was replaced by `values`.
fn find_heir(ir: &mut Ir, schema: &'static OpSchema, values: &[Value]) -> Option<Op> {
    let inserted = |change: &Change| if let Change::Inserted(op) = *change { Some(op) } else { None };
    let mut built: Vec<Op> = ir.change_log()?.iter().filter_map(inserted).collect();
    let ir = &*ir;
    // A constant is shared by all who need its value, so it stands for no op but a constant.
    let is_constant = |schema: &OpSchema| schema.has(Traits::CONSTANT_LIKE);
    built.retain(|&op| ir.is_live(op) && (is_constant(schema) || !is_constant(ir.schema(op))));
    let is_built: FxHashSet<Op> = built.iter().copied().collect();
    let is_alike = |op: Op| ir.schema(op) == schema;

    let heir = if values.is_empty() {
        built.retain(|&op| ir.parent_op(op).is_none_or(|parent| !is_built.contains(&parent)));
        let latest = || built.iter().copied().rev();
        latest().find(|&op| is_alike(op)).or_else(|| latest().find(|&op| ir.result_count(op) == 0))?
    } else {
        let maker = |value: Value| ir.defining_op(value).filter(|op| is_built.contains(op));
        let before_cast = |&op: &Op| maker(cast_operand(ir, op).filter(|_| !is_alike(op))?);
        // In a graph region, casts may go round in a circle.
        let origin = |value: Value| std::iter::successors(maker(value), before_cast).take(built.len()).last();
        values.iter().filter_map(|&value| origin(value)).find(|&op| !ir.is::<UnrealizedConversionCastOp>(op))?
    };
    // An unregistered op has its own data among these attributes, which means nothing to another op.
    (schema.registered || is_alike(heir)).then_some(heir)
}

/// The operand of an op that looks as if it only gave a value another type.
fn cast_operand(ir: &Ir, op: Op) -> Option<Value> {
    let (&[source], &[to]) = (&ir.operands(op)[..], &ir.result_types(op)[..]) else { return None };
    let from = ir.type_of(source);
    let keeps_elements = from != to && from.is_shaped() && from.element() == to.element() && from.compatible_shapes(to);
    (ir.is::<UnrealizedConversionCastOp>(op) || keeps_elements && ir.region_count(op) == 0).then_some(source)
}
