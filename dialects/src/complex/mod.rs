//! Arithmetic on complex numbers.

mod compute;
mod number;
mod simplify;

use ods_core::prelude::*;

use crate::compute::Compute;
pub use number::Number;

ods_core::include_dialect!("complex");

fn complex_of(part: Type) -> Option<Type> {
    part.is_float().then(|| Type::complex(part))
}

fn has_parts_of(parts: &[Attr], ty: Type) -> bool {
    parts.len() == 2 && ty.complex_part().is_some() && parts.iter().all(|part| part.ty() == ty.complex_part())
}

fn verify_constant(op: ConstantOp, ir: &Ir) -> Check {
    let ty = ir.type_of(op.complex(ir));
    ensure!(has_parts_of(&op.value(ir), ty), "should have parts of the element type of {ty}");
    Ok(())
}

fn verify_bitcast(op: BitcastOp, ir: &Ir) -> Check {
    let (from, to) = (ir.type_of(op.operand(ir)), ir.type_of(op.result(ir)));
    if from == to {
        return Ok(());
    }
    let Some((part, plain)) = from.complex_part().map(|part| (part, to)).or(to.complex_part().map(|part| (part, from)))
    else {
        bail!("should cast to or from a complex type, but casts {from} to {to}");
    };
    let keeps_width =
        !plain.is_index() && plain.width().is_some() && plain.width() == part.width().map(|width| 2 * width);
    ensure!(
        keeps_width,
        "should cast between a complex type and an integer or float of its width, but casts {from} to {to}"
    );
    Ok(())
}

pub(crate) fn materialize(b: &mut Builder<'_>, value: &Attr, ty: Type) -> Option<Value> {
    match value.as_array() {
        Some(parts) => has_parts_of(parts, ty).then(|| constant(b, ty, parts)),
        None => crate::arith::materialize(b, value, ty),
    }
}
