//! `gpu.func`.

use ods_core::prelude::*;
use ods_core::syntax::{Argument, OpParser, OpPrinter, Parsed, RegionStyle, TokenKind};
use ods_core::{Bodies, BodyResult, Built, DictionaryAttr};

use super::buffers::{self, WORKGROUP_BUFFER_COUNT};
use super::{FuncOp, FuncOpBuilder, ReturnOp, return_};
use crate::control::{entry_arguments, same_types};

/// The name of the unit attribute that makes a function a kernel.
pub const KERNEL: &str = "gpu.kernel";

const NAME: &str = "sym_name";

/// Builds a function of one block, which returns the values that `body` gives.
#[track_caller]
pub fn func<R: BodyResult>(
    b: &mut Builder<'_>,
    name: &str,
    inputs: impl Into<Types>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, FuncOp> {
    define(b, name, inputs.into(), body, |_, _| {})
}

/// Builds a kernel of one block, in which `body` gives no values.
#[track_caller]
pub fn kernel<R: BodyResult>(
    b: &mut Builder<'_>,
    name: &str,
    inputs: impl Into<Types>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) -> Built<R, FuncOp> {
    define(b, name, inputs.into(), body, |b, op| b.set_attr(op, KERNEL, Attr::Unit))
}

#[track_caller]
fn define<R: BodyResult>(
    b: &mut Builder<'_>,
    name: &str,
    inputs: Types,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
    mark: fn(&mut Builder<'_>, FuncOp),
) -> Built<R, FuncOp> {
    let bodies = Bodies::new(b);
    let op = FuncOp::builder(Type::function(&inputs, [])).build(b);
    b.set_attr(op, NAME, name);
    b.set_attr(op, WORKGROUP_BUFFER_COUNT, 0_i64);
    mark(b, op);
    let end = |b: &mut Builder<'_>, values: Values| {
        op.set_function_type(b, Type::function(&inputs, b.types_of(&values)));
        return_(b, values);
    };
    b.build_block(op.body(b), &inputs, |b, arguments| bodies.fill(b, |b| body(b, arguments), end));
    bodies.finish(b, op, |_| op)
}

impl FuncOp {
    /// Whether the host can launch it.
    pub fn is_kernel(self, ir: &Ir) -> bool {
        is_kernel(ir, self.into())
    }

    pub(super) fn buffers(self, ir: &Ir) -> Values {
        entry_arguments(ir, self.body(ir)).into_iter().skip(self.inputs(ir).len()).collect()
    }

    pub(super) fn inputs(self, ir: &Ir) -> &'static [Type] {
        self.function_type(ir).as_function().map_or(&[], |ty| ty.inputs())
    }

    fn outputs(self, ir: &Ir) -> &'static [Type] {
        self.function_type(ir).as_function().map_or(&[], |ty| ty.results())
    }
}

/// A kernel may have been converted to another dialect's function.
pub(super) fn is_kernel(ir: &Ir, function: Op) -> bool {
    ir.attr(function, KERNEL) == Some(Attr::Unit)
}

pub(super) fn verify(op: FuncOp, ir: &Ir) -> Check {
    ensure!(ir.symbol_name(op).is_some(), "should have a string as its `{NAME}`");
    let is_visibility = |it: Attr| matches!(it.as_str(), Some("public" | "private" | "nested"));
    ensure!(ir.attr(op, "sym_visibility").is_none_or(is_visibility), "should be public, private or nested");
    ensure!(!op.is_kernel(ir) || op.outputs(ir).is_empty(), "is a kernel, so it should have no results");
    verify_attrs_of_each("argument", op.arg_attrs(ir), op.inputs(ir))?;
    verify_attrs_of_each("result", op.res_attrs(ir), op.outputs(ir))?;

    let entry = ir.entry_block(op.body(ir)).ok_or("should have a body")?;
    let leading: Types = ir.argument_types(entry).into_iter().take(op.inputs(ir).len()).collect();
    same_types("entry block arguments", &leading, "its inputs", op.inputs(ir))?;
    buffers::verify(ir, op, &op.buffers(ir))
}

fn verify_attrs_of_each(what: &str, attrs: Option<Vec<DictionaryAttr>>, types: &[Type]) -> Check {
    let Some(attrs) = attrs else { return Ok(()) };
    ensure!(attrs.len() == types.len(), "has attributes for {} {what}s, but its type has {}", attrs.len(), types.len());
    match attrs.iter().flat_map(DictionaryAttr::iter).find(|(name, _)| !name.contains('.')) {
        Some((name, _)) => bail!("has the {what} attribute `{name}`, whose name should start with a dialect's"),
        None => Ok(()),
    }
}

pub(super) fn verify_return(op: ReturnOp, ir: &Ir) -> Check {
    let Some(function) = ir.parent_op(op).and_then(|parent| ir.cast::<FuncOp>(parent)) else { return Ok(()) };
    same_types("operands", &ir.types_of(&op.operands(ir)), "the function's results", function.outputs(ir))
}

/// The attributes of each buffer, unless none has any.
fn attrs_of_each(buffers: &[Argument]) -> Option<Vec<DictionaryAttr>> {
    buffers.iter().any(|it| !it.attrs.is_empty()).then(|| buffers.iter().map(|it| it.attrs.clone()).collect())
}

/// `@name(%a: type) -> type workgroup(..) private(..) kernel attributes {..} { .. }`
pub(super) fn parse(p: &mut OpParser<'_>) -> Parsed<FuncOpBuilder<'static>> {
    let name = p.symbol_name()?.into_owned();
    p.add_attr(NAME, name);
    let has_names = p.peek_second().kind() == TokenKind::ValueName;
    let signature = p.signature()?;
    ensure!(has_names || signature.arguments.is_empty(), "should have a name for each argument");
    let [workgroup, private] = buffers::parse(p)?;
    if p.eat("kernel") {
        p.add_attr(KERNEL, Attr::Unit);
    }
    p.attr_dict_with_keyword()?;
    let builder = FuncOp::builder(signature.ty)
        .arg_attrs(signature.argument_attrs)
        .res_attrs(signature.result_attrs)
        .workgroup_attrib_attrs(attrs_of_each(&workgroup))
        .private_attrib_attrs(attrs_of_each(&private));
    p.region(&[signature.arguments, workgroup, private].concat())?;
    Ok(builder)
}

pub(super) fn print(op: FuncOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let [arg_attrs, res_attrs, workgroup_attrs, private_attrs] =
        [op.arg_attrs(ir), op.res_attrs(ir), op.workgroup_attrib_attrs(ir), op.private_attrib_attrs(ir)]
            .map(Option::unwrap_or_default);
    p.text(" ");
    p.symbol_name(&ir.symbol_name(op).unwrap_or_default());
    p.signature(op.function_type(ir), op.body(ir), &arg_attrs, &res_attrs);
    buffers::print(p, buffers::split(ir, op, &op.buffers(ir)), [workgroup_attrs, private_attrs]);
    if op.is_kernel(ir) {
        p.text(" kernel");
    }
    let of_signature = [NAME, FuncOp::FUNCTION_TYPE, FuncOp::ARG_ATTRS, FuncOp::RES_ATTRS];
    let of_clauses = [WORKGROUP_BUFFER_COUNT, FuncOp::WORKGROUP_ATTRIB_ATTRS, FuncOp::PRIVATE_ATTRIB_ATTRS, KERNEL];
    p.attr_dict_with_keyword(op, [of_signature, of_clauses].as_flattened());
    p.text(" ");
    p.region_with(op.body(ir), RegionStyle::BODY);
}
