//! `func` to `llvm`. A memref is passed as the scalars of its descriptor, and several results return as one struct.

use ods_core::builtin::unrealized_conversion_cast;
use ods_core::prelude::*;
use ods_core::{BlockPoint, DictionaryAttr};
use ods_dialects::func::{CallIndirectOp, CallOp, ConstantOp, FuncOp, ReturnOp};

use super::Lowering;
use super::context::call_by_name;
use super::descriptor::{leaves, pack, unpack};
use super::memref::unranked;
use super::rules::Rules;
use crate::llvm::{self, FunctionType, Linkage};

const C_INTERFACE: &str = "llvm.emit_c_interface";
const LINKAGE: &str = "llvm.linkage";

pub(super) fn add_rules(rules: &mut Rules) {
    rules.add(function).add(return_).add(call).add(call_indirect);
    rules.add(|op: ConstantOp, b, cx| {
        let address = llvm::address_of(b, op.value(b));
        cx.replace(b, op, address)
    });
}

/// A parameter of a function, before and after.
#[derive(Clone, Copy)]
struct Parameter {
    old: Type,
    new: Type,
}

impl Parameter {
    fn passed_as(self) -> Types {
        if self.old.is_memref() { leaves(self.new).into_iter().map(|(_, ty)| ty).collect() } else { self.new.into() }
    }
}

fn result_type(cx: &Lowering, results: &[Type]) -> Result<Option<Type>, Diagnostic> {
    let types = cx.all_types(results)?;
    Ok(if types.len() > 1 { Some(llvm::struct_type(types)) } else { types.first().copied() })
}

/// One value for each parameter, from the arguments of the lowered function.
fn gather(b: &mut Builder<'_>, parameters: &[Parameter], mut arguments: &[Value]) -> Values {
    let gather_one = |parameter: &Parameter| {
        let own = arguments.split_off(..parameter.passed_as().len()).unwrap_or_default();
        if parameter.old.is_memref() { pack(b, parameter.new, own) } else { own[0] }
    };
    parameters.iter().map(gather_one).collect()
}

fn function(op: FuncOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let parameter = |old: Type| cx.ty(old).map(|new| Parameter { old, new });
    let parameters: Vec<Parameter> = op.argument_types(b).into_iter().map(parameter).collect::<Result<_, _>>()?;
    let result = result_type(cx, &op.return_types(b))?;
    let flat: Types = parameters.iter().flat_map(|it| it.passed_as()).collect();
    let linkage = b.attr(op, LINKAGE).map(|it| Linkage::from_attr(&it).ok_or(format!("`{LINKAGE}` is no linkage")));

    let new = llvm::FuncOp::builder(op.sym_name(b), FunctionType::new(result.unwrap_or_else(llvm::void), &flat))
        .linkage(linkage.transpose()?.unwrap_or(Linkage::External))
        .sym_visibility(op.sym_visibility(b))
        .no_inline(op.no_inline(b))
        .arg_attrs(op.arg_attrs(b).map(|attrs| argument_attrs(cx, &op.argument_types(b), attrs)))
        .res_attrs(op.res_attrs(b).filter(|attrs| attrs.len() == 1))
        .build(b);
    // Some of them, such as `passthrough`, are fields of the new op.
    for (name, attr) in b.discardable_attrs(op).without(LINKAGE).iter() {
        b.set_attr(new, &name, attr.clone());
    }
    b.set_discardable_attrs(op, DictionaryAttr::default());

    let is_defined = b.entry_block(op.body(b)).is_some();
    if is_defined {
        move_body(b, cx, op, new, &parameters);
    }
    match b.attr(new, C_INTERFACE) {
        Some(_) if is_defined => wrap_for_c(b, new, &parameters),
        Some(_) => forward_to_c(b, new, &parameters),
        None => {}
    }
    b.erase(op);
    Ok(())
}

/// The attributes of a memref go to the pointer that its elements are reached through.
fn argument_attrs(cx: &Lowering, types: &[Type], attrs: Vec<DictionaryAttr>) -> Vec<DictionaryAttr> {
    let with_new_type = |(name, attr): (ods_core::Name, &Attr)| match attr {
        Attr::Type(ty) if name.starts_with("llvm.") => (name, Attr::Type(cx.types.convert(*ty))),
        _ => (name, attr.clone()),
    };
    let spread = |(&old, attrs): (&Type, DictionaryAttr)| {
        let mut parts =
            vec![DictionaryAttr::default(); Parameter { old, new: cx.types.convert(old) }.passed_as().len()];
        parts[usize::from(old.is_memref())] = attrs.iter().map(with_new_type).collect();
        parts
    };
    types.iter().zip(attrs).flat_map(spread).collect()
}

fn move_body(b: &mut Builder<'_>, cx: &Lowering, op: FuncOp, new: llvm::FuncOp, parameters: &[Parameter]) {
    let entry = b.add_block(new.body(b), new.function_type(b).params);
    let blocks = b.move_blocks(op.body(b), BlockPoint::After(entry));
    let mut flat = b.arguments(entry).into_iter();
    for (parameter, argument) in parameters.iter().zip(b.arguments(blocks[0])) {
        for part in flat.by_ref().take(parameter.passed_as().len()) {
            b.set_argument_location(part, b.argument_location(argument));
        }
    }
    let values: Values = b.with_point(InsertionPoint::End(entry), |b| {
        let values = gather(b, parameters, &b.arguments(entry));
        let as_before = |(it, value): (&Parameter, Value)| match it.old == it.new {
            true => value,
            false => unrealized_conversion_cast(b, [it.old], [value])[0],
        };
        parameters.iter().zip(values).map(as_before).collect()
    });
    b.inline_block(blocks[0], InsertionPoint::End(entry), values);
    // The other blocks are converted with the branches to them.
    for &block in &blocks[1..] {
        if !b.has_predecessors(block) {
            cx.types.convert_block(b, block);
        }
    }
}

/// The function as C sees it: it takes a pointer to each descriptor, and one in front for a result that is a struct.
fn declare_for_c(
    b: &mut Builder<'_>,
    function: llvm::FuncOp,
    parameters: &[Parameter],
) -> (llvm::FuncOp, Option<Type>) {
    let result = function.function_type(b).result;
    let stored = Some(result).filter(|ty| ty.is::<llvm::StructType>());
    let own = parameters.iter().map(|it| if it.old.is_memref() { llvm::ptr() } else { it.new });
    let params: Types = stored.map(|_| llvm::ptr()).into_iter().chain(own).collect();
    let ty = FunctionType::new(if stored.is_some() { llvm::void() } else { result }, params);
    let name = format!("_mlir_ciface_{}", function.sym_name(b));
    (llvm::FuncOp::builder(name, ty).sym_visibility(function.sym_visibility(b)).build(b), stored)
}

fn wrap_for_c(b: &mut Builder<'_>, function: llvm::FuncOp, parameters: &[Parameter]) {
    let (wrapper, stored) = declare_for_c(b, function, parameters);
    b.build_block(wrapper.body(b), wrapper.function_type(b).params, |b, arguments| {
        let (destination, arguments) = arguments.split_at(usize::from(stored.is_some()));
        let mut passed = Values::new();
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            if parameter.old.is_memref() {
                let descriptor = llvm::load(b, parameter.new, argument);
                passed.extend(unpack(b, descriptor));
            } else {
                passed.push(argument);
            }
        }
        let mut result = llvm::call(b, function, passed);
        if let Some((&destination, value)) = destination.first().and_then(|it| Some((it, result.take()?))) {
            llvm::store(b, value, destination);
        }
        llvm::ReturnOp::builder().arg(result).build(b);
    });
}

/// Gives a declared function a body, which calls the function that C defines.
fn forward_to_c(b: &mut Builder<'_>, function: llvm::FuncOp, parameters: &[Parameter]) {
    let (external, stored) = declare_for_c(b, function, parameters);
    function.set_linkage(b, Linkage::Private);
    b.build_block(function.body(b), function.function_type(b).params, |b, arguments| {
        let destination = stored.map(|ty| llvm::stack_slot(b, ty));
        let mut passed: Values = destination.into_iter().collect();
        for (parameter, mut value) in parameters.iter().zip(gather(b, parameters, arguments)) {
            if parameter.old.is_memref() {
                let slot = llvm::stack_slot(b, parameter.new);
                llvm::store(b, value, slot);
                value = slot;
            }
            passed.push(value);
        }
        let returned = llvm::call(b, external, passed);
        let result = stored.zip(destination).map(|(ty, slot)| llvm::load(b, ty, slot)).or(returned);
        llvm::ReturnOp::builder().arg(result).build(b);
    });
}

fn return_(op: ReturnOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    ensure!(b.parent_op(op).is_some_and(|parent| !b.is::<FuncOp>(parent)), "its function was not lowered");
    let mut values = cx.values(b, op.operands(b))?;
    for (value, ty) in values.iter_mut().zip(b.operand_types(op)) {
        if ty.is_memref() && !ty.is_ranked() {
            *value = unranked::move_to_heap(b, cx, *value);
        }
    }
    llvm::return_(b, values);
    cx.replace(b, op, [])
}

fn spread_arguments(b: &mut Builder<'_>, cx: &Lowering, arguments: Values) -> Result<Values, Diagnostic> {
    let mut flat = Values::new();
    for argument in arguments {
        let value = cx.value(b, argument)?;
        flat.extend(if b.type_of(argument).is_memref() { unpack(b, value) } else { value.into() });
    }
    Ok(flat)
}

fn replace_call(op: Op, returned: Option<Value>, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (types, mut results) = (b.result_types(op), Values::new());
    for ((place, ty), returned) in (0..).zip(&types).zip(returned.into_iter().cycle()) {
        let value = if types.len() > 1 { llvm::extractvalue(b, returned, [place]) } else { returned };
        results.push(if ty.is_memref() && !ty.is_ranked() { unranked::move_to_stack(b, cx, value) } else { value });
    }
    cx.replace(b, op, results)
}

fn call(op: CallOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (arguments, result) = (spread_arguments(b, cx, op.operands(b))?, result_type(cx, &b.result_types(op))?);
    let (new, _) = call_by_name(b, &op.callee(b), result, arguments);
    new.set_no_inline(b, op.no_inline(b));
    if let Some(attrs) = op.arg_attrs(b) {
        new.set_arg_attrs(b, argument_attrs(cx, &b.operand_types(op), attrs));
    }
    if let Some(attrs) = op.res_attrs(b).filter(|attrs| attrs.len() == 1) {
        new.set_res_attrs(b, attrs);
    }
    replace_call(op.into(), new.result(b), b, cx)
}

fn call_indirect(op: CallIndirectOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let (callee, arguments) = (cx.value(b, op.callee(b))?, spread_arguments(b, cx, op.callee_operands(b))?);
    let result = result_type(cx, &b.result_types(op))?.unwrap_or_else(llvm::void);
    let returned = llvm::call_indirect(b, FunctionType::new(result, b.types_of(&arguments)), callee, arguments);
    replace_call(op.into(), returned, b, cx)
}
