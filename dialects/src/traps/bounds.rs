//! What is known of the value of an index.

use ods_core::prelude::*;

use crate::support::loops::LoopLike;
use crate::support::mixed::Mixed;

/// The interface of an op whose result is never negative.
pub(crate) trait GivesSize {}

/// The least and the greatest that an index can be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub least: i64,
    pub most: i64,
}

impl Bounds {
    const ANY: Self = Self { least: i64::MIN, most: i64::MAX };

    pub fn of(ir: &Ir, index: impl Into<Mixed>) -> Self {
        let index = index.into();
        let gives_size = |op| ir.interface::<dyn GivesSize>(op).is_some();
        match (index.constant(ir), index.as_dynamic()) {
            (Some(number), _) => Self { least: number, most: number },
            (_, Some(value)) if ir.defining_op(value).is_some_and(gives_size) => Self { least: 0, ..Self::ANY },
            (_, value) => value.and_then(|value| Self::of_counter(ir, value)).unwrap_or(Self::ANY),
        }
    }

    fn of_counter(ir: &Ir, value: Value) -> Option<Self> {
        ir.defining_op(value).is_none().then_some(())?;
        let loop_ = ir.interface::<dyn LoopLike>(ir.parent_op(value)?)?;
        let place = loop_.induction_variables(ir).iter().position(|&it| it == value)?;
        let range = loop_.ranges(ir)?.get(place).copied().filter(|range| !range.is_unsigned)?;
        let least = range.lower.constant(ir).unwrap_or(i64::MIN);
        Some(Self { least, most: range.upper.constant(ir).unwrap_or(i64::MAX).saturating_sub(1).max(least) })
    }

    /// Those of an affine expression, or `None` if it could overflow or have a divisor that is not positive.
    #[cfg(any(feature = "affine", feature = "linalg"))]
    pub fn of_expr(expr: &AffineExpr, dims: &[Self], symbols: &[Self]) -> Option<Self> {
        use ods_core::AffineKind;

        // The operands of each operation are done before it, and a deep expression takes no stack.
        let (mut pending, mut done) = (vec![(expr, false)], Vec::new());
        while let Some((expr, has_operands)) = pending.pop() {
            match expr.kind() {
                AffineKind::Dim(position) => done.push(*dims.get(position)?),
                AffineKind::Symbol(position) => done.push(*symbols.get(position)?),
                AffineKind::Constant(number) => done.push(Self { least: number, most: number }),
                AffineKind::Binary(operator, ..) if has_operands => {
                    let (rhs, lhs) = (done.pop()?, done.pop()?);
                    done.push(lhs.combined(operator, rhs)?);
                }
                AffineKind::Binary(_, lhs, rhs) => pending.extend([(expr, true), (rhs, false), (lhs, false)]),
            }
        }
        done.pop()
    }

    /// Each operation but `mod` is monotone in each operand, so its extremes are at the corners.
    #[cfg(any(feature = "affine", feature = "linalg"))]
    fn combined(self, operator: ods_core::AffineOperator, rhs: Self) -> Option<Self> {
        use ods_core::AffineOperator;

        let apply: fn(i64, i64) -> Option<i64> = match operator {
            AffineOperator::Add => i64::checked_add,
            AffineOperator::Mul => i64::checked_mul,
            _ if rhs.least <= 0 => return None,
            AffineOperator::Mod => return Some(Self { least: 0, most: rhs.most - 1 }),
            AffineOperator::FloorDiv => i64::checked_div_euclid,
            AffineOperator::CeilDiv => |x, y| Some(x.div_euclid(y) + i64::from(x % y != 0)),
        };
        let (low, high) = (self.least, self.most);
        let corners = [apply(low, rhs.least)?, apply(low, rhs.most)?, apply(high, rhs.least)?, apply(high, rhs.most)?];
        Some(Self { least: corners.into_iter().min()?, most: corners.into_iter().max()? })
    }

    /// Whether it is an index into a dimension of this size, which may be [`DYNAMIC`].
    #[cfg(any(feature = "memref", feature = "tensor", feature = "vector"))]
    pub fn is_below(self, size: i64) -> bool {
        self.least >= 0 && self.most < size
    }

    /// Whether each place of a run of `length` that starts here is in a dimension of this size.
    #[cfg(any(feature = "memref", feature = "tensor", feature = "vector"))]
    pub fn has_room(self, length: i64, size: i64) -> bool {
        self.is_below(size) && length <= size - self.most
    }
}
