//! A set of lowerings, and how it is run.

use std::sync::Arc;

use ods_core::pass::{Pass, PassContext};
use ods_core::prelude::*;
use ods_core::rewrite::Conversion;
use ods_core::schema::OpSchema;
use rustc_hash::FxHashMap;

use super::{Lowering, ToLlvm};

type Rule = Arc<dyn Fn(Op, &mut Builder<'_>, &Lowering) -> Rewrite + Send + Sync>;

#[derive(Default)]
pub(super) struct Rules {
    by_op: FxHashMap<&'static OpSchema, Rule>,
    /// Whether the ops that have [`ToLlvm`] are lowered too.
    pub takes_own_ops: bool,
    /// Whether an op that its rule cannot lower is an error. Otherwise it stays.
    pub is_strict: bool,
    /// Only the ops of these dialects are lowered, unless there are none.
    pub dialects: Vec<String>,
    /// For patterns that are no rules.
    pub conversion: Conversion,
}

impl Rules {
    pub fn add<H: OpHandle>(
        &mut self,
        rule: impl Fn(H, &mut Builder<'_>, &Lowering) -> Rewrite + Send + Sync + 'static,
    ) -> &mut Self {
        let rule: Rule = Arc::new(move |op, b, cx| rule(b.cast(op).expect("the rule is for its kind"), b, cx));
        self.by_op.extend(H::SCHEMAS.iter().map(|&schema| (schema, rule.clone())));
        self
    }

    fn takes(&self, op: Op, ir: &Ir) -> bool {
        let schema = ir.schema(op);
        (self.by_op.contains_key(schema) || self.takes_own_ops && ir.interface::<dyn ToLlvm>(op).is_some())
            && (self.dialects.is_empty() || self.dialects.iter().any(|name| name == schema.dialect_name()))
    }

    fn apply(&self, op: Op, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
        ensure!(self.takes(op, b), "this pass has no rule for it");
        match self.by_op.get(b.schema(op)) {
            Some(rule) => rule(op, b, cx),
            None => b.interface::<dyn ToLlvm>(op).expect("it is taken").to_llvm(b, cx),
        }
    }

    pub fn run(mut self, ir: &mut Ir, root: Op, context: &mut PassContext) -> Result<(), Diagnostics> {
        let mut conversion = std::mem::take(&mut self.conversion);
        let (rules, cx) = (Arc::new(self), Arc::new(Lowering::new()));
        conversion.legal_dialect::<crate::llvm::LlvmDialect>();
        if rules.is_strict {
            let rules = rules.clone();
            conversion.legal_if(move |op: Op, ir| !rules.takes(op, ir));
        }
        let shared = cx.clone();
        conversion.add(move |op: Op, b| rules.apply(op, b, &shared)).named("lower to llvm");
        Pass::run(&conversion, ir, root, context)?;
        Ok(cx.symbols.add_to(ir, root)?)
    }
}
