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
    use crate::func::{CallIndirectOp, CallOp, ConstantOp, FuncOp, ReturnOp};

    let types = conversion.types().clone();
    conversion.legal_if(move |op: FuncOp, ir| types.keeps(op.function_type(ir)) && types.keeps_types_of(ir, op));
    conversion.add_typed(|op: FuncOp, b, types| {
        op.set_function_type(b, types.convert(op.function_type(b)));
        types.convert_region(b, op.body(b));
        Ok(())
    });
    conversion.convert_in_place::<CallOp>().convert_in_place::<CallIndirectOp>();
    conversion.convert_in_place::<ConstantOp>().convert_in_place::<ReturnOp>()
}

/// The part of [`convert_types`] that is about branches.
#[cfg(feature = "cf")]
pub fn convert_cf_types(conversion: &mut Conversion) -> &mut Conversion {
    use crate::cf::{BranchOp, CondBranchOp, SwitchOp};

    conversion.convert_in_place::<BranchOp>();
    conversion.convert_in_place_after(|_: CondBranchOp, _| (1, 0)).convert_in_place_after(|_: SwitchOp, _| (1, 0))
}

/// The part of [`convert_types`] that is about structured control flow.
#[cfg(feature = "scf")]
pub fn convert_scf_types(conversion: &mut Conversion) -> &mut Conversion {
    use crate::scf;

    conversion.convert_in_place::<scf::WhileOp>().convert_in_place::<scf::ExecuteRegionOp>();
    conversion.convert_in_place::<scf::YieldOp>();
    conversion.convert_in_place::<scf::ReduceOp>().convert_in_place::<scf::ReduceReturnOp>();
    conversion.convert_in_place_after(|_: scf::IfOp, _| (1, 0));
    conversion.convert_in_place_after(|_: scf::IndexSwitchOp, _| (1, 0));
    conversion.convert_in_place_after(|_: scf::ConditionOp, _| (1, 0));
    conversion.convert_in_place_after(|_: scf::ForOp, _| (3, 1));
    conversion.convert_in_place_after(|op: scf::ParallelOp, ir| (3 * op.steps(ir).len(), op.steps(ir).len()))
}
