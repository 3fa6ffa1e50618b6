//! Which values may be dimensions and symbols.
//!
//! Each rule either settles a value or passes the question on to all of some others, so a worklist answers it in
//! linear time and without recursion. Long ways are remembered, since each op of a chain asks about all before it.

use std::collections::HashSet;

use ods_core::Speculation;
use ods_core::prelude::*;
use ods_core::schema::Traits;

use super::applied::operand_count;
use super::{Applied, ApplyOp, DelinearizeIndexOp, ForOp, LinearizeIndexOp, ParallelOp};
use crate::support::loops::LoopLike;

/// The region in which the symbols of an affine op stay the same: the body of the function around it, as a rule.
#[derive(Clone, Copy, Debug)]
pub struct Scope<'ir> {
    ir: &'ir Ir,
    region: Option<Region>,
    trusts_unregistered: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Dim,
    Symbol,
}

/// The values that must have their roles for one to have its own. `None` if it cannot.
type Conditions = Option<(Role, Values)>;

/// What is remembered about a value.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    region: Option<Region>,
    trusts_unregistered: bool,
    role: Role,
}

/// What is remembered about an op.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ToScope {
    trusts_unregistered: bool,
}

/// A question that takes up to this many steps is quicker to answer than to remember.
const FEW_STEPS: usize = 16;

const HOLDS: Conditions = Some((Role::Symbol, Values::new()));

impl<'ir> Scope<'ir> {
    /// The scope around `op`. Its answers hold whatever unregistered ops turn out to be.
    pub fn of(ir: &'ir Ir, op: impl Into<Op>) -> Self {
        Self::around(ir, op.into(), false)
    }

    /// The scope for verifying, where an unregistered op may be a scope itself, or pure.
    pub(super) fn lenient(ir: &'ir Ir, op: impl Into<Op>) -> Self {
        Self::around(ir, op.into(), true)
    }

    fn around(ir: &'ir Ir, op: Op, trusts_unregistered: bool) -> Self {
        let scope = Self { ir, region: None, trusts_unregistered };
        let outermost = ir.outermost_below(op, ToScope { trusts_unregistered }, |parent| scope.opens_scope(parent));
        Self { region: ir.parent_region(outermost), ..scope }
    }

    /// Whether `value` is the same in all iterations of the loops in the scope.
    pub fn is_symbol(self, value: Value) -> bool {
        self.has_role(value, Role::Symbol)
    }

    /// Whether `value` is an affine function of symbols and of the induction variables of affine loops.
    pub fn is_dim(self, value: Value) -> bool {
        self.has_role(value, Role::Dim)
    }

    /// Checks that the map has as many operands as it needs, and that each can have its role.
    pub(super) fn verify(self, applied: &Applied) -> Check {
        operand_count(applied)?;
        if let Some(place) = applied.dims().iter().position(|&value| !self.is_dim(value)) {
            bail!("has a dimension d{place} that is not an affine function of induction variables and symbols");
        }
        if let Some(place) = applied.symbols().iter().position(|&value| !self.is_symbol(value)) {
            bail!("has a symbol s{place} that may change within its affine scope");
        }
        Ok(())
    }

    fn has_role(self, value: Value, role: Role) -> bool {
        let mut pending = List::<(Value, Role)>::from([(value, role)]);
        for _ in 0..FEW_STEPS {
            let Some((value, role)) = pending.pop() else { return true };
            let Some((role, others)) = self.conditions(value, role) else { return false };
            pending.extend(others.into_iter().map(|other| (other, role)));
        }
        self.has_role_by_memory(value, role)
    }

    /// A search in depth, which remembers the answer for each value as it leaves it.
    fn has_role_by_memory(self, value: Value, role: Role) -> bool {
        let mut pending = vec![(value, role, false)];
        let mut entered = HashSet::new();
        let mut holds = true;
        let mut has_met_cycle = false;
        while let Some((value, role, is_leaving)) = pending.pop() {
            let question = Question { region: self.region, trusts_unregistered: self.trusts_unregistered, role };
            if is_leaving {
                // In a cycle a value may rest on one that is still open, so only a failure is sure.
                if !holds || !has_met_cycle {
                    self.ir.remember(value, question, holds);
                }
            } else if !holds {
                // All that is left to do is to leave the values that rest on the one that failed.
            } else if let Some(known) = self.ir.recall(value, question) {
                holds = known;
            } else if entered.insert((value, role)) {
                pending.push((value, role, true));
                match self.conditions(value, role) {
                    Some((role, others)) => pending.extend(others.into_iter().map(|other| (other, role, false))),
                    None => holds = false,
                }
            } else {
                has_met_cycle = true;
            }
        }
        holds
    }

    fn conditions(self, value: Value, role: Role) -> Conditions {
        let ir = self.ir;
        if !ir.type_of(value).is_index() {
            return None;
        }
        let encloses_scope = |home| self.region.is_some_and(|region| ir.contains(home, region));
        if ir.parent_region(value).is_none_or(encloses_scope) {
            return HOLDS;
        }
        let Some(op) = ir.defining_op(value) else {
            return HOLDS.filter(|_| role == Role::Dim && is_induction_variable(ir, value));
        };
        if let Some((shaped, dim)) = sizes::asked_by(ir, op) {
            if ir.parent_region(shaped).is_some_and(|home| self.is_scope(home)) {
                return HOLDS;
            }
            return Some((Role::Symbol, sizes::given_to(ir, shaped, dim)?.as_dynamic().into()));
        }
        if ir.is::<ApplyOp>(op) || ir.is::<DelinearizeIndexOp>(op) || ir.is::<LinearizeIndexOp>(op) {
            return Some((role, ir.operands(op)));
        }
        let is_pure = ir.schema(op).has(Traits::CONSTANT_LIKE) || self.is_pure_to_mlir(op) || self.may_be_anything(op);
        is_pure.then(|| (Role::Symbol, ir.operands(op)))
    }

    /// MLIR lets an op give a symbol if it calls that op pure, as it does some that can trap.
    fn is_pure_to_mlir(self, op: Op) -> bool {
        let ir = self.ir;
        let is_allowed = |op: Op| {
            // Which loops MLIR calls speculatable gets the benefit of the doubt.
            let may_be_loop = self.trusts_unregistered && ir.region_count(op) > 0;
            ir.schema(op).has(Traits::SPECULATABLE)
                || ir.interface::<dyn Speculation>(op).is_some_and(|it| may_be_loop || it.is_speculatable(ir))
        };
        ir.is_pure(op) || ir.is_effect_free(op) && is_allowed(op) && ir.descendants(op).all(is_allowed)
    }

    fn is_scope(self, region: Region) -> bool {
        self.ir.parent_op(region).is_some_and(|op| self.opens_scope(op))
    }

    fn opens_scope(self, op: Op) -> bool {
        self.ir.schema(op).has(Traits::AFFINE_SCOPE) || self.may_be_anything(op)
    }

    fn may_be_anything(self, op: Op) -> bool {
        self.trusts_unregistered && !self.ir.schema(op).registered
    }
}

fn is_induction_variable(ir: &Ir, argument: Value) -> bool {
    ir.parent_op(argument).is_some_and(|op| {
        ir.is::<ParallelOp>(op) || ir.cast::<ForOp>(op).is_some_and(|it| it.induction_variables(ir).contains(&argument))
    })
}

/// The ops of other dialects that ask for sizes and give them.
#[allow(unused_variables, reason = "without their features there are none")]
mod sizes {
    use ods_core::prelude::*;

    use crate::support::mixed::Mixed;

    /// The shaped value and the dimension that `op` gives the size of.
    pub fn asked_by(ir: &Ir, op: Op) -> Option<(Value, Value)> {
        #[cfg(feature = "memref")]
        if let Some(dim) = ir.cast::<crate::memref::DimOp>(op) {
            return Some((dim.source(ir), dim.index(ir)));
        }
        #[cfg(feature = "tensor")]
        if let Some(dim) = ir.cast::<crate::tensor::DimOp>(op) {
            return Some((dim.source(ir), dim.index(ir)));
        }
        None
    }

    /// The size that the allocation or the view `memref` was given for a dimension.
    #[cfg(feature = "memref")]
    pub fn given_to(ir: &Ir, mut memref: Value, dim: Value) -> Option<Mixed> {
        use crate::memref::{AllocOp, CastOp, SubViewOp, ViewOp};

        let mut seen = std::collections::HashSet::new();
        while let Some(cast) = ir.defined_by::<CastOp>(memref) {
            memref = Some(cast.source(ir)).filter(|&source| ir.type_of(source).is_ranked() && seen.insert(source))?;
        }
        let op = ir.defining_op(memref)?;
        let of_subview = |it: SubViewOp| Some(it.slice(ir).kept_sizes(&it.dropped_dims(ir)?));
        let sizes = (ir.cast::<AllocOp>(op).map(|it| it.mixed_sizes(ir)))
            .or_else(|| ir.cast::<ViewOp>(op).map(|it| it.mixed_sizes(ir)))
            .or_else(|| of_subview(ir.cast(op)?))?;
        sizes.get(usize::try_from(Mixed::from(dim).constant(ir)?).ok()?).copied()
    }

    #[cfg(not(feature = "memref"))]
    pub fn given_to(ir: &Ir, memref: Value, dim: Value) -> Option<Mixed> {
        None
    }
}
