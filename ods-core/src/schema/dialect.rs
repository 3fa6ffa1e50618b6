//! The schema of a dialect.

use super::{DefSchema, EnumSchema, OpSchema};
use crate::{Attr, Builder, Check, Inliner, Ir, Op, Type, Value};

/// An attribute or an enum of a dialect.
#[derive(Clone, Copy, Debug)]
pub enum DialectAttr {
    /// An attribute with parameters.
    Def(&'static DefSchema),
    /// An enum or a set of flags.
    Enum(&'static EnumSchema),
}

/// All that is known of a dialect. Schemas are compared by address.
#[allow(clippy::type_complexity)]
pub struct DialectSchema {
    /// Its name.
    pub name: &'static str,
    /// Its documentation.
    pub doc: &'static str,
    /// Its ops.
    pub ops: &'static [&'static OpSchema],
    /// Its types.
    pub types: &'static [&'static DefSchema],
    /// Its attributes, enums and sets of flags.
    pub attrs: &'static [DialectAttr],
    /// `depends`: the dialects that are registered along with it.
    pub depends: &'static [&'static DialectSchema],
    /// `open_ops`: whether an op of this dialect that it does not define is read as unregistered.
    pub open_ops: bool,
    /// `open_types`: the same for types and attributes.
    pub open_types: bool,
    /// In a dialect that was loaded at run time, the types and attributes whose syntax needs Rust,
    /// by their mnemonics. They are read as unregistered.
    pub kept_as_text: &'static [&'static str],
    /// `materialize`: builds the constant of this value and type, if the dialect can.
    pub materialize: Option<fn(&mut Builder<'_>, &Attr, Type) -> Option<Value>>,
    /// `verify_attr`: checks an attribute named `dialect.something` on any op, given its full name.
    pub verify_attr: Option<fn(Op, &Ir, &str, &Attr) -> Check>,
    /// `inliner`: how it takes part in inlining.
    pub inliner: Option<&'static dyn Inliner>,
}

impl DialectSchema {
    #[doc(hidden)]
    pub const EMPTY: Self = Self {
        name: "",
        doc: "",
        ops: &[],
        types: &[],
        attrs: &[],
        depends: &[],
        open_ops: false,
        open_types: false,
        kept_as_text: &[],
        materialize: None,
        verify_attr: None,
        inliner: None,
    };
}

by_address!(DialectSchema, |schema| schema.name);
