//! Vectors, tensors and memrefs. Their queries are on `Type` itself, because most verifiers ask
//! for a shape or an element without caring which of the three they hold.

use crate::{Attr, Type, TypeKind};

/// A size, stride or offset that is known only at run time, written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// The parts of `vector<4x[8]xf32>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VectorType {
    /// The size of each dimension.
    pub shape: Box<[i64]>,
    /// For each dimension, whether the hardware multiplies its size.
    pub scalable: Box<[bool]>,
    /// The type of each element.
    pub element: Type,
}

/// The parts of `tensor<?x4xf32, #encoding>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TensorType {
    /// The size of each dimension, unless the tensor is unranked.
    pub shape: Option<Box<[i64]>>,
    /// The type of each element.
    pub element: Type,
    /// What a dialect says of how the elements are stored.
    pub encoding: Option<Attr>,
}

/// The parts of `memref<?x4xf32, #layout, #space>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemRefType {
    /// The size of each dimension, unless the memref is unranked.
    pub shape: Option<Box<[i64]>>,
    /// The type of each element.
    pub element: Type,
    /// Where each element lies, unless the rows simply follow each other.
    pub layout: Option<Attr>,
    /// The memory that holds the elements, unless it is the default one.
    pub memory_space: Option<Attr>,
}

impl VectorType {
    pub(super) fn flag_each_dimension(&mut self) {
        if self.scalable.len() != self.shape.len() {
            let mut flags = self.scalable.to_vec();
            flags.resize(self.shape.len(), false);
            self.scalable = flags.into();
        }
    }
}

impl MemRefType {
    pub(super) fn drop_defaults(&mut self) {
        let rank = self.shape.as_ref().map(|shape| shape.len());
        self.layout.take_if(|layout| {
            matches!(layout, Attr::AffineMap(map)
                if map.is_identity() && Some(map.dim_count()) == rank)
        });
        self.memory_space.take_if(|space| space.as_i64() == Some(0));
    }
}

impl Type {
    /// `vector<4x8xf32>`
    pub fn vector(shape: impl AsRef<[i64]>, element: Type) -> Type {
        Type::scalable_vector(shape, [], element)
    }

    /// `vector<4x[8]xf32>`. Dimensions that `scalable` does not reach are fixed.
    pub fn scalable_vector(shape: impl AsRef<[i64]>, scalable: impl AsRef<[bool]>, element: Type) -> Type {
        let (shape, scalable) = (shape.as_ref().into(), scalable.as_ref().into());
        Type::new(TypeKind::Vector(VectorType { shape, scalable, element }))
    }

    /// `tensor<?x4xf32>`
    pub fn tensor(shape: impl AsRef<[i64]>, element: Type) -> Type {
        let shape = Some(shape.as_ref().into());
        Type::new(TypeKind::Tensor(TensorType { shape, element, encoding: None }))
    }

    /// `tensor<*xf32>`
    pub fn unranked_tensor(element: Type) -> Type {
        Type::new(TypeKind::Tensor(TensorType { shape: None, element, encoding: None }))
    }

    /// `memref<?x4xf32>`
    pub fn memref(shape: impl AsRef<[i64]>, element: Type) -> Type {
        let shape = Some(shape.as_ref().into());
        Type::new(TypeKind::MemRef(MemRefType { shape, element, layout: None, memory_space: None }))
    }

    /// `memref<*xf32>`
    pub fn unranked_memref(element: Type) -> Type {
        let memref = MemRefType { shape: None, element, layout: None, memory_space: None };
        Type::new(TypeKind::MemRef(memref))
    }

    fn edited(self, edit: impl FnOnce(&mut TypeKind)) -> Type {
        let mut kind = self.kind().clone();
        edit(&mut kind);
        Type::new(kind)
    }

    /// This tensor with another encoding, or none. Any other type is returned as it is.
    #[must_use]
    pub fn with_encoding(self, encoding: impl Into<Option<Attr>>) -> Type {
        self.edited(|kind| {
            if let TypeKind::Tensor(tensor) = kind {
                tensor.encoding = encoding.into();
            }
        })
    }

    /// This memref with another layout, or none. Any other type is returned as it is.
    #[must_use]
    pub fn with_layout(self, layout: impl Into<Option<Attr>>) -> Type {
        self.edited(|kind| {
            if let TypeKind::MemRef(memref) = kind {
                memref.layout = layout.into();
            }
        })
    }

    /// This memref in another memory space. Any other type is returned as it is.
    #[must_use]
    pub fn with_memory_space(self, space: impl Into<Option<Attr>>) -> Type {
        self.edited(|kind| {
            if let TypeKind::MemRef(memref) = kind {
                memref.memory_space = space.into();
            }
        })
    }

    /// This shaped type with other elements. For a scalar, that is `element` itself.
    #[must_use]
    pub fn with_element(self, element: Type) -> Type {
        match self.element() {
            None => element,
            Some(present) if present == element => self,
            Some(_) => self.edited(|kind| match kind {
                TypeKind::Vector(vector) => vector.element = element,
                TypeKind::Tensor(tensor) => tensor.element = element,
                TypeKind::MemRef(memref) => memref.element = element,
                _ => {}
            }),
        }
    }

    /// This shaped type with another shape and all else kept. A scalar is returned as it is.
    #[must_use]
    pub fn with_shape(self, shape: impl AsRef<[i64]>) -> Type {
        let shape = shape.as_ref().into();
        self.edited(|kind| match kind {
            TypeKind::Vector(vector) => vector.shape = shape,
            TypeKind::Tensor(tensor) => tensor.shape = Some(shape),
            TypeKind::MemRef(memref) => memref.shape = Some(shape),
            _ => {}
        })
    }

    /// Whether this is a vector.
    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self.kind(), TypeKind::Vector(_))
    }

    /// Whether this is a tensor, ranked or not.
    #[inline]
    pub fn is_tensor(self) -> bool {
        matches!(self.kind(), TypeKind::Tensor(_))
    }

    /// Whether this is a memref, ranked or not.
    #[inline]
    pub fn is_memref(self) -> bool {
        matches!(self.kind(), TypeKind::MemRef(_))
    }

    /// Whether this is a vector, a tensor or a memref.
    #[inline]
    pub fn is_shaped(self) -> bool {
        self.element().is_some()
    }

    /// Whether this is a shaped type with a known number of dimensions.
    pub fn is_ranked(self) -> bool {
        self.shape().is_some()
    }

    /// Whether this is a vector with a scalable dimension.
    pub fn is_scalable(self) -> bool {
        self.scalable_dims().contains(&true)
    }

    /// The type of the elements of a shaped type.
    #[inline]
    pub fn element(self) -> Option<Type> {
        match self.kind() {
            TypeKind::Vector(vector) => Some(vector.element),
            TypeKind::Tensor(tensor) => Some(tensor.element),
            TypeKind::MemRef(memref) => Some(memref.element),
            _ => None,
        }
    }

    /// The type of the elements of a shaped type, or else this type.
    #[inline]
    pub fn element_or_self(self) -> Type {
        self.element().unwrap_or(self)
    }

    /// The sizes of a ranked type, which may be [`DYNAMIC`].
    #[inline]
    pub fn shape(self) -> Option<&'static [i64]> {
        match self.kind() {
            TypeKind::Vector(vector) => Some(&vector.shape),
            TypeKind::Tensor(tensor) => tensor.shape.as_deref(),
            TypeKind::MemRef(memref) => memref.shape.as_deref(),
            _ => None,
        }
    }

    /// The number of dimensions of a ranked type.
    #[inline]
    pub fn rank(self) -> Option<usize> {
        self.shape().map(<[i64]>::len)
    }

    /// Whether this is a ranked type with no dynamic size.
    pub fn has_static_shape(self) -> bool {
        self.shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The product of the sizes, if the shape is static and the product fits.
    pub fn element_count(self) -> Option<i64> {
        let shape = self.shape().filter(|shape| shape.iter().all(|&size| size >= 0))?;
        if shape.contains(&0) {
            return Some(0);
        }
        shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size))
    }

    /// How many sizes are [`DYNAMIC`]: none, for a type without a rank.
    pub fn dynamic_dim_count(self) -> usize {
        self.shape().unwrap_or_default().iter().filter(|&&size| size == DYNAMIC).count()
    }

    /// For each dimension of a vector, whether it is scalable. Empty for any other type.
    pub fn scalable_dims(self) -> &'static [bool] {
        match self.kind() {
            TypeKind::Vector(vector) => &vector.scalable,
            _ => &[],
        }
    }

    /// The encoding of a tensor that has one.
    pub fn encoding(self) -> Option<&'static Attr> {
        match self.kind() {
            TypeKind::Tensor(tensor) => tensor.encoding.as_ref(),
            _ => None,
        }
    }

    /// Whether it has no layout, or `strided<[1]>`, which is the identity map written another way.
    pub fn has_identity_layout(self) -> bool {
        match self.layout() {
            Some(Attr::StridedLayout(layout)) => layout.strides() == [1] && layout.offset() == 0,
            other => other.is_none(),
        }
    }

    /// The layout of a memref, unless it is the identity.
    pub fn layout(self) -> Option<&'static Attr> {
        match self.kind() {
            TypeKind::MemRef(memref) => memref.layout.as_ref(),
            _ => None,
        }
    }

    /// The memory space of a memref, unless it is the default one.
    pub fn memory_space(self) -> Option<&'static Attr> {
        match self.kind() {
            TypeKind::MemRef(memref) => memref.memory_space.as_ref(),
            _ => None,
        }
    }

    /// Whether two types could have the same shape at run time. Two scalars do; a scalar and a
    /// shaped type do not.
    pub fn compatible_shapes(self, other: Type) -> bool {
        let agree = |(&a, &b): (&i64, &i64)| a == b || a == DYNAMIC || b == DYNAMIC;
        match (self.shape(), other.shape()) {
            (Some(a), Some(b)) => a.len() == b.len() && a.iter().zip(b).all(agree),
            _ => self.is_shaped() == other.is_shaped(),
        }
    }

    /// The shape that two shapes broadcast to, as in NumPy, if they do. A dynamic size is taken
    /// to be one that fits.
    pub fn broadcast_shapes(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
        let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
        let mut shape = long.to_vec();
        for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
            *size = match (*size, other) {
                (1, size) | (size, 1) => size,
                (DYNAMIC, size) | (size, DYNAMIC) => {
                    if size > 1 {
                        size
                    } else {
                        DYNAMIC
                    }
                }
                (size, other) if size == other => size,
                _ => return None,
            };
        }
        Some(shape)
    }
}
