//! Changing isolated ops in parallel, without copying them and without locks.
//!
//! The storages inside the lent ops are taken out of the `Ir`, and the rest of it is frozen behind an `Arc`. Each
//! worker has an `Ir` of its own, which holds the storages of one op at a time under their old ids, so every handle
//! stays valid, and which falls back on the frozen one for reading. The lent op itself sits in a frozen storage, so
//! the worker annotates a copy of its slot. No worker can see what another does, so the outcome is the same for any
//! number of threads.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::details::{Details, OpEdit, OpView};
use super::handle::StorageId;
use super::storage::{OpSlot, Storage};
use super::{Change, Handle, Ir, Op};
use crate::schema::Traits;

/// What makes an `Ir` a worker's.
pub(super) struct Loan {
    lender: Arc<Lender>,
    pub op: Op,
    /// `None` until the worker changes the op.
    copy: Option<Box<OpCopy>>,
    /// Every storage that the worker has held, so that giving them back needs no search.
    pub storages: Vec<StorageId>,
}

/// A lent op, as its worker has annotated it.
struct OpCopy {
    slot: OpSlot,
    details: Details,
}

impl OpCopy {
    fn of(original: OpView<'_>) -> Self {
        let mut copy = Self { slot: original.slot.clone(), details: Details::default() };
        copy.slot.forget_details();
        copy.edit().copy(original);
        copy
    }

    fn view(&self) -> OpView<'_> {
        OpView { slot: &self.slot, details: &self.details }
    }

    fn edit(&mut self) -> OpEdit<'_> {
        OpEdit { slot: &mut self.slot, details: &mut self.details }
    }
}

impl Loan {
    pub fn annotate(&mut self) -> OpEdit<'_> {
        self.copy.get_or_insert_with(|| Box::new(OpCopy::of(self.lender.ir.view(self.op)))).edit()
    }
}

struct Lender {
    ir: Ir,
    lent: FxHashSet<StorageId>,
}

/// One op's share of the IR, on its way to a worker and back.
struct Parcel<R> {
    op: Op,
    #[expect(clippy::vec_box, reason = "the boxes come from the `Ir`'s table and return to it")]
    storages: Vec<Box<Storage>>,
    copy: Option<Box<OpCopy>>,
    changes: Option<Vec<Change>>,
    revisions: u64,
    outcome: Option<Result<R, Box<dyn Any + Send>>>,
}

/// # Working in parallel
impl Ir {
    /// Runs `work` on each of `ops`, on up to `threads` threads, and returns the results in the order of `ops`.
    ///
    /// The ops must be isolated from above, and none may be inside another. Their bodies are moved to the threads,
    /// not copied, and all handles stay valid. In the `Ir` that `work` gets:
    ///
    /// - All that is inside its op may change, and so may the op's own attributes and location.
    /// - The rest can be read, as it was before this call, except for the insides of the other lent ops.
    /// - Anything else panics, also with one thread. So the outcome never depends on `threads`.
    ///
    /// `work` may lend ops in turn. If it panics, the IR is put back together and the panic goes on from here.
    #[track_caller]
    pub fn for_each_isolated<R: Send>(
        &mut self,
        ops: impl IntoIterator<Item = impl Into<Op>>,
        threads: usize,
        work: impl Fn(&mut Ir, Op) -> R + Sync,
    ) -> Vec<R> {
        let ops: Vec<Op> = ops.into_iter().map(Into::into).collect();
        let (mut parcels, lent) = self.pack(&ops);
        // Workers are kept, since making their tables at each nested call would be quadratic.
        let mut workers = std::mem::take(&mut self.idle_workers);
        let threads = threads.clamp(1, ops.len().max(1));
        workers.resize_with(workers.len().max(threads), || Ir::in_family(self.family.clone()));
        workers.iter_mut().for_each(|worker| worker.set_threads(1));
        // The `Ir` moves behind an `Arc` while the workers read it, and an empty one holds its place.
        let stand_in = Ir::in_family(self.family.clone());
        let lender = Arc::new(Lender { ir: std::mem::replace(self, stand_in), lent });

        run(&mut workers[..threads], &lender, &mut parcels, &work);

        *self = Arc::into_inner(lender).expect("`work` must not keep the `Ir` that it is lent").ir;
        self.idle_workers = workers;
        // Every parcel is back before the first panic goes on.
        let outcomes: Vec<_> = parcels.into_iter().filter_map(|parcel| self.unpack(parcel)).collect();
        outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(|panic| resume_unwind(panic))).collect()
    }

    /// Checks that the ops can be lent, and only then takes their storages out.
    #[track_caller]
    fn pack<R>(&mut self, ops: &[Op]) -> (Vec<Parcel<R>>, FxHashSet<StorageId>) {
        let mut seen = FxHashSet::default();
        let mut lent = FxHashSet::default();
        let mut shares = Vec::with_capacity(ops.len());
        for &op in ops {
            let schema = self.annotate(op).slot.schema;
            assert!(schema.traits.contains(Traits::ISOLATED), "cannot lend '{}': it is not isolated", schema.name);
            assert!(seen.insert(op), "cannot lend '{}' twice", schema.name);
            let share = self.storages_inside(op);
            lent.extend(share.iter().copied());
            shares.push(share);
        }
        for &op in ops {
            // An op whose own slot is lent is inside another of the ops.
            assert!(!lent.contains(&op.0.storage()), "cannot lend both '{}' and an op around it", self.op_name(op));
        }
        let parcels = ops.iter().zip(shares).map(|(&op, share)| Parcel {
            op,
            storages: share.into_iter().filter_map(|id| self.storages[id as usize].take()).collect(),
            copy: None,
            changes: self.changes.is_some().then(Vec::new),
            revisions: 0,
            outcome: None,
        });
        (parcels.collect(), lent)
    }

    #[track_caller]
    fn storages_inside(&self, op: Op) -> Vec<StorageId> {
        let (storage, slot) = self.read_op(op);
        let mut inside = Vec::from_iter(storage.body_of(slot));
        let mut done = 0;
        while let Some(&id) = inside.get(done) {
            done += 1;
            let Some(storage) = self.owned(id) else { self.reject(Handle::Op(op)) };
            // The count of nested bodies ends the search early, and at once for most functions.
            inside.extend(storage.ops.slots.iter().filter_map(|it| storage.body_of(it)).take(storage.nested as usize));
        }
        inside
    }

    fn unpack<R>(&mut self, parcel: Parcel<R>) -> Option<Result<R, Box<dyn Any + Send>>> {
        for storage in parcel.storages {
            self.adopt(storage);
        }
        if let Some(copy) = parcel.copy {
            let mut home = self.annotate(parcel.op);
            home.slot.location = copy.slot.location.clone();
            home.clear();
            home.copy(copy.view());
        }
        self.revision += parcel.revisions;
        for change in parcel.changes.into_iter().flatten() {
            self.record(change);
        }
        parcel.outcome
    }

    /// Runs `work` on one parcel, in a worker.
    fn work_on<R>(&mut self, lender: &Arc<Lender>, parcel: &mut Parcel<R>, work: &impl Fn(&mut Ir, Op) -> R) {
        let op = parcel.op;
        self.loan = Some(Box::new(Loan { lender: lender.clone(), op, copy: None, storages: Vec::new() }));
        self.changes = parcel.changes.take();
        for storage in parcel.storages.drain(..) {
            storage.prefetch();
            self.adopt(storage);
        }

        // The lender may have changed since this worker last had it.
        self.forget_answers();
        let revision = self.revision;
        parcel.outcome = Some(catch_unwind(AssertUnwindSafe(|| crate::grow(|| work(self, op)))));
        parcel.revisions = self.revision - revision;

        // The storages go back even after a panic. One that the work has erased is simply absent.
        let loan = self.loan.take().expect("`work` must not replace the `Ir` that it is lent");
        parcel.storages.extend(loan.storages.into_iter().filter_map(|id| self.storages[id as usize].take()));
        parcel.copy = loan.copy;
        parcel.changes = self.changes.take();
        self.top_level = None;
    }

    fn loans(&self) -> impl Iterator<Item = &Loan> {
        std::iter::successors(self.loan.as_deref(), |loan| loan.lender.ir.loan.as_deref())
    }

    /// The frozen `Ir`s that this one can read, from the nearest outwards.
    pub(super) fn lenders(&self) -> impl Iterator<Item = &Ir> {
        self.loans().map(|loan| &loan.lender.ir)
    }

    /// `op` as it is now, if it is lent to this worker or to one of its lenders, and that has changed it.
    pub(super) fn annotated(&self, op: Op) -> Option<OpView<'_>> {
        self.loans().filter(|loan| loan.op == op).find_map(|loan| loan.copy.as_deref()).map(OpCopy::view)
    }

    pub(super) fn is_lent_elsewhere(&self, id: StorageId) -> bool {
        self.loans().take_while(|loan| !loan.storages.contains(&id)).any(|loan| loan.lender.lent.contains(&id))
    }
}

/// Hands the parcels out in order to whichever worker is free. The first works on the calling thread.
fn run<R: Send>(
    workers: &mut [Ir],
    lender: &Arc<Lender>,
    parcels: &mut [Parcel<R>],
    work: &(impl Fn(&mut Ir, Op) -> R + Sync),
) {
    let queue = Mutex::new(parcels.iter_mut());
    let has_panicked = AtomicBool::new(false);
    let serve = |worker: &mut Ir| {
        while !has_panicked.load(Ordering::Relaxed) {
            let Some(parcel) = queue.lock().unwrap_or_else(PoisonError::into_inner).next() else {
                break;
            };
            worker.work_on(lender, parcel, work);
            has_panicked.fetch_or(matches!(parcel.outcome, Some(Err(_))), Ordering::Relaxed);
        }
    };
    let Some((own, others)) = workers.split_first_mut() else {
        return;
    };
    std::thread::scope(|scope| {
        for worker in others {
            // If the system has no thread to give, those that it gave do all the work.
            if std::thread::Builder::new().spawn_scoped(scope, || serve(worker)).is_err() {
                break;
            }
        }
        serve(own);
    });
}
