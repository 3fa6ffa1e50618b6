//! The dialects that a parser knows. Building and printing need no registry.

use rustc_hash::FxHashMap;

use crate::Dialect;
use crate::builtin::BuiltinDialect;
use crate::schema::{DefSchema, DialectAttr, DialectSchema, EnumSchema, EnumStorage, OpSchema};

/// A set of dialects to read text with. It always holds `builtin`.
#[derive(Clone, Debug)]
pub struct Registry {
    dialects: Vec<&'static DialectSchema>,
    ops: FxHashMap<&'static str, &'static OpSchema>,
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
        let mut registry = Self { dialects: Vec::new(), ops: FxHashMap::default(), allows_unregistered: false };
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
        self.dialect(dialect)?.types.iter().copied().find(|def| def.name == name)
    }

    /// The attribute `#dialect.name`.
    pub fn attr_def(&self, dialect: &str, name: &str) -> Option<&'static DefSchema> {
        self.dialect(dialect)?.attrs.iter().find_map(|attr| match *attr {
            DialectAttr::Def(def) if def.name == name => Some(def),
            _ => None,
        })
    }

    /// The enum that is stored as the attribute `#dialect.name`.
    pub fn enum_def(&self, dialect: &str, name: &str) -> Option<&'static EnumSchema> {
        let is_attr = |def: &EnumSchema| !matches!(def.storage, EnumStorage::Integer(_));
        self.dialect(dialect)?.attrs.iter().find_map(|attr| match *attr {
            DialectAttr::Enum(def) if def.name == name && is_attr(def) => Some(def),
            _ => None,
        })
    }
}
