//! The interfaces through which [`Mem2Reg`](crate::pass::Mem2Reg) turns memory into values, and
//! [`Sroa`](crate::pass::Sroa) splits it into parts.
//!
//! | Op | For `mem2reg` | For `sroa` |
//! |---|---|---|
//! | One that allocates | [`Allocation`] | [`Aggregate`] |
//! | One that uses the pointer | [`SlotAccess`] | [`PartAccess`] |
//!
//! Each pass first asks every user of a pointer, and changes nothing unless all agree. So the functions that change the IR
//! cannot decline. Their builder stands before the op, and has its location.

mod dominators;
mod plan;
pub(crate) mod promote;
mod queue;
mod revealed;
pub(crate) mod split;

use crate::{Builder, Ir, List, Type, Value, Values};

/// A piece of memory, as one pointer sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// The value that points to its start.
    pub pointer: Value,
    /// The type of what it holds.
    pub ty: Type,
}

impl Slot {
    /// The memory at `pointer`, which holds a `ty`.
    pub fn new(pointer: impl Into<Value>, ty: Type) -> Self {
        Self { pointer: pointer.into(), ty }
    }
}

/// The interface of an op that makes new memory each time it runs, which can be reached only through its results.
///
/// The op is erased once none of its results is used.
pub trait Allocation {
    /// Those of its results that point to a single value.
    fn slots(&self, ir: &Ir) -> List<Slot>;

    /// Builds what the slot holds before anything is written to it.
    fn initial_value(&self, b: &mut Builder<'_>, slot: Slot) -> Value;
}

/// What an op does with a whole slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// It reads the slot, or some of it: see [`SlotAccess::read`].
    Read,
    /// It overwrites all of the slot: see [`SlotAccess::write`].
    Write,
    /// It writes what depends on the old value, as a store to half of the slot does. If it has results, it also reads.
    Update,
    /// Its one result points to the same place, and its users are asked in turn.
    Alias,
    /// It means nothing without the memory, as a mark of its lifetime does.
    Marker,
    /// It describes the slot to a debugger: see [`SlotAccess::describe`].
    Description,
}

/// The interface of an op that can do without memory if it is given the value there. The pass erases it afterwards.
pub trait SlotAccess {
    /// What the op does with the slot, or `None` if it needs the memory: if it is volatile, say, or if `slot.pointer` is
    /// not its address but the value that it stores.
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access>;

    /// Gives the values of the op's results if the slot holds `held`, and builds whatever else it does. The default
    /// suits a plain load.
    fn read(&self, _b: &mut Builder<'_>, _slot: Slot, held: Value) -> Values {
        held.into()
    }

    /// Gives what the slot holds after the op, as a value of `slot.ty`. `None` stands for the initial value. `held` is
    /// there for an [`Access::Update`].
    fn write(&self, _b: &mut Builder<'_>, _slot: Slot, held: Option<Value>) -> Option<Value> {
        held
    }

    /// Builds a note that the slot holds `held` from here on. The builder stands at a write, or at the start of a block
    /// that has gained an argument for the slot.
    fn describe(&self, _b: &mut Builder<'_>, _slot: Slot, _held: Value) {}
}

/// The interface of an op that makes new memory of several parts, such as a struct or an array.
///
/// It numbers the parts as it likes, in agreement with the ops that have [`PartAccess`]. The op is erased once none of
/// its results is used.
pub trait Aggregate {
    /// Those of its results that point to something with parts.
    fn aggregates(&self, ir: &Ir) -> List<Slot>;

    /// Builds an allocation of one part, and gives its pointer. Only parts that are used are asked for. If they have
    /// parts themselves, they are split in turn.
    fn allocate_part(&self, b: &mut Builder<'_>, slot: Slot, part: usize) -> Value;
}

/// The interface of an op that can use the parts of an [`Aggregate`] in place of the whole.
///
/// An [`Access::Marker`] or [`Access::Description`] does not need it: one of the whole is erased.
pub trait PartAccess {
    /// The parts of the slot that the op uses, or `None` if that is unknown or it needs them side by side.
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<usize>>;

    /// Makes the op use `pointers`, one for each of its [`parts`](Self::parts), in place of `slot.pointer`. It may change
    /// the op, or build others and erase it.
    fn use_parts(&self, b: &mut Builder<'_>, slot: Slot, pointers: &[Value]);

    /// The results that point into the slot, each with the type of the memory there that it must not leave. All their
    /// users must [stay within](Self::stays_within) that.
    fn derived_pointers(&self, _ir: &Ir, _slot: Slot) -> List<Slot> {
        List::new()
    }

    /// Whether the op touches nothing through `slot.pointer` beyond a `slot.ty`, and lets the pointer get nowhere but
    /// into its [derived pointers](Self::derived_pointers).
    fn stays_within(&self, _ir: &Ir, _slot: Slot) -> bool {
        false
    }
}
