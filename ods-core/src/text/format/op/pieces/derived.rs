//! `infer($field, ..)`: a field that has no text, because it follows from one that has.

use crate::schema::{Arity, AttrConstraint as A, Derivation, FieldRef, OpSchema, Select, Typed};
use crate::syntax::{OpParser, Parsed};
use crate::text::format::op::{ReadOp, WriteOp, resolve};
use crate::{Attr, IntegerType, StringAttr, Type, Types};

/// The builtin type or attribute that a format spells out.
pub(super) fn constant(p: &OpParser<'_>, spelling: &str) -> Parsed<Attr> {
    spelling
        .parse()
        .map_err(|_| p.op_error(format_args!("has a format that infers `{spelling}`, which is no attribute")))
}

fn type_of(attr: &Attr) -> Option<Type> {
    attr.as_type().or(attr.ty())
}

fn source(how: &Derivation) -> Option<FieldRef> {
    match *how {
        Derivation::Same(field) | Derivation::Real(field) | Derivation::Members(field) | Derivation::Joined(field) => {
            Some(field)
        }
        Derivation::Spelled(_) => None,
    }
}

/// What follows from the items of the source. A type is a type attribute here.
fn derive(how: &Derivation, items: Vec<Attr>) -> Option<Vec<Attr>> {
    let real = |ty: Type| {
        let part = ty.element_or_self().complex_part()?;
        Some(if ty.is_shaped() { ty.with_element(part) } else { part })
    };
    match how {
        Derivation::Same(_) => Some(items),
        Derivation::Real(_) => items.iter().map(|item| real(type_of(item)?).map(Attr::Type)).collect(),
        Derivation::Joined(_) => {
            let add = |sum: u32, item| sum.checked_add(type_of(item).filter(|ty| ty.is_signless())?.width()?);
            let width = items.iter().try_fold(0, add).filter(|&width| width <= IntegerType::MAX_WIDTH)?;
            Some(vec![Attr::Type(Type::integer(width))])
        }
        Derivation::Members(_) => Some(type_of(items.first()?)?.as_tuple()?.iter().copied().map(Attr::Type).collect()),
        Derivation::Spelled(spelling) => Some(vec![spelling.parse().ok()?]),
    }
}

/// The value that derived items give an attribute field.
fn attr_value(schema: &OpSchema, field: usize, items: &[Attr]) -> Option<Attr> {
    let [item] = items else { return None };
    match (schema.attrs[field].constraint.storage(), item) {
        (A::Type(_), _) => type_of(item).map(Attr::Type),
        (A::String | A::SymbolName, Attr::SymbolRef(symbol)) => {
            symbol.is_flat().then(|| StringAttr::from_escaped(symbol.root()).into())
        }
        _ => Some(item.clone()),
    }
}

/// The types that derived items give a field. `count` is how many values it has, if the text says so.
fn types(how: &Derivation, items: &[Attr], count: Option<usize>) -> Option<Types> {
    let types: Types = items.iter().map(type_of).collect::<Option<_>>()?;
    match (count, &types[..]) {
        (Some(count), &[ty]) if !matches!(how, Derivation::Members(_)) => {
            Some(std::iter::repeat_n(ty, count).collect())
        }
        _ => count.is_none_or(|count| count == types.len()).then_some(types),
    }
}

pub(super) fn parse(p: &OpParser<'_>, read: &mut ReadOp, field: FieldRef, how: &Derivation) -> Parsed<()> {
    let schema = p.schema();
    let is_single = resolve::value_field(schema, field).is_some_and(|it| it.arity == Arity::Single);
    let count = match field {
        _ if is_single => Some(1),
        FieldRef::Operand(index) => Some(read.names.get(Select::Field(index)).len()),
        _ => None,
    };
    let items = match source(how) {
        Some(FieldRef::Attr(index)) => read.state.attr(index).cloned().into_iter().collect(),
        Some(source) => read.field_types(source).into_iter().map(Attr::Type).collect(),
        None => Vec::new(),
    };
    let items = if count == Some(0) { Some(Vec::new()) } else { derive(how, items) };
    let done = items.and_then(|items| {
        let typed = match field {
            FieldRef::Attr(index) => {
                return attr_value(schema, index, &items).map(|it| _ = read.state.set_attr(index, Some(it)));
            }
            FieldRef::Operand(index) => Typed::Operands(Select::Field(index)),
            FieldRef::Result(index) => Typed::Results(Select::Field(index)),
            _ => return None,
        };
        let registered = |ty| if source(how).is_none() { resolve::registered(p, ty) } else { ty };
        types(how, &items, count).map(|types| read.set_types(typed, types.into_iter().map(registered)))
    });
    done.ok_or_else(|| {
        let name = |field| match field {
            FieldRef::Attr(index) => schema.attrs[index].name,
            _ => resolve::value_field(schema, field).map_or("", |field| field.name),
        };
        let from = source(how).map(|source| format!(" from `{}`", name(source))).unwrap_or_default();
        p.op_error(format_args!("cannot infer `{}`{from}", name(field)))
    })
}

impl WriteOp<'_> {
    /// Whether a field is what the parser would infer.
    pub(super) fn is_derived(&self, field: FieldRef, how: &Derivation) -> bool {
        let found = self.field_types(field);
        if matches!(field, FieldRef::Operand(_)) && found.is_empty() {
            return true;
        }
        let items = match source(how) {
            Some(FieldRef::Attr(index)) => self.ir.inherent(self.op, index).cloned().into_iter().collect(),
            Some(source) => self.field_types(source).into_iter().map(Attr::Type).collect(),
            None => Vec::new(),
        };
        let Some(items) = derive(how, items) else { return false };
        let is_single = resolve::value_field(self.schema, field).is_some_and(|it| it.arity == Arity::Single);
        // A type that the format spells is read with no dialect registered, so only its text can be compared.
        let is_alike = |(a, b): (&Type, &Type)| a == b || source(how).is_none() && a.to_string() == b.to_string();
        let are_found = |wanted: Types| wanted.len() == found.len() && wanted.iter().zip(&found[..]).all(is_alike);
        match field {
            FieldRef::Attr(index) => {
                attr_value(self.schema, index, &items).is_some_and(|it| Some(it) == self.ir.attr_field(self.op, index))
            }
            FieldRef::Result(_) if !is_single => types(how, &items, None).is_some_and(are_found),
            _ => types(how, &items, Some(found.len())).is_some_and(are_found),
        }
    }
}
