//! Interned text: names and strings alike, since a string can become a name.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Store;
use crate::error::Fallible;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sym(u32);

impl Sym {
    /// The bit that stands for a variable of this name in a set of variables. Names share bits.
    pub fn variable_bit(self) -> u64 {
        1 << (self.0 % 63)
    }
}

struct Entry {
    range: Range<u32>,
    hash: u64,
}

#[derive(Default)]
pub(super) struct Symbols {
    text: String,
    entries: Vec<Entry>,
    table: HashTable<Sym>,
}

impl Symbols {
    fn text(&self, sym: Sym) -> &str {
        let range = &self.entries[sym.0 as usize].range;
        &self.text[range.start as usize..range.end as usize]
    }

    fn find(&self, text: &str, hash: u64) -> Option<Sym> {
        self.table.find(hash, |&sym| self.text(sym) == text).copied()
    }
}

impl Store {
    pub fn text(&self, sym: Sym) -> &str {
        self.symbols.text(sym)
    }

    /// The symbol for `text`, if anything has used it.
    pub fn symbol(&self, text: &str) -> Option<Sym> {
        self.symbols.find(text, FxBuildHasher.hash_one(text))
    }

    pub fn intern(&mut self, text: &str) -> Fallible<Sym> {
        self.budget.work(text.len() / 64)?;
        let hash = FxBuildHasher.hash_one(text);
        if let Some(sym) = self.symbols.find(text, hash) {
            return Ok(sym);
        }
        self.budget.allocate(text.len() + size_of::<(Entry, Sym)>())?;
        let Symbols { text: all, entries, table } = &mut self.symbols;
        let (sym, start) = (Sym(entries.len() as u32), all.len() as u32);
        all.push_str(text);
        entries.push(Entry { range: start..all.len() as u32, hash });
        table.insert_unique(hash, sym, |sym| entries[sym.0 as usize].hash);
        Ok(sym)
    }
}
