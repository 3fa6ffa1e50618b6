//! Builtin attributes and locations.

use ods_core::prelude::*;
use ods_core::{
    DenseArrayAttr, DenseElementsAttr, DenseResourceAttr, DictionaryAttr, DistinctAttr, FloatAttr, IntegerAttr, Name,
    SparseElementsAttr, SymbolRefAttr,
};

use super::cursor::Decoded;
use super::sections::Item;
use super::tables::Tables;
use super::{Reader, later};
use crate::format::attr::*;

/// Dense numbers, if the item is that. They keep the item's buffer.
pub(super) fn dense_numbers(tables: &Tables<'_>, item: Item<'_>) -> Decoded<Option<Attr>> {
    let dense = item.split(|c| {
        if c.unsigned()? != DENSE_NUMBERS {
            return Ok(None);
        }
        let number = c.unsigned()?;
        let (ty, length) = (tables.ty(c, number)?, c.count()?);
        ensure!(length == c.rest().len(), "there are bytes left over after these elements");
        Ok(Some(ty))
    })?;
    dense.map(|(ty, bytes)| Ok(DenseElementsAttr::from_bytes(ty, bytes)?.into())).transpose()
}

pub(super) fn read(r: &mut Reader<'_, '_>) -> Decoded<Attr> {
    Ok(match r.unsigned()? {
        ARRAY => Attr::array(r.list(Reader::attr)?),
        DICTIONARY => dictionary(r)?.into(),
        STRING => r.string()?.into(),
        TYPED_STRING => {
            let string = r.string()?;
            r.tables.spend(string.bytes().len())?;
            string.with_type(r.ty()?).into()
        }
        SYMBOL => r.name(|name| SymbolRefAttr::flat(name))?.into(),
        NESTED_SYMBOL => nested_symbol(r)?.into(),
        TYPE => Attr::Type(r.ty()?),
        UNIT => Attr::Unit,
        INTEGER => integer(r)?.into(),
        FLOAT => {
            let ty = r.ty()?;
            let width = ty.as_float().ok_or_else(|| format!("a float cannot have the type {ty}"))?.width();
            let bits = u128::try_from(r.bits(width)?).map_err(|_| "a float has more than 128 bits")?;
            FloatAttr::from_bits(ty, bits & u128::MAX >> (128 - width)).into()
        }
        DENSE_RESOURCE => {
            let (ty, handle) = (shaped_type(r)?, r.unsigned()?);
            let resource = r.cursor.pick(&r.tables.resources.borrow(), handle, "resource")?.clone();
            DenseResourceAttr::new(ty, resource.ok_or("this resource belongs to another dialect")?).into()
        }
        DENSE_ARRAY => {
            let (element, count, length) = (r.ty()?, r.unsigned()?, r.unsigned()?);
            let array = DenseArrayAttr::from_bytes(
                element,
                usize::try_from(count).unwrap_or(usize::MAX),
                r.cursor.bytes(length)?,
            );
            array?.into()
        }
        DENSE_STRINGS => dense_strings(r)?.into(),
        SPARSE => SparseElementsAttr::new(r.ty()?, r.attr_as()?, r.attr_as()?)?.into(),
        DISTINCT => DistinctAttr::new(r.attr()?).into(),
        later::AFFINE_MAP => later::affine_map(r)?.into(),
        later::INTEGER_SET => later::integer_set(r)?.into(),
        later::STRIDED_LAYOUT => later::strided_layout(r)?.into(),
        kind => Attr::Location(location(kind, r)?),
    })
}

fn shaped_type(r: &mut Reader<'_, '_>) -> Decoded<Type> {
    let ty = r.ty()?;
    ensure!(ty.is_shaped(), "elements cannot have the type {ty}");
    Ok(ty)
}

fn dictionary(r: &mut Reader<'_, '_>) -> Decoded<DictionaryAttr> {
    let entries = r.list(|r| Ok((r.name(Name::new)?, r.attr()?)))?;
    let (count, dictionary) = (entries.len(), DictionaryAttr::from_iter(entries));
    ensure!(dictionary.len() == count, "a dictionary has a name twice");
    Ok(dictionary)
}

fn nested_symbol(r: &mut Reader<'_, '_>) -> Decoded<SymbolRefAttr> {
    let (root, nested) = (r.name(str::to_owned)?, r.list(Reader::attr_as::<SymbolRefAttr>)?);
    ensure!(nested.iter().all(SymbolRefAttr::is_flat), "a symbol inside another should have a single name");
    r.tables.spend(nested.iter().map(|name| name.root().len()).sum())?;
    Ok(SymbolRefAttr::new(root, nested.iter().map(SymbolRefAttr::root)))
}

fn integer(r: &mut Reader<'_, '_>) -> Decoded<IntegerAttr> {
    let ty = r.ty()?;
    ensure!(ty.is_integer_or_index(), "an integer cannot have the type {ty}");
    Ok(match ty.width().unwrap_or(64) {
        9..=64 => IntegerAttr::new(ty, r.signed()?),
        width => {
            r.tables.spend(width as usize / 8)?;
            IntegerAttr::from_big(ty, r.bits(width)?)
        }
    })
}

fn dense_strings(r: &mut Reader<'_, '_>) -> Decoded<DenseElementsAttr> {
    let (ty, is_splat) = (shaped_type(r)?, r.unsigned()? != 0);
    if is_splat {
        return DenseElementsAttr::splat(ty, r.string()?);
    }
    let count = r.cursor.fits(ty.element_count().unwrap_or(0) as u64)?;
    DenseElementsAttr::from_attrs(ty, (0..count).map(|_| r.string().map(Attr::from)).collect::<Decoded<Vec<_>>>()?)
}

fn location(kind: u64, r: &mut Reader<'_, '_>) -> Decoded<Location> {
    let number =
        |r: &mut Reader<'_, '_>| Ok(u32::try_from(r.unsigned()?).map_err(|_| "a line or a column is too large")?);
    Ok(match kind {
        UNKNOWN_LOCATION => Location::UNKNOWN,
        FILE_POINT => Location::file(r.name(Name::new)?, number(r)?, number(r)?),
        FILE_RANGE => {
            let (file, numbers) = (r.name(Name::new)?, r.list(number)?);
            match numbers[..] {
                [] => Location::file(file, 0, 0),
                [line] => Location::file(file, line, 0),
                [line, column] => Location::file(file, line, column),
                [line, column, end] => Location::range(file, (line, column), (line, end)),
                [line, column, end_line, end] => Location::range(file, (line, column), (end_line, end)),
                _ => bail!("a range in a file has at most four numbers"),
            }
        }
        CALL_SITE => Location::call_site(r.location()?, r.location()?),
        NAMED_LOCATION => Location::named(r.name(str::to_owned)?, r.location()?),
        FUSED | FUSED_WITH_METADATA => {
            let members = r.list(Reader::location)?;
            let inner = |member: &Location| match member.kind() {
                ods_core::LocationKind::Fused { locations, .. } => size_of_val(locations),
                _ => 0,
            };
            r.tables.spend(members.iter().map(inner).sum())?;
            Location::fused(members, (kind == FUSED_WITH_METADATA).then(|| r.attr()).transpose()?)
        }
        _ => bail!("no builtin attribute is of kind {kind}"),
    })
}
