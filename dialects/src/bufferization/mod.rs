//! The border between tensors and the buffers that hold them.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::{bufferization, tensor};
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let matrix = tensor::empty(b, [2, 3], Type::F32);
//! let buffer = bufferization::to_buffer(b, matrix);
//! assert_eq!(b.type_of(buffer).to_string(), "memref<2x3xf32>");
//! ```

mod canonicalize;
mod verify;

use ods_core::prelude::*;
use ods_core::schema::Effects;
use ods_core::{Effect, MemoryEffects};

use crate::support::result_sizes::{ResultSizes, Size};

#[cfg(feature = "func")]
pub(crate) use verify::argument_attr as verify_argument_attr;

ods_core::include_dialect!("bufferization");

/// The interface of another dialect's type that a buffer can hold, as it holds a tensor.
pub trait TensorLike {}

/// The interface of another dialect's type that can hold a tensor, as a memref does.
pub trait BufferLike {}

fn is_tensor_like(ty: Type) -> bool {
    ty.is_opaque() || ty.interface::<dyn TensorLike>().is_some() || ty.lists_interface("bufferization::TensorLikeType")
}

fn is_buffer_like(ty: Type) -> bool {
    ty.is_opaque() || ty.interface::<dyn BufferLike>().is_some() || ty.lists_interface("bufferization::BufferLikeType")
}

/// Puts `source` into `dest`. If that is a tensor, this gives the tensor that then has its buffer.
#[track_caller]
pub fn materialize_in_destination(
    b: &mut Builder<'_>,
    source: impl Into<Value>,
    dest: impl Into<Value>,
) -> Option<Value> {
    let dest = dest.into();
    MaterializeInDestinationOp::builder(source, dest).writable(b.type_of(dest).is_memref()).build(b).result(b)
}

impl ToTensorOp {
    /// Whether a write through the tensor reaches its buffer. With `restrict` and no `writable`, it goes to a copy.
    pub fn may_be_written(self, ir: &Ir) -> bool {
        self.writable(ir) || !self.restrict(ir)
    }
}

impl MemoryEffects for MaterializeInDestinationOp {
    fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
        let buffer = Some(self.dest(ir)).filter(|&dest| ir.type_of(dest).is_memref());
        Some(buffer.into_iter().map(|buffer| Effect::on(Effects::WRITE, buffer)).collect())
    }
}

type Inferred = Result<Types, Diagnostic>;

fn infer_materialized(op: MaterializeInDestinationOp, ir: &Ir) -> Inferred {
    Ok([ir.type_of(op.dest(ir))].into_iter().filter(|ty| ty.is_tensor()).collect())
}

/// The type of the same shape and elements as `ty` that `unranked` starts from.
fn counterpart(ty: Type, unranked: fn(Type) -> Type) -> Inferred {
    let Some(other) = ty.element().map(unranked) else { bail!("needs to be told what {ty} is converted to") };
    Ok(ty.shape().map_or(other, |shape| other.with_shape(shape)).into())
}

fn infer_tensor(op: ToTensorOp, ir: &Ir) -> Inferred {
    counterpart(ir.type_of(op.buffer(ir)), Type::unranked_tensor)
}

fn infer_buffer(op: ToBufferOp, ir: &Ir) -> Inferred {
    counterpart(ir.type_of(op.tensor(ir)), Type::unranked_memref)
}

fn infer_clone(op: CloneOp, ir: &Ir) -> Inferred {
    Ok(ir.type_of(op.input(ir)).into())
}

fn infer_conditions(op: DeallocOp, ir: &Ir) -> Inferred {
    Ok(op.retained(ir).iter().map(|_| Type::I1).collect())
}

/// The attribute that makes `--buffer-deallocation-pipeline` leave an op's buffer to the program.
pub const MANUAL_DEALLOCATION: &str = "bufferization.manual_deallocation";
