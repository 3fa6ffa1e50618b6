//! Branches, loops and variables.

use std::cell::RefCell;

use ods_core::SymbolRefAttr;
use ods_core::prelude::*;
use ods_dialects::tosa::{IfOp, VariableOp, VariableReadOp, VariableWriteOp, WhileOp};

use super::numbers::single;
use super::{Compiled, Table, produce};
use crate::{Compiler, Datum, Frame, Slot, Step, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(cond_if).add(while_loop).add(read).add(write).add(|_: VariableOp, _| Ok(Step::none()));
}

fn holds(condition: Option<&Datum>) -> Result<bool, Diagnostic> {
    let condition = condition.and_then(Datum::as_tensor).ok_or("expected a tensor as the condition")?;
    Ok(single::<i64>(condition)? != 0)
}

fn get_all(f: &Frame<'_>, slots: &[Slot]) -> Vec<Datum> {
    slots.iter().map(|&slot| f.get(slot)).collect()
}

fn set_all(f: &mut Frame<'_>, slots: &[Slot], values: Vec<Datum>) -> Check {
    ensure!(slots.len() == values.len(), "expected {} results, found {}", slots.len(), values.len());
    slots.iter().zip(values).try_for_each(|(&slot, value)| f.set_checked(slot, value))
}

fn cond_if(op: IfOp, c: &mut Compiler<'_>) -> Compiled {
    let (condition, inputs, results) = (c.slot(op.condition(c)), c.slots(op.input_list(c)), c.slots(op.output_list(c)));
    let branches = [c.body(op.else_graph(c)), c.body(op.then_graph(c))];
    Ok(Step::new(move |f| {
        let branch = &branches[usize::from(holds(Some(&f.get(condition)))?)];
        let yielded = branch.call(f, get_all(f, &inputs))?;
        set_all(f, &results, yielded)
    }))
}

fn while_loop(op: WhileOp, c: &mut Compiler<'_>) -> Compiled {
    let (inputs, results) = (c.slots(op.input_list(c)), c.slots(op.output_list(c)));
    let (condition, body) = (c.body(op.cond_graph(c)), c.body(op.body_graph(c)));
    Ok(Step::new(move |f| {
        let mut carried = get_all(f, &inputs);
        while holds(condition.call(f, carried.clone())?.first())? {
            carried = body.call(f, carried)?;
        }
        set_all(f, &results, carried)
    }))
}

/// What a variable holds, once it has a value.
type Variable = RefCell<Option<Tensor>>;

fn variable(name: &str, c: &mut Compiler<'_>) -> Result<Datum, Diagnostic> {
    let ir = c.ir();
    c.global(&SymbolRefAttr::flat(name), |op| {
        let initial = ir.cast::<VariableOp>(op).and_then(|variable| variable.initial_value(ir));
        Ok(Datum::other(Variable::new(initial.as_ref().map(Tensor::from_attr).transpose()?)))
    })
}

fn read(op: VariableReadOp, c: &mut Compiler<'_>) -> Compiled {
    let name = op.name(c);
    let variable = variable(&name, c)?;
    produce(op.into(), c, move |_| {
        let value = variable.as_other::<Variable>().and_then(|variable| variable.borrow().clone());
        value.ok_or_else(|| format!("`@{name}` is read before it has a value").into())
    })
}

fn write(op: VariableWriteOp, c: &mut Compiler<'_>) -> Compiled {
    let (variable, input) = (variable(&op.name(c), c)?, c.slot(op.input1(c)));
    Ok(Step::new(move |f| {
        variable.as_other::<Variable>().ok_or("the symbol is no variable")?.replace(Some(f.take_tensor(input)?));
        Ok(())
    }))
}
