//! The patterns that look through the ops which define an op's operands.
//!
//! A new op has no overflow flags, since it may wrap where the old ones did not.

use ods_core::prelude::*;
use ods_core::rewrite;

use super::fold::Term;
use super::*;
use crate::arith;
use crate::compute::integer::width_of;

/// Whether these are constants that a sum or product of them folds.
fn are_numbers(ir: &Ir, values: [Value; 2]) -> bool {
    values.into_iter().all(|value| matches!(ir.constant(value), Some(Attr::Integer(_) | Attr::DenseElements(_))))
}

fn is_all_ones(ir: &Ir, value: Value) -> bool {
    Term::AllOnes.matches(ir, value)
}

fn width(ir: &Ir, value: impl Into<Value>) -> u32 {
    width_of(ir.type_of(value).element_or_self())
}

fn filled(b: &mut Builder<'_>, term: Term, like: Value) -> Result<Value, Diagnostic> {
    let value = term.constant(b.type_of(like)).ok_or("its type has no constants")?;
    Ok(constant(b, value))
}

// Sums and products

rewrite! {
    pub(super) add_of_sub: arith::addi(arith::subi(x, y), y) => x;
    pub(super) add_of_negated(b): arith::addi(x, arith::muli(y, m)) if is_all_ones(b, m) => arith::subi(x, y);
    pub(super) add_after_add(b): arith::addi(arith::addi(x, c), d) if are_numbers(b, [c, d])
        => arith::addi(x, arith::addi(c, d));
    pub(super) add_after_sub(b): arith::addi(arith::subi(x, c), d) if are_numbers(b, [c, d])
        => arith::addi(x, arith::subi(d, c));
    pub(super) add_after_sub_from(b): arith::addi(arith::subi(c, x), d) if are_numbers(b, [c, d])
        => arith::subi(arith::addi(c, d), x);

    pub(super) sub_of_add: arith::subi(arith::addi(x, y), y) => x;
    pub(super) sub_of_difference: arith::subi(x, arith::subi(x, y)) => y;
    pub(super) sub_of_minuend(b): arith::subi(arith::subi(x, y), x) => arith::subi({ filled(b, Term::Zero, x)? }, y);
    pub(super) sub_after_add(b): arith::subi(arith::addi(x, c), d) if are_numbers(b, [c, d])
        => arith::addi(x, arith::subi(c, d));
    pub(super) sub_after_sub(b): arith::subi(arith::subi(x, c), d) if are_numbers(b, [c, d])
        => arith::subi(x, arith::addi(c, d));
    pub(super) sub_after_sub_from(b): arith::subi(arith::subi(c, x), d) if are_numbers(b, [c, d])
        => arith::subi(arith::subi(c, d), x);
    pub(super) sub_from_after_add(b): arith::subi(d, arith::addi(x, c)) if are_numbers(b, [c, d])
        => arith::subi(arith::subi(d, c), x);
    pub(super) sub_from_after_sub(b): arith::subi(d, arith::subi(x, c)) if are_numbers(b, [c, d])
        => arith::subi(arith::addi(d, c), x);
    pub(super) sub_from_after_sub_from(b): arith::subi(d, arith::subi(c, x)) if are_numbers(b, [c, d])
        => arith::addi(x, arith::subi(d, c));

    pub(super) mul_after_mul(b): arith::muli(arith::muli(x, c), d) if are_numbers(b, [c, d])
        => arith::muli(x, arith::muli(c, d));
    pub(super) divsi_of_mul: arith::divsi(arith::muli(x, y, overflow_flags = flags), y) if flags.contains(Overflow::Nsw) => x;
    pub(super) divui_of_mul: arith::divui(arith::muli(x, y, overflow_flags = flags), y) if flags.contains(Overflow::Nuw) => x;

    pub(super) mulf_of_negations(b): arith::mulf(arith::negf(x), arith::negf(y), fastmath = flags)
        => { Value::from(MulFOp::builder(x, y).fastmath(flags).build(b)) };
    pub(super) divf_of_negations(b): arith::divf(arith::negf(x), arith::negf(y), fastmath = flags)
        => { Value::from(DivFOp::builder(x, y).fastmath(flags).build(b)) };
}

/// A sum whose carry is unused, or zero, is a plain one.
pub(super) fn drop_carry(op: AddUIExtendedOp, b: &mut Builder<'_>) -> Rewrite {
    let (lhs, rhs, carry) = (op.lhs(b), op.rhs(b), op.overflow(b));
    let no_carry = match b.has_uses(carry) {
        true if !Term::Zero.matches(b, rhs) => bail!("its carry is used"),
        true => filled(b, Term::Zero, carry)?,
        false => crate::ub::poison(b, b.type_of(carry)),
    };
    let sum = addi(b, lhs, rhs);
    b.replace(op, [sum, no_carry]);
    Ok(())
}

/// A product whose high half is unused, or follows from a factor of 0 or 1, is a plain one.
pub(super) fn drop_high_half(op: ExtendedProductOp, b: &mut Builder<'_>) -> Rewrite {
    let (lhs, rhs, is_signed) = (op.lhs(b), op.rhs(b), b.is::<MulSIExtendedOp>(op));
    let high = if !b.has_uses(op.high(b)) || Term::Zero.matches(b, rhs) {
        rhs
    } else if !Term::One.matches(b, rhs) || is_signed && width(b, rhs) < 2 {
        bail!("its high half is used");
    } else if is_signed {
        let sign_position = constant_int(b, b.type_of(rhs), i64::from(width(b, rhs)) - 1);
        shrsi(b, lhs, sign_position)
    } else {
        filled(b, Term::Zero, rhs)?
    };
    let low = muli(b, lhs, rhs);
    b.replace(op, [low, high]);
    Ok(())
}

// Bits

rewrite! {
    pub(super) and_again: arith::andi(x, inner @ arith::andi(x, _)) => { Value::from(inner) };
    pub(super) and_with_inverse(b): arith::andi(x, arith::xori(x, m)) if is_all_ones(b, m) => 0;
    pub(super) or_again: arith::ori(x, inner @ arith::ori(x, _)) => { Value::from(inner) };
    pub(super) or_with_inverse(b): arith::ori(x, arith::xori(x, m)) if is_all_ones(b, m) => m;
    pub(super) xor_again: arith::xori(arith::xori(x, y), y) => x;
    pub(super) inverse_of_comparison(b): arith::xori(arith::cmpi(x, y, predicate = predicate), m) if is_all_ones(b, m)
        => arith::cmpi({ predicate.inverse() }, x, y);
}

/// The integer that `value` is an extension of, and whether that repeats the sign.
fn extended(ir: &Ir, value: Value) -> Option<(Value, bool)> {
    let signed = || Some((ir.defined_by::<ExtSIOp>(value)?.in_(ir), true));
    signed().or_else(|| Some((ir.defined_by::<ExtUIOp>(value)?.in_(ir), false)))
}

/// The same for two values that are extended alike from one type.
fn both_extended(ir: &Ir, lhs: Value, rhs: Value) -> Result<(Value, Value, bool), Diagnostic> {
    match (extended(ir, lhs), extended(ir, rhs)) {
        (Some((x, is_signed)), Some((y, other))) if is_signed == other && ir.type_of(x) == ir.type_of(y) => {
            Ok((x, y, is_signed))
        }
        _ => bail!("its operands are not extended alike"),
    }
}

/// `value` as an integer of type `ty`, whether that is wider or narrower.
fn resize(b: &mut Builder<'_>, ty: Type, value: Value, is_signed: bool) -> Value {
    match width(b, value).cmp(&width_of(ty.element_or_self())) {
        std::cmp::Ordering::Equal => value,
        std::cmp::Ordering::Greater => trunci(b, ty, value),
        std::cmp::Ordering::Less if is_signed => extsi(b, ty, value),
        std::cmp::Ordering::Less => extui(b, ty, value),
    }
}

pub(super) fn bitwise_of_extensions(op: IntBinaryOp, b: &mut Builder<'_>) -> Rewrite {
    let (x, y, is_signed) = both_extended(b, op.lhs(b), op.rhs(b))?;
    let narrow = match op {
        _ if b.is::<AndIOp>(op) => andi(b, x, y),
        _ if b.is::<OrIOp>(op) => ori(b, x, y),
        _ => xori(b, x, y),
    };
    let wide = resize(b, b.type_of(op), narrow, is_signed);
    b.replace(op, [wide]);
    Ok(())
}

// Casts

/// After an extension with zeros, the sign is zero too.
pub(super) fn resize_of_extension(op: CastOp, b: &mut Builder<'_>) -> Rewrite {
    let (x, is_signed) = extended(b, op.in_(b)).ok_or("its operand is no extension")?;
    ensure!(!is_signed || !b.is::<ExtUIOp>(op), "it puts zeros above copies of the sign");
    let resized = resize(b, b.type_of(op), x, is_signed);
    ensure!(b.type_of(resized) == b.type_of(op), "it changes the encoding");
    b.replace(op, [resized]);
    Ok(())
}

rewrite! {
    pub(super) trunc_of_trunc(b): op @ arith::trunci(arith::trunci(x)) => arith::trunci({ b.type_of(op) }, x);
    pub(super) truncf_of_extf(b): op @ arith::truncf(wide @ arith::extf(x))
        if holds_all(b.type_of(wide), b.type_of(x)) && b.type_of(x) == b.type_of(op) => x;
    pub(super) bitcast_of_bitcast(b): op @ arith::bitcast(arith::bitcast(x)) => arith::bitcast({ b.type_of(op) }, x);
    pub(super) index_cast_back(b): arith::index_cast(middle @ arith::index_cast(x)) if width(b, middle) >= width(b, x) => x;
    pub(super) index_castui_back(b): arith::index_castui(middle @ arith::index_castui(x))
        if width(b, middle) >= width(b, x) => x;
    pub(super) index_cast_of_extension(b): op @ arith::index_cast(arith::extsi(x)) => arith::index_cast({ b.type_of(op) }, x);
    pub(super) index_castui_of_extension(b): op @ arith::index_castui(arith::extui(x))
        => arith::index_castui({ b.type_of(op) }, x);
}

/// Whether the wider float type has every value of the narrower. Among the small formats it may lack range.
fn holds_all(wide: Type, narrow: Type) -> bool {
    let (wide, narrow) = (wide.element_or_self(), narrow.element_or_self());
    width_of(wide) >= 32 && width_of(wide) > width_of(narrow)
}

// Comparisons and choices

rewrite! {
    pub(super) constant_on_the_right(b): arith::cmpi(c, x, predicate = predicate)
        if b.constant(c).is_some() && b.constant(x).is_none() => arith::cmpi({ predicate.swapped() }, x, c);
    pub(super) extended_bit_is_set(b): arith::cmpi(wide, 0, predicate = CmpIPredicate::Ne)
        => { extended(b, wide).ok_or("its operand is no extension")?.0 };

    pub(super) select_by_inverse(b): arith::select(arith::xori(condition, m), x, y) if is_all_ones(b, m)
        => arith::select(condition, y, x);
    pub(super) select_again_if_true: arith::select(condition, arith::select(condition, x, _), y)
        => arith::select(condition, x, y);
    pub(super) select_again_if_false: arith::select(condition, x, arith::select(condition, _, y))
        => arith::select(condition, x, y);
}

pub(super) fn equality_of_extensions(op: CmpIOp, b: &mut Builder<'_>) -> Rewrite {
    let predicate = op.predicate(b);
    ensure!(matches!(predicate, CmpIPredicate::Eq | CmpIPredicate::Ne), "it compares by order");
    let (x, y, _) = both_extended(b, op.lhs(b), op.rhs(b))?;
    let narrow = cmpi(b, predicate, x, y);
    b.replace(op, [narrow]);
    Ok(())
}

/// A choice between the integers 1 and 0 is its condition or the inverse, extended.
pub(super) fn select_of_bits(op: SelectOp, b: &mut Builder<'_>) -> Rewrite {
    let (condition, yes, no, ty) = (op.condition(b), op.true_value(b), op.false_value(b), b.type_of(op));
    let is_bit = |one, zero| Term::One.matches(b, one) && Term::Zero.matches(b, zero);
    let fits =
        ty.element_or_self().is_integer() && width(b, op) > 0 && ty.with_element(Type::I1) == b.type_of(condition);
    ensure!(fits && (is_bit(yes, no) || is_bit(no, yes)), "it does not choose between the integers 1 and 0");
    let bit = if is_bit(yes, no) {
        condition
    } else {
        let all = filled(b, Term::One, condition)?;
        xori(b, condition, all)
    };
    let number = resize(b, ty, bit, false);
    b.replace(op, [number]);
    Ok(())
}
