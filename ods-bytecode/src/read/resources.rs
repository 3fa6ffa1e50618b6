//! Resources: the blobs of `dense_resource`, and those of other dialects and tools, which are only kept.

use std::fmt::Write;

use ods_core::exchange::{self, ForeignResources, ResourceGroup};
use ods_core::prelude::*;
use ods_core::reflect::Part;
use ods_core::resource::{Blob, Resource};

use super::cursor::{Decoded, error_at};
use super::directory::{ResourceSize, resource_groups};
use super::sections::{File, Item};
use super::tables::Tables;
use crate::format::{resource, section};

pub(super) fn read(tables: &Tables<'_>, file: &File) -> Decoded<ForeignResources> {
    let mut foreign = ForeignResources::default();
    if file.optional(section::RESOURCES).or(file.optional(section::RESOURCE_SIZES)).is_none() {
        return Ok(foreign);
    }
    let c = file.required(section::RESOURCE_SIZES)?;
    let groups = resource_groups(c)?;
    let sizes = groups.iter().flat_map(|group| &group.entries).map(|entry| entry.size);
    let mut items = file.section(section::RESOURCES)?.items(sizes)?.into_iter();
    let text = |number: u64| {
        let string = tables.string(&c, number)?;
        tables.spend(string.bytes().len()).map(|()| exchange::text_of(string.bytes()).into_owned())
    };
    for group in &groups {
        let name = match group.is_external {
            true => text(group.owner)?,
            false => c.pick(&tables.dialects, group.owner, "dialect")?.name.to_string(),
        };
        let is_builtin = !group.is_external && name == "builtin";
        let mut entries = Vec::new();
        for (entry, item) in group.entries.iter().zip(items.by_ref()) {
            let (key, located) = (text(entry.key)?, |error| error_at(item.offset(), error));
            let handle = is_builtin.then(|| builtin(tables, &key, entry, item)).transpose().map_err(located)?;
            if !is_builtin && entry.size > 0 {
                entries.push((key, spelled(tables, entry, item).map_err(located)?));
            }
            if !group.is_external {
                tables.resources.borrow_mut().push(handle);
            }
        }
        if !entries.is_empty() {
            let is_word =
                !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte));
            ensure!(
                is_word,
                "{}",
                c.error(format_args!("`{name:.200}` is no name for the owner of resources")).message()
            );
            let list = if group.is_external { &mut foreign.external } else { &mut foreign.dialects };
            list.push(ResourceGroup { name, entries });
        }
    }
    Ok(foreign)
}

/// An entry with no bytes only declares the name.
fn builtin(tables: &Tables<'_>, key: &str, entry: &ResourceSize, item: Item<'_>) -> Decoded<Resource> {
    let resource = Resource::new(key);
    if entry.size > 0 {
        ensure!(entry.kind == resource::BLOB, "the resource '{key}' should be a blob");
        resource.set_blob(blob(item)?).expect("it is new");
    }
    let earlier = tables.resources_by_key.borrow_mut().insert(key.into(), resource.clone());
    ensure!(earlier.is_none(), "the resource '{key}' is there twice");
    Ok(resource)
}

fn blob(item: Item<'_>) -> Decoded<Blob> {
    let blob = item.split(|c| {
        let (alignment, length) = (c.unsigned()?, c.count()?);
        c.align(alignment)?;
        ensure!(length == c.rest().len(), "a blob of {length} bytes has room for {}", c.rest().len());
        Ok(Some(u32::try_from(alignment).map_err(|_| "the alignment of a blob is too large")?))
    })?;
    blob.map(|(alignment, bytes)| Blob { alignment, bytes }).ok_or_else(|| "expected a blob".into())
}

/// A value as the text format writes it.
fn spelled(tables: &Tables<'_>, entry: &ResourceSize, item: Item<'_>) -> Decoded<String> {
    match entry.kind {
        resource::BOOL => item.decode(|mut c| Ok((c.byte()? != 0).to_string())),
        resource::STRING => item.decode(|mut c| {
            let number = c.unsigned()?;
            let text = Attr::from(tables.string(&c, number)?).to_string();
            tables.spend(text.len()).map(|()| text)
        }),
        resource::BLOB => {
            let (Blob { alignment, bytes }, mut text) = (blob(item)?, String::from("\"0x"));
            for byte in alignment.to_le_bytes().iter().chain(&bytes) {
                write!(text, "{byte:02X}").expect("writing to a String cannot fail");
            }
            Ok(text + "\"")
        }
        kind => bail!("no resource is of kind {kind}"),
    }
}

/// Adds the blobs that only the text of an unregistered type or attribute names.
pub(super) fn with_those_named_in_text(tables: &Tables<'_>, mut foreign: ForeignResources) -> ForeignResources {
    let mut by_key = tables.resources_by_key.take();
    if !by_key.is_empty() {
        for text in tables.opaque_texts() {
            foreign.builtin.extend(exchange::words(&text).filter_map(|word| by_key.remove(&*word)));
        }
    }
    foreign
}

pub(super) fn opaque_texts(attr: &Attr) -> Vec<String> {
    let text = |part: Part<'_>| match part {
        Part::Attr(Attr::Opaque(opaque)) => Some(opaque.body().to_owned()),
        Part::Type(ty) if let TypeKind::Opaque(opaque) = ty.kind() => Some(opaque.body.to_string()),
        _ => None,
    };
    attr.walk().filter_map(text).collect()
}
