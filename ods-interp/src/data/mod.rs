//! The values that programs compute with.

mod cells;
mod display;
mod function;
mod layout;
pub(crate) mod memory;
mod memref;
mod packed;
mod sparse;
mod tensor;

use std::any::Any;
use std::rc::Rc;

use ods_core::prelude::*;
use ods_dialects::arith::IntoConstant;
use ods_dialects::compute::word;
use ods_dialects::sparse_tensor::{Encoding, is_sparse};
use ods_dialects::tosa::storage_type;

pub(crate) use cells::Cells;
pub use function::Function;
pub(crate) use layout::{Layout, Points, Shape, describe, element_count, shape_of};
pub use memref::MemRef;
pub use sparse::SparseTensor;
pub(crate) use sparse::{Entries, Entry, Format, Level, Storage, is_nonzero};
pub(crate) use tensor::Home;
pub use tensor::Tensor;

/// A value at run time. Cloning is cheap. `Display` shows it as `vector.print` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Datum {
    /// What a place holds that nothing was written to, if its type has no zero.
    #[default]
    Undefined,
    /// An integer or a float, or an array of two for a complex number.
    Scalar(Attr),
    /// A dense tensor, or a vector.
    Tensor(Tensor),
    /// A tensor that has a sparse encoding.
    Sparse(SparseTensor),
    /// A view of a buffer.
    MemRef(MemRef),
    /// A function of the module.
    Function(Function),
    /// A value of any other type, such as one of your dialect.
    Other(Rc<dyn Any>),
}

impl Datum {
    /// Wraps a value of your own.
    pub fn other(value: impl Any) -> Self {
        Self::Other(Rc::new(value))
    }

    /// The zero of a number, or of a vector or tensor of static shape. For another type it is `Undefined`.
    pub fn zero(ty: Type) -> Result<Self, Diagnostic> {
        let number = |ty: Type| if ty.is_float() { Attr::float(ty, 0.0) } else { Attr::int(ty, 0) };
        Ok(match (ty.complex_part(), ty.shape()) {
            (Some(part), _) => Attr::array([number(part), number(part)]).into(),
            _ if word::width(ty).is_some() => number(ty).into(),
            (_, Some(shape)) if ty.has_static_shape() && !ty.is_memref() => {
                Tensor::zeroed(&shape_of(shape.iter().copied())?, ty.element_or_self())?.into()
            }
            _ => Self::Undefined,
        })
    }

    /// The number, if it is one.
    pub fn as_scalar(&self) -> Option<&Attr> {
        if let Self::Scalar(scalar) = self { Some(scalar) } else { None }
    }

    /// The integer, if it is one that fits. A signless one reads as signed, except that `true` is 1.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_scalar()?.as_i64()
    }

    /// The float, if it is one.
    pub fn as_f64(&self) -> Option<f64> {
        self.as_scalar()?.as_f64()
    }

    /// The tensor or vector, if it is one.
    pub fn as_tensor(&self) -> Option<&Tensor> {
        if let Self::Tensor(tensor) = self { Some(tensor) } else { None }
    }

    /// The sparse tensor, if it is one.
    pub fn as_sparse(&self) -> Option<&SparseTensor> {
        if let Self::Sparse(tensor) = self { Some(tensor) } else { None }
    }

    /// The view of a buffer, if it is one.
    pub fn as_memref(&self) -> Option<&MemRef> {
        if let Self::MemRef(memref) = self { Some(memref) } else { None }
    }

    /// The value that [`other`](Self::other) wrapped, if it is a `T`.
    pub fn as_other<T: Any>(&self) -> Option<&T> {
        if let Self::Other(value) = self { value.downcast_ref() } else { None }
    }

    /// Checks that it can be a value of type `ty`.
    pub(crate) fn check(&self, ty: Type) -> Check {
        let has_element = |element| element == ty.element_or_self() || element == storage_type(ty.element_or_self());
        let has_shape = |shape: &[usize], element| has_element(element) && layout::fits(shape, ty);
        let fits = match self {
            Self::Scalar(Attr::Array(parts)) if ty.is_complex() => {
                parts.len() == 2 && parts.iter().all(|part| part.ty() == ty.complex_part())
            }
            Self::Scalar(number @ (Attr::Integer(_) | Attr::Float(_))) => number.ty() == Some(ty),
            Self::Tensor(tensor) => {
                (ty.is_tensor() && !is_sparse(ty) || ty.is_vector()) && has_shape(tensor.shape(), tensor.element_type())
            }
            Self::Sparse(tensor) => {
                Encoding::of(ty).as_ref() == Some(tensor.encoding()) && has_shape(tensor.shape(), tensor.element_type())
            }
            Self::MemRef(memref) => ty.is_memref() && has_shape(memref.shape(), memref.element_type()),
            Self::Function(_) => ty.is_function(),
            _ => word::width(ty).is_none() && !ty.is_complex(),
        };
        ensure!(fits, "expected a value of type {ty}, found {}", self.kind());
        Ok(())
    }

    /// What it is, for messages.
    pub(crate) fn kind(&self) -> String {
        match self {
            Self::Undefined => "an undefined value".into(),
            Self::Scalar(scalar) => format!("`{scalar}`"),
            Self::Tensor(tensor) => format!("a {}", tensor.ty()),
            Self::Sparse(tensor) => format!("a {}", tensor.ty()),
            Self::MemRef(memref) => format!("a buffer of {} of {}", describe(memref.shape()), memref.element_type()),
            Self::Function(_) => "a function".into(),
            Self::Other(_) => "a value of another kind".into(),
        }
    }
}

macro_rules! conversions {
    ($($from:ty => $convert:expr,)*) => {$(
        impl From<$from> for Datum {
            #[inline]
            fn from(value: $from) -> Self {
                $convert(value)
            }
        }
    )*};
}

fn scalar(number: impl IntoConstant) -> Datum {
    Datum::Scalar(number.into_constant())
}

conversions! {
    Attr => Datum::Scalar,
    Tensor => Datum::Tensor,
    SparseTensor => Datum::Sparse,
    MemRef => Datum::MemRef,
    Function => Datum::Function,
    bool => scalar,
    i8 => scalar,
    i16 => scalar,
    i32 => scalar,
    i64 => scalar,
    usize => scalar,
    f32 => scalar,
    f64 => scalar,
}
