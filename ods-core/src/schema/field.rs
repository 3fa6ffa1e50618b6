//! The fields of an op, and the parameters of a type or an attribute.

use super::{Arity, AttrConstraint, Bounds, Effects, Inference, Presence, Relation, TypeConstraint};

/// A field of operands or results.
#[derive(Debug)]
pub struct ValueField {
    /// Its name in the definition. It is empty for an unnamed field.
    pub name: &'static str,
    /// Its documentation.
    pub doc: &'static str,
    /// How many values it holds.
    pub arity: Arity,
    /// For a mixed list, the attribute field that holds all its entries, with [`DYNAMIC`](crate::DYNAMIC) for a value.
    pub statics: Option<usize>,
    /// What each value's type meets.
    pub constraint: &'static TypeConstraint,
    /// How the types depend on other fields.
    pub relations: &'static [Relation],
    /// For a result, where a builder gets its type from.
    pub inference: Inference,
    /// What the op does to the memory that the values refer to.
    pub effects: Effects,
    /// For a result, the name that it is printed with, or nothing.
    pub hint: &'static str,
}

impl ValueField {
    #[doc(hidden)]
    pub const EMPTY: Self = Self {
        name: "",
        doc: "",
        arity: Arity::Single,
        statics: None,
        constraint: &TypeConstraint::Any,
        relations: &[],
        inference: Inference::Given,
        effects: Effects::NONE,
        hint: "",
    };
}

/// An attribute of an op, or a parameter of a type or an attribute.
#[derive(Debug)]
pub struct AttrField {
    /// Its name in the IR.
    pub name: &'static str,
    /// Its documentation.
    pub doc: &'static str,
    /// What it meets, and how it is stored.
    pub constraint: &'static AttrConstraint,
    /// Whether it may be left out.
    pub presence: Presence,
    /// Whether it is a native property, which `prop-dict` prints and `attr-dict` does not.
    pub property: bool,
    /// `quoted`: for a parameter that is a set of flags, whether anything but one flag is printed as a string.
    pub quoted: bool,
    /// Whether its constraint may name the item that has it. A constant expression then cannot read that.
    #[doc(hidden)]
    pub may_cycle: bool,
}

impl AttrField {
    #[doc(hidden)]
    pub const EMPTY: Self = Self {
        name: "",
        doc: "",
        constraint: &AttrConstraint::Any,
        presence: Presence::Required,
        property: false,
        quoted: false,
        may_cycle: false,
    };
}

/// A field of regions. Only the last can be variadic.
#[derive(Debug)]
pub struct RegionField {
    /// Its name in the definition.
    pub name: &'static str,
    /// Its documentation.
    pub doc: &'static str,
    /// Whether it holds any number of regions, rather than one.
    pub variadic: bool,
    /// `blocks(1)`: how many blocks each region has. Empty means any number.
    pub blocks: &'static [Bounds],
}

/// A field of successors. Only the last can be variadic.
#[derive(Debug)]
pub struct SuccessorField {
    /// Its name in the definition.
    pub name: &'static str,
    /// Its documentation.
    pub doc: &'static str,
    /// Whether it holds any number of blocks, rather than one.
    pub variadic: bool,
    /// `args(operands)`: the operand field that is passed to the block's arguments. For a variadic
    /// successor it is a list of lists.
    pub args: Option<usize>,
}
