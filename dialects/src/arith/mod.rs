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

mod canonicalize;
pub(crate) mod compute;
mod constants;
pub(crate) mod fold;
mod mixed;
mod names;
pub(crate) mod traps;
mod verify;

use ods_core::Speculation;
use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};

use crate::compute::Compute;
#[cfg(all(feature = "math", feature = "scf", feature = "tensor"))]
pub(crate) use constants::filled;
pub(crate) use constants::materialize;
pub use constants::{IntoConstant, constant, constant_float, constant_index, constant_int};
pub use mixed::{MixedOps, ToValue, ToValues};
#[cfg(feature = "vector")]
pub(crate) use names::ScaleOfVectors;

ods_core::include_dialect!("arith");

impl CmpIPredicate {
    /// The comparison that holds just where this one fails.
    #[must_use]
    pub fn inverse(self) -> Self {
        use CmpIPredicate::*;
        self.partner(&[(Eq, Ne), (Slt, Sge), (Sle, Sgt), (Ult, Uge), (Ule, Ugt)])
    }

    /// The comparison that says the same of the operands in the other order.
    #[must_use]
    pub fn swapped(self) -> Self {
        use CmpIPredicate::*;
        self.partner(&[(Slt, Sgt), (Sle, Sge), (Ult, Ugt), (Ule, Uge)])
    }

    fn partner(self, pairs: &[(Self, Self)]) -> Self {
        pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == self).map_or(self, |pair| pair.1)
    }
}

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
