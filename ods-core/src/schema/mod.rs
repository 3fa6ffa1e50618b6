//! What a definition becomes: plain, static data.
//!
//! One verifier, parser and printer interpret these schemas, so an op costs almost no compile
//! time, and a dialect loaded from a file behaves exactly as a compiled one. Generated code writes
//! them; other code only reads them, as fields will be added.

/// Schemas refer to each other in cycles, so they are compared by address and shown by name.
macro_rules! by_address {
    ($schema:ty, |$this:ident| $name:expr) => {
        impl PartialEq for $schema {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $schema {}

        impl std::hash::Hash for $schema {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }

        impl std::fmt::Debug for $schema {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let $this = self;
                write!(f, "{}({})", stringify!($schema), $name)
            }
        }
    };
}

mod constraint;
mod def;
mod dialect;
mod field;
mod format;
mod hooks;
mod op;
mod vocabulary;

pub use ods_vocabulary::{Arity, Bounds, DefKind, Effects, FieldRef, Select, Sizing, Traits};

pub use constraint::Predicate;
pub use def::{Alias, DefSchema, DefSyntax, EnumCase, EnumSchema, EnumStorage};
pub use dialect::{DialectAttr, DialectSchema};
pub use field::{AttrField, RegionField, SuccessorField, ValueField};
pub use hooks::{Fold, Folded, Hooks, Interface, NameHints};
pub(crate) use op::field_range;
pub use op::{OpSchema, OpSyntax};
pub use vocabulary::{
    AttrConstraint, Call, Edge, Function, Global, GlobalRef, Idioms, Inference, Literal, Presence, Relation,
    RelationKind, RewriteRule, Source, Takes, Target, TypeConstraint,
};
// Compiled formats and rules serve generated code, the loader and the exports only.
#[doc(hidden)]
pub use {
    format::{DefDirective, Directive},
    hooks::ListedInterface,
    ods_vocabulary::Typed,
    vocabulary::{
        BoundRegion, Cell, Column, DefElement, DefFormat, DefGroup, Derivation, Element, Gap, Group, InferredType,
        NewOp, OpFormat, Param, Piece, Rest, RuleCall, RuleCondition, RuleConstant, RuleExpr, RuleOp, RuleStep,
        Spelling,
    },
};
