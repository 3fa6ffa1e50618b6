//! Ops that were found to meet their schema. What a schema says of a simple op depends only on its outline and on
//! the kind of its parent, so an op that has the same needs no second look. The same goes for an op with regions
//! and its [shape](HeldOp::mark_shape).

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::Attr;
use crate::ir::{HeldOp, Mark, Outline, mark_of};
use crate::schema::{AttrField, OpSchema};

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

#[inline(always)]
fn slot_of(outline: &Outline<'_>, parent: &OpSchema) -> usize {
    FxBuildHasher.hash_one((outline.schema, outline.result, outline.operands[0], parent)) as usize % SLOTS
}

/// Comparing any other attribute could cost more than checking it.
#[inline]
fn is_small(attr: &Attr) -> bool {
    matches!(attr, Attr::Unit | Attr::Integer(_) | Attr::Float(_) | Attr::Type(_) | Attr::Enum(_))
}

/// Whether `attr` is as sound in `field` as `known` is. No rule but the field's own constraint reads more of a number
/// than its type.
#[inline]
fn is_as_sound(field: &AttrField, attr: &Option<Attr>, known: &Option<Attr>) -> bool {
    match (attr, known) {
        (Some(attr @ Attr::Integer(new)), Some(Attr::Integer(old))) => {
            new.ty() == old.ty() && (new == old || field.constraint.admits(attr))
        }
        (Some(attr @ Attr::Float(new)), Some(Attr::Float(old))) => {
            new.ty() == old.ty() && (new == old || field.constraint.admits(attr))
        }
        _ => attr == known,
    }
}

fn are_as_sound(outline: &Outline<'_>, known: &[Option<Attr>]) -> bool {
    let mut attrs = outline.schema.attrs.iter().zip(outline.attrs).zip(known);
    attrs.all(|((field, attr), known)| is_as_sound(field, attr, known))
}

impl<'ir> Precedents<'ir> {
    pub fn new() -> Self {
        Self { places: [0; SLOTS], entries: Vec::new(), shapes: FxHashSet::default(), shape: Vec::new() }
    }

    #[inline(always)]
    pub fn contains(&self, outline: &Outline<'_>, parent: &OpSchema) -> bool {
        let place = usize::from(self.places[slot_of(outline, parent)]);
        // An empty place wraps round to an index that no entry has.
        self.entries.get(place.wrapping_sub(1)).is_some_and(|(known, known_parent)| {
            (known.schema, *known_parent, known.result) == (outline.schema, parent, outline.result)
                && known.operands == outline.operands
                && known.attrs.len() == outline.attrs.len()
                && (known.attrs.is_empty() || are_as_sound(outline, known.attrs))
        })
    }

    /// Whether `op` has the shape of a sound one. If not, and it is sound, call [`insert_shape`](Self::insert_shape).
    pub fn contains_shape(&mut self, op: HeldOp<'_>, parent: &'static OpSchema) -> bool {
        self.shape.clear();
        self.shape.push(mark_of(parent));
        if op.mark_shape(&mut self.shape).is_none() {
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
