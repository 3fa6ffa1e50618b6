//! What the roots declare, each once: which dialect it belongs to, and its names in C++ and Rust.

use std::collections::{HashMap, HashSet};

use ods_tablegen::Record;
use proc_macro2::Span;

use super::predicate::Kind;
use super::{Context, Root, cpp, enums, extras, filled, known};
use crate::build::BUNDLED;
use crate::names;

pub(super) struct OpEntry<'a> {
    pub record: Record<'a>,
    pub context: Context<'a>,
    pub name: &'a str,
    pub rust_name: String,
    pub short_form: String,
}

/// A type or an attribute.
#[derive(Clone)]
pub(super) struct DefEntry<'a> {
    pub record: Record<'a>,
    pub context: Context<'a>,
    pub kind: Kind,
    pub rust_name: String,
}

impl DefEntry<'_> {
    /// As in `llvm.ptr`, if it has a mnemonic.
    pub fn full_name(&self) -> Option<String> {
        filled(self.record, "mnemonic").map(|mnemonic| format!("{}.{mnemonic}", self.context.dialect))
    }
}

pub(super) struct EnumEntry<'a> {
    pub record: Record<'a>,
    pub home: Option<&'a str>,
    /// The attribute that holds it and so has its name in Rust. If none does, an integer holds it.
    pub wrapper: Option<usize>,
    pub rust_name: String,
}

/// What a name of C++ stands for, by its place in the catalog.
#[derive(Clone, Copy)]
pub(super) enum Class {
    Op(usize),
    Def(usize),
    Enum(usize),
    /// The class of the integer attributes that hold an enum.
    EnumAttr(usize),
    Interface(Kind),
}

#[derive(Default)]
pub(super) struct Catalog<'a> {
    /// The dialects to generate, each with its record, or else that of its first enum.
    pub own: Vec<(&'a str, Record<'a>)>,
    pub ops: Vec<OpEntry<'a>>,
    pub defs: Vec<DefEntry<'a>>,
    pub enums: Vec<EnumEntry<'a>>,
    pub nameless_ops: Vec<Record<'a>>,
    /// The interfaces of ops that have a verifier.
    pub checked_interfaces: HashSet<&'a str>,
    /// The dialects that have types or attributes which only C++ defines.
    pub handwritten: HashSet<&'a str>,
    /// The dialects whose ops ask for a class of their namespace that no record defines.
    pub with_unknown_classes: HashSet<&'a str>,
    /// Each root that has rules, passes or interfaces, with their module, and whether that is no dialect.
    pub extras: Vec<(&'a Root, &'a str, bool)>,
    classes: HashMap<String, Class>,
    dialects: Vec<(&'a str, Record<'a>)>,
    fruitful: Vec<&'a Root>,
    taken: HashSet<(&'a str, String)>,
}

fn dialect_of<'a>(record: Record<'a>, field: &str) -> Option<(&'a str, Record<'a>)> {
    let dialect = record.record(field)?;
    Some((filled(dialect, "name")?, dialect))
}

fn namespace(record: Record<'_>) -> &str {
    cpp::bare(record.string("cppNamespace").unwrap_or_default()).0
}

/// The name of a class of the namespace that `record` gives.
pub(super) fn class_in(record: Record<'_>, name: &str) -> String {
    joined(namespace(record), name)
}

fn joined(namespace: &str, name: &str) -> String {
    if namespace.is_empty() { name.to_owned() } else { format!("{namespace}::{name}") }
}

pub(super) fn dialect_name(dialect: &str) -> String {
    names::ident(&(names::camel(dialect) + "Dialect"), Span::call_site()).to_string()
}

/// A name of C++ as that of a Rust type or variant. Its case is kept if it is camel case already.
pub(super) fn type_name(name: &str) -> String {
    let is_camel = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase) && !name.contains('_');
    let name = if is_camel { name.to_owned() } else { names::camel(name) };
    let name = if name.starts_with(char::is_uppercase) { name } else { format!("X{name}") };
    names::ident(&name, Span::call_site()).to_string()
}

/// The first of `stem`, `stem2`, `stem3` and so on that `claim` gets.
pub(super) fn numbered(stem: &str, separator: &str, mut claim: impl FnMut(&str) -> bool) -> String {
    let later = (2..).map(|number| format!("{}{separator}{number}", stem.trim_end_matches('_')));
    [stem.to_owned()].into_iter().chain(later).find(|name| claim(name)).unwrap_or_default()
}

impl<'a> Catalog<'a> {
    pub fn new(roots: &'a [Root]) -> Self {
        let mut catalog = Self::default();
        let all = |class| roots.iter().flat_map(move |root| root.records.derived_from(class));
        catalog.dialects = all("Dialect").filter_map(|record| Some((filled(record, "name")?, record))).collect();
        for &(name, _) in &catalog.dialects {
            catalog.taken.insert((name, dialect_name(name)));
        }
        // Ops come first, as they have the first claim on names.
        let mut seen = HashMap::new();
        for (place, root) in roots.iter().enumerate() {
            root.records.derived_from("Op").for_each(|op| catalog.add_op(op, place, &mut seen));
        }
        for root in roots {
            root.records.derived_from("EnumInfo").for_each(|record| catalog.add_enum(record));
            root.records.derived_from("AttrOrTypeDef").for_each(|record| catalog.add_def(record));
        }
        roots.iter().for_each(|root| catalog.add_own_dialects(root));
        roots.iter().for_each(|root| catalog.add_extras(root));
        for index in 0..catalog.enums.len() {
            if let EnumEntry { record, home: Some(home), wrapper: None, .. } = catalog.enums[index] {
                catalog.enums[index].rust_name = catalog.claim(home, enums::class_name(record), "Enum");
            }
        }
        for (class, kind) in [("TypeInterface", Kind::Type), ("AttrInterface", Kind::Attr)] {
            let names = all(class).filter_map(|record| Some(class_in(record, record.string("cppInterfaceName")?)));
            let names = names.filter(|name| known::type_class(name).or(known::attr_class(name)).is_none());
            catalog.classes.extend(names.map(|name| (name, Class::Interface(kind))));
        }
        let checked = all("OpInterface").filter(|record| filled(*record, "verify").is_some());
        catalog.checked_interfaces = checked.filter_map(|record| record.string("cppInterfaceName")).collect();
        let handwritten = all("DialectType").chain(all("DialectAttr")).filter(|record| !record.is_a("AttrOrTypeDef"));
        catalog.handwritten = handwritten.filter_map(|record| Some(dialect_of(record, "dialect")?.0)).collect();
        catalog
    }

    pub fn has_items(&self, root: &Root) -> bool {
        self.fruitful.iter().any(|other| std::ptr::eq(*other, root))
    }

    pub fn is_own(&self, dialect: &str) -> bool {
        self.own.iter().any(|&(name, _)| name == dialect)
    }

    pub fn class(&self, name: &str) -> Option<Class> {
        self.classes.get(name).copied()
    }

    pub fn enum_of(&self, record: Record<'_>) -> Option<usize> {
        match self.class(&class_in(record, record.string("className")?))? {
            Class::Enum(index) => Some(index),
            _ => None,
        }
    }

    /// The enum of this name in a namespace inside `namespace`, which a `using` must have brought out.
    pub fn nested_enum(&self, namespace: &str, name: &str) -> Option<usize> {
        let is_it = |entry: &EnumEntry<'_>| {
            let inner = self::namespace(entry.record).strip_prefix(namespace);
            inner.is_some_and(|inner| inner.starts_with("::")) && enums::class_name(entry.record) == name
        };
        let mut found = (0..self.enums.len()).filter(|&index| is_it(&self.enums[index]));
        found.next().filter(|_| found.next().is_none())
    }

    /// A free name for a Rust type, with `suffix` if the plain one is taken.
    pub fn claim(&mut self, dialect: &'a str, class: &str, suffix: &str) -> String {
        let name = type_name(class);
        let stem = if self.taken.contains(&(dialect, name.clone())) { name + suffix } else { name };
        numbered(&stem, "", |name| self.taken.insert((dialect, name.to_owned())))
    }

    /// `seen` has the root that first had each op: a later root that has it too only includes it.
    fn add_op(&mut self, record: Record<'a>, root: usize, seen: &mut HashMap<(&'a str, &'a str), (usize, &'a str)>) {
        let Some(((dialect, _), name)) = dialect_of(record, "opDialect").zip(filled(record, "opName")) else {
            return self.nameless_ops.push(record);
        };
        let (first_root, first_record) = *seen.entry((dialect, name)).or_insert((root, record.name()));
        if first_root != root && (first_record == record.name() || record.is_anonymous()) {
            return;
        }
        let class = record.name().split_once('_').map_or(record.name(), |(_, class)| class);
        let class = if record.name().starts_with('_') || class.is_empty() { record.name() } else { class };
        self.classes.insert(class_in(record, class), Class::Op(self.ops.len()));

        let stem = class.strip_suffix("Op").filter(|stem| !stem.is_empty()).unwrap_or(class);
        let stem = type_name(if record.is_anonymous() { name } else { stem });
        let rust_name = numbered(&stem, "", |name| {
            let plain = name.strip_suffix('_').unwrap_or(name);
            let types = [name.to_owned(), format!("{plain}Op"), format!("{plain}OpBuilder")].map(|it| (dialect, it));
            let is_free = !types.iter().any(|name| self.taken.contains(name));
            self.taken.extend(types.into_iter().filter(|_| is_free));
            is_free
        });
        let function = names::ident(&names::snake(name), Span::call_site()).to_string();
        let short_form = numbered(&function, "_", |name| self.taken.insert((dialect, name.to_owned())));
        let context = Context { dialect, namespace: namespace(record) };
        self.ops.push(OpEntry { record, context, name, rust_name, short_form });
    }

    fn add_enum(&mut self, record: Record<'a>) {
        let (class, index) = (class_in(record, enums::class_name(record)), self.enums.len());
        if self.classes.contains_key(&class) {
            return;
        }
        if record.bit("genSpecializedAttr") == Some(true) {
            self.classes.insert(format!("{class}Attr"), Class::EnumAttr(index));
        }
        self.classes.insert(class, Class::Enum(index));
        let holds_it = |&&(_, dialect): &&(&str, Record<'_>)| {
            let rest = namespace(record).strip_prefix(namespace(dialect));
            !namespace(dialect).is_empty() && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
        };
        let home = self.dialects.iter().filter(holds_it).min_by_key(|(_, it)| usize::MAX - namespace(*it).len());
        self.enums.push(EnumEntry {
            record,
            home: home.map(|&(name, _)| name),
            wrapper: None,
            rust_name: String::new(),
        });
    }

    fn add_def(&mut self, record: Record<'a>) {
        let Some((dialect, dialect_record)) = dialect_of(record, "dialect").filter(|(name, _)| *name != "builtin")
        else {
            return;
        };
        let (class, index) = (record.string("cppClassName").unwrap_or(record.name()), self.defs.len());
        let full_class = class_in(dialect_record, class);
        if matches!(self.class(&full_class), Some(Class::Def(_))) {
            return;
        }
        self.classes.insert(full_class, Class::Def(index));
        let wrapped = enums::storage(record).and(record.record("enum")).and_then(|it| self.enum_of(it));
        let rust_name = match wrapped.filter(|&wrapped| self.enums[wrapped].wrapper.is_none()) {
            Some(wrapped) => {
                (self.enums[wrapped].wrapper, self.enums[wrapped].home) = (Some(index), Some(dialect));
                self.claim(dialect, enums::class_name(self.enums[wrapped].record), "Enum")
            }
            None => self.claim(dialect, class, ""),
        };
        let kind = if record.is_a("TypeDef") { Kind::Type } else { Kind::Attr };
        let context = Context { dialect, namespace: namespace(dialect_record) };
        self.defs.push(DefEntry { record, context, kind, rust_name });
    }

    /// A root's own dialects are those of all its ops, and of what its own text declares. If that
    /// leaves none, it only gathers other files, and has all their dialects.
    fn add_own_dialects(&mut self, root: &'a Root) {
        let records = &root.records;
        let mut own: Vec<&str> = Vec::new();
        let has_ops = records.derived_from("Op").next().is_some();
        let mut enums = Vec::new();
        for is_gathering in [false, true] {
            let declared =
                |class| records.derived_from(class).filter(|record| is_gathering || extras::is_in_root(record));
            let of_ops = records.derived_from("Op").filter_map(|op| dialect_of(op, "opDialect"));
            let of_defs = declared("AttrOrTypeDef").filter_map(|def| dialect_of(def, "dialect"));
            enums = declared("EnumInfo").filter_map(|record| self.enum_of(record)).collect();
            own.extend(of_ops.map(|(name, _)| name));
            let others = of_defs.map(|(name, _)| name).chain(declared("Dialect").filter_map(|it| filled(it, "name")));
            let of_enums = enums.iter().filter_map(|&index| self.enums[index].home).filter(|_| !has_ops);
            own.extend(others.chain(of_enums).filter(|&name| name != "builtin"));
            if !own.is_empty() || !enums.is_empty() {
                break;
            }
        }
        if extras::transforms(records) {
            let items = [("Op", "opDialect"), ("AttrOrTypeDef", "dialect")].into_iter().flat_map(|(class, field)| {
                records.derived_from(class).filter(extras::is_in_root).filter_map(move |item| dialect_of(item, field))
            });
            let declared: HashSet<&str> = items.map(|(name, _)| name).collect();
            own.retain(|name| declared.contains(name) || !BUNDLED.contains(name));
        }
        if !own.is_empty() || !enums.is_empty() || has_ops {
            self.fruitful.push(root);
        }
        for index in enums {
            if self.enums[index].home.is_none() {
                if own.is_empty() {
                    own.push(&root.name);
                    self.dialects.push((&root.name, self.enums[index].record));
                    self.taken.insert((&root.name, dialect_name(&root.name)));
                }
                self.enums[index].home = Some(own[0]);
            }
        }
        for name in own {
            if !self.is_own(name) {
                self.own.extend(self.dialects.iter().find(|(other, _)| *other == name));
            }
        }
    }

    /// Finds the module for the rules, passes and interfaces of a root. A dialect of the same name shares it.
    fn add_extras(&mut self, root: &'a Root) {
        let Some(first) = extras::first(&root.records) else { return };
        let is_a_dialect = self.dialects.iter().any(|(name, _)| *name == root.name) || BUNDLED.contains(&&*root.name);
        let module = if is_a_dialect && !self.is_own(&root.name) { &root.spare_name } else { &root.name };
        let earlier = self.extras.iter().find(|(_, name, _)| name == module);
        self.extras.push((root, module, earlier.map_or(!self.is_own(module), |&(.., is_alone)| is_alone)));
        self.fruitful.push(root);
        if !self.is_own(module) {
            self.own.push((module, first));
            self.taken.insert((module, dialect_name(module)));
        }
    }
}

impl Context<'_> {
    /// The full names that a name may stand for here, from the innermost namespace out.
    pub fn candidates(self, (name, is_absolute): (&str, bool)) -> impl Iterator<Item = String> {
        let outer = |namespace: &&str| (!namespace.is_empty()).then(|| namespace.rfind("::").unwrap_or(0));
        let first = if is_absolute { "" } else { self.namespace };
        std::iter::successors(Some(first), move |it| Some(&it[..outer(it)?]))
            .map(move |namespace| joined(namespace, name))
    }
}
