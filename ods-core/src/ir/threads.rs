//! Reading the functions of a large module on several threads.

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};

use super::{Ir, Op};

/// A thread takes about as long to start as so many ops take to verify, many times over.
const LEAST_SHARE: usize = 4096;

/// # Threads
impl Ir {
    /// Sets the most threads that verify or print a large module, and that a
    /// [`PassManager`](crate::pass::PassManager) uses unless it is told otherwise. By default there is one for each
    /// core. The outcome is the same for any number.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = Some(threads.max(1));
    }

    /// The number that [`set_threads`](Self::set_threads) describes.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// The ops in the one block of an isolated op, in order, cut into a share for each thread. There are none unless
    /// that pays.
    pub(crate) fn shares(&self, op: Op) -> Option<Vec<Vec<Op>>> {
        let (storage, slot) = self.read_op(op);
        let body = self.owned(storage.body_of(slot)?).filter(|body| self.threads != Some(1) && body.nested > 1)?;
        let [region] = self.regions(op)[..] else { return None };
        let block = self.entry_block(region).filter(|_| self.has_one_block(region))?;
        let size = |op: Op| {
            let inside = body.body_of(&body.ops[op.0.index()]).and_then(|id| self.owned(id));
            1 + inside.map_or(0, |inside| inside.ops.live())
        };
        let total: usize = self.ops(block).map(size).sum();
        let count = Some(total / LEAST_SHARE).filter(|&most| most > 1)?.min(self.threads());
        let (mut shares, mut before) = (vec![Vec::new(); count], 0);
        for op in self.ops(block) {
            shares[before * count / total].push(op);
            before += size(op);
        }
        shares.retain(|share| !share.is_empty());
        (shares.len() > 1).then_some(shares)
    }
}

/// Does each job on a thread of its own, and gives the results in order. One of the threads is the caller's.
pub(crate) fn in_parallel<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
    let helpers = jobs.len().saturating_sub(1);
    let queue = Mutex::new(jobs.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let serve = || std::iter::from_fn(next).map(|(place, job)| (place, work(job))).collect::<Vec<_>>();
    let mut results = std::thread::scope(|scope| {
        // If the system has no thread to give, those that it gave do all the work.
        let started = (0..helpers).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, serve).ok());
        let (threads, mut results) = (started.collect::<Vec<_>>(), serve());
        for thread in threads {
            results.extend(thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}
