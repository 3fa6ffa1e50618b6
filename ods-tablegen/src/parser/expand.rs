//! Loops and multiclasses. Their bodies are read once, into records that still hold variables, and
//! those are copied for each iteration and each `defm`.

use super::Parser;
use crate::error::{Fallible, Fault, fail};
use crate::eval::Resolver;
use crate::loc::Loc;
use crate::store::{Check, Rec, Sym, Val, Vals};

#[derive(Clone, Copy)]
pub(super) enum Entry {
    Record(Rec),
    Check(Check),
    /// The number is an index into [`Parser::blocks`].
    Loop(Loop, usize, Loc),
}

#[derive(Clone, Copy)]
pub(super) enum Loop {
    Foreach {
        name: Sym,
        list: Val,
    },
    /// One branch of an `if`: a loop that runs once or never.
    If {
        condition: Val,
        wanted: bool,
    },
}

pub(super) struct Expansion {
    pub bindings: Vec<(Sym, Val)>,
    /// No further expansion follows, so every loop must be decided.
    pub is_final: bool,
    /// The mention of the multiclass that is being expanded.
    pub site: Option<Loc>,
    /// Collects the entries. Without it, they are carried out.
    pub output: Option<Vec<Entry>>,
}

impl Parser<'_> {
    pub(super) fn new_block(&mut self, entries: Vec<Entry>) -> Fallible<usize> {
        self.store.budget.allocate(size_of::<Vec<Entry>>())?;
        self.blocks.push(entries);
        Ok(self.blocks.len() - 1)
    }

    /// Carries out a statement, or keeps it in the loop or the multiclass around it.
    pub(super) fn add_entry(&mut self, entry: Entry) -> Fallible<()> {
        let multiclass = self.multiclass.map(|multiclass| multiclass.block);
        match (entry, self.loops.last().copied(), multiclass) {
            (Entry::Loop(kind, block, loc), None, _) => {
                let output = multiclass.map(|_| Vec::new());
                let mut expansion = Expansion { bindings: Vec::new(), is_final: output.is_none(), site: None, output };
                self.expand_loop(kind, block, loc, &mut expansion)?;
                if let Some((block, entries)) = multiclass.zip(expansion.output) {
                    self.blocks[block].extend(entries);
                }
            }
            (_, Some(block), _) | (_, None, Some(block)) => self.blocks[block].push(entry),
            (Entry::Record(record), None, None) => self.define(record)?,
            (Entry::Check(check), None, None) => {
                let check = self.store.resolve_check(check, &mut Resolver::new(None, []).finally())?;
                self.store.run_check(check)?;
            }
        }
        Ok(())
    }

    fn define(&mut self, record: Rec) -> Fallible<()> {
        self.store.define(record)?;
        for set in &mut self.defsets {
            let def = self.store.def_value(record)?;
            if !self.store.is_subtype(self.store.type_of(def), set.element) {
                let message = format!(
                    "a `defset` of `{}` cannot hold {}",
                    self.store.type_name(set.element),
                    self.store.describe(def)
                );
                return Err(Fault::new(message)
                    .at(self.store[record].locs[0])
                    .note(set.loc, "the set is declared here"));
            }
            set.members.push(def);
        }
        Ok(())
    }

    /// The records among `entries`, with those inside loops.
    pub(super) fn records_in(&self, entries: &[Entry]) -> Vec<Rec> {
        let mut records = Vec::new();
        for &entry in entries {
            match entry {
                Entry::Record(record) => records.push(record),
                Entry::Loop(_, block, _) => records.extend(self.records_in(&self.blocks[block])),
                Entry::Check(_) => {}
            }
        }
        records
    }

    pub(super) fn expand_block(&mut self, block: usize, expansion: &mut Expansion) -> Fallible<()> {
        self.store.budget.enter()?;
        for index in 0..self.blocks[block].len() {
            self.store.budget.work(1 + expansion.bindings.len() / 8)?;
            let bindings = expansion.bindings.iter().copied();
            let entry = match self.blocks[block][index] {
                Entry::Loop(kind, block, loc) => {
                    self.expand_loop(kind, block, loc, expansion)?;
                    continue;
                }
                Entry::Check(check) => {
                    Entry::Check(self.store.resolve_check(check, &mut Resolver::new(None, bindings))?)
                }
                Entry::Record(pattern) => {
                    let mut copy = self.store[pattern].clone();
                    copy.locs.extend(expansion.site);
                    let loc = copy.locs[0];
                    let record = self.store.add_record(copy).map_err(|fault| fault.at(loc))?;
                    let resolved = self.store.resolve_record(record, &mut Resolver::new(Some(record), bindings));
                    resolved
                        .map_err(|fault| self.store.while_defining(fault, record, self.store[pattern].locs.len()))?;
                    Entry::Record(record)
                }
            };
            self.emit(entry, expansion)?;
        }
        self.store.budget.leave();
        Ok(())
    }

    fn emit(&mut self, entry: Entry, expansion: &mut Expansion) -> Fallible<()> {
        let Some(output) = &mut expansion.output else {
            return self.add_entry(entry);
        };
        output.push(entry);
        self.store.budget.allocate(size_of::<Entry>())
    }

    fn expand_loop(&mut self, kind: Loop, block: usize, loc: Loc, expansion: &mut Expansion) -> Fallible<()> {
        let mut resolver = Resolver::new(None, expansion.bindings.iter().copied());
        let (Loop::Foreach { list: control, .. } | Loop::If { condition: control, .. }) = kind;
        let mut control = self.store.resolve(control, &mut resolver).map_err(|fault| fault.at(loc))?;
        if expansion.is_final && self.store.as_list(control).is_none() {
            control = self.store.resolve(control, &mut resolver.finally())?;
        }
        let undecided = match kind {
            Loop::Foreach { name, .. } => match self.store.as_list(control).map(Vals::from) {
                Some(items) => return self.iterate(name, &items, block, loc, expansion),
                None => Loop::Foreach { name, list: control },
            },
            Loop::If { wanted, .. } => match self.store.as_int(control) {
                Some(number) if (number != 0) == wanted => {
                    return self.expand_block(block, expansion);
                }
                Some(_) => return Ok(()),
                None => Loop::If { condition: control, wanted },
            },
        };
        if expansion.is_final {
            fail!(at loc, "this must be known by now, but it is still {}", self.store.quote(control));
        }
        let outer = expansion.output.replace(Vec::new());
        self.expand_block(block, expansion)?;
        let inner = std::mem::replace(&mut expansion.output, outer);
        let block = self.new_block(inner.unwrap_or_default())?;
        self.emit(Entry::Loop(undecided, block, loc), expansion)
    }

    fn iterate(&mut self, name: Sym, items: &[Val], block: usize, loc: Loc, expansion: &mut Expansion) -> Fallible<()> {
        for &item in items {
            expansion.bindings.push((name, item));
            self.expand_block(block, expansion).map_err(|fault| {
                fault.note(
                    loc,
                    format!("in the iteration where `{}` is {}", self.store.text(name), self.store.quote(item)),
                )
            })?;
            expansion.bindings.pop();
        }
        Ok(())
    }
}
