//! Handing discardable attributes on to the op that takes another's place.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Ir, Op, Value};
use crate::{DictionaryAttr, Values};

/// What a pattern did with its op, which has discardable attributes.
pub(crate) struct Watch {
    op: Op,
    /// Atomic only because reading takes `&Ir`, which is `Sync`.
    attrs_were_read: AtomicBool,
    replacement: Values,
}

impl Watch {
    pub(crate) fn new(op: Op) -> Box<Self> {
        Box::new(Self { op, attrs_were_read: AtomicBool::new(false), replacement: Values::new() })
    }

    pub(crate) fn attrs_were_read(&self) -> bool {
        self.attrs_were_read.load(Ordering::Relaxed)
    }

    /// The values that the op was replaced by. There are none if it was just erased.
    pub(crate) fn replacement(&self) -> &[Value] {
        &self.replacement
    }
}

/// # Handing attributes on
impl Ir {
    /// Gives `heir` the discardable attributes of `op`, except under names that `heir` has or declares.
    ///
    /// The rewrite drivers do this by themselves for the op that replaces a pattern's own. A pattern calls it to
    /// choose another heir, and for any other op that it rebuilds.
    #[track_caller]
    pub fn inherit_attrs(&mut self, heir: impl Into<Op>, op: impl Into<Op>) {
        let attrs = self.discardable_attrs(op.into());
        self.add_discardable_attrs(heir, &attrs);
    }

    /// Adds `attrs` to the discardable attributes of `op`, except under names that it has or declares.
    #[track_caller]
    pub fn add_discardable_attrs(&mut self, op: impl Into<Op>, attrs: &DictionaryAttr) {
        if attrs.is_empty() {
            return;
        }
        let op = op.into();
        let (schema, own) = (self.schema(op), self.discardable_attrs(op));
        let undeclared = attrs.iter().filter(|(name, _)| schema.attr_index(name).is_none());
        // Of two entries with one name, the later counts.
        let merged = undeclared.chain(own.iter()).map(|(name, attr)| (name, attr.clone())).collect();
        self.set_discardable_attrs(op, merged);
    }

    /// Starts watching an op, or stops with `None`. Returns the watch that was there, for the caller to restore.
    pub(crate) fn swap_watch(&mut self, watch: Option<Box<Watch>>) -> Option<Box<Watch>> {
        std::mem::replace(&mut self.watch, watch)
    }

    #[inline]
    pub(super) fn note_attrs_read(&self, op: Op) {
        if let Some(watch) = self.watch.as_ref().filter(|watch| watch.op == op) {
            watch.attrs_were_read.store(true, Ordering::Relaxed);
        }
    }

    #[inline]
    pub(super) fn note_replaced(&mut self, op: Op, values: &[Value]) {
        if let Some(watch) = self.watch.as_mut().filter(|watch| watch.op == op) {
            watch.replacement = values.into();
        }
    }
}
