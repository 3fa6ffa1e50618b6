//! `dense_resource<name>`, and the `{-# .. #-}` section that holds the bytes.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::elements::NOT_HEX;
use super::{Parsed, Parser};
use crate::text::lexer::{TokenKind, hex_digit};
use crate::text::mentions;
use crate::{Blob, DenseResourceAttr, DistinctAttr, Resource, Type};

#[derive(Default)]
pub(super) struct Resources {
    builtin: FxHashMap<Box<str>, Resource>,
    /// The texts of the unregistered types and attributes, each once and in order. They may name resources that are
    /// only known at the end of the file.
    opaque_texts: Vec<Arc<str>>,
    known_texts: FxHashSet<Arc<str>>,
    foreign: ForeignResources,
    pending: Vec<PendingBlob>,
    defined: FxHashSet<Resource>,
}

/// A resource whose digits have been checked, and are yet to be decoded.
pub(crate) struct PendingBlob {
    pub resource: Resource,
    pub alignment: u32,
    /// Their place in the source, without those of the alignment.
    pub digits: Range<usize>,
}

impl PendingBlob {
    pub fn decode(digits: &str, bytes: &mut [u8]) {
        for (byte, &[high, low]) in bytes.iter_mut().zip(digits.as_bytes().as_chunks().0) {
            *byte = hex_digit(high) << 4 | hex_digit(low);
        }
    }

    pub fn settle(resource: &Resource, alignment: u32, bytes: Vec<u8>) {
        resource.set_blob(Blob { alignment, bytes }).expect("the parser refuses a second definition");
    }

    /// Gives the resource its bytes.
    pub fn fill(self, source: &str) {
        let mut bytes = vec![0; self.digits.len() / 2];
        Self::decode(&source[self.digits], &mut bytes);
        Self::settle(&self.resource, self.alignment, bytes);
    }
}

/// The entries of a file's `{-# .. #-}` section that no attribute of ours refers to. They are kept
/// only to be printed again.
#[derive(Clone, Debug, Default)]
pub struct ForeignResources {
    /// Those that the text of an unregistered type or attribute names.
    pub builtin: Vec<Resource>,
    /// Those of unregistered dialects.
    pub dialects: Vec<ResourceGroup>,
    /// Those of tools.
    pub external: Vec<ResourceGroup>,
}

impl ForeignResources {
    pub(crate) fn is_empty(&self) -> bool {
        self.builtin.is_empty() && self.dialects.is_empty() && self.external.is_empty()
    }
}

/// The resources of one dialect or tool.
#[derive(Clone, Debug)]
pub struct ResourceGroup {
    /// The dialect or the tool.
    pub name: String,
    /// Keys, and values as they were written.
    pub entries: Vec<(String, String)>,
}

impl Parser<'_> {
    pub(super) fn dense_resource(&mut self, known: Option<Type>) -> Parsed<DenseResourceAttr> {
        let resource = self.angled(Self::resource)?;
        Ok(DenseResourceAttr::new(self.shaped_type_suffix(known)?.1, resource))
    }

    fn resource(&mut self) -> Parsed<Resource> {
        let name = self.keyword_or_string()?;
        Ok(self.resource_named(&name))
    }

    fn resource_named(&mut self, name: &str) -> Resource {
        self.resources.builtin.entry(name.into()).or_insert_with(|| Resource::new(name)).clone()
    }

    /// Keeps the resources that are named in the text of an unregistered type or attribute.
    pub(super) fn keep_resources_in(&mut self, body: &str) {
        if !self.resources.known_texts.contains(body) {
            let body = Arc::<str>::from(body);
            self.resources.known_texts.insert(body.clone());
            self.resources.opaque_texts.push(body);
        }
    }

    /// Says what numbers and keys stand for in a text that is only a piece of a file, and hands the earlier keys back.
    pub(crate) fn swap_names(&mut self, numbers: Vec<(u64, DistinctAttr)>, keys: &mut FxHashMap<Box<str>, Resource>) {
        self.distinct.extend(numbers);
        std::mem::swap(&mut self.resources.builtin, keys);
    }

    /// Reads `{-# .. #-}`.
    pub(crate) fn file_metadata(&mut self) -> Parsed<()> {
        self.delimited("{-#", "#-}", |p| {
            let group: fn(&mut Self) -> Parsed<()> = match p.token.text {
                "dialect_resources" => Self::dialect_resources,
                "external_resources" => Self::external_resources,
                _ => return Err(p.expected("'dialect_resources' or 'external_resources'")),
            };
            p.advance();
            p.expect(":")?;
            p.delimited("{", "}", group).map(drop)
        })
        .map(drop)
    }

    /// Hands over the resources that have digits, in the order of the text.
    pub(crate) fn take_pending_blobs(&mut self) -> Vec<PendingBlob> {
        std::mem::take(&mut self.resources.pending)
    }

    /// Hands over the resources that belong to no attribute.
    pub(crate) fn take_foreign_resources(&mut self) -> ForeignResources {
        let Resources { mut builtin, opaque_texts, mut foreign, .. } = std::mem::take(&mut self.resources);
        if !builtin.is_empty() {
            let words = opaque_texts.iter().flat_map(|text| mentions::words(text));
            foreign.builtin.extend(words.filter_map(|word| builtin.remove(&*word)));
        }
        foreign
    }

    fn dialect_resources(&mut self) -> Parsed<()> {
        if self.eat("builtin") {
            self.expect(":")?;
            return self.delimited("{", "}", Self::blob).map(drop);
        }
        let dialect = self.token.text;
        let is_open = self.registry.dialect(dialect).map(|schema| schema.open_types);
        if self.at_kind(TokenKind::Keyword) && !is_open.unwrap_or(self.registry.allows_unregistered()) {
            return Err(self.error(format!("no registered dialect '{dialect}' has resources")));
        }
        let group = self.foreign_group()?;
        self.resources.foreign.dialects.push(group);
        Ok(())
    }

    fn external_resources(&mut self) -> Parsed<()> {
        let group = self.foreign_group()?;
        self.resources.foreign.external.push(group);
        Ok(())
    }

    fn foreign_group(&mut self) -> Parsed<ResourceGroup> {
        let name = self.keyword()?.into();
        self.expect(":")?;
        let entries = self.delimited("{", "}", |p| {
            let key = p.keyword_or_string()?.into_owned();
            p.expect(":")?;
            if !(p.at_kind(TokenKind::String) || p.at("true") || p.at("false")) {
                return Err(p.expected("a string, 'true' or 'false'"));
            }
            Ok((key, p.advance().text.into()))
        })?;
        Ok(ResourceGroup { name, entries })
    }

    /// Reads `name: "0x.."`, where the first four bytes give the alignment of the rest.
    fn blob(&mut self) -> Parsed<()> {
        let name = self.position();
        let resource = self.resource()?;
        self.expect(":")?;
        if !self.at_kind(TokenKind::String) {
            return Err(self.expected("a string of hex digits"));
        }
        let text = self.token.text;
        let digits = text[..text.len() - 1].strip_prefix("\"0x").filter(|digits| digits.len().is_multiple_of(2));
        let Some(digits) = digits.filter(|it| it.bytes().fold(0, |seen, digit| seen | hex_digit(digit)) < 16) else {
            return Err(self.error(NOT_HEX));
        };
        let mut first = [0; 4];
        PendingBlob::decode(digits, &mut first);
        let alignment = u32::from_le_bytes(first).max(1);
        if digits.len() < 2 * first.len() || !alignment.is_power_of_two() {
            return Err(self.error("the first four bytes of a resource must give its alignment, a power of two"));
        }
        if !self.resources.defined.insert(resource.clone()) {
            return Err(self.error_at(name, format!("redefinition of the resource '{}'", resource.name())));
        }
        let end = self.advance().end() - 1;
        let digits = end - (digits.len() - 2 * first.len())..end;
        self.resources.pending.push(PendingBlob { resource, alignment, digits });
        Ok(())
    }
}
