//! The order in which the ops of a graph region run.

use ods_core::OpMap;
use ods_core::prelude::*;

#[derive(Clone, Copy)]
enum Visit {
    Enter,
    Leave,
}

/// The ops of `block`, each after those whose results it uses, and otherwise as they stand. `None` if they form a circle.
pub fn running_order(ir: &Ir, block: Block) -> Option<Vec<Op>> {
    let (mut order, mut last_visits) = (Vec::new(), OpMap::new());
    let mut pending: Vec<(Op, Visit)> = ir.ops(block).map(|op| (op, Visit::Enter)).collect();
    pending.reverse();
    while let Some((op, visit)) = pending.pop() {
        match (visit, last_visits.get(op)) {
            (Visit::Enter, Some(Visit::Leave)) => continue,
            // It is still waiting for the op that needs it.
            (Visit::Enter, Some(Visit::Enter)) => return None,
            (Visit::Enter, None) => {
                pending.push((op, Visit::Leave));
                pending.extend(producers(ir, block, op).into_iter().rev().map(|it| (it, Visit::Enter)));
            }
            (Visit::Leave, _) => order.push(op),
        }
        last_visits.insert(op, visit);
    }
    Some(order)
}

/// The ops of `block` whose results `op` uses, itself or in its regions.
fn producers(ir: &Ir, block: Block, op: Op) -> Vec<Op> {
    let captured = ir.regions(op).into_iter().flat_map(|region| ir.captured_values(region));
    let used = ir.operands(op).into_iter().chain(captured);
    used.filter_map(|value| ir.defining_op(value)).filter(|&it| ir.parent_block(it) == Some(block)).collect()
}
