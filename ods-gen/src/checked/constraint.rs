//! What the checker asks of constraints and relations.

use super::{AttrConstraint, Code, Ref, RelationKind, TypeConstraint};

#[derive(Clone, Debug)]
pub struct Predicate {
    pub description: String,
    /// An expression for the function. `unchecked("..")` has none.
    pub test: Option<Code>,
}

impl TypeConstraint {
    /// The declared type that it is.
    pub fn item(&self) -> Option<&Ref> {
        match self {
            Self::Def(item) | Self::FixedDef(item) | Self::Instance(item, _) => Some(item),
            _ => None,
        }
    }

    /// Whether it allows just one type, which can then be left out.
    pub fn is_fixed(&self) -> bool {
        match self {
            Self::Scalar(_) | Self::Spelled(_) | Self::FixedDef(_) | Self::Instance(..) | Self::Usually(_) => true,
            Self::Or(choices) => matches!(&choices[..], [only] if only.is_fixed()),
            Self::Complex(part) => part.is_fixed(),
            Self::And(parts) => parts.iter().any(Self::is_fixed),
            _ => false,
        }
    }
}

impl AttrConstraint {
    /// The declared item that it is.
    pub fn item(&self) -> Option<&Ref> {
        if let Self::Declared(item) | Self::Flags(item) = self { Some(item) } else { None }
    }

    /// The part that says what kind of attribute this is: `i32` in `i32 & range(0..)`.
    pub fn storage(&self) -> &Self {
        match self {
            Self::And(parts) => parts.first().map_or(self, Self::storage),
            _ => self,
        }
    }

    /// `i32` or `f32`: a number of the builtin type of this spelling.
    pub(crate) fn number(spelling: &str, is_float: bool) -> Self {
        let ty = Box::new(TypeConstraint::Scalar(spelling.to_owned()));
        if is_float { Self::Float(ty) } else { Self::Integer(ty) }
    }

    /// The spelling of the one type of an integer or a float.
    pub(crate) fn number_type(&self) -> Option<&str> {
        match self {
            Self::Integer(ty) | Self::Float(ty) if let TypeConstraint::Scalar(spelling) = &**ty => Some(spelling),
            _ => None,
        }
    }
}

impl RelationKind {
    /// Whether the type follows from that of the source.
    pub fn decides_type(&self) -> bool {
        match self {
            Self::Same | Self::ElementOf | Self::ShapedLike(_) | Self::ParameterOf | Self::Wrapping(_) => true,
            Self::Derived(function) => function.test.is_some(),
            _ => false,
        }
    }
}
