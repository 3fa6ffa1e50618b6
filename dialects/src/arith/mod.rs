//! Integer and floating-point arithmetic.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_dialects::arith::{self, CmpIPredicate};
//!
//! let mut ir = Ir::new();
//! let b = &mut Builder::new(&mut ir);
//! let (x, y) = (arith::constant(b, 2_i32), arith::constant(b, 3_i32));
//! let is_less = arith::cmpi(b, CmpIPredicate::Slt, x, y);
//! assert_eq!(b.type_of(is_less), Type::I1);
//! ```

mod compute;
mod constants;
mod names;
mod verify;

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use crate::compute::Compute;
#[cfg(all(feature = "math", feature = "scf", feature = "tensor"))]
pub(crate) use constants::filled;
pub(crate) use constants::materialize;
pub use constants::{IntoConstant, constant, constant_float, constant_index, constant_int};

ods_core::include_dialect!("arith");

/// The type of the condition is left out when it is `i1`.
fn parse_select_types(p: &mut OpParser<'_>) -> Parsed<(Type, Type)> {
    let first = p.ty()?;
    Ok(if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) })
}

fn print_select_types(p: &mut OpPrinter<'_>, condition: Type, result: Type) {
    if condition.is_shaped() {
        p.ty(condition);
        p.text(", ");
    }
    p.ty(result);
}
