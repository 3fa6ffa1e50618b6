//! Attributes that stand for something else: a symbol by its name, or an identity.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::Attr;
use crate::shared::Shared;

/// The name of a symbol, perhaps inside other symbols: `@module::@function`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SymbolRefAttr(Arc<Path>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Path {
    root: Box<str>,
    nested: Box<[String]>,
}

impl SymbolRefAttr {
    /// `@root::@nested::..`
    pub fn new(root: impl AsRef<str>, nested: impl IntoIterator<Item = impl AsRef<str>>) -> SymbolRefAttr {
        let nested = nested.into_iter().map(|name| name.as_ref().into()).collect();
        SymbolRefAttr(Arc::new(Path { root: root.as_ref().into(), nested }))
    }

    /// `@name`
    pub fn flat(name: impl AsRef<str>) -> SymbolRefAttr {
        SymbolRefAttr(Arc::new(Path { root: name.as_ref().into(), nested: Box::default() }))
    }

    /// The first name, which is looked up in the nearest symbol table.
    pub fn root(&self) -> &str {
        &self.0.root
    }

    /// The names after the first, outermost first.
    pub fn nested(&self) -> &[String] {
        &self.0.nested
    }

    /// The last name, which is that of the symbol itself.
    pub fn leaf(&self) -> &str {
        self.nested().last().map_or(self.root(), |name| name)
    }

    /// Whether there is only one name.
    pub fn is_flat(&self) -> bool {
        self.nested().is_empty()
    }
}

/// An attribute with an identity: `distinct[0]<42>`. It equals only its own clones.
#[derive(Clone, Debug)]
pub struct DistinctAttr(pub(super) Shared<Attr>);

impl DistinctAttr {
    /// A new identity for `referenced`.
    pub fn new(referenced: Attr) -> DistinctAttr {
        DistinctAttr(Shared::new(referenced))
    }

    /// The attribute inside.
    pub fn referenced(&self) -> &Attr {
        &self.0
    }
}

impl PartialEq for DistinctAttr {
    fn eq(&self, other: &DistinctAttr) -> bool {
        self.0.address() == other.0.address()
    }
}

impl Eq for DistinctAttr {}

impl Hash for DistinctAttr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.address().hash(state);
    }
}
