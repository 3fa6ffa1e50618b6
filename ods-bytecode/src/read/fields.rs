//! An op's attributes and properties, sorted into its fields.

use ods_core::exchange;
use ods_core::prelude::*;
use ods_core::schema::{AttrConstraint, AttrField, OpSchema, Presence};
use ods_core::{DenseArrayAttr, DictionaryAttr};

use super::Reader;
use super::cursor::{Cursor, Decoded};
use crate::layout::{Property, Side};

#[derive(Clone, Default)]
pub(super) struct Fields {
    pub inherent: exchange::Inherent,
    pub discardable: DictionaryAttr,
    /// For the operands and for the results.
    pub sizes: [Option<Box<[u32]>>; 2],
    /// Those of an unregistered op, or those that the op's definition does not have.
    pub properties: Option<Attr>,
}

impl Fields {
    pub fn new(schema: &OpSchema) -> Self {
        let mut fields = Self::default();
        for side in Side::stored(schema) {
            fields.sizes[side as usize] = Some(vec![0; side.fields(schema).len()].into());
        }
        fields
    }

    fn set(&mut self, schema: &OpSchema, place: usize, value: Option<Attr>) -> Check {
        let Some(value) = value else { return Ok(()) };
        let slot = self.inherent.field(place);
        let agrees = *slot.get_or_insert_with(|| value.clone()) == value;
        ensure!(agrees, "attribute `{}` is given two different values", schema.attrs[place].name);
        Ok(())
    }

    fn set_sizes(&mut self, schema: &OpSchema, side: Side, attr: &Attr) -> Check {
        let count = side.fields(schema).len();
        let array = attr.as_dense_array().filter(|it| it.element_type() == Type::I32 && it.len() == count);
        let sizes = array.and_then(|array| array.iter().map(|size| size.as_i64()?.try_into().ok()).collect());
        self.sizes[side as usize] = Some(sizes.ok_or_else(|| format!("`{}` should be {count} sizes", side.name()))?);
        Ok(())
    }

    /// Takes the entries that are fields of the op, and returns the others. A plain dictionary has no native property.
    pub fn take(&mut self, schema: &OpSchema, entries: DictionaryAttr, is_plain: bool) -> Decoded<DictionaryAttr> {
        let mut others = Vec::new();
        for (name, value) in entries.iter() {
            let field = schema.attr_index(&name).filter(|&place| !(is_plain && schema.attrs[place].property));
            match (field, Side::stored(schema).find(|side| [side.name(), side.earlier_name()].contains(&&*name))) {
                (_, Some(side)) => self.set_sizes(schema, side, value)?,
                (Some(place), _) => {
                    self.set(schema, place, exchange::value_of_entry(&schema.attrs[place], value.clone()))?
                }
                _ => others.push((name, value.clone())),
            }
        }
        Ok(if others.len() == entries.len() { entries } else { others.into_iter().collect() })
    }

    /// Takes properties that were stored as one attribute, since the writer did not know the op.
    pub fn take_properties(&mut self, schema: &OpSchema, properties: Attr) -> Check {
        self.properties = match properties {
            Attr::Dictionary(entries) if schema.registered => {
                Some(self.take(schema, entries, false)?).filter(|others| !others.is_empty()).map(Attr::from)
            }
            _ if schema.registered => bail!("the properties of '{}' should be a dictionary", schema.name),
            _ => Some(properties),
        };
        Ok(())
    }

    pub fn read(&mut self, schema: &OpSchema, layout: &[Property], r: &mut Reader<'_, '_>) -> Check {
        for &property in layout {
            match property {
                Property::Attr(place) => {
                    let is_required = matches!(schema.attrs[place].presence, Presence::Required);
                    self.set(schema, place, if is_required { Some(r.attr()?) } else { r.optional_attr()? })?;
                }
                Property::Native(place) => self.set(schema, place, native_field(&schema.attrs[place], r)?)?,
                Property::SizesAttr(side) => self.set_sizes(schema, side, &r.attr()?)?,
                Property::Sizes(side) => {
                    self.sizes[side as usize] = Some(sizes(&mut r.cursor, side.fields(schema).len())?)
                }
            }
        }
        Ok(())
    }
}

fn native_field(field: &AttrField, r: &mut Reader<'_, '_>) -> Decoded<Option<Attr>> {
    let is_optional =
        matches!(field.presence, Presence::Optional) || matches!(field.constraint.storage(), AttrConstraint::Unit);
    (!is_optional || r.bool()?).then(|| native(field.constraint, r)).transpose()
}

fn native(constraint: &AttrConstraint, r: &mut Reader<'_, '_>) -> Decoded<Attr> {
    Ok(match constraint.storage() {
        AttrConstraint::Unit => Attr::Unit,
        AttrConstraint::Bool => r.bool()?.into(),
        AttrConstraint::String => r.string()?.into(),
        AttrConstraint::Enum(schema) => schema.attr(r.unsigned()?),
        AttrConstraint::Integer(ty) if let Some(ty) = ty.fixed_type() => Attr::int(ty, r.unsigned()? as i64),
        AttrConstraint::Array(item) => Attr::array(r.list(|r| native(item, r))?),
        &AttrConstraint::DenseArray(element) if element.is_integer() => {
            DenseArrayAttr::from_i64s(element, &r.list(|r| Ok(r.unsigned()? as i64))?).into()
        }
        _ => r.attr()?,
    })
}

/// Either the leading sizes, or those that are not zero, each with its place in its low bits.
fn sizes(c: &mut Cursor<'_>, count: usize) -> Decoded<Box<[u32]>> {
    let (mut sizes, (listed, is_sparse)) = (vec![0; count], c.flagged()?);
    let place_bits = if is_sparse && listed > 0 { c.unsigned()? } else { 0 };
    ensure!(place_bits <= 8, "the place of a size has {place_bits} bits");
    for next in 0..c.fits(listed)? {
        let packed = c.unsigned()?;
        let place = if is_sparse { (packed & ((1 << place_bits) - 1)) as usize } else { next };
        let size = u32::try_from(packed >> place_bits).map_err(|_| "a field is too long")?;
        *sizes
            .get_mut(place)
            .ok_or_else(|| format!("the op has {count} fields, and the file has a size for more"))? = size;
    }
    Ok(sizes.into())
}
