//! Puts the constants that were found in the place of their values.

use super::constants::Constant;
use super::{Constants, Solver};
use crate::rewrite::constants::{ConstantPool, may_move};
use crate::schema::Traits;
use crate::{Attr, Builder, Check, InsertionPoint, Ir, Mapping, Op, OpMap, Value};

pub(crate) fn run(ir: &mut Ir, root: Op) -> Check {
    let constants = Solver::new(ir, root).ask::<Constants>()?;
    let ops: Vec<Op> = ir.descendants(root).collect();
    let mut refusers = OpMap::new();
    for &op in ops.iter().filter(|&&op| refuses_constants(ir, op, &constants)) {
        refusers.insert(op, ());
    }
    let replacer = Replacer { constants: &constants, refusers };

    // Users go first, so that no constant is built for a value whose users are all replaced.
    for &op in ops.iter().rev() {
        replacer.replace_arguments(ir, op);
        if !ir.schema(op).has(Traits::CONSTANT_LIKE) {
            replacer.replace_results(ir, op);
        }
    }
    replacer.replace_arguments(ir, root);

    let mut pool = ConstantPool::default();
    let literals: Vec<Op> = ir.descendants(root).filter(|&op| ir.schema(op).has(Traits::CONSTANT_LIKE)).collect();
    for op in literals {
        if ir.is_live(op) && ir.is_trivially_dead(op) {
            ir.erase(op);
        } else if ir.is_live(op) {
            pool.intern(ir, op, root);
        }
    }
    Ok(())
}

/// Whether `op` would not verify if it saw which of its operands are constants, as a loop whose step is 0 may not.
fn refuses_constants(ir: &Ir, op: Op, constants: &Constants) -> bool {
    let hooks = ir.schema(op).hooks;
    if hooks.verify.is_empty() && hooks.verify_regions.is_empty() {
        return false;
    }
    let found = |value: Value| constants.get(value).filter(|_| ir.constant(value).is_none()).cloned();
    let operands: Vec<Option<Attr>> = ir.operands(op).into_iter().map(found).collect();
    operands.iter().any(Option::is_some) && ir.assuming(op, &operands, || ir.is_refused_by_hooks(op))
}

struct Replacer<'a> {
    constants: &'a Constants,
    refusers: OpMap<()>,
}

impl Replacer<'_> {
    fn replace_arguments(&self, ir: &mut Ir, op: Op) {
        let blocks: Vec<_> = ir.regions(op).into_iter().flat_map(|region| ir.blocks(region)).collect();
        for block in blocks {
            for argument in ir.arguments(block) {
                self.replace(ir, argument, InsertionPoint::Start(block));
            }
        }
    }

    fn replace_results(&self, ir: &mut Ir, op: Op) {
        let results = ir.results(op);
        for &result in &results {
            self.replace(ir, result, InsertionPoint::Before(op));
        }
        let is_known = !results.is_empty() && results.iter().all(|&result| self.constants.get(result).is_some());
        if is_known && ir.is_trivially_dead(op) {
            ir.erase(op);
        }
    }

    fn replace(&self, ir: &mut Ir, value: Value, point: InsertionPoint) {
        let Some(Some(constant)) = self.constants.0.get(value) else { return };
        if ir.uses(value).all(|it| self.refusers.contains(it.op)) {
            return;
        }
        let location = ir.argument_location(value);
        let built = Builder::at(ir, point).with_location(location, |b| build(b, constant, value));
        if let Some(built) = built {
            ir.replace_uses_if(value, built, |_, it| !self.refusers.contains(it.op));
        }
    }
}

/// Builds `constant` to stand for `value`: by the dialect that gave it, or else as a copy of the op that did.
fn build(b: &mut Builder<'_>, constant: &Constant, value: Value) -> Option<Value> {
    let (ty, origin) = (b.type_of(value), constant.origin);
    if crate::Part::Attr(&constant.attr).walk().any(|part| matches!(part, crate::Part::Attr(Attr::SymbolRef(_)))) {
        // In another table, the same name is another symbol.
        let table = b.nearest_symbol_table(b.parent_op(value)?);
        (b.is_live(origin) && b.nearest_symbol_table(origin) == table).then_some(())?;
    }
    let built = constant.schema.dialect.and_then(|dialect| b.materialize(dialect(), &constant.attr, ty));
    built.filter(|&built| b.type_of(built) == ty).or_else(|| {
        let can_be_copied = constant.schema.has(Traits::CONSTANT_LIKE)
            && b.is_live(origin)
            && b.operand_count(origin) == 0
            && may_move(b, origin);
        can_be_copied.then(|| b.clone_op(origin, &mut Mapping::new()).first_result())
    })
}
