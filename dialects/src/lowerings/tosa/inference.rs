//! `--tosa-infer-shapes`: what is known of the operands' shapes goes on to the results.

use ods_core::Mapping;
use ods_core::prelude::*;

use super::lowering::cast_all;
use crate::tensor;
use crate::tosa::{self, TosaDialect};

/// `known`, with each size that only `other` tells.
fn refined(known: Type, other: Type) -> Type {
    let Some(told) = other.shape().filter(|_| known.is_tensor() && known.compatible_shapes(other)) else {
        return known;
    };
    let Some(shape) = known.shape() else { return Type::tensor(told, known.element_or_self()) };
    let sizes = shape.iter().zip(told).map(|(&size, &told)| if size == DYNAMIC { told } else { size });
    known.with_shape(sizes.collect::<Vec<i64>>())
}

/// A tensor as it was before the casts that forgot something of its shape.
fn most_exact(ir: &Ir, mut value: Value) -> Value {
    while let Some(source) = ir.defined_by::<tensor::CastOp>(value).map(|cast| cast.source(ir)) {
        let (from, to) = (ir.type_of(source), ir.type_of(value));
        if from == to || refined(to, from) != from {
            break;
        }
        value = source;
    }
    value
}

/// Replaces an op by one with more exact types. Its users get casts to the old types, which TOSA's ops look through.
pub(super) fn infer(op: Op, b: &mut Builder<'_>) -> Rewrite {
    let schema = b.schema(op);
    let is_plain = b.region_count(op) == 0 && b.result_count(op) > 0 && !b.is::<tosa::CustomOp>(op);
    ensure!(schema.dialect_name() == TosaDialect::NAME && is_plain, "it is no TOSA op that computes a tensor");
    let (old_types, mut mapping) = (b.result_types(op), Mapping::new());
    let exact: Values = b.operands(op).into_iter().map(|operand| most_exact(b, operand)).collect();
    mapping.map_all(&b.operands(op), &exact);
    let new = b.clone_op(op, &mut mapping);
    // The function that infers may rely on what the verifier checks.
    check_valid(b, new)?;
    let inferred = match (b.cast::<tosa::CastOp>(new), schema.hooks.infer) {
        (Some(cast), _) => b.type_of(cast.input(b)).into(),
        (_, Some(infer)) => infer(new, b)?,
        _ => Types::new(),
    };
    for (result, ty) in b.results(new).into_iter().zip(inferred) {
        b.set_type(result, refined(b.type_of(result), ty));
    }
    ensure!(exact[..] != b.operands(op)[..] || b.result_types(new)[..] != old_types[..], "nothing more is known");
    check_valid(b, new)?;
    let results = cast_all(b, &b.results(new), &old_types);
    let forgetful = b.operands(op).into_iter().filter_map(|operand| b.defined_by::<tensor::CastOp>(operand));
    let forgetful: Vec<_> = forgetful.collect();
    b.replace(op, results);
    for cast in forgetful {
        if b.is_live(Op::from(cast)) && b.is_unused(cast) {
            b.erase(cast);
        }
    }
    Ok(())
}

fn check_valid(ir: &Ir, op: Op) -> Check {
    ir.verify(op).map_err(|faults| format!("the exact shapes do not fit: {}", faults[0].message()).into())
}
