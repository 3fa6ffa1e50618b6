//! The C++ expressions of rules that need no Rust: MLIR's own getters, and its builders of plain attributes.

use ods_tablegen::Record;

use super::{Kind, Operand, Reader};
use crate::checked::RuleExpr;
use crate::front::tablegen::cpp::{self, Token, Tokens};
use crate::front::tablegen::rule::Rule;
use crate::front::tablegen::{attrs, known};

/// How many getters may follow each other.
const MAX_TOKENS: usize = 64;

/// What `$_self`, `$0`, `$1` and so on stand for.
pub(super) struct Placeholders<'a> {
    pub this: Option<Operand<'a>>,
    pub arguments: Vec<Operand<'a>>,
}

impl<'a> Placeholders<'a> {
    pub fn get(&self, name: &str) -> Option<&Operand<'a>> {
        match name {
            "$_self" => self.this.as_ref(),
            _ => self.arguments.get(name.strip_prefix('$')?.parse::<usize>().ok()?),
        }
    }
}

/// The constraint of what a method of `Builder` makes.
fn made_by(method: &str) -> Option<&'static str> {
    Some(match method {
        "getBoolAttr" => "bool",
        "getI8IntegerAttr" => "integer(i8)",
        "getI16IntegerAttr" => "integer(i16)",
        "getI32IntegerAttr" => "integer(i32)",
        "getI64IntegerAttr" => "integer(i64)",
        "getIndexAttr" => "integer(index)",
        "getF32FloatAttr" => "float(f32)",
        "getF64FloatAttr" => "float(f64)",
        "getStringAttr" => "string",
        "getI32ArrayAttr" => "array(integer(i32))",
        "getI64ArrayAttr" => "array(integer(i64))",
        _ => return known::attr_class(method.strip_prefix("get")?).filter(|rule| rule.starts_with("dense_array")),
    })
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn expression(&mut self, tokens: Tokens<'_>, names: &Placeholders<'a>) -> Option<Operand<'a>> {
        let tokens = Some(cpp::unwrapped(tokens)).filter(|tokens| tokens.len() <= MAX_TOKENS)?;
        let (expr, kind) = match tokens {
            [Token::Name("nullptr", _)] => (RuleExpr::Absent, Kind::Attr(None)),
            [Token::Name(name, _)] => return names.get(name).cloned(),
            _ if let Some(number) = cpp::integer(tokens) => (RuleExpr::Number(number), Kind::Number),
            [Token::Name(class, _), _]
                if attrs::is_zeroed(tokens) && (class.ends_with("Attr") || *class == "Attribute") =>
            {
                (RuleExpr::Absent, Kind::Attr(None))
            }
            [Token::Name("Value" | "ValueRange", _), Token::Brace(items) | Token::Paren(items)] => {
                (self.joined(cpp::split(items, ","), names)?, Kind::Values)
            }
            _ if let Some(items) = cpp::list(tokens).filter(|items| !items.is_empty()) => {
                (self.joined(items, names)?, Kind::Values)
            }
            [list @ .., Token::Square(place)] => {
                let list = self.expression(list, names).filter(|it| matches!(it.kind, Kind::Values))?;
                (RuleExpr::Item(Box::new(list.expr), cpp::integer(place).filter(|&place| place >= 0)?), Kind::Values)
            }
            // A cast that fails is a crash in C++, so it asks nothing.
            _ if let Some((_, operand)) = cpp::applied(tokens, "cast") => return self.expression(operand, names),
            _ => return self.called(tokens, names),
        };
        Some(Operand { expr, kind })
    }

    fn joined(&mut self, items: Vec<Tokens<'_>>, names: &Placeholders<'a>) -> Option<RuleExpr> {
        let part = |item| Some(self.expression(item, names).filter(|it| it.kind.may_be_values())?.expr);
        items.into_iter().map(part).collect::<Option<_>>().map(RuleExpr::Joined)
    }

    fn called(&mut self, tokens: Tokens<'_>, names: &Placeholders<'a>) -> Option<Operand<'a>> {
        let call = cpp::call(tokens)?;
        let is_of_builder = matches!(call.receiver, Some([Token::Name("$_builder", _)]));
        let (expr, kind) = match (call.receiver, call.name, &call.arguments[..]) {
            (_, "getUnitAttr", []) if is_of_builder => (self.unit(), Kind::Attr(None)),
            (_, name, &[value]) if is_of_builder && let Some(rule) = made_by(name).map(Rule::of) => {
                let value = attrs::value(&rule, value)?;
                (self.constant(rule, value), Kind::Attr(None))
            }
            (None, "getElementTypeOrSelf", &[typed]) => {
                let typed = self.expression(typed, names).filter(|it| !matches!(it.kind, Kind::Attr(_)))?;
                (RuleExpr::ElementOf(Box::new(typed.expr), true), Kind::Types)
            }
            (Some(receiver), name, []) if !is_of_builder => return getter(self.expression(receiver, names)?, name),
            _ => {
                let ty = self.importer.built(tokens, self.context)?;
                (RuleExpr::Type(self.type_constraint(&ty)), Kind::Types)
            }
        };
        Some(Operand { expr, kind })
    }

    /// The attribute that C++ such as `3` or `Kind::A` gives a field of the constraint `attr`.
    pub(super) fn constant_of(&mut self, attr: Record<'a>, tokens: Tokens<'_>) -> Option<RuleExpr> {
        let rule = self.importer.stored_rule(attr, self.context).filter(|rule| !rule.head().has_gap())?;
        match (rule.head_word(), tokens) {
            ("unit", [Token::Name("true", _)]) => Some(self.unit()),
            ("unit", [Token::Name("false", _)]) => Some(RuleExpr::Absent),
            _ => {
                let value = self.importer.literal(attr, &rule, tokens, self.context)?;
                Some(self.constant(rule.head().clone(), value))
            }
        }
    }

    fn unit(&mut self) -> RuleExpr {
        self.constant(Rule::word("unit"), Rule::call("attr", Rule::text("unit")))
    }

    pub(super) fn constant(&mut self, constraint: Rule, value: Rule) -> RuleExpr {
        self.draft.constants.push((constraint.term(self.span), value.term(self.span)));
        RuleExpr::Constant(self.draft.constants.len() - 1)
    }

    /// The place of a constraint in the rule's table.
    pub(super) fn type_constraint(&mut self, rule: &Rule) -> usize {
        self.draft.types.push(rule.term(self.span));
        self.draft.types.len() - 1
    }
}

/// `whole.name()`
fn getter<'a>(whole: Operand<'a>, name: &str) -> Option<Operand<'a>> {
    let (inner, are_values) = (Box::new(whole.expr), whole.kind.may_be_values());
    let (expr, kind) = match (name, whole.kind) {
        (_, Kind::Number) => return None,
        ("getElementType", Kind::Types) => (RuleExpr::ElementOf(inner, false), Kind::Types),
        ("getRank", Kind::Types) => (RuleExpr::Rank(inner), Kind::Number),
        ("getNumElements", Kind::Types | Kind::Attr(_)) => (RuleExpr::ElementCount(inner), Kind::Number),
        (_, Kind::Types) => return None,
        ("getType" | "getTypes", _) => (RuleExpr::TypesOf(inner), Kind::Types),
        ("size", _) if are_values || is_a_list(whole.kind) => (RuleExpr::Count(inner), Kind::Number),
        ("front", _) if are_values => (RuleExpr::Item(inner, 0), Kind::Values),
        ("back", _) if are_values => (RuleExpr::Item(inner, -1), Kind::Values),
        ("drop_front", _) if are_values => (RuleExpr::Rest(inner), Kind::Values),
        _ => return None,
    };
    Some(Operand { expr, kind })
}

/// Whether it is an attribute whose `size` is the number of its items.
pub(super) fn is_a_list(kind: Kind<'_>) -> bool {
    let Kind::Attr(Some(attr)) = kind else { return false };
    let storage = attr.string("storageType").and_then(|class| known::attr_class(cpp::bare(class).0));
    storage.is_some_and(|rule| rule.contains("array(") || rule.starts_with("dense"))
}
