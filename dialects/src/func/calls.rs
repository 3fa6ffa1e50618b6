//! Calls, and functions as values.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{DictionaryAttr, SymbolRefAttr, SymbolTables};

use super::{FuncDialect, FuncOp, inputs_of, results_of};
use crate::control::same_types;
use crate::support::calls::CallLike;

/// Calls a function by its name.
#[derive(Op, Clone, Debug)]
#[op(dialect = FuncDialect, verify_symbols = verify_callee, interfaces(CallLike))]
#[op(format = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)")]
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

impl CallLike for CallOp {
    fn called(&self, ir: &Ir) -> SymbolRefAttr {
        SymbolRefAttr::flat(self.callee(ir))
    }

    fn passed(&self, ir: &Ir) -> Values {
        self.operands(ir)
    }

    fn may_inline(&self, ir: &Ir) -> bool {
        !self.no_inline(ir)
    }
}

impl FuncOp {
    /// Builds a call of this function, and gives its results.
    #[track_caller]
    pub fn call(self, b: &mut Builder<'_>, arguments: impl Into<Values>) -> Values {
        call(b, self.return_types(b), self.sym_name(b), arguments)
    }
}

fn find_function(from: Op, name: &str, ir: &Ir, tables: &mut SymbolTables) -> Result<FuncOp, Diagnostic> {
    let found = tables.lookup(ir, from, &SymbolRefAttr::flat(name)).and_then(|symbol| ir.cast(symbol));
    found.ok_or_else(|| format!("refers to `@{name}`, which is not a function").into())
}

fn verify_signature(op: Op, arguments: &[Value], callee: Type, ir: &Ir) -> Check {
    same_types("arguments", &ir.types_of(arguments), "the callee's inputs", &inputs_of(callee))?;
    same_types("results", &ir.result_types(op), "the callee's results", &results_of(callee))
}

fn verify_callee(op: CallOp, ir: &Ir, tables: &mut SymbolTables) -> Check {
    let callee = find_function(op.into(), &op.callee(ir), ir, tables)?;
    verify_signature(op.into(), &op.operands(ir), callee.function_type(ir), ir)
}

/// Calls a function that is a value.
#[derive(Op, Clone, Debug)]
#[op(dialect = FuncDialect, infer = infer_indirect, verify = verify_indirect, parse = parse_indirect, print = print_indirect)]
#[op(canonicalize = [call_directly])]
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
    verify_signature(op.into(), &op.callee_operands(ir), ir.type_of(op.callee(ir)), ir)
}

fn call_directly(op: CallIndirectOp, b: &mut Builder<'_>) -> Rewrite {
    let callee = b.defined_by::<ConstantOp>(op.callee(b)).ok_or("its callee is not a constant")?;
    let direct = CallOp::builder(b.result_types(op), callee.value(b), op.callee_operands(b));
    let direct = direct.arg_attrs(op.arg_attrs(b)).res_attrs(op.res_attrs(b)).build(b);
    b.replace(op, direct.results(b));
    Ok(())
}

fn parse_indirect(p: &mut OpParser<'_>) -> Parsed<CallIndirectOpBuilder> {
    let (callee, arguments) = (p.operand()?, p.operands_in("(", ")")?);
    p.attr_dict()?;
    p.expect(":")?;
    let (inputs, results) = p.op_type()?;
    Ok(CallIndirectOp::builder(
        p.resolve(callee, Type::function(&inputs, &results))?,
        p.resolve_all(&arguments, &inputs)?,
    ))
}

fn print_indirect(op: CallIndirectOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    p.text(" ");
    p.value(op.callee(ir));
    p.values_in("(", ")", &op.callee_operands(ir));
    p.attr_dict(op, &[]);
    p.text(" : ");
    p.type_of(op.callee(ir));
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
    let wanted = find_function(op.into(), &op.value(ir), ir, tables)?.function_type(ir);
    let found = ir.type_of(op.result(ir));
    ensure!(found == wanted, "should have the function's type {wanted}, but has {found}");
    Ok(())
}
