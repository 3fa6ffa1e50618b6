//! Which ops may stay after a conversion.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtin::UnrealizedConversionCastOp;
use crate::schema::{OpSchema, Traits};
use crate::{Attr, Ir, Op};

pub(super) type IsLegal = Arc<dyn Fn(Op, &Ir) -> bool + Send + Sync>;

/// What is said of an op counts before what is said of its dialect, and that before what is said of any op.
#[derive(Clone, Default)]
pub(super) struct Legality {
    ops: FxHashMap<&'static OpSchema, IsLegal>,
    /// Those of `ops` that only hand values on.
    in_place: FxHashSet<&'static OpSchema>,
    dialects: FxHashMap<&'static str, IsLegal>,
    any_op: Option<IsLegal>,
}

impl Legality {
    /// With no schemas, the test is for any op.
    pub fn set_for_ops(&mut self, schemas: Option<&[&'static OpSchema]>, test: IsLegal) {
        let Some(schemas) = schemas else {
            self.any_op = Some(test);
            return;
        };
        for &schema in schemas {
            self.ops.insert(schema, test.clone());
            self.in_place.remove(schema);
        }
    }

    pub fn set_for_dialect(&mut self, name: &'static str, test: IsLegal) {
        self.dialects.insert(name, test);
    }

    pub fn in_place_if(&mut self, schema: &'static OpSchema, test: impl Fn(Op, &Ir) -> bool + Send + Sync + 'static) {
        self.ops.insert(schema, Arc::new(test));
        self.in_place.insert(schema);
    }

    /// Whether `op` may stay in a run on `root`, if anything is said of it.
    pub fn of(&self, ir: &Ir, op: Op, root: Op) -> Option<bool> {
        let schema = ir.schema(op);
        if let Some(is_legal) = self.ops.get(schema) {
            return Some(is_legal(op, ir) || self.is_tied_to_outside(ir, op, root));
        }
        let of_dialect = if self.dialects.is_empty() { None } else { self.dialects.get(schema.dialect_name()) };
        // A cast has an old type by its nature, so a test of any op's types must not count it.
        let of_any_op = || self.any_op.as_ref().filter(|_| !ir.is::<UnrealizedConversionCastOp>(op));
        of_dialect.or_else(of_any_op).map(|is_legal| is_legal(op, ir))
    }

    /// Whether `op` is converted in place, and exchanges values with an op that this run does not convert.
    fn is_tied_to_outside(&self, ir: &Ir, op: Op, root: Op) -> bool {
        // A terminator with no successors hands its operands to its parent, and so must stay if that does.
        for op in [op].into_iter().chain(ir.ancestors(op)) {
            if op == root {
                return true;
            }
            let schema = ir.schema(op);
            if !self.in_place.contains(schema) {
                return false;
            }
            if names_symbol_outside(ir, op, root) {
                return true;
            }
            if !schema.has(Traits::TERMINATOR) || ir.successor_count(op) > 0 {
                return false;
            }
        }
        false
    }
}

/// Whether a field of `op` names a symbol, as a call's does, and the table of that symbol is not within `root`.
fn names_symbol_outside(ir: &Ir, op: Op, root: Op) -> bool {
    let mut fields = 0..ir.schema(op).attrs.len();
    fields.any(|field| matches!(ir.inherent(op, field), Some(Attr::SymbolRef(_))))
        && !ir.nearest_symbol_table(op).is_some_and(|table| ir.is_ancestor(root, table))
}
