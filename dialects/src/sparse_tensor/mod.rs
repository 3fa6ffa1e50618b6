//! Tensors that store only some of their entries.
//!
//! A tensor type is sparse if it has an [`Encoding`]. That maps its *dimensions* to *levels*, which
//! are the axes of its storage, and gives each level a format.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::sparse_tensor::{self, Encoding};
//! use ods_dialects::func;
//!
//! let mut ir = Ir::new();
//! let matrix = Encoding::csr().tensor([4, DYNAMIC], Type::F64);
//! let columns = func::func(&mut Builder::new(&mut ir), "columns", [matrix], |b, args| {
//!     sparse_tensor::coordinates(b, args[0], 1)
//! });
//! assert_eq!(columns.return_types(&ir), [Type::memref([DYNAMIC], Type::INDEX)]);
//! ```

mod cases;
mod encoding;
mod fold;
mod infer;
mod iteration;
#[cfg(all(feature = "linalg", feature = "bufferization"))]
pub mod kernel;
mod loops;
mod types;
mod verify;

use ods_core::prelude::*;
use ods_core::{AttrDef, Speculation};

pub use cases::{BinaryCases, UnaryCases, binary, reduce, select, unary};
pub use encoding::{DimSlice, Encoding, LevelFormat, LevelType};
pub use loops::{coiterate, foreach, iterate};
pub use types::{IterSpaceType, IteratorType, StorageSpecifierType};
use types::{parse_level_range, print_level_range};

ods_core::include_dialect!("sparse_tensor");

// These are `pure`, as they may give an affine symbol, but no type shows that their storage or their kernel is sound.
crate::traps::speculatable_if! {
    NumberOfEntriesOp, CrdTranslateOp, DisassembleOp, ExtractValOp, BinaryOp, UnaryOp, ReduceOp, SelectOp => |_, _| false;
}

/// Whether a type is a tensor with a sparse [`Encoding`].
pub fn is_sparse(ty: Type) -> bool {
    ty.encoding().and_then(Attr::as_dialect).is_some_and(|encoding| encoding.schema() == Encoding::SCHEMA)
}

fn is_slice(ty: Type) -> bool {
    Encoding::of(ty).is_some_and(|encoding| encoding.is_slice())
}

fn encoding_of(tensor: Value, ir: &Ir) -> Result<Encoding, Diagnostic> {
    let ty = ir.type_of(tensor);
    Encoding::of(ty).ok_or_else(|| format!("should have a sparse tensor, but has {ty}").into())
}
