//! Takes out the values that are not live, with the ops that compute them and the operands that hand them on.
//!
//! The graph for editing has made all live that cannot go, so each value is judged by itself here. Ops change in place,
//! and so keep all their attributes.

use super::graph::{Cell, Graph, Kind, NodeId, Purpose, ROOT, Role};
use super::{Liveness, Solver};
use crate::{Attr, Check, EffectCache, Ir, Op, Type, Walk};

pub(crate) fn run(ir: &mut Ir, root: Op) -> Check {
    let liveness = Solver::with_purpose(ir, root, Purpose::Editing).ask::<Liveness>()?;
    let verdicts = Verdicts { graph: &liveness.0.graph, facts: &liveness.0.facts };
    let graph = verdicts.graph;

    let (mut dead, mut staying) = (Vec::new(), Vec::new());
    let mut effects = EffectCache::new();
    ir.walk(root, |op| {
        let node = graph.op_nodes[op];
        let is_needed = node == ROOT || graph.nodes[node].cells.clone().any(|it| verdicts.is_live(it));
        if !is_needed && effects.is_dead_if_unused(ir, op) {
            dead.push(op);
            return Walk::Skip;
        }
        staying.push(node);
        Walk::Continue
    });

    // First all uses of dead values go, and then the values.
    for &node in &staying {
        verdicts.drop_operands(ir, node);
    }
    ir.erase_ops(&dead);
    for node in &graph.nodes {
        let keep = || -> Vec<bool> { node.cells.clone().map(|cell| verdicts.stays(cell)).collect() };
        if !ir.is_live(node.op) || node.cells.clone().all(|cell| verdicts.stays(cell)) {
            continue;
        }
        match node.kind {
            Kind::Op => {}
            Kind::Start(block) => {
                let keep = keep();
                let unused: Vec<_> =
                    ir.arguments(block).into_iter().zip(&keep).filter(|it| !it.1).map(|it| it.0).collect();
                ir.erase_arguments(&unused);
                if graph.exits.contains(node.op) && ir.previous_block(block).is_none() {
                    retain_in_signature(ir, node.op, Side::Inputs, &keep);
                }
            }
            Kind::End => {
                ir.retain_results(node.op, &keep());
                retain_attrs_of_call(ir, node.op, "res_attrs", &keep());
            }
            Kind::Exit => retain_in_signature(ir, node.op, Side::Results, &keep()),
        }
    }
    Ok(())
}

struct Verdicts<'a> {
    graph: &'a Graph,
    facts: &'a [Option<bool>],
}

impl Verdicts<'_> {
    fn is_live(&self, cell: Cell) -> bool {
        self.facts[cell] != Some(false)
    }

    fn stays(&self, cell: Cell) -> bool {
        self.is_live(cell) || !self.graph.is_given[cell]
    }

    fn drop_operands(&self, ir: &mut Ir, node: NodeId) {
        let op = self.graph.nodes[node].op;
        let stays = |place| !matches!(self.graph.role(node, place), Role::HandedTo(cell) if !self.stays(cell));
        let keep: Vec<bool> = (0..ir.operand_count(op)).map(stays).collect();
        if !keep.contains(&false) {
            return;
        }
        if let Some(call) = &ir.schema(op).idioms.call {
            let passed = ir.operand_field_range(op, call.args);
            retain_attrs_of_call(ir, op, "arg_attrs", &keep[passed]);
        }
        ir.retain_operands(op, &keep);
    }
}

enum Side {
    Inputs,
    Results,
}

fn kept<T: Clone>(items: &[T], keep: &[bool]) -> Vec<T> {
    items.iter().zip(keep).filter(|(_, keep)| **keep).map(|(item, _)| item.clone()).collect()
}

fn retain_in_signature(ir: &mut Ir, op: Op, side: Side, keep: &[bool]) {
    let fields = ir.schema(op).idioms.function.as_ref().expect("only declared functions are edited");
    let old = ir.attr_type(op, fields.ty).and_then(Type::as_function).expect("it has a function type");
    let (new, attrs) = match side {
        Side::Inputs => (Type::function(kept(old.inputs(), keep), old.results()), fields.arg_attrs),
        Side::Results => (Type::function(old.inputs(), kept(old.results(), keep)), fields.res_attrs),
    };
    ir.set_attr_field(op, fields.ty, Some(Attr::Type(new)));
    retain_attrs(ir, op, attrs, keep);
}

/// A call may have attributes for each argument and result, under the names that a function has.
fn retain_attrs_of_call(ir: &mut Ir, op: Op, name: &str, keep: &[bool]) {
    let schema = ir.schema(op);
    if let Some(field) = schema.attr_index(name).filter(|_| schema.idioms.call.is_some()) {
        retain_attrs(ir, op, field, keep);
    }
}

fn retain_attrs(ir: &mut Ir, op: Op, field: usize, keep: &[bool]) {
    let Some(attrs) = ir.inherent(op, field).and_then(Attr::as_array).map(|all| kept(all, keep)) else { return };
    let says_nothing = attrs.iter().all(|it| matches!(it, Attr::Dictionary(entries) if entries.is_empty()));
    ir.set_attr_field(op, field, (!says_nothing).then(|| Attr::array(attrs)));
}
