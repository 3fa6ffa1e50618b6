//! Views of records and their fields.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use super::{Dag, List, Value};
use crate::source::{SourceFile, Sources, Span};
use crate::store::{FieldData, Rec, RecordData, RecordKind, Store};

/// The records that a root file and its includes define.
pub struct Records {
    pub(super) store: Store,
    pub(super) sources: Sources,
}

impl Records {
    /// Every record, in the order of definition. An anonymous record precedes the one that uses it.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        self.store.def_order.iter().map(|&id| Record { records: self, id })
    }

    /// The record with this name.
    pub fn get(&self, name: &str) -> Option<Record<'_>> {
        let &id = self.store.defs.get(&self.store.symbol(name)?)?;
        Some(Record { records: self, id })
    }

    /// The records that derive from `class`, directly or not, in the order of definition. There are
    /// none if there is no such class.
    pub fn derived_from<'a>(&'a self, class: &str) -> impl Iterator<Item = Record<'a>> + Clone + use<'a> {
        let class = self.class(class);
        self.iter().filter(move |record| record.derives_from(class))
    }

    /// Whether a class with this name is defined.
    pub fn has_class(&self, name: &str) -> bool {
        self.class(name).is_some()
    }

    /// Every file that was read, once each, starting with the root.
    pub fn files(&self) -> &[SourceFile] {
        &self.sources.files
    }

    /// The paths at which an include was looked for before it was found. A new file at one would be read instead.
    pub fn passed_over(&self) -> impl Iterator<Item = &Path> {
        self.sources.passed_over.iter().map(PathBuf::as_path)
    }

    /// What the `dump` statements said, in order. Nothing is printed.
    pub fn dumps(&self) -> impl ExactSizeIterator<Item = (Span<'_>, &str)> {
        self.store.dumps.iter().map(|(loc, text)| (self.sources.span(*loc), text.as_str()))
    }

    fn class(&self, name: &str) -> Option<Rec> {
        self.store.classes.get(&self.store.symbol(name)?).copied()
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// A finished record. It compares and hashes by identity, and displays as its name.
///
/// A typed getter such as [`string`](Self::string) gives `None` if the field is missing, is unset
/// (`?`), or holds something else. Use [`field`](Self::field) to tell these apart.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(super) records: &'a Records,
    pub(super) id: Rec,
}

impl<'a> Record<'a> {
    fn data(self) -> &'a RecordData {
        &self.records.store[self.id]
    }

    fn derives_from(self, class: Option<Rec>) -> bool {
        class.is_some_and(|class| self.data().ancestors.contains(&class))
    }

    /// The name. An anonymous record has the one that `llvm-tblgen` gives it, such as `anonymous_7`.
    pub fn name(self) -> &'a str {
        self.records.store.name_of(self.id)
    }

    /// Whether it comes from `def : ..`, or from a class used as a value.
    pub fn is_anonymous(self) -> bool {
        self.data().kind == RecordKind::AnonymousDef
    }

    /// Whether it derives from `class`, directly or not.
    pub fn is_a(self, class: &str) -> bool {
        self.derives_from(self.records.class(class))
    }

    /// The names of all its classes, each once, and after those that it derives from.
    pub fn superclasses(self) -> impl ExactSizeIterator<Item = &'a str> + DoubleEndedIterator + Clone {
        self.data().ancestors.iter().map(move |&class| self.records.store.name_of(class))
    }

    /// The names of the classes that its definition lists.
    pub fn direct_superclasses(self) -> impl ExactSizeIterator<Item = &'a str> + DoubleEndedIterator + Clone {
        self.data().parents.iter().map(move |&class| self.records.store.name_of(class))
    }

    /// Its name in the source; for an anonymous record, the `def` or the `Class<..>`.
    pub fn span(self) -> Span<'a> {
        self.records.sources.span(self.data().locs[0])
    }

    /// The mentions of multiclasses that led to this record, from the inside out.
    pub fn instantiations(self) -> impl ExactSizeIterator<Item = Span<'a>> + DoubleEndedIterator + Clone {
        self.data().locs[1..].iter().map(move |&loc| self.records.sources.span(loc))
    }

    /// Its fields, in the order of declaration, inherited ones first.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'a>> + DoubleEndedIterator + Clone {
        self.data().fields.iter().map(move |data| Field { records: self.records, data })
    }

    /// The field with this name.
    pub fn field(self, name: &str) -> Option<Field<'a>> {
        let data = self.data().field(self.records.store.symbol(name)?)?;
        Some(Field { records: self.records, data })
    }

    /// The value of a field, which may be [`Value::Unset`].
    pub fn value(self, field: &str) -> Option<Value<'a>> {
        self.field(field).map(Field::value)
    }

    /// The text of a `string` or `code` field.
    pub fn string(self, field: &str) -> Option<&'a str> {
        self.value(field)?.as_str()
    }

    /// The number in an `int`, `bit` or `bits` field.
    pub fn int(self, field: &str) -> Option<i64> {
        self.value(field)?.as_int()
    }

    /// Whether a `bit` field, or another number, is not zero.
    pub fn bit(self, field: &str) -> Option<bool> {
        self.value(field)?.as_bit()
    }

    /// The record that a field refers to.
    pub fn record(self, field: &str) -> Option<Record<'a>> {
        self.value(field)?.as_record()
    }

    /// The list in a field.
    pub fn list(self, field: &str) -> Option<List<'a>> {
        self.value(field)?.as_list()
    }

    /// The dag in a field.
    pub fn dag(self, field: &str) -> Option<Dag<'a>> {
        self.value(field)?.as_dag()
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && std::ptr::eq(self.records, other.records)
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A field of a record. It displays as its declaration, `type name = value`.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    records: &'a Records,
    data: &'a FieldData,
}

impl<'a> Field<'a> {
    /// The name.
    pub fn name(self) -> &'a str {
        self.records.store.text(self.data.name)
    }

    /// The value.
    pub fn value(self) -> Value<'a> {
        Value::new(self.records, self.data.value)
    }

    /// The declared type, such as `list<Trait>`. `code` is another spelling of `string`.
    pub fn type_name(self) -> String {
        self.records.store.type_name(self.data.ty)
    }

    /// The expression that gave the field its value, or its name if none did.
    ///
    /// Where a class only passes a template argument on to the field, this is the argument as the
    /// user of the class wrote it; in a class used as a value, the whole `Class<..>`.
    pub fn span(self) -> Span<'a> {
        self.records.sources.span(self.data.loc)
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} = {}", self.type_name(), self.name(), self.value())
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
