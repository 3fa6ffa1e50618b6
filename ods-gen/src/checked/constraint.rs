//! Checked constraints and relations.

use proc_macro2::TokenStream;

use super::{FieldRef, Literal, Ref};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: i64,
    pub max: i64,
}

#[derive(Clone, Debug)]
pub struct Predicate {
    pub description: String,
    /// An expression for the function. `unchecked("..")` has none.
    pub test: Option<TokenStream>,
}

#[derive(Clone, Debug)]
pub enum TypeConstraint {
    Any,
    /// A builtin scalar, by its spelling: `i32`, `f8E5M2`, `index`.
    Scalar(String),
    Spelled(String),
    Integer,
    Signless,
    Signed,
    Unsigned,
    Float,
    Width(Vec<Bounds>),
    Complex(Box<Self>),
    Tensor(Box<Self>),
    Vector(Box<Self>),
    MemRef(Box<Self>),
    Shaped(Box<Self>),
    Like(Box<Self>),
    Tuple(Box<Self>),
    Function,
    Ranked,
    Rank(Vec<Bounds>),
    StaticShape,
    Count(Vec<Bounds>),
    Dim(i64, Vec<Bounds>),
    ScalableDim(i64),
    ScalableDims(Vec<Bounds>),
    AllScalable,
    Scalable,
    Strided,
    IdentityLayout,
    Def(Ref),
    FixedDef(Ref),
    Instance(Ref, Vec<Literal>),
    Usually(Box<Self>),
    Named(String),
    Check(Predicate),
    /// `implements(Trait)`
    Implements(Predicate),
    /// A Rust constant that holds a constraint.
    Constant(TokenStream),
    Or(Vec<Self>),
    And(Vec<Self>),
    Not(Box<Self>),
}

impl TypeConstraint {
    /// Adds the declared items that it names.
    pub fn references<'a>(&'a self, found: &mut Vec<&'a Ref>) {
        match self {
            Self::Def(reference) | Self::FixedDef(reference) | Self::Instance(reference, _) => found.push(reference),
            Self::Complex(inner) | Self::Tensor(inner) | Self::Vector(inner) | Self::MemRef(inner) => {
                inner.references(found)
            }
            Self::Usually(inner) | Self::Shaped(inner) | Self::Like(inner) | Self::Tuple(inner) | Self::Not(inner) => {
                inner.references(found)
            }
            Self::Or(parts) | Self::And(parts) => parts.iter().for_each(|part| part.references(found)),
            _ => {}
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

#[derive(Clone, Debug)]
pub enum AttrConstraint {
    Any,
    Unit,
    Bool,
    Integer(TypeConstraint),
    Float(TypeConstraint),
    String,
    SymbolName,
    FlatSymbolRef,
    SymbolRef,
    Type(TypeConstraint),
    Typed(TypeConstraint),
    Array(Box<Self>),
    /// By the spelling of the element type: `i1`, `i8`, `i16`, `i32`, `i64`, `f32` or `f64`.
    DenseArray(String),
    Elements(TypeConstraint),
    Dense(TypeConstraint),
    Dictionary,
    AffineMap,
    IntegerSet,
    Location,
    Range(Vec<Bounds>),
    PowerOfTwo,
    Len(Vec<Bounds>),
    Each(Box<Self>),
    Item(usize, Box<Self>),
    Sorted {
        strictly: bool,
    },
    OneOf(Vec<String>),
    /// A declared enum, attribute or type, or in a derive any Rust type that is an `AttrValue`.
    Declared(Ref),
    /// A declared set of flags.
    Flags(Ref),
    Named(String),
    Check(Predicate),
    /// `implements(Trait)`
    Implements(Predicate),
    /// A Rust constant that holds a constraint.
    Constant(TokenStream),
    Or(Vec<Self>),
    And(Vec<Self>),
    Not(Box<Self>),
}

impl AttrConstraint {
    /// Adds the declared items that it names.
    pub fn references<'a>(&'a self, found: &mut Vec<&'a Ref>) {
        match self {
            Self::Declared(reference) | Self::Flags(reference) => found.push(reference),
            Self::Type(ty) | Self::Typed(ty) | Self::Elements(ty) | Self::Dense(ty) => ty.references(found),
            Self::Array(inner) | Self::Each(inner) | Self::Item(_, inner) | Self::Not(inner) => inner.references(found),
            Self::Or(parts) | Self::And(parts) => parts.iter().for_each(|part| part.references(found)),
            _ => {}
        }
    }

    /// The part that says what kind of attribute this is: `i32` in `i32 & range(0..)`.
    pub fn storage(&self) -> &Self {
        match self {
            Self::And(parts) => parts.first().map_or(self, Self::storage),
            _ => self,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Relation {
    pub kind: RelationKind,
    pub source: FieldRef,
}

#[derive(Clone, Debug)]
pub enum RelationKind {
    Same,
    ElementOf,
    ShapedLike(TypeConstraint),
    Derived(Predicate),
    SameShape,
    SameElement,
    SameRank,
    SameCount,
    SameLen,
}

impl RelationKind {
    /// Whether the type follows from that of the source.
    pub fn decides_type(&self) -> bool {
        match self {
            Self::Same | Self::ElementOf | Self::ShapedLike(_) => true,
            Self::Derived(function) => function.test.is_some(),
            _ => false,
        }
    }
}
