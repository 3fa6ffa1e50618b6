//! Turns a printer's buffer into the final text: names the aliases, fills the holes, and adds the
//! definitions and resources around it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::aliases::{Aliases, Filler, Hole};
use super::elements::push_hex;
use super::printed::{Constant, Printed};
use super::{EXPANSION_LIMIT, Printer};
use crate::text::parse::{ForeignResources, ResourceGroup};
use crate::{Diagnostic, DistinctAttr, Resource};

impl Printer {
    /// The text. It fails if values that share their parts would be too large written out.
    pub fn finish(self) -> Result<String, Diagnostic> {
        self.finish_with(&ForeignResources::default()).map(String::from)
    }

    /// Like [`Self::finish`], with more entries for the section of resources.
    pub(crate) fn finish_with(self, foreign: &ForeignResources) -> Result<Printed, Diagnostic> {
        Self::whole(self.assemble(foreign, &[], &[]))
    }

    /// Like [`Self::finish`], for a piece of a file that has its own numbers for identities and keys for resources.
    pub(crate) fn finish_numbered(
        self,
        numbers: &[(DistinctAttr, u64)],
        keys: &[(Resource, String)],
    ) -> Result<String, Diagnostic> {
        Self::whole(self.assemble(&ForeignResources::default(), numbers, keys)).map(String::from)
    }

    fn whole(assembled: (Printed, bool)) -> Result<Printed, Diagnostic> {
        match assembled {
            (text, false) => Ok(text),
            (_, true) => Err(Diagnostic::new(format!(
                "types or attributes repeat their parts so often that printing them would take \
                 more than {} MiB",
                EXPANSION_LIMIT >> 20
            ))),
        }
    }

    /// The text, with `...` for what was too large.
    pub(crate) fn finish_lossy(self) -> String {
        self.assemble(&ForeignResources::default(), &[], &[]).0.into()
    }

    /// The text, and whether it overflowed.
    fn assemble(
        self,
        foreign: &ForeignResources,
        numbers: &[(DistinctAttr, u64)],
        keys: &[(Resource, String)],
    ) -> (Printed, bool) {
        let is_plain = self.holes.is_empty() && self.aliases.visits.is_empty();
        if is_plain && foreign.is_empty() {
            return (Printed { text: self.out, constants: Vec::new() }, self.overflowed);
        }
        let order = definition_order(&self.aliases);
        let mut file = Assembler {
            aliases: &self.aliases,
            names: alias_names(&self.aliases, &order),
            p: Printer::new(),
            constants: Vec::new(),
            limit: self.total_length() + 32 * self.holes.len() + EXPANSION_LIMIT,
            distinct: numbers.iter().map(|(distinct, number)| (distinct, *number)).collect(),
            taken_distinct_numbers: &self.taken_distinct_numbers,
            next_distinct_number: 0,
            resources: Vec::new(),
            listed_resources: FxHashSet::default(),
            resource_keys: keys.iter().map(|(resource, key)| (resource, key.clone())).collect(),
            taken_keys: UniqueNames::default(),
        };
        file.p.out.reserve(self.total_length() + 6 * self.holes.len());
        // Text that we cannot rewrite names these, so they have the first choice of keys.
        for resource in &foreign.builtin {
            file.claim_key(resource);
        }
        file.definitions(&order, false);
        file.fill(&self.out, 0..self.out.len(), &self.holes);
        file.definitions(&order, true);
        if self.aliases.enabled {
            file.resource_section(foreign);
        }
        (Printed { text: file.p.out, constants: file.constants }, self.overflowed || file.p.overflowed)
    }
}

/// The visited candidates in the order of their definitions, and whether each comes after the ops.
fn definition_order(aliases: &Aliases) -> Vec<(usize, bool)> {
    let mut deferred: Vec<Option<bool>> = vec![None; aliases.candidates.len()];
    let (mut order, mut pending) = (Vec::new(), Vec::new());
    for visit in &aliases.visits {
        pending.push(visit.candidate);
        while let Some(index) = pending.pop() {
            match deferred[index] {
                None => order.push(index),
                Some(true) if !visit.deferrable => {}
                Some(_) => continue,
            }
            deferred[index] = Some(visit.deferrable);
            pending.extend(aliases.candidates[index].children.iter().rev());
        }
    }
    order.sort_by_key(|&index| {
        let candidate = &aliases.candidates[index];
        (candidate.height, !candidate.is_type, &candidate.stem)
    });
    order.into_iter().map(|index| (index, deferred[index] == Some(true))).collect()
}

/// The name of each candidate, with its sigil. It is empty for one that was never visited.
fn alias_names(aliases: &Aliases, order: &[(usize, bool)]) -> Vec<String> {
    let mut names = vec![String::new(); aliases.candidates.len()];
    let mut taken = UniqueNames::default();
    for &(index, _) in order {
        let candidate = &aliases.candidates[index];
        let stem = sanitized(&candidate.stem);
        let separator = if stem.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
        let sigil = if candidate.is_type { '!' } else { '#' };
        names[index] = format!("{sigil}{}", taken.claim(&stem, separator));
    }
    names
}

/// A stem as an identifier: spaces become `_`, and other foreign bytes their hex digits.
fn sanitized(stem: &str) -> String {
    let mut name = String::from(if stem.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" });
    for byte in stem.bytes() {
        match byte {
            b' ' => name.push('_'),
            _ if byte.is_ascii_alphanumeric() || b"$_-".contains(&byte) => name.push(byte.into()),
            _ => push_hex(&mut name, &[byte]),
        }
    }
    name
}

/// Each name that is taken, with the last suffix that was tried for it.
#[derive(Default)]
struct UniqueNames(FxHashMap<String, usize>);

impl UniqueNames {
    fn claim(&mut self, stem: &str, separator: &str) -> String {
        let mut name = stem.to_owned();
        while self.0.contains_key(&name) {
            let suffix = self.0.get_mut(stem).expect("the stem was the first name to be tried");
            *suffix += 1;
            name = format!("{stem}{separator}{suffix}");
        }
        self.0.insert(name.clone(), 0);
        name
    }
}

struct Assembler<'a> {
    aliases: &'a Aliases,
    names: Vec<String>,
    p: Printer,
    constants: Vec<(usize, Constant)>,
    /// The length past which no more values without an alias are written out.
    limit: usize,
    distinct: FxHashMap<&'a DistinctAttr, u64>,
    taken_distinct_numbers: &'a FxHashSet<u64>,
    next_distinct_number: u64,
    /// In order of their first use.
    resources: Vec<&'a Resource>,
    listed_resources: FxHashSet<&'a Resource>,
    resource_keys: FxHashMap<&'a Resource, String>,
    taken_keys: UniqueNames,
}

impl<'a> Assembler<'a> {
    fn definitions(&mut self, order: &[(usize, bool)], deferred: bool) {
        for &(index, _) in order.iter().filter(|entry| entry.1 == deferred) {
            self.p.text(&self.names[index]);
            self.p.text(" = ");
            self.candidate(index, 0, 0);
            self.p.text("\n");
        }
    }

    /// Writes the text of a candidate, less some bytes at each end.
    fn candidate(&mut self, index: usize, skip_start: usize, skip_end: usize) {
        let aliases = self.aliases;
        let candidate = &aliases.candidates[index];
        let text = candidate.text.start + skip_start..candidate.text.end - skip_end;
        self.fill(&aliases.text, text, &aliases.holes[candidate.holes.clone()]);
    }

    fn fill(&mut self, text: &str, range: Range<usize>, holes: &'a [Hole]) {
        let mut copied = range.start;
        for hole in holes {
            self.p.text(&text[copied..hole.offset]);
            copied = hole.offset + 1;
            match &hole.filler {
                &Filler::Alias(index) => self.alias(index, false),
                &Filler::InnerLocation(index) => self.alias(index, true),
                Filler::Distinct(distinct) => self.distinct_number(distinct),
                Filler::Hex(elements) => self.constants.push((self.p.out.len(), Constant::Elements(elements.clone()))),
                Filler::Resource(resource) => {
                    self.claim_key(resource);
                    self.list(resource);
                    self.p.keyword_or_string(&self.resource_keys[resource]);
                }
            }
        }
        self.p.text(&text[copied..range.end]);
    }

    /// Writes the name of a candidate, or its text if it got no name.
    fn alias(&mut self, index: usize, is_inner_location: bool) {
        let aliases = self.aliases;
        if !self.names[index].is_empty() {
            self.limit += self.names[index].len();
            self.p.text(&self.names[index]);
        } else if self.p.out.len() > self.limit {
            self.p.overflowed = true;
            self.p.text("...");
        } else if is_inner_location && aliases.text[aliases.candidates[index].text.start..].starts_with("loc(") {
            crate::grow(|| self.candidate(index, "loc(".len(), ")".len()));
        } else {
            crate::grow(|| self.candidate(index, 0, 0));
        }
    }

    fn distinct_number(&mut self, distinct: &'a DistinctAttr) {
        let number = *self.distinct.entry(distinct).or_insert_with(|| {
            while self.taken_distinct_numbers.contains(&self.next_distinct_number) {
                self.next_distinct_number += 1;
            }
            self.next_distinct_number += 1;
            self.next_distinct_number - 1
        });
        self.p.unsigned(number);
    }

    /// Resources from different files may have one name, and then get different keys.
    fn claim_key(&mut self, resource: &'a Resource) {
        self.resource_keys.entry(resource).or_insert_with(|| self.taken_keys.claim(resource.name(), "_"));
    }

    fn list(&mut self, resource: &'a Resource) {
        if self.listed_resources.insert(resource) {
            self.resources.push(resource);
        }
    }

    fn resource_section(&mut self, foreign: &'a ForeignResources) {
        foreign.builtin.iter().for_each(|resource| self.list(resource));
        let blobs = self.resources.iter().filter(|resource| resource.blob().is_some());
        let builtin = ("builtin", blobs.map(|&it| (self.resource_keys[it].as_str(), Entry::Blob(it))).collect());
        let kept = |group: &'a ResourceGroup| {
            (&*group.name, group.entries.iter().map(|(key, text)| (&**key, Entry::Text(text))).collect::<Vec<_>>())
        };
        let dialects = [builtin].into_iter().chain(foreign.dialects.iter().map(kept)).collect();
        let mut sections: Vec<(&str, Vec<_>)> =
            vec![("dialect", dialects), ("external", foreign.external.iter().map(kept).collect())];
        sections.retain_mut(|(_, groups)| {
            groups.retain(|(_, entries)| !entries.is_empty());
            !groups.is_empty()
        });
        if sections.is_empty() {
            return;
        }
        self.p.text("\n{-#");
        lines(&mut self.p, sections, |p, (section, groups)| {
            write!(p, "  {section}_resources: {{");
            lines(p, groups, |p, (name, entries)| {
                write!(p, "    {name}: {{");
                lines(p, entries, |p, (key, entry)| {
                    p.text("      ");
                    p.keyword_or_string(key);
                    p.text(": ");
                    entry.write(p, &mut self.constants);
                });
                p.text("    }");
            });
            p.text("  }");
        });
        self.p.text("#-}\n");
    }
}

/// The value of an entry in the section of resources.
enum Entry<'a> {
    Blob(&'a Resource),
    Text(&'a str),
}

impl Entry<'_> {
    fn write(self, p: &mut Printer, constants: &mut Vec<(usize, Constant)>) {
        match self {
            Self::Text(text) => p.text(text),
            Self::Blob(resource) => {
                p.text("\"0x");
                push_hex(&mut p.out, &resource.blob().map_or(1, |blob| blob.alignment).to_le_bytes());
                constants.push((p.out.len(), Constant::Blob(resource.clone())));
                p.text("\"");
            }
        }
    }
}

/// Writes each item on a line of its own, with commas between them.
fn lines<T>(p: &mut Printer, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Printer, T)) {
    for (index, item) in items.into_iter().enumerate() {
        p.text(if index == 0 { "\n" } else { ",\n" });
        print(p, item);
    }
    p.text("\n");
}
