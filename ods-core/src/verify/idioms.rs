//! The rules of functions, calls, globals and control flow. They read other ops, so they belong to the second sweep.

use super::describe::{abridged, counted};
use super::fields::label;
use crate::schema::{Call, FieldRef, Function, Global, GlobalRef, Idioms, Takes, Target};
use crate::{Attr, Check, DictionaryAttr, Ir, Op, SymbolRefAttr, SymbolTables, Transfer, Type, bail, ensure};

impl Idioms {
    /// Whether [`check`] has anything to do.
    #[inline]
    pub(super) fn has_rules(&self) -> bool {
        self.function.is_some() || self.global.is_some() || !self.flow.is_empty()
    }

    /// Whether [`check_symbols`] has anything to do.
    #[inline]
    pub(super) fn uses_symbols(&self) -> bool {
        self.call.is_some() || self.global_ref.is_some()
    }
}

pub(super) fn check(ir: &Ir, op: Op) -> Check {
    let idioms = ir.schema(op).idioms;
    if let Some(function) = &idioms.function {
        check_function(ir, op, function)?;
    }
    if let Some(global) = idioms.global.as_ref().filter(|global| !global.loose) {
        check_initial_value(ir, op, global)?;
    }
    let mut outcome = Ok(());
    ir.for_each_transfer(op, |transfer, target| {
        if outcome.is_ok() {
            outcome = check_transfer(ir, op, &transfer, target);
        }
    });
    outcome
}

pub(super) fn check_symbols(ir: &Ir, op: Op, tables: &mut SymbolTables) -> Check {
    let idioms = ir.schema(op).idioms;
    if let Some(call) = &idioms.call {
        check_call(ir, op, call, tables)?;
    }
    match &idioms.global_ref {
        Some(reference) => check_global_ref(ir, op, reference, tables),
        None => Ok(()),
    }
}

/// The op's `what` have the types of `model`.
fn same_types(what: &str, found: &[Type], model: &str, wanted: &[Type]) -> Check {
    ensure!(found.len() == wanted.len(), "has {} {what}, but {model} are {}", found.len(), wanted.len());
    for (place, (found, wanted)) in found.iter().zip(wanted).enumerate() {
        ensure!(found == wanted, "has {found} at #{place} of its {what}, but {model} have {wanted}");
    }
    Ok(())
}

/// The inputs and the results of a function that has passed the first sweep.
fn signature(ir: &Ir, op: Op, function: &Function) -> (&'static [Type], &'static [Type]) {
    let ty = ir.attr_type(op, function.ty).and_then(Type::as_function);
    ty.map_or((&[], &[]), |ty| (ty.inputs(), ty.results()))
}

fn check_function(ir: &Ir, op: Op, function: &Function) -> Check {
    let (inputs, results) = signature(ir, op, function);
    check_attrs_of_each("argument", ir.inherent(op, function.arg_attrs), inputs.len())?;
    check_attrs_of_each("result", ir.inherent(op, function.res_attrs), results.len())?;
    let body = ir.region(op, function.body);
    // A declaration has no block to check. A symbol with no visibility is public.
    let Some(entry) = ir.entry_block(body) else {
        let visibility = ir.attr(op, "sym_visibility");
        let is_hidden = visibility.is_some_and(|it| it.as_str() != Some("public"));
        ensure!(is_hidden || function.is_loose, "has no body, so it cannot be public");
        return Ok(());
    };
    same_types("entry block arguments", &ir.argument_types(entry), "its inputs", inputs)?;
    // A block may also end with a branch, which hands nothing to the caller.
    let ends = ir.blocks(body).filter_map(|block| ir.last_op(block)).filter(|_| !function.is_loose);
    for end in ends.filter(|&end| ir.schema(end).returns_from(ir.schema(op))) {
        same_types("returned values", &ir.operand_types(end), "its results", results)
            .map_err(|fault| fault.at(ir.location(end)))?;
    }
    Ok(())
}

fn check_attrs_of_each(what: &str, attrs: Option<&Attr>, count: usize) -> Check {
    let Some(attrs) = attrs.and_then(Attr::as_array) else { return Ok(()) };
    ensure!(attrs.len() == count, "has attributes for {} {what}s, but its type has {count}", attrs.len());
    let dictionaries = attrs.iter().filter_map(|it| if let Attr::Dictionary(it) = it { Some(it) } else { None });
    for (name, _) in dictionaries.flat_map(DictionaryAttr::iter) {
        ensure!(name.contains('.'), "has the {what} attribute `{name}`, whose name should start with a dialect's");
    }
    Ok(())
}

/// The fault of an op whose attribute `field` refers to none of `kinds`, or to no `noun` if any kind would do.
fn dangling(ir: &Ir, op: Op, field: usize, kinds: &[&str], noun: &str) -> Check {
    let name = Attr::from(ir.attr_field_value::<SymbolRefAttr>(op, field));
    match kinds {
        [] => bail!("refers to `{name}`, which is not a {noun}"),
        _ => bail!("refers to `{name}`, which is not a '{}'", kinds.join("' or '")),
    }
}

fn check_call(ir: &Ir, op: Op, call: &Call, tables: &mut SymbolTables) -> Check {
    let found = tables.lookup(ir, op, &ir.attr_field_value(op, call.callee));
    let found = found.filter(|&callee| call.to.is_empty() || call.to.contains(&ir.op_name(callee)));
    let Some((callee, function)) = found.and_then(|it| Some((it, ir.schema(it).idioms.function.as_ref()?))) else {
        return dangling(ir, op, call.callee, call.to, "function");
    };
    let (inputs, results) = signature(ir, callee, function);
    same_types("arguments", &ir.types_of(&ir.operand_field(op, call.args)), "the callee's inputs", inputs)?;
    same_types("results", &ir.result_types(op), "the callee's results", results)
}

/// The type of a value that fills something of type `ty`. The elements of a memref are written as a tensor's.
pub(crate) fn initializer_type(ty: Type) -> Type {
    match ty.shape().filter(|_| ty.is_memref()) {
        Some(shape) => Type::tensor(shape, ty.element_or_self()),
        None => ty,
    }
}

fn check_initial_value(ir: &Ir, op: Op, global: &Global) -> Check {
    let value = global.value.and_then(|field| ir.inherent(op, field));
    let (Some(value), Some(ty)) = (value, ir.attr_type(op, global.ty)) else { return Ok(()) };
    let fits = match value.ty().filter(|&found| found != Type::NONE) {
        // A string can carry any type, but it has no elements to fill a buffer with.
        Some(_) if ty.is_memref() && matches!(value, Attr::String(_)) => false,
        // An encoding only says how the elements are stored.
        Some(found) if ty.is_memref() => {
            found.is_tensor() && found.shape() == ty.shape() && found.element() == ty.element()
        }
        Some(found) => found == ty,
        // `unit` leaves it unspecified, and a dialect's own type may take any attribute.
        None => *value == Attr::Unit || !(ty.is_shaped() || ty.is_integer() || ty.is_float() || ty.is_index()),
    };
    ensure!(fits, "should have an initial value of type {}, but has {}", initializer_type(ty), abridged(value));
    Ok(())
}

fn check_global_ref(ir: &Ir, op: Op, reference: &GlobalRef, tables: &mut SymbolTables) -> Check {
    let found = tables.global(ir, op);
    let Some((symbol, global)) = found.and_then(|it| Some((it, ir.schema(it).idioms.global.as_ref()?))) else {
        return dangling(ir, op, reference.name, reference.to, "global");
    };
    let schema = ir.schema(op);
    let (values, name) = match reference.value {
        FieldRef::Operand(field) => (ir.operand_field(op, field), label("operand", schema.operands[field].name, field)),
        FieldRef::Result(field) => (ir.result_field(op, field), label("result", schema.results[field].name, field)),
        _ => return Ok(()),
    };
    let Some(wanted) = ir.attr_type(symbol, global.ty) else { return Ok(()) };
    for found in ir.types_of(&values) {
        ensure!(found == wanted, "{name} should be {wanted}, the type of the global, but is {found}");
    }
    Ok(())
}

fn check_transfer(ir: &Ir, op: Op, transfer: &Transfer, target: &Target) -> Check {
    // A target such as `body()` does not say what receives the values.
    let Some(receivers) = &transfer.receivers else { return Ok(()) };
    let region_label = |field: usize| label("region", ir.schema(op).regions[field].name, field);
    // The arguments that the op supplies itself are not among the receivers, so they are counted here.
    if let (Target::Region(field, Takes::From(first)), Some(entry)) =
        (target, transfer.to.and_then(|it| ir.entry_block(it)))
    {
        let (wanted, found) = (first + transfer.operands.len(), ir.argument_count(entry));
        ensure!(
            found >= *first,
            "{} should have {}, but has {found}",
            region_label(*field),
            counted(wanted, "argument")
        );
    }
    let (passed, taken) =
        (ir.types_of(&ir.operand_range(transfer.from, transfer.operands.clone())), ir.types_of(receivers));
    if passed == taken {
        return Ok(());
    }
    // The rest only words the error.
    let (destination, takes) = match (target, transfer.to) {
        (Target::Region(field, _), Some(_)) => (region_label(*field), "takes"),
        (Target::Region(field, _), None) => (format!("its results, as {} has no block,", region_label(*field)), "take"),
        (Target::Results(..), _) => ("its results".to_owned(), "take"),
    };
    let fault = crate::Diagnostic::new(match passed.iter().zip(&taken).position(|(passed, taken)| passed != taken) {
        Some(place) if passed.len() == taken.len() => {
            format!("passes {} as value #{place}, but {destination} {takes} {}", passed[place], taken[place])
        }
        _ => format!("passes {}, but {destination} {takes} {}", counted(passed.len(), "value"), taken.len()),
    });
    Err(if transfer.from == op { fault } else { fault.note(ir.location(transfer.from), "it passes them here") })
}
