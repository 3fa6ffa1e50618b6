//! `--simplify`: StableHLO's own rules, and two patterns that move a transpose into the op that uses it.

use ods_core::prelude::*;
use ods_core::rewrite::Patterns;

use crate::stablehlo::{self, ConvDimensionNumbersAttr, ConvolutionOp, DotGeneralOp, TransposeOp};

ods_core::include_dialect!("stablehlo_aggressive_simplification_patterns");

pub fn patterns(registry: &Registry) -> Patterns {
    let mut patterns = Patterns::new().with(transposed_dot).with(transposed_convolution);
    // Some rules are about the `shape` dialect, which JAX does not print.
    let rules = RULES.iter().filter(|rule| rule.check(registry).is_ok());
    patterns.add_rules(rules, registry).expect("each was checked");
    patterns
}

/// The tensor that `value` is a transpose of, and for each axis of `value` its axis in that tensor.
fn untransposed(ir: &Ir, value: Value) -> Option<(Value, Vec<i64>)> {
    let transpose = ir.cast::<TransposeOp>(ir.defining_op(value)?)?;
    Some((transpose.operand(ir), transpose.permutation(ir)))
}

fn renumber(axes: &mut [i64], permutation: &[i64]) {
    for axis in axes {
        *axis = permutation[*axis as usize];
    }
}

/// Gives one side of a dot as it was before its transpose, and renumbers the axes that the dot names.
fn dot_side(ir: &Ir, side: Value, batching: &mut [i64], contracting: &mut [i64]) -> Value {
    let Some((source, permutation)) = untransposed(ir, side) else { return side };
    // The result has the other axes in their order, so the transpose must not have changed that.
    let others = (0..).zip(&permutation).filter(|(axis, _)| !batching.contains(axis) && !contracting.contains(axis));
    if !others.is_sorted_by_key(|(_, before)| before) {
        return side;
    }
    renumber(batching, &permutation);
    renumber(contracting, &permutation);
    source
}

/// dot(transpose(x), y) = dot(x, y), over other axes.
fn transposed_dot(op: DotGeneralOp, b: &mut Builder) -> Rewrite {
    let mut axes = op.dot_dimension_numbers(b);
    let lhs = dot_side(b, op.lhs(b), &mut axes.lhs_batching_dimensions, &mut axes.lhs_contracting_dimensions);
    let rhs = dot_side(b, op.rhs(b), &mut axes.rhs_batching_dimensions, &mut axes.rhs_contracting_dimensions);
    op.set_lhs(b, lhs);
    op.set_rhs(b, rhs);
    op.set_dot_dimension_numbers(b, axes);
    Ok(())
}

/// convolution(transpose(x), k) = convolution(x, k), in another layout.
fn transposed_convolution(op: ConvolutionOp, b: &mut Builder) -> Rewrite {
    let [mut input, mut kernel, output] = op.dimension_numbers(b).layouts();
    if let Some((source, permutation)) = untransposed(b, op.lhs(b)) {
        renumber(&mut input, &permutation);
        op.set_lhs(b, source);
    }
    if let Some((source, permutation)) = untransposed(b, op.rhs(b)) {
        renumber(&mut kernel, &permutation);
        op.set_rhs(b, source);
    }
    op.set_dimension_numbers(b, ConvDimensionNumbersAttr::from_layouts([input, kernel, output]));
    Ok(())
}

// The functions below stand for C++ in the rules, as `build.rs` says.

fn counts_from_zero(_: &Ir, axes: Vec<i64>) -> bool {
    axes.iter().copied().eq(0..axes.len() as i64)
}

fn is_sorted(_: &Ir, axes: Vec<i64>) -> bool {
    axes.is_sorted()
}

/// The permutation of one transpose that does the work of two.
fn composed(_: &Ir, inner: Vec<i64>, mut outer: Vec<i64>) -> Vec<i64> {
    renumber(&mut outer, &inner);
    outer
}

fn reshape_like(b: &mut Builder, model: Type, tensor: Value) -> Value {
    stablehlo::reshape(b, model, tensor)
}

/// Keeps attributes such as `mhlo.sharding` on the op that takes the place of another.
fn hand_on_attrs(b: &mut Builder, replaced: Op, replacement: Value) {
    let Some(heir) = b.defining_op(replacement) else { return };
    for (name, attr) in b.discardable_attrs(replaced).iter() {
        b.set_attr(heir, name.as_str(), attr.clone());
    }
}
