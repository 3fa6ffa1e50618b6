//! What follows from a constraint or a relation by itself. The verifier gives each its meaning.

use super::{AttrConstraint, RelationKind};
use crate::Type;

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
            RelationKind::Derived(function) => function.test?(source),
            _ => None,
        }
    }
}
