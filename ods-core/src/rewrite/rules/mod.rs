//! Runs the rules that come from TableGen.
//!
//! A rule is data, so a compiled one and one that was loaded at run time go through the same matcher. It names its
//! ops by their names in the IR, and so works with whichever definition of them a registry has: imported or bundled.

mod bound;
mod read;
mod run;

pub use bound::{Bound, RuleFunction, call_supplied};

use super::Patterns;
use crate::schema::{Inference, OpSchema, RewriteRule, RuleOp, RuleStep};
use crate::{Check, Diagnostic, Registry, bail, ensure};

impl Patterns {
    /// Adds the rules of a `.td` file, for the ops that `registry` has.
    ///
    /// # Errors
    /// If a rule fails [`RewriteRule::check`]. None is added then.
    pub fn add_rules(
        &mut self,
        rules: impl IntoIterator<Item = &'static RewriteRule>,
        registry: &Registry,
    ) -> Result<&mut Self, Diagnostic> {
        let mut resolved = Vec::new();
        for rule in rules {
            let schemas = rule.schemas(registry).map_err(|it| it.prefixed(&format!("the rule `{}`: ", rule.name)))?;
            resolved.push((rule, schemas));
        }
        for (rule, schemas) in resolved {
            let benefit = rule.benefit.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            self.add_for_schema(schemas[0], rule.name, move |op, b| run::apply(rule, &schemas, op, b)).benefit(benefit);
        }
        Ok(self)
    }
}

impl RewriteRule {
    /// Checks that `registry` has the ops of this rule, with the fields that its `.td` files give them, and that
    /// the type of each result that the rule leaves open can be inferred.
    pub fn check(&self, registry: &Registry) -> Check {
        self.schemas(registry).map(drop)
    }

    fn schemas(&self, registry: &Registry) -> Result<Vec<&'static OpSchema>, Diagnostic> {
        let schemas = self.ops.iter().map(|op| schema_of(op, registry)).collect::<Result<Vec<_>, _>>()?;
        for step in self.steps.iter().chain(self.afterwards) {
            if let RuleStep::Build(new) = step
                && new.types.is_empty()
            {
                let OpSchema { name, results, .. } = schemas[new.op];
                let is_inferred = results.iter().all(|result| !matches!(result.inference, Inference::Given));
                ensure!(is_inferred, "the result types of '{name}' cannot be inferred");
            }
        }
        Ok(schemas)
    }
}

fn schema_of(op: &RuleOp, registry: &Registry) -> Result<&'static OpSchema, Diagnostic> {
    let name = op.name;
    let Some(schema) = registry.op(name) else { bail!("'{name}' is not registered") };
    let has_same_fields = (schema.operands.len(), schema.results.len()) == (op.operands, op.results)
        && op.attrs.iter().all(|attr| schema.attr_index(attr).is_some());
    ensure!(has_same_fields, "'{name}' is registered with other fields than its `.td` file gives it");
    Ok(schema)
}
