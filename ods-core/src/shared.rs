//! The pointer behind every attribute, location and affine expression that has parts.
//!
//! Such values form graphs, not trees: a line of aliases can double the unfolded size at each
//! step, and nest thousands deep. So nothing here unfolds them. The hash is computed once,
//! equality visits a pair of nodes once, and both comparing and dropping grow the stack.

use std::cell::RefCell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

/// An immutable, reference-counted value that is compared by content.
pub(crate) struct Shared<T>(Arc<Node<T>>);

struct Node<T> {
    hash: u64,
    /// `None` only while it is dropped.
    value: Option<T>,
}

impl<T: Hash> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        let hash = FxBuildHasher.hash_one(&value);
        Shared(Arc::new(Node { hash, value: Some(value) }))
    }
}

impl<T> Shared<T> {
    /// Tells this node from all others that are alive.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// Whether a walk could come to this node by a second path.
    pub(crate) fn has_other_owners(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

impl<T> Clone for Shared<T> {
    #[inline]
    fn clone(&self) -> Self {
        Shared(Arc::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.value.as_ref().expect("a node has its value until it is dropped")
    }
}

impl<T> Drop for Node<T> {
    fn drop(&mut self) {
        crate::grow(|| self.value = None);
    }
}

impl<T> Hash for Shared<T> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

/// The comparison that this thread is in the middle of.
#[derive(Default)]
struct Comparison {
    depth: usize,
    /// Pairs of nodes found equal. The outermost operands keep these addresses alive.
    equal: FxHashSet<(usize, usize)>,
}

thread_local! {
    static COMPARISON: RefCell<Comparison> = RefCell::default();
}

/// Runs `compare` unless the running comparison has already found the `pair` equal.
fn compare_once(pair: (usize, usize), may_recur: bool, compare: &dyn Fn() -> bool) -> bool {
    let known = COMPARISON.with_borrow_mut(|running| {
        running.depth += 1;
        may_recur && running.equal.contains(&pair)
    });
    let equal = known || crate::grow(compare);
    COMPARISON.with_borrow_mut(|running| {
        running.depth -= 1;
        if running.depth == 0 {
            running.equal = FxHashSet::default();
        } else if equal && may_recur {
            running.equal.insert(pair);
        }
    });
    equal
}

impl<T: PartialEq> PartialEq for Shared<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.0.hash == other.0.hash
                && compare_once(
                    (self.address(), other.address()),
                    self.has_other_owners() || other.has_other_owners(),
                    &|| **self == **other,
                )
    }
}

impl<T: Eq> Eq for Shared<T> {}

impl<T: fmt::Debug> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::grow(|| (**self).fmt(f))
    }
}
