//! What a dialect tells the pass that inlines calls.

use crate::schema::Traits;
use crate::{Block, Builder, Check, Ir, Op, Type, Value, Values};

/// Where control goes from a terminator that has no successor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// Back to the caller. Once inlined, it gives way to the values that it returns.
    Returns,
    /// Never back to the caller, as from a trap. It is copied as it is.
    Diverges,
}

/// How a dialect takes part in inlining. The dialect names a unit struct that has this trait: `inliner = ToyInliner`.
///
/// A dialect that names none behaves as the default methods do.
pub trait Inliner: Sync {
    /// Whether `op`, an op of this dialect in a function's body, may be copied to where `call` stands.
    ///
    /// # Errors
    /// The reason why not, which `--explain-patterns` shows.
    fn may_inline(&self, _op: Op, _call: Op, _ir: &Ir) -> Check {
        Ok(())
    }

    /// Builds `value` as a value of type `ty`, where an argument or a result of a call of this dialect has another
    /// type than the callee's. With `None`, the call stays.
    fn cast(&self, _b: &mut Builder<'_>, _value: Value, _ty: Type) -> Option<Value> {
        None
    }

    /// Builds what the body of `callee`, a function of this dialect, gets as argument `index` in place of `value`. That
    /// may be a copy, if the argument is passed by value. `b` points before the call.
    fn argument(&self, _b: &mut Builder<'_>, _callee: Op, _index: usize, value: Value) -> Value {
        value
    }

    /// Adjusts the ops that take the place of `call`, whose callee is of this dialect. They are in order, and the ops
    /// inside them are not listed. The call is erased afterwards.
    fn adopt(&self, _ir: &mut Ir, _call: Op, _ops: &[Op]) {}

    /// Whether [`adopt`](Self::adopt) moves all stack memory of `callee` to where it is allocated only once. If not, a
    /// callee that has some is not inlined in a loop or a recursion.
    fn hoists_stack(&self, _callee: Op, _call: Op, _ir: &Ir) -> bool {
        false
    }

    /// Where a terminator of this dialect that has no successor goes. With `None`, its function is not inlined.
    fn exit(&self, terminator: Op, ir: &Ir) -> Option<Exit> {
        ir.schema(terminator).has(Traits::RETURN_LIKE).then_some(Exit::Returns)
    }

    /// The values that the copy of a terminator returns. `b` points before it, and it is erased afterwards.
    fn returned(&self, terminator: Op, b: &mut Builder<'_>) -> Values {
        b.operands(terminator)
    }

    /// Builds a branch in a function of this dialect, for a callee of several blocks. With `None`, it is a `cf.br`.
    fn branch(&self, _b: &mut Builder<'_>, _target: Block, _values: &[Value]) -> Option<Op> {
        None
    }
}

struct ByTraits;

impl Inliner for ByTraits {}

/// # Inlining
impl Ir {
    /// The [`Inliner`] of the dialect of `op`.
    #[track_caller]
    pub fn inliner(&self, op: impl Into<Op>) -> &'static dyn Inliner {
        self.schema(op).dialect.and_then(|dialect| dialect().inliner).unwrap_or(&ByTraits)
    }
}
