//! Arithmetic, which wraps at 64 bits, and comparison.

use super::operators::{Folded, known};
use crate::error::fail;
use crate::store::{Kind, Op, Store, Val};

impl Store {
    pub(super) fn fold_arithmetic(&mut self, op: Op, a: Val, b: Val) -> Folded {
        let (a, b) = (known!(self.as_int(a)), known!(self.as_int(b)));
        let result = match op {
            Op::Add => a.wrapping_add(b),
            Op::Sub => a.wrapping_sub(b),
            Op::Mul => a.wrapping_mul(b),
            Op::Div if b == 0 => fail!("division by zero"),
            Op::Div if (a, b) == (i64::MIN, -1) => fail!("dividing {a} by -1 overflows"),
            Op::Div => a / b,
            Op::And => a & b,
            Op::Or => a | b,
            Op::Xor => a ^ b,
            _ if !(0..64).contains(&b) => fail!("cannot shift by {b}; the count must be 0 to 63"),
            Op::Shl => a << b,
            Op::Sra => a >> b,
            _ => (a as u64 >> b) as i64,
        };
        self.int(result).map(Some)
    }

    pub(super) fn fold_log_two(&mut self, value: Val) -> Folded {
        let number = known!(self.as_int(value));
        match number.checked_ilog2() {
            Some(log) => self.int(log.into()).map(Some),
            None => fail!("`!logtwo` needs a positive number, found {number}"),
        }
    }

    pub(super) fn compare(&self, op: Op, a: Val, b: Val) -> Option<bool> {
        let order = match (self.kind(a), self.kind(b)) {
            (Kind::Def(a), Kind::Def(b)) => a.cmp(&b),
            (Kind::String { text: a, .. }, Kind::String { text: b, .. }) => match op {
                Op::Eq | Op::Ne => return Some((a == b) == (op == Op::Eq)),
                _ => self.text(a).cmp(self.text(b)),
            },
            _ => self.as_int(a)?.cmp(&self.as_int(b)?),
        };
        Some(match op {
            Op::Eq => order.is_eq(),
            Op::Ne => order.is_ne(),
            Op::Lt => order.is_lt(),
            Op::Le => order.is_le(),
            Op::Gt => order.is_gt(),
            _ => order.is_ge(),
        })
    }
}
