//! Which calls can be followed, and which functions have no callers but those.

use std::ops::Range;

use super::graph::Purpose;
use crate::schema::Traits;
use crate::{CallLike, Callable, Ir, Op, OpMap, Region, SymbolTables, Type, Types};

/// A function whose body says what its calls do.
pub(super) struct Callee {
    pub body: Region,
    /// What it returns. It is `None` if no terminator says so.
    pub results: Option<Types>,
    /// Whether it may be called from somewhere that is not seen.
    pub is_open: bool,
}

pub(super) struct Call {
    pub callee: Op,
    /// The places of the operands that are passed.
    pub passed: Range<usize>,
}

#[derive(Default)]
pub(super) struct Callees {
    functions: OpMap<Callee>,
    calls: OpMap<Call>,
}

impl Callees {
    pub fn new(ir: &Ir, root: Op, purpose: Purpose) -> Self {
        let mut callees = Self::default();
        let mut functions = Vec::new();
        for op in ir.descendants(root) {
            if let Some(callee) = as_callee(ir, op, root) {
                callees.functions.insert(op, callee);
                functions.push(op);
            }
        }
        // A pass on one function must not index the module around it, once for each function.
        if functions.is_empty() {
            return callees;
        }
        let mut tables = SymbolTables::new();
        ir.walk(root, |op| callees.note_references(ir, op, root, &mut tables));
        if purpose == Purpose::Editing {
            for op in functions {
                if callees.functions[op].is_open || !has_plain_signature(ir, op) {
                    callees.functions.remove(op);
                }
            }
        }
        callees
    }

    pub fn function(&self, op: Op) -> Option<&Callee> {
        self.functions.get(op)
    }

    pub fn call(&self, op: Op) -> Option<&Call> {
        self.calls.get(op).filter(|call| self.functions.contains(call.callee))
    }

    fn note_references(&mut self, ir: &Ir, op: Op, root: Op, tables: &mut SymbolTables) {
        let mut references = ir.symbol_references(op);
        if op != root
            && let Some(call) = ir.interface::<dyn CallLike>(op)
            && let called = call.called(ir)
            && let Some(callee) = tables.lookup(ir, op, &called)
        {
            match self.functions.get(callee).and_then(|function| passed_range(ir, op, &*call, function)) {
                Some(passed) => {
                    self.calls.insert(op, Call { callee, passed });
                    if let Some(place) = references.iter().position(|it| *it == called) {
                        references.swap_remove(place);
                    }
                }
                None => references.push(called),
            }
        }
        // Any other mention may take the function's address. The attributes of a table name symbols beside it, or else
        // its own.
        for scope in ir.parent_op(op).filter(|_| op != root).into_iter().chain([op]) {
            for reference in &references {
                if let Some(function) = tables.lookup(ir, scope, reference).and_then(|it| self.functions.get_mut(it)) {
                    function.is_open = true;
                }
            }
        }
    }
}

fn as_callee(ir: &Ir, op: Op, root: Op) -> Option<Callee> {
    if !ir.schema(op).has(Traits::ISOLATED) {
        return None;
    }
    let body = ir.interface::<dyn Callable>(op).filter(|callable| !callable.is_opaque(ir))?.called_region(ir);
    ir.entry_block(body)?;
    let ends = ir.blocks(body).filter_map(|block| ir.last_op(block));
    let mut returned = ends.filter_map(|end| Some(ir.types_of(&ir.operand_range(end, ir.handed_on(end)?))));
    let results = returned.next();
    let is_open = !ir.is_hidden_symbol(op, root);
    returned.all(|other| Some(other) == results).then_some(Callee { body, results, is_open })
}

/// The operands that `op` passes, if it passes and gets back just what `callee` takes and returns.
fn passed_range(ir: &Ir, op: Op, call: &dyn CallLike, callee: &Callee) -> Option<Range<usize>> {
    let passed = call.passed(ir);
    let fits = ir.types_of(&passed) == ir.argument_types(ir.entry_block(callee.body)?)
        && callee.results.as_ref().is_none_or(|results| *results == ir.result_types(op))
        && ir.region_count(op) == 0
        && !ir.schema(op).has(Traits::TERMINATOR);
    if !fits {
        return None;
    }
    let start = match &ir.schema(op).idioms.call {
        Some(fields) if ir.operand_field(op, fields.args) == passed => ir.operand_field_range(op, fields.args).start,
        _ if passed.is_empty() => 0,
        _ => ir.operands(op).windows(passed.len()).position(|window| *window == passed[..])?,
    };
    Some(start..start + passed.len())
}

/// Whether the definition of a function says where its type is kept.
fn has_plain_signature(ir: &Ir, op: Op) -> bool {
    ir.schema(op).idioms.function.as_ref().and_then(|it| ir.attr_type(op, it.ty)).is_some_and(Type::is_function)
}
