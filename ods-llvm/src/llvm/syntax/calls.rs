//! The text of calls: `@f(%a) vararg(..) ["tag"(%b : i8)] {..} : (i32 {llvm.noundef}) -> i1`.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;
use ods_core::syntax::{OpParser, OpPrinter, Operands, Parsed};

use super::types::print_name;
use super::{eat_case, print_unusual};
use crate::llvm::*;

/// The attributes that the text of a call shows outside its dictionary.
const SHOWN: [&str; 7] = [
    CallOp::CALLEE,
    CallOp::CONVENTION,
    CallOp::TAIL_CALL_KIND,
    CallOp::VAR_CALLEE_TYPE,
    CallOp::OP_BUNDLE_TAGS,
    CallOp::ARG_ATTRS,
    CallOp::RES_ATTRS,
];

/// Gives the op a field, if the text has it.
fn set(p: &mut OpParser<'_>, name: &str, value: Option<impl AttrValue>) {
    if let Some(value) = value {
        p.add_attr(name, Attr::of(value));
    }
}

/// Reads `@f(%a)` or `%f(%a)`, and says whether the first operand is the function.
fn parse_callee(p: &mut OpParser<'_>) -> Parsed<(Operands, bool)> {
    let pointer = if p.at_operand() { Some(p.operand()?) } else { None };
    if pointer.is_none() {
        let callee = p.symbol_ref()?;
        p.add_attr(CallOp::CALLEE, callee);
    }
    Ok((pointer.into_iter().chain(p.operands_in("(", ")")?).collect(), pointer.is_some()))
}

fn parse_bundles(p: &mut OpParser<'_>) -> Parsed<Vec<Values>> {
    if !p.at("[") {
        return Ok(Vec::new());
    }
    let bundles = p.delimited("[", "]", |p| {
        let tag = p.string()?.into_owned();
        p.expect("(")?;
        let values = if p.at(")") { Values::new() } else { p.typed_operands()? };
        p.expect(")")?;
        Ok((tag, values))
    })?;
    let (tags, values): (Vec<String>, _) = bundles.into_iter().unzip();
    set(p, CallOp::OP_BUNDLE_TAGS, Some(tags).filter(|tags| !tags.is_empty()));
    Ok(values)
}

/// Reads all from `vararg` on, and gives the result's type, the operands and the bundles.
fn parse_rest(
    p: &mut OpParser<'_>,
    (operands, is_indirect): (Operands, bool),
) -> Parsed<(Option<Type>, Values, Vec<Values>)> {
    if p.eat("vararg") {
        p.expect("(")?;
        let ty = p.ty()?;
        p.add_attr(CallOp::VAR_CALLEE_TYPE, ty);
        p.expect(")")?;
    }
    let bundles = parse_bundles(p)?;
    p.attr_dict()?;
    p.expect(":")?;
    let mut types = Types::new();
    if is_indirect {
        types.push(p.ty()?);
        p.expect(",")?;
    }
    let signature = p.signature()?;
    set(p, CallOp::ARG_ATTRS, signature.argument_attrs);
    set(p, CallOp::RES_ATTRS, signature.result_attrs);
    let function = signature.ty.as_function().ok_or("expected a function type")?;
    let result = function.results().first().copied();
    ensure!(function.results().len() < 2, "should have at most one result");
    ensure!(result != Some(void()), "should have no result in place of one of type {}", void());
    types.extend(function.inputs().iter().copied());
    Ok((result, p.resolve_all(&operands, &types)?, bundles))
}

pub(in crate::llvm) fn parse_call(p: &mut OpParser<'_>) -> Parsed<CallOpBuilder> {
    let (convention, tail) = (eat_case::<CallingConvention>(p), eat_case::<TailCallKind>(p));
    set(p, CallOp::CONVENTION, convention);
    set(p, CallOp::TAIL_CALL_KIND, tail);
    let callee = parse_callee(p)?;
    let (result, operands, bundles) = parse_rest(p, callee)?;
    Ok(CallOp::builder(result, operands, bundles))
}

pub(in crate::llvm) fn parse_invoke(p: &mut OpParser<'_>) -> Parsed<InvokeOpBuilder> {
    let convention = eat_case::<CallingConvention>(p);
    set(p, InvokeOp::CONVENTION, convention);
    let callee = parse_callee(p)?;
    p.expect("to")?;
    let (normal, normal_values) = p.successor_with_operands()?;
    p.expect("unwind")?;
    let (unwind, unwind_values) = p.successor_with_operands()?;
    let (result, operands, bundles) = parse_rest(p, callee)?;
    Ok(InvokeOp::builder(result, operands, normal_values, unwind_values, bundles, normal, unwind))
}

pub(in crate::llvm) fn parse_intrinsic_call(p: &mut OpParser<'_>) -> Parsed<CallIntrinsicOpBuilder> {
    let name = p.string()?.into_owned();
    let operands = p.operands_in("(", ")")?;
    let (result, operands, bundles) = parse_rest(p, (operands, false))?;
    Ok(CallIntrinsicOp::builder(result, name, operands, bundles))
}

/// `%condition ["align"(%p, %n : !llvm.ptr, i32)] : i1`
pub(in crate::llvm) fn parse_assume(p: &mut OpParser<'_>) -> Parsed<IntrAssumeOpBuilder> {
    let condition = p.value(Type::I1)?;
    let bundles = parse_bundles(p)?;
    p.expect(":")?;
    p.expect("i1")?;
    p.attr_dict()?;
    Ok(IntrAssumeOp::builder(condition, bundles))
}

fn print_callee(p: &mut OpPrinter<'_>, op: AnyCallOp) {
    let ir = p.ir();
    p.text(" ");
    match (op.pointer(ir), ir.attr(op, CallOp::CALLEE)) {
        (Some(pointer), _) => p.value(pointer),
        (None, callee) => callee.iter().for_each(|callee| p.attr(callee)),
    }
    p.values_in("(", ")", &op.arguments(ir));
}

fn print_bundles(p: &mut OpPrinter<'_>, op: BundledOp) {
    let bundles = op.bundles(p.ir());
    if bundles.is_empty() {
        return;
    }
    p.text(" [");
    p.comma_separated(bundles, |p, Bundle { tag, values }| {
        print_name(p, &tag);
        p.text("(");
        if !values.is_empty() {
            p.typed_values(&values);
        }
        p.text(")");
    });
    p.text("]");
}

/// Writes all from the bundles on.
fn print_rest(p: &mut OpPrinter<'_>, op: Op, pointer: Option<Value>, arguments: &[Value]) {
    let ir = p.ir();
    print_bundles(p, ir.cast(op).expect("each call may have bundles"));
    let mut shown: List<&str> = SHOWN.into_iter().filter(|name| ir.schema(op).attr_index(name).is_some()).collect();
    shown.extend(ir.is::<CallIntrinsicOp>(op).then_some(CallIntrinsicOp::INTRIN));
    shown.extend(p.is_default(op, CallOp::FASTMATH_FLAGS).then_some(CallOp::FASTMATH_FLAGS));
    p.attr_dict(op, &shown);
    p.text(" : ");
    if let Some(pointer) = pointer {
        p.type_of(pointer);
        p.text(", ");
    }
    let parameters: ParameterizedOp = ir.cast(op).expect("the arguments of each call may have attributes");
    let [argument_attrs, result_attrs]: [Vec<DictionaryAttr>; 2] =
        [parameters.arg_attrs(ir), parameters.res_attrs(ir)].map(Option::unwrap_or_default);
    p.signature(Type::function(ir.types_of(arguments), ir.result_types(op)), None, &argument_attrs, &result_attrs);
    if ir.result_count(op) == 0 {
        p.text(" -> ()");
    }
}

fn print_variadic_type_and_rest(p: &mut OpPrinter<'_>, op: AnyCallOp) {
    let ir = p.ir();
    if let Some(ty) = op.var_callee_type(ir) {
        p.text(" vararg(");
        p.attr(&ty.into());
        p.text(")");
    }
    print_rest(p, op.into(), op.pointer(ir), &op.arguments(ir));
}

pub(in crate::llvm) fn print_call(op: CallOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    print_unusual(p, op.convention(ir));
    print_unusual(p, op.tail_call_kind(ir));
    print_callee(p, op.into());
    print_variadic_type_and_rest(p, op.into());
}

pub(in crate::llvm) fn print_invoke(op: InvokeOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    print_unusual(p, op.convention(ir));
    print_callee(p, op.into());
    p.text(" to ");
    p.successor_with_operands(op.normal_dest(ir), &op.normal_dest_operands(ir));
    p.text(" unwind ");
    p.successor_with_operands(op.unwind_dest(ir), &op.unwind_dest_operands(ir));
    print_variadic_type_and_rest(p, op.into());
}

pub(in crate::llvm) fn print_intrinsic_call(op: CallIntrinsicOp, p: &mut OpPrinter<'_>) {
    let (name, arguments) = (op.intrin(p.ir()), op.args(p.ir()));
    p.text(" ");
    print_name(p, &name);
    p.values_in("(", ")", &arguments);
    print_rest(p, op.into(), None, &arguments);
}

pub(in crate::llvm) fn print_assume(op: IntrAssumeOp, p: &mut OpPrinter<'_>) {
    p.text(" ");
    p.value(op.cond(p.ir()));
    print_bundles(p, op.into());
    p.text(" : i1");
    p.attr_dict(op, &[IntrAssumeOp::OP_BUNDLE_TAGS]);
}
