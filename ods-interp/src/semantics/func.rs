//! `func`.

use ods_core::SymbolRefAttr;
use ods_core::prelude::*;
use ods_dialects::func::{CallIndirectOp, CallOp, ConstantOp};

use super::{Compiled, Table, values};
use crate::{Compiler, Datum, Frame, Function, Slot, Step};

pub(super) fn add_to(table: &mut Table) {
    table.add(call).add(call_indirect).add(constant);
}

fn invoke(f: &mut Frame<'_>, callee: Function, arguments: &[Slot], results: &[Slot]) -> Check {
    let arguments = arguments.iter().map(|&argument| f.take(argument)).collect();
    let values = f.call(callee, arguments)?;
    ensure!(values.len() == results.len(), "expected {} results, found {}", results.len(), values.len());
    results.iter().zip(values).try_for_each(|(&result, value)| f.set_checked(result, value))
}

fn call(op: CallOp, c: &mut Compiler<'_>) -> Compiled {
    let callee = c.function(&SymbolRefAttr::flat(op.callee(c)))?;
    let (arguments, results) = (c.slots(op.operands(c)), c.slots(op.results(c)));
    Ok(Step::new(move |f| invoke(f, callee, &arguments, &results)))
}

fn call_indirect(op: CallIndirectOp, c: &mut Compiler<'_>) -> Compiled {
    c.may_call();
    let (callee, arguments, results) = (c.slot(op.callee(c)), c.slots(op.callee_operands(c)), c.slots(op.results(c)));
    Ok(Step::new(move |f| match f.get(callee) {
        Datum::Function(callee) => invoke(f, callee, &arguments, &results),
        other => bail!("cannot call {}", other.kind()),
    }))
}

fn constant(op: ConstantOp, c: &mut Compiler<'_>) -> Compiled {
    let function = c.function(&SymbolRefAttr::flat(op.value(c)))?;
    values::give(op.into(), function.into(), c)
}
