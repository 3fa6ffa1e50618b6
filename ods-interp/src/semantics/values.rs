//! Ops that make or pass on a value of any type.

use ods_core::builtin::UnrealizedConversionCastOp;
use ods_core::prelude::*;
use ods_dialects::compute::word;
use ods_dialects::{arith, ub};

use super::{Compiled, Table, elementwise};
use crate::{Compiler, Datum, Step, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(select).add(cast).add(poison);
    table.add(|_: ub::UnreachableOp, _| bail!("the program has come to 'ub.unreachable'"));
}

/// Any `constant_like` op whose attribute is a number or elements.
pub(super) fn constant(op: Op, c: &mut Compiler<'_>) -> Option<Compiled> {
    let [result] = c.results(op)[..] else { return None };
    Some(of_attr(c.constant(result)?)?.and_then(|value| give(result, value, c)))
}

/// The value of an attribute that is a number or elements.
pub(super) fn of_attr(attr: Attr) -> Option<Result<Datum, Diagnostic>> {
    match attr {
        Attr::Integer(_) | Attr::Float(_) | Attr::Array(_) => Some(Ok(attr.into())),
        Attr::DenseElements(_) | Attr::SparseElements(_) | Attr::DenseResource(_) => {
            Some(Tensor::from_attr(&attr).map(Datum::from))
        }
        _ => None,
    }
}

/// The step that sets `result` to a value that is known already.
pub(super) fn give(result: Value, value: Datum, c: &mut Compiler<'_>) -> Compiled {
    let slot = c.slot(result);
    value.check(slot.ty())?;
    match value.as_scalar().and_then(word::of).filter(|_| slot.is_word()) {
        Some(word) => {
            c.preset(slot, word);
            Ok(Step::none())
        }
        None => Ok(Step::new(move |f| {
            f.set(slot, value.clone());
            Ok(())
        })),
    }
}

/// The step that sets `result` to `source`, and fails if that does not have the type's static sizes.
pub(super) fn forward(source: Value, result: Value, c: &mut Compiler<'_>) -> Compiled {
    let (source, result) = (c.slot(source), c.slot(result));
    Ok(Step::new(move |f| {
        let value = f.take(source);
        f.set_checked(result, value)
    }))
}

fn poison(op: ub::PoisonOp, c: &mut Compiler<'_>) -> Compiled {
    give(op.into(), Datum::zero(c.type_of(op))?, c)
}

fn cast(op: UnrealizedConversionCastOp, c: &mut Compiler<'_>) -> Compiled {
    let ([input], [output]) = (&op.inputs(c)[..], &op.outputs(c)[..]) else {
        bail!("only a cast of one value can be run")
    };
    let (from, to) = (c.type_of(*input).element_or_self(), c.type_of(*output).element_or_self());
    if from != to && from.is_integer_or_index() && to.is_integer_or_index() && word::width(from) == word::width(to) {
        return elementwise::reinterpret(op.into(), c);
    }
    forward(*input, *output, c)
}

fn select(op: arith::SelectOp, c: &mut Compiler<'_>) -> Compiled {
    let (condition, result) = (c.slot(op.condition(c)), c.slot(op));
    if result.is_word() || !condition.is_word() {
        return elementwise::computed(op.into(), c).expect("it has the interface");
    }
    let choices = [c.slot(op.false_value(c)), c.slot(op.true_value(c))];
    Ok(Step::new(move |f| {
        f.transfer(&[choices[f.word(condition) as usize]], &[result]);
        Ok(())
    }))
}
