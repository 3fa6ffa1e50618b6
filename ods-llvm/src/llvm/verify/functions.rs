//! The rules of functions, and of the attributes of their arguments.

use std::collections::HashSet;

use ods_core::DictionaryAttr;
use ods_core::prelude::*;

use crate::llvm::*;

pub(in crate::llvm) fn function(op: FuncOp, ir: &Ir) -> Check {
    let ty = op.function_type(ir);
    attrs_of_each(op.arg_attrs(ir), &ty.params, Place::Argument)?;
    attrs_of_each(op.res_attrs(ir), ty.returned().as_slice(), Place::Result)?;
    let Some(entry) = ir.entry_block(op.body(ir)) else {
        let is_external = matches!(op.linkage(ir), Linkage::External | Linkage::ExternWeak);
        ensure!(is_external, "has no body, so its linkage should be `external` or `extern_weak`");
        return Ok(());
    };
    ensure!(!(op.no_inline(ir) && op.always_inline(ir)), "cannot be both `no_inline` and `always_inline`");
    ensure!(op.no_inline(ir) || !op.optimize_none(ir), "is `optimize_none`, so it should be `no_inline` too");
    let found = ir.argument_types(entry);
    ensure!(found == ty.params, "should have the types of its parameters as the arguments of its entry block");
    for ty in found {
        ensure!(types::is_wholly_llvm(ty), "should take types of LLVM, but takes {ty}");
    }
    Ok(())
}

pub(in crate::llvm) fn body(op: FuncOp, ir: &Ir) -> Check {
    let (mut exception, mut tags) = (None, HashSet::new());
    for inner in ir.descendants(op) {
        if let Some(tag) = ir.cast::<BlockTagOp>(inner).map(|it| it.tag(ir).id) {
            ensure!(tags.insert(tag), "has two blocks with the tag {tag}");
        }
        let thrown = ir.cast::<ResumeOp>(inner).map(|it| it.value(ir));
        if let Some(ty) = thrown.or(ir.cast::<LandingPadOp>(inner).map(Value::from)).map(|it| ir.type_of(it)) {
            let first = *exception.get_or_insert(ty);
            ensure!(first == ty, "should have one type for its exceptions, but has {first} and {ty}");
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Argument,
    Result,
}

fn attrs_of_each(attrs: Option<Vec<DictionaryAttr>>, types: &[Type], place: Place) -> Check {
    let Some(attrs) = attrs else { return Ok(()) };
    let noun = if place == Place::Result { "result" } else { "argument" };
    ensure!(attrs.len() == types.len(), "has attributes for {} {noun}s, but its type has {}", attrs.len(), types.len());
    for (attrs, &ty) in attrs.iter().zip(types) {
        for (name, value) in attrs.iter() {
            ensure!(name.contains('.'), "has the {noun} attribute `{name}`, whose name should start with a dialect's");
            if let Some(own) = name.strip_prefix("llvm.") {
                parameter_attr(own, value, ty, place)
                    .map_err(|fault| fault.prefixed(&format!("has `{name}`, which ")))?;
            }
        }
    }
    Ok(())
}

fn parameter_attr(name: &str, value: &Attr, ty: Type, place: Place) -> Check {
    const OF_ARGUMENTS: &str = "allocalign allocptr alignstack byref byval inalloca nest nocapture nofree preallocated \
        readnone readonly returned sret writeonly";
    ensure!(place == Place::Argument || !OF_ARGUMENTS.split(' ').any(|it| it == name), "is only for arguments");
    let unit = (*value == Attr::Unit, "no value");
    let integer = (matches!(value, Attr::Integer(_)), "an integer");
    let on_pointer = (ty.is::<PointerType>(), "pointers");
    let ((has_value, wanted), (has_type, kind)) = match name {
        "noalias" | "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree" | "nonnull" => {
            (unit, on_pointer)
        }
        "sret" | "byval" | "byref" | "elementtype" | "inalloca" | "preallocated" => {
            ((value.as_type().is_some(), "a type"), on_pointer)
        }
        "align" | "dereferenceable" | "dereferenceable_or_null" => (integer, on_pointer),
        "signext" | "zeroext" => (unit, (ty.is_integer(), "integers")),
        "noundef" | "inreg" | "returned" => (unit, (true, "")),
        "alignstack" => (integer, (true, "")),
        _ => return Ok(()),
    };
    ensure!(has_value, "takes {wanted}");
    ensure!(has_type, "is only for {kind}, not for {ty}");
    Ok(())
}
