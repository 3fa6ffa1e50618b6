//! The region of a global or an alias, as one constant.
//!
//! Numbers are computed here. What depends on an address becomes a constant expression, of which LLVM has only a few.

use std::rc::Rc;

use ods_core::ValueMap;
use ods_core::prelude::*;

use super::constants::{Constant, sequence};
use super::text::listed;
use super::{Writer, evaluate, instructions};
use crate::llvm::*;

struct Initializer<'a> {
    w: &'a Writer<'a>,
    ir: &'a Ir,
    values: ValueMap<Constant>,
}

impl Writer<'_> {
    /// What `region` returns, with its type.
    pub(super) fn initializer(&self, region: Region) -> Option<(Constant, Type)> {
        let (ir, symbol) = (self.ir, self.current.get());
        let result = returned_by(ir, region)?;
        let mut initializer = Initializer { w: self, ir, values: ValueMap::new() };
        for op in ir.ops(ir.entry_block(region)?).filter(|&op| !ir.is::<ReturnOp>(op)) {
            self.current.set(op);
            let value =
                self.constant_of(op).or_else(|| initializer.compute(op)).unwrap_or_else(|| match is_of_llvm(ir, op) {
                    true => self.fault("has no value before the program runs, so LLVM cannot start a global with it"),
                    false => self.refuse_foreign_op(),
                });
            if let Some(&result) = ir.results(op).first() {
                initializer.values.insert(result, value);
            }
        }
        self.current.set(symbol);
        Some((initializer.get(result), ir.type_of(result)))
    }
}

impl Initializer<'_> {
    fn get(&self, value: Value) -> Constant {
        self.values.get(value).cloned().unwrap_or_default()
    }

    /// A value with one use is moved, so that a chain of insertions changes one list in place.
    fn take(&mut self, value: Value) -> Constant {
        if self.ir.has_one_use(value) { self.values.remove(value).unwrap_or_default() } else { self.get(value) }
    }

    fn number(&self, value: Value) -> Option<Attr> {
        match self.values.get(value)? {
            Constant::Number(number) => Some(number.clone()),
            _ => None,
        }
    }

    fn typed(&self, value: Value) -> String {
        self.w.typed_constant(&self.get(value), self.ir.type_of(value))
    }

    fn compute(&mut self, op: Op) -> Option<Constant> {
        let ir = self.ir;
        if let Some(op) = ir.cast::<InsertValueOp>(op) {
            self.insert(op.container(ir), &op.position(ir), op.value(ir))
        } else if let Some(op) = ir.cast::<ExtractValueOp>(op) {
            self.extract(op.container(ir), &op.position(ir))
        } else if let Some(op) = ir.cast::<InsertElementOp>(op) {
            self.insert(op.vector(ir), &[self.number(op.position(ir))?.as_i64()?], op.value(ir))
        } else if let Some(op) = ir.cast::<ExtractElementOp>(op) {
            self.extract(op.vector(ir), &[self.number(op.position(ir))?.as_i64()?])
        } else if let Some(op) = ir.cast::<ShuffleVectorOp>(op) {
            self.shuffle(op)
        } else if let Some(op) = ir.cast::<SelectOp>(op) {
            let holds = self.number(op.condition(ir))?.as_bool()?;
            Some(self.get(if holds { op.true_value(ir) } else { op.false_value(ir) }))
        } else if let Some(number) = evaluate::number(ir, op, |value| self.number(value)) {
            Some(Constant::Number(number))
        } else {
            self.lane_by_lane(op).or_else(|| self.expression(op).map(Constant::expression))
        }
    }

    /// The parts of a constant, in a list of their own.
    fn open<'c>(&self, constant: &'c mut Constant, ty: Type) -> Option<&'c mut Vec<Constant>> {
        if !matches!(constant, Constant::Parts(_)) {
            let len = sequence(ty).map(|(len, _)| len).or_else(|| Some(fields_of(ty)?.len()))?;
            if ty.is_scalable() || !self.w.spend(len.saturating_mul(size_of::<Constant>())) {
                return None;
            }
            let parts = (0..len).map(|index| part(constant, ty, index)).collect::<Option<Vec<_>>>()?;
            *constant = Constant::Parts(parts.into());
        }
        if let Constant::Parts(parts) = constant { Some(Rc::make_mut(parts)) } else { None }
    }

    fn insert(&mut self, container: Value, position: &[i64], value: Value) -> Option<Constant> {
        let (mut whole, mut ty) = (self.take(container), self.ir.type_of(container));
        let mut place = &mut whole;
        for &index in position {
            place = self.open(place, ty)?.get_mut(usize::try_from(index).ok()?)?;
            ty = ty.element().or_else(|| part_type(ty, &[index]).ok())?;
        }
        *place = self.take(value);
        self.w.allow_elements(1);
        Some(whole)
    }

    fn extract(&self, container: Value, position: &[i64]) -> Option<Constant> {
        let (mut constant, mut ty) = (self.get(container), self.ir.type_of(container));
        for &index in position {
            constant = part(&constant, ty, index.try_into().ok()?)?;
            ty = ty.element().or_else(|| part_type(ty, &[index]).ok())?;
        }
        Some(constant)
    }

    fn shuffle(&self, op: ShuffleVectorOp) -> Option<Constant> {
        let ir = self.ir;
        let (first, second) = (op.v1(ir), op.v2(ir));
        if ir.type_of(op).is_scalable() {
            return Some(Constant::Splat(self.extract(first, &[0])?.into()));
        }
        let len = ir.type_of(first).element_count()?;
        let pick = |lane: i32| match i64::from(lane) {
            ..0 => Some(Constant::Poison),
            lane if lane < len => self.extract(first, &[lane]),
            lane => self.extract(second, &[lane - len]),
        };
        Some(Constant::Parts(op.mask(ir).into_iter().map(pick).collect::<Option<Vec<_>>>()?.into()))
    }

    /// Arithmetic on vectors of numbers.
    fn lane_by_lane(&self, op: Op) -> Option<Constant> {
        let ir = self.ir;
        let ty = *ir.result_types(op).first().filter(|ty| ty.is_vector() && !ty.is_scalable())?;
        let (len, _) = sequence(ty)?;
        if ir.operand_types(op).iter().any(|it| it.shape() != ty.shape()) || !self.w.spend(len.saturating_mul(32)) {
            return None;
        }
        let lane_of = |value, lane: usize| match self.extract(value, &[lane as i64])? {
            Constant::Number(number) => Some(number),
            _ => None,
        };
        let lanes = (0..len).map(|lane| evaluate::number(ir, op, |value| lane_of(value, lane)).map(Constant::Number));
        Some(Constant::Parts(lanes.collect::<Option<Vec<_>>>()?.into()))
    }

    fn expression(&self, op: Op) -> Option<String> {
        let ir = self.ir;
        if let Some(op) = ir.cast::<GepOp>(op) {
            let operands = instructions::address_operands(self.w, op, |value| self.typed(value));
            Some(format!("getelementptr{} ({operands})", instructions::address_flags(ir, op)))
        } else if ir.is::<AddOp>(op) || ir.is::<SubOp>(op) || ir.is::<XorOp>(op) {
            let operands = listed(ir.operands(op).into_iter().map(|value| self.typed(value)));
            Some(format!("{} ({operands})", instructions::opcode(ir, op)))
        } else {
            let is_kept = ir.is::<TruncOp>(op)
                || ir.is::<PtrToIntOp>(op)
                || ir.is::<IntToPtrOp>(op)
                || ir.is::<BitcastOp>(op)
                || ir.is::<AddrSpaceCastOp>(op);
            let op = ir.cast::<CastOp>(op).filter(|_| is_kept)?;
            let (arg, ty) = (self.typed(op.arg(ir)), self.w.type_of(op.res(ir)));
            Some(format!("{} ({arg} to {ty})", instructions::cast_opcode(self.w, op)))
        }
    }
}

/// One part of a constant of type `ty`.
fn part(constant: &Constant, ty: Type, index: usize) -> Option<Constant> {
    Some(match constant {
        Constant::Zero => {
            let ty = ty.element().or_else(|| part_type(ty, &[index.try_into().ok()?]).ok())?;
            Some(zero_of(ty)).filter(|zero| zero.ty() == Some(ty)).map_or(Constant::Zero, Constant::Number)
        }
        Constant::Undef | Constant::Poison => constant.clone(),
        Constant::Bytes(bytes) => Constant::Number(Attr::int(Type::I8, bytes.get(index)?.cast_signed().into())),
        Constant::Splat(element) => Constant::clone(element),
        Constant::Parts(parts) => parts.get(index)?.clone(),
        Constant::Number(_) | Constant::Expression(_) => return None,
    })
}
