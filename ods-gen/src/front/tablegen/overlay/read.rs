//! Reads the files of overlays.

use std::path::PathBuf;

use toml::de::DeTable;

use super::directives::Template;
use super::{Entry, Meaning, Overlays, Section};
use crate::errors::Errors;
use crate::front::tablegen::cpp;
use crate::front::toml::{FieldList, OP_FIELDS, PARAMS, Reader, Value, one_or_many, read_documents};
use crate::model::{Item, Setting};
use crate::source::{Sources, Text};
use crate::term::{Term, TermKind};

const SECTIONS: [&str; 12] = [
    "include",
    "dialect",
    "dialects",
    "constraints",
    "templates",
    "ops",
    "types",
    "attrs",
    "classes",
    "traits",
    "directives",
    "predicates",
];

impl Overlays {
    /// Reads the files `roots` of `sources`. Includes are looked for beside the including file, then in `folders`.
    pub fn read(roots: &[usize], folders: &[PathBuf], sources: &mut Sources, errors: &mut Errors) -> Self {
        let (mut overlays, mut templates) = (Self::default(), Vec::new());
        read_documents(roots, folders, sources, errors, &mut |reader, document| {
            overlays.add_file(reader, document, &mut templates)
        });
        for entry in &mut overlays.entries {
            if let Meaning::Item { item, covers } = &mut entry.meaning {
                *item = crate::check::flatten(item, &templates, errors).0;
                entry.is_optional = take(item, "optional").iter().fold(false, |_, term| is_true(term, errors));
                *covers = take(item, "covers").iter().flat_map(|term| strings(term, errors)).collect();
            }
        }
        overlays
    }

    fn add_file(&mut self, reader: &mut Reader<'_>, document: &DeTable<'_>, templates: &mut Vec<Item>) {
        let file = self.scopes.len();
        self.scopes.push(Vec::new());
        let any_fields = [OP_FIELDS, PARAMS].concat();
        // As in a definition, the items of a file that has a `[dialect]` need no prefix.
        let own = document.get("dialect").and_then(|table| self.add_dialect(reader, table));
        let prefix = own.map(|name| format!("{name}.")).unwrap_or_default();
        for (key, value) in reader.table_entries(document) {
            match key.value.as_str() {
                "include" | "dialect" => {}
                "dialects" => {
                    let names = one_or_many(value).iter().filter_map(|name| reader.string(name));
                    self.scopes[file].extend(names.map(|name| name.value));
                }
                "constraints" => {
                    for (name, value) in reader.entries(value) {
                        self.constraints.push((file, name, reader.term(value)));
                    }
                }
                "templates" => templates.extend(reader.items(value, &any_fields)),
                "ops" => self.add_items(reader, Section::Ops, &prefix, value, OP_FIELDS),
                "types" => self.add_items(reader, Section::Types, &prefix, value, PARAMS),
                "attrs" => self.add_items(reader, Section::Attrs, &prefix, value, PARAMS),
                "classes" => self.add_items(reader, Section::Classes, "", value, &any_fields),
                "traits" => self.add_items(reader, Section::Traits, "", value, OP_FIELDS),
                "directives" => {
                    for (key, value) in reader.entries(value) {
                        let Some(text) = reader.string(value) else { continue };
                        if let Some((name, template)) = Template::read(&key, text, reader.errors) {
                            self.add(Section::Directives, key, name, Meaning::Directive(template));
                        }
                    }
                }
                "predicates" => {
                    for (key, value) in reader.entries(value) {
                        if value.get_ref().as_str().is_some_and(|text| text.trim().is_empty()) {
                            reader.errors.at(key.span, "this needs a constraint; `any` is one that everything meets");
                        }
                        let (name, terms) = (cpp::canonical(&key), reader.code(value));
                        self.add(Section::Predicates, key, name, Meaning::Constraint(terms));
                    }
                }
                _ => reader.errors.unknown("section", &key, SECTIONS),
            }
        }
    }

    /// Gives the name of the dialect.
    fn add_dialect(&mut self, reader: &mut Reader<'_>, table: &Value<'_>) -> Option<String> {
        let mut item = reader.item(Item::named(None, reader.span(table)), table, &[]);
        let Some(name) = take(&mut item, "name").first().and_then(|term| strings(term, reader.errors).pop()) else {
            reader.errors.at(item.span, "the dialect needs a `name`");
            return None;
        };
        self.scopes.last_mut()?.push(name.value.clone());
        self.add(Section::Dialect, name.clone(), name.value.clone(), Meaning::Item { item, covers: Vec::new() });
        Some(name.value)
    }

    fn add_items(
        &mut self,
        reader: &mut Reader<'_>,
        of: Section,
        prefix: &str,
        table: &Value<'_>,
        lists: &[FieldList],
    ) {
        for item in reader.items(table, lists) {
            let Some(key) = item.name.clone() else { continue };
            let name = if key.starts_with(prefix) { key.value.clone() } else { format!("{prefix}{key}") };
            self.add(of, key, name, Meaning::Item { item, covers: Vec::new() });
        }
    }

    fn add(&mut self, section: Section, key: Text, name: String, meaning: Meaning) {
        let (file, is_matched) = (self.scopes.len() - 1, false.into());
        self.entries.push(Entry { section, key, name, meaning, file, is_optional: false, is_matched });
    }
}

/// Removes a key that the checker does not know, and gives its values.
fn take(item: &mut Item, key: &str) -> Vec<Term> {
    item.settings.extract_if(.., |setting| &*setting.key == key).flat_map(|Setting { values, .. }| values).collect()
}

fn is_true(term: &Term, errors: &mut Errors) -> bool {
    term.name().and_then(|name| name.parse().ok()).unwrap_or_else(|| {
        errors.at(term.span, "expected `true` or `false`");
        false
    })
}

/// One string, or a list of them.
fn strings(term: &Term, errors: &mut Errors) -> Vec<Text> {
    let items = if let TermKind::List(items) = &term.kind { &items[..] } else { std::slice::from_ref(term) };
    let mut found = Vec::new();
    for item in items {
        match &item.kind {
            TermKind::Str(text) => found.push(text.clone()),
            _ => errors.at(item.span, "expected a string"),
        }
    }
    found
}
