//! Turns the records of MLIR's Operation Definition Specification into the model.
//!
//! ODS leaves much to C++. What is recognized becomes the terms that a TOML file would hold, and
//! the rest is named as unchecked: nothing is guessed. All roots of a build are read together,
//! since a dialect may be spread over several and they name each other's classes.

mod attrs;
mod built;
mod catalog;
mod classes;
mod cpp;
mod defs;
mod enums;
mod extras;
mod fields;
mod functions;
mod known;
mod leaves;
mod ops;
mod overlay;
mod passes;
mod predicate;
mod relations;
mod rewrites;
mod rule;
mod supplied;
mod traits;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use ods_tablegen::{Loader, Record, Records, SourceFile};

pub use known::{BUNDLED_CLASSES, Bundled};
pub(crate) use overlay::Overlays;
pub(crate) use supplied::Supplied;

use self::catalog::Catalog;
use self::predicate::Kind;
use self::rule::Rule;
use self::supplied::Supplies;
use crate::errors::Errors;
use crate::model::{Definition, Field, FieldKind, Item, Setting};
use crate::report::Error;
use crate::source::{Sources, Span, Text};
use crate::term::{Term, TermKind};

/// What a build tells the importer beside its roots.
pub(crate) struct Options<'a> {
    pub folders: &'a [PathBuf],
    pub supplied: &'a Supplied,
    pub overlays: &'a Overlays,
    /// The dialects whose Rust modules were given.
    pub externs: Vec<&'a str>,
}

/// The dialects of `roots`, each after those that it names.
pub(crate) fn read(
    roots: &[&(PathBuf, Option<String>)],
    options: &Options<'_>,
    sources: &mut Sources,
    errors: &mut Errors,
) -> Result<Vec<Definition>, Error> {
    let mut loader = Loader::new();
    options.folders.iter().for_each(|folder| _ = loader.include(folder));
    let mut files = HashMap::new();
    let mut keep = |read: &[SourceFile]| {
        for file in read {
            files.entry(file.path().to_owned()).or_insert_with(|| sources.add_as_is(file.path(), file.text()));
        }
    };
    let mut loaded = Vec::new();
    for (path, text) in roots {
        let records = text.as_ref().map_or_else(|| loader.load_file(path), |text| loader.load_text(path, text));
        let records = records.inspect_err(|error| keep(error.files())).map_err(|error| not_loaded(&error, options))?;
        keep(records.files());
        let name = module_name(path);
        loaded.push(Root { records, spare_name: format!("{name}_file"), name });
    }
    sources.passed_over.extend(loaded.iter().flat_map(|root| root.records.passed_over()).map(Path::to_owned));
    let catalog = Catalog::new(&loaded);
    let dialects =
        catalog.own.iter().map(|&(name, _)| (name, Definition { name: name.into(), ..Definition::default() }));
    let importer = Importer {
        dialects: dialects.collect(),
        catalog,
        externs: &options.externs,
        supplied: Supplies::new(options.supplied),
        overlays: options.overlays,
        functions: HashMap::new(),
        calls: Vec::new(),
        files: &files,
        errors,
        predicates: HashMap::new(),
        forms: HashMap::new(),
        copies: HashMap::new(),
        open_defs: 0,
    };
    Ok(importer.run(&loaded))
}

/// The records of one root file.
struct Root {
    records: Records,
    /// The name of the module for its rules, passes and interfaces, and for its enums if it has no dialect.
    name: String,
    /// The name of that module if a dialect that is not imported has the other.
    spare_name: String,
}

/// MLIR's own files are the one thing that a user has to bring, so their absence gets advice.
fn not_loaded(error: &ods_tablegen::Error, options: &Options<'_>) -> Error {
    let lacks_mlir = error.message().starts_with("cannot find the include \"mlir/")
        && !options.folders.iter().any(|folder| folder.join("mlir/IR/OpBase.td").is_file());
    let advice = "\nhelp: MLIR's `.td` files are in the package `libmlir-22-dev` of Debian and Ubuntu, `mlir-devel` of \
        Fedora, `llvm` of Homebrew and `mlir` of conda-forge, and in `mlir/include` of LLVM's sources. Give the folder \
        that holds `mlir/IR/OpBase.td`, such as /usr/lib/llvm-22/include, to `-I` or `Build::include`";
    Error::verbatim(format_args!("{error}{}", if lacks_mlir { advice } else { "" }))
}

fn module_name(path: &Path) -> String {
    let stem = crate::names::snake(&path.file_stem().unwrap_or_default().to_string_lossy());
    let name: String = stem.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("_{name}") }
}

/// Where the C++ at hand stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Context<'a> {
    dialect: &'a str,
    namespace: &'a str,
}

struct Importer<'a> {
    catalog: Catalog<'a>,
    externs: &'a [&'a str],
    supplied: Supplies<'a>,
    overlays: &'a Overlays,
    /// For each dialect that has functions, whether all of them became a `function`.
    functions: HashMap<&'a str, bool>,
    /// The ops that may be a `call`: the dialect, the place among its ops, and the setting.
    calls: Vec<(&'a str, usize, Setting)>,
    files: &'a HashMap<PathBuf, usize>,
    errors: &'a mut Errors,
    dialects: BTreeMap<&'a str, Definition>,
    predicates: HashMap<(Record<'a>, Kind, Context<'a>), Rule>,
    /// What became of each type and attribute so far, by its place in the catalog.
    forms: HashMap<usize, defs::Form>,
    /// The names of the enums that a dialect needed as plain integers, and did not have.
    copies: HashMap<(usize, &'a str), String>,
    /// How many types and attributes wait for their parameters.
    open_defs: usize,
}

impl<'a> Importer<'a> {
    fn run(mut self, roots: &'a [Root]) -> Vec<Definition> {
        for root in roots.iter().filter(|root| !self.catalog.has_items(root)) {
            let start = Span::File { file: self.files[root.records.files()[0].path()], start: 0, end: 0 };
            self.errors.at(start, "this file defines no dialect, op, type, attribute, enum, rule, pass or interface");
        }
        for op in self.catalog.nameless_ops.clone() {
            self.errors.at(self.span(op.span()), "an op needs a dialect that has a `name`, and a name of its own");
        }
        (0..self.catalog.enums.len()).for_each(|index| self.own_enum(index));
        (0..self.catalog.defs.len()).for_each(|index| _ = self.form(index));
        for index in 0..self.catalog.ops.len() {
            // A file of rules includes the ops of bundled dialects only to name them.
            if self.catalog.is_own(self.catalog.ops[index].context.dialect) {
                self.op(index);
            }
        }
        self.state_calls();
        for (root, module, is_alone) in self.catalog.extras.clone() {
            self.dialect(module).extras.are_alone = is_alone;
            self.extras(root, module);
        }

        let mut sorted: Vec<Definition> = Vec::new();
        let mut waiting = self.catalog.own.clone();
        while !waiting.is_empty() {
            let waits = |name: &String| waiting.iter().any(|(other, _)| other == name);
            let ready = waiting.iter().position(|(name, _)| !self.dialects[name].uses.iter().any(waits));
            let (name, record) = waiting.remove(ready.unwrap_or(0));
            // Dialects may name each other in a circle, but cannot depend on each other so.
            self.dialect(name).uses.retain(|used| waiting.iter().all(|(other, _)| other != used));
            self.header(name, record);
            sorted.extend(self.dialects.remove(name));
        }
        self.supplied.report_unused(self.errors);
        self.overlays.report_unmatched(&sorted.iter().map(|it| &*it.name).collect::<Vec<_>>(), self.errors);
        sorted
    }

    /// `record` is the dialect, or for one that only holds enums, the first of those.
    fn header(&mut self, name: &'a str, record: Record<'a>) {
        let span = self.span(record.span());
        let mut item = Item::named(None, span);
        set(&mut item, "name", Rule::text(name));
        let overlaid = self.overlaid_dialect(name, record);
        let mut hooks = Vec::new();
        if record.is_a("Dialect") {
            item.doc = doc(record);
            let bit = |field| record.bit(field) == Some(true);
            hooks = self.hooks(name, &mut item);
            if bit("hasOperationAttrVerify") && !hooks.iter().chain(&overlaid.keys()).any(|&key| key == "verify_attr") {
                self.note(name, name, "the C++ verifier of its attributes on ops");
            }
            if bit("hasRegionArgAttrVerify") || bit("hasRegionResultAttrVerify") {
                self.note(name, name, "the C++ verifier of its attributes on arguments and results");
            }
            if bit("isExtensible") {
                set(&mut item, "open_ops", Rule::word("true"));
            }
            if bit("isExtensible") || self.may_have_other_defs(name, record) {
                set(&mut item, "open_types", Rule::word("true"));
            }
        }
        let dialect = |used: &String| Rule::Item(Some(used.clone()), catalog::dialect_name(used));
        set(&mut item, "depends", Rule::List(self.dialects[name].uses.iter().map(dialect).collect()));
        overlaid.add_settings(&mut item, &hooks);
        self.dialect(name).file.dialect = Some(item);
    }

    /// One of the dialects that are being imported.
    fn dialect(&mut self, name: &str) -> &mut Definition {
        self.dialects.get_mut(name).expect("only own dialects get items")
    }

    fn note(&mut self, dialect: &str, item: &str, what: &str) {
        if let Some(dialect) = self.dialects.get_mut(dialect) {
            dialect.left_out.push((item.to_owned(), what.to_owned()));
        }
    }

    /// Gives an item the functions that were supplied for it, and returns their keys.
    fn hooks(&mut self, name: &str, item: &mut Item) -> Vec<&'a str> {
        let hooks = self.supplied.hooks(name);
        hooks.iter().for_each(|&(key, function)| set(item, key, Rule::text(function)));
        hooks.into_iter().map(|(key, _)| key).collect()
    }

    fn span(&self, span: ods_tablegen::Span<'_>) -> Span {
        Span::File { file: self.files[span.file().path()], start: span.range().start, end: span.range().end }
    }

    /// Where a field of a record got its value.
    fn span_of(&self, record: Record<'_>, field: &str) -> Span {
        self.span(record.field(field).map_or(record.span(), |field| field.span()))
    }

    /// Gives an item the format `text`, which is the record's unless it was supplied or rewritten.
    fn set_format(&self, item: &mut Item, record: Record<'_>, text: &str) {
        let place = record.field("assemblyFormat").map_or(record.span(), |field| field.span());
        let offset = place.text().find(text).map(|at| place.range().start + at);
        let span = if offset.is_some() { self.span(place) } else { item.span };
        let format = Term::new(TermKind::Str(Text { value: text.to_owned(), span, offset }), span);
        item.settings.push(Setting::new(Text::new("format", span), vec![format]));
    }

    /// Why a format cannot be used, if it has custom directives that were not supplied.
    fn missing_directives(&mut self, format: &str) -> Option<String> {
        let mut missing: Vec<String> = Vec::new();
        for name in crate::format::directive_names(format) {
            let directive = format!("`custom<{name}>`");
            if !self.supplied.has_directive(&name) && !missing.contains(&directive) {
                missing.push(directive);
            }
        }
        (!missing.is_empty()).then(|| format!("its syntax, which needs {}", missing.join(", ")))
    }
}

const CPP_SYNTAX: &str = "its syntax, which is written in C++";
const CPP_VERIFIER: &str = "its C++ verifier";

fn named_item(name: &str, rust_name: &str, span: Span, doc: String) -> Item {
    let mut item = Item { doc, ..Item::named(Some(Text::new(name, span)), span) };
    set(&mut item, "rust_name", Rule::text(rust_name));
    item
}

fn set(item: &mut Item, key: &str, value: Rule) {
    item.settings.push(Setting::new(Text::new(key, item.span), vec![value.term(item.span)]));
}

fn field(kind: FieldKind, name: &str, span: Span, doc: &str, rules: &[Rule]) -> Field {
    let terms = rules.iter().map(|rule| rule.term(span)).collect();
    Field { kind, name: Some(Text::new(name, span)), rust: None, span, doc: dedented(doc), terms }
}

fn records<'a>(record: Record<'a>, field: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
    record.list(field).into_iter().flat_map(|list| list.records())
}

/// A string field, unless it is unset or blank.
fn filled<'a>(record: Record<'a>, field: &str) -> Option<&'a str> {
    record.string(field).filter(|text| !text.trim().is_empty())
}

fn doc(record: Record<'_>) -> String {
    let parts = ["summary", "description"].into_iter().filter_map(|field| filled(record, field));
    parts.map(dedented).collect::<Vec<_>>().join("\n\n")
}

/// Text without the indentation that it had in its file.
fn dedented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines: Vec<&str> = text.lines().map(|line| line[common.min(indent(line))..].trim_end()).collect();
    lines.join("\n").trim().to_owned()
}
