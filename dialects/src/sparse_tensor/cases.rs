//! Builders of the ops that tell a kernel what to do where entries are stored, and where they are not.

use std::fmt;

use ods_core::prelude::*;
use ods_core::{Bodies, BodyResult, Built};

use super::{BinaryOp, ReduceOp, SelectOp, UnaryOp, yield_};
use crate::control::terminator_operands;

/// Gives a region a block that yields what `body` returns.
#[track_caller]
pub(super) fn fill<T: Into<Values>, R: BodyResult<T>>(
    b: &mut Builder<'_>,
    bodies: &Bodies<R::Error>,
    region: Region,
    arguments: impl Into<Types>,
    body: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
) {
    b.build_block(region, arguments, |b, arguments| {
        bodies.fill(b, |b| body(b, arguments), |b, values: T| yield_(b, values.into()));
    });
}

type Body<'a> = Box<dyn FnOnce(&mut Builder<'_>, &[Value]) -> Value + 'a>;

/// What is stored in one case.
#[derive(Default)]
enum Case<'a> {
    #[default]
    Nothing,
    Identity,
    Computed(Body<'a>),
}

impl<'a> Case<'a> {
    fn computed(body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value + 'a) -> Self {
        Self::Computed(Box::new(body))
    }

    fn is_identity(&self) -> bool {
        matches!(self, Self::Identity)
    }

    /// Fills the case's region if it needs one, and gives the type that it stores.
    #[track_caller]
    fn build(self, b: &mut Builder<'_>, region: Region, inputs: &[Type]) -> Option<Type> {
        match self {
            Self::Nothing => None,
            Self::Identity => inputs.first().copied(),
            Self::Computed(body) => {
                fill::<Value, _>(b, &Bodies::new(b), region, inputs, body);
                b.types_of(&terminator_operands(b, region)).pop()
            }
        }
    }
}

impl fmt::Debug for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nothing => "Nothing",
            Self::Identity => "Identity",
            Self::Computed(_) => "Computed",
        })
    }
}

/// What [`binary`] stores. In a case that is not set, it stores nothing.
#[derive(Debug, Default)]
#[must_use]
pub struct BinaryCases<'a> {
    overlap: Case<'a>,
    left: Case<'a>,
    right: Case<'a>,
}

impl<'a> BinaryCases<'a> {
    /// No case is set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Where both operands have an entry, stores what `body` makes of the two.
    pub fn overlap(self, body: impl FnOnce(&mut Builder<'_>, Value, Value) -> Value + 'a) -> Self {
        Self { overlap: Case::computed(|b, args| body(b, args[0], args[1])), ..self }
    }

    /// Where only the first operand has an entry, stores what `body` makes of it.
    pub fn left(self, body: impl FnOnce(&mut Builder<'_>, Value) -> Value + 'a) -> Self {
        Self { left: Case::computed(|b, args| body(b, args[0])), ..self }
    }

    /// Where only the second operand has an entry, stores what `body` makes of it.
    pub fn right(self, body: impl FnOnce(&mut Builder<'_>, Value) -> Value + 'a) -> Self {
        Self { right: Case::computed(|b, args| body(b, args[0])), ..self }
    }

    /// Where only the first operand has an entry, stores that.
    pub fn left_identity(self) -> Self {
        Self { left: Case::Identity, ..self }
    }

    /// Where only the second operand has an entry, stores that.
    pub fn right_identity(self) -> Self {
        Self { right: Case::Identity, ..self }
    }
}

/// Combines two entries, of which one may be missing. The result has the type that the cases store.
///
/// ```
/// # use ods_core::prelude::*;
/// # use ods_dialects::{arith, sparse_tensor::{self, BinaryCases}};
/// # let mut ir = Ir::new();
/// # let b = &mut Builder::new(&mut ir);
/// # let (x, y) = (arith::constant(b, 1.0_f64), arith::constant(b, 2.0_f64));
/// let cases = BinaryCases::new()
///     .overlap(|b, x, y| arith::subf(b, x, y))
///     .left_identity()
///     .right(|b, y| arith::negf(b, y));
/// let difference = sparse_tensor::binary(b, x, y, cases);
/// assert_eq!(b.type_of(difference), Type::F64);
/// ```
#[track_caller]
pub fn binary(b: &mut Builder<'_>, x: impl Into<Value>, y: impl Into<Value>, cases: BinaryCases<'_>) -> Value {
    let (x, y): (Value, Value) = (x.into(), y.into());
    let (x_type, y_type, BinaryCases { overlap, left, right }) = (b.type_of(x), b.type_of(y), cases);
    let op = BinaryOp::builder(x_type, x, y).left_identity(left.is_identity()).right_identity(right.is_identity());
    let op = op.build(b);
    let overlap = overlap.build(b, op.overlap_region(b), &[x_type, y_type]);
    let left = left.build(b, op.left_region(b), &[x_type]);
    let right = right.build(b, op.right_region(b), &[y_type]);
    b.set_type(op, overlap.or(left).or(right).unwrap_or(x_type));
    op.output(b)
}

/// What [`unary`] stores. In a case that is not set, it stores nothing.
#[derive(Debug, Default)]
#[must_use]
pub struct UnaryCases<'a> {
    present: Case<'a>,
    absent: Case<'a>,
}

impl<'a> UnaryCases<'a> {
    /// No case is set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Where the operand has an entry, stores what `body` makes of it.
    pub fn present(self, body: impl FnOnce(&mut Builder<'_>, Value) -> Value + 'a) -> Self {
        Self { present: Case::computed(|b, args| body(b, args[0])), ..self }
    }

    /// Where it has none, stores what `body` gives: a constant, or a value from outside the kernel.
    pub fn absent(self, body: impl FnOnce(&mut Builder<'_>) -> Value + 'a) -> Self {
        Self { absent: Case::computed(|b, _| body(b)), ..self }
    }
}

/// Maps an entry that may be missing. The result has the type that the cases store.
#[track_caller]
pub fn unary(b: &mut Builder<'_>, x: impl Into<Value>, cases: UnaryCases<'_>) -> Value {
    let x: Value = x.into();
    let x_type = b.type_of(x);
    let op = UnaryOp::builder(x_type, x).build(b);
    let present = cases.present.build(b, op.present_region(b), &[x_type]);
    let absent = cases.absent.build(b, op.absent_region(b), &[]);
    b.set_type(op, present.or(absent).unwrap_or(x_type));
    op.output(b)
}

/// One step of a reduction over stored entries, which starts from `identity`. `combine` gets `x` and `y`.
#[track_caller]
pub fn reduce<R: BodyResult<Value>>(
    b: &mut Builder<'_>,
    x: impl Into<Value>,
    y: impl Into<Value>,
    identity: impl Into<Value>,
    combine: impl FnOnce(&mut Builder<'_>, Value, Value) -> R,
) -> Built<R, Value, Value> {
    let (bodies, op) = (Bodies::new(b), ReduceOp::builder(x, y, identity).build(b));
    fill(b, &bodies, op.region(b), [b.type_of(op.x(b)); 2], |b, args| combine(b, args[0], args[1]));
    bodies.finish(b, op, |b| op.output(b))
}

/// Keeps a stored entry if `condition` gives a true `i1` for it.
#[track_caller]
pub fn select<R: BodyResult<Value>>(
    b: &mut Builder<'_>,
    x: impl Into<Value>,
    condition: impl FnOnce(&mut Builder<'_>, Value) -> R,
) -> Built<R, Value, Value> {
    let (bodies, op) = (Bodies::new(b), SelectOp::builder(x).build(b));
    fill(b, &bodies, op.region(b), [b.type_of(op.x(b))], |b, args| condition(b, args[0]));
    bodies.finish(b, op, |b| op.output(b))
}
