//! What an op is known to be without building anything: a constant, or a value that exists.
//!
//! Every identity holds for all operands, signed zeros, infinities and NaN among them, unless `fastmath` waives those.

use ods_core::prelude::*;
use ods_core::schema::{Fold, Folded, Traits};
use ods_core::{BigInt, DenseElementsAttr, IntegerAttr};

use super::*;
use crate::compute::{self, integer::width_of};
use crate::ub::PoisonOp;
use Term::*;

/// An operand or the result in an identity.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Term {
    /// Any value, but the same wherever it stands.
    X,
    Zero,
    One,
    AllOnes,
    SignedMin,
    SignedMax,
    NegativeZero,
    Infinity,
    NegativeInfinity,
    NaN,
}

impl Term {
    fn scalar(self, ty: Type) -> Option<Attr> {
        if ty.is_float() {
            let number = match self {
                Zero => 0.0,
                One => 1.0,
                NegativeZero => -0.0,
                Infinity => f64::INFINITY,
                NegativeInfinity => f64::NEG_INFINITY,
                _ => return None,
            };
            // Some formats have no infinity, or no zero.
            return Some(Attr::float(ty, number)).filter(|attr| attr.as_f64() == Some(number));
        }
        let sign_bit = || BigInt::from(1) << width_of(ty).saturating_sub(1);
        match self {
            _ if !ty.is_integer_or_index() => None,
            Zero => Some(Attr::int(ty, 0)),
            One => Some(Attr::int(ty, 1)),
            AllOnes => Some(Attr::int(ty, -1)),
            SignedMin => Some(IntegerAttr::from_big(ty, sign_bit()).into()),
            SignedMax => Some(IntegerAttr::from_big(ty, sign_bit() - 1).into()),
            _ => None,
        }
    }

    /// This constant, or a splat of it. A tensor with an encoding is stored in a way that a constant is not.
    pub(super) fn constant(self, ty: Type) -> Option<Attr> {
        let scalar = self.scalar(ty.element_or_self()).filter(|_| ty.encoding().is_none())?;
        if ty.is_shaped() { DenseElementsAttr::splat(ty, scalar).ok().map(Attr::from) } else { Some(scalar) }
    }

    /// Whether `value` is this constant, or a splat of it.
    pub(super) fn matches(self, ir: &Ir, value: Value) -> bool {
        let scalar = match ir.constant(value) {
            Some(Attr::DenseElements(elements)) => elements.splat_value(),
            other => other,
        };
        scalar.is_some_and(|scalar| match self {
            NaN => scalar.as_f64().is_some_and(f64::is_nan),
            _ => Some(scalar) == self.scalar(ir.type_of(value).element_or_self()),
        })
    }
}

/// The results of an op whose operands are all constants, or one of which is poison.
pub(crate) fn constants(op: Op, ir: &Ir) -> Fold {
    match ir.operands(op).into_iter().find_map(|operand| ir.defined_by::<PoisonOp>(operand)) {
        Some(poison) => Some(ir.results(op).iter().map(|_| poison.value(ir).into()).collect()),
        None => compute::fold(op, ir),
    }
}

/// Folds an op of one result by its [`constants`], or else to what `otherwise` finds.
pub(crate) fn constants_or<F: Into<Folded>>(op: impl Into<Op>, ir: &Ir, otherwise: impl FnOnce() -> Option<F>) -> Fold {
    constants(op.into(), ir).or_else(|| Some([otherwise()?.into()].into_iter().collect()))
}

/// The `lhs` and `rhs` of a binary op on integers or floats.
pub(crate) fn sides(op: Op, ir: &Ir) -> Option<[Value; 2]> {
    let of_integers = ir.cast::<IntBinaryOp>(op).map(|op| [op.lhs(ir), op.rhs(ir)]);
    of_integers.or_else(|| ir.cast::<FloatBinaryOp>(op).map(|op| [op.lhs(ir), op.rhs(ir)]))
}

/// The right side of the first identity whose operands `op` has, in either order if it is commutative.
fn by_identities(op: Op, ir: &Ir, identities: &[([Term; 2], Term)]) -> Option<Folded> {
    let [lhs, rhs] = sides(op, ir)?;
    let orders = [[lhs, rhs], [rhs, lhs]];
    let orders = &orders[..if ir.schema(op).has(Traits::COMMUTATIVE) { 2 } else { 1 }];
    identities.iter().find_map(|&(terms, result)| {
        let x = orders.iter().find_map(|values: &[Value; 2]| {
            let x = values[usize::from(terms[0] != X)];
            let fits = |(term, &value): (Term, _)| if term == X { value == x } else { term.matches(ir, value) };
            terms.into_iter().zip(values).all(fits).then_some(x)
        })?;
        if result == X { Some(x.into()) } else { result.constant(ir.type_of(x)).map(Folded::Attr) }
    })
}

/// Defines the folder of each binary op from its identities. Some may need `fastmath` flags.
macro_rules! identities {
    ($($name:ident: $(($lhs:ident, $rhs:ident) => $result:ident),+
        $(, if $($flag:ident)&+ { $(($a:ident, $b:ident) => $c:ident),+ })*;)*) => {$(
        pub(super) fn $name(op: Op, ir: &Ir) -> Fold {
            constants_or(op, ir, || {
                by_identities(op, ir, &[$(([$lhs, $rhs], $result)),+])
                $(.or_else(|| {
                    let flags = ir.cast::<FloatBinaryOp>(op)?.fastmath(ir);
                    ($(flags.contains(FastMath::$flag))&&+).then(|| by_identities(op, ir, &[$(([$a, $b], $c)),+]))?
                }))*
            })
        }
    )*};
}

identities! {
    addi: (X, Zero) => X;
    subi: (X, Zero) => X, (X, X) => Zero;
    muli: (X, One) => X, (X, Zero) => Zero;
    shift: (X, Zero) => X, (Zero, X) => Zero;
    quotient: (X, One) => X;
    remainder: (X, One) => Zero;
    andi: (X, X) => X, (X, AllOnes) => X, (X, Zero) => Zero;
    ori: (X, X) => X, (X, Zero) => X, (X, AllOnes) => AllOnes;
    xori: (X, Zero) => X, (X, X) => Zero;
    maxsi: (X, X) => X, (X, SignedMin) => X, (X, SignedMax) => SignedMax;
    minsi: (X, X) => X, (X, SignedMax) => X, (X, SignedMin) => SignedMin;
    maxui: (X, X) => X, (X, Zero) => X, (X, AllOnes) => AllOnes;
    minui: (X, X) => X, (X, AllOnes) => X, (X, Zero) => Zero;

    addf: (X, NegativeZero) => X, if Nsz { (X, Zero) => X };
    subf: (X, Zero) => X, if Nsz { (X, NegativeZero) => X };
    mulf: (X, One) => X, if Nnan & Nsz { (X, Zero) => Zero, (X, NegativeZero) => Zero };
    divf: (X, One) => X;
    maximumf: (X, X) => X, (X, NegativeInfinity) => X;
    minimumf: (X, X) => X, (X, Infinity) => X;
    extremum_of_numbers: (X, X) => X, (X, NaN) => X;
}

pub(super) fn negf(op: NegFOp, ir: &Ir) -> Fold {
    constants_or(op, ir, || Some(ir.defined_by::<NegFOp>(op.operand(ir))?.operand(ir)))
}

pub(super) fn bitcast(op: BitcastOp, ir: &Ir) -> Fold {
    constants_or(op, ir, || Some(op.in_(ir)))
}

pub(super) fn cmpi(op: CmpIOp, ir: &Ir) -> Fold {
    use CmpIPredicate::*;
    let holds_for_equals = matches!(op.predicate(ir), Eq | Sle | Sge | Ule | Uge);
    constants_or(op, ir, || (op.lhs(ir) == op.rhs(ir)).then(|| truth(holds_for_equals, ir.type_of(op)))?)
}

pub(super) fn cmpf(op: CmpFOp, ir: &Ir) -> Fold {
    use CmpFPredicate::*;
    constants_or(op, ir, || {
        let predicate = op.predicate(ir);
        let is_settled =
            matches!(predicate, False | True) || NaN.matches(ir, op.lhs(ir)) || NaN.matches(ir, op.rhs(ir));
        is_settled
            .then(|| truth(matches!(predicate, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True), ir.type_of(op)))?
    })
}

fn truth(holds: bool, ty: Type) -> Option<Attr> {
    if holds { One } else { Zero }.constant(ty)
}

/// Poison on the side that is not chosen does no harm, so the other side may always be chosen.
pub(super) fn select(op: SelectOp, ir: &Ir) -> Fold {
    let (condition, yes, no) = (op.condition(ir), op.true_value(ir), op.false_value(ir));
    let is_poison = |value| ir.defined_by::<PoisonOp>(value).is_some();
    let compares_sides = |predicate| {
        ir.defined_by::<CmpIOp>(condition).is_some_and(|it| {
            it.predicate(ir) == predicate && [[yes, no], [no, yes]].contains(&[it.lhs(ir), it.rhs(ir)])
        })
    };
    let chosen = if One.matches(ir, condition) {
        yes
    } else if Zero.matches(ir, condition) || yes == no || is_poison(yes) || compares_sides(CmpIPredicate::Eq) {
        no
    } else if is_poison(no) || compares_sides(CmpIPredicate::Ne) {
        yes
    } else if ir.type_of(condition) == ir.type_of(op) && One.matches(ir, yes) && Zero.matches(ir, no) {
        condition
    } else {
        return compute::fold(op.into(), ir);
    };
    Some([chosen.into()].into_iter().collect())
}

/// [`constants`] for a function that is computed in `f64`, which is not precise enough for wider floats.
#[cfg(any(feature = "math", feature = "complex"))]
pub(crate) fn approximated(op: Op, ir: &Ir) -> Fold {
    let is_narrow = |ty: Type| width_of(ty.complex_part().unwrap_or(ty.element_or_self())) <= 64;
    ir.result_types(op).into_iter().all(is_narrow).then(|| constants(op, ir))?
}
