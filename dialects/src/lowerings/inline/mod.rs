//! `--inline`: puts the bodies of functions in the place of their calls.
//!
//! Callees are finished before their callers, so each body is simplified once and then only copied. A cycle of calls
//! shrinks to a function that calls itself, and that is never inlined.

mod splice;
mod stack;

use std::collections::HashSet;

use ods_core::pass::{Canonicalize, Pass, PassContext, PassDef, SymbolDce};
use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_core::{Diagnostics, Severity, SymbolTables, Walk};

use self::splice::inline_call;
use crate::support::calls::{CallLike, Callable};

pub(super) fn definition() -> PassDef {
    let pass = PassDef::made_by("inline", "Put the bodies of functions in the place of their calls", |options| {
        let default = Inline::default();
        Ok(Inline {
            canonicalize: options.flag("canonicalize", default.canonicalize)?,
            max_iterations: options.get("max-iterations")?.unwrap_or(default.max_iterations),
            max_copied_ops: options.get("max-copied-ops")?.unwrap_or(default.max_copied_ops),
        })
    });
    pass.option("canonicalize", "Whether each function is canonicalized before it is copied")
        .option("max-iterations", "How often to look for calls that inlining has made direct")
        .option("max-copied-ops", "Stop, with a warning, before copying more ops than this")
}

/// Inlines each [`CallLike`] op whose callee is [`Callable`], and then erases the private functions that are unused.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inline {
    /// Whether each function is canonicalized before it is copied. It is by default.
    pub canonicalize: bool,
    /// How often to look for calls that inlining has made direct: by default 4 times.
    pub max_iterations: usize,
    /// The most ops to copy, by default a million. Without a limit, 40 short functions could fill any memory.
    pub max_copied_ops: usize,
}

impl Default for Inline {
    fn default() -> Self {
        Self { canonicalize: true, max_iterations: 4, max_copied_ops: 1_000_000 }
    }
}

impl Pass for Inline {
    fn run(&self, ir: &mut Ir, root: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        ensure_table(ir, root)?;
        let mut inliner = Inlining {
            tables: SymbolTables::new(),
            budget: Some(self.max_copied_ops),
            inlinable: HashSet::new(),
            stack_users: HashSet::new(),
            near_recursion: HashSet::new(),
            reasons: Vec::new(),
        };
        for round in 0..self.max_iterations {
            inliner.inlinable.clear();
            inliner.stack_users.clear();
            inliner.near_recursion.clear();
            inliner.reasons.clear();
            let mut has_changed = false;
            for function in inliner.callees_first(ir, root) {
                let has_inlined = inliner.inline_calls(ir, function, context);
                if self.canonicalize && (has_inlined || round == 0) {
                    Canonicalize::default().run(ir, function, context)?;
                    has_changed = true;
                }
                inliner.finish(ir, function);
            }
            if !has_changed {
                break;
            }
        }
        inliner.reasons.into_iter().for_each(|reason| context.explain(reason));
        SymbolDce::only(|op, ir| body_of(ir, op).is_some()).run(ir, root, context)
    }
}

fn ensure_table(ir: &Ir, root: Op) -> Check {
    ensure!(ir.schema(root).has(Traits::SYMBOL_TABLE), "'{}' op has no symbol table to inline from", ir.op_name(root));
    Ok(())
}

fn body_of(ir: &Ir, function: Op) -> Option<Region> {
    Some(ir.interface::<dyn Callable>(function)?.called_region(ir)).filter(|&body| ir.entry_block(body).is_some())
}

/// The calls in `function`, but not those in functions inside it.
fn calls_in(ir: &Ir, function: Op) -> Vec<Op> {
    let mut calls = Vec::new();
    ir.walk(function, |op| {
        calls.extend(ir.interface::<dyn CallLike>(op).map(|_| op));
        if op != function && body_of(ir, op).is_some() { Walk::Skip } else { Walk::Continue }
    });
    calls
}

struct Inlining {
    tables: SymbolTables,
    /// How many more ops may be copied. It is `None` once that was too few.
    budget: Option<usize>,
    /// The functions that are finished, and do not call themselves.
    inlinable: HashSet<Op>,
    /// The finished functions that hold stack buffers until they return.
    stack_users: HashSet<Op>,
    /// The functions from which calls lead into a cycle.
    near_recursion: HashSet<Op>,
    /// Why calls were left in this round.
    reasons: Vec<Diagnostic>,
}

impl Inlining {
    fn callee(&mut self, ir: &Ir, call: Op) -> Option<Op> {
        let name = ir.interface::<dyn CallLike>(call)?.called(ir);
        self.tables.lookup(ir, call, &name).filter(|&callee| body_of(ir, callee).is_some())
    }

    /// A post-order of the call graph.
    fn callees_first(&mut self, ir: &Ir, root: Op) -> Vec<Op> {
        self.tables = SymbolTables::new();
        let functions = ir.descendants(root).filter(|&op| body_of(ir, op).is_some());
        let mut pending: Vec<(Op, bool)> = functions.map(|function| (function, false)).collect();
        pending.reverse();
        let (mut order, mut seen) = (Vec::new(), HashSet::new());
        while let Some((function, is_finished)) = pending.pop() {
            if is_finished {
                order.push(function);
            } else if seen.insert(function) {
                pending.push((function, true));
                let callees = calls_in(ir, function).into_iter().rev().filter_map(|call| self.callee(ir, call));
                pending.extend(callees.map(|callee| (callee, false)));
            }
        }
        order
    }

    /// Records what the callers of `function` need to know of it.
    fn finish(&mut self, ir: &Ir, function: Op) {
        if !calls_in(ir, function).into_iter().any(|call| self.callee(ir, call) == Some(function)) {
            self.inlinable.insert(function);
        }
        if stack::is_used_by(ir, function) {
            self.stack_users.insert(function);
        }
    }

    fn inline_calls(&mut self, ir: &mut Ir, function: Op, context: &mut PassContext) -> bool {
        let calls = calls_in(ir, function).into_iter().filter_map(|call| Some((call, self.callee(ir, call)?)));
        let calls: Vec<(Op, Op)> = calls.collect();
        // Callees come first, so one that is not finished is in a cycle.
        if calls.iter().any(|(_, callee)| !self.inlinable.contains(callee) || self.near_recursion.contains(callee)) {
            self.near_recursion.insert(function);
        }
        let takes_stack = calls.iter().any(|(_, callee)| self.stack_users.contains(callee));
        let repeated = if takes_stack { stack::repeated_ops(ir, function) } else { HashSet::new() };
        let mut has_inlined = false;
        // From the last call back, cutting a block moves each op once.
        for (call, callee) in calls.into_iter().rev() {
            let may_repeat = repeated.contains(&call) || self.near_recursion.contains(&function);
            let outcome = self.check(ir, call, callee, may_repeat).and_then(|()| self.spend(ir, call, callee, context));
            match outcome.and_then(|()| inline_call(ir, call, callee)) {
                Ok(()) => has_inlined = true,
                Err(reason) => self.reasons.push(reason.prefixed("this call is not inlined: ").at(ir.location(call))),
            }
        }
        has_inlined
    }

    fn check(&self, ir: &Ir, call: Op, callee: Op, may_repeat: bool) -> Check {
        let allows = ir.interface::<dyn CallLike>(call).is_some_and(|it| it.may_inline(ir))
            && ir.interface::<dyn Callable>(callee).is_some_and(|it| it.may_inline(ir));
        ensure!(allows, "it or its callee forbids that");
        ensure!(self.inlinable.contains(&callee), "its callee is recursive");
        ensure!(ir.nearest_symbol_table(call) == ir.parent_op(callee), "its callee is in another symbol table");
        ensure!(
            !(may_repeat && self.stack_users.contains(&callee)) || ir.inliner(callee).hoists_stack(callee, call, ir),
            "the stack buffers of its callee would pile up, in a loop or a recursion"
        );
        Ok(())
    }

    fn spend(&mut self, ir: &Ir, call: Op, callee: Op, context: &mut PassContext) -> Check {
        const SPENT: &str = "inlining has reached `max-copied-ops`";
        self.budget = self.budget.ok_or(SPENT)?.checked_sub(ir.descendants(callee).count());
        if self.budget.is_none() {
            context.report(Diagnostic::new(SPENT).with_severity(Severity::Warning).at(ir.location(call)));
            bail!("{SPENT}");
        }
        Ok(())
    }
}
