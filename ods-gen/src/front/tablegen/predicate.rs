//! From the C++ of a predicate to a constraint.
//!
//! A predicate is put together as `mlir-tblgen` does it, and then taken apart at its `&&`, `||` and
//! `!`. So a condition is recognized however the records were combined, and one that is not stays
//! unchecked on its own, beside the rest.

use ods_tablegen::Record;

use super::cpp::{self, Code, Token, Tokens};
use super::rule::Rule;
use super::{Context, Importer};

const MAX_BYTES: usize = 1 << 20;
const MAX_RECORD_DEPTH: usize = 100;
/// Leaves room within the checker's limit for what each level adds.
const MAX_RULE_DEPTH: usize = 24;

/// The C++ that a `Pred` stands for, unless it passes the limits.
pub(super) fn expand(predicate: Record<'_>) -> Option<String> {
    expand_within(predicate, MAX_RECORD_DEPTH, &mut (16 * MAX_BYTES))
}

fn expand_within(predicate: Record<'_>, depth: usize, budget: &mut usize) -> Option<String> {
    let field = |name| predicate.string(name).unwrap_or_default();
    let text = match (predicate.record("kind"), predicate.list("children")) {
        (Some(kind), Some(children)) => {
            let parts = children.records().map(|child| expand_within(child, depth.checked_sub(1)?, budget));
            let parts: Vec<String> = parts.collect::<Option<_>>()?;
            match (kind.name(), &parts[..]) {
                ("PredCombinerAnd", []) => "true".to_owned(),
                ("PredCombinerOr", []) => "false".to_owned(),
                ("PredCombinerAnd" | "PredCombinerOr", [only]) => only.clone(),
                ("PredCombinerAnd", _) => format!("({})", parts.join(" && ")),
                ("PredCombinerOr", _) => format!("({})", parts.join(" || ")),
                ("PredCombinerNot", [only]) => format!("!({only})"),
                ("PredCombinerConcat", [only]) => format!("({}{only}{})", field("prefix"), field("suffix")),
                ("PredCombinerSubstLeaves", [only]) if !field("pattern").is_empty() => {
                    let (pattern, replacement) = (field("pattern"), field("replacement"));
                    *budget = budget.checked_sub(only.matches(pattern).count().checked_mul(replacement.len())?)?;
                    only.replace(pattern, replacement)
                }
                _ => return None,
            }
        }
        _ => predicate.string("predExpr")?.to_owned(),
    };
    *budget = budget.checked_sub(text.len() + 16)?;
    (text.len() <= MAX_BYTES).then_some(text)
}

/// What a condition is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Type,
    Attr,
    /// A plain number, as a property or an item of a dense array is.
    Number,
}

/// How the subject of a condition is written.
#[derive(Clone, Copy)]
pub(super) enum Root<'t> {
    Variable(&'t str),
    /// The type of this operand or result.
    TypeOf(Tokens<'t>),
}

#[derive(Clone, Copy)]
pub(super) struct Scope<'a, 't> {
    pub context: Context<'a>,
    pub root: Root<'t>,
    pub kind: Kind,
    /// Whether the subject is known to be a builtin shaped type. Dialects have shaped types too.
    pub is_shaped: bool,
    /// Whether the dialect may have such types, so that a cast to `ShapedType` proves nothing.
    pub has_own_shapes: bool,
    pub depth: usize,
}

impl<'a, 't> Scope<'a, 't> {
    /// The scope of the body of a lambda.
    pub fn inner(self, parameter: &'t str, kind: Kind) -> Self {
        Self { root: Root::Variable(parameter), kind, is_shaped: false, ..self }
    }
}

impl<'a> Importer<'a> {
    pub(super) fn scope<'t>(&self, context: Context<'a>, root: Root<'t>, kind: Kind) -> Scope<'a, 't> {
        let has_own_shapes =
            self.catalog.handwritten.contains(context.dialect) || self.shaped_defs(context).next().is_some();
        Scope { context, root, kind, is_shaped: false, has_own_shapes, depth: 0 }
    }

    /// The constraint of the `predicate` of a record.
    pub(super) fn predicate(&mut self, constraint: Record<'a>, kind: Kind, context: Context<'a>) -> Rule {
        let Some(predicate) = constraint.record("predicate") else { return Rule::ANY };
        if let Some(rule) = self.predicates.get(&(predicate, kind, context)) {
            return rule.clone();
        }
        let text = expand(predicate);
        let rule = match text.as_deref().and_then(cpp::tokens) {
            Some(tokens) => self.condition(&tokens, self.scope(context, Root::Variable("$_self"), kind)),
            None => self.unknown(constraint.string("summary").filter(|it| !it.is_empty()).unwrap_or(constraint.name())),
        };
        self.predicates.insert((predicate, kind, context), rule.clone());
        rule
    }

    pub(super) fn condition<'t>(&mut self, tokens: Tokens<'t>, mut scope: Scope<'a, 't>) -> Rule {
        let tokens = cpp::unwrapped(tokens);
        scope.depth += 1;
        let known = if scope.depth > MAX_RULE_DEPTH {
            None
        } else if let Some(choices) = cpp::chain(tokens, "||") {
            Some(Rule::any(choices.into_iter().map(|choice| self.condition(choice, scope))))
        } else if let Some(parts) = cpp::chain(tokens, "&&") {
            Some(Rule::all(parts.into_iter().map(|part| {
                let rule = self.condition(part, scope);
                scope.is_shaped |= rule.is_shaped();
                rule
            })))
        } else {
            match (tokens, scope.root) {
                ([Token::Name("true", _)], _) => Some(Rule::ANY),
                ([Token::Name("false", _)], _) => Some(Rule::Or(Vec::new())),
                // Nothing is null here.
                ([Token::Name(name, _)], Root::Variable(root)) if *name == root && scope.kind != Kind::Number => {
                    Some(Rule::ANY)
                }
                ([Token::Punct("!"), refused @ ..], _) if cpp::is_unary(refused) => {
                    Some(self.condition(refused, scope).negated())
                }
                _ => self.leaf(tokens, scope),
            }
        };
        known.unwrap_or_else(|| match scope.root {
            Root::Variable(root) => self.unknown(&Code(&renamed(tokens, root)).to_string()),
            Root::TypeOf(_) => Rule::call("unchecked", Rule::text("")),
        })
    }

    /// A condition that only C++ knows, or the Rust function that was supplied for it.
    pub(super) fn unknown(&mut self, code: &str) -> Rule {
        let description = Rule::text(format!("what `{code}` accepts"));
        let overlaid = self.overlaid_condition(code);
        match self.supplied.function(code) {
            Some(function) => Rule::Call("check".to_owned(), vec![Rule::text(function), description]),
            None => overlaid.unwrap_or_else(|| Rule::call("unchecked", description)),
        }
    }
}

/// `tokens` with `$_self` for a variable.
fn renamed<'t>(tokens: Tokens<'t>, variable: &str) -> Vec<Token<'t>> {
    let rename = |token: &'t Token<'t>| match token {
        Token::Name(name, false) if *name == variable => Token::Name("$_self", false),
        Token::Paren(inner) => Token::Paren(renamed(inner, variable)),
        Token::Square(inner) => Token::Square(renamed(inner, variable)),
        Token::Brace(inner) => Token::Brace(renamed(inner, variable)),
        other => other.clone(),
    };
    tokens.iter().map(rename).collect()
}
