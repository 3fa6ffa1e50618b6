//! Branches between the blocks of a region.

mod arguments;
#[cfg(any(feature = "linalg", feature = "sparse_tensor"))]
pub(crate) mod refused;
mod simplify;
pub(crate) mod splice;
mod switch;

use ods_core::prelude::*;
use ods_core::{Choosing, Way};

use arguments::drop_needless_arguments;
use simplify::{drop_true_assertion, merge_blocks, select_operands, skip_empty_blocks, take_known_branch};
pub use splice::{check_may_branch, continuation};
pub use switch::*;

/// Branches between the blocks of a region.
#[derive(Dialect, Clone, Copy, Debug)]
#[dialect(ops(Assert, Branch, CondBranch, Switch), depends(crate::arith::ArithDialect))]
pub struct CfDialect;

/// Stops the program with a message, unless a condition holds.
#[derive(Op, Clone, Debug)]
#[op(dialect = CfDialect, effects(write), format = "$arg `,` $msg attr-dict")]
#[op(canonicalize = [drop_true_assertion])]
#[non_exhaustive]
pub struct Assert {
    /// The condition.
    #[operand(i1)]
    pub arg: Value,
    /// The message.
    #[attr]
    pub msg: String,
}

/// Goes to a block.
#[derive(Op, Clone, Debug)]
#[op(dialect = CfDialect, name = "br", traits(pure, terminator))]
#[op(format = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict")]
#[op(canonicalize = [merge_blocks, skip_empty_blocks, drop_needless_arguments])]
#[non_exhaustive]
pub struct Branch {
    /// The block's arguments.
    #[operand(name = "destOperands")]
    pub dest_operands: Vec<Value>,
    /// The block.
    #[successor(args(destOperands))]
    pub dest: Block,
}

/// Goes to one of two blocks.
#[derive(Op, Clone, Debug)]
#[op(dialect = CfDialect, name = "cond_br", traits(pure, terminator), interfaces(Choosing), verify = verify_weights)]
#[op(format = "$condition (`weights` `(` $branch_weights^ `)`)? `,`
               $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
               $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict")]
#[op(canonicalize = [take_known_branch, skip_empty_blocks, select_operands, drop_needless_arguments])]
#[non_exhaustive]
pub struct CondBranch {
    /// Which block to go to.
    #[operand(i1)]
    pub condition: Value,
    /// The arguments of the first block.
    #[operand(name = "trueDestOperands")]
    pub true_dest_operands: Vec<Value>,
    /// The arguments of the second block.
    #[operand(name = "falseDestOperands")]
    pub false_dest_operands: Vec<Value>,
    /// How likely each block is.
    #[attr]
    pub branch_weights: Option<Vec<i32>>,
    /// The block for when the condition holds.
    #[successor(name = "trueDest", args(trueDestOperands))]
    pub true_dest: Block,
    /// The block for when it does not.
    #[successor(name = "falseDest", args(falseDestOperands))]
    pub false_dest: Block,
}

impl Choosing for CondBranchOp {
    fn choose(&self, ir: &Ir) -> Option<Way> {
        let holds = ir.constant(self.condition(ir))?.as_bool()?;
        Some(Way::Successor(if holds { 0 } else { 1 }))
    }
}

fn verify_weights(op: CondBranchOp, ir: &Ir) -> Check {
    let Some(weights) = op.branch_weights(ir).filter(|weights| !weights.is_empty()) else { return Ok(()) };
    ensure!(weights.len() == 2, "should have a weight for each of its 2 successors, but has {}", weights.len());
    ensure!(weights != [0, 0], "should have a weight that is not zero");
    Ok(())
}
