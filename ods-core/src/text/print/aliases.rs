//! Records where aliases are used, so that one pass of printing is enough.
//!
//! MLIR prints twice: a dry run *visits* values to choose and number the aliases, and the real run
//! writes their names. Here a use leaves a one-byte hole in the text and a visit in a list, and
//! [`Printer::finish`] fills the holes. The dry run does not always go in the order of the text,
//! so visits can be made early, held back or dropped.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Printer;
use crate::{Attr, DenseElementsAttr, DistinctAttr, Name, Resource, Type};

/// A byte of the text that stands for something which is known only at the end.
#[derive(Clone)]
pub(super) struct Hole {
    pub(super) offset: usize,
    pub(super) filler: Filler,
}

#[derive(Clone)]
pub(super) enum Filler {
    Alias(usize),
    /// A location inside another one. If it gets no alias, it goes without its `loc(..)`.
    InnerLocation(usize),
    /// The number of a distinct attribute.
    Distinct(DistinctAttr),
    /// The key of a resource.
    Resource(Resource),
    /// The digits of a large constant.
    Hex(DenseElementsAttr),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Aliased {
    Type(Type),
    Attr(Attr),
}

/// A value that gets an alias if it is visited.
pub(super) struct Candidate {
    pub(super) stem: Cow<'static, str>,
    pub(super) is_type: bool,
    /// One more than the longest path of values down to another candidate.
    pub(super) height: usize,
    pub(super) text: Range<usize>,
    pub(super) holes: Range<usize>,
    pub(super) children: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) candidate: usize,
    /// Whether this use lets the definition come after the ops.
    pub(super) deferrable: bool,
}

#[derive(Default)]
pub(super) struct Aliases {
    pub(super) enabled: bool,
    pub(super) indices: FxHashMap<Aliased, usize>,
    pub(super) candidates: Vec<Candidate>,
    pub(super) visits: Vec<Visit>,
    /// The definitions of all candidates, and the holes in them.
    pub(super) text: String,
    pub(super) holes: Vec<Hole>,
    /// The greatest height among the parts of the current value so far.
    pub(super) height: usize,
}

/// The visits of an op's attributes, which the generic form makes last and in order of name.
#[derive(Default)]
pub(crate) struct HeldAttrs(Vec<(Name, Visit)>);

impl Printer {
    /// A printer for a whole file: [`Self::finish`] adds alias definitions and resources.
    pub(crate) fn with_aliases() -> Self {
        let mut printer = Self::new();
        printer.aliases.enabled = true;
        printer
    }

    /// Prints values that use an alias only if something else asks for it.
    pub(crate) fn unvisited(&mut self, print: impl FnOnce(&mut Self)) {
        let visited = self.aliases.visits.len();
        print(self);
        self.aliases.visits.truncate(visited);
    }

    /// Prints `name = value` as in a dictionary, and keeps its visits for [`Self::release`].
    pub(crate) fn held_entry(&mut self, name: &str, value: &Attr, held: &mut HeldAttrs) {
        let visited = self.aliases.visits.len();
        self.dictionary_entry(name, value);
        held.0.extend(self.aliases.visits.drain(visited..).map(|visit| (Name::new(name), visit)));
    }

    /// Makes the visits that were held, in order of attribute name.
    pub(crate) fn release(&mut self, mut held: HeldAttrs) {
        held.0.sort_by_key(|&(name, _)| name);
        self.aliases.visits.extend(held.0.into_iter().map(|(_, visit)| visit));
    }

    pub(super) fn hole(&mut self, filler: Filler) {
        self.holes.push(Hole { offset: self.out.len(), filler });
        self.out.push('#');
    }

    /// Visits a value that deserves an alias, and returns the index of its candidate.
    pub(super) fn visit(&mut self, value: Aliased, stem: Cow<'static, str>) -> usize {
        let candidate = match self.aliases.indices.get(&value) {
            Some(&known) => known,
            None => self.define(value, stem),
        };
        self.aliases.height = self.aliases.height.max(self.aliases.candidates[candidate].height);
        self.aliases.visits.push(Visit { candidate, deferrable: false });
        candidate
    }

    /// Prints the value at the end of the text, and moves that to a new candidate.
    fn define(&mut self, value: Aliased, stem: Cow<'static, str>) -> usize {
        let (start, first_hole) = (self.out.len(), self.holes.len());
        let visited = self.aliases.visits.len();
        let around = std::mem::take(&mut self.aliases.height);
        match &value {
            Aliased::Type(ty) => self.type_in_place(*ty),
            Aliased::Attr(attr) => self.attr_in_place(attr, super::attrs::TypeSuffix::Always),
        }

        let aliases = &mut self.aliases;
        let (text_start, holes_start) = (aliases.text.len(), aliases.holes.len());
        aliases.text.push_str(&self.out[start..]);
        self.out.truncate(start);
        aliases.holes.extend(
            self.holes.drain(first_hole..).map(|hole| Hole { offset: hole.offset - start + text_start, ..hole }),
        );
        aliases.candidates.push(Candidate {
            stem,
            is_type: matches!(value, Aliased::Type(_)),
            height: std::mem::replace(&mut aliases.height, around).max(1),
            text: text_start..aliases.text.len(),
            holes: holes_start..aliases.holes.len(),
            children: aliases.visits.drain(visited..).map(|visit| visit.candidate).collect(),
        });
        let index = aliases.candidates.len() - 1;
        aliases.indices.insert(value, index);
        index
    }
}
