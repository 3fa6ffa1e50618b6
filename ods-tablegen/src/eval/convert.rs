//! Implicit conversions between types.

use super::{Call, Context};
use crate::error::Fallible;
use crate::loc::Loc;
use crate::store::{Kind, Op, Store, Type, Val, Vals};

fn fits(number: i64, width: u32) -> bool {
    width >= 64 || number >> width == 0 || (width > 0 && number >> (width - 1) == -1)
}

impl Store {
    /// The value as type `to`, if that can be had now.
    pub(super) fn convert(&mut self, value: Val, to: Type) -> Fallible<Option<Val>> {
        let from = self.type_of(value);
        if self.is_subtype(from, to) {
            return Ok(Some(value));
        }
        Ok(match (self.kind(value), to.width()) {
            (_, Some(1)) if from == Type::BIT => Some(self.bits(&[value])?),
            (Kind::Bit(_) | Kind::Bits, _) if to == Type::INT => {
                self.as_int(value).map(|number| self.int(number)).transpose()?
            }
            (Kind::Bits, _) if to == Type::BIT && from.width() == Some(1) => Some(self.items(value)[0]),
            (Kind::Int(number @ (0 | 1)), _) if to == Type::BIT => Some(Val::bit(number == 1)),
            (Kind::Int(number), Some(width)) if fits(number, width) => {
                let bits: Vals = (0..width).map(|index| bit_of_int(number, index)).collect();
                Some(self.bits(&bits)?)
            }
            (Kind::List, _) => self.convert_list(value, to)?,
            _ => None,
        })
    }

    fn convert_list(&mut self, list: Val, to: Type) -> Fallible<Option<Val>> {
        let Some(element) = to.element() else {
            return Ok(None);
        };
        let mut items = Vals::from(self.items(list));
        self.budget.work(items.len())?;
        for item in &mut items {
            let Some(converted) = self.convert(*item, element)? else {
                return Ok(None);
            };
            *item = converted;
        }
        if items[..] == *self.items(list) { Ok(Some(list)) } else { self.list(element, &items).map(Some) }
    }

    /// The value as type `to`, now or once it is known. `None` if the types do not allow it.
    pub fn coerce(&mut self, value: Val, to: Type, loc: Loc) -> Fallible<Option<Val>> {
        if let Some(converted) = self.convert(value, to)? {
            return Ok(Some(converted));
        }
        if !self.is_convertible(self.type_of(value), to) {
            return Ok(None);
        }
        self.apply(Call { op: Op::Cast, operands: &[value], ty: to, loc }, Context::default()).map(Some)
    }

    /// As `coerce`, but spells `bits` out one by one, so that a `let` can replace some of them.
    pub fn coerce_for_field(&mut self, value: Val, to: Type, loc: Loc) -> Fallible<Option<Val>> {
        match (self.coerce(value, to, loc)?, to.width()) {
            (Some(value), Some(width)) if !matches!(self.kind(value), Kind::Bits) => {
                let bits = (0..width).map(|index| self.bit_of(value, index, loc)).collect::<Fallible<Vals>>()?;
                self.bits(&bits).map(Some)
            }
            (coerced, _) => Ok(coerced),
        }
    }

    pub fn bit_of(&mut self, value: Val, index: u32, loc: Loc) -> Fallible<Val> {
        Ok(match self.kind(value) {
            Kind::Bits => self.items(value).get(index as usize).copied().unwrap_or(Val::bit(false)),
            Kind::Int(number) => bit_of_int(number, index),
            Kind::Unset => value,
            _ if self.type_of(value) == Type::BIT => value,
            _ => self.make(Kind::Op(Op::Bit(index), loc), Type::BIT, &[value])?,
        })
    }
}

fn bit_of_int(number: i64, index: u32) -> Val {
    Val::bit(index < 64 && number >> index & 1 == 1)
}
