//! `func.func` and `func.return`.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed};
use ods_core::{Bodies, BodyResult, Built, DictionaryAttr};

use super::{FuncDialect, Header, inputs_of, results_of};
use crate::control::{same_types, terminator_operands};
use crate::support::calls::Callable;

/// A function, or with no body the declaration of one.
#[derive(Op, Clone, Debug)]
#[op(dialect = FuncDialect, traits(isolated, symbol, affine_scope, allocation_scope), default_dialect = "func")]
#[op(parse = parse, print = print, verify = verify_func, interfaces(Callable), short_form = false)]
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

/// Builds a function of one block, which returns the values that `body` gives.
#[track_caller]
pub fn func<R: BodyResult>(
    b: &mut Builder<'_>,
    name: impl Into<String>,
    inputs: impl Into<Types>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, FuncOp> {
    let (inputs, bodies) = (inputs.into(), Bodies::new(b));
    let op = FuncOp::builder(name, Type::function(&inputs, [])).build(b);
    b.build_block(op.body(b), &inputs, |b, arguments| bodies.fill(b, |b| body(b, arguments), return_));
    bodies.finish(b, op, |b| {
        let results = b.types_of(&terminator_operands(b, op.body(b)));
        op.set_function_type(b, Type::function(&inputs, &results));
        op
    })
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

impl Callable for FuncOp {
    fn called_region(&self, ir: &Ir) -> Region {
        self.body(ir)
    }

    fn may_inline(&self, ir: &Ir) -> bool {
        !self.no_inline(ir)
    }
}

fn header(op: FuncOp, ir: &Ir) -> Header {
    let Func { sym_name, function_type, sym_visibility, arg_attrs, res_attrs, .. } = op.fields(ir);
    Header { sym_name, function_type, sym_visibility, arg_attrs, res_attrs }
}

fn verify_func(op: FuncOp, ir: &Ir) -> Check {
    header(op, ir).verify(ir, op.body(ir))
}

fn parse(p: &mut OpParser<'_>) -> Parsed<FuncOpBuilder<'static>> {
    let it = Header::parse_with_body(p)?;
    let op = FuncOp::builder(it.sym_name, it.function_type).sym_visibility(it.sym_visibility);
    Ok(op.arg_attrs(it.arg_attrs).res_attrs(it.res_attrs))
}

fn print(op: FuncOp, p: &mut OpPrinter<'_>) {
    header(op, p.ir()).print_with_body(p, op.into(), op.body(p.ir()));
}

/// Leaves a function, and gives its results.
#[derive(Op, Clone, Debug)]
#[op(dialect = FuncDialect, traits(pure, return_like), parent(Func), verify = verify_return)]
#[op(format = "attr-dict ($operands^ `:` type($operands))?")]
#[non_exhaustive]
pub struct Return {
    /// The function's results.
    #[operand]
    pub operands: Vec<Value>,
}

fn verify_return(op: ReturnOp, ir: &Ir) -> Check {
    let Some(function) = ir.parent_op(op).and_then(|parent| ir.cast::<FuncOp>(parent)) else { return Ok(()) };
    same_types("operands", &ir.operand_types(op), "the function's results", &function.return_types(ir))
}
