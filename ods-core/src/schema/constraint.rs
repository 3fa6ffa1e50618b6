//! What follows from a constraint or a relation by itself. The verifier gives each its meaning.

use super::{AttrConstraint, Presence, RelationKind, TypeConstraint};
use crate::{Attr, Instance, Type};

/// A condition that the constraint language cannot state.
#[derive(Debug)]
pub struct Predicate<F> {
    /// What it asks for, for messages.
    pub description: &'static str,
    /// The test. It is `None` where its code is not at hand, as in a dialect loaded at run time;
    /// the outcome is then unknown, also under a `!`, and what is unknown is accepted.
    pub test: Option<F>,
}

impl AttrConstraint {
    /// The part that says what kind of attribute this is: `i32` in `i32 & range(0..)`.
    pub const fn storage(&self) -> &AttrConstraint {
        match self {
            AttrConstraint::And([first, ..]) => first.storage(),
            _ => self,
        }
    }
}

impl RelationKind {
    /// The type that this relation decides, given that of its source.
    pub fn apply(&self, source: Type) -> Option<Type> {
        match self {
            RelationKind::Same => Some(source),
            RelationKind::ElementOf => Some(source.element().or(source.complex_part()).unwrap_or(source)),
            RelationKind::ShapedLike(element) => {
                let element = element.fixed_type()?;
                Some(if source.is_shaped() { source.with_element(element) } else { element })
            }
            RelationKind::ParameterOf => source.as_dialect()?.params().first()?.as_ref()?.as_type(),
            RelationKind::Wrapping(TypeConstraint::Def(def)) => {
                let ((first, others), inner) = (def.params.split_first()?, Attr::Type(source));
                let is_whole = others.iter().all(|param| !matches!(param.presence, Presence::Required));
                (is_whole && first.constraint.admits(&inner)).then(|| {
                    let others = others.iter().map(|param| param.default_value());
                    Type::dialect(Instance::new(def, [Some(inner)].into_iter().chain(others)))
                })
            }
            RelationKind::Derived(function) => function.test?(source),
            _ => None,
        }
    }
}
