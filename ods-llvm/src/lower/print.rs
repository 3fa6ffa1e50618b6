//! `vector.print` as calls of the printing functions of MLIR's runtime library.

use ods_core::FloatKind;
use ods_core::prelude::*;
use ods_dialects::vector::{PrintOp, PrintPunctuation};

use super::Lowering;
use super::constants::like;
use super::loops::while_loop;
use super::vector::elements_of;
use super::words::{advance, resize};
use crate::llvm::{self, ICmpPredicate};

pub(super) fn print(op: PrintOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    if let Some(source) = op.source(b) {
        let (ty, value) = (b.type_of(source), cx.value(b, source)?);
        ensure!(!ty.is_scalable(), "the length of {ty} is not known");
        let (numbers, shape) = (elements_of(b, value), ty.shape().map(|it| if it.is_empty() { &[1] } else { it }));
        print_nested(b, cx, &numbers, shape.unwrap_or_default(), ty.element_or_self())?;
    }
    match op.string_literal(b) {
        Some(text) => {
            ensure!(!text.contains('\0'), "its text has a zero byte, where C's strings end");
            let text = cx.string(b, text);
            cx.call(b, "printString", None, [text]);
        }
        None => punctuate(b, cx, op.punctuation(b)),
    }
    cx.replace(b, op, [])
}

fn punctuate(b: &mut Builder<'_>, cx: &Lowering, mark: PrintPunctuation) {
    let name = match mark {
        PrintPunctuation::Newline => "printNewline",
        PrintPunctuation::Comma => "printComma",
        PrintPunctuation::Open => "printOpen",
        PrintPunctuation::Close => "printClose",
        _ => return,
    };
    cx.call(b, name, None, []);
}

fn print_nested(b: &mut Builder<'_>, cx: &Lowering, numbers: &[Value], shape: &[i64], element: Type) -> Check {
    let Some((&size, inner)) = shape.split_first() else { return print_number(b, cx, numbers[0], element) };
    punctuate(b, cx, PrintPunctuation::Open);
    for (place, part) in numbers.chunks(numbers.len() / size as usize).enumerate() {
        if place > 0 {
            punctuate(b, cx, PrintPunctuation::Comma);
        }
        ods_core::grow(|| print_nested(b, cx, part, inner, element))?;
    }
    punctuate(b, cx, PrintPunctuation::Close);
    Ok(())
}

/// `ty` is the type that the number had, which says whether it has a sign.
fn print_number(b: &mut Builder<'_>, cx: &Lowering, number: Value, ty: Type) -> Check {
    let (name, passed) = match ty.as_float() {
        Some(FloatKind::F32) => ("printF32", number),
        Some(FloatKind::F64) => ("printF64", number),
        Some(FloatKind::F16 | FloatKind::BF16) => ("printF32", llvm::fpext(b, Type::F32, number)),
        Some(FloatKind::F80 | FloatKind::F128) => ("printF64", llvm::fptrunc(b, Type::F64, number)),
        Some(_) => bail!("LLVM cannot compute with {ty}"),
        None if ty.is_index() || ty.is_unsigned() && ty.width() <= Some(64) => {
            ("printU64", resize(b, number, Type::I64, false))
        }
        None if ty.width().is_some_and(|width| width <= 64) => {
            ("printI64", resize(b, number, Type::I64, ty != Type::I1))
        }
        None => return print_wide(b, cx, number, ty),
    };
    cx.call(b, name, None, [passed]);
    Ok(())
}

/// The runtime library has no function for more than 64 bits, so the digits are written to the stack.
fn print_wide(b: &mut Builder<'_>, cx: &Lowering, number: Value, ty: Type) -> Check {
    let width = ty.width().ok_or_else(|| format!("the runtime library has no function that prints {ty}"))?;
    // A digit holds more than three bits. The others are for a sign, a last digit and a zero byte.
    let (mark, room) = (llvm::intr_stacksave(b), i64::from(width / 3));
    let text = llvm::stack_slot(b, llvm::array_type(room as u64 + 3, Type::I8));
    let (end, is_signed) = (advance(b, Type::I8, text, room + 2), !ty.is_unsigned());
    let body = move |b: &mut Builder<'_>, it: &[Value]| Some(write_digits(b, it[0], it[1], is_signed));
    let start =
        cx.call_helper(b, if is_signed { "digits" } else { "unsigned_digits" }, Some(llvm::ptr()), [number, end], body);
    cx.call(b, "printString", None, start);
    llvm::intr_stackrestore(b, mark);
    Ok(())
}

/// Writes backwards from `end`, and gives the start.
fn write_digits(b: &mut Builder<'_>, number: Value, end: Value, is_signed: bool) -> Value {
    let (zero, ten) = (like(b, number, 0), like(b, number, 10));
    let [nothing, digit_zero, minus] = [0, b'0', b'-'].map(|byte| llvm::constant(b, byte as i8));
    llvm::store(b, nothing, end);
    let size = if is_signed { llvm::intr_abs(b, number, false) } else { number };
    let has_more = |b: &mut Builder<'_>, it: &[Value]| {
        let (is_left, is_first) =
            (llvm::icmp(b, ICmpPredicate::Ne, it[0], zero), llvm::icmp(b, ICmpPredicate::Eq, it[1], end));
        llvm::or(b, is_left, is_first)
    };
    let first = while_loop(b, &[size, end], has_more, |b, it| {
        let (digit, place) = (llvm::urem(b, it[0], ten), advance(b, Type::I8, it[1], -1));
        let digit = resize(b, digit, Type::I8, false);
        let character = llvm::add(b, digit, digit_zero);
        llvm::store(b, character, place);
        [llvm::udiv(b, it[0], ten), place].into()
    })[1];
    if !is_signed {
        return first;
    }
    let (sign, is_negative) = (advance(b, Type::I8, first, -1), llvm::icmp(b, ICmpPredicate::Slt, number, zero));
    llvm::store(b, minus, sign);
    llvm::select(b, is_negative, sign, first)
}
