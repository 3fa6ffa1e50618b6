//! What each op does with its tensors, and how it will be rewritten.

use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_core::{CallLike, OpMap};

use super::boundary::given_away;
use super::{Module, is_dense, ops, refusal};
use crate::bufferization::ToTensorOp;
use crate::func::CallIndirectOp;
use crate::lowerings::buffers::calls::{first_argument, returns_from};
use crate::lowerings::buffers::outline::{Outline, successor_ranges};
use crate::support::buffers::{Access, Bufferizable};

pub(super) enum Role {
    /// The op is replaced.
    Replaced(Box<dyn Bufferizable>),
    Constant(Attr),
    /// The op passes tensors along edges, or gets its results from them.
    Flow,
    Call {
        callee: Option<Op>,
        first_argument: usize,
    },
    Return,
    /// The op keeps its tensors.
    Kept,
}

pub(super) struct Operand {
    pub place: usize,
    pub ty: Type,
    pub access: Access,
}

pub(super) struct Task {
    pub role: Role,
    /// The operands that are dense tensors.
    pub operands: Vec<Operand>,
}

/// A task for each op that takes or gives a tensor.
pub(super) struct Plan(OpMap<Task>);

impl Plan {
    pub fn new(ir: &Ir, owner: Op, outline: &Outline, module: &Module<'_>) -> Result<Self, Diagnostics> {
        let (mut tasks, mut errors) = (OpMap::new(), Diagnostics::default());
        for (_, op) in outline.ops().filter(|&(_, op)| has_tensors(ir, op)) {
            match role_of(ir, op, owner, outline, module).and_then(|role| task(ir, op, role, outline, module)) {
                Ok(task) => _ = tasks.insert(op, task),
                Err(reason) => errors.push(refusal(ir, op, reason)),
            }
        }
        errors.into_result().map(|()| Self(tasks))
    }

    pub fn get(&self, op: Op) -> Option<&Task> {
        self.0.get(op)
    }
}

fn types(ir: &Ir, op: Op) -> impl Iterator<Item = Type> {
    ir.operand_types(op).into_iter().chain(ir.result_types(op))
}

pub(super) fn has_tensors(ir: &Ir, op: Op) -> bool {
    types(ir, op).any(Type::is_tensor)
}

pub(super) fn has_sparse_tensors(ir: &Ir, op: Op) -> bool {
    types(ir, op).any(|ty| ty.is_tensor() && !is_dense(ty))
}

fn role_of(ir: &Ir, op: Op, owner: Op, outline: &Outline, module: &Module<'_>) -> Result<Role, Diagnostic> {
    let (is_sparse, may_keep) = (has_sparse_tensors(ir, op), module.options.allow_unknown_ops);
    ensure!(may_keep || !is_sparse, "a sparse tensor has no single buffer, so it must be lowered first");
    if returns_from(ir, op, owner) {
        return Ok(if module.converts(ir, owner) { Role::Return } else { Role::Kept });
    }
    if only_hands_on(ir, op, outline)? {
        return Ok(Role::Flow);
    }
    if let Some(own) = ir.interface::<dyn Bufferizable>(op).filter(|_| !is_sparse) {
        return Ok(Role::Replaced(own));
    }
    if ir.is::<CallIndirectOp>(op) {
        let role = Role::Call { callee: None, first_argument: 1 };
        return Ok(if module.options.function_boundaries { role } else { Role::Kept });
    }
    if ir.interface::<dyn CallLike>(op).is_some() {
        let callee = module.calls.callee(op).filter(|&callee| module.converts(ir, callee));
        let Some(callee) = callee else { return Ok(Role::Kept) };
        let first_argument = first_argument(ir, op).ok_or("its definition does not say which operands it passes")?;
        return Ok(Role::Call { callee: Some(callee), first_argument });
    }
    if let Some(role) = constant(ir, op).or_else(|| ops::bundled(ir, op).map(Role::Replaced)).filter(|_| !is_sparse) {
        return Ok(role);
    }
    let advice = "lower it first, give it the interface `Bufferizable`, or keep it with `allow-unknown-ops`";
    ensure!(may_keep, "it is not known what it does with its tensors: {advice}");
    Ok(Role::Kept)
}

fn constant(ir: &Ir, op: Op) -> Option<Role> {
    let [result] = ir.results(op)[..] else { return None };
    let value = ir.constant(result).filter(|_| ir.schema(op).has(Traits::CONSTANT_LIKE))?;
    let has_elements = matches!(value, Attr::DenseElements(_) | Attr::SparseElements(_) | Attr::DenseResource(_));
    has_elements.then_some(Role::Constant(value))
}

/// Whether the op has edges, which then account for all its tensors.
fn only_hands_on(ir: &Ir, op: Op, outline: &Outline) -> Result<bool, Diagnostic> {
    for (block, operands) in ir.successors(op).into_iter().zip(successor_ranges(ir, op)) {
        let is_known = operands.is_some() || !ir.argument_types(block).into_iter().any(is_dense);
        ensure!(is_known, "its definition does not say what it passes to its successors");
    }
    let mut is_passed = vec![false; ir.operand_count(op)];
    outline.outgoing(op).iter().for_each(|edge| is_passed[edge.operand] = true);
    let results = ir.results(op).into_iter().map(|it| (ir.type_of(it), !outline.incoming(it).is_empty()));
    let all = ir.operand_types(op).into_iter().zip(is_passed).chain(results);
    let has_edge: Vec<bool> = all.filter_map(|(ty, has_edge)| is_dense(ty).then_some(has_edge)).collect();
    ensure!(!has_edge.contains(&true) || !has_edge.contains(&false), "it hands on only some of its tensors");
    Ok(has_edge.contains(&true))
}

fn task(ir: &Ir, op: Op, role: Role, outline: &Outline, module: &Module<'_>) -> Result<Task, Diagnostic> {
    let dense: Vec<(usize, Type)> = ir.operand_types(op).into_iter().enumerate().filter(|it| is_dense(it.1)).collect();
    let each = |access: &dyn Fn(usize) -> Access| dense.iter().map(|&(place, _)| access(place)).collect();
    let accesses: Vec<Access> = match &role {
        Role::Replaced(bufferizable) => bufferizable.accesses(ir),
        Role::Constant(_) | Role::Return => each(&|_| Access::read()),
        Role::Kept => each(&|_| Access { lends: true, ..Access::read() }),
        Role::Call { callee, first_argument } => {
            let summary = callee.and_then(|callee| module.summaries.get(callee));
            let passed = |place: usize| summary?.arguments.get(place.checked_sub(*first_argument)?);
            each(&|place| passed(place).map_or_else(given_away, |it| it.access.clone()))
        }
        Role::Flow => {
            // A loop owns the buffers that it carries, so entering one counts as a write.
            let mut enters = vec![false; ir.operand_count(op)];
            for &edge in outline.outgoing(op) {
                enters[edge.operand] |= outline.head_of(ir, edge.to).is_some() && !outline.goes_back(ir, edge);
            }
            each(&|place| Access { writes: enters[place], ..Access::read() })
        }
    };
    ensure!(accesses.len() == dense.len(), "it states {} accesses for {} tensors", accesses.len(), dense.len());
    for (result, _) in accesses.iter().filter_map(|access| access.result.as_ref()) {
        let is_own = ir.defining_op(*result) == Some(op) && is_dense(ir.type_of(*result));
        ensure!(is_own, "one of its accesses names a value that is no tensor among its results");
    }
    let operands = dense.into_iter().zip(accesses).map(|((place, ty), access)| Operand { place, ty, access });
    Ok(Task { role, operands: operands.collect() })
}

impl Task {
    /// Whether the results that share no operand's buffer must stay as they are.
    pub fn gives_read_only(&self, ir: &Ir, op: Op) -> bool {
        let is_writable = |op: ToTensorOp| op.restrict(ir) && op.writable(ir);
        matches!(self.role, Role::Constant(_) | Role::Kept) || ir.cast(op).is_some_and(|op| !is_writable(op))
    }
}
