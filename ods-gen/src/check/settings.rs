//! Reads the settings of an item or a field, once it is known which keys it may have.

use crate::checked::Effects;
use crate::errors::Errors;
use crate::model::Setting;
use crate::source::{Span, Text};
use crate::term::{Term, TermKind};

pub(super) struct Settings<'a>(&'a [Setting]);

impl<'a> Settings<'a> {
    /// Reports each key that is in none of the `known` lists.
    pub fn new(settings: &'a [Setting], known: &[&[&str]], errors: &mut Errors) -> Self {
        let known = || known.iter().flat_map(|keys| keys.iter().copied());
        for setting in settings.iter().filter(|it| !known().any(|key| key == it.key.value)) {
            errors.unknown("key", &setting.key, known());
        }
        Self(settings)
    }

    /// For a look at some keys of an item that is checked elsewhere.
    pub fn unchecked(settings: &'a [Setting]) -> Self {
        Self(settings)
    }

    fn each(&self, key: &str) -> impl Iterator<Item = &'a Setting> {
        self.0.iter().filter(move |setting| setting.key.value == key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.each(key).next().is_some()
    }

    /// The setting that holds: the last, as an op overrides its templates.
    pub fn last(&self, key: &str) -> Option<&'a Setting> {
        self.each(key).last()
    }

    /// Whether `key` was last set after `other` was.
    pub fn is_later(&self, key: &str, other: &str) -> bool {
        let place = |key| self.0.iter().rposition(|setting| setting.key.value == key);
        place(key) > place(other)
    }

    pub fn span(&self, key: &str) -> Option<Span> {
        self.last(key).map(|setting| setting.key.span)
    }

    fn single(&self, key: &str, errors: &mut Errors) -> Option<&'a Setting> {
        for repeat in self.each(key).filter(|setting| !setting.inherited).skip(1) {
            errors.at(repeat.key.span, format!("`{key}` is given twice"));
        }
        self.last(key)
    }

    /// The value of a key that has just one.
    pub fn one(&self, key: &str, errors: &mut Errors) -> Option<&'a Term> {
        let setting = self.single(key, errors)?;
        if let [value] = &setting.values[..] {
            return Some(value);
        }
        errors.at(setting.key.span, format!("expected `{key} = ..`"));
        None
    }

    pub fn text(&self, key: &str, errors: &mut Errors) -> Option<Text> {
        let value = self.one(key, errors)?;
        if let TermKind::Str(text) = &value.kind {
            return Some(text.clone());
        }
        errors.at(value.span, format!("`{key}` takes a string"));
        None
    }

    /// `key`, `key = true` or `key = false`.
    pub fn flag(&self, key: &str, errors: &mut Errors) -> bool {
        let Some(setting) = self.single(key, errors) else { return false };
        let value = match &setting.values[..] {
            [] => Some(true),
            [value] => boolean(value),
            _ => None,
        };
        value.unwrap_or_else(|| {
            errors.at(setting.values[0].span, format!("`{key}` takes `true` or `false`"));
            false
        })
    }

    /// The values of a key that lists things. An op adds to the lists of its templates.
    pub fn all(&self, key: &str) -> Vec<&'a Term> {
        let items = |value: &'a Term| match &value.kind {
            TermKind::List(items) => &items[..],
            _ => std::slice::from_ref(value),
        };
        self.each(key).flat_map(|setting| &setting.values).flat_map(items).collect()
    }

    /// What the words that a key lists stand for. `known` are all the words that `meaning` takes.
    pub fn words<T>(
        &self,
        key: &str,
        what: &str,
        known: &[String],
        meaning: fn(&str) -> Option<T>,
        errors: &mut Errors,
    ) -> Vec<(T, Span)> {
        let mut found = Vec::new();
        for term in self.all(key) {
            match word(term) {
                Some(word) if let Some(meant) = meaning(&word).filter(|_| known.contains(&word.value)) => {
                    found.push((meant, word.span));
                }
                Some(word) => errors.unknown(what, &word, known.iter().map(String::as_str)),
                None => errors.at(term.span, format!("expected the name of one {what}")),
            }
        }
        found
    }

    pub fn effects(&self, errors: &mut Errors) -> Effects {
        let known: Vec<String> = if self.has("effects") { Effects::ALL.words().collect() } else { Vec::new() };
        self.words("effects", "effect", &known, Effects::named, errors).into_iter().map(|(effect, _)| effect).collect()
    }

    /// The doc comment, or else the summary and the description.
    pub fn doc(&self, comment: &str, errors: &mut Errors) -> String {
        let parts = ["summary", "description"].map(|key| self.text(key, errors).map(|text| text.value));
        let parts = [comment].into_iter().chain(parts.iter().flatten().map(|part| part.trim()));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
    }
}

pub(super) fn boolean(term: &Term) -> Option<bool> {
    term.name()?.parse().ok()
}

/// A name, bare or in quotes.
pub(super) fn word(term: &Term) -> Option<Text> {
    match &term.kind {
        TermKind::Str(text) => Some(text.clone()),
        _ => term.name(),
    }
}

/// The keys that an item has only in a derive, or only in a file.
pub(super) fn naming_keys(item: &crate::model::Item) -> &'static [&'static str] {
    if item.ident.is_some() { &["dialect", "name", "crate"] } else { &["rust_name", "summary", "description"] }
}
