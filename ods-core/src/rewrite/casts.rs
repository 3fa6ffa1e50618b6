//! The `builtin.unrealized_conversion_cast` ops that join converted values to the others, and their removal.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtin::{UnrealizedConversionCastOp, unrealized_conversion_cast};
use crate::{Builder, Ir, Op, Type, Value, Values};

/// `values` as values of `types`: themselves, or what they were cast from, or else a new cast.
#[track_caller]
pub(super) fn cast(b: &mut Builder<'_>, values: &[Value], types: &[Type]) -> Values {
    if types.is_empty() {
        return Values::new();
    }
    let mut at_hand = [Some(values.into()), maker(b, values).map(|cast| b.operands(cast))].into_iter().flatten();
    let found = at_hand.find(|it: &Values| b.types_of(it) == types);
    found.unwrap_or_else(|| unrealized_conversion_cast(b, types, values))
}

/// The cast whose results are exactly `values`.
fn maker(ir: &Ir, values: &[Value]) -> Option<Op> {
    let cast = ir.defined_by::<UnrealizedConversionCastOp>(*values.first()?)?;
    (ir.result_count(cast) == values.len() && cast.outputs(ir) == values).then_some(cast.into())
}

/// Bypasses each of `casts` that comes back to types from earlier in its chain, and erases those that are then unused.
pub(crate) fn reconcile(ir: &mut Ir, casts: &[Op]) {
    let mut known = FxHashSet::default();
    let casts: Vec<Op> = casts.iter().copied().filter(|&cast| ir.is_live(cast) && known.insert(cast)).collect();

    // Chains fork and never join, so the casts are a forest. Those in a circle have no root, and are not visited.
    let (mut roots, mut children) = (Vec::new(), FxHashMap::<Op, Vec<Op>>::default());
    for &cast in &casts {
        match maker(ir, &ir.operands(cast)).filter(|parent| known.contains(parent)) {
            Some(parent) => children.entry(parent).or_default().push(cast),
            None => roots.push(cast),
        }
    }
    for root in roots {
        bypass(ir, root, &children);
    }
    erase_unused(ir, &casts, known);
}

enum Step {
    Enter(Op),
    Forget(Vec<Type>),
}

/// Walks one tree of casts, and keeps for each list of types the first values on the way that had it.
fn bypass(ir: &mut Ir, root: Op, children: &FxHashMap<Op, Vec<Op>>) {
    let inputs = ir.operands(root);
    let earlier = maker(ir, &inputs).map(|cast| ir.operands(cast)).filter(|it| maker(ir, it) != Some(root));
    let start = earlier.into_iter().chain([inputs]);
    let mut first: FxHashMap<Vec<Type>, Values> = start.map(|it| (ir.types_of(&it).to_vec(), it)).collect();
    let mut steps = vec![Step::Enter(root)];
    while let Some(step) = steps.pop() {
        let cast = match step {
            Step::Enter(cast) => cast,
            Step::Forget(types) => {
                first.remove(&types);
                continue;
            }
        };
        let (results, types) = (ir.results(cast), ir.result_types(cast).to_vec());
        if let Some(originals) = first.get(&types) {
            for (&result, &original) in results.iter().zip(originals) {
                ir.replace_all_uses(result, original);
            }
        } else {
            steps.push(Step::Forget(types.clone()));
            first.insert(types, results);
        }
        steps.extend(children.get(&cast).into_iter().flatten().map(|&child| Step::Enter(child)));
    }
}

/// Erases the casts that only others of them use.
fn erase_unused(ir: &mut Ir, casts: &[Op], mut unused: FxHashSet<Op>) {
    let has_other_user =
        |&cast: &Op| ir.results(cast).into_iter().any(|result| ir.uses(result).any(|it| !unused.contains(&it.op)));
    let mut needed: Vec<Op> = casts.iter().copied().filter(has_other_user).collect();
    while let Some(cast) = needed.pop() {
        if unused.remove(&cast) {
            needed.extend(ir.operands(cast).into_iter().filter_map(|input| ir.defining_op(input)));
        }
    }
    let unused: Vec<Op> = casts.iter().copied().filter(|cast| unused.contains(cast)).collect();
    ir.erase_ops(&unused);
}
