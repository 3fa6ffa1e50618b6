//! Interned strings, for the few words that IR repeats: attribute keys, files and dialects.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use crate::intern::Interner;

/// A string that is copied and compared as one pointer, and ordered by its text.
///
/// Each distinct name stays in memory until the process ends, so it is not for a program's data.
///
/// # Bytes
///
/// In MLIR's text, the name of a symbol, an attribute, a file or a location may hold any bytes. In Rust, a byte that is
/// not UTF-8 is U+FDD0 and two hex digits, and prints as that byte again: `@"caf\E9"` is `"caf\u{FDD0}E9"`.
#[derive(Clone, Copy)]
pub struct Name(&'static &'static str);

/// A name that is compared by its text, as the table must.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Entry(&'static &'static str);

impl Borrow<str> for Entry {
    fn borrow(&self) -> &str {
        self.0
    }
}

static NAMES: Interner<Entry> = Interner::new();

impl Name {
    /// The name with this text.
    pub fn new(text: &str) -> Name {
        let leak = |text: &str| Entry(Box::leak(Box::new(&*Box::leak(Box::<str>::from(text)))));
        Name(NAMES.intern::<str, _>(text, leak).0)
    }

    /// The text of the name.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.0
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self.0
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name::new(text)
    }
}

impl From<String> for Name {
    fn from(text: String) -> Name {
        Name::new(&text)
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Name) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl PartialEq<str> for Name {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Hash for Name {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Name) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Name) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.as_str(), f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
