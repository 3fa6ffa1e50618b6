//! The strings, dialects, attributes and types of a file. Each is numbered and encoded when it is first met.

use std::hash::Hash;

use ods_core::exchange;
use ods_core::prelude::*;
use ods_core::reflect::Part;
use ods_core::{LocationKind, StringAttr};
use rustc_hash::FxHashMap;

use super::buffer::Buffer;
use super::resources::Resources;
use super::{Writer, attrs, types};
use crate::Bytecode;

const BUILTIN: &str = "builtin";

/// Things in the order of their numbers.
pub(super) struct Numbered<T> {
    pub items: Vec<T>,
    numbers: FxHashMap<T, u64>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    pub fn number(&mut self, item: T) -> u64 {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as u64 - 1
        })
    }
}

/// The attributes, or the types.
#[derive(Default)]
pub(super) struct Entries {
    pub data: Buffer,
    /// For each, its dialect, and its size with a flag for an encoding that is not text.
    pub sizes: Vec<(u64, u64)>,
}

pub(super) struct Tables<'a> {
    pub codec: &'a Bytecode,
    pub strings: Numbered<StringAttr>,
    pub dialects: Numbered<&'static str>,
    pub attrs: Entries,
    pub types: Entries,
    pub resources: Resources,
    /// The first thing that could not be written.
    pub failure: Option<Diagnostic>,
    attr_numbers: FxHashMap<Attr, u64>,
    type_numbers: FxHashMap<Type, u64>,
    /// The name of the latest location's file, and the number of that as an attribute.
    last_file: Option<(&'static str, u64)>,
    last_location: Option<(Location, u64)>,
    spare_buffers: Vec<Buffer>,
}

impl<'a> Tables<'a> {
    pub fn new(codec: &'a Bytecode) -> Self {
        let mut dialects = Numbered::default();
        dialects.number(BUILTIN);
        Self {
            codec,
            dialects,
            strings: Numbered::default(),
            attrs: Entries::default(),
            types: Entries::default(),
            resources: Resources::default(),
            failure: None,
            attr_numbers: FxHashMap::default(),
            type_numbers: FxHashMap::default(),
            last_file: None,
            last_location: None,
            spare_buffers: Vec::new(),
        }
    }

    /// The number of a string that is a name, and so may hold escaped bytes.
    pub fn name(&mut self, name: &str) -> u64 {
        self.strings.number(StringAttr::new(exchange::bytes_of(name)))
    }

    pub fn name_attr(&mut self, name: &str) -> u64 {
        self.attr(&StringAttr::new(exchange::bytes_of(name)).into())
    }

    pub fn file_name(&mut self, file: &'static str) -> u64 {
        match self.last_file {
            Some((last, number)) if std::ptr::eq(last, file) => number,
            _ => {
                let number = self.name_attr(file);
                self.last_file.insert((file, number)).1
            }
        }
    }

    /// Nearly every op has a place of its own in a file, so those are not looked up.
    pub fn location(&mut self, location: &Location) -> u64 {
        if let Some((_, number)) = self.last_location.as_ref().filter(|(last, _)| last == location) {
            return *number;
        }
        let attr = Attr::Location(location.clone());
        let number = if let LocationKind::File(_) = location.kind() { self.add_attr(&attr) } else { self.attr(&attr) };
        self.last_location.insert((location.clone(), number)).1
    }

    pub fn attr(&mut self, attr: &Attr) -> u64 {
        if let Some(&number) = self.attr_numbers.get(attr) {
            return number;
        }
        let number = ods_core::grow(|| self.add_attr(attr));
        self.attr_numbers.insert(attr.clone(), number);
        number
    }

    #[inline]
    pub fn ty(&mut self, ty: Type) -> u64 {
        if let Some(&number) = self.type_numbers.get(&ty) {
            return number;
        }
        let number = ods_core::grow(|| self.add_type(ty));
        self.type_numbers.insert(ty, number);
        number
    }

    fn add_attr(&mut self, attr: &Attr) -> u64 {
        let dialect = match attr {
            Attr::Dialect(instance) => Some(instance.schema().dialect),
            Attr::Enum(case) => Some(case.schema.dialect),
            Attr::Opaque(opaque) => Some(opaque.dialect().as_str()),
            _ => None,
        };
        let encoding = dialect.and_then(|dialect| self.codec.encoding_of(dialect));
        let encode = |w: &mut Writer<'_, '_>| {
            if dialect.is_none() { attrs::write(attr, w) } else { encoding?.write_attr(attr, w) }
        };
        self.add(Part::Attr(attr), dialect, encode)
    }

    fn add_type(&mut self, ty: Type) -> u64 {
        let dialect = match ty.kind() {
            TypeKind::Dialect(instance) => Some(instance.schema().dialect),
            TypeKind::Opaque(opaque) => Some(opaque.dialect.as_str()),
            _ => None,
        };
        let encoding = dialect.and_then(|dialect| self.codec.encoding_of(dialect));
        let encode =
            |w: &mut Writer<'_, '_>| if dialect.is_none() { types::write(ty, w) } else { encoding?.write_type(ty, w) };
        self.add(Part::Type(ty), dialect, encode)
    }

    fn add(
        &mut self,
        part: Part<'_>,
        dialect: Option<&'static str>,
        encode: impl FnOnce(&mut Writer<'_, '_>) -> Option<()>,
    ) -> u64 {
        let mut out = self.spare_buffers.pop().unwrap_or_default();
        let is_encoded = encode(&mut Writer { out: &mut out, tables: self }).is_some();
        if !is_encoded {
            out.clear();
            out.bytes.extend(self.text(part).bytes().chain([0]));
        }
        let dialect = dialect.map_or(0, |dialect| self.dialects.number(dialect));
        let entries = if let Part::Type(_) = part { &mut self.types } else { &mut self.attrs };
        entries.sizes.push((dialect, out.len() << 1 | u64::from(is_encoded)));
        entries.data.append(&mut out);
        let number = entries.sizes.len() as u64 - 1;
        self.spare_buffers.push(out);
        number
    }

    /// In it, an identity has the number of its attribute, so that it is the same in every text.
    fn text(&mut self, part: Part<'_>) -> String {
        let (mut numbers, mut keys) = (Vec::new(), Vec::new());
        for inner in part.walk() {
            match inner {
                Part::Attr(attr @ Attr::Distinct(identity)) => numbers.push((identity.clone(), self.attr(attr))),
                Part::Attr(Attr::DenseResource(dense)) => {
                    keys.push((dense.resource().clone(), self.resources.entry(dense.resource()).1.to_owned()));
                }
                _ => {}
            }
        }
        exchange::print(part, &numbers, &keys).unwrap_or_else(|error| {
            self.failure.get_or_insert(error);
            String::new()
        })
    }
}
