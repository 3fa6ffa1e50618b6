//! Dialects that are loaded from their definitions at run time, with no compile.
//!
//! The checked model that would have become Rust becomes the same schemas directly, so a loaded
//! dialect reads, prints and verifies as the compiled one does. Only its Rust functions are missing,
//! and each is listed as [`Unchecked`]. An op whose syntax needs one has the generic form alone; such
//! a type or attribute is kept as text.

mod constraints;
mod defs;
mod fields;
mod formats;
mod ops;
mod vocabulary;

use std::collections::{HashMap, HashSet};

use ods_core::Registry;
use ods_core::schema::{DefSchema, DialectAttr, DialectSchema, Interface, ListedInterface, RewriteRule};
use ods_gen::Generated;
use ods_gen::checked::{self, Place};
pub use ods_gen::{Build, Error, Unchecked};

use self::vocabulary::Load;

/// A dialect that was loaded, or the rules of a `.td` file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// Its schema, which is never freed.
    pub schema: &'static DialectSchema,
    /// What it lacks, compared with the compiled dialect.
    pub unchecked: Vec<Unchecked>,
    /// The rules that need no Rust, for [`Patterns::add_rules`](ods_core::rewrite::Patterns::add_rules).
    pub rules: Vec<&'static RewriteRule>,
    /// Whether it is a dialect, and so was registered. If not, its schema only has the name of the file.
    pub is_dialect: bool,
}

/// Adds the dialects that `definitions` would compile to `registry`, in place of any of their names.
///
/// A definition can name the items of the dialects before it, and of those already registered.
///
/// ```
/// use ods_cli::load;
/// use ods_core::{Ir, Registry};
///
/// let toy = r#"
/// [dialect]
/// name = "toy"
///
/// [ops.print]
/// operands = { input = "float" }
/// verify = "check_print"
/// "#;
/// let mut registry = Registry::new();
/// let loaded = load::dialects(load::Build::new().text("toy.toml", toy), &mut registry)?;
/// assert_eq!(loaded[0].unchecked[0].to_string(), "'toy.print': the function `check_print`");
///
/// let errors = Ir::new().parse(&registry, r#""toy.print"() : () -> ()"#).unwrap_err();
/// assert_eq!(errors[0].message(), "'toy.print' op should have 1 operand, but has 0");
/// # Ok::<(), load::Error>(())
/// ```
///
/// # Errors
/// The mistakes in the definitions. `registry` is then as it was.
pub fn dialects(definitions: &Build, registry: &mut Registry) -> Result<Vec<Loaded>, Error> {
    definitions.load(|models| register(models, registry))
}

/// The code of each dialect. Unlike [`Build::generate`], this also finds the mistakes that it takes an IR to find.
pub(crate) fn generate(definitions: &Build, registry: &mut Registry) -> Result<Vec<Generated>, Error> {
    definitions.load(|models| Ok(models.iter().zip(register(models, registry)?).map(generated).collect()))
}

/// The code of a dialect. Only the loader knows which rules do not fit the bundled ops.
fn generated((model, loaded): (&checked::Dialect, Loaded)) -> Generated {
    let mut generated = Generated::of(model);
    for name in generated.rules.extract_if(.., |name| loaded.rules.iter().all(|rule| rule.name != *name)) {
        let item = checked::RewriteRule::item(&name);
        generated.unchecked.extend(loaded.unchecked.iter().filter(|note| note.item == item).cloned());
    }
    generated
}

fn register(models: &[checked::Dialect], registry: &mut Registry) -> Result<Vec<Loaded>, Vec<(Place, String)>> {
    let mut extended = registry.clone();
    let (mut loaded, mut mistakes) = (Vec::new(), Vec::new());
    for model in models {
        let dialect = Loader::new(model, &extended, &mut mistakes).load();
        if dialect.is_dialect {
            extended.add_schema(dialect.schema);
        }
        loaded.push(dialect);
    }
    // A rule may name the ops of a later dialect.
    for Loaded { rules, unchecked, .. } in &mut loaded {
        rules.retain(|rule| {
            let Err(fault) = rule.check(&extended) else { return true };
            let what = checked::RewriteRule::cause(fault.message());
            unchecked.push(Unchecked::new(&checked::RewriteRule::item(rule.name), &what));
            false
        });
    }
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    *registry = extended;
    Ok(loaded)
}

fn keep<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

fn text(text: &str) -> &'static str {
    Box::leak(text.into())
}

fn listed_interfaces(classes: &[String]) -> &'static [Interface] {
    leak(classes.iter().map(|class| Interface(keep(ListedInterface(text(class))))))
}

/// A Rust path as a person writes it.
fn code(tokens: &impl ToString) -> String {
    tokens.to_string().replace(' ', "")
}

/// What the name of a declared item stands for.
#[derive(Clone, Copy)]
enum Found {
    Type(&'static DefSchema),
    Attr(DialectAttr),
    /// One whose syntax needs Rust, by its full name.
    OpaqueType(&'static str),
    OpaqueAttr(&'static str),
    /// One that only Rust knows.
    Nothing,
}

struct Loader<'a> {
    model: &'a checked::Dialect,
    registry: &'a Registry,
    name: &'static str,
    /// The dialect's own types, attributes and enums so far, by their names in Rust.
    items: HashMap<String, Found>,
    /// The item being converted, as notes name it.
    item: String,
    /// The field being converted, where mistakes are shown.
    place: Option<Place>,
    unchecked: Vec<Unchecked>,
    mistakes: &'a mut Vec<(Place, String)>,
}

impl<'a> Loader<'a> {
    fn new(model: &'a checked::Dialect, registry: &'a Registry, mistakes: &'a mut Vec<(Place, String)>) -> Self {
        let name = text(&model.header.name);
        let (items, place, unchecked) = Default::default();
        Self { model, registry, name, items, item: name.into(), place, unchecked, mistakes }
    }

    fn load(mut self) -> Loaded {
        let checked::Dialect { header, ops, defs, enums, .. } = self.model;
        self.unchecked.extend(self.model.left_out.iter().map(|(item, what)| Unchecked::new(item, what)));
        self.functions([&header.materialize, &header.verify_attr, &header.inliner].into_iter().flatten());
        let has_derived_ops = self.derived(&header.ops, ops.iter().map(|op| op.ident.to_string()));
        let def_names = defs.iter().map(|def| &def.ident).chain(enums.iter().map(|def| &def.ident));
        let listed_defs = [&header.types[..], &header.attrs[..]].concat();
        let has_derived_defs = self.derived(&listed_defs, def_names.map(ToString::to_string));
        let depends = leak(header.depends.iter().filter_map(|it| self.dependency(it)));

        let mut found: Vec<Found> = enums.iter().map(|def| self.enumeration(def)).collect();
        found.extend(defs.iter().map(|def| self.def(def)));
        let kept_as_text = found.iter().filter_map(|it| match *it {
            Found::OpaqueType(name) | Found::OpaqueAttr(name) => Some(name.split_once('.')?.1),
            _ => None,
        });
        let schema = DialectSchema {
            name: self.name,
            doc: text(&header.doc),
            ops: self.ops(),
            types: leak(found.iter().filter_map(|it| if let Found::Type(def) = it { Some(*def) } else { None })),
            attrs: leak(found.iter().filter_map(|it| if let Found::Attr(def) = it { Some(*def) } else { None })),
            depends,
            open_ops: header.open_ops || has_derived_ops,
            open_types: header.open_types || has_derived_defs,
            kept_as_text: leak(kept_as_text),
            ..DialectSchema::EMPTY
        };
        let extras = &self.model.extras;
        let rules = extras.rules.iter().flatten().filter_map(|rule| self.rule(rule)).collect();
        Loaded { schema: keep(schema), unchecked: self.unchecked, rules, is_dialect: !extras.are_alone }
    }

    fn rule(&mut self, rule: &checked::RewriteRule) -> Option<&'static RewriteRule> {
        (self.item, self.place) = (checked::RewriteRule::item(&rule.name), None);
        rule.load(self).map(keep)
    }

    fn dependency(&mut self, dialect: &checked::Ref) -> Option<&'static DialectSchema> {
        let schema = dialect.dialect.as_deref().and_then(|name| self.registry.dialect(name));
        if schema.is_none() {
            self.not_checked(&format!("its dependency `{}`, which is not loaded", dialect.rust_name));
        }
        schema
    }

    /// Notes each item of `listed` that the file does not define itself, and says if there was one.
    fn derived(&mut self, listed: &[impl ToString], own: impl Iterator<Item = String>) -> bool {
        let own: HashSet<String> = own.collect();
        let derived: Vec<String> = listed.iter().map(code).filter(|path| !own.contains(path)).collect();
        derived.iter().for_each(|path| self.not_checked(&format!("`{path}`, which is declared in Rust")));
        !derived.is_empty()
    }

    fn not_checked(&mut self, what: &str) {
        let mut of_item = self.unchecked.iter().rev().take_while(|it| it.item == self.item);
        if !of_item.any(|it| it.what == what) {
            self.unchecked.push(Unchecked::new(&self.item, what));
        }
    }

    fn interfaces<'p, Path: ToString + 'p>(&mut self, paths: impl IntoIterator<Item = &'p Path>) {
        paths.into_iter().for_each(|path| self.not_checked(&format!("the interface `{}`", code(path))));
    }

    fn functions<'p, Path: ToString + 'p>(&mut self, paths: impl IntoIterator<Item = &'p Path>) {
        paths.into_iter().for_each(|path| self.not_checked(&format!("the function `{}`", code(path))));
    }

    /// Reports what the compiler would refuse in the current field.
    fn mistake(&mut self, message: String) {
        self.mistakes.extend(self.place.map(|place| (place, message)));
    }

    /// The item, or a mistake if its dialect is at hand and lacks it.
    fn find(&mut self, item: &checked::Ref) -> Found {
        let found = self.look_up(item);
        let other = item.dialect.as_deref().filter(|&name| name != self.name);
        if let Some(dialect) = other.and_then(|name| self.registry.dialect(name))
            && found.is_none()
            && !dialect.open_types
            && dialect.kept_as_text.is_empty()
        {
            self.mistake(format!("the dialect `{}` declares no `{}`", dialect.name, item.rust_name));
        }
        found.unwrap_or(Found::Nothing)
    }

    fn look_up(&self, item: &checked::Ref) -> Option<Found> {
        let rust_name = item.rust_name.as_str();
        let dialect = match item.dialect.as_deref()? {
            own if own == self.name => return self.items.get(rust_name).copied(),
            other => self.registry.dialect(other)?,
        };
        let is_it = |attr: &DialectAttr| match attr {
            DialectAttr::Def(def) => def.rust_name == rust_name,
            DialectAttr::Enum(def) => def.rust_name == rust_name,
        };
        let ty = dialect.types.iter().find(|def| def.rust_name == rust_name).map(|def| Found::Type(def));
        ty.or_else(|| dialect.attrs.iter().copied().find(is_it).map(Found::Attr))
    }
}
