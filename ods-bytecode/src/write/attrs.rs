//! Builtin attributes and locations.

use ods_core::prelude::*;
use ods_core::{DenseElementsAttr, FileRange, LocationKind, SymbolRefAttr};

use super::Writer;
use super::buffer::Held;
use crate::format::attr::*;

/// Gives `None` for those that are stored as text, such as an affine map.
pub(super) fn write(attr: &Attr, w: &mut Writer<'_, '_>) -> Option<()> {
    match attr {
        Attr::Unit => w.unsigned(UNIT),
        Attr::Type(ty) => w.unsigned(TYPE).ty(*ty),
        Attr::Array(items) => w.unsigned(ARRAY).list(items.iter(), |w, item| w.attr(item)),
        Attr::Dictionary(entries) => {
            w.unsigned(DICTIONARY).list(entries.iter(), |w, (name, value)| w.name(&name).attr(value))
        }
        Attr::String(string) => match string.ty() {
            Some(ty) => w.unsigned(TYPED_STRING).string(string.bytes()).ty(ty),
            None => w.unsigned(STRING).string(string.bytes()),
        },
        Attr::SymbolRef(symbol) if symbol.is_flat() => w.unsigned(SYMBOL).name(symbol.root()),
        Attr::SymbolRef(symbol) => w
            .unsigned(NESTED_SYMBOL)
            .name(symbol.root())
            .list(symbol.nested(), |w, name| w.attr(&SymbolRefAttr::flat(name).into())),
        Attr::Integer(integer) => {
            w.unsigned(INTEGER).ty(integer.ty()).bits(integer.ty().width().unwrap_or(64), &integer.to_big())
        }
        Attr::Float(float) => w.unsigned(FLOAT).ty(float.ty()).bits(float.ty().width()?, &float.bits().into()),
        Attr::DenseArray(array) => {
            w.unsigned(DENSE_ARRAY)
                .ty(array.element_type())
                .unsigned(array.len() as u64)
                .out
                .count(array.bytes().len());
            w.out.bytes.extend_from_slice(array.bytes());
            w
        }
        Attr::DenseElements(dense) => dense_elements(dense, w),
        Attr::SparseElements(sparse) => w
            .unsigned(SPARSE)
            .ty(sparse.ty())
            .attr(&sparse.indices().clone().into())
            .attr(&sparse.values().clone().into()),
        Attr::DenseResource(dense) => {
            let handle = w.tables.resources.entry(dense.resource()).0;
            w.unsigned(DENSE_RESOURCE).ty(dense.ty()).unsigned(handle)
        }
        Attr::Distinct(identity) => w.unsigned(DISTINCT).attr(identity.referenced()),
        Attr::Location(place) => return location(place, w),
        _ => return None,
    };
    Some(())
}

fn dense_elements<'r, 'w, 'a>(dense: &DenseElementsAttr, w: &'r mut Writer<'w, 'a>) -> &'r mut Writer<'w, 'a> {
    if !dense.holds_strings() {
        w.unsigned(DENSE_NUMBERS).ty(dense.ty()).out.count(dense.bytes().len());
        w.out.hold(Held::Elements(dense.clone()));
        return w;
    }
    w.unsigned(DENSE_STRINGS).ty(dense.ty()).unsigned(dense.is_splat().into());
    for place in 0..if dense.is_splat() { 1 } else { dense.len() } {
        if let Attr::String(string) = dense.get(place) {
            w.string(string.bytes());
        }
    }
    w
}

fn location(location: &Location, w: &mut Writer<'_, '_>) -> Option<()> {
    match location.kind() {
        LocationKind::Unknown => w.unsigned(UNKNOWN_LOCATION),
        LocationKind::File(FileRange { file, line, column, end_line, end_column }) => {
            let file = w.tables.file_name(file);
            let numbers: &[u32] =
                if line == end_line { &[line, column, end_column] } else { &[line, column, end_line, end_column] };
            match (line, column) == (end_line, end_column) {
                true => w.unsigned(FILE_POINT).unsigned(file).unsigned(line.into()).unsigned(column.into()),
                false => w.unsigned(FILE_RANGE).unsigned(file).list(numbers, |w, &number| w.unsigned(number.into())),
            }
        }
        LocationKind::Name { name, child } => w.unsigned(NAMED_LOCATION).name(name).location(child),
        LocationKind::CallSite { callee, caller } => w.unsigned(CALL_SITE).location(callee).location(caller),
        LocationKind::Fused { locations, metadata: None } => w.unsigned(FUSED).list(locations, Writer::location),
        LocationKind::Fused { locations, metadata: Some(metadata) } => {
            w.unsigned(FUSED_WITH_METADATA).list(locations, Writer::location).attr(metadata)
        }
        _ => return None,
    };
    Some(())
}
