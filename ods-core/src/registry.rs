//! The dialects that a parser knows. Building and printing need no registry.

use rustc_hash::FxHashMap;

use crate::Dialect;
use crate::builtin::BuiltinDialect;
use crate::schema::{DefKind, DefSchema, DialectAttr, DialectSchema, EnumSchema, EnumStorage, OpSchema};

/// A set of dialects to read text with. It always holds `builtin`.
#[derive(Clone, Debug)]
pub struct Registry {
    dialects: Vec<&'static DialectSchema>,
    ops: FxHashMap<&'static str, &'static OpSchema>,
    /// Types and attributes that are known without their dialects.
    definitions: Vec<DialectAttr>,
    allows_unregistered: bool,
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// A registry of `builtin` alone, which refuses other dialects.
    pub fn new() -> Self {
        let mut registry = Self {
            dialects: Vec::new(),
            ops: FxHashMap::default(),
            definitions: Vec::new(),
            allows_unregistered: false,
        };
        registry.add::<BuiltinDialect>();
        registry
    }

    /// Adds a dialect and those that it depends on. It replaces any other of the same name.
    pub fn add<D: Dialect>(&mut self) -> &mut Self {
        self.add_schema(D::SCHEMA)
    }

    /// This registry and one more dialect, as [`add`](Self::add) adds it.
    #[must_use]
    pub fn with<D: Dialect>(mut self) -> Self {
        self.add::<D>();
        self
    }

    /// Adds a dialect by its schema, as [`add`](Self::add) does.
    pub fn add_schema(&mut self, dialect: &'static DialectSchema) -> &mut Self {
        if let Some(place) = self.dialects.iter().position(|known| known.name == dialect.name) {
            for op in self.dialects.remove(place).ops {
                self.ops.remove(op.name);
            }
        }
        self.dialects.push(dialect);
        self.ops.extend(dialect.ops.iter().map(|&op| (op.name, op)));
        for dependency in dialect.depends {
            if self.dialect(dependency.name).is_none() {
                self.add_schema(dependency);
            }
        }
        self
    }

    /// Adds an op, with its dialect if the op leads to that.
    pub(crate) fn add_op(&mut self, op: &'static OpSchema) {
        if let Some(dialect) = op.dialect.map(|schema| schema())
            && self.dialect(dialect.name).is_none()
        {
            self.add_schema(dialect);
        }
        if op.registered {
            self.ops.insert(op.name, op);
        }
    }

    /// Adds a type, an attribute or an enum without its dialect.
    pub(crate) fn add_definition(&mut self, definition: DialectAttr) {
        let is_known = |known: &DialectAttr| match (*known, definition) {
            (DialectAttr::Def(a), DialectAttr::Def(b)) => a == b,
            (DialectAttr::Enum(a), DialectAttr::Enum(b)) => a == b,
            _ => false,
        };
        if !self.definitions.iter().any(is_known) {
            self.definitions.push(definition);
        }
    }

    /// Sets whether the ops, types and attributes of other dialects are read, and kept as they are.
    pub fn allow_unregistered(&mut self, allow: bool) -> &mut Self {
        self.allows_unregistered = allow;
        self
    }

    /// Whether the ops, types and attributes of other dialects are read.
    pub fn allows_unregistered(&self) -> bool {
        self.allows_unregistered
    }

    /// The dialects, in the order of their registration.
    pub fn dialects(&self) -> &[&'static DialectSchema] {
        &self.dialects
    }

    /// The dialect of this name.
    pub fn dialect(&self, name: &str) -> Option<&'static DialectSchema> {
        self.dialects.iter().copied().find(|dialect| dialect.name == name)
    }

    /// The op of this full name.
    pub fn op(&self, name: &str) -> Option<&'static OpSchema> {
        self.ops.get(name).copied()
    }

    /// The type `!dialect.name`.
    pub fn type_def(&self, dialect: &str, name: &str) -> Option<&'static DefSchema> {
        let listed = || self.dialect(dialect)?.types.iter().copied().find(|def| def.name == name);
        self.def(DefKind::Type, dialect, name).or_else(listed)
    }

    /// The attribute `#dialect.name`.
    pub fn attr_def(&self, dialect: &str, name: &str) -> Option<&'static DefSchema> {
        self.def(DefKind::Attr, dialect, name)
    }

    fn def(&self, kind: DefKind, dialect: &str, name: &str) -> Option<&'static DefSchema> {
        let listed = if kind == DefKind::Attr { self.listed_attrs(dialect) } else { &[] };
        let lone = self.definitions.iter().filter(|it| matches!(it, DialectAttr::Def(def) if def.dialect == dialect));
        lone.chain(listed).find_map(|attr| match *attr {
            DialectAttr::Def(def) if def.name == name && def.kind == kind => Some(def),
            _ => None,
        })
    }

    fn listed_attrs(&self, dialect: &str) -> &'static [DialectAttr] {
        self.dialect(dialect).map_or(&[], |dialect| dialect.attrs)
    }

    /// The enum that is stored as the attribute `#dialect.name`.
    pub fn enum_def(&self, dialect: &str, name: &str) -> Option<&'static EnumSchema> {
        let is_attr = |def: &EnumSchema| !matches!(def.storage, EnumStorage::Integer(_));
        let lone = self.definitions.iter().filter(|it| matches!(it, DialectAttr::Enum(def) if def.dialect == dialect));
        lone.chain(self.listed_attrs(dialect)).find_map(|attr| match *attr {
            DialectAttr::Enum(def) if def.name == name && is_attr(def) => Some(def),
            _ => None,
        })
    }
}
