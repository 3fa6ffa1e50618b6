//! Overlays: TOML that says in our definition language what the C++ of some `.td` files says.
//!
//! An entry holds the same settings and fields as an item of a definition, and they are merged into the imported item
//! before it is checked. So an overlay has no rules of its own but those of matching, and every mistake in a value is
//! found by the one checker, at its place in the overlay.

mod defs;
mod directives;
mod merge;
mod ops;
mod read;
mod skeleton;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use ods_tablegen::Record;

pub(super) use self::merge::Overlaid;
use super::rule::Rule;
use super::{Importer, cpp};
use crate::errors::{Errors, did_you_mean};
use crate::model::Item;
use crate::selection::{self, matches};
use crate::source::Text;
use crate::term::Term;

/// What the key of an entry names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Dialect,
    Ops,
    Types,
    Attrs,
    Classes,
    Traits,
    Directives,
    Predicates,
}

impl Section {
    fn noun(self) -> &'static str {
        match self {
            Self::Dialect => "dialect",
            Self::Ops => "op",
            Self::Types => "type",
            Self::Attrs => "attribute",
            Self::Classes => "class or record",
            Self::Traits => "trait or interface",
            Self::Directives => "custom directive",
            Self::Predicates => "unchecked C++",
        }
    }
}

pub(super) struct Entry {
    section: Section,
    /// As written.
    key: Text,
    /// What is looked for: a full name or a pattern, the name of a directive, or C++ in its canonical form.
    name: String,
    meaning: Meaning,
    /// The place of its file in [`Overlays::scopes`].
    file: usize,
    /// Whether it may match nothing.
    is_optional: bool,
    is_matched: Cell<bool>,
}

enum Meaning {
    Item { item: Item, covers: Vec<Text> },
    Directive(directives::Template),
    Constraint(Vec<Term>),
}

/// The overlays of a build, and all that the importer has asked them for.
#[derive(Default)]
pub(crate) struct Overlays {
    entries: Vec<Entry>,
    /// For each file, the dialects that it is for. With none, it is for all.
    scopes: Vec<Vec<String>>,
    /// Named constraints, each with its file.
    constraints: Vec<(usize, Text, Term)>,
    /// The names that an entry could have had, for suggestions and for the skeleton.
    asked: RefCell<BTreeMap<Section, BTreeSet<String>>>,
}

impl Overlays {
    fn ask(&self, section: Section, name: &str) {
        let mut asked = self.asked.borrow_mut();
        let names = asked.entry(section).or_default();
        if !names.contains(name) {
            names.insert(name.to_owned());
        }
    }

    fn is_for(&self, file: usize, dialect: &str) -> bool {
        self.scopes[file].is_empty() || self.scopes[file].iter().any(|name| name == dialect)
    }

    /// The entries of a section that hold in `dialect` and that `is_it` accepts, in the order written.
    fn find(&self, section: Section, dialect: &str, is_it: impl Fn(&Entry) -> bool) -> Vec<&Entry> {
        let found = |entry: &&Entry| entry.section == section && self.is_for(entry.file, dialect) && is_it(entry);
        self.entries.iter().filter(found).inspect(|entry| entry.is_matched.set(true)).collect()
    }

    /// What the overlays say of the item `name`, which `record` defines.
    pub(super) fn of_item(&self, section: Section, name: &str, record: Record<'_>, dialect: &str) -> Overlaid<'_> {
        let mut overlaid = Overlaid::default();
        if self.entries.is_empty() {
            return overlaid;
        }
        self.ask(section, name);
        record.superclasses().chain([record.name()]).for_each(|class| self.ask(Section::Classes, class));
        let is_of = |entry: &Entry| record.is_a(&entry.name) || record.name() == entry.name;
        for entry in self.find(Section::Classes, dialect, is_of) {
            overlaid.add(entry, record.name() == entry.name);
        }
        for entry in self.find(section, dialect, |entry| matches(&entry.name, name)) {
            overlaid.add(entry, entry.name == name);
        }
        overlaid
    }

    /// Adds the entries for a trait, an interface or a condition, and says whether there was one.
    pub(super) fn of_trait<'o>(&'o self, name: &str, dialect: &str, overlaid: &mut Overlaid<'o>) -> bool {
        self.ask(Section::Traits, name);
        // The namespace of a class may be left out.
        let is_it =
            |entry: &Entry| name.strip_suffix(&entry.name).is_some_and(|it| it.is_empty() || it.ends_with("::"));
        let found = self.find(Section::Traits, dialect, is_it);
        found.iter().for_each(|entry| overlaid.add(entry, false));
        !found.is_empty()
    }

    /// The terms that a predicate or a type transformer stands for. C++ means the same in every dialect.
    pub(super) fn of_code(&self, code: &str) -> Option<&[Term]> {
        let code = cpp::canonical(code);
        self.ask(Section::Predicates, &code);
        let found = self.entries.iter().filter(|entry| entry.section == Section::Predicates && entry.name == code);
        let mut terms = None;
        for entry in found {
            entry.is_matched.set(true);
            if let Meaning::Constraint(given) = &entry.meaning {
                terms = Some(&given[..]);
            }
        }
        terms
    }

    /// Reports the entries that matched nothing, unless they may be for a dialect that is not `loaded`.
    pub(super) fn report_unmatched(&self, loaded: &[&str], errors: &mut Errors) {
        let asked = self.asked.borrow();
        let known = |section| asked.get(&section).into_iter().flatten().map(String::as_str);
        for entry in self.entries.iter().filter(|entry| !entry.is_optional) {
            let mut absent = self.scopes[entry.file].iter().filter(|name| !loaded.contains(&name.as_str()));
            let is_dormant = match entry.section {
                Section::Dialect => false,
                Section::Ops | Section::Types | Section::Attrs if !entry.name.starts_with('*') => {
                    absent.any(|name| entry.name.split('.').next() == Some(name))
                }
                _ => absent.next().is_some(),
            };
            if is_dormant {
                continue;
            }
            if !entry.is_matched.get() {
                let hint = suggestion(entry, known(entry.section).collect());
                errors.at(entry.key.span, format!("`{}` matches no {}{hint}", entry.key, entry.section.noun()));
            } else if let Meaning::Item { covers, .. } = &entry.meaning {
                let words = || merge::COVERED.iter().copied().chain(known(Section::Traits));
                for word in covers.iter().filter(|word| words().all(|it| it != word.value)) {
                    errors.unknown("C++ function or trait", word, words());
                }
            }
        }
    }
}

fn suggestion(entry: &Entry, known: Vec<&str>) -> String {
    let name = &*entry.name;
    if entry.section == Section::Directives && known.iter().any(|it| it.split('(').next() == Some(name)) {
        let used: Vec<&str> = known.into_iter().filter(|it| it.split('(').next() == Some(name)).collect();
        return format!(" with these arguments; the formats have `{}`", used.join("`, `"));
    }
    if entry.section == Section::Directives && !name.contains('*') {
        return did_you_mean(name, known.into_iter().filter_map(|it| it.split('(').next()));
    }
    selection::suggestion(name, known)
}

impl<'a> Importer<'a> {
    /// The constraint that an overlay gives for a condition in C++.
    pub(super) fn overlaid_condition(&self, code: &str) -> Option<Rule> {
        Some(Rule::all(self.overlays.of_code(code)?.iter().map(Rule::given)))
    }

    /// The relation that an overlay gives for a type transformer, and its second argument.
    pub(super) fn overlaid_transformer(&mut self, code: &str) -> Option<(String, Option<Rule>)> {
        let terms = self.overlays.of_code(code)?;
        match terms.first().and_then(Term::call) {
            Some((word, more @ ([] | [_])))
                if terms.len() == 1 && crate::checked::RelationKind::WORDS.contains(&&*word) =>
            {
                Some((word.value, more.first().map(Rule::given)))
            }
            _ => {
                let wanted = "a relation without its first argument, such as `element_of` or `shaped_like(i1)`";
                self.errors.at(terms.first()?.span, format!("`{code}` gives a type, so this should be {wanted}"));
                None
            }
        }
    }

    /// Finds what the overlays say of a dialect itself, and gives it their named constraints.
    pub(super) fn overlaid_dialect(&mut self, name: &'a str, record: Record<'a>) -> Overlaid<'a> {
        let overlays = self.overlays;
        let named = overlays.constraints.iter().filter(|(file, ..)| overlays.is_for(*file, name));
        self.dialect(name).file.constraints.extend(named.map(|(_, name, term)| (name.clone(), term.clone())));
        overlays.of_item(Section::Dialect, name, record, name)
    }
}
