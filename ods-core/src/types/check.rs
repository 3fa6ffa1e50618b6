//! MLIR's rules for builtin types.
//!
//! Where MLIR asks whether a dialect's type or attribute implements an interface, the answer here
//! is yes: the dialect may be one that we have never seen.

use crate::{Attr, Check, DYNAMIC, IntegerType, MemRefType, TensorType, Type, TypeKind, VectorType, bail};

/// The interface of an attribute that only some tensors may have as their encoding.
pub trait TensorEncoding {
    /// Checks a tensor of this shape and element type. The attribute itself may not be verified yet.
    fn verify_tensor(&self, shape: &[i64], element: Type) -> Check;
}

impl Type {
    /// Says why MLIR would refuse this type. The types inside it are taken to be valid.
    pub fn check(self) -> Check {
        match self.kind() {
            TypeKind::Integer(ty) if ty.width > IntegerType::MAX_WIDTH => {
                bail!("integer bitwidth is limited to {} bits", IntegerType::MAX_WIDTH)
            }
            TypeKind::Complex(part) if !part.is_integer() && !part.is_float() => {
                bail!("invalid element type for complex: expected an integer or a float, found `{part}`")
            }
            TypeKind::Vector(vector) => check_vector(vector),
            TypeKind::Tensor(tensor) => check_tensor(tensor),
            TypeKind::MemRef(memref) => check_memref(memref),
            _ => Ok(()),
        }
    }
}

fn is_vector_element(ty: Type) -> bool {
    ty.is_integer_or_index() || ty.is_float() || ty.is_opaque() || ty.as_dialect().is_some()
}

fn is_tensor_element(ty: Type) -> bool {
    is_vector_element(ty) || ty.is_complex() || ty.is_vector()
}

fn is_from_a_dialect(attr: &Attr) -> bool {
    matches!(attr, Attr::Opaque(_) | Attr::Dialect(_) | Attr::Enum(_))
}

fn check_vector(vector: &VectorType) -> Check {
    if !is_vector_element(vector.element) {
        bail!("invalid vector element type `{}`", vector.element);
    }
    match vector.shape.iter().find(|&&size| size <= 0) {
        Some(&DYNAMIC) => Err("vector types must have positive constant sizes, found `?`".into()),
        Some(size) => bail!("vector types must have positive constant sizes, found {size}"),
        None => Ok(()),
    }
}

fn check_tensor(tensor: &TensorType) -> Check {
    if !is_tensor_element(tensor.element) {
        bail!("invalid tensor element type `{}`", tensor.element);
    }
    match &tensor.shape {
        Some(shape) => check_sizes("tensor", shape).and_then(|()| check_encoding(tensor, shape)),
        None if tensor.encoding.is_some() => Err("an unranked tensor cannot have an encoding".into()),
        None => Ok(()),
    }
}

fn check_encoding(tensor: &TensorType, shape: &[i64]) -> Check {
    let Some(encoding) = tensor.encoding.as_ref().and_then(Attr::interface::<dyn TensorEncoding>) else {
        return Ok(());
    };
    encoding.verify_tensor(shape, tensor.element)
}

fn check_memref(memref: &MemRefType) -> Check {
    if !is_tensor_element(memref.element) && !memref.element.is_memref() {
        bail!("invalid memref element type `{}`", memref.element);
    }
    check_sizes("memref", memref.shape.as_deref().unwrap_or_default())?;
    match (&memref.shape, &memref.layout) {
        (Some(shape), Some(layout)) => check_layout(layout, shape.len())?,
        (None, Some(_)) => return Err("an unranked memref cannot have a layout".into()),
        (_, None) => {}
    }
    match &memref.memory_space {
        None | Some(Attr::Integer(_) | Attr::String(_) | Attr::Dictionary(_)) => Ok(()),
        Some(space) if is_from_a_dialect(space) => Ok(()),
        Some(_) => Err("unsupported memory space: expected an integer, a string, a dictionary \
                        or an attribute of a dialect"
            .into()),
    }
}

fn check_sizes(container: &str, shape: &[i64]) -> Check {
    match shape.iter().find(|&&size| size < 0 && size != DYNAMIC) {
        Some(size) => bail!("invalid {container} dimension size {size}"),
        None => Ok(()),
    }
}

fn check_layout(layout: &Attr, rank: usize) -> Check {
    match layout {
        Attr::AffineMap(map) if map.dim_count() != rank => {
            bail!("memref layout mismatch between rank and affine map: {rank} != {}", map.dim_count())
        }
        Attr::StridedLayout(layout) if layout.strides().len() != rank => {
            bail!("expected the number of strides to match the rank {rank}, found {}", layout.strides().len())
        }
        Attr::AffineMap(_) | Attr::StridedLayout(_) => Ok(()),
        _ if is_from_a_dialect(layout) => Ok(()),
        _ => Err("invalid memref layout: expected an affine map or strides".into()),
    }
}
