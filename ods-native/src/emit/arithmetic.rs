//! Ops on numbers. The bits of a register above the width of its integer are always zero.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as cl, InstBuilder, MemFlagsData, Opcode, types};
use ods_core::prelude::*;
use ods_llvm::llvm::*;

use super::abi::register;
use super::body::{Body, Emitted};
use crate::layout::{is_scalar, width};

fn binary(ir: &Ir, op: Op) -> Option<Opcode> {
    by_op!(ir, op, {
        AddOp => Opcode::Iadd, SubOp => Opcode::Isub, MulOp => Opcode::Imul,
        UDivOp => Opcode::Udiv, SDivOp => Opcode::Sdiv, URemOp => Opcode::Urem, SRemOp => Opcode::Srem,
        ShlOp => Opcode::Ishl, LShrOp => Opcode::Ushr, AShrOp => Opcode::Sshr,
        AndOp => Opcode::Band, OrOp => Opcode::Bor, XorOp => Opcode::Bxor,
        FAddOp => Opcode::Fadd, FSubOp => Opcode::Fsub, FMulOp => Opcode::Fmul, FDivOp => Opcode::Fdiv,
        IntrCopysignOp => Opcode::Fcopysign, IntrMaximumOp => Opcode::Fmax, IntrMinimumOp => Opcode::Fmin,
    })
}

fn unary(ir: &Ir, op: Op) -> Option<Opcode> {
    by_op!(ir, op, {
        FNegOp => Opcode::Fneg, IntrFabsOp => Opcode::Fabs, IntrSqrtOp => Opcode::Sqrt,
        IntrCeilOp => Opcode::Ceil, IntrFloorOp => Opcode::Floor, IntrTruncOp => Opcode::Trunc,
        IntrRoundevenOp => Opcode::Nearest, FPExtOp => Opcode::Fpromote, FPTruncOp => Opcode::Fdemote,
        IntrCtpopOp => Opcode::Popcnt, IntrCtlzOp => Opcode::Clz, IntrCttzOp => Opcode::Ctz,
        IntrBswapOp => Opcode::Bswap, IntrBitreverseOp => Opcode::Bitrev,
        SIToFPOp => Opcode::FcvtFromSint, UIToFPOp => Opcode::FcvtFromUint,
        // A float that does not fit gives poison, and must not trap.
        FPToSIOp => Opcode::FcvtToSintSat, FPToUIOp => Opcode::FcvtToUintSat,
    })
}

fn integer_condition(predicate: ICmpPredicate) -> IntCC {
    match predicate {
        ICmpPredicate::Eq => IntCC::Equal,
        ICmpPredicate::Ne => IntCC::NotEqual,
        ICmpPredicate::Slt => IntCC::SignedLessThan,
        ICmpPredicate::Sle => IntCC::SignedLessThanOrEqual,
        ICmpPredicate::Sgt => IntCC::SignedGreaterThan,
        ICmpPredicate::Sge => IntCC::SignedGreaterThanOrEqual,
        ICmpPredicate::Ult => IntCC::UnsignedLessThan,
        ICmpPredicate::Ule => IntCC::UnsignedLessThanOrEqual,
        ICmpPredicate::Ugt => IntCC::UnsignedGreaterThan,
        ICmpPredicate::Uge => IntCC::UnsignedGreaterThanOrEqual,
        _ => unreachable!("LLVM has no other predicate"),
    }
}

/// The conditions of which one must hold. AArch64 has no single one for most unordered comparisons.
fn float_conditions(predicate: FCmpPredicate) -> &'static [FloatCC] {
    use FloatCC::*;
    match predicate {
        FCmpPredicate::False => &[],
        FCmpPredicate::Oeq => &[Equal],
        FCmpPredicate::Ogt => &[GreaterThan],
        FCmpPredicate::Oge => &[GreaterThanOrEqual],
        FCmpPredicate::Olt => &[LessThan],
        FCmpPredicate::Ole => &[LessThanOrEqual],
        FCmpPredicate::One => &[LessThan, GreaterThan],
        FCmpPredicate::Ord => &[Ordered],
        FCmpPredicate::Ueq => &[Unordered, Equal],
        FCmpPredicate::Ugt => &[Unordered, GreaterThan],
        FCmpPredicate::Uge => &[Unordered, GreaterThanOrEqual],
        FCmpPredicate::Ult => &[Unordered, LessThan],
        FCmpPredicate::Ule => &[Unordered, LessThanOrEqual],
        FCmpPredicate::Une => &[NotEqual],
        FCmpPredicate::Uno => &[Unordered],
        FCmpPredicate::True => &[Unordered, Ordered],
        _ => unreachable!("LLVM has no other predicate"),
    }
}

impl Body<'_, '_> {
    pub fn arithmetic(&mut self, op: Op) -> Emitted {
        let ir = self.ir;
        let (operands, results) = (ir.operands(op), ir.result_types(op));
        let (Some(&first), &[result]) = (operands.first(), &results[..]) else { return Ok(None) };
        let ty = ir.type_of(first);
        if !is_scalar(result) || !operands.iter().all(|&it| is_scalar(ir.type_of(it))) {
            return Ok(None);
        }
        let (x, y, to) = (self.get(first), self.get(operands[operands.len() - 1]), register(result));
        let value = if is!(ir, op, ZExtOp | SExtOp | TruncOp | PtrToIntOp | IntToPtrOp | AddrSpaceCastOp) {
            self.resize(x, width(ty), width(result), is!(ir, op, SExtOp))
        } else if is!(ir, op, BitcastOp) {
            ensure!(width(ty) == width(result), "cannot cast {ty} to {result}");
            self.reinterpret(x, to)
        } else if is!(ir, op, FPExtOp | FPTruncOp) && (width(ty) < width(result)) != is!(ir, op, FPExtOp)
            || is!(ir, op, FPTruncOp) && ty == result
        {
            ensure!(ty == result, "cannot cast {ty} to {result}");
            x
        } else if is!(ir, op, IntrBswapOp) && to == types::I8 {
            x
        } else if let Some(opcode) = binary(ir, op) {
            let is_long_shift = to == types::I128 && is!(ir, op, ShlOp | LShrOp | AShrOp);
            let y = if is_long_shift { self.resize(y, 128, 64, false) } else { y };
            let (instruction, graph) = self.f.ins().Binary(opcode, to, x, y);
            graph.first_result(instruction)
        } else if let Some(opcode) = unary(ir, op) {
            let (instruction, graph) = self.f.ins().Unary(opcode, to, x);
            graph.first_result(instruction)
        } else if let Some(op) = ir.cast::<ICmpOp>(op) {
            self.f.ins().icmp(integer_condition(op.predicate(ir)), x, y)
        } else if let Some(op) = ir.cast::<FCmpOp>(op) {
            let tests: Vec<_> =
                float_conditions(op.predicate(ir)).iter().map(|&it| self.f.ins().fcmp(it, x, y)).collect();
            tests.into_iter().reduce(|one, other| self.f.ins().bor(one, other)).unwrap_or_else(|| self.number(to, 0))
        } else if let Some(op) = ir.cast::<IntrFmaOp>(op) {
            let [x, y, z] = [op.x(ir), op.y(ir), op.z(ir)].map(|it| self.get(it));
            self.f.ins().fma(x, y, z)
        } else {
            return Ok(None);
        };
        Ok(Some(vec![value]))
    }

    /// Cranelift turns some selections into a minimum or a maximum, which its back ends lack for 128 bits.
    pub fn select(&mut self, condition: cl::Value, yes: cl::Value, no: cl::Value) -> cl::Value {
        if self.type_in(yes) != types::I128 {
            return self.f.ins().select(condition, yes, no);
        }
        let (yes, no) = (self.f.ins().isplit(yes), self.f.ins().isplit(no));
        let (low, high) = (self.select(condition, yes.0, no.0), self.select(condition, yes.1, no.1));
        self.f.ins().iconcat(low, high)
    }

    pub fn type_in(&self, value: cl::Value) -> cl::Type {
        self.f.func.dfg.value_type(value)
    }

    pub fn reinterpret(&mut self, x: cl::Value, to: cl::Type) -> cl::Value {
        if self.type_in(x) == to { x } else { self.f.ins().bitcast(to, MemFlagsData::new(), x) }
    }

    /// Extends or cuts an integer of `from` bits to one of `to` bits.
    pub fn resize(&mut self, mut x: cl::Value, from: u32, to: u32, is_signed: bool) -> cl::Value {
        let (old, new, extends_sign) = (self.type_in(x), register(Type::integer(to)), is_signed && from < to);
        if extends_sign && from < old.bits() {
            let unused = self.number(types::I32, (old.bits() - from).into());
            let raised = self.f.ins().ishl(x, unused);
            x = self.f.ins().sshr(raised, unused);
        }
        x = match old.bits().cmp(&new.bits()) {
            std::cmp::Ordering::Equal => x,
            std::cmp::Ordering::Greater => self.f.ins().ireduce(new, x),
            std::cmp::Ordering::Less if extends_sign => self.f.ins().sextend(new, x),
            std::cmp::Ordering::Less => self.f.ins().uextend(new, x),
        };
        if to < new.bits() && (extends_sign || to < from) {
            let mask = self.number(new, (1 << to) - 1);
            x = self.f.ins().band(x, mask);
        }
        x
    }
}
