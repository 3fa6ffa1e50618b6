//! The IR: ops, values, blocks and regions, held in arenas and named by small `Copy` handles.
//!
//! Reading takes `&Ir` and changing takes `&mut Ir`, so there is no cell to borrow and no lifetime on a handle.
//! `storage` has the layout, `access` checks handles, and the other files each add one family of methods to [`Ir`].

mod access;
mod annotate;
mod body;
mod builder;
mod changes;
mod clone;
mod create;
mod details;
mod dominance;
mod dominator_tree;
mod duplicate;
mod edges;
mod erase;
mod fit;
mod forward;
mod handle;
mod inherit;
mod labels;
mod layout;
mod lend;
mod mapping;
mod memo;
mod moves;
mod navigate;
mod outline;
mod pool;
mod prefetch;
mod rank;
mod read;
mod rebuild;
mod side_table;
mod storage;
mod symbols;
#[cfg(test)]
mod tests;
mod threads;
mod uses;
mod walk;

pub use body::{Bodies, BodyError, BodyResult, Built};
pub use builder::Builder;
pub(crate) use changes::Change;
pub use create::OpParts;
pub use details::Inherent;
pub use dominance::Dominance;
pub(crate) use handle::PackedOp;
pub use handle::{Block, BlockPoint, Definition, Handle, InsertionPoint, Node, Op, Region, Use, Value};
pub(crate) use inherit::Watch;
pub use mapping::Mapping;
pub use navigate::{Blocks, Ops};
pub(crate) use outline::{HeldOp, Mark, Outline, Position, mark_of};
pub use side_table::{BlockMap, OpMap, SideTable, ValueMap};
pub use symbols::{SymbolTable, SymbolTables, SymbolUse};
pub(crate) use threads::in_parallel;
pub use uses::Uses;
pub use walk::{Descendants, Walk};

/// Owns ops, and all that they hold. It is `Send` and `Sync`.
///
/// Every method panics, at the caller's line, when given a handle that is stale or is from another `Ir`. Inserting,
/// moving and erasing an op, changing an operand and comparing the order of two ops take amortised constant time,
/// and the memory of what is erased is used again.
///
/// ```
/// use ods_core::{Ir, Registry};
///
/// let mut ir = Ir::new();
/// let text = r#"
///     %old = "t.old"() : () -> i32
///     %new = "t.new"() : () -> i32
///     "t.use"(%old) : (i32) -> ()
/// "#;
/// let module = ir.parse(Registry::new().allow_unregistered(true), text)?;
/// let ops: Vec<_> = ir.descendants(module).collect();
/// let new = ir.result(ops[1], 0);
/// ir.replace(ops[0], [new]);
/// assert_eq!(ir.operands(ops[2]), [new]);
/// assert!(!ir.is_live(ops[0]));
/// # Ok::<(), ods_core::Diagnostics>(())
/// ```
pub struct Ir {
    /// By id. In a worker, most are absent.
    storages: Vec<Option<Box<storage::Storage>>>,
    /// Where new top-level ops go, once there is one.
    top_level: Option<handle::StorageId>,
    /// Stamps that were drawn and are not yet used.
    stamps: std::ops::Range<u32>,
    family: access::Family,
    changes: Option<Vec<Change>>,
    revision: u64,
    watch: Option<Box<Watch>>,
    memo: std::sync::Mutex<Option<Box<memo::Memo>>>,
    loan: Option<Box<lend::Loan>>,
    idle_workers: Vec<Ir>,
    spare: fit::Spare,
    /// `None` for one on each core.
    pub(crate) threads: Option<usize>,
    /// For a module that was read from a file, the resources there that no attribute refers to.
    pub(crate) foreign_resources: OpMap<crate::text::parse::ForeignResources>,
}

/// # Making an `Ir`
impl Ir {
    /// An `Ir` with no ops.
    pub fn new() -> Self {
        Self::in_family(access::Family::default())
    }

    fn in_family(family: access::Family) -> Self {
        Self {
            storages: Vec::new(),
            top_level: None,
            foreign_resources: OpMap::new(),
            stamps: 0..0,
            family,
            changes: None,
            revision: 0,
            watch: None,
            memo: Default::default(),
            loan: None,
            idle_workers: Vec::new(),
            spare: fit::Spare::default(),
            threads: None,
        }
    }
}

impl Default for Ir {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Ir {
    /// Workers have workers, as deep as lending has nested.
    fn drop(&mut self) {
        while let Some(mut worker) = self.idle_workers.pop() {
            self.idle_workers.append(&mut worker.idle_workers);
        }
    }
}

impl std::fmt::Debug for Ir {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ops: usize = self.storages.iter().flatten().map(|it| it.ops.live()).sum();
        f.debug_struct("Ir").field("ops", &ops).finish_non_exhaustive()
    }
}

impl AsRef<Ir> for Ir {
    #[inline]
    fn as_ref(&self) -> &Ir {
        self
    }
}

impl AsMut<Ir> for Ir {
    #[inline]
    fn as_mut(&mut self) -> &mut Ir {
        self
    }
}
