//! The printing functions of MLIR's runtime library, which programs declare and call.

use ods_core::IntegerAttr;
use ods_core::prelude::*;

use crate::Datum;
use crate::engine::Program;

pub(crate) fn define_runtime(program: &mut Program) {
    for (name, text) in [("printOpen", "( "), ("printClose", " )"), ("printComma", ", "), ("printNewline", "\n")] {
        program.define(name.into(), move |_, f| f.print(text).map(|()| Vec::new()));
    }
    for name in ["printF16", "printBF16", "printF32", "printF64"] {
        program.define(name.into(), |arguments, f| f.print(only(arguments)?).map(|()| Vec::new()));
    }
    for (name, ty) in [("printI64", Type::I64), ("printU64", Type::unsigned(64))] {
        program.define(name.into(), move |arguments, f| match only(arguments)? {
            Datum::Scalar(Attr::Integer(integer)) => {
                f.print(IntegerAttr::from_big(ty, integer.to_big()).to_big()).map(|()| Vec::new())
            }
            other => bail!("expected an integer, found {}", other.kind()),
        });
    }
}

fn only(arguments: Vec<Datum>) -> Result<Datum, Diagnostic> {
    match <[Datum; 1]>::try_from(arguments) {
        Ok([argument]) => Ok(argument),
        Err(arguments) => bail!("expected 1 argument, found {}", arguments.len()),
    }
}
