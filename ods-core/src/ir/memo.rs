//! Answers that took a long walk to find, kept for the next op that asks.
//!
//! A verifier or a pattern sees one op and has nowhere to keep a table. If each op of a chain walked the whole chain,
//! the time would be quadratic. So the `Ir` keeps the answers, and drops them all when they may be out of date.

use std::any::Any;
use std::hash::Hash;
use std::sync::{MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Change, Handle, Ir, Node, Op, OpMap};

/// A chain of up to this many steps is quicker to walk than to look up.
const SHORT_CHAIN: usize = 16;

#[derive(Default)]
pub(super) struct Memo {
    /// The revision of the IR for which the answers hold.
    revision: u64,
    /// The ops that the answers are about.
    subjects: OpMap<()>,
    /// A `Table` for each type of question and answer.
    tables: Vec<Box<dyn Any + Send>>,
}

type Table<Q, A> = FxHashMap<(Handle, Q), A>;

impl Memo {
    fn table<Q: Send + 'static, A: Send + 'static>(&mut self) -> &mut Table<Q, A> {
        let place = self.tables.iter().position(|table| table.is::<Table<Q, A>>()).unwrap_or_else(|| {
            self.tables.push(Box::new(Table::<Q, A>::default()));
            self.tables.len() - 1
        });
        self.tables[place].downcast_mut().expect("the table was chosen by its type")
    }
}

/// # Remembering answers
impl Ir {
    fn current_memo(&self) -> MutexGuard<'_, Option<Box<Memo>>> {
        let mut memo = self.memo.lock().unwrap_or_else(PoisonError::into_inner);
        // Stale answers are dropped when someone asks, so a change to the IR need not look at them.
        memo.take_if(|memo| memo.revision != self.revision);
        memo
    }

    /// Keeps an answer about `node` for [`recall`](Self::recall). Give each kind of question a type of its own.
    ///
    /// Any change to the IR drops all answers. Within one sweep of [`Greedy`](crate::rewrite::Greedy), though, they
    /// last until an op changes or moves that a remembered node is, or is a result of. So remember something about
    /// each value on the way to an answer.
    ///
    /// ```
    /// # use ods_core::{prelude::*, OpState};
    /// #[derive(PartialEq, Eq, Hash)]
    /// struct Cost;
    ///
    /// let mut ir = Ir::new();
    /// let op = OpState::unregistered("toy.work").build(&mut Builder::new(&mut ir));
    /// ir.remember(op, Cost, 7_u32);
    /// assert_eq!(ir.recall(op, Cost), Some(7_u32));
    /// ir.set_attr(op, "fast", true);
    /// assert_eq!(ir.recall::<_, u32>(op, Cost), None);
    /// ```
    #[track_caller]
    pub fn remember<Q: Eq + Hash + Send + 'static, A: Send + 'static>(&self, node: impl Node, question: Q, answer: A) {
        if crate::semantics::assume::is_supposing() {
            return;
        }
        let handle = node.handle();
        // The change log names ops, so an answer about a value is filed under the op that defines the value.
        let subject: Option<Op> = match handle {
            Handle::Op(op) => Some(op),
            Handle::Value(value) => self.defining_op(value),
            Handle::Block(_) | Handle::Region(_) => None,
        };
        let mut memo = self.current_memo();
        let memo = memo.get_or_insert_with(|| Box::new(Memo { revision: self.revision, ..Memo::default() }));
        if let Some(op) = subject {
            memo.subjects.insert(op, ());
        }
        memo.table().insert((handle, question), answer);
    }

    /// The answer that [`remember`](Self::remember) was given, if it still holds.
    pub fn recall<Q: Eq + Hash + Send + 'static, A: Clone + Send + 'static>(
        &self,
        node: impl Node,
        question: Q,
    ) -> Option<A> {
        self.current_memo().as_mut()?.table::<Q, A>().get(&(node.handle(), question)).cloned()
    }

    /// Takes `step` from a value or an op, and a state, for as long as it leads on, and returns where it ends, or `None` if it
    /// goes round in a circle. Asking this of each link of a chain takes linear time in all.
    ///
    /// The ends are [remembered](Self::remember) by the type of the state, so give each kind of step its own.
    #[inline]
    pub fn end_of_chain<N, S>(&self, mut link: (N, S), step: impl Fn(N, S) -> Option<(N, S)>) -> Option<(N, S)>
    where
        N: Node + Copy + Eq + Hash + Send + 'static,
        S: Copy + Eq + Hash + Send + 'static,
    {
        for _ in 0..SHORT_CHAIN {
            let Some(next) = step(link.0, link.1) else { return Some(link) };
            link = next;
        }
        self.end_of_long_chain(link, &step)
    }

    #[cold]
    fn end_of_long_chain<N, S>(&self, mut link: (N, S), step: &dyn Fn(N, S) -> Option<(N, S)>) -> Option<(N, S)>
    where
        N: Node + Copy + Eq + Hash + Send + 'static,
        S: Copy + Eq + Hash + Send + 'static,
    {
        let mut walked = FxHashSet::default();
        let end = loop {
            // What the last step looked at is not remembered, so it may have changed unnoticed.
            let is_end = |(node, state): (N, S)| self.is_live(node) && step(node, state).is_none();
            if let Some(end) = self.recall(link.0, link.1).filter(|end: &Option<(N, S)>| end.is_none_or(is_end)) {
                break end;
            }
            // A link that comes up twice lies on a circle.
            if !walked.insert(link) {
                break None;
            }
            match step(link.0, link.1) {
                Some(next) => link = next,
                None => break Some(link),
            }
        };
        // Every link on the way has the same end, so the next question about any of them takes one step.
        for (node, state) in walked {
            self.remember(node, state, end);
        }
        end
    }

    /// Climbs from `op` to just below the nearest op that `is_top` accepts, or else to the top level. Asking this at
    /// each level of a deep nest takes linear time in all.
    ///
    /// The way is [remembered](Self::remember) under `question`, which must tell this `is_top` from all others.
    #[inline]
    #[track_caller]
    pub fn outermost_below<Q>(&self, op: impl Into<Op>, question: Q, is_top: impl Fn(Op) -> bool) -> Op
    where
        Q: Copy + Eq + Hash + Send + 'static,
    {
        let step = |op: Op, question| Some((self.parent_op(op).filter(|&parent| !is_top(parent))?, question));
        self.end_of_chain((op.into(), question), step).expect("no op is inside itself").0
    }

    /// Carries the answers that held at revision `since` over `changes`, unless those touch what they are about.
    #[inline]
    pub(crate) fn keep_answers(&mut self, since: u64, changes: &[Change]) {
        let Ok(Some(memo)) = self.memo.get_mut() else { return };
        // An erased op had no users, so no answer about another rests on it.
        let is_touched = |change: &Change| match *change {
            Change::Modified(op) | Change::Moved(op) => memo.subjects.contains(op),
            _ => false,
        };
        if memo.revision >= since && !changes.iter().any(is_touched) {
            memo.revision = self.revision;
        }
    }

    pub(crate) fn forget_answers(&mut self) {
        self.memo = Default::default();
    }
}
