//! Reads and writes the first bytes of a value as another type, by way of integers.

use ods_core::prelude::*;
use ods_core::{BigInt, IntegerAttr};

use crate::llvm::*;

/// Wider integers make code that is slower than the memory was.
const MOST_BITS: u64 = 1024;

/// The width of the integer that `ty` can be cast to, if that is whole bytes.
pub(super) fn width(layout: &DataLayout, ty: Type) -> Option<u32> {
    let is_castable = !ty.element().is_some_and(Type::is::<PointerType>);
    layout
        .bits(ty)
        .filter(|&bits| is_castable && bits % 8 == 0 && (8..=MOST_BITS).contains(&bits))
        .map(|bits| bits as u32)
}

/// The first `part` bits, in memory, of a value of `whole` bits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Prefix {
    part: u32,
    whole: u32,
    /// Where they start in the integer.
    shift: u32,
}

impl Prefix {
    pub fn new(layout: &DataLayout, part: Type, whole: Type) -> Option<Self> {
        let (part, whole) = (width(layout, part)?, width(layout, whole)?);
        let rest = whole.checked_sub(part)?;
        Some(Self { part, whole, shift: if layout.is_big_endian() { rest } else { 0 } })
    }

    pub fn is_whole(self) -> bool {
        self.part == self.whole
    }

    pub fn read(self, b: &mut Builder<'_>, held: Value, ty: Type) -> Value {
        if self.is_whole() {
            return cast(b, held, self.whole, ty);
        }
        let mut bits = cast(b, held, self.whole, Type::integer(self.whole));
        if self.shift > 0 {
            let shift = number(b, self.whole, self.shift.into());
            bits = lshr(b, bits, shift);
        }
        let bits = trunc(b, Type::integer(self.part), bits);
        cast(b, bits, self.part, ty)
    }

    /// `held`, of type `ty`, after `value` is stored at its start. It is `None` if all of it is overwritten.
    pub fn write(self, b: &mut Builder<'_>, held: Option<Value>, value: Value, ty: Type) -> Value {
        let Some(held) = held else { return cast(b, value, self.whole, ty) };
        let wide = Type::integer(self.whole);
        let new = cast(b, value, self.part, Type::integer(self.part));
        let mut new = zext(b, wide, new);
        if self.shift > 0 {
            let shift = number(b, self.whole, self.shift.into());
            new = shl(b, new, shift);
        }
        // Poison in the bytes that are overwritten must not spread to the new ones.
        let old = freeze(b, held);
        let old = cast(b, old, self.whole, wide);
        let mask = number(b, self.whole, !(ones(self.part) << self.shift));
        let kept = and(b, old, mask);
        let bits = or(b, kept, new);
        cast(b, bits, self.whole, ty)
    }
}

fn ones(count: u32) -> BigInt {
    (BigInt::from(1) << count) - 1
}

fn number(b: &mut Builder<'_>, width: u32, value: BigInt) -> Value {
    constant(b, Attr::from(IntegerAttr::from_big(Type::integer(width), value)))
}

/// `value` as a `ty`, which has the same `width`.
fn cast(b: &mut Builder<'_>, value: Value, width: u32, ty: Type) -> Value {
    let (from, integer) = (b.type_of(value), Type::integer(width));
    if from == ty {
        value
    } else if from.is::<PointerType>() {
        let address = ptrtoint(b, integer, value);
        cast(b, address, width, ty)
    } else if ty.is::<PointerType>() {
        let address = cast(b, value, width, integer);
        inttoptr(b, ty, address)
    } else {
        bitcast(b, ty, value)
    }
}

/// The value of type `ty` and of this `width` in which each byte is `byte`.
pub(super) fn repeated(b: &mut Builder<'_>, byte: Value, width: u32, ty: Type) -> Value {
    let mut bits = byte;
    if width > 8 {
        let (byte, each_byte) = (zext(b, Type::integer(width), byte), number(b, width, ones(width) / 255));
        bits = mul(b, byte, each_byte);
    }
    cast(b, bits, width, ty)
}
