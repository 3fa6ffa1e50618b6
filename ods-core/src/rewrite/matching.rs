//! What the code from `rewrite!` and `build!` calls.

#![allow(missing_docs)]

use crate::schema::Traits;
use crate::typed::numbers::Number;
use crate::{Attr, Builder, Diagnostic, Ir, OneResult, Op, OpHandle, Rewrite, Value, Values, ensure};

/// The operands as they are and, if the op is commutative, the other way round.
#[inline]
pub fn operand_orders<const N: usize>(ir: &Ir, op: Op) -> impl Iterator<Item = [Value; N]> + use<N> {
    let given: [Value; N] = std::array::from_fn(|index| ir.operand(op, index));
    let mut swapped = given;
    swapped.reverse();
    [given, swapped].into_iter().take(if N == 2 && ir.schema(op).has(Traits::COMMUTATIVE) { 2 } else { 1 })
}

pub fn mismatch() -> Diagnostic {
    Diagnostic::saying("it does not match".into())
}

/// Whether a result field holds just this value or, with a place, holds it there.
pub fn is_picked(field: impl Into<Values>, place: Option<usize>, value: Value) -> bool {
    let field = field.into();
    place.map_or(field[..] == [value], |place| field.get(place) == Some(&value))
}

/// What the short form of an op with results returns.
#[diagnostic::on_unimplemented(message = "`{Self}` has no result to pick")]
pub trait Results {
    fn first(&self) -> Option<Value>;
}

impl Results for Value {
    fn first(&self) -> Option<Value> {
        Some(*self)
    }
}

impl Results for Option<Value> {
    fn first(&self) -> Option<Value> {
        *self
    }
}

impl Results for Values {
    fn first(&self) -> Option<Value> {
        self[..].first().copied()
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Results, $($rest: Results),*> Results for ($first, $($rest),*) {
            #[allow(non_snake_case)]
            fn first(&self) -> Option<Value> {
                let ($first, $($rest),*) = self;
                $first.first()$(.or_else(|| $rest.first()))*
            }
        }
        tuples!($($rest)*);
    };
}
tuples!(A B C D E F G H I J K L);

/// The op that a short form has built.
#[track_caller]
pub fn built_op<H: OpHandle>(ir: &Ir, results: &impl Results) -> H {
    results.first().and_then(|value| ir.defined_by(value)).expect("the function should give the results of its op")
}

pub fn is_number(ir: &Ir, value: Value, number: Number) -> bool {
    let scalar = ir.constant(value).and_then(|attr| match attr {
        Attr::DenseElements(elements) => elements.splat_value(),
        scalar => Some(scalar),
    });
    scalar.is_some_and(|scalar| Some(scalar) == number.attr(ir.type_of(value).element_or_self()))
}

/// The constant of the type of the op's result.
pub fn number(b: &mut Builder<'_>, op: impl OneResult, number: Number) -> Result<Value, Diagnostic> {
    let ty = b.type_of(op);
    let scalar = number.attr(ty.element_or_self()).ok_or_else(|| format!("{ty} cannot hold {number}"))?;
    b.filled_for(b.schema(op), scalar, ty)
}

/// Forgets the numbers that the builder could not build before this rule.
#[inline]
pub fn start_replacement(b: &mut Builder<'_>) {
    b.numbers.refusal = None;
}

pub fn replace_alike(b: &mut Builder<'_>, op: impl Into<Op>, values: impl Into<Values>) -> Rewrite {
    let (op, values) = (op.into(), values.into());
    if let Some(reason) = b.numbers.refusal.take() {
        return Err(reason);
    }
    ensure!(b.types_of(&values) == &b.result_types(op)[..], "the replacement has other types than its results");
    ensure!(values.iter().all(|&value| b.defining_op(value) != Some(op)), "it would replace itself");
    b.replace(op, values);
    Ok(())
}
