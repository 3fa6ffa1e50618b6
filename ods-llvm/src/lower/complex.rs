//! `complex` to `llvm`: a number is a struct of its two parts. `--convert-complex-to-standard` leaves only these ops.

use ods_core::prelude::*;
use ods_dialects::complex::{BitcastOp, ConstantOp, CreateOp, ImOp, ReOp};

use super::Lowering;
use super::constants::replace_by;
use super::descriptor::{field, pack};
use super::rules::Rules;
use crate::llvm;

pub(super) fn add_rules(rules: &mut Rules) {
    rules.add(|op: ConstantOp, b, cx| replace_by(op.into(), &Attr::array(op.value(b)), b, cx));
    rules.add(|op: ReOp, b, cx| part(op.into(), op.complex(b), 0, b, cx));
    rules.add(|op: ImOp, b, cx| part(op.into(), op.complex(b), 1, b, cx));
    rules.add(create).add(bitcast);
}

fn part(op: Op, number: Value, place: i64, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let number = cx.value(b, number)?;
    let part = field(b, number, &[place]);
    cx.replace(b, op, part)
}

fn create(op: CreateOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let parts = cx.values(b, [op.real(b), op.imaginary(b)])?;
    let number = pack(b, cx.ty(b.type_of(op))?, &parts);
    cx.replace(b, op, number)
}

/// LLVM casts no struct, so the parts pass through a vector.
fn bitcast(op: BitcastOp, b: &mut Builder<'_>, cx: &Lowering) -> Rewrite {
    let lanes_of = |ty: Type| ty.complex_part().map(|part| Type::vector([2], cx.types.convert(part)));
    let (mut bits, to) = (cx.value(b, op.operand(b))?, cx.ty(b.type_of(op))?);
    let lanes = [0_i64, 1].map(|lane| llvm::constant(b, lane));
    if let Some(ty) = lanes_of(b.type_of(op.operand(b))) {
        let parts = [0, 1].map(|place| field(b, bits, &[place]));
        bits = llvm::poison(b, ty);
        for (part, lane) in parts.into_iter().zip(lanes) {
            bits = llvm::insertelement(b, bits, part, lane);
        }
    }
    let Some(ty) = lanes_of(b.type_of(op)) else {
        let number = llvm::bitcast(b, to, bits);
        return cx.replace(b, op, number);
    };
    let vector = llvm::bitcast(b, ty, bits);
    let parts = lanes.map(|lane| llvm::extractelement(b, vector, lane));
    let number = pack(b, to, &parts);
    cx.replace(b, op, number)
}
