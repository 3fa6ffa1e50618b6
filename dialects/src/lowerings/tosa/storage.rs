//! Where TOSA's values are kept: variables in global buffers, and quantized elements in integers.

use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};
use ods_core::{DenseResourceAttr, SymbolRefAttr};

use crate::lowerings::{globals, structural};
use crate::memref;
use crate::tensor::TensorDialect;
use crate::tosa::{TosaDialect, VariableOp, VariableReadOp, VariableWriteOp, storage_type};

/// `tosa-to-memref`: each variable of a static shape becomes a `memref.global`.
pub fn to_memref() -> Conversion {
    let mut conversion = Conversion::new();
    conversion.add(variable).add(read).add(write);
    conversion
}

/// `tosa-strip-quant-types`: each quantized element becomes the integer that stores it.
pub fn strip_quant_types() -> Conversion {
    let types = TypeConverter::new().with(|ty, _| Some(storage_type(ty)).filter(|&stored| stored != ty));
    let mut conversion = Conversion::with_types(types);
    structural::convert_types(&mut conversion).add_typed(strip_variable).add_typed(strip);
    conversion
}

/// TOSA's ops take their zero points and scales as operands, and read none from a type.
fn strip(op: Op, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let is_known = [TosaDialect::NAME, TensorDialect::NAME].contains(&b.schema(op).dialect_name());
    ensure!(is_known && !types.keeps_types_of(b, op), "it is no TOSA op on quantized elements");
    types.convert_in_place(b, op).map(drop)
}

fn strip_variable(op: VariableOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    op.set_type(b, types.convert(op.type_(b)));
    Ok(())
}

/// The type of the global that a variable becomes, and what that holds at first.
fn global_of(op: VariableOp, ir: &Ir) -> Result<(Type, Attr), Diagnostic> {
    let ty = op.tensor_type(ir).ok_or("the variable holds no tensor")?;
    let buffer = globals::buffer_type(ty)?;
    let initial = match op.initial_value(ir) {
        None => Attr::Unit,
        Some(value) if value.ty() == Some(ty) => value,
        Some(Attr::DenseResource(blob)) => DenseResourceAttr::new(ty, blob.resource().clone()).into(),
        Some(_) => bail!("the variable starts with a value that is no {ty}"),
    };
    Ok((buffer, initial))
}

fn variable(op: VariableOp, b: &mut Builder<'_>) -> Rewrite {
    let (ty, initial) = global_of(op, b)?;
    memref::GlobalOp::builder(op.sym_name(b), ty).sym_visibility("private").initial_value(initial).build(b);
    b.erase(op);
    Ok(())
}

/// The buffer of a variable, which may or may not be a global yet.
fn buffer_of(b: &mut Builder<'_>, user: Op, name: String) -> Result<Value, Diagnostic> {
    let symbol = b.lookup_symbol(user, &SymbolRefAttr::flat(&name)).ok_or("there is no such variable")?;
    let ty = match (b.cast::<memref::GlobalOp>(symbol), b.cast::<VariableOp>(symbol)) {
        (Some(global), _) => global.type_(b),
        (_, Some(variable)) => global_of(variable, b)?.0,
        _ => bail!("the symbol is no variable"),
    };
    Ok(memref::get_global(b, ty, name))
}

fn read(op: VariableReadOp, b: &mut Builder<'_>) -> Rewrite {
    let buffer = buffer_of(b, op.into(), op.name(b))?;
    let value = globals::read(b, buffer, b.type_of(op), true);
    b.replace(op, [value]);
    Ok(())
}

fn write(op: VariableWriteOp, b: &mut Builder<'_>) -> Rewrite {
    let buffer = buffer_of(b, op.into(), op.name(b))?;
    globals::write(b, buffer, op.input1(b));
    b.erase(op);
    Ok(())
}
