//! What does not fit an op's slot, in three tiers by how common it is.
//!
//! Inherent attributes are a run in one pool. An op with regions has an [`Extra`] in another, which then names that
//! run. All else is [`Rare`], and is in a box behind the `Extra`.

use std::ops::{Deref, Range};

use smallvec::SmallVec;

use super::Block;
use super::handle::PackedKey;
use super::pool::{Item, Pool};
use super::rank::Flag;
use super::storage::OpSlot;
use crate::{Attr, DictionaryAttr, Type};

/// The inherent attributes of an op that is being made, by index in the schema's `attrs`. Those past the end are absent.
#[derive(Clone, Debug, Default)]
pub struct Inherent(SmallVec<[Option<Attr>; 2]>);

impl Inherent {
    /// The place of an attribute.
    #[inline]
    pub fn field(&mut self, index: usize) -> &mut Option<Attr> {
        while self.0.len() <= index {
            self.0.push(None);
        }
        &mut self.0[index]
    }
}

impl Deref for Inherent {
    type Target = [Option<Attr>];

    #[inline]
    fn deref(&self) -> &[Option<Attr>] {
        &self.0
    }
}

impl From<&[Option<Attr>]> for Inherent {
    #[inline]
    fn from(attrs: &[Option<Attr>]) -> Self {
        Self(attrs.iter().cloned().collect())
    }
}

#[derive(Clone, Default)]
pub(super) struct Extra {
    attrs: Range<u32>,
    pub regions: SmallVec<[PackedKey; 2]>,
    pub rare: Option<Box<Rare>>,
}

#[derive(Clone, Default)]
pub(super) struct Rare {
    /// The slots of the results after the first.
    pub results: Box<[u32]>,
    pub successors: SmallVec<[Edge; 2]>,
    pub operand_segments: Option<Box<[u32]>>,
    pub result_segments: Option<Box<[u32]>>,
    pub discardable: DictionaryAttr,
    pub properties: Option<Box<Attr>>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub block: Block,
    /// Where this edge is in the block's `predecessors`, so that removing it needs no search.
    pub position: u32,
}

impl Item for Option<Attr> {
    #[inline]
    fn blank() -> Self {
        None
    }

    fn link(next: u32) -> Self {
        Some(Attr::int(Type::I64, next.into()))
    }

    fn linked(&self) -> u32 {
        self.as_ref().and_then(Attr::as_i64).expect("a vacant run starts with a link") as u32
    }
}

impl Item for Extra {
    #[inline]
    fn blank() -> Self {
        Self::default()
    }

    fn link(next: u32) -> Self {
        Self { attrs: next..next, ..Self::default() }
    }

    fn linked(&self) -> u32 {
        self.attrs.start
    }
}

/// The details of all ops of a storage.
#[derive(Clone, Default)]
pub(super) struct Details {
    pub attrs: Pool<Option<Attr>>,
    pub extras: Pool<Extra>,
}

/// One op's slot and details, to read.
#[derive(Clone, Copy)]
pub(super) struct OpView<'a> {
    pub slot: &'a OpSlot,
    pub details: &'a Details,
}

impl<'a> OpView<'a> {
    #[inline]
    pub fn extra(self) -> Option<&'a Extra> {
        self.slot.rank.has(Flag::Extra).then(|| &self.details.extras[self.slot.details])
    }

    #[inline]
    pub fn rare(self) -> Option<&'a Rare> {
        self.extra()?.rare.as_deref()
    }

    #[inline]
    fn attr_run(self) -> Range<u32> {
        match self.extra() {
            Some(extra) => extra.attrs.clone(),
            None => self.slot.details..self.slot.details + self.slot.rank.attr_count(),
        }
    }

    /// Those past the end are absent.
    #[inline]
    pub fn inherent(self) -> &'a [Option<Attr>] {
        let run = self.attr_run();
        &self.details.attrs.items[run.start as usize..run.end as usize]
    }

    #[inline]
    pub fn regions(self) -> &'a [PackedKey] {
        self.extra().map_or(&[], |extra| &extra.regions)
    }

    #[inline]
    pub fn successors(self) -> &'a [Edge] {
        self.rare().map_or(&[], |rare| &rare.successors)
    }

    #[inline]
    pub fn later_results(self) -> &'a [u32] {
        self.rare().map_or(&[], |rare| &rare.results)
    }

    #[inline]
    pub fn result_count(self) -> usize {
        usize::from(self.slot.ty.is_some()) + self.later_results().len()
    }
}

/// One op's slot and details, to change.
pub(super) struct OpEdit<'a> {
    pub slot: &'a mut OpSlot,
    pub details: &'a mut Details,
}

impl<'a> OpEdit<'a> {
    #[inline]
    fn view(&self) -> OpView<'_> {
        OpView { slot: self.slot, details: self.details }
    }

    #[inline]
    fn reborrow(&mut self) -> OpEdit<'_> {
        OpEdit { slot: self.slot, details: self.details }
    }

    /// It is made if there is none.
    #[inline]
    pub fn extra(self) -> &'a mut Extra {
        if !self.slot.rank.has(Flag::Extra) {
            let attrs = self.view().attr_run();
            self.slot.details = self.details.extras.allocate(1);
            self.slot.rank.set(Flag::Extra, true);
            self.slot.rank.set_attr_count(0);
            self.details.extras[self.slot.details].attrs = attrs;
        }
        &mut self.details.extras[self.slot.details]
    }

    /// It is made if there is none.
    pub fn rare(self) -> &'a mut Rare {
        self.extra().rare.get_or_insert_default()
    }

    /// Gives inherent attributes to an op that has none.
    #[inline]
    pub fn fill_inherent(self, inherent: &mut Inherent) {
        if let Some(last) = inherent.iter().rposition(Option::is_some) {
            self.store(&mut inherent.0[..=last]);
        }
    }

    fn store(self, attrs: &mut [Option<Attr>]) {
        let count = attrs.len() as u32;
        let first = self.details.attrs.allocate(count);
        for (stored, attr) in self.details.attrs.items[first as usize..].iter_mut().zip(attrs) {
            *stored = attr.take();
        }
        match u8::try_from(count) {
            Ok(count) if !self.slot.rank.has(Flag::Extra) => {
                self.slot.details = first;
                self.slot.rank.set_attr_count(count);
            }
            _ => self.extra().attrs = first..first + count,
        }
    }

    pub fn set_inherent(mut self, index: usize, attr: Option<Attr>) {
        let run = self.view().attr_run();
        if index < run.len() {
            return self.details.attrs[run.start + index as u32] = attr;
        }
        let mut longer = Inherent::from(self.view().inherent());
        *longer.field(index) = attr;
        self.details.attrs.free(run);
        self.reborrow().store(&mut longer.0);
    }

    /// Leaves the op with no details, and returns what it had beside its inherent attributes.
    #[inline]
    pub fn clear(&mut self) -> Option<Extra> {
        self.details.attrs.free(self.view().attr_run());
        let extra = self.slot.rank.has(Flag::Extra).then(|| {
            let extra = std::mem::take(&mut self.details.extras[self.slot.details]);
            self.details.extras.free(self.slot.details..self.slot.details + 1);
            extra
        });
        self.slot.forget_details();
        extra
    }

    /// Gives the details of `original` to an op that has none.
    pub fn copy(mut self, original: OpView<'_>) {
        if let Some(extra) = original.extra() {
            *self.reborrow().extra() = Extra { attrs: 0..0, ..extra.clone() };
        }
        self.fill_inherent(&mut original.inherent().into());
    }
}
