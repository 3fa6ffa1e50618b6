//! What each op computes.

use std::cmp::Ordering;

use num_integer::Integer;
use ods_core::{BigInt, FloatKind, IntegerAttr};

use super::*;
use crate::compute::float::{Word, extremum, float, single};
use crate::compute::integer::{self, Whole, signed, unsigned, width_of};
use crate::compute::soft::{Rounding, Soft};
use crate::compute::{Kernel, Signature, Undefined, computes, word};

computes! {
    AddIOp => signed!(|x, y| x + y);
    SubIOp => signed!(|x, y| x - y);
    MulIOp => signed!(|x, y| x * y);
    ShLIOp => signed!(|x, y; width| shift_amount(y, width).map(|amount| x << amount));
    ShRSIOp => signed!(|x, y; width| shift_amount(y, width).map(|amount| x >> amount));
    ShRUIOp => unsigned!(|x, y; width| shift_amount(y, width).map(|amount| x >> amount));
    DivSIOp => signed!(|x, y; width| signed_divisor(&x, y, width).map(|y| x / y));
    DivUIOp => unsigned!(|x, y| divisor(y).map(|y| x / y));
    CeilDivSIOp => signed!(|x, y; width| signed_divisor(&x, y, width).map(|y| Integer::div_ceil(&x, &y)));
    CeilDivUIOp => unsigned!(|x, y| divisor(y).map(|y| Integer::div_ceil(&x, &y)));
    FloorDivSIOp => signed!(|x, y; width| signed_divisor(&x, y, width).map(|y| Integer::div_floor(&x, &y)));
    RemSIOp => signed!(|x, y| divisor(y).map(|y| x % y));
    RemUIOp => unsigned!(|x, y| divisor(y).map(|y| x % y));
    AndIOp => unsigned!(|x, y| x & y);
    OrIOp => unsigned!(|x, y| x | y);
    XOrIOp => unsigned!(|x, y| x ^ y);
    MaxSIOp => signed!(|x, y| x.max(y));
    MaxUIOp => unsigned!(|x, y| x.max(y));
    MinSIOp => signed!(|x, y| x.min(y));
    MinUIOp => unsigned!(|x, y| x.min(y));
    MulSIExtendedOp => signed!(|x, y| x * y), signed!(|x, y; width| (x * y) >> width);
    MulUIExtendedOp => signed!(|x, y| x * y), signed!(|x, y; width| unsigned_high_half(x, y, width));
    AddUIExtendedOp => signed!(|x, y| x + y), unsigned!(|x, y; width| (x + y) >> width);

    AddFOp => float!(|x, y| x + y);
    SubFOp => float!(|x, y| x - y);
    MulFOp => float!(|x, y| x * y);
    DivFOp => float!(|x, y| x / y);
    RemFOp => float!(|x, y| x % y);
    MaximumFOp => float!(|x, y| extremum!(greater, x, y, x, y));
    MinimumFOp => float!(|x, y| extremum!(lesser, x, y, x, y));
    MaxNumFOp => float!(|x, y| extremum!(greater, x, y, y, x));
    MinNumFOp => float!(|x, y| extremum!(lesser, x, y, y, x));
    NegFOp => float!(|x| -x);

    ExtSIOp => signed!(|x| x);
    ExtUIOp => unsigned!(|x| x);
    TruncIOp => unsigned!(|x| x);
    IndexCastOp => signed!(|x| x);
    IndexCastUIOp => unsigned!(|x| x);
    ExtFOp => |signature| convert(signature, Rounding::TiesToEven);
    TruncFOp(op, ir) => |signature| convert(signature, rounding(op.roundingmode(ir)));
    ScalingExtFOp => scale_up;
    ScalingTruncFOp(op, ir) => |signature| scale_down(signature, rounding(op.roundingmode(ir)));
    SIToFPOp => to_float::<true>;
    UIToFPOp => to_float::<false>;
    FPToSIOp => |signature| to_integer(signature, true);
    FPToUIOp => |signature| to_integer(signature, false);
    BitcastOp => bitcast;

    CmpIOp(op, ir) => |signature| compare_integers(signature, op.predicate(ir));
    CmpFOp(op, ir) => |signature| compare_floats(signature, op.predicate(ir));
    SelectOp => select;
}

#[inline]
pub(crate) fn shift_amount(amount: impl Whole, width: u32) -> Result<u32, Undefined> {
    amount.to_u32().filter(|&amount| amount < width).ok_or(Undefined::Poison)
}

pub(crate) fn divisor<N: Whole>(y: N) -> Result<N, Undefined> {
    if y.is_zero() { Err(Undefined::DivisionByZero) } else { Ok(y) }
}

pub(crate) fn signed_divisor<N: Whole>(x: &N, y: N, width: u32) -> Result<N, Undefined> {
    if y == -N::one() && x.abs().length() == width { Err(Undefined::DivisionOverflow) } else { divisor(y) }
}

/// From the signed product, as the unsigned one of two words does not fit an `i128`.
fn unsigned_high_half<N: Whole>(x: N, y: N, width: u32) -> N {
    let correction = |sign: &N, other: &N| if sign.is_negative() { other.clone() } else { N::zero() };
    correction(&x, &y) + correction(&y, &x) + ((x * y) >> width)
}

/// The orders of two numbers for which a predicate holds.
#[derive(Clone, Copy)]
struct Orders(u8);

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

impl Orders {
    #[inline]
    fn has(self, order: Option<Ordering>) -> bool {
        self.0 & order.map_or(UNORDERED, |order| 1 << (order as i8 + 1)) != 0
    }
}

pub(crate) fn compare_integers(signature: Signature, predicate: CmpIPredicate) -> Kernel {
    use CmpIPredicate::*;
    let orders = Orders(match predicate {
        Eq => EQUAL,
        Ne => LESS | GREATER,
        Slt | Ult => LESS,
        Sle | Ule => LESS | EQUAL,
        Sgt | Ugt => GREATER,
        Sge | Uge => GREATER | EQUAL,
    });
    match predicate {
        Slt | Sle | Sgt | Sge => signed!(|x, y| orders.has(x.partial_cmp(&y)))(signature),
        _ => unsigned!(|x, y| orders.has(x.partial_cmp(&y)))(signature),
    }
}

fn compare_floats(signature: Signature, predicate: CmpFPredicate) -> Kernel {
    use CmpFPredicate::*;
    let ordered = match predicate {
        False | Uno => 0,
        Oeq | Ueq => EQUAL,
        Ogt | Ugt => GREATER,
        Oge | Uge => GREATER | EQUAL,
        Olt | Ult => LESS,
        Ole | Ule => LESS | EQUAL,
        One | Une => LESS | GREATER,
        Ord | True => LESS | EQUAL | GREATER,
    };
    let holds_for_nan = matches!(predicate, Ueq | Ugt | Uge | Ult | Ule | Une | Uno | True);
    let orders = Orders(if holds_for_nan { ordered | UNORDERED } else { ordered });
    float!(|x, y| orders.has(x.partial_cmp(&y)))(signature)
}

fn select(signature: Signature) -> Kernel {
    if signature.has_only_words() {
        return Kernel::of_words(signature, |[condition, x, y]| Ok(if condition == 0 { y } else { x }));
    }
    Kernel::new(signature, |inputs| Ok(inputs[if inputs[0].as_bool() == Some(true) { 1 } else { 2 }].clone()))
}

fn rounding(mode: Option<RoundingMode>) -> Rounding {
    match mode {
        None | Some(RoundingMode::ToNearestEven) => Rounding::TiesToEven,
        Some(RoundingMode::Downward) => Rounding::Downward,
        Some(RoundingMode::Upward) => Rounding::Upward,
        Some(RoundingMode::TowardZero) => Rounding::TowardZero,
        Some(RoundingMode::ToNearestAway) => Rounding::TiesAway,
    }
}

fn convert(signature: Signature, rounding: Rounding) -> Kernel {
    let ty = signature.output;
    Kernel::new(signature, move |inputs| Ok(Soft::of(&inputs[0]).convert_rounding(ty, rounding).into()))
}

/// Only the exponent of a scale counts.
fn scale(scale: &Attr, ty: Type) -> Soft {
    Soft::of(scale).abs().convert_rounding(Type::float(FloatKind::F8E8M0FNU), Rounding::TowardZero).convert(ty)
}

fn scale_up(signature: Signature) -> Kernel {
    let ty = signature.output;
    Kernel::new(signature, move |inputs| Ok((Soft::of(&inputs[0]).convert(ty) * scale(&inputs[1], ty)).into()))
}

fn scale_down(signature: Signature, rounding: Rounding) -> Kernel {
    let (from, to) = (signature.inputs[0], signature.output);
    let scaled = move |inputs: &[Attr]| Soft::of(&inputs[0]) / scale(&inputs[1], from);
    Kernel::new(signature, move |inputs| Ok(scaled(inputs).convert_rounding(to, rounding).into()))
}

fn to_float<const SIGNED: bool>(signature: Signature) -> Kernel {
    let (width, ty) = (width_of(signature.inputs[0]), signature.output);
    match signature.has_only_words() {
        true if ty == Type::F32 => Kernel::of_words(signature, move |[x, ..]| {
            Ok(if SIGNED { word::signed(x, width) as f32 } else { x as f32 }.word())
        }),
        true if ty == Type::F64 => Kernel::of_words(signature, move |[x, ..]| {
            Ok(if SIGNED { word::signed(x, width) as f64 } else { x as f64 }.word())
        }),
        _ => Kernel::new(signature, move |it| Ok(Soft::from_integer(ty, &integer::read(&it[0], SIGNED)).into())),
    }
}

/// A float that is beyond the integer type once its fraction is dropped gives poison.
fn to_integer(signature: Signature, is_signed: bool) -> Kernel {
    let (from, to) = (signature.inputs[0], signature.output);
    let (width, is_f32) = (width_of(to), from == Type::F32);
    if signature.has_only_words() && (is_f32 || from == Type::F64) {
        let span = 2_f64.powi(width as i32);
        let range = if is_signed { -span / 2.0..span / 2.0 } else { 0.0..span };
        return Kernel::of_words(signature, move |[x, ..]| {
            let whole = if is_f32 { single(x).into() } else { f64::from_bits(x) }.trunc();
            range.contains(&whole).then(|| word::cut(whole as i128 as i64, width)).ok_or(Undefined::Poison)
        });
    }
    Kernel::new(signature, move |inputs| {
        let whole: BigInt = Soft::of(&inputs[0]).to_integer().ok_or(Undefined::Poison)?;
        let cut = IntegerAttr::from_big(to, whole.clone()).into();
        if integer::read(&cut, is_signed) == whole { Ok(cut) } else { Err(Undefined::Poison) }
    })
}

fn bitcast(signature: Signature) -> Kernel {
    if signature.has_only_words() {
        return Kernel::of_words(signature, |[bits, ..]| Ok(bits));
    }
    let ty = signature.output;
    Kernel::new(signature, move |inputs| Ok(integer::from_bits(ty, integer::bits(&inputs[0]))))
}
