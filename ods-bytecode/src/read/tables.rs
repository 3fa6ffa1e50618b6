//! The strings, attributes and types of a file. Each is decoded when it is first asked for.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};

use ods_core::exchange;
use ods_core::prelude::*;
use ods_core::reflect::Instance;
use ods_core::resource::Resource;
use ods_core::syntax::Parser;
use ods_core::{DistinctAttr, MAX_NESTING, StringAttr};
use rustc_hash::FxHashMap;

use super::cursor::{Cursor, Decoded, error_at};
use super::directory::{self, DialectName, OpName};
use super::sections::{File, Item};
use super::{Reader, attrs, types};
use crate::format::{PRODUCER, attr, section, since};
use crate::{Bytecode, Encoding};

/// One string or list can be named any number of times. What is copied for that may be so much more than the file.
const COPIED_PER_BYTE: u64 = 64;
const COPIED_ANYWAY: u64 = 64 << 20;

pub(super) struct Tables<'a> {
    pub version: u64,
    pub is_of_mlir_19: bool,
    pub registry: &'a Registry,
    pub dialects: Vec<FileDialect<'a>>,
    pub properties: Vec<Cursor<'a>>,
    /// By their handles. Those of other dialects than `builtin` are `None`.
    pub resources: RefCell<Vec<Option<Resource>>>,
    pub resources_by_key: RefCell<FxHashMap<Box<str>, Resource>>,
    strings: Vec<(&'a [u8], OnceCell<StringAttr>)>,
    attrs: Vec<Entry<'a, Attr>>,
    types: Vec<Entry<'a, Type>>,
    shares_identities: bool,
    depth: Cell<usize>,
    allowance: Cell<u64>,
}

pub(super) struct FileDialect<'a> {
    pub name: Cow<'a, str>,
    pub encoding: Option<&'static dyn Encoding>,
    pub version: Vec<u64>,
}

struct Entry<'a, T> {
    item: Item<'a>,
    dialect: u32,
    is_encoded: bool,
    is_begun: Cell<bool>,
    value: OnceCell<T>,
}

impl<'a> FileDialect<'a> {
    fn new(codec: &Bytecode, listed: DialectName<'a>) -> Decoded<Self> {
        let name = exchange::text_of(listed.name);
        let mut dialect = Self { encoding: codec.encoding_of(&name), name, version: Vec::new() };
        let Some(mut c) = listed.version else { return Ok(dialect) };
        let Some(encoding) = dialect.encoding else { return Err(c.error(dialect.lacks_encoding("a version"))) };
        while !c.is_done() {
            dialect.version.push(c.unsigned()?);
        }
        if dialect.version[..] > *encoding.version() {
            let (name, found, known) = (&dialect.name, &dialect.version, encoding.version());
            return Err(
                c.error(format_args!("the file has version {found:?} of `{name}`, and {known:?} is the latest known"))
            );
        }
        Ok(dialect)
    }

    pub fn is_old(&self) -> bool {
        self.encoding.is_some_and(|encoding| self.version[..] < *encoding.version())
    }

    fn lacks_encoding(&self, what: &str) -> String {
        let remedy = match &*self.name {
            "vhlo" => {
                "this is a portable artifact of StableHLO, which `stablehlo-translate --deserialize` turns into text"
            }
            _ => "print the file as text with that dialect's own tool, or supply an `ods_bytecode::Encoding` for it",
        };
        format!("the dialect `{}` stores {what} in an encoding of its own: {remedy}", self.name)
    }
}

impl<'a> Tables<'a> {
    pub fn new(codec: &Bytecode, registry: &'a Registry, file: &'a File) -> Decoded<(Self, Vec<OpName<'a>>)> {
        let strings = directory::strings(file.required(section::STRINGS)?)?;
        let (dialects, op_names) = directory::dialects(file.required(section::DIALECTS)?, &strings, file.version)?;
        let allowance = Cell::new(COPIED_ANYWAY.saturating_add(file.length.saturating_mul(COPIED_PER_BYTE)));
        let sizes_section = file.required(section::ENTRY_SIZES)?;
        let (attr_count, sizes) = directory::entry_sizes(sizes_section)?;
        let items = file.section(section::ENTRIES)?.items(sizes.iter().map(|entry| entry.size))?;
        sizes.iter().try_for_each(|entry| sizes_section.pick(&dialects, entry.dialect, "dialect").map(drop))?;
        let mut entries = sizes.iter().zip(items);
        let mut tables = Self {
            version: file.version,
            is_of_mlir_19: file.producer.starts_with(b"MLIR19."),
            registry,
            dialects: Vec::new(),
            properties: match file.version >= since::PROPERTIES {
                true => directory::properties(file.required(section::PROPERTIES)?)?,
                false => Vec::new(),
            },
            resources: RefCell::default(),
            resources_by_key: RefCell::default(),
            strings: strings.into_iter().map(|string| (string, OnceCell::new())).collect(),
            attrs: entries.by_ref().take(attr_count).map(Entry::new).collect(),
            types: entries.map(Entry::new).collect(),
            shares_identities: file.producer.starts_with(PRODUCER.as_bytes()),
            depth: Cell::new(0),
            allowance,
        };
        for listed in dialects {
            tables.spend(listed.name.len()).map_err(|error| error_at(0, error))?;
            tables.dialects.push(FileDialect::new(codec, listed)?);
        }
        Ok((tables, op_names))
    }

    /// Notes that so many bytes are copied.
    pub fn spend(&self, bytes: usize) -> Decoded<()> {
        let left = self.allowance.get().checked_sub(bytes as u64);
        self.allowance.set(left.ok_or("the file repeats its parts so often that they would take too much memory")?);
        Ok(())
    }

    /// Runs `work` one level deeper in attributes, types or regions.
    pub fn nested<T>(&self, offset: u64, work: impl FnOnce() -> Decoded<T>) -> Decoded<T> {
        let depth = self.depth.replace(self.depth.get() + 1);
        let outcome = if depth < MAX_NESTING {
            ods_core::grow(work)
        } else {
            Err(format!("this is nested more than {MAX_NESTING} deep").into())
        };
        self.depth.set(depth);
        outcome.map_err(|error| error_at(offset, error))
    }

    pub fn string(&self, c: &Cursor<'_>, number: u64) -> Decoded<StringAttr> {
        let (bytes, attr) = c.pick(&self.strings, number, "string")?;
        Ok(attr.get_or_init(|| StringAttr::new(bytes)).clone())
    }

    #[inline]
    pub fn attr(&self, c: &Cursor<'_>, number: u64) -> Decoded<&Attr> {
        let entry = c.pick(&self.attrs, number, "attribute")?;
        entry.value.get().map_or_else(|| self.decode(entry, Self::decode_attr), Ok)
    }

    #[inline]
    pub fn ty(&self, c: &Cursor<'_>, number: u64) -> Decoded<Type> {
        let entry = c.pick(&self.types, number, "type")?;
        entry.value.get().map_or_else(|| self.decode(entry, Self::decode_type), Ok).copied()
    }

    fn decode<'t, T>(&self, entry: &'t Entry<'a, T>, decode: fn(&Self, &Entry<'a, T>) -> Decoded<T>) -> Decoded<&'t T> {
        self.nested(entry.item.offset(), || {
            ensure!(!entry.is_begun.replace(true), "this is a part of itself");
            let value = decode(self, entry)?;
            Ok(entry.value.get_or_init(|| value))
        })
    }

    fn decode_attr(&self, entry: &Entry<'a, Attr>) -> Decoded<Attr> {
        if !entry.is_encoded {
            return entry.item.decode(|c| self.parse(c, |p| p.attr()));
        }
        let is_builtin = self.dialects[entry.dialect as usize].name == "builtin";
        let attr = match is_builtin.then(|| attrs::dense_numbers(self, entry.item)).transpose()?.flatten() {
            Some(dense) => dense,
            None => self.decode_encoded(entry, attrs::read, |encoding, r| encoding.read_attr(r))?,
        };
        attr.as_dialect().map_or_else(|| attr.check(), Instance::verify).map(|()| attr)
    }

    fn decode_type(&self, entry: &Entry<'a, Type>) -> Decoded<Type> {
        if !entry.is_encoded {
            return entry.item.decode(|c| self.parse(c, |p| p.ty()));
        }
        let ty = self.decode_encoded(entry, types::read, |encoding, r| encoding.read_type(r))?;
        ty.as_dialect().map_or_else(|| ty.check(), Instance::verify).map(|()| ty)
    }

    fn decode_encoded<T>(
        &self,
        entry: &Entry<'a, T>,
        builtin: fn(&mut Reader<'_, '_>) -> Decoded<T>,
        own: fn(&dyn Encoding, &mut Reader<'_, '_>) -> Decoded<T>,
    ) -> Decoded<T> {
        let dialect = &self.dialects[entry.dialect as usize];
        entry.item.decode(|cursor| {
            let r = &mut Reader { cursor, tables: self, version: &dialect.version };
            let value = match dialect.encoding {
                _ if dialect.name == "builtin" => builtin(r)?,
                Some(encoding) => own(encoding, r)?,
                None => bail!("{}", dialect.lacks_encoding("a type or an attribute")),
            };
            r.cursor.expect_done("a type or an attribute").map(|()| value)
        })
    }

    fn parse<T>(&self, c: Cursor<'_>, parse: for<'s> fn(&mut Parser<'s>) -> Decoded<T>) -> Decoded<T> {
        let text = c.rest().strip_suffix(b"\0").and_then(|text| str::from_utf8(text).ok());
        let text = text.ok_or("this should be text that ends with a zero byte")?;
        let numbers = if self.shares_identities { self.identities_in(&c, text)? } else { Vec::new() };
        let parsed = exchange::parse(text, self.registry, numbers, &mut self.resources_by_key.borrow_mut(), parse);
        parsed.map_err(|error| Diagnostic::new(format!("{}, in `{text:.200}`", error.message())))
    }

    /// The identities that a text names by the numbers of their attributes.
    fn identities_in(&self, c: &Cursor<'_>, text: &str) -> Decoded<Vec<(u64, DistinctAttr)>> {
        let numbers = text.split("distinct[").skip(1).filter_map(|rest| rest.split_once(']')?.0.parse::<u64>().ok());
        let is_identity = |&number: &u64| {
            let entry = usize::try_from(number).ok().and_then(|number| self.attrs.get(number));
            matches!(entry, Some(Entry { is_encoded: true, item: Item::Small(c), .. }) if c.clone().unsigned().ok() == Some(attr::DISTINCT))
        };
        let mut identities = Vec::new();
        for number in numbers.filter(is_identity) {
            if let Attr::Distinct(identity) = self.attr(c, number)? {
                identities.push((number, identity.clone()));
            }
        }
        Ok(identities)
    }

    /// The text of each unregistered type and attribute that was decoded.
    pub fn opaque_texts(&self) -> Vec<String> {
        let attrs = self.attrs.iter().filter(|it| !it.is_encoded).filter_map(|it| it.value.get().cloned());
        let types =
            self.types.iter().filter(|it| !it.is_encoded).filter_map(|it| it.value.get().copied().map(Attr::Type));
        attrs.chain(types).flat_map(|attr| super::resources::opaque_texts(&attr)).collect()
    }
}

impl<'a, T> Entry<'a, T> {
    fn new((size, item): (&directory::EntrySize, Item<'a>)) -> Self {
        Self {
            item,
            dialect: size.dialect as u32,
            is_encoded: size.is_encoded,
            is_begun: Cell::new(false),
            value: OnceCell::new(),
        }
    }
}
