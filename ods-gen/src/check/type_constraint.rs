//! The words of the constraint language that are about types.

use super::Checker;
use super::scope::Local;
use super::vocabulary::{Call, Subject};
use crate::checked::{AttrConstraint, Ref, RelationKind, TypeConstraint as T};
use crate::source::Text;
use crate::term::{Path, Term, TermKind};

/// The words that wrap the whole constraint of a field.
pub(super) const ARITIES: [&str; 3] = ["optional", "variadic", "nested"];

const FLOATS: &[&str] = &[
    "f16",
    "bf16",
    "tf32",
    "f32",
    "f64",
    "f80",
    "f128",
    "f4E2M1FN",
    "f6E2M3FN",
    "f6E3M2FN",
    "f8E3M4",
    "f8E4M3",
    "f8E4M3FN",
    "f8E4M3FNUZ",
    "f8E4M3B11FNUZ",
    "f8E5M2",
    "f8E5M2FNUZ",
    "f8E8M0FNU",
];

/// MLIR's widest integer.
const MAX_WIDTH: u32 = (1 << 24) - 1;

/// The width of `i32`, `si32` or `ui32`.
pub(super) fn integer_width(name: &str) -> Option<u32> {
    let digits = ["i", "si", "ui"].iter().find_map(|prefix| name.strip_prefix(prefix))?;
    digits.parse().ok().filter(|&width: &u32| width <= MAX_WIDTH && width.to_string() == digits)
}

pub(super) fn is_float(name: &str) -> bool {
    FLOATS.contains(&name)
}

/// Whether a path names a declared item, and not a word of the language.
pub(super) fn is_declared(path: &Path) -> bool {
    !path.is_name()
        || path.last().trim_start_matches(|c: char| c == '_' || c.is_ascii_digit()).starts_with(char::is_uppercase)
}

fn words() -> Vec<&'static str> {
    [T::WORDS, RelationKind::WORDS, &ARITIES].concat()
}

pub(super) fn is_word(name: &str) -> bool {
    words().contains(&name) || is_float(name) || integer_width(name).is_some()
}

impl Checker<'_> {
    pub fn type_constraint(&mut self, term: &Term) -> T {
        self.part(term, |this| this.type_part(term)).unwrap_or(T::Any)
    }

    /// All of `terms` at once.
    pub(super) fn type_constraints(&mut self, terms: &[Term]) -> T {
        let mut parts: Vec<T> = terms.iter().map(|term| self.type_constraint(term)).collect();
        self.check_can_meet_all(&parts, terms);
        if parts.len() > 1 { T::And(parts) } else { parts.pop().unwrap_or(T::Any) }
    }

    fn type_part(&mut self, term: &Term) -> Option<T> {
        Some(match &term.kind {
            TermKind::Or(terms) => T::Or(terms.iter().map(|term| self.type_constraint(term)).collect()),
            TermKind::And(terms) => self.type_constraints(terms),
            TermKind::Not(term) => T::Not(Box::new(self.type_constraint(term))),
            TermKind::Path(path) if is_declared(path) => T::Def(self.declared_type(path, term)?.0),
            _ => {
                let Some((name, arguments)) = term.call() else {
                    self.errors.at(term.span, "expected a type constraint, such as `i32` or `tensor(f32)`");
                    return None;
                };
                return self.type_word(&name, arguments);
            }
        })
    }

    /// A declared type, and whether it is known to have parameters.
    fn declared_type(&mut self, path: &Path, term: &Term) -> Option<(Ref, bool)> {
        match self.reference(path, term.span) {
            (reference, None) => Some((reference, false)),
            (reference, Some(Local::Type { has_params })) => Some((reference, has_params)),
            (reference, _) => {
                self.errors
                    .at(term.span, format!("`{}` is an attribute, but a type is needed here", reference.rust_name));
                None
            }
        }
    }

    fn type_word(&mut self, name: &Text, arguments: &[Term]) -> Option<T> {
        let call = |arguments| Call { name, arguments, subject: Subject::Type };
        let plain = match (name.value.as_str(), arguments) {
            // `integer(8)` is `integer & width(8)`.
            ("integer" | "signless" | "signed" | "unsigned" | "float", [_, ..]) => {
                let [widths] = self.arguments(name, arguments)?;
                return Some(T::And(vec![T::read(self, &call(&[]))??, T::Width(self.bounds(widths))]));
            }
            ("usually", _) => {
                let [usual] = self.arguments(name, arguments)?;
                let constraint = self.type_constraint(usual);
                self.check_is_one_type(&constraint, usual);
                return Some(T::Usually(Box::new(constraint)));
            }
            ("fixed", [def, params @ ..]) if !params.is_empty() => {
                let path = self.path(def)?;
                let (reference, _) = self.declared_type(&path, def)?;
                let params = params.iter().map(|param| self.literal(param, &AttrConstraint::Any));
                return Some(T::Instance(reference, params.collect::<Option<_>>()?));
            }
            ("fixed", _) => return self.arguments(name, arguments).and_then(|[ty]| self.fixed_type(ty)),
            ("is", _) => {
                let [constant] = self.arguments(name, arguments)?;
                return self.path(constant).map(|path| T::Constant(self.tokens(&path)));
            }
            _ if let Some(regular) = T::read(self, &call(arguments)) => return regular,
            (scalar, _)
                if matches!(scalar, "index" | "none") || is_float(scalar) || integer_width(scalar).is_some() =>
            {
                T::Scalar(scalar.to_owned())
            }
            (outer, _) if is_word(outer) => {
                self.errors
                    .at(name.span, format!("`{name}` is about a whole operand or result, so it cannot stand here"));
                return None;
            }
            _ => self.unfold(name, "type constraint", &words(), Self::type_constraint)?,
        };
        self.arguments::<0>(name, arguments).map(|_| plain)
    }

    /// Reports a constraint that allows more than one type.
    pub(super) fn check_is_one_type(&mut self, constraint: &T, term: &Term) {
        if !constraint.is_fixed() {
            self.errors.at(term.span, "expected one type, such as `i1`");
        }
    }

    fn fixed_type(&mut self, term: &Term) -> Option<T> {
        if let TermKind::Str(spelling) = &term.kind {
            return Some(T::Spelled(spelling.value.clone()));
        }
        let path = self.path(term)?;
        let (reference, has_params) = self.declared_type(&path, term)?;
        if has_params {
            self.errors.at(term.span, format!("`{}` has parameters, so it is not one fixed type", reference.rust_name));
        }
        Some(T::FixedDef(reference))
    }
}
