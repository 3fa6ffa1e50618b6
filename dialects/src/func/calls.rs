//! Calls, and functions as values.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{DictionaryAttr, SymbolRefAttr, SymbolTables};

use super::{FuncDialect, FuncOp, inputs_of, results_of};
use crate::control::same_types;

/// Calls a function by its name.
#[derive(Op, Clone, Debug)]
#[op(dialect = FuncDialect, call(args = operands, to = "func.func"))]
#[non_exhaustive]
pub struct Call {
    /// The function's name.
    #[attr(symbol)]
    pub callee: String,
    /// Its arguments.
    #[operand]
    pub operands: Vec<Value>,
    /// The attributes of each argument.
    #[attr]
    pub arg_attrs: Option<Vec<DictionaryAttr>>,
    /// The attributes of each result.
    #[attr]
    pub res_attrs: Option<Vec<DictionaryAttr>>,
    /// Whether this call must not be inlined.
    #[attr(unit)]
    pub no_inline: bool,
    /// What it returns.
    #[result(name = "")]
    pub results: Vec<Value>,
}

impl FuncOp {
    /// Builds a call of this function, and gives its results.
    #[track_caller]
    pub fn call(self, b: &mut Builder<'_>, arguments: impl Into<Values>) -> Values {
        call(b, self.return_types(b), self.sym_name(b), arguments)
    }
}

/// Calls a function that is a value.
#[derive(Op, Clone, Debug)]
#[op(dialect = FuncDialect, infer = infer_indirect, verify = verify_indirect, canonicalize = [call_directly])]
#[op(format = "$callee `(` $callee_operands `)` attr-dict `:` custom<Callee>(type($callee), type($callee_operands))")]
#[non_exhaustive]
pub struct CallIndirect {
    /// The function.
    #[operand(function)]
    pub callee: Value,
    /// Its arguments.
    #[operand]
    pub callee_operands: Vec<Value>,
    /// The attributes of each argument.
    #[attr]
    pub arg_attrs: Option<Vec<DictionaryAttr>>,
    /// The attributes of each result.
    #[attr]
    pub res_attrs: Option<Vec<DictionaryAttr>>,
    /// What it returns.
    #[result]
    pub results: Vec<Value>,
}

fn infer_indirect(op: CallIndirectOp, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok(results_of(ir.type_of(op.callee(ir))))
}

fn verify_indirect(op: CallIndirectOp, ir: &Ir) -> Check {
    let inputs = inputs_of(ir.type_of(op.callee(ir)));
    same_types("arguments", &ir.types_of(&op.callee_operands(ir)), "the callee's inputs", &inputs)
}

fn call_directly(op: CallIndirectOp, b: &mut Builder<'_>) -> Rewrite {
    let callee = b.defined_by::<ConstantOp>(op.callee(b)).ok_or("its callee is not a constant")?;
    let direct = CallOp::builder(b.result_types(op), callee.value(b), op.callee_operands(b));
    let direct = direct.arg_attrs(op.arg_attrs(b)).res_attrs(op.res_attrs(b)).build(b);
    b.replace(op, direct.results(b));
    Ok(())
}

fn parse_callee(p: &mut OpParser<'_>) -> Parsed<(Type, Types)> {
    let (inputs, results) = p.op_type()?;
    Ok((Type::function(&inputs, &results), inputs))
}

fn print_callee(p: &mut OpPrinter<'_>, callee: Type, _: Types) {
    p.ty(callee);
}

/// A function as a value.
#[derive(Op, Clone, Debug)]
#[op(dialect = FuncDialect, traits(pure, constant_like), verify_symbols = verify_constant)]
#[op(format = "attr-dict $value `:` type(results)")]
#[non_exhaustive]
pub struct Constant {
    /// The function's name.
    #[attr(symbol)]
    pub value: String,
    /// The function.
    #[result(name = "", hint = "f")]
    pub result: Value,
}

fn verify_constant(op: ConstantOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    let name = op.value(ir);
    let function = tables.lookup(ir, op, &SymbolRefAttr::flat(&name)).and_then(|symbol| ir.cast::<FuncOp>(symbol));
    let Some(function) = function else { bail!("refers to `@{name}`, which is not a function") };
    let (found, wanted) = (ir.type_of(op.result(ir)), function.function_type(ir));
    ensure!(found == wanted, "should have the function's type {wanted}, but has {found}");
    Ok(())
}
