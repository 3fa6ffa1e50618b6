//! Arrays and dictionaries. Every op holds a dictionary, so an empty one is a null pointer.

use std::fmt;
use std::ops::Deref;

use crate::shared::Shared;
use crate::{Attr, Name};

/// A list of attributes of any kinds. It derefs to a slice.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct ArrayAttr(pub(super) Option<Shared<Box<[Attr]>>>);

impl ArrayAttr {
    /// An array of these items.
    pub fn new(items: impl IntoIterator<Item = Attr>) -> ArrayAttr {
        items.into_iter().collect()
    }
}

impl Deref for ArrayAttr {
    type Target = [Attr];

    #[inline]
    fn deref(&self) -> &[Attr] {
        self.0.as_ref().map_or(&[], |items| items)
    }
}

impl From<Vec<Attr>> for ArrayAttr {
    fn from(items: Vec<Attr>) -> ArrayAttr {
        ArrayAttr((!items.is_empty()).then(|| Shared::new(items.into())))
    }
}

impl FromIterator<Attr> for ArrayAttr {
    fn from_iter<I: IntoIterator<Item = Attr>>(items: I) -> ArrayAttr {
        Vec::from_iter(items).into()
    }
}

impl<'a> IntoIterator for &'a ArrayAttr {
    type Item = &'a Attr;
    type IntoIter = std::slice::Iter<'a, Attr>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for ArrayAttr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

type Entries = Box<[(Name, Attr)]>;

/// Attributes by name, sorted by name. When it is collected, the last of equal names wins.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct DictionaryAttr(pub(super) Option<Shared<Entries>>);

impl DictionaryAttr {
    fn from_sorted(entries: Vec<(Name, Attr)>) -> DictionaryAttr {
        DictionaryAttr((!entries.is_empty()).then(|| Shared::new(entries.into())))
    }

    /// The entries, sorted by name.
    #[inline]
    pub fn entries(&self) -> &[(Name, Attr)] {
        self.0.as_ref().map_or(&[], |entries| entries)
    }

    /// The entries, sorted by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Name, &Attr)> + DoubleEndedIterator + Clone {
        self.entries().iter().map(|(name, attr)| (*name, attr))
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries().len()
    }

    /// Whether there is no entry.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn search(&self, name: &str) -> Result<usize, usize> {
        self.entries().binary_search_by(|(key, _)| key.as_str().cmp(name))
    }

    /// The place of the entry with this name.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.search(name).ok()
    }

    /// The attribute with this name.
    pub fn get(&self, name: &str) -> Option<&Attr> {
        self.search(name).ok().map(|index| &self.entries()[index].1)
    }

    /// A copy in which `name` is set to `attr`.
    #[must_use]
    pub fn with(&self, name: impl Into<Name>, attr: impl Into<Attr>) -> DictionaryAttr {
        let (name, attr) = (name.into(), attr.into());
        let mut entries = self.entries().to_vec();
        match self.search(&name) {
            Ok(index) => entries[index].1 = attr,
            Err(index) => entries.insert(index, (name, attr)),
        }
        Self::from_sorted(entries)
    }

    /// A copy that lacks `name`.
    #[must_use]
    pub fn without(&self, name: &str) -> DictionaryAttr {
        let Ok(index) = self.search(name) else {
            return self.clone();
        };
        let mut entries = self.entries().to_vec();
        entries.remove(index);
        Self::from_sorted(entries)
    }
}

impl<N: Into<Name>> FromIterator<(N, Attr)> for DictionaryAttr {
    fn from_iter<I: IntoIterator<Item = (N, Attr)>>(entries: I) -> DictionaryAttr {
        Self::from_unsorted(entries.into_iter().map(|(name, attr)| (name.into(), attr)).collect())
    }
}

impl DictionaryAttr {
    /// Of entries with one name, the last is kept.
    fn from_unsorted(mut entries: Vec<(Name, Attr)>) -> Self {
        entries.sort_by_key(|(name, _)| *name);
        entries.dedup_by(|later, kept| {
            let repeated = later.0 == kept.0;
            if repeated {
                std::mem::swap(later, kept);
            }
            repeated
        });
        Self::from_sorted(entries)
    }
}

impl fmt::Debug for DictionaryAttr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
