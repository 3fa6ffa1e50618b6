//! Finds constraints that nothing can meet, because their parts ask for different kinds of type.

use super::Checker;
use super::type_constraint::{integer_width, is_float};
use crate::checked::{AttrConstraint as A, TypeConstraint as T};
use crate::term::Term;

/// A set of kinds of type, with a bit for each.
type Kinds = u16;

const INTEGER: Kinds = 1 << 0;
const INDEX: Kinds = 1 << 1;
const FLOAT: Kinds = 1 << 2;
const COMPLEX: Kinds = 1 << 3;
const TENSOR: Kinds = 1 << 4;
const VECTOR: Kinds = 1 << 5;
const MEMREF: Kinds = 1 << 6;
const OTHER: Kinds = 1 << 7;
const SHAPED: Kinds = TENSOR | VECTOR | MEMREF;

/// The kinds of the types that may meet a constraint. In doubt that is all kinds.
fn kinds(constraint: &T) -> Kinds {
    match constraint {
        T::Scalar(name) if name == "index" => INDEX,
        T::Scalar(name) if is_float(name) => FLOAT,
        T::Scalar(name) if integer_width(name).is_some() => INTEGER,
        T::Integer | T::Signless | T::Signed | T::Unsigned => INTEGER,
        T::Float => FLOAT,
        T::Width(_) => INTEGER | FLOAT,
        T::Complex(_) => COMPLEX,
        T::Tensor(_) => TENSOR,
        T::Vector(_) | T::Scalable | T::AllScalable | T::ScalableDim(_) | T::ScalableDims(_) => VECTOR,
        T::MemRef(_) | T::Strided | T::IdentityLayout => MEMREF,
        T::Shaped(_) | T::Ranked | T::Rank(_) | T::StaticShape | T::Count(_) | T::Dim(..) => SHAPED,
        T::Like(element) => kinds(element) | TENSOR | VECTOR,
        T::Scalar(_) | T::Tuple(_) | T::Function | T::Def(_) | T::FixedDef(_) | T::Instance(..) | T::Named(_) => OTHER,
        T::Or(choices) => choices.iter().fold(0, |all, choice| all | kinds(choice)),
        T::And(parts) => parts.iter().fold(Kinds::MAX, |common, part| common & kinds(part)),
        _ => Kinds::MAX,
    }
}

impl Checker<'_> {
    /// `f32 & rank(2)`: the first part that rules out all that those before it allow is blamed.
    pub(super) fn check_can_meet_all(&mut self, parts: &[T], terms: &[Term]) {
        let mut common = Kinds::MAX;
        // A part that nothing meets by itself has been reported.
        for (own, term) in parts.iter().map(kinds).zip(terms).filter(|&(own, _)| own != 0) {
            common &= own;
            if common == 0 && !self.is_imported {
                return self.errors.at(term.span, "no type can meet both this and what stands before it");
            }
        }
    }

    /// `dense(f64)`: the constraint in brackets is on the type of the whole attribute, which is never `f64`.
    pub(super) fn check_can_have_type(&mut self, constraint: &A, inner: &Term) {
        let (ty, possible, fact) = match constraint {
            A::Integer(ty) => (ty, INTEGER | INDEX, "an integer has an integer type or `index`"),
            A::Float(ty) => (ty, FLOAT, "a float has a float type"),
            A::Dense(ty) | A::Elements(ty) => {
                (ty, SHAPED, "elements have a shaped type; for their element type, write `shaped(..)` around this")
            }
            _ => return,
        };
        if kinds(ty) != 0 && kinds(ty) & possible == 0 && !self.is_imported {
            self.errors.at(inner.span, format!("no attribute can meet this, as {fact}"));
        }
    }
}
