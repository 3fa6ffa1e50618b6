//! `func.func` and `func.return`.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;

use super::{FuncDialect, inputs_of, results_of};

/// A function, or with no body the declaration of one.
#[derive(Op, Clone, Debug)]
#[op(dialect = FuncDialect, function, traits(affine_scope, allocation_scope), default_dialect = "func")]
#[cfg_attr(feature = "bufferization", op(verify = verify_argument_attrs))]
#[non_exhaustive]
pub struct Func {
    /// Its name.
    #[attr(symbol_name)]
    pub sym_name: String,
    /// The types of its arguments and results.
    #[attr(type(function))]
    pub function_type: Type,
    /// Who may refer to it: `public`, as when this is absent, `private` or `nested`.
    #[attr]
    pub sym_visibility: Option<String>,
    /// The attributes of each argument.
    #[attr]
    pub arg_attrs: Option<Vec<DictionaryAttr>>,
    /// The attributes of each result.
    #[attr]
    pub res_attrs: Option<Vec<DictionaryAttr>>,
    /// Whether it must not be inlined.
    #[attr(unit)]
    pub no_inline: bool,
    /// Its blocks. The first takes its arguments.
    #[region]
    pub body: Region,
}

/// Declares a function that is defined elsewhere.
#[track_caller]
pub fn declare(
    b: &mut Builder<'_>,
    name: impl Into<String>,
    inputs: impl Into<Types>,
    results: impl Into<Types>,
) -> FuncOp {
    FuncOp::builder(name, Type::function(inputs, results)).sym_visibility("private").build(b)
}

impl FuncOp {
    /// The types of its arguments.
    pub fn argument_types(self, ir: &Ir) -> Types {
        inputs_of(self.function_type(ir))
    }

    /// The types of what it returns.
    pub fn return_types(self, ir: &Ir) -> Types {
        results_of(self.function_type(ir))
    }
}

#[cfg(feature = "bufferization")]
fn verify_argument_attrs(op: FuncOp, ir: &Ir) -> Check {
    for (name, value) in op.arg_attrs(ir).iter().flatten().flat_map(DictionaryAttr::iter) {
        crate::bufferization::verify_argument_attr(&name, value, ir.entry_block(op.body(ir)).is_some())?;
    }
    Ok(())
}

/// Leaves a function, and gives its results.
#[derive(Op, Clone, Debug)]
#[op(dialect = FuncDialect, traits(pure, return_like), parent(Func))]
#[op(format = "attr-dict ($operands^ `:` type($operands))?")]
#[non_exhaustive]
pub struct Return {
    /// The function's results.
    #[operand]
    pub operands: Vec<Value>,
}
