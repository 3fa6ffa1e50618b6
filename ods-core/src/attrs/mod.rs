//! MLIR's builtin attributes, as plain values.
//!
//! MLIR interns every attribute and so never frees a constant. Here small ones are inline and
//! large ones are shared, and freed with their last user.

mod collections;
mod dense;
mod dense_array;
mod dialect;
mod float;
mod integer;
mod layout;
mod references;
mod resource;
mod scalar;
mod sparse;
mod string;
#[cfg(test)]
mod tests;
mod walk;

pub use collections::{ArrayAttr, DictionaryAttr};
pub use dense::DenseElementsAttr;
pub use dense_array::DenseArrayAttr;
pub use dialect::{EnumAttr, Instance, OpaqueAttr};
pub use float::FloatAttr;
pub use integer::IntegerAttr;
pub use layout::StridedLayoutAttr;
pub use references::{DistinctAttr, SymbolRefAttr};
pub use resource::{Blob, DenseResourceAttr, Resource};
pub use sparse::SparseElementsAttr;
pub use string::StringAttr;
pub use walk::Part;

use crate::{AffineMap, Check, IntegerSet, Location, Type, bail};

/// Constant data on an op or in a type. Cloning is cheap, and floats compare by their bits.
///
/// ```
/// use ods_core::{Attr, Type};
///
/// let byte = Attr::int(Type::I8, 255);
/// assert_eq!(byte.as_i64(), Some(-1));
/// assert_eq!(Attr::from("name").as_str(), Some("name"));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attr {
    /// `unit`, whose presence is all it says.
    Unit,
    /// `42 : i32`. `true` and `false` are integers of type `i1`.
    Integer(IntegerAttr),
    /// `1.5 : f32`
    Float(FloatAttr),
    /// `"text"`
    String(StringAttr),
    /// `f32`
    Type(Type),
    /// `[1, "two"]`
    Array(ArrayAttr),
    /// `{key = 1}`
    Dictionary(DictionaryAttr),
    /// `array<i32: 1, 2>`
    DenseArray(DenseArrayAttr),
    /// `dense<[1, 2]> : tensor<2xi32>`
    DenseElements(DenseElementsAttr),
    /// `sparse<[[0]], [1]> : tensor<2xi32>`
    SparseElements(SparseElementsAttr),
    /// `dense_resource<weights> : tensor<2xi32>`
    DenseResource(DenseResourceAttr),
    /// `@module::@function`
    SymbolRef(SymbolRefAttr),
    /// `affine_map<(d0) -> (d0 + 1)>`
    AffineMap(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`
    IntegerSet(IntegerSet),
    /// `strided<[4, 1], offset: ?>`
    StridedLayout(StridedLayoutAttr),
    /// `loc("file":1:2)`
    Location(Location),
    /// `distinct[0]<42>`
    Distinct(DistinctAttr),
    /// An attribute of a dialect that is not registered.
    Opaque(OpaqueAttr),
    /// A case, or a set of flags, of an enum that a dialect defines.
    Enum(EnumAttr),
    /// An attribute that a dialect defines.
    Dialect(Instance),
}

macro_rules! payloads {
    ($($variant:ident($payload:ty) $($getter:ident)?,)*) => {$(
        impl From<$payload> for Attr {
            #[inline]
            fn from(payload: $payload) -> Attr {
                Attr::$variant(payload)
            }
        }

        $(impl Attr {
            #[doc = concat!("The payload, if this is an [`Attr::", stringify!($variant), "`].")]
            #[inline]
            pub fn $getter(&self) -> Option<&$payload> {
                match self {
                    Attr::$variant(payload) => Some(payload),
                    _ => None,
                }
            }
        })?
    )*};
}

payloads! {
    Integer(IntegerAttr) as_integer,
    Float(FloatAttr) as_float,
    String(StringAttr),
    Type(Type),
    Array(ArrayAttr),
    Dictionary(DictionaryAttr) as_dictionary,
    DenseArray(DenseArrayAttr) as_dense_array,
    DenseElements(DenseElementsAttr) as_dense_elements,
    SparseElements(SparseElementsAttr),
    DenseResource(DenseResourceAttr),
    SymbolRef(SymbolRefAttr) as_symbol_ref,
    AffineMap(AffineMap) as_affine_map,
    IntegerSet(IntegerSet),
    StridedLayout(StridedLayoutAttr),
    Location(Location),
    Distinct(DistinctAttr),
    Opaque(OpaqueAttr),
    Enum(EnumAttr),
    Dialect(Instance) as_dialect,
}

impl Attr {
    /// An integer, cut to the width of its type.
    #[inline]
    pub fn int(ty: Type, value: i64) -> Attr {
        Attr::Integer(IntegerAttr::new(ty, value))
    }

    /// The float of this type that is nearest to `value`.
    pub fn float(ty: Type, value: f64) -> Attr {
        Attr::Float(FloatAttr::new(ty, value))
    }

    /// An array of attributes.
    pub fn array(items: impl IntoIterator<Item = impl Into<Attr>>) -> Attr {
        Attr::Array(items.into_iter().map(Into::into).collect())
    }

    /// The type of the value that the attribute stands for, if it stands for one. As in MLIR, a
    /// string or an unregistered attribute that was given no type has the type `none`.
    pub fn ty(&self) -> Option<Type> {
        match self {
            Attr::Integer(attr) => Some(attr.ty()),
            Attr::Float(attr) => Some(attr.ty()),
            Attr::String(attr) => Some(attr.ty().unwrap_or(Type::NONE)),
            Attr::DenseElements(attr) => Some(attr.ty()),
            Attr::SparseElements(attr) => Some(attr.ty()),
            Attr::DenseResource(attr) => Some(attr.ty()),
            Attr::Opaque(attr) => Some(attr.ty().unwrap_or(Type::NONE)),
            Attr::Dialect(attr) => attr.params().get(attr.schema().self_type?)?.as_ref()?.as_type(),
            _ => None,
        }
    }

    /// The value of an integer that fits: see [`IntegerAttr::to_i64`].
    #[inline]
    pub fn as_i64(&self) -> Option<i64> {
        self.as_integer()?.to_i64()
    }

    /// The value of a float, rounded if it is wider than an `f64`.
    pub fn as_f64(&self) -> Option<f64> {
        self.as_float().map(FloatAttr::to_f64)
    }

    /// The value of `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        self.as_integer().filter(|int| int.ty() == Type::I1).map(|int| !int.is_zero())
    }

    /// The text of a string that is UTF-8.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Attr::String(string) => string.as_str(),
            _ => None,
        }
    }

    /// The type that a type attribute holds.
    pub fn as_type(&self) -> Option<Type> {
        match self {
            Attr::Type(ty) => Some(*ty),
            _ => None,
        }
    }

    /// The items of an array.
    pub fn as_array(&self) -> Option<&[Attr]> {
        match self {
            Attr::Array(array) => Some(array),
            _ => None,
        }
    }

    /// Says why MLIR would refuse this attribute. Its parts are taken to be valid.
    pub fn check(&self) -> Check {
        match self {
            Attr::Integer(int) if !int.ty().is_integer_or_index() => {
                bail!("an integer needs an integer or index type, found `{}`", int.ty())
            }
            Attr::Float(float) if !float.ty().is_float() => {
                bail!("a float needs a floating-point type, found `{}`", float.ty())
            }
            Attr::DenseArray(array) => DenseArrayAttr::check_element_type(array.element_type()),
            Attr::DenseResource(resource) if !resource.ty().is_shaped() => {
                bail!("`dense_resource` needs a shaped type, found `{}`", resource.ty())
            }
            Attr::AffineMap(map) => map.check(),
            Attr::IntegerSet(set) => set.check(),
            _ => Ok(()),
        }
    }
}

impl From<bool> for Attr {
    fn from(value: bool) -> Attr {
        Attr::int(Type::I1, value.into())
    }
}

impl From<i64> for Attr {
    fn from(value: i64) -> Attr {
        Attr::int(Type::I64, value)
    }
}

impl From<f64> for Attr {
    fn from(value: f64) -> Attr {
        Attr::float(Type::F64, value)
    }
}

impl From<&str> for Attr {
    fn from(text: &str) -> Attr {
        Attr::String(text.into())
    }
}

impl From<String> for Attr {
    fn from(text: String) -> Attr {
        Attr::String(text.into())
    }
}

impl From<Vec<Attr>> for Attr {
    fn from(items: Vec<Attr>) -> Attr {
        Attr::Array(items.into())
    }
}
