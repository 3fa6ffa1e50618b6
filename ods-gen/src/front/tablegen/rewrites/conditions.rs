//! The constraints of rules.
//!
//! A part that is about one type or one attribute is read as the constraints of ops are. The rest relates several, or
//! asks about uses and constants.

use ods_tablegen::Record;

use super::expressions::{Placeholders, is_a_list};
use super::{Kind, Operand, Reader};
use crate::checked::{RuleCondition as Condition, RuleExpr};
use crate::front::tablegen::cpp::{self, Token, Tokens};
use crate::front::tablegen::predicate::{self, Root};
use crate::front::tablegen::rule::Rule;

impl<'a> Reader<'_, 'a> {
    /// The condition that a record puts on `this` and `arguments`.
    pub(super) fn constraint(
        &mut self,
        record: Record<'a>,
        this: Option<Operand<'a>>,
        arguments: Vec<Operand<'a>>,
    ) -> Condition {
        let code = record.record("predicate").and_then(predicate::expand).unwrap_or_default();
        let is_of_one = ["TypeConstraint", "AttrConstraint", "PropConstraint"].iter().any(|class| record.is_a(class));
        let passed: Vec<_> = this.iter().chain(&arguments).cloned().collect();
        // The C++ of a constraint on one type or attribute is supplied part by part, as it is for ops.
        if let Some(call) = self.supplied(Some(record), Some(&*code).filter(|_| !is_of_one), &passed) {
            return Condition::Call(call);
        }
        let this = this.map(|this| match this.kind {
            _ if record.is_a("TypeConstraint") => {
                Operand { expr: RuleExpr::TypesOf(this.expr.into()), kind: Kind::Types }
            }
            Kind::Returned(_) if record.is_a("AttrConstraint") => Operand { kind: Kind::Attr(None), ..this },
            _ => this,
        });
        let names = Placeholders { this, arguments };
        let tokens = cpp::tokens(&code).unwrap_or_default();
        let is_absence_allowed = code.contains("!$_self");
        if let Some(equal) = self.spelled_out(record, &names) {
            return equal;
        }
        let whole = if is_of_one && !is_absence_allowed { self.of_one(&tokens, &names) } else { None };
        let known = whole.or_else(|| self.test(&tokens, &names));
        match (known, &names.this) {
            // As in MLIR, an attribute that is absent meets only a constraint that asks about that.
            (Some(known), Some(Operand { expr, kind: Kind::Attr(_) })) if is_of_one && !is_absence_allowed => {
                Condition::All(vec![Condition::Present(expr.clone()), known])
            }
            (Some(known), _) => known,
            (None, _) => {
                let whole = self.subject(&tokens, &names).filter(|_| is_of_one && record.is_anonymous());
                let gaps = whole.as_ref().map(|(_, rule)| rule.gaps()).unwrap_or_default();
                gaps.iter().for_each(|&gap| self.lacks(gap.to_owned()));
                if gaps.is_empty() {
                    self.lacks_code("constraint", Some(record), &code);
                }
                Condition::Any(Vec::new())
            }
        }
    }

    /// A `ConstantAttr`, a `ConstantProp` or the case of an enum.
    fn spelled_out(&mut self, record: Record<'a>, names: &Placeholders<'a>) -> Option<Condition> {
        let Operand { expr, kind: Kind::Attr(of_field) } = names.this.clone()? else { return None };
        let code = cpp::tokens(record.string("value").or(record.string("symbol"))?)?;
        Some(Condition::Equal(expr, self.constant_of(record.record("attr").or(of_field)?, &code)?))
    }

    fn test(&mut self, tokens: Tokens<'_>, names: &Placeholders<'a>) -> Option<Condition> {
        let tokens = cpp::unwrapped(tokens);
        let mut each = |parts: Vec<Tokens<'_>>| parts.into_iter().map(|it| self.test(it, names)).collect::<Option<_>>();
        let taken_apart = if let Some(choices) = cpp::chain(tokens, "||") {
            each(choices).map(Condition::Any)
        } else if let Some(parts) = cpp::chain(tokens, "&&") {
            each(parts).map(Condition::All)
        } else {
            match tokens {
                [Token::Name("true", _)] => Some(Condition::All(Vec::new())),
                [Token::Name(name, _)] => {
                    let subject = names.get(name).filter(|it| !matches!(it.kind, Kind::Number))?;
                    Some(Condition::Present(subject.expr.clone()))
                }
                // A run of `!` needs no brackets, so its length bounds the depth.
                [Token::Punct("!"), refused @ ..] if cpp::is_unary(refused) && refused.len() < 64 => {
                    self.test(refused, names).map(|it| Condition::Not(it.into()))
                }
                _ => self.comparison(tokens, names).or_else(|| self.question(tokens, names)),
            }
        };
        taken_apart.or_else(|| self.of_one(tokens, names))
    }

    /// `a == b` or `a != b`.
    fn comparison(&mut self, tokens: Tokens<'_>, names: &Placeholders<'a>) -> Option<Condition> {
        let (sides, is_equal) =
            cpp::chain(tokens, "==").zip(Some(true)).or(cpp::chain(tokens, "!=").zip(Some(false)))?;
        let [left, right] = sides[..] else { return None };
        let equal = match cpp::getter(left, "getValue").or(cpp::getter(left, "getInt")) {
            Some(attr) => {
                let Operand { expr, kind: Kind::Attr(Some(attr)) } = self.expression(attr, names)? else { return None };
                Condition::Equal(expr, self.constant_of(attr, right)?)
            }
            None => {
                let (left, right) = (self.expression(left, names)?, self.expression(right, names)?);
                let are_alike = matches!(left.kind, Kind::Number) == matches!(right.kind, Kind::Number);
                are_alike.then_some(Condition::Equal(left.expr, right.expr))?
            }
        };
        Some(if is_equal { equal } else { Condition::Not(equal.into()) })
    }

    /// A call that gives yes or no.
    fn question(&mut self, tokens: Tokens<'_>, names: &Placeholders<'a>) -> Option<Condition> {
        let call = cpp::call(tokens)?;
        let count = |expr, count| Condition::Equal(expr, RuleExpr::Number(count));
        Some(match (call.receiver, call.name, &call.arguments[..]) {
            (None, "matchPattern", &[subject, matcher]) => {
                let subject = self.expression(subject, names)?.expr;
                match cpp::call(matcher).filter(|it| it.receiver.is_none() && it.arguments.is_empty())?.name {
                    "m_Zero" => Condition::IsInteger(subject, 0),
                    "m_One" => Condition::IsInteger(subject, 1),
                    "m_AnyZeroFloat" => Condition::IsFloat(subject, 0.0),
                    "m_OneFloat" => Condition::IsFloat(subject, 1.0),
                    _ => return None,
                }
            }
            (None, "isa" | "isa_and_nonnull" | "isa_and_present", &[op]) => {
                self.defined_by(cpp::getter(op, "getDefiningOp")?, call.template, names)?
            }
            (Some(value), "getDefiningOp", []) => self.defined_by(value, call.template, names)?,
            (Some(integer), name @ ("isZero" | "isOne"), []) => {
                let attr = cpp::getter(integer, "getValue")?;
                // A float has these methods too.
                let is_integer = matches!(cpp::applied(attr, "cast")?.0, [Token::Name("IntegerAttr", _)]);
                is_integer
                    .then_some(Condition::IsInteger(self.expression(attr, names)?.expr, (name == "isOne").into()))?
            }
            (Some(receiver), name, []) => {
                let Operand { expr, kind } = self.expression(receiver, names)?;
                match (name, kind) {
                    ("use_empty", _) if kind.may_be_values() => count(RuleExpr::Uses(expr.into()), 0),
                    ("hasOneUse", _) if kind.may_be_values() => count(RuleExpr::Uses(expr.into()), 1),
                    ("empty", _) if kind.may_be_values() || is_a_list(kind) => count(RuleExpr::Count(expr.into()), 0),
                    ("isSplat", Kind::Attr(_)) => Condition::IsSplat(expr),
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    fn defined_by(&mut self, value: Tokens<'_>, classes: Tokens<'_>, names: &Placeholders<'a>) -> Option<Condition> {
        let op_named = |class| self.importer.op_named(&cpp::Code(class).to_string(), self.context);
        let ops: Vec<String> = cpp::split(classes, ",").into_iter().map(op_named).collect::<Option<_>>()?;
        let value = self.expression(value, names).filter(|it| it.kind.may_be_values() && !ops.is_empty())?;
        Some(Condition::DefinedBy(value.expr, ops))
    }

    /// A condition on just one type or attribute, if all of it is known.
    fn of_one(&mut self, tokens: Tokens<'_>, names: &Placeholders<'a>) -> Option<Condition> {
        let (subject, rule) = self.subject(tokens, names).filter(|(_, rule)| !rule.has_gap())?;
        if !matches!(subject.kind, Kind::Attr(_)) {
            return Some(Condition::HasType(subject.expr, self.type_constraint(&rule)));
        }
        self.draft.attrs.push(rule.term(self.span));
        Some(Condition::Meets(subject.expr, self.draft.attrs.len() - 1))
    }

    /// The one thing that some C++ is about, and its constraint.
    fn subject(&mut self, tokens: Tokens<'_>, names: &Placeholders<'a>) -> Option<(Operand<'a>, Rule)> {
        let mut used = Vec::new();
        add_placeholders(tokens, names, &mut used);
        let name = match used[..] {
            [name] => name,
            [] => "$_self",
            _ => return None,
        };
        let (subject, value) = (names.get(name)?.clone(), [Token::Name(name, false)]);
        let (root, kind) = match subject.kind {
            Kind::Attr(Some(field)) if field.is_a("Property") => return None,
            Kind::Attr(_) => (Root::Variable(name), predicate::Kind::Attr),
            Kind::Types => (Root::Variable(name), predicate::Kind::Type),
            _ => (Root::TypeOf(&value), predicate::Kind::Type),
        };
        let scope = self.importer.scope(self.context, root, kind);
        Some((subject, self.importer.condition(tokens, scope)))
    }
}

fn add_placeholders<'t>(tokens: Tokens<'t>, names: &Placeholders<'_>, used: &mut Vec<&'t str>) {
    for token in tokens {
        match token {
            Token::Name(name, _) if names.get(name).is_some() && !used.contains(name) => used.push(name),
            Token::Paren(inner) | Token::Square(inner) | Token::Brace(inner) => add_placeholders(inner, names, used),
            _ => {}
        }
    }
}
