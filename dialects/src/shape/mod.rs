//! Computing with the shapes of values, and stating what must hold of them.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::shape;
//!
//! let mut ir = Ir::new();
//! let matrix = Type::tensor([DYNAMIC, 3], Type::F32);
//! let function = shape::func(&mut Builder::new(&mut ir), "with_row", [matrix], |b, args| {
//!     let shapes = [shape::shape_of(b, args[0]), shape::const_shape(b, [3])];
//!     let fits = shape::cstr_broadcastable(b, shapes);
//!     shape::assuming(b, fits, |b| [shape::broadcast(b, shapes)])
//! });
//! ir.verify(function)?;
//! assert_eq!(function.function_type(&ir).to_string(), "(tensor<?x3xf32>) -> tensor<?xindex>");
//! # Ok::<(), Diagnostics>(())
//! ```

mod builders;
mod fold;
mod functions;
mod infer;
mod syntax;
mod verify;

use ods_core::prelude::*;
use ods_core::schema::NameHints;
use ods_core::{DenseElementsAttr, Speculation};

use crate::control::rewriting::drop_unused_results;
pub use builders::{assuming, const_shape, function_library, reduce};
pub use functions::LIBRARIES;
use syntax::*;

ods_core::include_dialect!("shape");

fn can_hold_error(ty: Type) -> bool {
    ty.is::<Shape>() || ty.is::<Size>() || ty.is::<ValueShape>()
}

/// The type of a tensor of `rank` extents.
fn extent_tensor(rank: i64) -> Type {
    Type::tensor([rank], Type::INDEX)
}

fn extents_attr(extents: &[i64]) -> DenseElementsAttr {
    DenseElementsAttr::from_i64s(extent_tensor(extents.len() as i64), extents).expect("the type has their number")
}

fn name_size(op: ConstSizeOp, ir: &Ir, names: &mut NameHints) {
    names.value(op.into(), format!("c{}", op.value(ir)));
}

impl Speculation for PartialOp {
    fn is_speculatable(&self, ir: &Ir) -> bool {
        ir.result_types(*self).into_iter().all(can_hold_error)
    }
}

impl Speculation for DivOp {
    fn is_speculatable(&self, ir: &Ir) -> bool {
        fold::size(ir, self.rhs(ir)).is_some_and(|divisor| divisor != 0 && divisor != -1)
    }
}

/// Whether `extent` can be read at `index` of a shape of this rank without harm.
fn is_harmless_read(ir: &Ir, extent: Value, rank: Option<usize>, index: Value) -> bool {
    let is_inside = fold::size(ir, index).zip(rank).is_some_and(|(index, rank)| (0..rank as i64).contains(&index));
    is_inside || can_hold_error(ir.type_of(extent))
}

impl Speculation for GetExtentOp {
    fn is_speculatable(&self, ir: &Ir) -> bool {
        is_harmless_read(ir, self.extent(ir), fold::known_rank(ir, self.shape(ir)), self.dim(ir))
    }
}

impl Speculation for DimOp {
    fn is_speculatable(&self, ir: &Ir) -> bool {
        is_harmless_read(ir, self.extent(ir), ir.type_of(self.value(ir)).rank(), self.index(ir))
    }
}
