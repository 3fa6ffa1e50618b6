//! What the code from `rewrite!` calls.

#![allow(missing_docs)]

use crate::schema::{Arity, Traits};
use crate::{
    Attr, Builder, Diagnostic, FloatAttr, IntegerAttr, Ir, OneResult, Op, OpHandle, Rewrite, Type, Value, Values,
    ensure,
};

/// Whether each op of this kind has `count` operand fields, each of one value.
pub const fn has_operands<H: OpHandle>(count: usize) -> bool {
    let mut schemas = H::SCHEMAS;
    while let [schema, rest @ ..] = schemas {
        let mut fields = schema.operands;
        if fields.len() != count {
            return false;
        }
        while let [field, rest @ ..] = fields {
            if !matches!(field.arity, Arity::Single) {
                return false;
            }
            fields = rest;
        }
        schemas = rest;
    }
    true
}

/// The operands as they are and, if the op is commutative, the other way round.
#[inline]
pub fn operand_orders<const N: usize>(ir: &Ir, op: Op) -> impl Iterator<Item = [Value; N]> + use<N> {
    let given: [Value; N] = std::array::from_fn(|index| ir.operand(op, index));
    let mut swapped = given;
    swapped.reverse();
    [given, swapped].into_iter().take(if N == 2 && ir.schema(op).has(Traits::COMMUTATIVE) { 2 } else { 1 })
}

#[inline]
pub fn producer<H: OneResult>(ir: &Ir, value: Value) -> Option<H> {
    ir.defined_by(value)
}

pub fn mismatch() -> Diagnostic {
    Diagnostic::saying("it does not match".into())
}

/// A number in a pattern. It stands for the constant of any type, or the splat, with its value.
pub trait Number: Copy {
    fn attr(self, element: Type) -> Option<Attr>;
}

impl Number for i64 {
    fn attr(self, element: Type) -> Option<Attr> {
        let integer = (element.is_integer() || element.is_index()).then(|| IntegerAttr::new(element, self))?;
        // An `i1` alone of the signless types reads as unsigned: its set bit gives 1.
        let fits_as_signed = integer.to_i64() == Some(self) || element == Type::I1 && self == -1;
        let fits_as_unsigned = self > 0 && integer.to_u64() == u64::try_from(self).ok();
        (fits_as_signed || fits_as_unsigned).then(|| integer.into())
    }
}

impl Number for f64 {
    fn attr(self, element: Type) -> Option<Attr> {
        element.is_float().then(|| FloatAttr::new(element, self).into())
    }
}

pub fn is_number(ir: &Ir, value: Value, number: impl Number) -> bool {
    let scalar = ir.constant(value).and_then(|attr| match attr {
        Attr::DenseElements(elements) => elements.splat_value(),
        scalar => Some(scalar),
    });
    scalar.is_some_and(|scalar| Some(scalar) == number.attr(ir.type_of(value).element_or_self()))
}

/// The constant of the type of the op's result.
pub fn number(b: &mut Builder<'_>, op: impl OneResult, number: impl Number) -> Result<Value, Diagnostic> {
    let ty = b.type_of(op);
    let scalar = number.attr(ty.element_or_self()).ok_or_else(|| format!("{ty} cannot hold the number"))?;
    let attr = if ty.is_shaped() { crate::DenseElementsAttr::splat(ty, scalar)?.into() } else { scalar };
    materialize(b, op.into(), &attr, ty)
}

pub(super) fn materialize(b: &mut Builder<'_>, op: Op, attr: &Attr, ty: Type) -> Result<Value, Diagnostic> {
    let value = b.schema(op).dialect.and_then(|dialect| b.materialize(dialect(), attr, ty));
    value.filter(|&it| b.type_of(it) == ty).ok_or_else(|| format!("its dialect builds no such constant of {ty}").into())
}

pub fn replace_alike(b: &mut Builder<'_>, op: impl Into<Op>, values: impl Into<Values>) -> Rewrite {
    let (op, values) = (op.into(), values.into());
    ensure!(b.types_of(&values) == &b.result_types(op)[..], "the replacement has other types than its results");
    ensure!(values.iter().all(|&value| b.defining_op(value) != Some(op)), "it would replace itself");
    b.replace(op, values);
    Ok(())
}
