//! An op's properties.

use ods_core::exchange;
use ods_core::prelude::*;
use ods_core::schema::{AttrConstraint, AttrField, Presence};
use ods_core::{DenseArrayAttr, DictionaryAttr, Name, StringAttr};

use super::Writer;
use crate::layout::{Property, Side};

/// Writes the op's fields in the order of `layout`. It gives `None` if one does not meet its definition.
pub(super) fn write(ir: &Ir, op: Op, layout: &[Property], w: &mut Writer<'_, '_>) -> Option<()> {
    let schema = ir.schema(op);
    for &property in layout {
        match property {
            Property::Attr(place) => match (&schema.attrs[place].presence, ir.attr_field(op, place)) {
                (Presence::Required, attr) => w.attr(&attr?),
                (_, attr) => w.optional_attr(attr.as_ref()),
            },
            Property::Native(place) => {
                let field = &schema.attrs[place];
                native_field(field, ir.attr_field(op, place).or_else(|| field.default_value()), w)?;
                continue;
            }
            // The flag that is clear says that all sizes are listed.
            Property::Sizes(side) | Property::SizesAttr(side) => {
                let sizes = exchange::segments(ir, op)[side as usize]?;
                w.out.flagged(sizes.len() as u64, false);
                sizes.iter().fold(&mut *w, |w, &size| w.unsigned(size.into()))
            }
        };
    }
    Some(())
}

fn native_field(field: &AttrField, value: Option<Attr>, w: &mut Writer<'_, '_>) -> Option<()> {
    if matches!(field.presence, Presence::Optional) || matches!(field.constraint.storage(), AttrConstraint::Unit) {
        w.bool(value.is_some());
        return value.map_or(Some(()), |value| native(field.constraint, &value, w));
    }
    native(field.constraint, &value?, w)
}

fn native(constraint: &AttrConstraint, value: &Attr, w: &mut Writer<'_, '_>) -> Option<()> {
    let integer = |attr: &Attr| attr.as_i64().map(|number| number as u64).or_else(|| attr.as_integer()?.to_u64());
    match constraint.storage() {
        AttrConstraint::Unit => w,
        AttrConstraint::Bool => w.bool(value.as_bool()?),
        AttrConstraint::String => w.string(StringAttr::from_attr(value).filter(|it| it.ty().is_none())?.bytes()),
        AttrConstraint::Enum(schema) => w.unsigned(schema.value_of(value)?),
        AttrConstraint::Integer(ty) if ty.fixed_type().is_some() => w.unsigned(integer(value)?),
        AttrConstraint::Array(item) => {
            w.out.count(value.as_array()?.len());
            return value.as_array()?.iter().try_for_each(|value| native(item, value, w));
        }
        AttrConstraint::DenseArray(element) if element.is_integer() => {
            let numbers: Option<Vec<u64>> = value.as_dense_array()?.iter().map(|it| integer(&it)).collect();
            w.list(numbers?, Writer::unsigned)
        }
        _ => w.attr(value),
    };
    Some(())
}

/// The op's fields as the generic form shows them.
pub(super) fn as_dictionary(ir: &Ir, op: Op) -> impl Iterator<Item = (Name, Attr)> {
    let schema = ir.schema(op);
    let entry = move |(place, field): (usize, &AttrField)| {
        Some((Name::new(field.name), exchange::entry(field, ir.attr_field(op, place))?))
    };
    let sizes = move |side: Side| {
        let sizes: Vec<i64> = exchange::segments(ir, op)[side as usize]?.iter().map(|&size| size.into()).collect();
        Some((Name::new(side.name()), DenseArrayAttr::from_i64s(Type::I32, &sizes).into()))
    };
    let unknown =
        ir.properties(op).and_then(|it| DictionaryAttr::from_attr(&it)).unwrap_or_default().entries().to_vec();
    schema.attrs.iter().enumerate().filter_map(entry).chain(Side::stored(schema).filter_map(sizes)).chain(unknown)
}
