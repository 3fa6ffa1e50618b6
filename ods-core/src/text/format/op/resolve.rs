//! Turns what a format has read into an op's fields: divides lists, infers types, finds values.

use super::ReadOp;
use super::read::Slots;
use crate::schema::{Arity, FieldRef, InferredType, OpFormat, OpSchema, Rest, Select, Sizing, ValueField, field_range};
use crate::syntax::{OPERAND_SEGMENT_SIZES, OpParser, Parsed, Parser, RESULT_SEGMENT_SIZES};
use crate::{Attr, Type, TypeKind, Types};

pub(super) fn resolve(p: &mut OpParser<'_>, read: &mut ReadOp, format: &OpFormat) -> Parsed<()> {
    let schema = p.schema();
    if format.has_all_operands && !read.names.is_divided() {
        divide(p, &mut read.names, schema.operands, schema.operand_sizing, "operand", OPERAND_SEGMENT_SIZES)?;
    }
    if format.has_all_results && !read.result_types.is_divided() {
        divide(p, &mut read.result_types, schema.results, schema.result_sizing, "result", RESULT_SEGMENT_SIZES)?;
    }
    divide_operand_types(p, read)?;
    if !format.split_attrs.is_empty() {
        super::pieces::assemble_attrs(p, read)?;
    }
    for step in format.inferred {
        infer(p, read, step)?;
    }
    for (index, field) in schema.operands.iter().enumerate() {
        let (names, types) = (read.names.get(Select::Field(index)), read.operand_types.get(Select::Field(index)));
        // A mixed list in a group that is left out has no entries.
        if let Some(statics) = field.statics
            && read.state.attr(statics).is_none()
            && format.named_attrs.contains(&statics)
        {
            read.state.set_attr_value(statics, Some(Vec::<i64>::new()));
        }
        match (names, types) {
            ([name], [ty]) => read.state.set_operands(index, &[p.resolve(*name, *ty)?]),
            ([], _) if field.arity == Arity::Single => {
                return Err(p.op_error(format_args!("needs its operand `{}`", field.name)));
            }
            _ => read.state.set_operands(index, &p.resolve_all(names, types)?),
        };
    }
    for (index, field) in schema.results.iter().enumerate().filter(|_| !format.leaves_results) {
        let types = read.result_types.get(Select::Field(index));
        if field.arity == Arity::Single && types.len() != 1 {
            return Err(p.op_error(format_args!("needs one type for `{}`, but is given {}", field.name, types.len())));
        }
        read.state.set_result_types(index, types);
    }
    let needs_region =
        |region| format.bound_regions.iter().any(|it| it.region == region && matches!(it.rest, Rest::Typed));
    if let Some((_, argument)) = read.arguments.iter().find(|&&(region, _)| needs_region(region)) {
        return Err(p.error_at(argument.position(), "this argument needs a region"));
    }
    if read.reduction.is_some() {
        super::pieces::build_reduction(p, read)?;
    }
    if let Some(all) = read.successors.range(Select::All) {
        read.state.set_successors(0, &read.successors.items[all]);
    } else {
        for index in 0..schema.successors.len() {
            read.state.set_successors(index, read.successors.get(Select::Field(index)));
        }
    }
    Ok(())
}

/// Infers the types that follow from what has been read, for the arguments of a region that is next.
pub(super) fn infer_so_far(p: &OpParser<'_>, read: &mut ReadOp) {
    // What fails here needs text that is yet to come. If that never does, `resolve` reports it.
    let _ = divide_operand_types(p, read);
    for step in read.format.inferred {
        let _ = infer(p, read, step);
    }
}

/// Gives each field its part of a list that was read for all of them.
fn divide<T: Copy>(
    p: &mut OpParser<'_>,
    slots: &mut Slots<T>,
    fields: &[ValueField],
    sizing: Sizing,
    noun: &str,
    sizes_name: &str,
) -> Parsed<()> {
    let all = slots.range(Select::All).unwrap_or_default();
    let sizes = match sizing {
        Sizing::Segments => Some(segment_sizes(p, sizes_name, fields.len())?),
        _ => None,
    };
    let mut total = 0;
    for index in 0..fields.len() {
        let part = field_range(fields, index, all.len(), sizes.as_deref());
        total = part.end;
        slots.assign(Select::Field(index), all.start + part.start.min(all.len())..all.start + part.end.min(all.len()));
    }
    if total == all.len() {
        return Ok(());
    }
    let count = |count| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    Err(p.op_error(match sizing {
        Sizing::Fixed => format!("should have {}, but has {}", count(total), all.len()),
        Sizing::Shared if total > all.len() => format!("should have at least {}, but has {}", count(total), all.len()),
        Sizing::Shared => format!("has {}, which do not divide equally among its fields", count(all.len())),
        Sizing::Segments => format!("has {}, but `{sizes_name}` adds up to {total}", count(all.len())),
    }))
}

fn segment_sizes(p: &mut OpParser<'_>, name: &str, count: usize) -> Parsed<Vec<u32>> {
    let sizes = match p.take_attr(name) {
        Some(Attr::DenseArray(array)) if array.element_type() == Type::I32 && array.len() == count => {
            array.iter().map(|size| size.as_i64()?.try_into().ok()).collect()
        }
        _ => None,
    };
    sizes.ok_or_else(|| p.op_error(format_args!("needs `{name}`: an array<i32> of {count} sizes, none negative")))
}

/// Gives each operand field as many of `type(operands)` as it has names.
fn divide_operand_types(p: &OpParser<'_>, read: &mut ReadOp) -> Parsed<()> {
    let Some(all) = read.operand_types.range(Select::All) else { return Ok(()) };
    let mut start = all.start;
    for index in 0..p.schema().operands.len() {
        let end = start + read.names.get(Select::Field(index)).len();
        read.operand_types.assign(Select::Field(index), start..end);
        start = end;
    }
    if start == all.end {
        return Ok(());
    }
    let message = format!("needs a type for each operand: {} wanted, {} given", start - all.start, all.len());
    Err(match read.names.items.first() {
        Some(first) => p.error_at(first.position(), format_args!("'{}' op {message}", p.schema().name)),
        None => p.op_error(message),
    })
}

fn infer(p: &OpParser<'_>, read: &mut ReadOp, step: &InferredType) -> Parsed<()> {
    let schema = p.schema();
    let of_attr;
    let sources = match step.source.as_ref().map(|relation| relation.source) {
        Some(FieldRef::Operand(index)) => read.operand_types.get(Select::Field(index)),
        Some(FieldRef::Result(index)) => read.result_types.get(Select::Field(index)),
        Some(FieldRef::Attr(index)) => {
            let field = &schema.attrs[index];
            let attr = p.dict_attr(field.name).or(read.state.attr(index)).cloned().or_else(|| field.default_value());
            of_attr = attr.and_then(|attr| attr.as_type().or(attr.ty()));
            of_attr.as_slice()
        }
        _ => &[],
    };
    let (FieldRef::Operand(index) | FieldRef::Result(index)) = step.field else { return Ok(()) };
    let is_operand = matches!(step.field, FieldRef::Operand(_));
    let count = is_operand.then(|| read.names.get(Select::Field(index)).len());
    let Some(types) = inferred_types(schema, step, sources, count) else {
        return Err(p.op_error(cannot_infer(schema, step, sources)));
    };
    let slots = if is_operand { &mut read.operand_types } else { &mut read.result_types };
    slots.set(Select::Field(index), types.iter().map(|&ty| if step.source.is_none() { registered(p, ty) } else { ty }));
    Ok(())
}

/// A `fixed("!d.t")` is read with no dialect registered. This is the type that the same text gives in the input.
#[inline]
pub(super) fn registered(p: &OpParser<'_>, fixed: Type) -> Type {
    match fixed.element_or_self().kind() {
        TypeKind::Opaque(opaque) if p.registry().dialect(&opaque.dialect).is_some() => {
            Parser::new(&fixed.to_string(), p.registry()).ty().unwrap_or(fixed)
        }
        _ => fixed,
    }
}

pub(super) fn value_field(schema: &OpSchema, field: FieldRef) -> Option<&'static ValueField> {
    match field {
        FieldRef::Operand(index) => schema.operands.get(index),
        FieldRef::Result(index) => schema.results.get(index),
        _ => None,
    }
}

/// The types of a field, given those of its source. For an operand, `count` is the number of names.
#[inline]
pub(super) fn inferred_types(
    schema: &OpSchema,
    step: &InferredType,
    sources: &[Type],
    count: Option<usize>,
) -> Option<Types> {
    let field = value_field(schema, step.field)?;
    let count = count.unwrap_or(if field.arity == Arity::Single { 1 } else { sources.len() });
    let mut types = Types::new();
    for place in 0..count {
        types.push(match &step.source {
            None => field.constraint.fixed_type()?,
            Some(relation) => relation.kind.apply(*sources.get(if sources.len() == count { place } else { 0 })?)?,
        });
    }
    Some(types)
}

#[cold]
fn cannot_infer(schema: &OpSchema, step: &InferredType, sources: &[Type]) -> String {
    let name = |field| match field {
        FieldRef::Attr(index) => schema.attrs[index].name,
        _ => value_field(schema, field).map_or("", |field| field.name),
    };
    let reason = match (&step.source, sources.first()) {
        (Some(relation), Some(ty)) => format!(" from `{}`, which has type {ty}", name(relation.source)),
        (Some(relation), None) => format!(" from `{}`, which has no type", name(relation.source)),
        (None, _) => String::new(),
    };
    format!("cannot infer the type of `{}`{reason}", name(step.field))
}
