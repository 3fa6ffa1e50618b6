//! Arithmetic on scalars of type `index`.
//!
//! The target decides whether an index has 32 bits or 64, so an op folds only where the two agree. The interpreter's
//! has 64.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::index::{self, CmpPredicate};
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let (bits, narrow) = (index::sizeof(b), index::constant(b, 32));
//! let is_wide = index::cmp(b, CmpPredicate::Ugt, bits, narrow);
//! assert_eq!(b.type_of(is_wide), Type::I1);
//! ```

mod compute;
mod fold;

use ods_core::Speculation;
use ods_core::prelude::*;
use ods_core::schema::NameHints;

use crate::compute::Compute;
use compute::Formula;

ods_core::include_dialect!("index");

fn materialize(b: &mut Builder<'_>, value: &Attr, ty: Type) -> Option<Value> {
    match value {
        Attr::Integer(integer) if integer.ty() == ty && ty.is_index() => Some(constant(b, integer.to_i64()?)),
        Attr::Integer(integer) if integer.ty() == ty && ty == Type::I1 => Some(bool_constant(b, !integer.is_zero())),
        _ => crate::arith::materialize(b, value, ty),
    }
}

fn name_constant(op: ConstantOp, ir: &Ir, names: &mut NameHints) {
    names.value(op.into(), format!("idx{}", op.value(ir)));
}

fn name_bool_constant(op: BoolConstantOp, ir: &Ir, names: &mut NameHints) {
    names.value(op.into(), op.value(ir).to_string());
}

fn one_side_is_index(op: CastOp, ir: &Ir) -> Check {
    let (from, to) = (ir.type_of(op.input(ir)), ir.type_of(op.output(ir)));
    ensure!(from.is_index() != to.is_index(), "should have index on just one side, but casts {from} to {to}");
    Ok(())
}

/// What a 32-bit target keeps of a constant. If that is neither 0 nor -1, then nor is the whole.
fn lower_half(ir: &Ir, value: Value) -> Option<i32> {
    Some(ir.constant(value)?.as_i64()? as i32)
}

impl Speculation for SignedDivisionOp {
    fn is_speculatable(&self, ir: &Ir) -> bool {
        lower_half(ir, self.rhs(ir)).is_some_and(|divisor| divisor != 0 && divisor != -1)
    }
}

impl Speculation for UnsignedDivisionOp {
    fn is_speculatable(&self, ir: &Ir) -> bool {
        lower_half(ir, self.rhs(ir)).is_some_and(|divisor| divisor != 0)
    }
}
