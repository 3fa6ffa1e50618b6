//! Makes room for the `i1` that says whether a value which is handed a buffer owns it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use ods_core::ValueMap;
use ods_core::prelude::*;
use ods_core::schema::Arity;

use super::aliases::Aliases;
use super::refusal;
use crate::arith;
use crate::lowerings::buffers::memory::before;
use crate::lowerings::buffers::outline::{Outline, Step};

#[derive(Default)]
pub(super) struct Flags {
    /// The flag of each argument and result that has one.
    pub of: ValueMap<Value>,
    /// For an operand of a terminator that leaves its region, the operand that is its flag. That is false so far.
    pub slots: HashMap<(Op, usize), usize>,
}

/// Branches are left as they are, and so pass too few values.
pub(super) fn add(ir: &mut Ir, outline: &Outline, aliases: &Aliases) -> Result<Flags, Diagnostic> {
    let (mut flags, mut widened, mut seen) = (Flags::default(), Vec::new(), HashSet::new());
    aliases.flagged.iter().for_each(|&(result, flag)| _ = flags.of.insert(result, flag));
    for &step in &outline.steps {
        let (values, holder) = match step {
            Step::Enter(block) => {
                (ir.arguments(block), ir.parent_op(block).filter(|_| ir.previous_block(block).is_none()))
            }
            Step::Leave(op) => (ir.results(op), Some(op)),
            Step::Op(_) => continue,
        };
        for value in values.into_iter().filter(|&value| aliases.needs_flag(value)) {
            match (holder, ir.parent_block(value)) {
                (Some(op), _) => widened.extend(seen.insert(op).then_some(op)),
                (None, Some(block)) => _ = flags.of.insert(value, ir.add_argument(block, Type::I1)),
                (None, None) => {}
            }
        }
    }
    for op in widened {
        widen(ir, op, &mut flags)?;
    }
    Ok(flags)
}

/// Gives every buffer that passes through the regions of `op` a flag, since one list of operands may go several ways.
fn widen(ir: &mut Ir, op: Op, flags: &mut Flags) -> Check {
    let (mut senders, mut entries, mut has_results) = (HashSet::new(), HashSet::new(), false);
    let buffers =
        |ir: &Ir, values: Values| values.into_iter().filter(|&it| ir.type_of(it).is_memref()).collect::<Values>();
    for transfer in ir.transfers(op) {
        if senders.insert((transfer.from, transfer.operands.start)) {
            add_operands(ir, transfer.from, transfer.operands, flags)?;
        }
        match transfer.to.and_then(|region| ir.entry_block(region)) {
            Some(entry) if entries.insert(entry) => {
                for buffer in buffers(ir, transfer.receivers.unwrap_or_default()) {
                    flags.of.insert(buffer, ir.add_argument(entry, Type::I1));
                }
            }
            Some(_) => {}
            None => has_results = true,
        }
    }
    let (old, count) = (ir.results(op), buffers(ir, ir.results(op)).len());
    if !has_results || count == 0 {
        return Ok(());
    }
    if ir.schema(op).results.last().is_none_or(|field| field.arity != Arity::Variadic) {
        return Err(refusal(ir, op, "its results have no room for the flags that say which buffers it owns"));
    }
    let mut lists: Vec<Types> = ir.result_types(op).into_iter().map(Types::from).collect();
    lists[old.len() - 1].extend(std::iter::repeat_n(Type::I1, count));
    let wider = Builder::new(ir).rebuild_lists(op, &lists);
    let results = ir.results(wider);
    let (new, added) = results.split_at(old.len());
    for (buffer, &flag) in buffers(ir, new.into()).into_iter().zip(added) {
        flags.of.insert(buffer, flag);
    }
    ir.replace(op, new);
    Ok(())
}

fn add_operands(ir: &mut Ir, op: Op, passed: Range<usize>, flags: &mut Flags) -> Check {
    let places: Vec<usize> = passed.clone().filter(|&place| ir.type_of(ir.operand(op, place)).is_memref()).collect();
    if places.is_empty() {
        return Ok(());
    }
    let fields = ir.schema(op).operands;
    let is_last = |&field: &usize| ir.operand_field_range(op, field).contains(&(passed.end - 1));
    let Some(field) = (0..fields.len()).find(is_last).filter(|&field| fields[field].arity == Arity::Variadic) else {
        return Err(refusal(ir, op, "its operands have no room for the flags that say which buffers are owned"));
    };
    let (mut values, no) = (ir.operand_field(op, field), arith::constant(&mut before(ir, op), false));
    values.extend(places.iter().map(|_| no));
    ir.set_operand_field(op, field, &values);
    flags.slots.extend(places.into_iter().map(|place| (op, place)).zip(passed.end..));
    Ok(())
}
