//! Records: classes, finished defs, and the patterns that a loop or a multiclass copies.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::{Store, Sym, Type, Val};
use crate::error::Fallible;
use crate::loc::Loc;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rec(u32);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RecordKind {
    Class,
    Multiclass,
    Def,
    AnonymousDef,
}

#[derive(Clone, Copy)]
pub(crate) struct FieldData {
    pub name: Sym,
    pub ty: Type,
    pub value: Val,
    /// Where the value was given.
    pub loc: Loc,
    /// Declared with `field`, which allows the value to stay unresolved.
    pub is_lax: bool,
}

/// A template argument of a class or a multiclass.
#[derive(Clone, Copy)]
pub(crate) struct Param {
    pub name: Sym,
    /// `Class:name`, which no other class can capture.
    pub variable: Sym,
    pub ty: Type,
    pub default: Option<Val>,
    /// The default, or else the name.
    pub loc: Loc,
}

/// An `assert`, or, without a condition, a `dump`.
#[derive(Clone, Copy)]
pub(crate) struct Check {
    pub condition: Option<Val>,
    pub message: Val,
    pub loc: Loc,
}

#[derive(Clone)]
pub(crate) struct RecordData {
    pub kind: RecordKind,
    /// A string, or in a pattern an expression for one.
    pub name: Val,
    /// The definition, then each `defm` that led to it.
    pub locs: SmallVec<[Loc; 1]>,
    pub params: Vec<Param>,
    /// The variable that `NAME` stands for in a class or a multiclass.
    pub name_variable: Option<Sym>,
    pub fields: Vec<FieldData>,
    pub checks: Vec<Check>,
    pub parents: SmallVec<[Rec; 2]>,
    /// All superclasses, each once and after its own.
    pub ancestors: Vec<Rec>,
}

impl RecordData {
    pub fn new(kind: RecordKind, name: Val, loc: Loc) -> Self {
        Self {
            kind,
            name,
            locs: [loc].into(),
            params: Vec::new(),
            name_variable: None,
            fields: Vec::new(),
            checks: Vec::new(),
            parents: SmallVec::new(),
            ancestors: Vec::new(),
        }
    }

    pub fn field_index(&self, name: Sym) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    pub fn field(&self, name: Sym) -> Option<&FieldData> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The memory that a copy of the contents takes.
    pub fn content_bytes(&self) -> usize {
        size_of_val(&self.fields[..]) + size_of_val(&self.checks[..]) + size_of_val(&self.ancestors[..])
    }
}

impl Store {
    pub fn add_record(&mut self, record: RecordData) -> Fallible<Rec> {
        self.budget.allocate(size_of::<RecordData>() + record.content_bytes() + size_of_val(&record.locs[..]))?;
        self.records.push(record);
        Ok(Rec(self.records.len() as u32 - 1))
    }

    /// Finds a field, and counts the search, which is long in an outsized record.
    pub fn find_field(&mut self, record: Rec, name: Sym) -> Fallible<Option<usize>> {
        self.budget.work(self[record].fields.len() / 32)?;
        Ok(self[record].field_index(name))
    }

    /// The name of a class or a finished def.
    pub fn name_of(&self, record: Rec) -> &str {
        self.as_text(self[record].name).unwrap_or_default()
    }
}

impl Index<Rec> for Store {
    type Output = RecordData;

    #[inline]
    fn index(&self, record: Rec) -> &RecordData {
        &self.records[record.0 as usize]
    }
}

impl IndexMut<Rec> for Store {
    #[inline]
    fn index_mut(&mut self, record: Rec) -> &mut RecordData {
        &mut self.records[record.0 as usize]
    }
}
