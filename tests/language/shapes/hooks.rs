use ods_core::prelude::*;

use super::ComputedOp;

pub fn infer_complex(op: ComputedOp, ir: &Ir) -> Result<Types, Diagnostic> {
    let part = ir.type_of(op.input(ir));
    ensure!(part.is_float(), "{part} is not a float");
    Ok(Type::complex(part).into())
}
