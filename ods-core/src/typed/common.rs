//! The commonest parts of schemas, ready made. rustc checks the name of a constant far faster than the nested calls that
//! it stands for. The generator's `emit::common` chooses among these.

#![allow(missing_docs)]

use crate::schema::{Element, FieldRef, InferredType, Relation, RelationKind, Select, TypeConstraint, Typed};

pub const COMMA: Element = Element::Literal(",");
pub const COLON: Element = Element::Literal(":");
pub const ARROW: Element = Element::Literal("->");
pub const OPEN_PAREN: Element = Element::Literal("(");
pub const CLOSE_PAREN: Element = Element::Literal(")");
pub const OPEN_SQUARE: Element = Element::Literal("[");
pub const CLOSE_SQUARE: Element = Element::Literal("]");

pub const ANY_TENSOR: TypeConstraint = TypeConstraint::Tensor(&TypeConstraint::Any);
pub const ANY_MEMREF: TypeConstraint = TypeConstraint::MemRef(&TypeConstraint::Any);

/// A module for each of the first places, with the parts that name the field at that place.
macro_rules! places {
    ($($module:ident = $at:literal),*) => {$(
        pub mod $module {
            use super::*;

            pub const OPERANDS: Element = Element::Operands(Select::Field($at));
            pub const ATTR: Element = Element::Attr($at);
            pub const REGIONS: Element = Element::Regions(Select::Field($at));
            pub const OPERAND_TYPES: Element = Element::Types(Typed::Operands(Select::Field($at)));
            pub const RESULT_TYPES: Element = Element::Types(Typed::Results(Select::Field($at)));
            pub const SAME_AS_OPERAND: Relation = Relation { kind: RelationKind::Same, source: FieldRef::Operand($at) };
            pub const SAME_AS_RESULT: Relation = Relation { kind: RelationKind::Same, source: FieldRef::Result($at) };
            pub const FIXED_OPERAND: InferredType = InferredType { field: FieldRef::Operand($at), source: None };
        }
    )*};
}

places!(at0 = 0, at1 = 1, at2 = 2, at3 = 3);
