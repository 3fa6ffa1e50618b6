//! Attributes, locations and types: what can change without touching a link.
//!
//! Attributes that the schema declares are kept by index, so that a typed accessor compares no names.

use super::handle::OWN_SLOT;
use super::{Change, Ir, Op, Value};
use crate::{Attr, DictionaryAttr, Location, Name, Type};

/// # Attributes, and changing locations and types
impl Ir {
    /// The attribute of this name, be it inherent or discardable. An inherent one that is absent gives its default.
    #[track_caller]
    pub fn attr(&self, op: impl Into<Op>, name: &str) -> Option<Attr> {
        let op = op.into();
        match self.inherent_index(op, name) {
            Some(index) => self.attr_field(op, index),
            None => self.attr_ref(op, name).cloned(),
        }
    }

    /// The attribute of this name, as stored.
    #[track_caller]
    pub(crate) fn attr_ref(&self, op: Op, name: &str) -> Option<&Attr> {
        let view = Some(self.view(op)).filter(|view| !view.slot.rank.is_bare())?;
        match self.inherent_index(op, name) {
            Some(index) => self.inherent(op, index),
            None => self
                .property_dictionary(op)
                .and_then(|it| it.get(name))
                .or_else(|| view.rare()?.discardable.get(name).inspect(|_| self.note_attrs_read(op))),
        }
    }

    /// The attributes that the op's schema does not declare.
    #[inline]
    #[track_caller]
    pub fn discardable_attrs(&self, op: impl Into<Op>) -> DictionaryAttr {
        let op = op.into();
        self.note_attrs_read(op);
        self.view(op).rare().map(|rare| rare.discardable.clone()).unwrap_or_default()
    }

    /// What an unregistered op had between `<` and `>`, or the properties that a registered one does not declare.
    #[inline]
    #[track_caller]
    pub fn properties(&self, op: impl Into<Op>) -> Option<Attr> {
        self.view(op.into()).rare()?.properties.as_deref().cloned()
    }

    /// The attribute at this index of the schema's `attrs`, as stored.
    #[inline]
    #[track_caller]
    pub(crate) fn inherent(&self, op: Op, index: usize) -> Option<&Attr> {
        self.view(op).inherent().get(index)?.as_ref()
    }

    /// All inherent attributes, as stored. Those past the end are absent.
    #[inline]
    #[track_caller]
    pub(crate) fn all_inherent(&self, op: Op) -> &[Option<Attr>] {
        self.view(op).inherent()
    }

    #[inline]
    #[track_caller]
    pub(crate) fn operand_segments(&self, op: Op) -> Option<&[u32]> {
        self.view(op).rare()?.operand_segments.as_deref()
    }

    #[inline]
    #[track_caller]
    pub(crate) fn result_segments(&self, op: Op) -> Option<&[u32]> {
        self.view(op).rare()?.result_segments.as_deref()
    }

    #[track_caller]
    fn inherent_index(&self, op: Op, name: &str) -> Option<usize> {
        self.schema(op).attr_index(name)
    }

    fn property_dictionary(&self, op: Op) -> Option<&DictionaryAttr> {
        match self.view(op).rare()?.properties.as_deref() {
            Some(Attr::Dictionary(properties)) => Some(properties),
            _ => None,
        }
    }

    /// Sets an attribute: the inherent one of this name if there is one, or else a discardable one.
    #[track_caller]
    pub fn set_attr(&mut self, op: impl Into<Op>, name: &str, attr: impl Into<Attr>) {
        self.store_attr(op.into(), name, Some(attr.into()));
    }

    /// Removes an attribute, and returns it if it was there.
    #[track_caller]
    pub fn remove_attr(&mut self, op: impl Into<Op>, name: &str) -> Option<Attr> {
        let op = op.into();
        let old = self.attr_ref(op, name)?.clone();
        self.store_attr(op, name, None);
        Some(old)
    }

    #[track_caller]
    fn store_attr(&mut self, op: Op, name: &str, attr: Option<Attr>) {
        if let Some(index) = self.inherent_index(op, name) {
            return self.set_inherent(op, index, attr);
        }
        if self.attr_ref(op, name) == attr.as_ref() {
            return;
        }
        let edit = |dictionary: &DictionaryAttr| match attr {
            Some(attr) => dictionary.with(Name::new(name), attr),
            None => dictionary.without(name),
        };
        // An unregistered op keeps the name where it is. A new name is never a property.
        match self.property_dictionary(op).filter(|properties| properties.get(name).is_some()) {
            Some(properties) => {
                let properties = Attr::Dictionary(edit(properties));
                self.annotate(op).rare().properties = Some(Box::new(properties));
                self.record(Change::Modified(op));
            }
            None => self.set_discardable_attrs(op, edit(&self.discardable_attrs(op))),
        }
    }

    /// Replaces all the attributes that the op's schema does not declare.
    #[track_caller]
    pub fn set_discardable_attrs(&mut self, op: impl Into<Op>, attrs: DictionaryAttr) {
        let op = op.into();
        // Not through `discardable_attrs`, which would count as the pattern reading them.
        let old = self.view(op).rare().map(|rare| &rare.discardable);
        if old.map_or(!attrs.is_empty(), |old| *old != attrs) {
            self.annotate(op).rare().discardable = attrs;
            self.record(Change::Modified(op));
        }
    }

    #[track_caller]
    pub(crate) fn set_inherent(&mut self, op: Op, index: usize, attr: Option<Attr>) {
        let is_there = match self.inherent(op, index) {
            Some(stored) => attr.as_ref() == Some(stored),
            // An absent attribute reads as its default.
            None => attr.is_none() || attr == self.attr_field(op, index),
        };
        if is_there {
            return;
        }
        self.annotate(op).set_inherent(index, attr);
        self.record(Change::Modified(op));
    }

    #[track_caller]
    pub(crate) fn set_operand_segments(&mut self, op: Op, segments: Option<Box<[u32]>>) {
        self.write(op);
        if segments.is_some() || self.operand_segments(op).is_some() {
            self.write(op).edit(op.0.index()).rare().operand_segments = segments;
        }
        self.record(Change::Modified(op));
    }

    /// Sets where the op came from.
    #[inline]
    #[track_caller]
    pub fn set_location(&mut self, op: impl Into<Op>, location: Location) {
        self.annotate(op.into()).slot.location = location;
    }

    /// Sets where a block argument came from. For a result, this sets the location of the op.
    #[track_caller]
    pub fn set_argument_location(&mut self, value: Value, location: Location) {
        match self.defining_op(value) {
            Some(op) => self.set_location(op, location),
            None => self.write(value).values[value.0.index() & !OWN_SLOT].location = location,
        }
    }

    /// Changes the type of a value in place. Its users are not adapted.
    #[track_caller]
    pub fn set_type(&mut self, value: impl Into<Value>, ty: Type) {
        let value = value.into();
        if self.type_of(value) == ty {
            return;
        }
        let storage = self.write(value);
        match value.0.index() {
            op if op & OWN_SLOT == 0 => storage.ops[op].ty = Some(ty),
            index => storage.values[index & !OWN_SLOT].ty = ty,
        }
        self.revision += 1;
        if self.changes.is_some() {
            let definer = self.defining_op(value).or_else(|| self.parent_op(value));
            for op in definer.into_iter().chain(self.users(value)) {
                self.record(Change::Modified(op));
            }
        }
    }
}
