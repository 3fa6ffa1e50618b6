//! The constraint language, as data. The verifier gives it its meaning.

use super::{DefSchema, EnumSchema, FieldRef, Literal};
use crate::{Attr, Type};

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
    pub const fn contains(self, value: i64) -> bool {
        self.min <= value && value <= self.max
    }
}

/// A condition that the constraint language cannot state.
#[derive(Debug)]
pub struct Predicate<F> {
    /// What it asks for, for messages.
    pub description: &'static str,
    /// The test. It is `None` where its code is not at hand, as in a dialect loaded at run time;
    /// the outcome is then unknown, also under a `!`, and what is unknown is accepted.
    pub test: Option<F>,
}

/// A condition on a type. Each variant gives its spelling in definitions.
#[derive(Debug)]
#[non_exhaustive]
pub enum TypeConstraint {
    /// `any`
    Any,
    /// `i32`, `ui8`, `f32`, `index`, `none`: the builtin scalar type of this spelling.
    Scalar(Type),
    /// `fixed("tensor<4xf32>")`, and scalars that have no constant: the type of this spelling.
    Spelled(&'static str),
    /// `integer`: of any signedness.
    Integer,
    /// `signless`
    Signless,
    /// `signed`
    Signed,
    /// `unsigned`
    Unsigned,
    /// `float`
    Float,
    /// `width(8 | 16..=32)`: an integer or float of such a width. `integer(8)` and `float(32)`
    /// stand for `integer & width(8)` and `float & width(32)`.
    Width(&'static [Bounds]),
    /// `complex(C)`, by its parts.
    Complex(&'static TypeConstraint),
    /// `tensor(C)`, ranked or not, by its elements.
    Tensor(&'static TypeConstraint),
    /// `vector(C)`, of any rank.
    Vector(&'static TypeConstraint),
    /// `memref(C)`, ranked or not.
    MemRef(&'static TypeConstraint),
    /// `shaped(C)`: any of the three.
    Shaped(&'static TypeConstraint),
    /// `like(C)`: `C`, or a vector or tensor of `C`.
    Like(&'static TypeConstraint),
    /// `tuple(C)`, by each member.
    Tuple(&'static TypeConstraint),
    /// `function`
    Function,
    /// `ranked`
    Ranked,
    /// `rank(1 | 3..)`
    Rank(&'static [Bounds]),
    /// `static_shape`
    StaticShape,
    /// `count(4 | 8)`: a static shape with so many elements.
    Count(&'static [Bounds]),
    /// `dim(0, 2 | 4)`: a shape with such a static size in this dimension. `-1` is the last.
    Dim(i64, &'static [Bounds]),
    /// `scalable_dim(0)`: a vector in which this dimension is scalable. `-1` is the last.
    ScalableDim(i64),
    /// `scalable_dims(1)`: a vector with so many scalable dimensions.
    ScalableDims(&'static [Bounds]),
    /// `all_scalable`: a vector with no fixed dimension.
    AllScalable,
    /// `scalable`: a vector with a scalable dimension.
    Scalable,
    /// `strided`: a memref whose layout is strides and an offset.
    Strided,
    /// `identity_layout`
    IdentityLayout,
    /// `Ptr`: a declared type, with any parameters.
    Def(&'static DefSchema),
    /// `fixed(Token)`: the declared type that has no parameters.
    FixedDef(&'static DefSchema),
    /// `fixed(Ptr, 3)`: the declared type with these parameters.
    Instance(&'static DefSchema, &'static [Literal]),
    /// `usually(T)`: any type. Where none is given, builders and formats take the one type `T`.
    Usually(&'static TypeConstraint),
    /// `named("quant")`, `named("quant.uniform")`: a type of this dialect, registered or not, with
    /// this mnemonic if one is given.
    Named(&'static str),
    /// `check(function)`, `implements(Trait)`
    Check(Predicate<fn(Type) -> bool>),
    /// `A | B`
    Or(&'static [TypeConstraint]),
    /// `A & B`
    And(&'static [TypeConstraint]),
    /// `!A`
    Not(&'static TypeConstraint),
}

/// A condition on an attribute. It also says how a plain Rust value is stored.
#[derive(Debug)]
#[non_exhaustive]
pub enum AttrConstraint {
    /// `any`
    Any,
    /// `unit`: a `bool` in Rust, stored by being present.
    Unit,
    /// `bool`
    Bool,
    /// `i64`, `index`, `ui8`, `integer`, `integer(C)`: an integer, by its type.
    Integer(&'static TypeConstraint),
    /// `f32`, `float`, `float(C)`: a float, by its type.
    Float(&'static TypeConstraint),
    /// `string`
    String,
    /// `symbol_name`: a string that is printed as `@name`.
    SymbolName,
    /// `symbol`: a reference with no nested part.
    FlatSymbolRef,
    /// `symbol_ref`
    SymbolRef,
    /// `type`, `type(C)`
    Type(&'static TypeConstraint),
    /// `typed`, `typed(C)`: any attribute that has a type.
    Typed(&'static TypeConstraint),
    /// `array`, `array(A)`
    Array(&'static AttrConstraint),
    /// `dense_array(i64)`: `array<i64: ..>`
    DenseArray(Type),
    /// `elements`, `elements(C)`: dense, sparse or resource elements, by their shaped type.
    Elements(&'static TypeConstraint),
    /// `dense`, `dense(C)`: dense elements, by their shaped type.
    Dense(&'static TypeConstraint),
    /// `dictionary`
    Dictionary,
    /// `affine_map`
    AffineMap,
    /// `integer_set`
    IntegerSet,
    /// `location`
    Location,
    /// `range(0..)`: an integer of such a value.
    Range(&'static [Bounds]),
    /// `power_of_two`
    PowerOfTwo,
    /// `len(2 | 4..)`: an array, dense array or dense elements with so many items.
    Len(&'static [Bounds]),
    /// `each(A)`: one whose items all meet `A`.
    Each(&'static AttrConstraint),
    /// `item(0, A)`: one that has an item at this place, which meets `A`.
    Item(usize, &'static AttrConstraint),
    /// `increasing`, `non_decreasing`: one whose integers are in order.
    Sorted {
        /// Whether equal neighbours are refused.
        strictly: bool,
    },
    /// `one_of("a", "b")`: one of these strings, or of these cases of an enum.
    OneOf(&'static [&'static str]),
    /// `Rounding`: a declared enum or set of flags.
    Enum(&'static EnumSchema),
    /// `Encoding`: a declared attribute.
    Def(&'static DefSchema),
    /// `named("gpu.address_space")`: as for types.
    Named(&'static str),
    /// `check(function)`, `implements(Trait)`
    Check(Predicate<fn(&Attr) -> bool>),
    /// `A | B`
    Or(&'static [AttrConstraint]),
    /// `A & B`
    And(&'static [AttrConstraint]),
    /// `!A`
    Not(&'static AttrConstraint),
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

/// How the type of a field depends on that of another.
///
/// A type attribute stands for the type that it holds, and any other attribute for its own type.
/// If both fields are variadic they have the same length and are related pair by pair. Otherwise
/// each value of one is related to each of the other, so an absent one asks nothing.
#[derive(Debug)]
pub struct Relation {
    /// What is asked.
    pub kind: RelationKind,
    /// The other field: an operand, a result or an attribute.
    pub source: FieldRef,
}

/// What a [`Relation`] asks. The first four decide the type, and so allow inference.
#[derive(Debug)]
#[non_exhaustive]
pub enum RelationKind {
    /// `same(x)`, `type_of(attr)`
    Same,
    /// `element_of(x)`: the element of a shaped type, the part of a complex one, or else itself.
    ElementOf,
    /// `shaped_like(x, i1)`: `x` with this element, or just the element if `x` is not shaped.
    ShapedLike(&'static TypeConstraint),
    /// `derived(x, function)`. The function gives `None` for a type that it has no answer to.
    Derived(Predicate<fn(Type) -> Option<Type>>),
    /// `same_shape(x)`: equal shapes, or neither is shaped.
    SameShape,
    /// `same_element(x)`: equal element types; what is not shaped is its own element.
    SameElement,
    /// `same_rank(x)`
    SameRank,
    /// `same_count(x)`: equal numbers of elements.
    SameCount,
    /// `same_len(xs)`: equal numbers of values, or of an attribute's items.
    SameLen,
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
