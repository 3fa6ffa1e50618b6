//! Process-wide interning, which lets types and names be `Copy` and need no context.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxBuildHasher;

const SHARDS: usize = 32;

/// A set of leaked values. It is sharded so that threads seldom wait for each other.
pub(crate) struct Interner<E>([Mutex<HashSet<E, FxBuildHasher>>; SHARDS]);

impl<E: Copy + Eq + Hash> Interner<E> {
    pub(crate) const fn new() -> Self {
        Self([const { Mutex::new(HashSet::with_hasher(FxBuildHasher)) }; SHARDS])
    }

    /// The entry equal to `key`, which `leak` makes if there is none yet.
    pub(crate) fn intern<Q, K>(&self, key: K, leak: impl FnOnce(K) -> E) -> E
    where
        Q: Eq + Hash + ?Sized,
        K: Borrow<Q>,
        E: Borrow<Q>,
    {
        // The set itself uses the lowest and the highest bits of the same hash.
        let shard = (FxBuildHasher.hash_one(key.borrow()) >> 24) as usize % SHARDS;
        let mut set = self.0[shard].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = set.get::<Q>(key.borrow()) {
            return *found;
        }
        let entry = leak(key);
        set.insert(entry);
        entry
    }
}
