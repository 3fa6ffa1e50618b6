//! Branches and loops. Their blocks are moved, so all that could make them decline is checked first.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;

use super::lowering::{cast_all, ensure_ranked};
use crate::control::terminator_of;
use crate::shapes::shape_of;
use crate::{arith, scf, tensor, tosa};

pub(super) fn cond_if(op: tosa::IfOp, b: &mut Builder<'_>) -> Rewrite {
    let (inputs, types) = (op.input_list(b), b.result_types(op));
    let (then, otherwise) = (Graph::of(b, op.then_graph(b))?, Graph::of(b, op.else_graph(b))?);
    ensure_ranked(b.type_of(op.condition(b)))?;
    for graph in [then, otherwise] {
        ensure_castable(&b.types_of(&inputs), &graph.inputs(b))?;
        ensure_castable(&graph.outputs(b), &types)?;
    }
    let condition = truth(b, op.condition(b));
    let run = |b: &mut Builder<'_>, graph: Graph| {
        let outputs = graph.inline(b, &inputs);
        cast_all(b, &outputs, &types)
    };
    let end_attrs = [then, otherwise].map(|graph| b.discardable_attrs(graph.end));
    let results = scf::if_else(b, condition, |b| run(b, then), |b| run(b, otherwise));
    annotate_ends(b, op.into(), end_attrs);
    b.replace(op, results);
    Ok(())
}

/// The loop carries the types that its condition takes, since every value passes through there.
pub(super) fn while_loop(op: tosa::WhileOp, b: &mut Builder<'_>) -> Rewrite {
    let (condition, body) = (Graph::of(b, op.cond_graph(b))?, Graph::of(b, op.body_graph(b))?);
    let (inputs, carried, types) = (op.input_list(b), condition.inputs(b), b.result_types(op));
    condition.outputs(b).into_iter().try_for_each(ensure_ranked)?;
    for others in [&b.types_of(&inputs), &body.inputs(b), &body.outputs(b), &types] {
        ensure_castable(others, &carried)?;
    }
    let inputs = cast_all(b, &inputs, &carried);
    let end_attrs = [condition, body].map(|graph| b.discardable_attrs(graph.end));
    let last = scf::while_loop(
        b,
        inputs,
        |b, values| {
            let goes_on = condition.inline(b, values)[0];
            (truth(b, goes_on), Values::from(values))
        },
        |b, values| {
            let next = body.inline(b, values);
            cast_all(b, &next, &carried)
        },
    );
    annotate_ends(b, op.into(), end_attrs);
    let results = cast_all(b, &last, &types);
    b.replace(op, results);
    Ok(())
}

/// Gives the terminators of the op that was just built before `op` the attributes of those that they replace.
fn annotate_ends(ir: &mut Ir, op: Op, attrs: [DictionaryAttr; 2]) {
    let regions = ir.previous_op(op).map(|built| ir.regions(built)).unwrap_or_default();
    for (region, attrs) in regions.into_iter().zip(attrs) {
        if let Some(end) = ir.entry_block(region).and_then(|block| ir.last_op(block)) {
            ir.add_discardable_attrs(end, &attrs);
        }
    }
}

/// The one element of a condition.
fn truth(b: &mut Builder<'_>, condition: Value) -> Value {
    let zeros: Values = shape_of(b, condition).iter().map(|_| arith::constant_index(b, 0)).collect();
    tensor::extract(b, condition, zeros)
}

fn ensure_castable(from: &[Type], to: &[Type]) -> Check {
    for (&from, &to) in from.iter().zip(to) {
        // The arguments of a region may be of any shaped type, as in MLIR.
        let are_tensors = from.is_tensor() && to.is_tensor();
        ensure!(
            are_tensors && from.compatible_shapes(to) && from.encoding() == to.encoding(),
            "{from} cannot be passed on as {to}"
        );
    }
    Ok(())
}

/// The block of a region, and its terminator.
#[derive(Clone, Copy)]
struct Graph {
    block: Block,
    end: tosa::YieldOp,
}

impl Graph {
    fn of(ir: &Ir, region: Region) -> Result<Self, Diagnostic> {
        let graph = ir.entry_block(region).zip(terminator_of(ir, region)).map(|(block, end)| Self { block, end });
        graph.ok_or_else(|| "a region does not end with `tosa.yield`".into())
    }

    fn inputs(self, ir: &Ir) -> Types {
        ir.argument_types(self.block)
    }

    fn outputs(self, ir: &Ir) -> Types {
        ir.types_of(&self.end.inputs(ir))
    }

    /// Moves its ops to the builder's point, and gives what they yield.
    fn inline(self, b: &mut Builder<'_>, inputs: &[Value]) -> Values {
        let (inputs, point) = (cast_all(b, inputs, &self.inputs(b)), b.point());
        b.inline_block(self.block, point, inputs);
        let outputs = self.end.inputs(b);
        b.erase(self.end);
        outputs
    }
}
