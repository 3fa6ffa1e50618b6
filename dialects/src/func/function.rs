//! `func.func` and `func.return`.

use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Parsed, RegionStyle};
use ods_core::{Bodies, BodyResult, Built, DictionaryAttr};

use super::{FuncDialect, inputs_of, results_of};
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

fn verify_func(op: FuncOp, ir: &Ir) -> Check {
    let (inputs, results) = (op.argument_types(ir), op.return_types(ir));
    for (what, attrs, count) in
        [("argument", op.arg_attrs(ir), inputs.len()), ("result", op.res_attrs(ir), results.len())]
    {
        let Some(attrs) = attrs else { continue };
        ensure!(attrs.len() == count, "has attributes for {} {what}s, but its type has {count}", attrs.len());
        for (name, _) in attrs.iter().flat_map(DictionaryAttr::iter) {
            ensure!(name.contains('.'), "has the {what} attribute `{name}`, whose name should start with a dialect's");
        }
    }
    #[cfg(feature = "bufferization")]
    for (name, value) in op.arg_attrs(ir).iter().flatten().flat_map(DictionaryAttr::iter) {
        crate::bufferization::verify_argument_attr(&name, value, ir.entry_block(op.body(ir)).is_some())?;
    }
    match ir.entry_block(op.body(ir)) {
        Some(entry) => same_types("entry block arguments", &ir.types_of(&ir.arguments(entry)), "its inputs", &inputs),
        None if op.sym_visibility(ir).is_none_or(|it| it == "public") => bail!("has no body, so it cannot be public"),
        None => Ok(()),
    }
}

fn parse(p: &mut OpParser<'_>) -> Parsed<FuncOpBuilder<'static>> {
    let visibility = ["public", "private", "nested"].into_iter().find(|keyword| p.eat(keyword));
    let name = p.symbol_name()?;
    let signature = p.signature()?;
    p.attr_dict_with_keyword()?;
    if p.at_region() {
        let start = p.position();
        let body = p.region(&signature.arguments)?;
        if p.ir().entry_block(body).is_none() {
            return Err(p.error_at(start, "the body of a function cannot be empty"));
        }
    }
    let op = FuncOp::builder(name, signature.ty).sym_visibility(visibility.map(str::to_owned));
    Ok(op.arg_attrs(signature.argument_attrs).res_attrs(signature.result_attrs))
}

fn print(op: FuncOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    if let Some(visibility) = op.sym_visibility(ir) {
        write!(p, " {visibility}");
    }
    p.text(" ");
    p.symbol_name(&op.sym_name(ir));
    let (argument_attrs, result_attrs) = (op.arg_attrs(ir).unwrap_or_default(), op.res_attrs(ir).unwrap_or_default());
    p.signature(op.function_type(ir), op.body(ir), &argument_attrs, &result_attrs);
    p.attr_dict_with_keyword(
        op,
        &[FuncOp::SYM_NAME, FuncOp::FUNCTION_TYPE, FuncOp::SYM_VISIBILITY, FuncOp::ARG_ATTRS, FuncOp::RES_ATTRS],
    );
    if ir.entry_block(op.body(ir)).is_some() {
        p.text(" ");
        p.region_with(op.body(ir), RegionStyle::BODY);
    }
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
