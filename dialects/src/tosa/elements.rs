//! Element types and zero points.
//!
//! Where the `quant` dialect is not registered, the storage of its types is read from their text. Any other
//! unregistered type may be a quantized one, of any storage.

use ods_core::prelude::*;

pub(super) fn element_of(ir: &Ir, value: Value) -> Type {
    ir.type_of(value).element_or_self()
}

/// What stands between the brackets of `!quant.kind<..>`.
fn quant_parameters(ty: Type, kind: &str) -> Option<&'static str> {
    match ty.kind() {
        TypeKind::Opaque(opaque) if opaque.dialect == "quant" => opaque.body.strip_prefix(kind)?.strip_prefix('<'),
        _ => None,
    }
}

/// The `i8` of `!quant.uniform<i8:f32, 0.5>`. A `u8` there is `ui8`.
fn storage(ty: Type) -> Option<Type> {
    #[cfg(feature = "quant")]
    if let Some(storage) = crate::quant::storage_type(ty) {
        return Some(storage);
    }
    let text = quant_parameters(ty, "uniform").or_else(|| quant_parameters(ty, "any"))?.trim_start();
    let word = text.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    let (sign, width) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let width = width.parse().ok().filter(|width| (1..=64).contains(width))?;
    match sign {
        "i" | "si" => Some(Type::integer(width)),
        "u" | "ui" => Some(Type::unsigned(width)),
        _ => None,
    }
}

pub(super) fn is_quantized(ty: Type) -> bool {
    storage(ty).map_or(ty.is_opaque(), |storage| matches!(storage.width(), Some(4 | 8 | 16 | 32)))
}

/// Whether it is quantized with one scale. The scales of channels stand in braces.
pub(super) fn is_uniform(ty: Type) -> bool {
    #[cfg(feature = "quant")]
    if let Some(uniform) = ty.cast::<crate::quant::Uniform>() {
        return uniform.is_per_tensor();
    }
    quant_parameters(ty, "uniform").is_some_and(|text| !text.contains('{'))
}

/// The element type of a tensor, or the integer type that stores it if it is quantized.
pub(super) fn stored_element(ir: &Ir, value: Value) -> Type {
    storage_type(element_of(ir, value))
}

/// The integer type that stores a quantized element, as `i8` does for `!quant.uniform<i8:f32, 0.5>`. Any other type is
/// its own.
pub fn storage_type(element: Type) -> Type {
    storage(element).unwrap_or(element)
}

/// Whether two stored elements are the same, for all that is known.
pub(super) fn may_be_same(a: Type, b: Type) -> bool {
    a == b || a.is_opaque() || b.is_opaque()
}

pub(super) fn is_integer_of(ty: Type, width: u32) -> bool {
    ty.is_integer() && ty.width() == Some(width)
}

/// As in MLIR, scales for each channel are not compared, since moving elements may change them.
pub(super) fn verify_same_element(ir: &Ir, first: Value, second: Value) -> Check {
    let (a, b) = (element_of(ir, first), element_of(ir, second));
    let is_compared = |ty: Type| ty.is_integer() || ty.is_float() || is_uniform(ty);
    ensure!(a == b || !is_compared(a) || !is_compared(b), "should have one element type, but has both {a} and {b}");
    Ok(())
}

/// The first element of a constant tensor.
pub(crate) fn scalar(ir: &Ir, value: Value) -> Option<Attr> {
    match ir.constant(value)? {
        Attr::DenseElements(elements) => elements.iter().next(),
        _ => None,
    }
}

pub(crate) fn is_zero(number: &Attr) -> bool {
    matches!(number, Attr::Integer(integer) if integer.is_zero()) || number.as_f64() == Some(0.0)
}

/// The zero point of the tensor called `name` has its stored type.
pub(super) fn verify_zero_point_type(ir: &Ir, name: &str, tensor: Value, zero_point: Value) -> Check {
    let (wanted, found) = (stored_element(ir, tensor), element_of(ir, zero_point));
    ensure!(may_be_same(wanted, found), "should have a zero point of {wanted} for `{name}`, but has one of {found}");
    Ok(())
}

/// Only 8-bit integers have a zero point other than 0.
pub(super) fn verify_zero_point(ir: &Ir, name: &str, tensor: Value, zero_point: Value) -> Check {
    verify_zero_point_type(ir, name, tensor, zero_point)?;
    match scalar(ir, zero_point) {
        Some(value) if !is_zero(&value) && !is_integer_of(element_of(ir, zero_point), 8) => {
            bail!("should have the zero point 0 for `{name}`, which is no 8-bit integer, but has {value}")
        }
        _ => Ok(()),
    }
}

/// Checks that sums of elements of type `input` are kept in one of `allowed`.
pub(super) fn verify_accumulator(input: Type, accumulator: Type, allowed: &[Type]) -> Check {
    let names: Vec<String> = allowed.iter().map(Type::to_string).collect();
    ensure!(
        allowed.is_empty() || allowed.contains(&accumulator),
        "should accumulate {input} in {}, but `acc_type` is {accumulator}",
        names.join(" or ")
    );
    Ok(())
}

/// The types that may accumulate a float type. There are none if there is no rule.
pub(super) fn float_accumulators(input: Type) -> &'static [Type] {
    const HALF_OR_SINGLE: &[Type] = &[Type::F16, Type::F32];
    if input == Type::F16 {
        HALF_OR_SINGLE
    } else if input == Type::BF16 || input == Type::F32 {
        &HALF_OR_SINGLE[1..]
    } else {
        &[]
    }
}

/// The type of a sum of products of 8-bit or 16-bit integers. Any other type is kept.
pub(super) fn widened(ty: Type) -> Type {
    match ty.width() {
        Some(8) if ty.is_integer() => Type::I32,
        Some(16) if ty.is_integer() => Type::integer(48),
        _ => ty,
    }
}
