//! Strings, names and numbers as LLVM spells them.

use std::fmt::{Display, Write};

use ods_core::prelude::*;
use ods_core::{FloatAttr, FloatKind};

/// `"a\0A"`
pub(super) fn quoted_bytes(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => text.push(byte.into()),
            _ => _ = write!(text, "\\{byte:02X}"),
        }
    }
    text + "\""
}

/// The same for a string of the IR, which may stand for bytes that are not UTF-8.
pub(super) fn quoted(text: &str) -> String {
    match Attr::of(text.to_owned()) {
        Attr::String(bytes) => quoted_bytes(bytes.bytes()),
        _ => quoted_bytes(text.as_bytes()),
    }
}

/// `@name` or `@"any name"`
pub(super) fn identifier(sigil: char, name: &str) -> String {
    let is_plain = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    if is_plain { format!("{sigil}{name}") } else { format!("{sigil}{}", quoted(name)) }
}

pub(super) fn joined(separator: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for (place, item) in items.into_iter().enumerate() {
        _ = write!(text, "{}{item}", if place == 0 { "" } else { separator });
    }
    text
}

pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(", ", items)
}

/// `text` if the flag is set.
pub(super) fn when(flag: bool, text: &str) -> &str {
    if flag { text } else { "" }
}

/// ` addrspace(1)`
pub(super) fn address_space(number: u32) -> String {
    if number == 0 { String::new() } else { format!(" addrspace({number})") }
}

/// An integer or a float, without its type.
pub(super) fn number(attr: &Attr) -> String {
    match attr {
        Attr::Integer(integer) if integer.ty() == Type::I1 => (!integer.is_zero()).to_string(),
        Attr::Integer(integer) => integer.to_i64().map_or_else(|| integer.to_big().to_string(), |it| it.to_string()),
        Attr::Float(value) => float(value),
        _ => String::new(),
    }
}

fn float(value: &FloatAttr) -> String {
    let bits = value.bits();
    match value.ty().as_float() {
        Some(FloatKind::F16) => format!("0xH{bits:04X}"),
        Some(FloatKind::BF16) => format!("0xR{bits:04X}"),
        Some(FloatKind::F80) => format!("0xK{bits:020X}"),
        // The low half comes first.
        Some(FloatKind::F128) => format!("0xL{:032X}", bits.rotate_left(64)),
        Some(FloatKind::F32) => double(widened(bits as u32)),
        _ => double(bits as u64),
    }
}

/// LLVM writes a `float` as the `double` of equal value. A cast could change the bits of a NaN.
fn widened(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        nan if nan.is_nan() => u64::from(bits >> 31) << 63 | 0x7FF << 52 | u64::from(bits & 0x7F_FFFF) << 29,
        value => f64::from(value).to_bits(),
    }
}

/// Decimal digits if six of them are exact, and else the bits.
fn double(bits: u64) -> String {
    let value = f64::from_bits(bits);
    let decimal = format!("{value:.6e}");
    if value.is_finite() && decimal.parse() == Ok(value) { decimal } else { format!("0x{bits:016X}") }
}
