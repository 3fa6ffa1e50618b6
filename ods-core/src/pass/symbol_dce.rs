//! Dead symbols: mark what the ops that must stay refer to, and erase the rest.

use rustc_hash::FxHashSet;

use crate::schema::Traits;
use crate::{Check, Ir, Op, SymbolRefAttr, SymbolTables, Walk, ensure};

pub(super) fn run(ir: &mut Ir, root: Op, filter: fn(Op, &Ir) -> bool) -> Check {
    ensure!(ir.schema(root).has(Traits::SYMBOL_TABLE), "'{}' op has no symbol table to clean", ir.op_name(root));
    let (mut tables, mut live, mut pending) = (SymbolTables::new(), FxHashSet::from_iter([root]), vec![root]);
    let mut candidates = Vec::new();
    let may_go = |op| ir.is_hidden_symbol(op, root) && filter(op, ir);
    while let Some(symbol) = pending.pop() {
        ir.walk(symbol, |op| {
            if op != symbol && may_go(op) {
                candidates.push(op);
                return Walk::Skip;
            }
            let references = ir.symbol_references(op);
            // The attributes of a table name symbols beside it, or else its own. Some ops look further out.
            let looks_further = ir.schema(op).idioms.global_ref.as_ref().is_some_and(|it| it.outer);
            let outwards = std::iter::successors(Some(op), |&inner| ir.parent_op(inner).filter(|_| inner != root));
            for scope in outwards.take(if looks_further { usize::MAX } else { 2 }) {
                for reference in references.iter().flat_map(prefixes) {
                    let target = tables.lookup(ir, scope, &reference);
                    pending.extend(target.filter(|&it| may_go(it) && live.insert(it)));
                }
            }
            Walk::Continue
        });
    }
    candidates.retain(|op| !live.contains(op));
    ir.erase_ops(&candidates);
    Ok(())
}

/// `@a::@b` keeps `@a` too.
fn prefixes(reference: &SymbolRefAttr) -> impl Iterator<Item = SymbolRefAttr> {
    (0..=reference.nested().len()).map(|length| SymbolRefAttr::new(reference.root(), &reference.nested()[..length]))
}
