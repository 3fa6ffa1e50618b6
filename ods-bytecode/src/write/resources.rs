//! The two sections of resources.

use ods_core::exchange::{ForeignResources, ResourceGroup};
use ods_core::prelude::*;
use ods_core::resource::{Blob, Resource};
use ods_core::{Name, StringAttr};
use rustc_hash::FxHashMap;

use super::buffer::{Buffer, Held};
use super::tables::Tables;
use crate::format::{PADDING, resource};

/// The blobs of `builtin`, in the order of their handles.
#[derive(Default)]
pub(super) struct Resources {
    listed: Vec<(Resource, String)>,
    handles: FxHashMap<Resource, usize>,
    /// Each key that is taken, with the last suffix that was tried for it.
    keys: FxHashMap<String, usize>,
}

impl Resources {
    /// The handle and the key. Resources from different files may have one name, and then get different keys.
    pub fn entry(&mut self, resource: &Resource) -> (u64, &str) {
        let handle = *self.handles.entry(resource.clone()).or_insert_with(|| {
            let mut key = resource.name().to_owned();
            while self.keys.contains_key(&key) {
                let suffix = self.keys.entry(resource.name().to_owned()).or_default();
                *suffix += 1;
                key = format!("{}_{suffix}", resource.name());
            }
            self.keys.insert(key.clone(), 0);
            self.listed.push((resource.clone(), key));
            self.listed.len() - 1
        });
        (handle as u64, &self.listed[handle].1)
    }
}

pub(super) struct Sections {
    pub sizes: Buffer,
    pub data: Buffer,
    /// What the start of `data` must be a multiple of.
    pub alignment: u64,
}

impl Sections {
    pub fn new(tables: &mut Tables<'_>, foreign: &ForeignResources) -> Result<Self, Diagnostic> {
        let mut sections = Self { sizes: Buffer::default(), data: Buffer::default(), alignment: 1 };
        sections.sizes.count(foreign.external.len());
        for group in &foreign.external {
            sections.sizes.unsigned(tables.name(&group.name));
            sections.foreign_group(tables, group)?;
        }
        // Handles count through the groups of all dialects, so `builtin` comes first.
        let listed = std::mem::take(&mut tables.resources.listed);
        if !listed.is_empty() {
            sections.sizes.unsigned(tables.dialects.number("builtin"));
            sections.sizes.count(listed.len());
        }
        for (resource, key) in listed {
            sections.entry(tables.name(&key), resource::BLOB, |it| it.blob(resource));
        }
        for group in &foreign.dialects {
            sections.sizes.unsigned(tables.dialects.number(Name::new(&group.name).as_str()));
            sections.foreign_group(tables, group)?;
        }
        Ok(sections)
    }

    fn entry(&mut self, key: u64, kind: u8, write: impl FnOnce(&mut Self)) {
        let start = self.data.len();
        write(self);
        self.sizes.unsigned(key);
        self.sizes.unsigned(self.data.len() - start);
        self.sizes.byte(kind);
    }

    /// A resource with no blob takes no bytes.
    fn blob(&mut self, resource: Resource) {
        let Some(blob) = resource.blob() else { return };
        let alignment = u64::from(blob.alignment).next_power_of_two();
        self.alignment = self.alignment.max(alignment);
        self.data.unsigned(alignment);
        self.data.count(blob.bytes.len());
        pad(&mut self.data, 0, alignment);
        self.data.hold(Held::Blob(resource));
    }

    fn foreign_group(&mut self, tables: &mut Tables<'_>, group: &ResourceGroup) -> Check {
        self.sizes.count(group.entries.len());
        for (key, text) in &group.entries {
            let (key, value) = (tables.name(key), text.parse::<Attr>()?);
            match StringAttr::from_attr(&value) {
                None => self.entry(key, resource::BOOL, |it| it.data.byte((value.as_bool() == Some(true)).into())),
                Some(string) => match spelled_blob(string.bytes()) {
                    Some(blob) => self.entry(key, resource::BLOB, |it| it.blob(blob)),
                    None => self.entry(key, resource::STRING, |it| it.data.unsigned(tables.strings.number(string))),
                },
            }
        }
        Ok(())
    }
}

/// Fills `out`, which starts at `offset`, up to a multiple of `alignment`.
pub(super) fn pad(out: &mut Buffer, offset: u64, alignment: u64) {
    let gap = (offset + out.len()).wrapping_neg() % alignment;
    out.bytes.extend(std::iter::repeat_n(PADDING, gap as usize));
}

/// Text has a blob as `0x` and hex digits, of which the first four bytes are its alignment.
fn spelled_blob(text: &[u8]) -> Option<Resource> {
    let (pairs, []) = text.strip_prefix(b"0x")?.as_chunks::<2>() else { return None };
    let byte = |pair: &[u8; 2]| {
        pair.iter().try_fold(0, |byte, &digit| Some(byte << 4 | char::from(digit).to_digit(16)? as u8))
    };
    let mut bytes: Vec<u8> = pairs.iter().map(byte).collect::<Option<_>>()?;
    // A string that only looks so must not make the file huge.
    let alignment =
        Some(u32::from_le_bytes(*bytes.first_chunk()?)).filter(|it| it.is_power_of_two() && *it <= 1 << 16)?;
    bytes.drain(..4);
    let resource = Resource::new("");
    resource.set_blob(Blob { alignment, bytes }).ok().map(|()| resource)
}
