//! The fields of an op, and the parameters of a type or an attribute.

use super::{AttrConstraint, Bounds, Effects, Relation, TypeConstraint};

/// A field of an op, by its place among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldRef {
    /// An index into [`OpSchema::operands`](super::OpSchema::operands).
    Operand(usize),
    /// An index into [`OpSchema::results`](super::OpSchema::results).
    Result(usize),
    /// An index into [`OpSchema::attrs`](super::OpSchema::attrs).
    Attr(usize),
    /// An index into [`OpSchema::regions`](super::OpSchema::regions).
    Region(usize),
    /// An index into [`OpSchema::successors`](super::OpSchema::successors).
    Successor(usize),
}

/// How many values a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arity {
    /// Exactly one.
    Single,
    /// One or none.
    Optional,
    /// Any number.
    Variadic,
    /// A list of lists.
    Nested {
        /// The attribute field, an `array<i32>`, that holds the lengths of the inner lists.
        sizes: usize,
    },
}

/// How the text of an op tells which of its operands, or results, belong to which field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sizing {
    /// All fields are single.
    Fixed,
    /// The fields that are not single share the rest equally. Usually there is just one.
    Shared,
    /// `operandSegmentSizes` or `resultSegmentSizes` gives the size of each field.
    Segments,
}

/// Where a builder gets the type of a result from.
#[derive(Debug)]
#[non_exhaustive]
pub enum Inference {
    /// From the caller.
    Given,
    /// From the constraint, which allows one type.
    Fixed,
    /// From an operand, an attribute, or a result that is not itself inferred in a cycle.
    From(Relation),
    /// From [`Hooks::infer`](super::Hooks::infer).
    Hook,
}

/// A field of operands or results.
#[derive(Debug)]
pub struct ValueField {
    /// Its name in the definition. It is empty for an unnamed field.
    pub name: &'static str,
    /// Its documentation.
    pub doc: &'static str,
    /// How many values it holds.
    pub arity: Arity,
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
        constraint: &TypeConstraint::Any,
        relations: &[],
        inference: Inference::Given,
        effects: Effects::NONE,
        hint: "",
    };
}

/// A value written in a definition. The constraint of its field says what attribute it is.
#[derive(Debug)]
#[non_exhaustive]
pub enum Literal {
    /// `true`
    Bool(bool),
    /// `3`
    Int(i64),
    /// `0.5`
    Float(f64),
    /// `"text"`, or the case of an enum by its keyword or its name in Rust.
    Str(&'static str),
    /// `[1, 2]`, or a set of flags.
    List(&'static [Literal]),
    /// `attr("dense<1> : tensor<2xi64>")`: a builtin attribute in MLIR's syntax.
    Spelled(&'static str),
    /// `make(f)`: what a Rust function returns.
    Made(fn() -> crate::Attr),
}

/// Whether an attribute may be left out.
#[derive(Debug)]
#[non_exhaustive]
pub enum Presence {
    /// It may not.
    Required,
    /// It may. Unit attributes are optional.
    Optional,
    /// `default = ..`: it then has this value, which the generic form shows.
    Default(Literal),
    /// `fallback = ..`: it then stays out of the IR's text, and its getter gives this value.
    Fallback(Literal),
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
}

impl AttrField {
    #[doc(hidden)]
    pub const EMPTY: Self =
        Self { name: "", doc: "", constraint: &AttrConstraint::Any, presence: Presence::Required, property: false };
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
