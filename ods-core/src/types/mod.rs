//! MLIR's builtin types, interned for the process so that they need no context.
//!
//! Constructors accept anything, since building IR never fails; [`Type::check`] holds the rules.

mod check;
mod float_kind;
mod shaped;
mod strides;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;

pub use check::TensorEncoding;
pub use float_kind::FloatKind;
pub use shaped::{DYNAMIC, MemRefType, TensorType, VectorType};

use crate::intern::Interner;
use crate::{Instance, Name};

/// The type of a value: one pointer, compared by identity.
///
/// Each distinct type, and any attribute inside it, stays in memory until the process ends.
///
/// ```
/// use ods_core::{DYNAMIC, Type};
///
/// let rows = Type::tensor([DYNAMIC, 4], Type::F32);
/// assert_eq!(rows.element(), Some(Type::F32));
/// assert_eq!(rows.with_element(Type::I1), Type::tensor([DYNAMIC, 4], Type::I1));
/// ```
#[derive(Clone, Copy)]
pub struct Type(&'static TypeKind);

/// What a [`Type`] is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// `i32`, `si8`, `ui64`
    Integer(IntegerType),
    /// `index`
    Index,
    /// `f32`, `bf16`
    Float(FloatKind),
    /// `none`
    None,
    /// `complex<f32>`
    Complex(Type),
    /// `tuple<i32, f32>`
    Tuple(Box<[Type]>),
    /// `(i32) -> f32`
    Function(FunctionType),
    /// The signature of a graph, which MLIR prints like that of a function.
    Graph(FunctionType),
    /// `vector<4x[8]xf32>`
    Vector(VectorType),
    /// `tensor<?x4xf32>`, `tensor<*xf32>`
    Tensor(TensorType),
    /// `memref<?x4xf32>`, `memref<*xf32>`
    MemRef(MemRefType),
    /// A type of a dialect that is not registered.
    Opaque(OpaqueType),
    /// A type that a dialect defines.
    Dialect(Instance),
}

/// The width and signedness of an integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntegerType {
    /// The number of bits.
    pub width: u32,
    /// How the bits are read.
    pub signedness: Signedness,
}

impl IntegerType {
    /// The widest integer type that MLIR allows.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;
}

/// Whether an integer type says how its bits are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// What a function takes and returns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    /// The types of the parameters.
    pub inputs: Box<[Type]>,
    /// The types of the results.
    pub results: Box<[Type]>,
}

impl FunctionType {
    /// The types of the parameters.
    pub fn inputs(&self) -> &[Type] {
        &self.inputs
    }

    /// The types of the results.
    pub fn results(&self) -> &[Type] {
        &self.results
    }
}

/// The text of a type whose dialect is not registered.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueType {
    /// `d` in `!d.name<1>`.
    pub dialect: Name,
    /// `name<1>` in `!d.name<1>` and in `!d<name<1>>`.
    pub body: Box<str>,
}

// Scalars in common use are in static tables, so that making one takes no lock.
const TABLED_WIDTHS: usize = 65;
static INTEGERS: [[TypeKind; TABLED_WIDTHS]; 3] =
    [integer_table(Signedness::Signless), integer_table(Signedness::Signed), integer_table(Signedness::Unsigned)];
static FLOATS: [TypeKind; FloatKind::ALL.len()] = float_table();
static INDEX: TypeKind = TypeKind::Index;
static NONE: TypeKind = TypeKind::None;
static OTHERS: Interner<&'static TypeKind> = Interner::new();

/// Most signatures repeat, and interning one would first copy its lists to the heap. So each thread keeps the latest.
fn function_type(inputs: &[Type], results: &[Type]) -> Type {
    const SLOTS: usize = 64;
    thread_local!(static RECENT: [Cell<Option<Type>>; SLOTS] = const { [const { Cell::new(None) }; SLOTS] });
    let slot = FxBuildHasher.hash_one((inputs, results)) as usize % SLOTS;
    let is_wanted = |ty: &Type| ty.as_function().is_some_and(|it| it.inputs() == inputs && it.results() == results);
    RECENT.with(|recent| {
        let new = || Type::new(TypeKind::Function(FunctionType { inputs: inputs.into(), results: results.into() }));
        let ty = recent[slot].get().filter(is_wanted).unwrap_or_else(new);
        recent[slot].set(Some(ty));
        ty
    })
}

const fn integer_table(signedness: Signedness) -> [TypeKind; TABLED_WIDTHS] {
    let mut table = [const { TypeKind::None }; TABLED_WIDTHS];
    let mut width = 0;
    while (width as usize) < TABLED_WIDTHS {
        fill(&mut table[width as usize], TypeKind::Integer(IntegerType { width, signedness }));
        width += 1;
    }
    table
}

const fn float_table() -> [TypeKind; FloatKind::ALL.len()] {
    let mut table = [const { TypeKind::None }; FloatKind::ALL.len()];
    let mut index = 0;
    while index < table.len() {
        let kind = FloatKind::ALL[index];
        fill(&mut table[kind as usize], TypeKind::Float(kind));
        index += 1;
    }
    table
}

/// An assignment, without the drop that a constant function cannot run.
const fn fill(slot: &mut TypeKind, kind: TypeKind) {
    std::mem::forget(std::mem::replace(slot, kind));
}

impl Type {
    /// `i1`, the type of a boolean.
    pub const I1: Type = Type(&INTEGERS[0][1]);
    /// `i8`
    pub const I8: Type = Type(&INTEGERS[0][8]);
    /// `i16`
    pub const I16: Type = Type(&INTEGERS[0][16]);
    /// `i32`
    pub const I32: Type = Type(&INTEGERS[0][32]);
    /// `i64`
    pub const I64: Type = Type(&INTEGERS[0][64]);
    /// `index`
    pub const INDEX: Type = Type(&INDEX);
    /// `f16`
    pub const F16: Type = Type::float(FloatKind::F16);
    /// `bf16`
    pub const BF16: Type = Type::float(FloatKind::BF16);
    /// `f32`
    pub const F32: Type = Type::float(FloatKind::F32);
    /// `f64`
    pub const F64: Type = Type::float(FloatKind::F64);
    /// `none`
    pub const NONE: Type = Type(&NONE);

    /// The type made of these parts. As in MLIR, a memref loses an identity layout and memory
    /// space 0, since those are the defaults.
    pub fn new(mut kind: TypeKind) -> Type {
        match &mut kind {
            TypeKind::Integer(ty) if (ty.width as usize) < TABLED_WIDTHS => {
                return Type(&INTEGERS[ty.signedness as usize][ty.width as usize]);
            }
            TypeKind::Float(kind) => return Type::float(*kind),
            TypeKind::Index => return Type::INDEX,
            TypeKind::None => return Type::NONE,
            TypeKind::Vector(vector) => vector.flag_each_dimension(),
            TypeKind::MemRef(memref) => memref.drop_defaults(),
            _ => {}
        }
        Type(OTHERS.intern::<TypeKind, _>(kind, |kind| Box::leak(Box::new(kind))))
    }

    /// What the type is made of.
    #[inline]
    pub const fn kind(self) -> &'static TypeKind {
        self.0
    }

    /// A signless integer: `i32`.
    pub fn integer(width: u32) -> Type {
        Type::integer_with(width, Signedness::Signless)
    }

    /// A signed integer: `si32`.
    pub fn signed(width: u32) -> Type {
        Type::integer_with(width, Signedness::Signed)
    }

    /// An unsigned integer: `ui32`.
    pub fn unsigned(width: u32) -> Type {
        Type::integer_with(width, Signedness::Unsigned)
    }

    /// An integer of any signedness.
    #[inline]
    pub fn integer_with(width: u32, signedness: Signedness) -> Type {
        match INTEGERS[signedness as usize].get(width as usize) {
            Some(kind) => Type(kind),
            None => Type::new(TypeKind::Integer(IntegerType { width, signedness })),
        }
    }

    /// A floating-point type.
    #[inline]
    pub const fn float(kind: FloatKind) -> Type {
        Type(&FLOATS[kind as usize])
    }

    /// A complex number whose two parts have this type.
    pub fn complex(part: Type) -> Type {
        Type::new(TypeKind::Complex(part))
    }

    /// `tuple<i32, f32>`
    pub fn tuple(types: impl IntoIterator<Item = Type>) -> Type {
        Type::new(TypeKind::Tuple(types.into_iter().collect()))
    }

    /// `(i32) -> f32`
    pub fn function(inputs: impl Into<crate::Types>, results: impl Into<crate::Types>) -> Type {
        function_type(&inputs.into(), &results.into())
    }

    /// A type of a dialect that is not registered: `!dialect<body>`.
    pub fn opaque(dialect: impl Into<Name>, body: impl Into<Box<str>>) -> Type {
        Type::new(TypeKind::Opaque(OpaqueType { dialect: dialect.into(), body: body.into() }))
    }

    /// A type that a dialect defines.
    pub fn dialect(instance: Instance) -> Type {
        Type::new(TypeKind::Dialect(instance))
    }

    /// The width and signedness, if this is an integer type. `index` is not one.
    #[inline]
    pub fn as_integer(self) -> Option<IntegerType> {
        match self.0 {
            TypeKind::Integer(ty) => Some(*ty),
            _ => None,
        }
    }

    /// The format, if this is a floating-point type.
    #[inline]
    pub fn as_float(self) -> Option<FloatKind> {
        match self.0 {
            TypeKind::Float(kind) => Some(*kind),
            _ => None,
        }
    }

    /// The inputs and results, if this is a function type.
    pub fn as_function(self) -> Option<&'static FunctionType> {
        match self.0 {
            TypeKind::Function(function) => Some(function),
            _ => None,
        }
    }

    /// The members, if this is a tuple.
    pub fn as_tuple(self) -> Option<&'static [Type]> {
        match self.0 {
            TypeKind::Tuple(types) => Some(types),
            _ => None,
        }
    }

    /// The definition and parameters, if a registered dialect defines this type.
    pub fn as_dialect(self) -> Option<&'static Instance> {
        match self.0 {
            TypeKind::Dialect(instance) => Some(instance),
            _ => None,
        }
    }

    /// The type of each part, if this is a complex number.
    pub fn complex_part(self) -> Option<Type> {
        match self.0 {
            TypeKind::Complex(part) => Some(*part),
            _ => None,
        }
    }

    /// The number of bits of an integer or a float. `index` has none.
    #[inline]
    pub fn width(self) -> Option<u32> {
        match self.0 {
            TypeKind::Integer(ty) => Some(ty.width),
            TypeKind::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// The signedness, if this is an integer type.
    #[inline]
    pub fn signedness(self) -> Option<Signedness> {
        self.as_integer().map(|ty| ty.signedness)
    }

    /// Whether this is an integer type of any signedness. `index` is not one.
    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self.0, TypeKind::Integer(_))
    }

    /// Whether this is an integer like `i32`.
    #[inline]
    pub fn is_signless(self) -> bool {
        self.signedness() == Some(Signedness::Signless)
    }

    /// Whether this is an integer like `si32`.
    #[inline]
    pub fn is_signed(self) -> bool {
        self.signedness() == Some(Signedness::Signed)
    }

    /// Whether this is an integer like `ui32`.
    #[inline]
    pub fn is_unsigned(self) -> bool {
        self.signedness() == Some(Signedness::Unsigned)
    }

    /// Whether this is `index`.
    #[inline]
    pub fn is_index(self) -> bool {
        self == Type::INDEX
    }

    /// Whether this is an integer type or `index`.
    #[inline]
    pub fn is_integer_or_index(self) -> bool {
        matches!(self.0, TypeKind::Integer(_) | TypeKind::Index)
    }

    /// Whether this is a floating-point type.
    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self.0, TypeKind::Float(_))
    }

    /// Whether this is a complex number.
    pub fn is_complex(self) -> bool {
        matches!(self.0, TypeKind::Complex(_))
    }

    /// Whether this is a tuple.
    pub fn is_tuple(self) -> bool {
        matches!(self.0, TypeKind::Tuple(_))
    }

    /// Whether this is a function type.
    pub fn is_function(self) -> bool {
        matches!(self.0, TypeKind::Function(_))
    }

    /// Whether this type belongs to a dialect that is not registered.
    pub fn is_opaque(self) -> bool {
        matches!(self.0, TypeKind::Opaque(_))
    }
}

impl From<FloatKind> for Type {
    fn from(kind: FloatKind) -> Type {
        Type::float(kind)
    }
}

impl PartialEq for Type {
    #[inline]
    fn eq(&self, other: &Type) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Type {}

impl Hash for Type {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}
