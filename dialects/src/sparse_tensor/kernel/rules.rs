//! Where the result of each op is present, from where its operands are.

use ods_core::prelude::*;

use super::{Logic, is_number};
use crate::arith::{self, CmpFPredicate, CmpIPredicate};
use crate::sparse_tensor::{BinaryOp, ReduceOp, SelectOp, UnaryOp};
use crate::{complex, linalg, math};

/// Whether an op is any of these.
macro_rules! is_any {
    ($ir:ident, $op:ident, $($dialect:ident::{$($handle:ident),*}),*) => {
        $($($ir.is::<$dialect::$handle>($op))||*)||*
    };
}

/// Where the result of an op is present. `x`, `y` and `z` are its operands.
#[derive(Debug)]
pub enum Rule {
    /// Everywhere, since it need not be zero where its operands are: `exp(x)`.
    Always,
    /// Everywhere: it is the index of this loop.
    Index(usize),
    /// Where `x` is: `-x`, `x << y`.
    First,
    /// Where both are: `x * y`.
    Product,
    /// Where either is: `max(x, y)`.
    Either,
    /// Where either is. Without `y` it is `x`.
    Sum {
        /// The left term.
        x: Value,
        /// The right term.
        y: Value,
        /// Whether it is also `y` without `x`.
        commutes: bool,
    },
    /// Where `x` is, and where `y` is not, since `0 / 0` is not zero.
    Quotient,
    /// `x * y + z`
    MultiplyAdd,
    /// `x ? y : z`
    Choice,
    /// As its cases say, which are indexed by the presence of `x` and then of `y`.
    Cases(Box<[[Case; 2]; 2]>),
    /// Where this value is, and this block yields true for it.
    Filter(Value, Block),
}

/// What a `sparse_tensor` op gives when some of its operands are present.
#[derive(Debug, PartialEq)]
pub enum Case {
    /// It is absent.
    Nothing,
    /// It is this operand.
    Operand(Value),
    /// It is what the block yields for these arguments.
    Computed(Block, Values),
}

impl Case {
    /// The case that a region stands for. An empty region gives nothing, unless it is marked as the identity.
    fn of(ir: &Ir, region: Region, arguments: &[Value], is_identity: bool) -> Self {
        match ir.entry_block(region) {
            Some(block) => Self::Computed(block, arguments.into()),
            None if is_identity => Self::Operand(arguments[0]),
            None => Self::Nothing,
        }
    }
}

/// Whether it is one of the ops that tell a stored zero from an absent entry.
pub(super) fn asks_for_presence(ir: &Ir, op: Op) -> bool {
    ir.is::<BinaryOp>(op) || ir.is::<UnaryOp>(op) || ir.is::<ReduceOp>(op) || ir.is::<SelectOp>(op)
}

/// Whether `f(f(x, 0), 0)` is `f(x, 0)`, and likewise with the operands swapped.
pub(super) fn absorbs_zeros(ir: &Ir, op: Op) -> bool {
    is_extremum(ir, op) || is_product(ir, op)
}

fn is_extremum(ir: &Ir, op: Op) -> bool {
    is_any!(ir, op, arith::{MaximumFOp, MinimumFOp, MaxNumFOp, MinNumFOp, MaxSIOp, MinSIOp, MinUIOp})
}

fn is_product(ir: &Ir, op: Op) -> bool {
    is_any!(ir, op, arith::{MulFOp, MulIOp, AndIOp}, complex::{MulOp})
}

/// Whether the op gives zero if its first operand is zero.
fn keeps_zero(ir: &Ir, op: Op) -> bool {
    is_any!(ir, op,
        arith::{NegFOp, ExtFOp, TruncFOp, ExtSIOp, ExtUIOp, TruncIOp, SIToFPOp, UIToFPOp, FPToSIOp, FPToUIOp},
        arith::{IndexCastOp, IndexCastUIOp, BitcastOp, ShLIOp, ShRSIOp, ShRUIOp},
        math::{AbsFOp, AbsIOp, CeilOp, FloorOp, RoundOp, RoundEvenOp, TruncOp, CopySignOp, CtPopOp, IsNaNOp, IsInfOp},
        math::{SqrtOp, CbrtOp, ExpM1Op, Log1pOp, ErfOp, SinOp, SinhOp, AsinOp, AsinhOp, TanOp, TanhOp, AtanOp, AtanhOp},
        complex::{NegOp, AbsOp, ReOp, ImOp, ConjOp, SignOp, SqrtOp, Expm1Op, Log1pOp, SinOp, TanOp, TanhOp}
    )
}

/// Whether it is a comparison that fails for two zeros, as `<` and `!=` do.
fn is_false_for_zeros(ir: &Ir, op: Op) -> bool {
    use {CmpFPredicate as F, CmpIPredicate as I};
    let on_integers = |op: arith::CmpIOp| matches!(op.predicate(ir), I::Ne | I::Slt | I::Sgt | I::Ult | I::Ugt);
    let on_floats = |op: arith::CmpFOp| {
        matches!(op.predicate(ir), F::False | F::One | F::Olt | F::Ogt | F::Une | F::Ult | F::Ugt | F::Uno)
    };
    ir.cast(op).is_some_and(on_integers) || ir.cast(op).is_some_and(on_floats) || ir.is::<complex::NotEqualOp>(op)
}

impl Rule {
    /// `reads_output` says of a value whether it depends on the output's old element.
    pub(super) fn of(ir: &Ir, op: Op, reads_output: impl Fn(Value) -> bool) -> Result<Self, Diagnostic> {
        let gives_number = matches!(ir.result_types(op)[..], [ty] if is_number(ty));
        if !asks_for_presence(ir, op) {
            // Only a number has a zero that an absent result could read as.
            return Ok(if gives_number { Self::of_arithmetic(ir, op) } else { Self::Always });
        }
        ensure!(gives_number, "'{}' should give a signless integer, a float or a complex", ir.op_name(op));
        let case = |region, arguments: &[Value]| Case::of(ir, region, arguments, false);
        let [neither, right, left, both] = if let Some(op) = ir.cast::<BinaryOp>(op) {
            let (x, y) = (op.x(ir), op.y(ir));
            let left = Case::of(ir, op.left_region(ir), &[x], op.left_identity(ir));
            let right = Case::of(ir, op.right_region(ir), &[y], op.right_identity(ir));
            [Case::Nothing, right, left, case(op.overlap_region(ir), &[x, y])]
        } else if let Some(op) = ir.cast::<UnaryOp>(op) {
            // There is no `y`, so it is never present, and its two cases never arise.
            [case(op.absent_region(ir), &[]), Case::Nothing, case(op.present_region(ir), &[op.x(ir)]), Case::Nothing]
        } else if let Some(op) = ir.cast::<ReduceOp>(op) {
            let (x, y, identity, region) = (op.x(ir), op.y(ir), op.identity(ir), op.region(ir));
            // The side that reads the output is the total so far. An absent total is the identity, and an absent entry
            // leaves the total as it is.
            let (left, right) = match (reads_output(x), reads_output(y)) {
                (true, false) => (Case::Operand(x), case(region, &[identity, y])),
                (false, true) => (case(region, &[x, identity]), Case::Operand(y)),
                _ => (Case::Nothing, Case::Nothing),
            };
            [Case::Nothing, right, left, case(region, &[x, y])]
        } else {
            let filter = |op: SelectOp| Some(Self::Filter(op.x(ir), ir.entry_block(op.region(ir))?));
            return Ok(ir.cast(op).and_then(filter).ok_or("'sparse_tensor.select' has no body")?);
        };
        Ok(Self::Cases(Box::new([[neither, right], [left, both]])))
    }

    fn of_sum(ir: &Ir, op: Op) -> Option<Self> {
        let commutes = is_any!(ir, op, arith::{AddFOp, AddIOp, OrIOp, XOrIOp, MaxUIOp}, complex::{AddOp});
        let subtracts = is_any!(ir, op, arith::{SubFOp, SubIOp}, complex::{SubOp});
        let of_complex = ir.cast::<complex::BinaryOp>(op).map(|op| [op.lhs(ir), op.rhs(ir)]);
        let [x, y] = of_complex.or_else(|| arith::fold::sides(op, ir))?;
        (commutes || subtracts).then_some(Self::Sum { x, y, commutes })
    }

    /// The rule of an op that gives one number. One that is not known may give anything for zeros.
    fn of_arithmetic(ir: &Ir, op: Op) -> Self {
        if let Some(index) = ir.cast::<linalg::IndexOp>(op) {
            Self::Index(index.dim(ir) as usize)
        } else if let Some(sum) = Self::of_sum(ir, op) {
            sum
        } else if is_product(ir, op) {
            Self::Product
        } else if is_extremum(ir, op) || is_false_for_zeros(ir, op) || ir.is::<complex::CreateOp>(op) {
            Self::Either
        } else if keeps_zero(ir, op) {
            Self::First
        } else if is_any!(ir, op,
            arith::{DivFOp, DivSIOp, DivUIOp, CeilDivSIOp, CeilDivUIOp, FloorDivSIOp, RemFOp, RemSIOp, RemUIOp},
            complex::{DivOp}
        ) {
            Self::Quotient
        } else if ir.is::<math::FmaOp>(op) {
            Self::MultiplyAdd
        } else if ir.is::<arith::SelectOp>(op) {
            Self::Choice
        } else {
            Self::Always
        }
    }

    /// Whether a constant zero counts as absent, so that `max(x, 0)` is as sparse as `x`. A factor of zero is stored
    /// like any other, and the `sparse_tensor` ops see all constants as present.
    pub(super) fn ignores_zeros(&self) -> bool {
        !matches!(self, Self::Product | Self::Cases(_) | Self::Filter(..))
    }

    /// The presence of the result, but for the condition of a filter.
    pub(super) fn presence<L: Logic>(&self, logic: &mut L, [x, y, z]: [L::Bit; 3]) -> L::Bit {
        match self {
            Self::Always | Self::Index(_) => logic.known(true),
            Self::First | Self::Filter(..) => x,
            Self::Product => logic.and(x, y),
            Self::Either | Self::Sum { .. } => logic.or(x, y),
            Self::Quotient => {
                let divides_by_zero = logic.not(y);
                logic.or(x, divides_by_zero)
            }
            // An absent condition is false, so a choice then takes `z`, as `x * y + z` does.
            Self::MultiplyAdd | Self::Choice => {
                let both = logic.and(x, y);
                logic.or(both, z)
            }
            Self::Cases(cases) => {
                let [without_x, with_x] = cases.each_ref().map(|row| row.each_ref().map(|case| *case != Case::Nothing));
                by_table(logic, x, y, without_x, with_x)
            }
        }
    }
}

/// A function of two bits, from its values for a false and a true `y`. The terms are as wide as they can be, so that
/// partial knowledge decides as much as it can.
fn by_table<L: Logic>(logic: &mut L, x: L::Bit, y: L::Bit, without_x: [bool; 2], with_x: [bool; 2]) -> L::Bit {
    let (xs, ys, table) = ([logic.not(x), x], [logic.not(y), y], [without_x, with_x]);
    let mut terms = Vec::new();
    for i in 0..2 {
        // A whole row or a whole column of the table is a term of one bit.
        terms.extend((table[i][0] && table[i][1]).then_some(xs[i]));
        terms.extend((table[0][i] && table[1][i]).then_some(ys[i]));
        // An entry that is in neither needs both bits.
        for j in (0..2).filter(|&j| table[i][j] && !table[i][1 - j] && !table[1 - i][j]) {
            terms.push(logic.and(xs[i], ys[j]));
        }
    }
    logic.any(terms)
}
