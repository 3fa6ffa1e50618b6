//! Type conversion for the ops that only hand values on: functions, calls, loops, conditionals and branches.
//!
//! ```
//! use ods_core::prelude::*;
//! use ods_core::rewrite::{Conversion, TypeConverter};
//! use ods_dialects::lowerings::structural;
//!
//! let mut ir = Ir::new();
//! let module = ir.parse(&ods_dialects::registry(), "func.func @same(%x: f16) -> f16 { return %x : f16 }")?;
//! let mut widen = Conversion::with_types(TypeConverter::new().with(|ty, _| (ty == Type::F16).then_some(Type::F32)));
//! structural::convert_types(&mut widen).run(&mut ir, module)?;
//! assert!(ir.display(module).to_string().contains("@same(%arg0: f32) -> f32"));
//! # Ok::<(), ods_core::Diagnostics>(())
//! ```

#[cfg(any(feature = "cf", feature = "func", feature = "scf"))]
use ods_core::Dialect;
use ods_core::rewrite::Conversion;

/// Makes `conversion` change the types that the ops of `func`, `cf` and `scf` hand on, and the signatures of functions
/// and blocks. Conditions, bounds and induction variables keep their types.
pub fn convert_types(conversion: &mut Conversion) -> &mut Conversion {
    #[cfg(feature = "func")]
    convert_func_types(conversion);
    #[cfg(feature = "cf")]
    convert_cf_types(conversion);
    #[cfg(feature = "scf")]
    convert_scf_types(conversion);
    conversion
}

/// The part of [`convert_types`] that is about functions, calls and returns.
#[cfg(feature = "func")]
pub fn convert_func_types(conversion: &mut Conversion) -> &mut Conversion {
    use crate::func::{CallIndirectOp, ConstantOp, FuncDialect};

    conversion.convert_declared(FuncDialect::SCHEMA);
    conversion.convert_in_place::<CallIndirectOp>().convert_in_place::<ConstantOp>()
}

/// The part of [`convert_types`] that is about branches.
#[cfg(feature = "cf")]
pub fn convert_cf_types(conversion: &mut Conversion) -> &mut Conversion {
    conversion.convert_declared(crate::cf::CfDialect::SCHEMA)
}

/// The part of [`convert_types`] that is about structured control flow.
#[cfg(feature = "scf")]
pub fn convert_scf_types(conversion: &mut Conversion) -> &mut Conversion {
    use crate::scf::{ReduceOp, ReduceReturnOp, ScfDialect};

    conversion.convert_declared(ScfDialect::SCHEMA);
    conversion.convert_in_place::<ReduceOp>().convert_in_place::<ReduceReturnOp>()
}
