//! Ops that were found to meet their schema. What a schema says of a simple op depends only on its outline and on
//! the kind of its parent, so an op that has the same needs no second look. The same goes for an op with regions
//! and its [shape](Ir::mark_shape).

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::ir::{Mark, Outline};
use crate::schema::OpSchema;
use crate::{Attr, Ir, Op};

const SLOTS: usize = 256;

/// The latest sound op for each hash, with the schema of its parent.
pub(super) struct Precedents<'ir> {
    /// For each hash, its place in `entries`, counted from one. Verifying a small function stays cheap that way.
    places: [u16; SLOTS],
    entries: Vec<(Outline<'ir>, &'static OpSchema)>,
    /// Each starts with the schema of the parent.
    shapes: FxHashSet<Box<[Mark]>>,
    /// The shape that was last looked for, or nothing if that op had none.
    shape: Vec<Mark>,
}

#[inline]
fn slot_of(outline: &Outline<'_>, parent: &OpSchema) -> usize {
    // Constants differ only in their number, and would otherwise all push each other out of one slot.
    let number = outline.attrs.first().and_then(|attr| attr.as_ref()?.as_i64());
    FxBuildHasher.hash_one((outline.schema, outline.result, outline.operands[0], parent, number)) as usize % SLOTS
}

/// Comparing any other attribute could cost more than checking it.
#[inline]
fn is_small(attr: &Attr) -> bool {
    matches!(attr, Attr::Unit | Attr::Integer(_) | Attr::Float(_) | Attr::Type(_) | Attr::Enum(_))
}

impl<'ir> Precedents<'ir> {
    pub fn new() -> Self {
        Self { places: [0; SLOTS], entries: Vec::new(), shapes: FxHashSet::default(), shape: Vec::new() }
    }

    #[inline]
    pub fn contains(&self, outline: &Outline<'_>, parent: &OpSchema) -> bool {
        let place = usize::from(self.places[slot_of(outline, parent)]);
        // An empty place wraps round to an index that no entry has.
        self.entries.get(place.wrapping_sub(1)).is_some_and(|(known, known_parent)| {
            (known.schema, *known_parent, known.result) == (outline.schema, parent, outline.result)
                && known.operands == outline.operands
                && known.attrs == outline.attrs
        })
    }

    /// Whether `op` has the shape of a sound one. If not, and it is sound, call [`insert_shape`](Self::insert_shape).
    pub fn contains_shape(&mut self, ir: &Ir, op: Op, parent: &'static OpSchema) -> bool {
        self.shape.clear();
        self.shape.push(Mark::Schema(parent));
        if !ir.mark_shape(op, &mut self.shape) {
            self.shape.clear();
        }
        !self.shape.is_empty() && self.shapes.contains(&self.shape[..])
    }

    pub fn insert_shape(&mut self) {
        if !self.shape.is_empty() {
            self.shapes.insert(self.shape[..].into());
        }
    }

    pub fn insert(&mut self, outline: Outline<'ir>, parent: &'static OpSchema) {
        if !outline.attrs.iter().flatten().all(is_small) {
            return;
        }
        let place = &mut self.places[slot_of(&outline, parent)];
        match self.entries.get_mut(usize::from(*place).wrapping_sub(1)) {
            // The newer op wins, as like ops tend to stand together.
            Some(entry) => *entry = (outline, parent),
            None => {
                self.entries.push((outline, parent));
                *place = self.entries.len() as u16;
            }
        }
    }
}
