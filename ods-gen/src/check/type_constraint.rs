//! The words of the constraint language that are about types.

use super::Checker;
use super::scope::Local;
use crate::checked::{AttrConstraint, Ref, TypeConstraint as T};
use crate::source::Text;
use crate::term::{Path, Term, TermKind};

const WORDS: &[&str] = &[
    "any",
    "index",
    "none",
    "integer",
    "signless",
    "signed",
    "unsigned",
    "float",
    "width",
    "complex",
    "tensor",
    "vector",
    "memref",
    "shaped",
    "like",
    "tuple",
    "function",
    "ranked",
    "rank",
    "static_shape",
    "count",
    "dim",
    "scalable_dim",
    "scalable_dims",
    "all_scalable",
    "scalable",
    "strided",
    "identity_layout",
    "fixed",
    "usually",
    "named",
    "check",
    "implements",
    "unchecked",
    "is",
    "i1",
    "i8",
    "i16",
    "i32",
    "i64",
    "f16",
    "bf16",
    "f32",
    "f64",
    "same",
    "type_of",
    "element_of",
    "shaped_like",
    "derived",
    "same_shape",
    "same_element",
    "same_rank",
    "same_count",
    "same_len",
    "optional",
    "variadic",
    "nested",
];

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

pub(super) fn is_word(name: &str) -> bool {
    WORDS.contains(&name) || is_float(name) || integer_width(name).is_some()
}

impl Checker<'_> {
    pub fn type_constraint(&mut self, term: &Term) -> T {
        self.part(term, |this| this.type_part(term)).unwrap_or(T::Any)
    }

    /// All of `terms` at once.
    pub(super) fn type_constraints(&mut self, terms: &[Term]) -> T {
        let mut parts: Vec<T> = terms.iter().map(|term| self.type_constraint(term)).collect();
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

    /// The constraint in `name(..)`, which may be left out.
    pub(super) fn inner_type(&mut self, name: &Text, arguments: &[Term]) -> Option<T> {
        if arguments.is_empty() {
            return Some(T::Any);
        }
        let [inner] = self.arguments(name, arguments)?;
        Some(self.type_constraint(inner))
    }

    pub(super) fn type_word(&mut self, name: &Text, arguments: &[Term]) -> Option<T> {
        let bounds = |this: &mut Self| this.arguments(name, arguments).map(|[bounds]| this.bounds(bounds));
        let of_width = |this: &mut Self, kind| match arguments {
            [] => Some(kind),
            _ => Some(T::And(vec![kind, T::Width(bounds(this)?)])),
        };
        let inner = |this: &mut Self| this.inner_type(name, arguments).map(Box::new);
        let plain = match name.value.as_str() {
            "integer" => return of_width(self, T::Integer),
            "signless" => return of_width(self, T::Signless),
            "signed" => return of_width(self, T::Signed),
            "unsigned" => return of_width(self, T::Unsigned),
            "float" => return of_width(self, T::Float),
            "width" => return bounds(self).map(T::Width),
            "rank" => return bounds(self).map(T::Rank),
            "count" => return bounds(self).map(T::Count),
            "scalable_dims" => return bounds(self).map(T::ScalableDims),
            "dim" => {
                let [place, sizes] = self.arguments(name, arguments)?;
                return Some(T::Dim(self.place(place)?, self.bounds(sizes)));
            }
            "scalable_dim" => {
                let [place] = self.arguments(name, arguments)?;
                return self.place(place).map(T::ScalableDim);
            }
            "usually" => {
                let [usual] = self.arguments(name, arguments)?;
                return Some(T::Usually(Box::new(self.one_type(usual))));
            }
            "fixed" if arguments.len() > 1 => {
                let path = self.path(&arguments[0])?;
                let (reference, _) = self.declared_type(&path, &arguments[0])?;
                let params = arguments[1..].iter().map(|param| self.literal(param, &AttrConstraint::Any));
                return Some(T::Instance(reference, params.collect::<Option<_>>()?));
            }
            "complex" => return inner(self).map(T::Complex),
            "tensor" => return inner(self).map(T::Tensor),
            "vector" => return inner(self).map(T::Vector),
            "memref" => return inner(self).map(T::MemRef),
            "shaped" => return inner(self).map(T::Shaped),
            "like" => return inner(self).map(T::Like),
            "tuple" => return inner(self).map(T::Tuple),
            "check" | "unchecked" => return self.predicate(name, arguments, "a type").map(T::Check),
            "implements" => return self.predicate(name, arguments, "a type").map(T::Implements),
            "fixed" | "named" | "is" => {
                let [argument] = self.arguments(name, arguments)?;
                return match name.value.as_str() {
                    "fixed" => self.fixed_type(argument),
                    "named" => Some(T::Named(self.string(argument)?.value)),
                    _ => self.path(argument).map(|path| T::Constant(self.tokens(&path))),
                };
            }
            "any" => T::Any,
            "function" => T::Function,
            "ranked" => T::Ranked,
            "static_shape" => T::StaticShape,
            "all_scalable" => T::AllScalable,
            "scalable" => T::Scalable,
            "strided" => T::Strided,
            "identity_layout" => T::IdentityLayout,
            scalar if matches!(scalar, "index" | "none") || is_float(scalar) || integer_width(scalar).is_some() => {
                T::Scalar(scalar.to_owned())
            }
            outer if WORDS.contains(&outer) => {
                self.errors
                    .at(name.span, format!("`{name}` is about a whole operand or result, so it cannot stand here"));
                return None;
            }
            _ => self.unfold(name, "type constraint", WORDS, Self::type_constraint)?,
        };
        self.arguments::<0>(name, arguments).map(|_| plain)
    }

    /// A constraint that must allow just one type.
    pub(super) fn one_type(&mut self, term: &Term) -> T {
        let constraint = self.type_constraint(term);
        if !constraint.is_fixed() {
            self.errors.at(term.span, "expected one type, such as `i1`");
        }
        constraint
    }

    /// The place of a dimension or an item.
    pub(super) fn place<N: TryFrom<i128>>(&mut self, term: &Term) -> Option<N> {
        let place = if let TermKind::Int(place) = term.kind { place.try_into().ok() } else { None };
        if place.is_none() {
            self.errors.at(term.span, "expected a place, counted from 0");
        }
        place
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
