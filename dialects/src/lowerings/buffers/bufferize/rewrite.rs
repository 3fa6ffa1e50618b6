//! Replaces each tensor by its buffer, in the order of the outline.
//!
//! An op is reached after the definitions of its operands, so it finds buffers there. Ops that only hand tensors on
//! stay, with other types.

use std::collections::HashSet;

use ods_core::Masking;
use ods_core::prelude::*;

use super::analysis::{Fix, Fixes};
use super::plan::{Plan, Role, Task};
use super::{Module, is_dense, refusal, without_encoding};
use crate::bufferization::{self, ToBufferOp};
use crate::lowerings::buffers::calls::{entry_block, set_signature, signature};
use crate::lowerings::buffers::memory::{self, at, before};
use crate::lowerings::buffers::outline::{Outline, Step};
use crate::support::buffers::Bufferizable;
use crate::{memref, scf, tensor};

pub(super) fn rewrite(
    ir: &mut Ir,
    owner: Op,
    outline: &Outline,
    plan: &Plan,
    fixes: &Fixes,
    module: &mut Module<'_>,
) -> Check {
    let ops = || outline.ops().map(|(_, op)| op);
    let old: HashSet<Op> = ops().filter(|&op| ir.is::<memref::AllocOp>(op) || ir.is::<ToBufferOp>(op)).collect();
    let back_edges = ops().flat_map(|op| outline.outgoing(op)).filter(|&&edge| outline.goes_back(ir, edge));
    let back_edges = back_edges.map(|edge| (edge.from, edge.operand, edge.to)).collect();
    let mut rewriter = Rewriter {
        owner,
        outline,
        module,
        back_edges,
        returns: Vec::new(),
        writes: Vec::new(),
        borders: HashSet::new(),
    };
    for &step in &outline.steps {
        match step {
            Step::Enter(block) if ir.is_live(block) => rewriter.enter(ir, block),
            Step::Op(op) if ir.is_live(op) => {
                let Some(task) = plan.get(op) else { continue };
                let fixes = fixes.get(op).map_or(&[][..], Vec::as_slice);
                rewriter.visit(ir, op, task, fixes).map_err(|reason| refusal(ir, op, reason))?;
            }
            Step::Leave(op) if ir.is_live(op) => {
                ir.results(op).into_iter().for_each(|result| _ = rewriter.receive(ir, result, false));
                for (write, how) in std::mem::take(&mut rewriter.writes) {
                    replace(&mut before(ir, write), write, how, false).map_err(|reason| refusal(ir, write, reason))?;
                }
            }
            _ => {}
        }
    }
    rewriter.finish_returns(ir);
    tidy(ir, owner, &old, rewriter.module.options.stated_alignment());
    Ok(())
}

/// Aligns the new allocations. Those that were only asked for their sizes go, as do unused borders.
fn tidy(ir: &mut Ir, owner: Op, old: &HashSet<Op>, alignment: Option<i64>) {
    let ops: Vec<Op> = Outline::new(ir, owner, |_| false).ops().map(|(_, op)| op).collect();
    for op in ops.into_iter().filter(|op| !old.contains(op)) {
        let alloc = ir.cast::<memref::AllocOp>(op);
        if (alloc.is_some() || ir.is::<ToBufferOp>(op)) && ir.is_unused(op) {
            ir.erase(op);
        } else if let Some(alloc) = alloc.filter(|alloc| alloc.alignment(ir).is_none()) {
            alloc.set_alignment(ir, alignment);
        }
    }
}

struct Rewriter<'a, 'b> {
    owner: Op,
    outline: &'a Outline,
    module: &'a mut Module<'b>,
    back_edges: HashSet<(Op, usize, Value)>,
    returns: Vec<Op>,
    /// The parallel writes whose sources are ready. They wait until all are.
    writes: Vec<(Op, &'a dyn Bufferizable)>,
    /// The buffers of the tensors that stay.
    borders: HashSet<Value>,
}

impl<'a> Rewriter<'a, '_> {
    fn enter(&mut self, ir: &mut Ir, block: Block) {
        let is_entry = entry_block(ir, self.owner) == Some(block) && self.module.converts(ir, self.owner);
        let inputs = is_entry.then(|| signature(ir, self.owner)).flatten().map(|(inputs, _)| inputs);
        let (parent, is_head) = (ir.parent_op(block).unwrap_or(self.owner), self.outline.loop_end(block).is_some());
        for (index, argument) in ir.arguments(block).into_iter().enumerate() {
            if let Some(inputs) = &inputs {
                ir.set_type(argument, inputs[index]);
            } else if is_dense(ir.type_of(argument)) && !self.receive(ir, argument, is_head) {
                self.border(&mut at(ir, InsertionPoint::Start(block), parent), argument);
            }
        }
    }

    /// Gives a value that edges lead to a type that fits them all. It is false if none leads there.
    fn receive(&self, ir: &mut Ir, value: Value, is_carried: bool) -> bool {
        let edges = self.outline.incoming(value).iter();
        let edges: Vec<_> = edges.filter(|it| !self.back_edges.contains(&(it.from, it.operand, it.to))).collect();
        let types: Vec<Type> = edges.iter().map(|edge| ir.type_of(ir.operand(edge.from, edge.operand))).collect();
        let Some(ty) = common_type(&types, is_carried) else { return false };
        ir.set_type(value, ty);
        edges.into_iter().for_each(|edge| fit_operand(ir, edge.from, edge.operand, ty));
        true
    }

    /// Lets all users of a tensor that stays use a buffer of it.
    fn border(&mut self, b: &mut Builder<'_>, tensor: Value) {
        let ty = self.module.options.unknown_layouts.convert(b.type_of(tensor));
        let op = ToBufferOp::builder(tensor).buffer_type(ty).read_only(true).build(b);
        b.replace_uses_if(tensor, op, |_, user| user.op != op.into());
        self.borders.insert(op.into());
    }

    fn visit(&mut self, ir: &mut Ir, op: Op, task: &'a Task, fixes: &[Fix]) -> Check {
        let b = &mut at(ir, InsertionPoint::Before(anchor(ir, op)), op);
        for &fix in fixes {
            if let Fix::Copy(place) | Fix::Fresh(place) = fix {
                let shared = b.operand(op, place);
                let own =
                    if fix == Fix::Copy(place) { memory::copy_of(b, shared) } else { memory::alloc_like(b, shared) };
                b.set_operand(op, place, own);
            }
        }
        match &task.role {
            Role::Replaced(_) if fixes.contains(&Fix::Skip) => {
                let dest = b.cast::<tensor::InsertSliceOp>(op).map(|op| op.dest(b));
                b.replace(op, dest);
            }
            Role::Replaced(write) if b.is::<tensor::ParallelInsertSliceOp>(op) => self.writes.push((op, &**write)),
            Role::Replaced(bufferizable) => replace(b, op, &**bufferizable, fixes.contains(&Fix::Detach))?,
            Role::Constant(value) => self.constant(b, op, value)?,
            Role::Flow => {
                let edges = self.outline.outgoing(op).iter();
                for edge in edges.filter(|it| self.back_edges.contains(&(it.from, it.operand, it.to))) {
                    let ty = b.type_of(edge.to);
                    fit_operand(b, op, edge.operand, ty);
                }
            }
            Role::Call { callee, first_argument } => self.call(b, op, task, *callee, *first_argument)?,
            Role::Return => self.returns.push(op),
            Role::Kept => self.keep(b, op, task),
        }
        Ok(())
    }

    fn keep(&mut self, b: &mut Builder<'_>, op: Op, task: &Task) {
        for operand in &task.operands {
            let buffer = b.operand(op, operand.place);
            let border = b.defined_by::<ToBufferOp>(buffer).filter(|_| self.borders.contains(&buffer));
            let tensor = match border.map(|border| border.tensor(b)) {
                Some(tensor) if b.type_of(tensor) == operand.ty => tensor,
                _ => bufferization::ToTensorOp::builder(buffer).result_type(operand.ty).build(b).into(),
            };
            b.set_operand(op, operand.place, tensor);
        }
        b.set_point(InsertionPoint::After(op));
        for result in b.results(op) {
            if is_dense(b.type_of(result)) {
                self.border(b, result);
            }
        }
    }

    /// Equal constants share one global.
    fn constant(&mut self, b: &mut Builder<'_>, op: Op, value: &Attr) -> Check {
        let (Some(table), Some(stated)) = (b.nearest_symbol_table(op), value.ty()) else { bail!("it is in no module") };
        let value = without_encoding(value)?;
        let (ty, alignment, tables) =
            (memory::plain(stated), self.module.options.stated_alignment(), &mut self.module.tables);
        let name = self.module.constants.entry((table, value.clone())).or_insert_with(|| {
            let sizes: String = ty.shape().unwrap_or_default().iter().map(|size| format!("{size}x")).collect();
            let element: String =
                ty.element_or_self().to_string().chars().filter(char::is_ascii_alphanumeric).collect();
            let name = tables.table(b, table).unique_name(&format!("__constant_{sizes}{element}"));
            let first = b.entry_block(b.region(table, 0)).map_or(b.point(), InsertionPoint::Start);
            let global = memref::GlobalOp::builder(&name, ty).sym_visibility("private").constant(true);
            let global = b.with_point(first, |b| global.initial_value(value).alignment(alignment).build(b));
            tables.table(b, table).insert(b, global);
            name
        });
        let buffer = memref::get_global(b, ty, &*name);
        let wanted = memory::plain(b.result_types(op)[0]);
        let buffer = memory::cast(b, wanted, buffer);
        b.replace(op, [buffer]);
        Ok(())
    }

    fn call(&self, b: &mut Builder<'_>, op: Op, task: &Task, callee: Option<Op>, first_argument: usize) -> Check {
        let of_value = || {
            let ty = self.module.options.boundary_layouts.convert(*b.operand_types(op).first()?).as_function()?;
            Some((Types::from(ty.inputs()), Types::from(ty.results())))
        };
        let (inputs, results) = callee.map_or_else(of_value, |it| signature(b, it)).ok_or("its callee has no type")?;
        let given = b.operands(op);
        for operand in &task.operands {
            let ty = *inputs
                .get(operand.place.wrapping_sub(first_argument))
                .ok_or("it has a tensor that it does not pass")?;
            fit_operand(b, op, operand.place, ty);
        }
        b.set_point(InsertionPoint::After(op));
        let summary = callee.and_then(|callee| self.module.summaries.get(callee));
        for (index, (result, ty)) in b.results(op).into_iter().zip(results).enumerate() {
            b.set_type(result, ty);
            let Some((summary, argument)) = summary.and_then(|it| Some((it, it.results.get(index)?.argument?))) else {
                continue;
            };
            // The analysis counts on the result being the argument's buffer, also if the callee was given a copy.
            let original = given[first_argument + argument];
            b.replace_all_uses(result, original);
            if summary.arguments[argument].access.writes && !memory::fits(b.type_of(original), inputs[argument]) {
                memref::copy(b, result, original);
            }
        }
        Ok(())
    }

    fn finish_returns(&self, ir: &mut Ir) {
        let Some((inputs, mut results)) = signature(ir, self.owner) else { return };
        for (place, ty) in results.iter_mut().enumerate().filter(|(_, ty)| ty.is_memref()) {
            let types: Vec<Type> = self.returns.iter().map(|&op| ir.type_of(ir.operand(op, place))).collect();
            if self.module.infers_results(self.owner) {
                *ty = common_type(&types, false).unwrap_or(*ty);
            }
            self.returns.iter().for_each(|&op| fit_operand(ir, op, place, *ty));
        }
        set_signature(ir, self.owner, inputs, results);
    }
}

/// The op before which others may stand. Some regions hold only certain ops.
fn anchor(ir: &Ir, op: Op) -> Op {
    let is_strict = |&parent: &Op| ir.is::<scf::InParallelOp>(parent) || ir.interface::<dyn Masking>(parent).is_some();
    ir.parent_op(op).filter(is_strict).unwrap_or(op)
}

fn replace(b: &mut Builder<'_>, op: Op, bufferizable: &dyn Bufferizable, detaches: bool) -> Check {
    b.set_point(InsertionPoint::Before(op));
    let (mut values, types) = (bufferizable.bufferize(b)?, b.result_types(op));
    ensure!(values.len() == types.len(), "it gives {} values for {} results", values.len(), types.len());
    for (value, ty) in values.iter_mut().zip(types) {
        let found = b.type_of(*value);
        let holds_it = found.is_memref() && found.element() == ty.element() && found.shape() == ty.shape();
        ensure!(if is_dense(ty) { holds_it } else { found == ty }, "it gives {found} for a result of the type {ty}");
        if detaches {
            *value = memory::copy_of(b, *value);
        }
    }
    b.replace(op, values);
    Ok(())
}

fn fit_operand(ir: &mut Ir, op: Op, place: usize, ty: Type) {
    let buffer = ir.operand(op, place);
    let fitted = memory::fit(&mut before(ir, op), ty, buffer);
    ir.set_operand(op, place, fitted);
}

/// A type for a value that is one of buffers of these types. One that a loop carries may become yet others.
pub(super) fn common_type(types: &[Type], is_carried: bool) -> Option<Type> {
    let first = *types.first()?;
    let is_exact = types.iter().all(|&ty| ty == first) && (first.has_identity_layout() || !is_carried);
    Some(if is_exact { first } else { memory::loose(first) })
}
