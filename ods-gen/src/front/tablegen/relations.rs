//! The conditions on a whole op, which mostly relate the types of its fields.

use ods_tablegen::Record;

use super::cpp::{self, Token, Tokens};
use super::fields::Slot;
use super::ops::Draft;
use super::predicate::{self, Kind, Root, Scope};
use super::rule::Rule;
use super::{Importer, known};
use crate::model::FieldKind;

impl Draft<'_> {
    fn slot_named(&self, name: &str) -> Option<usize> {
        let has_type = |slot: &Slot<'_>| slot.is_value() || slot.kind == FieldKind::Attr;
        self.slots.iter().position(|slot| has_type(slot) && !name.is_empty() && slot.name == name)
    }

    /// The field that `$name` or `$_op.getOperand(0)` is.
    fn slot_of(&self, value: Tokens<'_>) -> Option<usize> {
        if let [Token::Name(name, _)] = value {
            return self.slot_named(name.strip_prefix('$')?);
        }
        let call = cpp::call(value).filter(|call| matches!(call.receiver, Some([Token::Name("$_op", _)])))?;
        let (kind, place) = match (call.name, &call.arguments[..]) {
            ("getOperand", &[place]) => (FieldKind::Operand, place),
            ("getResult", &[place]) => (FieldKind::Result, place),
            _ => return None,
        };
        let of_kind = (0..self.slots.len()).filter(|&index| self.slots[index].kind == kind);
        of_kind.take_while(|&index| self.slots[index].arity.is_none()).nth(cpp::integer(place)?.try_into().ok()?)
    }

    /// The field that an expression is about, and the relation that says two such are equal.
    fn aspect(&self, tokens: Tokens<'_>) -> Option<(usize, &'static str)> {
        let type_of = |tokens| self.slot_of(cpp::getter(tokens, "getType")?);
        if let Some(slot) = type_of(tokens) {
            return Some((slot, "same"));
        }
        let call = cpp::call(tokens)?;
        let (slot, word) = match (call.receiver, call.name, &call.arguments[..]) {
            (None, "getElementTypeOrSelf", &[value]) => (self.slot_of(value).or(type_of(value))?, "same_element"),
            (Some(receiver), name, []) => {
                let ([Token::Name(class, _)], ty) = cpp::applied(receiver, "cast")? else { return None };
                let word = match name {
                    "getElementType" => "same_element",
                    "getShape" => "same_shape",
                    "getRank" => "same_rank",
                    "getNumElements" => "same_count",
                    _ => return None,
                };
                (type_of(ty).filter(|_| known::is_shaped_class(class))?, word)
            }
            _ => return None,
        };
        // A dialect's type may have a shape that we cannot see.
        (!self.slots[slot].rule.is_of_a_dialect()).then_some((slot, word))
    }

    /// States a relation on `field`, if both fields can take part in one.
    fn relate(&mut self, field: usize, word: &str, source: usize, more: Option<Rule>) -> bool {
        let name = self.slots[source].name;
        let is_possible = field != source && self.slots[field].is_value() && !name.is_empty();
        if is_possible {
            let arguments = [Rule::text(name)].into_iter().chain(more).collect();
            self.slots[field].extras.push(Rule::Call(word.to_owned(), arguments));
        }
        is_possible
    }

    /// States a relation that holds both ways, unless it follows from earlier ones.
    fn equate(&mut self, a: usize, word: &'static str, b: usize) -> bool {
        let mut equal = vec![a];
        while let Some(next) = self.links.iter().filter(|link| link.0 == word).find_map(|&(_, x, y)| {
            (equal.contains(&x) != equal.contains(&y)).then_some(if equal.contains(&x) { y } else { x })
        }) {
            equal.push(next);
        }
        let (earlier, later) = (a.min(b), a.max(b));
        let holds =
            equal.contains(&b) || self.relate(later, word, earlier, None) || self.relate(earlier, word, later, None);
        self.links.extend(holds.then_some((word, a, b)));
        holds
    }

    pub(super) fn derive_results_from_first_attr(&mut self) -> bool {
        let Some(attr) = self.slots.iter().position(|slot| slot.kind == FieldKind::Attr) else { return false };
        (0..self.slots.len())
            .all(|index| self.slots[index].kind != FieldKind::Result || self.equate(attr, "same", index))
    }

    /// `$_op.getNumOperands() > 1`, where the fields make it so.
    fn has_enough(&self, tokens: Tokens<'_>) -> Option<bool> {
        let &[count, least] = &cpp::chain(tokens, ">")?[..] else { return None };
        let kinds = [("getNumOperands", FieldKind::Operand), ("getNumResults", FieldKind::Result)];
        let (_, kind) = kinds.into_iter().find(|(getter, _)| cpp::getter(count, getter).is_some())?;
        Some(self.of_kind(kind).filter(|slot| slot.arity.is_none()).count() as i64 > cpp::integer(least)?)
    }
}

/// The values whose types an expression takes, as in `$x.getType()`.
fn values<'t>(tokens: Tokens<'t>, found: &mut Vec<Tokens<'t>>) {
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Token::Name("$_op", _) => found.extend(tokens.get(at..at + 4)),
            Token::Name(name, _) if name.starts_with('$') => found.push(&tokens[at..=at]),
            Token::Paren(inner) => values(inner, found),
            _ => {}
        }
    }
}

fn conjuncts<'t>(tokens: Tokens<'t>, found: &mut Vec<Tokens<'t>>) {
    match cpp::chain(cpp::unwrapped(tokens), "&&") {
        Some(parts) => parts.into_iter().for_each(|part| conjuncts(part, found)),
        None => found.push(cpp::unwrapped(tokens)),
    }
}

impl<'a> Importer<'a> {
    pub(super) fn condition_on_op(&mut self, op: &mut Draft<'a>, record: Record<'a>) {
        let text = record.record("predicate").and_then(predicate::expand);
        let is_checked = match text.as_deref().and_then(cpp::tokens) {
            Some(tokens) if record.is_a("TypesMatchWith") => {
                op.builds_types_in_cpp = true;
                self.types_match(op, record, cpp::unwrapped(&tokens)) == Some(true)
            }
            Some(_) if record.is_a("ShapedTypeMatchesElementCountAndTypes") => {
                let slot = |field| op.slot_named(record.string(field)?);
                if let Some((elements, shaped)) = slot("elements").zip(slot("shaped")) {
                    op.relate(elements, "element_of", shaped, None);
                }
                op.builds_types_in_cpp = true;
                false
            }
            Some(tokens) => {
                let mut parts = Vec::new();
                conjuncts(&tokens, &mut parts);
                parts.into_iter().filter(|part| self.conjunct(op, part) != Some(true)).count() == 0
            }
            None => false,
        };
        if !is_checked {
            self.left_to_cpp(op, "the condition", super::filled(record, "summary").unwrap_or(record.name()));
        }
    }

    /// States one part of a condition on the fields, and says whether it could.
    fn conjunct(&mut self, op: &mut Draft<'a>, tokens: Tokens<'_>) -> Option<bool> {
        if matches!(tokens, [Token::Name("true", _)]) || op.has_enough(tokens) == Some(true) {
            return Some(true);
        }
        if let Some(&[left, right]) = cpp::chain(tokens, "==").as_deref()
            && let Some(((a, word), (b, other))) = op.aspect(left).zip(op.aspect(right))
        {
            return Some(match (word, other) {
                _ if word == other => op.equate(a, word, b),
                ("same", "same_element") => is_not_complex(&op.slots[b]) && op.relate(a, "element_of", b, None),
                ("same_element", "same") => is_not_complex(&op.slots[a]) && op.relate(b, "element_of", a, None),
                _ => false,
            });
        }
        let mut mentioned = Vec::new();
        values(tokens, &mut mentioned);
        let value = *mentioned.first()?;
        let slot = op.slot_of(value).filter(|&slot| op.slots[slot].is_value() && !op.slots[slot].is_list())?;
        let slot = &mut op.slots[slot];
        let scope =
            Scope { is_shaped: slot.rule.is_shaped(), ..self.scope(op.context, Root::TypeOf(value), Kind::Type) };
        let rule = Some(self.condition(tokens, scope)).filter(|rule| !rule.has_gap())?;
        // A first part would change how the type is spelled.
        let head = if slot.rule == Rule::ANY { Rule::Or(vec![rule]) } else { Rule::all([slot.rule.clone(), rule]) };
        slot.rule = head;
        Some(true)
    }

    /// `TypesMatchWith`: the type of `rhs` is what `transformer` makes of that of `lhs`.
    fn types_match(&mut self, op: &mut Draft<'a>, record: Record<'a>, condition: Tokens<'_>) -> Option<bool> {
        let (source, field) = (op.slot_named(record.string("lhs")?)?, op.slot_named(record.string("rhs")?)?);
        // The optional form first asks whether both fields are there.
        let comparison = cpp::chain(condition, "||").filter(|_| record.is_a("OptionalTypesMatchWith"));
        let comparison = comparison.and_then(|choices| choices.last().copied()).unwrap_or(condition);
        matches!(comparison, [Token::Name("std::equal_to" | "equal", _), .., Token::Paren(_)]).then_some(())?;

        let transformer = record.string("transformer")?;
        let tokens = cpp::tokens(transformer)?;
        match self.transform(cpp::unwrapped(&tokens), &op.slots[source], op) {
            Some(("same", _)) => Some(op.equate(source, "same", field)),
            Some((word, more)) => Some(op.relate(field, word, source, more)),
            None if let Some((word, more)) = self.overlaid_transformer(transformer)
                && self.supplied.function(transformer).is_none() =>
            {
                Some(if word == "same" {
                    op.equate(source, "same", field)
                } else {
                    op.relate(field, &word, source, more)
                })
            }
            None if op.slots[source].is_list() || op.slots[field].is_list() => None,
            None => {
                let code = cpp::canonical(transformer);
                let unchecked = || Rule::call("unchecked", Rule::text(format!("what `{code}` gives")));
                let function = self.supplied.function(&code).map_or_else(unchecked, Rule::text);
                Some(op.relate(field, "derived", source, Some(function)))
            }
        }
    }

    /// The relation that a known transformer is, and its second argument.
    fn transform(
        &mut self,
        tokens: Tokens<'_>,
        source: &Slot<'_>,
        op: &Draft<'a>,
    ) -> Option<(&'static str, Option<Rule>)> {
        let is_self = |tokens: Tokens<'_>| matches!(tokens, [Token::Name("$_self", _)]);
        let class_of = |tokens| match cpp::applied(tokens, "cast")? {
            (&[Token::Name(class, _)], operand) if is_self(operand) => Some(class),
            _ => None,
        };
        if is_self(tokens) || class_of(tokens).is_some() {
            return Some(("same", None));
        }
        let call = cpp::call(tokens)?;
        let class = call.receiver.and_then(class_of).unwrap_or_default();
        let is_shaped = known::is_shaped_class(class) && (class != "ShapedType" || !source.rule.is_of_a_dialect());
        let is_function = |argument| call.receiver.is_none() && is_self(argument);
        Some(match (call.name, &call.arguments[..]) {
            ("getElementType", []) if is_shaped || class == "ComplexType" => ("element_of", None),
            ("getElementTypeOrSelf", &[ty]) if is_function(ty) && is_not_complex(source) => ("element_of", None),
            ("clone", &[element]) if is_shaped => ("shaped_like", Some(self.built(element, op.context)?)),
            ("cloneWith", &[[Token::Brace(_) | Token::Name("std::nullopt", _)], element])
                if is_shaped && cpp::list(call.arguments[0]).is_none_or(|shape| shape.is_empty()) =>
            {
                ("shaped_like", Some(self.built(element, op.context)?))
            }
            (name, &[ty]) if is_function(ty) && known::gives_i1_shape(op.context.dialect, name) => {
                ("shaped_like", Some(Rule::word("i1")))
            }
            _ => return None,
        })
    }
}

/// `element_of` looks into a complex number too, which `getElementTypeOrSelf` does not.
fn is_not_complex(slot: &Slot<'_>) -> bool {
    slot.rule
        .implies(&|part| !matches!(part.head_word(), "" | "complex" | "like" | "usually") && !part.is_of_a_dialect())
}
