//! Types. Only lists nest, so a type is a base and a count of `list<..>` around it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Rec, Store};

/// The classes that a record is known to derive from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ClassSet(u32);

#[derive(Default)]
pub(super) struct ClassSets {
    sets: Vec<Arc<[Rec]>>,
    ids: FxHashMap<Arc<[Rec]>, ClassSet>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Base {
    /// The type of `?`, which converts to any other.
    Unset,
    Bit,
    Bits(u32),
    Int,
    String,
    Dag,
    Record(ClassSet),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Type {
    pub base: Base,
    pub lists: u32,
}

impl Type {
    pub const UNSET: Self = Self::of(Base::Unset);
    pub const BIT: Self = Self::of(Base::Bit);
    pub const INT: Self = Self::of(Base::Int);
    pub const STRING: Self = Self::of(Base::String);
    pub const DAG: Self = Self::of(Base::Dag);

    pub const fn of(base: Base) -> Self {
        Self { base, lists: 0 }
    }

    pub const fn list(self) -> Self {
        Self { lists: self.lists + 1, ..self }
    }

    pub fn element(self) -> Option<Self> {
        Some(Self { lists: self.lists.checked_sub(1)?, ..self })
    }

    pub fn is_list(self) -> bool {
        self.lists > 0
    }

    pub fn is_record(self) -> bool {
        matches!(self, Self { base: Base::Record(_), lists: 0 })
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self { base: Base::Bit | Base::Bits(_) | Base::Int, lists: 0 })
    }

    pub fn width(self) -> Option<u32> {
        match self {
            Self { base: Base::Bits(width), lists: 0 } => Some(width),
            _ => None,
        }
    }
}

impl Store {
    pub fn record_type(&mut self, classes: &[Rec]) -> Type {
        let mut classes: smallvec::SmallVec<[Rec; 4]> = classes.into();
        classes.sort_unstable();
        let ClassSets { sets, ids } = &mut self.class_sets;
        let set = ids.get(&classes[..]).copied().unwrap_or_else(|| {
            let (set, shared) = (ClassSet(sets.len() as u32), Arc::<[Rec]>::from(&classes[..]));
            sets.push(shared.clone());
            ids.insert(shared, set);
            set
        });
        Type::of(Base::Record(set))
    }

    /// The classes of a record type; none for other types.
    pub fn classes_of(&self, ty: Type) -> &[Rec] {
        match ty {
            Type { base: Base::Record(set), lists: 0 } => &self.class_sets.sets[set.0 as usize],
            _ => &[],
        }
    }

    fn derives_from(&self, base: Base, class: Rec) -> bool {
        let own = self.classes_of(Type::of(base));
        own.iter().any(|&own| own == class || self[own].ancestors.contains(&class))
    }

    /// Whether a value of type `from` is one of type `to` as it stands.
    pub fn is_subtype(&self, from: Type, to: Type) -> bool {
        match (from.base, to.base) {
            _ if from == to => true,
            (Base::Unset, _) => from.lists <= to.lists,
            (Base::Record(_), Base::Record(_)) if from.lists == to.lists => {
                let wanted = self.classes_of(Type::of(to.base));
                wanted.iter().all(|&class| self.derives_from(from.base, class))
            }
            _ => false,
        }
    }

    /// Whether some value of type `from` converts to `to`.
    pub fn is_convertible(&self, from: Type, to: Type) -> bool {
        match (from.base, to.base) {
            (Base::Bit | Base::Bits(_), Base::Int)
            | (Base::Int, Base::Bit | Base::Bits(_))
            | (Base::Bit, Base::Bits(1))
            | (Base::Bits(1), Base::Bit) => from.lists == to.lists,
            _ => self.is_subtype(from, to),
        }
    }

    /// The narrowest type that holds values of both types.
    pub fn common_type(&mut self, a: Type, b: Type) -> Option<Type> {
        if a == b {
            return Some(a);
        }
        let both_records = matches!((a.base, b.base), (Base::Record(_), Base::Record(_)));
        if both_records && !a.is_list() && !b.is_list() {
            Some(self.common_classes(a.base, b.base))
        } else if self.is_convertible(a, b) {
            Some(b)
        } else if self.is_convertible(b, a) {
            Some(a)
        } else if both_records && a.lists == b.lists {
            Some(Type { lists: a.lists, ..self.common_classes(a.base, b.base) })
        } else {
            None
        }
    }

    fn common_classes(&mut self, a: Base, b: Base) -> Type {
        let mut pending = self.classes_of(Type::of(a)).to_vec();
        let (mut common, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(class) = pending.pop() {
            if !seen.insert(class) {
                continue;
            }
            if self.derives_from(b, class) {
                common.push(class);
            } else {
                pending.extend(&self[class].parents);
            }
        }
        self.record_type(&common)
    }
}
