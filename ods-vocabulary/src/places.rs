//! Indices, counts and kinds: plain data that is the same in the model and in a schema.

/// An inclusive range of integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The least value, or `i64::MIN` for no limit.
    pub min: i64,
    /// The greatest value, or `i64::MAX` for no limit.
    pub max: i64,
}

impl Bounds {
    /// Whether `value` is in the range.
    #[inline]
    pub const fn contains(self, value: i64) -> bool {
        self.min <= value && value <= self.max
    }
}

/// A field of an op, by its place among those of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FieldRef {
    /// An index into `OpSchema::operands`.
    Operand(usize),
    /// An index into `OpSchema::results`.
    Result(usize),
    /// An index into `OpSchema::attrs`.
    Attr(usize),
    /// An index into `OpSchema::regions`.
    Region(usize),
    /// An index into `OpSchema::successors`.
    Successor(usize),
}

/// How many values a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
pub enum Sizing {
    /// All fields are single.
    Fixed,
    /// The fields that are not single share the rest equally. Usually there is just one.
    Shared,
    /// `operandSegmentSizes` or `resultSegmentSizes` gives the size of each field.
    Segments,
}

/// Some of an op's fields of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Select {
    /// The field at this index.
    Field(usize),
    /// All of them, end to end.
    All,
}

/// The values whose types a directive stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    /// Operands.
    Operands(Select),
    /// Results.
    Results(Select),
}

/// Whether a definition declares a type or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefKind {
    /// `!dialect.name`
    Type,
    /// `#dialect.name`
    Attr,
}
