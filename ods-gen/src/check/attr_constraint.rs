//! The words of the constraint language that are about attributes, and default values.

use super::scope::Local;
use super::settings::boolean;
use super::type_constraint::{integer_width, is_declared, is_float};
use super::vocabulary::{Call, Subject};
use super::{Checker, rust_type};
use crate::checked::{AttrConstraint as A, Code, Literal};
use crate::source::Text;
use crate::term::{Term, TermKind};

/// The words that are about a whole field.
const OF_FIELDS: [&str; 3] = ["optional", "property", "self_type"];

/// Some of the numbers, for suggestions.
const NUMBERS: [&str; 5] = ["index", "i32", "i64", "f32", "f64"];

const DENSE_ELEMENTS: [&str; 7] = ["i1", "i8", "i16", "i32", "i64", "f32", "f64"];

fn words() -> Vec<&'static str> {
    [A::WORDS, &NUMBERS, &OF_FIELDS].concat()
}

pub(super) fn is_word(name: &str) -> bool {
    words().contains(&name)
}

impl A {
    /// Whether it only narrows a kind of attribute that something else must name.
    pub(super) fn is_refinement(&self) -> bool {
        match self {
            A::Or(parts) | A::And(parts) => parts.iter().all(A::is_refinement),
            A::Any | A::Named(_) | A::Constant(_) | A::Typed(_) | A::Elements(_) => false,
            // Every other kind has a Rust type of its own.
            other => rust_type::own_type(other, &Code::new()).is_none(),
        }
    }

    /// All of `parts`, with the one that names the kind of attribute first.
    pub(super) fn all(parts: Vec<A>) -> A {
        let (mut refinements, mut parts): (Vec<A>, Vec<A>) = parts.into_iter().partition(A::is_refinement);
        parts.append(&mut refinements);
        if parts.len() > 1 { A::And(parts) } else { parts.pop().unwrap_or(A::Any) }
    }
}

impl Checker<'_> {
    pub fn attr_constraint(&mut self, term: &Term) -> A {
        self.part(term, |this| this.attr_part(term)).unwrap_or(A::Any)
    }

    fn attr_part(&mut self, term: &Term) -> Option<A> {
        Some(match &term.kind {
            TermKind::Or(terms) => A::Or(terms.iter().map(|term| self.attr_constraint(term)).collect()),
            TermKind::And(terms) => A::all(terms.iter().map(|term| self.attr_constraint(term)).collect()),
            TermKind::Not(term) => A::Not(Box::new(self.attr_constraint(term))),
            TermKind::Path(path) if is_declared(path) => match self.reference(path, term.span) {
                (reference, Some(Local::Enum { flags: true, .. })) => A::Flags(reference),
                (reference, _) => A::Declared(reference),
            },
            _ => {
                let Some((name, arguments)) = term.call() else {
                    self.errors.at(term.span, "expected an attribute constraint, such as `i64` or `array(string)`");
                    return None;
                };
                return self.attr_word(&name, arguments);
            }
        })
    }

    fn attr_word(&mut self, name: &Text, arguments: &[Term]) -> Option<A> {
        if let Some(regular) = A::read(self, &Call { name, arguments, subject: Subject::Attr }) {
            if let (Some(constraint), [inner]) = (&regular, arguments) {
                self.check_can_have_type(constraint, inner);
            }
            return regular;
        }
        let plain = match name.value.as_str() {
            "dense_array" | "flags" | "is" => {
                let [argument] = self.arguments(name, arguments)?;
                return self.attr_call(name, argument);
            }
            scalar if scalar == "index" || integer_width(scalar).is_some() || is_float(scalar) => {
                A::number(scalar, is_float(scalar))
            }
            outer if is_word(outer) => {
                self.errors.at(name.span, format!("`{name}` is about a whole field, so it cannot stand here"));
                return None;
            }
            _ => self.unfold(name, "attribute constraint", &words(), Self::attr_constraint)?,
        };
        self.arguments::<0>(name, arguments).map(|_| plain)
    }

    fn attr_call(&mut self, name: &Text, argument: &Term) -> Option<A> {
        Some(match name.value.as_str() {
            "is" => self.path(argument).map(|path| A::Constant(self.tokens(&path)))?,
            "flags" => self.path(argument).map(|path| A::Flags(self.reference(&path, argument.span).0))?,
            _ => {
                let element = argument.name().filter(|element| DENSE_ELEMENTS.contains(&element.value.as_str()));
                if element.is_none() {
                    self.errors.at(argument.span, format!("a dense array holds one of {}", DENSE_ELEMENTS.join(", ")));
                }
                A::DenseArray(element?.value)
            }
        })
    }

    /// A default value for a field of this constraint.
    pub(super) fn literal(&mut self, term: &Term, constraint: &A) -> Option<Literal> {
        let storage = constraint.storage();
        let literal = match &term.kind {
            TermKind::Call(name, arguments) if name.value == "attr" => {
                let [spelling] = self.arguments(name, arguments)?;
                return Some(Literal::Spelled(self.string(spelling)?.value));
            }
            TermKind::Call(name, arguments) if name.value == "make" => {
                let [function] = self.arguments(name, arguments)?;
                return self.path(function).map(|path| Literal::Made(self.tokens(&path)));
            }
            TermKind::List(items) | TermKind::Or(items) => {
                let item_constraint = match storage {
                    A::Array(item) => item,
                    A::Flags(_) => storage,
                    _ => &A::Any,
                };
                Literal::List(items.iter().filter_map(|item| self.literal(item, item_constraint)).collect())
            }
            &TermKind::Int(value) if (i64::MIN.into()..=u64::MAX.into()).contains(&value) => Literal::Int(value as i64),
            &TermKind::Float(value) => Literal::Float(value),
            TermKind::Str(text) => Literal::Str(text.value.clone()),
            TermKind::Path(path) => boolean(term).map_or_else(|| Literal::Str(path.last()), Literal::Bool),
            _ => {
                self.errors.at(term.span, "expected a number, a string, a case, a list, `attr(\"..\")` or `make(f)`");
                return None;
            }
        };
        if let (A::Declared(reference) | A::Flags(reference), Literal::Str(case)) = (storage, &literal)
            && let Some(Local::Enum { cases, .. }) = self.local(reference).cloned()
            && !cases.contains(case)
        {
            self.errors.unknown("case", &Text::new(case, term.span), cases.iter().map(String::as_str));
        }
        if !fits(&literal, term, storage) {
            self.errors.at(term.span, "the field cannot hold this value");
        }
        Some(literal)
    }
}

fn fits(literal: &Literal, term: &Term, storage: &A) -> bool {
    match (literal, storage) {
        (Literal::Int(_), A::Integer(_)) if let Some(ty) = storage.number_type() => {
            let TermKind::Int(value) = term.kind else { return false };
            let limit = 1_i128 << integer_width(ty).unwrap_or(64).min(100);
            match &ty[..1] {
                "u" => (0..limit).contains(&value),
                "s" => (-limit / 2..limit / 2).contains(&value),
                _ => (-limit / 2..limit).contains(&value),
            }
        }
        (Literal::List(items), A::DenseArray(element)) => items.iter().all(|item| match item {
            Literal::Bool(_) => element == "i1",
            Literal::Float(_) => is_float(element),
            _ => matches!(item, Literal::Int(_)),
        }),
        (_, A::Any | A::Declared(_) | A::Constant(_) | A::Or(_) | A::Typed(_) | A::Check(_))
        | (Literal::Bool(_), A::Bool)
        | (Literal::Int(_), A::Integer(_) | A::Float(_))
        | (Literal::Float(_), A::Float(_))
        | (Literal::Str(_), A::String | A::SymbolName | A::FlatSymbolRef | A::SymbolRef | A::Type(_) | A::Flags(_))
        | (Literal::List(_), A::Array(_) | A::Dense(_) | A::Elements(_) | A::Flags(_)) => true,
        _ => false,
    }
}
