//! Adds what entries say to an imported item.

use super::{Entry, Meaning, Section};
use crate::errors::did_you_mean;
use crate::front::tablegen::{Context, Importer};
use crate::model::{Field, FieldKind, Item, Setting};
use crate::source::{Span, Text};
use crate::term::{Term, TermKind};

/// The C++ that `covers` can name, beside traits. Each but the last is the key of the function that would replace it.
pub(super) const COVERED: [&str; 6] = ["verify", "verify_regions", "verify_symbols", "infer", "verify_attr", "params"];

/// The keys whose functions add up, so that one from `build.rs` does not replace an overlay's.
const LISTED_HOOKS: [&str; 4] = ["verify", "verify_regions", "canonicalize", "interfaces"];

const WRAPPERS: [&str; 4] = ["optional", "variadic", "nested", "mixed"];

/// The words that narrow an attribute, and do not say what kind it is.
const REFINEMENTS: &str =
    "range power_of_two len each item increasing non_decreasing one_of check implements unchecked";

/// The entries that match one item, from the weakest to the strongest.
#[derive(Default)]
pub(in crate::front::tablegen) struct Overlaid<'o> {
    /// Each with whether it names this item alone.
    entries: Vec<(&'o Entry, bool)>,
    /// Where a directive that its format uses was given.
    pub directive: Option<Span>,
}

impl<'o> Overlaid<'o> {
    pub(super) fn add(&mut self, entry: &'o Entry, is_exact: bool) {
        if self.entries.iter().all(|(known, _)| !std::ptr::eq(*known, entry)) {
            self.entries.push((entry, is_exact));
            let by_name = |entry: &Entry| !matches!(entry.section, Section::Classes | Section::Traits);
            self.entries.sort_by_key(|&(it, is_exact)| (it.file, is_exact, by_name(it), it.section != Section::Traits));
        }
    }

    fn items(&self) -> impl DoubleEndedIterator<Item = (&'o Item, &'o [Text], bool)> {
        self.entries.iter().filter_map(|&(entry, is_exact)| match &entry.meaning {
            Meaning::Item { item, covers } => Some((item, &covers[..], is_exact)),
            _ => None,
        })
    }

    /// The value of a key that holds, and whether its entry names this item alone.
    pub(super) fn last(&self, key: &str) -> Option<(&'o Setting, bool)> {
        let of_item =
            |(item, _, is_exact): (&'o Item, _, _)| Some((item.settings.iter().rfind(|it| &*it.key == key)?, is_exact));
        self.items().rev().find_map(of_item)
    }

    /// The keys that the entries set, and the C++ that they cover.
    pub fn keys(&self) -> Vec<&'o str> {
        let keys = |(item, covers, _): (&'o Item, &'o [Text], _)| item.settings.iter().map(|it| &it.key).chain(covers);
        self.items().flat_map(keys).map(|key| key.value.as_str()).collect()
    }

    /// Whether an entry lists the trait `name`.
    pub fn has_trait(&self, name: &str) -> bool {
        let lists = self.items().flat_map(|(item, ..)| &item.settings).filter(|it| &*it.key == "traits");
        lists.flat_map(|it| &it.values).any(|value| match &value.kind {
            TermKind::List(traits) => traits.iter().any(|it| word(it) == name),
            _ => word(value) == name,
        })
    }

    pub(super) fn covers(&self, name: &str) -> bool {
        self.items().any(|(_, covers, _)| covers.iter().any(|word| word.value == name))
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &'o Field> {
        self.items().flat_map(|(item, ..)| &item.fields)
    }

    /// Adds all settings but the format. `supplied` are the keys that `build.rs` has given, which are stronger.
    pub fn add_settings(&self, to: &mut Item, supplied: &[&str]) {
        let is_replaced = |key: &str| key == "format" || supplied.contains(&key) && !LISTED_HOOKS.contains(&key);
        for setting in self.items().flat_map(|(item, ..)| &item.settings).filter(|it| !is_replaced(&it.key)) {
            if matches!(&*setting.key, "summary" | "description") {
                to.doc.clear();
            }
            to.settings.iter_mut().filter(|it| it.key.value == setting.key.value).for_each(|it| it.inherited = true);
            to.settings.push(setting.clone());
        }
    }
}

/// The word of `word`, `word(..)` or `word = ..`, or of the first part of a conjunction.
fn word(term: &Term) -> String {
    match &term.kind {
        TermKind::Assign(key, _) => key.value.clone(),
        TermKind::And(parts) => parts.first().map(word).unwrap_or_default(),
        _ => term.call().map(|(name, _)| name.value).unwrap_or_default(),
    }
}

fn wrapped(term: &Term) -> Option<&[Term]> {
    term.call().filter(|(name, _)| WRAPPERS.contains(&&**name)).map(|(_, inner)| inner)
}

/// The word that a field's constraint starts with.
fn head(field: &Field) -> String {
    let first = field.terms.iter().find(|term| !matches!(term.kind, TermKind::Assign(..)));
    first.and_then(|term| wrapped(term).map_or(Some(term), <[Term]>::first)).map(word).unwrap_or_default()
}

pub(super) fn has_word(field: &Field, words: &[&str]) -> bool {
    field.terms.iter().any(|term| words.contains(&&*word(term)))
}

/// Adds the terms of `given` to `own`. Constraints add up, and anything else replaces its like.
fn merge_terms(own: &mut Field, given: &Field) {
    // The first constraint says how a value is stored and spelled.
    let goes_first = match own.kind {
        _ if matches!(&*head(own), "any" | "unchecked") => true,
        FieldKind::Attr => !REFINEMENTS.split(' ').any(|it| it == head(given)) && !head(given).is_empty(),
        _ => false,
    };
    let sets_presence = has_word(given, &WRAPPERS) || has_word(given, &["default", "fallback"]);
    let is_setting = |term: &Term| matches!(term.kind, TermKind::Assign(..)) || word(term) == "blocks";
    let mut terms = Vec::new();
    for term in own.terms.drain(..) {
        match wrapped(&term) {
            Some(inner) if sets_presence => terms.extend_from_slice(inner),
            _ if sets_presence && matches!(&*word(&term), "default" | "fallback") => {}
            _ if is_setting(&term) && has_word(given, &[&word(&term)]) => {}
            _ => terms.push(term),
        }
    }
    let place = if goes_first { 0 } else { terms.len() };
    terms.splice(place..place, given.terms.iter().cloned());
    (own.terms, own.span) = (terms, given.span);
}

/// The attribute that the numbers of a mixed list are in, if `field` is one.
fn statics(field: &Field) -> Option<String> {
    let stated = field.terms.iter().find_map(|term| match &term.kind {
        TermKind::Assign(key, value)
            if &**key == "statics"
                && let TermKind::Str(name) = &value.kind =>
        {
            Some(name.value.clone())
        }
        _ => None,
    });
    let usual = || format!("static_{}", crate::names::snake(field.name.as_deref().unwrap_or_default()));
    has_word(field, &["mixed"]).then(|| stated.unwrap_or_else(usual))
}

fn dialects_in(term: &Term, found: &mut Vec<String>) {
    match &term.kind {
        TermKind::Path(path) if path.segments.len() == 2 => found.push(crate::names::unraw(&path.segments[0])),
        TermKind::Call(_, parts) | TermKind::Or(parts) | TermKind::And(parts) => {
            parts.iter().for_each(|part| dialects_in(part, found))
        }
        TermKind::Not(refused) => dialects_in(refused, found),
        _ => {}
    }
}

impl Importer<'_> {
    /// Adds the settings and the fields of the entries to the finished item `name`. The name of a type or an attribute
    /// starts with its sigil.
    pub(in crate::front::tablegen) fn overlay(
        &mut self,
        name: &str,
        overlaid: &Overlaid<'_>,
        item: &mut Item,
        context: Context<'_>,
    ) {
        let supplied: Vec<&str> = self.supplied.hooks(name).into_iter().map(|(key, _)| key).collect();
        overlaid.add_settings(item, &supplied);
        if name.starts_with(['!', '#']) {
            overlaid.add_params(item);
        } else {
            self.merge_fields(name, overlaid, item);
        }
        self.note_dialects_of(item, context);
    }

    /// Adds the fields of the entries to those of the op `name`.
    fn merge_fields(&mut self, name: &str, overlaid: &Overlaid<'_>, to: &mut Item) {
        for (item, ..) in overlaid.items() {
            for (at, given) in item.fields.iter().enumerate() {
                let place = item.fields[..at].iter().filter(|it| it.kind == given.kind).count();
                self.merge_field(name, given, place, to);
            }
        }
        // A mixed list brings its own attribute.
        let managed: Vec<String> = to.fields.iter().filter_map(statics).collect();
        to.fields
            .retain(|it| it.kind != FieldKind::Attr || managed.iter().all(|name| it.name.as_deref() != Some(name)));
    }

    /// `place` is that of `given` among the fields of its kind in its entry, which finds a field that has no name.
    fn merge_field(&mut self, item: &str, given: &Field, place: usize, to: &mut Item) {
        let name = given.name.as_deref().unwrap_or_default();
        let of_kind: Vec<usize> = (0..to.fields.len()).filter(|&at| to.fields[at].kind == given.kind).collect();
        let name_of = |at: usize| to.fields[at].name.as_deref().unwrap_or_default();
        let named = of_kind.iter().copied().find(|&at| !name.is_empty() && name_of(at) == name);
        let placed = of_kind.get(place).copied().filter(|&at| name.is_empty() || name_of(at).is_empty());
        match named.or(placed) {
            Some(at) => {
                if name_of(at).is_empty() {
                    to.fields[at].name.clone_from(&given.name);
                }
                merge_terms(&mut to.fields[at], given);
            }
            None if given.kind == FieldKind::Attr && has_word(given, &["discardable"]) => to.fields.push(given.clone()),
            None => {
                let hint = match did_you_mean(name, of_kind.iter().map(|&at| name_of(at))) {
                    none if none.is_empty() && given.kind == FieldKind::Attr => {
                        "; one that only its C++ knows is `discardable`".to_owned()
                    }
                    hint => hint,
                };
                let what = if name.is_empty() { format!("number {place}") } else { format!("`{name}`") };
                self.errors.at(given.span, format!("`{item}` has no {} {what}{hint}", given.kind.noun()));
            }
        }
    }

    /// Has the dialects whose items an overlay's constraints name loaded first.
    fn note_dialects_of(&mut self, item: &Item, context: Context<'_>) {
        let mut named = Vec::new();
        if !self.overlays.entries.is_empty() {
            item.fields.iter().flat_map(|field| &field.terms).for_each(|term| dialects_in(term, &mut named));
        }
        for dialect in named {
            if self.catalog.is_own(&dialect) {
                self.item(&dialect, "", context);
            }
        }
    }
}
