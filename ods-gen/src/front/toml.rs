//! Reads a definition in TOML, and the files that it includes.

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::errors::Errors;
use crate::model::{Field, FieldKind, File, IDIOMS, Item, Setting};
use crate::source::{Sources, Span, Text};
use crate::term::{self, Term, TermKind};

pub(super) type Value<'t> = Spanned<DeValue<'t>>;

const MAX_INCLUDE_DEPTH: usize = 64;
const SECTIONS: [&str; 8] = ["include", "dialect", "constraints", "templates", "ops", "types", "attrs", "enums"];

/// Reads `sources.files[root]`. Includes are looked for beside the including file, then in `folders`.
pub(crate) fn read(root: usize, folders: &[PathBuf], sources: &mut Sources, errors: &mut Errors) -> File {
    let mut model = File::default();
    read_documents(&[root], folders, sources, errors, &mut |reader, document| reader.sections(document, &mut model));
    model
}

type Visitor<'a> = &'a mut dyn FnMut(&mut Reader<'_>, &DeTable<'_>);

/// Gives `visit` each of `roots` and of the files that they include, once, and after those that it includes.
pub(super) fn read_documents<'a>(
    roots: &[usize],
    folders: &'a [PathBuf],
    sources: &'a mut Sources,
    errors: &'a mut Errors,
    visit: Visitor<'a>,
) {
    let mut loader = Loader { folders, sources, errors, visit, open: Vec::new(), done: Vec::new() };
    for &root in roots {
        if !loader.done.contains(&canonical(&loader.sources.files[root].0)) {
            loader.file(root);
        }
    }
}

struct Loader<'a> {
    folders: &'a [PathBuf],
    sources: &'a mut Sources,
    errors: &'a mut Errors,
    visit: Visitor<'a>,
    /// The files being read, and those read, as canonical paths.
    open: Vec<PathBuf>,
    done: Vec<PathBuf>,
}

fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Loader<'_> {
    fn file(&mut self, file: usize) {
        let (path, source) = self.sources.files[file].clone();
        let (document, mistakes) = DeTable::parse_recoverable(&source);
        for mistake in &mistakes {
            let bytes = mistake.span().unwrap_or_default();
            self.errors.at(Span::File { file, start: bytes.start, end: bytes.end }, mistake.message());
        }
        if !mistakes.is_empty() {
            return;
        }
        self.open.push(canonical(&path));
        if let Some(includes) = document.get_ref().get("include") {
            let mut reader = Reader { file, source: &source, errors: self.errors };
            let names: Vec<Text> = one_or_many(includes).iter().filter_map(|it| reader.string(it)).collect();
            names.iter().for_each(|name| self.include(&path, name));
        }
        (self.visit)(&mut Reader { file, source: &source, errors: self.errors }, document.get_ref());
        self.done.extend(self.open.pop());
    }

    fn include(&mut self, from: &Path, name: &Text) {
        let beside = from.parent().unwrap_or(Path::new(""));
        let folders = std::iter::once(beside).chain(self.folders.iter().map(PathBuf::as_path));
        let candidates: Vec<PathBuf> = folders.map(|folder| folder.join(&name.value)).collect();
        let Some(path) = candidates.iter().find(|path| path.is_file()) else {
            let tried: Vec<String> = candidates.iter().map(|path| path.display().to_string()).collect();
            return self.errors.at(name.span, format!("cannot find `{name}`; tried {}", tried.join(", ")));
        };
        self.sources.passed_over.extend(candidates.iter().take_while(|&it| it != path).cloned());
        if self.open.contains(&canonical(path)) {
            self.errors.at(name.span, format!("`{name}` includes itself"));
        } else if self.open.len() == MAX_INCLUDE_DEPTH {
            self.errors.at(name.span, format!("includes nest more than {MAX_INCLUDE_DEPTH} deep"));
        } else if !self.done.contains(&canonical(path)) {
            match self.sources.read(path) {
                Ok(file) => self.file(file),
                Err(problem) => self.errors.at(name.span, problem),
            }
        }
    }
}

pub(super) fn one_or_many<'v, 't>(value: &'v Value<'t>) -> &'v [Value<'t>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}

pub(super) struct Reader<'a> {
    file: usize,
    source: &'a str,
    pub errors: &'a mut Errors,
}

impl Reader<'_> {
    pub fn span<T>(&self, spanned: &Spanned<T>) -> Span {
        Span::File { file: self.file, start: spanned.span().start, end: spanned.span().end }
    }

    fn text<T>(&self, value: &str, spanned: &Spanned<T>) -> Text {
        let found = self.source[spanned.span()].find(value);
        Text { value: value.to_owned(), span: self.span(spanned), offset: found.map(|at| spanned.span().start + at) }
    }

    pub fn string(&mut self, value: &Value<'_>) -> Option<Text> {
        let text = value.get_ref().as_str().map(|text| self.text(text, value));
        if text.is_none() {
            self.expected("a string", value);
        }
        text
    }

    fn expected(&mut self, what: &str, value: &Value<'_>) {
        self.errors.at(self.span(value), format!("expected {what}, but found {}", value.get_ref().type_str()));
    }

    /// The entries of a table, as written.
    pub fn entries<'v, 't>(&mut self, value: &'v Value<'t>) -> Vec<(Text, &'v Value<'t>)> {
        let Some(table) = value.get_ref().as_table() else {
            self.expected("a table", value);
            return Vec::new();
        };
        self.table_entries(table)
    }

    pub fn table_entries<'v, 't>(&self, table: &'v DeTable<'t>) -> Vec<(Text, &'v Value<'t>)> {
        let mut entries: Vec<(&Spanned<DeString<'_>>, _)> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        entries.into_iter().map(|(key, value)| (self.text(key.get_ref(), key), value)).collect()
    }

    fn sections(&mut self, document: &DeTable<'_>, model: &mut File) {
        for (key, value) in self.table_entries(document) {
            match key.value.as_str() {
                "include" => {}
                "dialect" if model.dialect.is_some() => {
                    self.errors.at(key.span, "there is a `[dialect]` already, in an included file")
                }
                "dialect" => model.dialect = Some(self.item(Item::named(None, key.span), value, &[])),
                "constraints" => {
                    for (name, value) in self.entries(value) {
                        model.constraints.push((name, self.term(value)));
                    }
                }
                "templates" => model.templates.extend(self.items(value, OP_FIELDS)),
                "ops" => model.ops.extend(self.items(value, OP_FIELDS)),
                "types" => model.types.extend(self.items(value, PARAMS)),
                "attrs" => model.attrs.extend(self.items(value, PARAMS)),
                "enums" => model.enums.extend(self.items(value, &[("cases", Some(FieldKind::Case))])),
                _ => self.errors.unknown("section", &key, SECTIONS),
            }
        }
    }

    pub fn items(&mut self, table: &Value<'_>, lists: &[FieldList]) -> Vec<Item> {
        let entries = self.entries(table).into_iter();
        entries.map(|(name, value)| self.item(Item::named(Some(name.clone()), name.span), value, lists)).collect()
    }

    pub fn item(&mut self, mut item: Item, table: &Value<'_>, lists: &[FieldList]) -> Item {
        for (key, value) in self.entries(table) {
            match lists.iter().find(|(name, _)| *name == key.value) {
                Some(&(_, kind)) => self.fields(kind, value, &mut item.fields),
                None if IDIOMS.contains(&&*key) && value.get_ref().is_table() => {
                    let options = self.entries(value).into_iter().map(|(key, value)| assign(key, self.term(value)));
                    item.settings.push(Setting::new(key, options.collect()));
                }
                None => item.settings.push(Setting::new(key, vec![self.term(value)])),
            }
        }
        item
    }

    /// `{ name = field, .. }`, or a list of names or of tables that name their fields.
    fn fields(&mut self, kind: Option<FieldKind>, list: &Value<'_>, fields: &mut Vec<Field>) {
        match (kind, list.get_ref()) {
            (Some(kind), DeValue::Table(_)) => {
                for (name, value) in self.entries(list) {
                    let terms = self.field_terms(kind, value, "");
                    fields.push(field(kind, name, terms));
                }
            }
            (_, DeValue::Array(items)) => fields.extend(items.iter().filter_map(|item| self.listed_field(kind, item))),
            (Some(_), _) => self.expected("a table or an array", list),
            (None, _) => self.expected("an array", list),
        }
    }

    fn listed_field(&mut self, kind: Option<FieldKind>, item: &Value<'_>) -> Option<Field> {
        if let (Some(kind), Some(name)) = (kind, item.get_ref().as_str()) {
            return Some(field(kind, self.text(name, item), Vec::new()));
        }
        let namers: &[_] = match kind {
            Some(kind) => &[("name", kind)],
            None => &[("operand", FieldKind::Operand), ("attr", FieldKind::Attr)],
        };
        let named = namers.iter().find_map(|&(key, kind)| Some((key, kind, item.get_ref().get(key)?)));
        match (named, kind) {
            (Some((key, kind, name)), _) => Some(field(kind, self.string(name)?, self.field_terms(kind, item, key))),
            (None, Some(kind)) => Some(field(kind, Text::new("", self.span(item)), self.field_terms(kind, item, ""))),
            (None, None) => {
                self.errors.at(self.span(item), "expected `{ operand = \"name\", .. }` or `{ attr = \"name\", .. }`");
                None
            }
        }
    }

    /// A field is a string of terms, or a table with that string as its `type`. A case is a number.
    fn field_terms(&mut self, kind: FieldKind, value: &Value<'_>, naming_key: &str) -> Vec<Term> {
        match value.get_ref() {
            DeValue::Table(_) => {
                let mut terms = Vec::new();
                for (key, value) in self.entries(value) {
                    if key.value == "type" {
                        terms.extend(self.code(value));
                    } else if key.value != naming_key {
                        terms.push(assign(key, self.term(value)));
                    }
                }
                terms
            }
            _ if kind == FieldKind::Case => vec![assign(Text::new("value", self.span(value)), self.term(value))],
            _ => self.code(value),
        }
    }

    pub fn code(&mut self, value: &Value<'_>) -> Vec<Term> {
        self.string(value).map_or_else(Vec::new, |text| Term::from_text(&text, self.errors))
    }

    pub fn term(&mut self, value: &Value<'_>) -> Term {
        let span = self.span(value);
        let kind = match value.get_ref() {
            DeValue::String(text) => Some(TermKind::Str(self.text(text, value))),
            DeValue::Integer(int) => i128::from_str_radix(int.as_str(), int.radix()).ok().map(TermKind::Int),
            DeValue::Float(float) => float.as_str().parse().ok().map(TermKind::Float),
            DeValue::Boolean(flag) => {
                let segments = crate::names::any_ident(&flag.to_string()).into_iter().collect();
                Some(TermKind::Path(term::Path { absolute: false, segments, of_self: false }))
            }
            DeValue::Array(items) => Some(TermKind::List(items.iter().map(|item| self.term(item)).collect())),
            // `{ attr = ".." }` is `attr("..")`.
            DeValue::Table(table) => match &self.table_entries(table)[..] {
                [(key, value)] => Some(TermKind::Call(key.clone(), vec![self.term(value)])),
                _ => None,
            },
            DeValue::Datetime(_) => None,
        };
        let kind = kind.unwrap_or_else(|| {
            self.errors.at(span, format!("this {} has no meaning here", value.get_ref().type_str()));
            TermKind::List(Vec::new())
        });
        Term::new(kind, span)
    }
}

/// A key that lists fields, and their kind unless each says its own.
pub(super) type FieldList = (&'static str, Option<FieldKind>);

pub(super) const PARAMS: &[FieldList] = &[("params", Some(FieldKind::Attr))];
pub(super) const OP_FIELDS: &[FieldList] = &[
    ("args", None),
    ("operands", Some(FieldKind::Operand)),
    ("attrs", Some(FieldKind::Attr)),
    ("results", Some(FieldKind::Result)),
    ("regions", Some(FieldKind::Region)),
    ("successors", Some(FieldKind::Successor)),
];

fn assign(key: Text, value: Term) -> Term {
    Term { span: key.span, kind: TermKind::Assign(key, Box::new(value)) }
}

fn field(kind: FieldKind, name: Text, terms: Vec<Term>) -> Field {
    Field { kind, span: name.span, name: Some(name), rust: None, doc: String::new(), terms }
}
