//! Imported rewrite rules. Only their tables hold terms of the definition language.

use super::Checker;
use crate::checked::{Dialect, Inference, RewriteRule, RuleConstant, RuleFunction, RuleStep};
use crate::model::DraftRule;

/// Checks a rule in the scope of the file that was checked last.
pub(crate) fn check_rule(checker: &mut Checker<'_>, draft: &DraftRule) -> RewriteRule {
    let mut rule = draft.rule.clone();
    rule.types = draft.types.iter().map(|term| checker.type_constraint(term)).collect();
    rule.attrs = draft.attrs.iter().map(|term| checker.attr_constraint(term)).collect();
    for (constraint, value) in &draft.constants {
        let constraint = checker.attr_constraint(constraint);
        rule.constants.extend(checker.literal(value, &constraint).map(|value| RuleConstant { constraint, value }));
    }
    for (path, arguments) in &draft.functions {
        let path = checker.path(path).map(|path| checker.tokens(&path)).unwrap_or_default();
        rule.functions.push(RuleFunction { path, arguments: *arguments });
    }
    rule
}

/// Leaves out each rule that builds an op of these dialects whose result types only C++ can infer.
pub(crate) fn leave_out_uninferable_rules(dialects: &mut [Dialect]) {
    let mut uninferable = std::collections::BTreeSet::new();
    for Dialect { header, ops, .. } in dialects.iter() {
        let ops = ops.iter().filter(|op| op.results.iter().any(|it| matches!(it.inference, Inference::Given)));
        uninferable.extend(ops.map(|op| format!("{}.{}", header.name, op.name)));
    }
    for Dialect { extras, left_out, .. } in dialects {
        let Some(rules) = &mut extras.rules else { continue };
        rules.retain(|rule| {
            let noted_before = left_out.len();
            for step in rule.steps.iter().chain(&rule.afterwards) {
                if let RuleStep::Build(new) = step
                    && new.types.is_empty()
                    && let Some(op) = uninferable.get(&rule.ops[new.op].name)
                {
                    let note =
                        RewriteRule::left_out(&rule.name, &format!("the inference of the result types of '{op}'"));
                    if !left_out[noted_before..].contains(&note) {
                        left_out.push(note);
                    }
                }
            }
            left_out.len() == noted_before
        });
    }
}

impl RewriteRule {
    /// What the list of what is not checked calls a rule.
    pub fn item(name: &str) -> String {
        format!("rule {name}")
    }

    /// The text of the note on a rule that lacks `what`.
    pub fn cause(what: &str) -> String {
        format!("{what}, so the rule is left out")
    }

    pub(crate) fn left_out(name: &str, what: &str) -> (String, String) {
        (Self::item(name), Self::cause(what))
    }
}
