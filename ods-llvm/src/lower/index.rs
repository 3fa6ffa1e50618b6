//! `index` to `llvm`. An index has 64 bits.

use ods_core::prelude::*;
use ods_dialects::index::*;

use super::arith::{ceil_div_signed, ceil_div_unsigned, floor_div};
use super::constants::replace_by;
use super::elementwise::{direct, lower};
use super::rules::Rules;
use super::words::resize;
use crate::llvm::{self, ICmpPredicate};

pub(super) fn add_rules(rules: &mut Rules) {
    direct!(rules;
        AddOp => llvm::add[x, y], SubOp => llvm::sub[x, y], MulOp => llvm::mul[x, y],
        DivSOp => llvm::sdiv[x, y], DivUOp => llvm::udiv[x, y], RemSOp => llvm::srem[x, y], RemUOp => llvm::urem[x, y],
        CeilDivSOp => ceil_div_signed[x, y], CeilDivUOp => ceil_div_unsigned[x, y], FloorDivSOp => floor_div[x, y],
        MaxSOp => llvm::intr_smax[x, y], MaxUOp => llvm::intr_umax[x, y],
        MinSOp => llvm::intr_smin[x, y], MinUOp => llvm::intr_umin[x, y],
        ShlOp => llvm::shl[x, y], ShrSOp => llvm::ashr[x, y], ShrUOp => llvm::lshr[x, y],
        AndOp => llvm::and[x, y], OrOp => llvm::or[x, y], XOrOp => llvm::xor[x, y],
    );
    rules.add(|op: CastSOp, b, cx| lower(op, b, cx, |b, [x], ty| resize(b, x, ty, true)));
    rules.add(|op: CastUOp, b, cx| lower(op, b, cx, |b, [x], ty| resize(b, x, ty, false)));
    rules.add(|op: ConstantOp, b, cx| replace_by(op.into(), &Attr::int(Type::I64, op.value(b)), b, cx));
    rules.add(|op: BoolConstantOp, b, cx| replace_by(op.into(), &Attr::of(op.value(b)), b, cx));
    rules.add(|op: SizeOfOp, b, cx| replace_by(op.into(), &Attr::int(Type::I64, 64), b, cx));
    rules.add(|op: CmpOp, b, cx| {
        let predicate = ICmpPredicate::from_keyword(op.pred(b).keyword()).ok_or("LLVM has no such comparison")?;
        lower(op, b, cx, |b, [x, y], _| llvm::icmp(b, predicate, x, y))
    });
}
