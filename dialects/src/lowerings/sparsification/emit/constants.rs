//! Constants that are built once, before the loops.

use std::cell::RefCell;
use std::collections::HashMap;

use ods_core::prelude::*;

use crate::arith::ToValue;
use crate::{arith, complex};

/// The constants of one structured op. Each stands before all its loops, so any branch may use it.
pub(super) struct Constants {
    /// The others go before this one.
    anchor: Op,
    built: RefCell<HashMap<(Type, i64), Value>>,
}

impl Constants {
    pub fn new(b: &mut Builder<'_>) -> Self {
        // The index 0 is built at once, to mark the place before the loops where the others go.
        let zero = arith::ConstantOp::builder(Attr::int(Type::INDEX, 0)).build(b);
        Self { anchor: zero.into(), built: RefCell::new(HashMap::from([((Type::INDEX, 0), zero.into())])) }
    }

    /// The first op of them all.
    pub fn first(&self, ir: &Ir) -> Op {
        let built = self.built.borrow();
        let ops = built.values().filter_map(|&value| ir.defining_op(value));
        ops.fold(self.anchor, |first, op| if ir.is_before(op, first) { op } else { first })
    }

    /// The constant `value` of an integer, float or complex type. It is built when it is first asked for.
    pub fn number(&self, b: &mut Builder<'_>, ty: Type, value: i64) -> Value {
        let build = |b: &mut Builder<'_>| match ty.complex_part() {
            Some(part) => complex::constant(b, ty, [Attr::float(part, value as f64), Attr::float(part, 0.0)]),
            None if ty.is_float() => arith::constant_float(b, ty, value as f64),
            None => arith::constant_int(b, ty, value),
        };
        let point = InsertionPoint::Before(self.anchor);
        *self.built.borrow_mut().entry((ty, value)).or_insert_with(|| b.with_point(point, build))
    }

    pub fn zero(&self, b: &mut Builder<'_>, ty: Type) -> Value {
        self.number(b, ty, 0)
    }

    pub fn index(&self, b: &mut Builder<'_>, value: i64) -> Value {
        self.number(b, Type::INDEX, value)
    }

    pub fn size(&self, b: &mut Builder<'_>, size: Mixed) -> Value {
        size.as_static().map(|size| self.index(b, size)).unwrap_or_else(|| size.to_value(b))
    }

    /// `index + 1`
    pub fn next(&self, b: &mut Builder<'_>, index: Value) -> Value {
        let one = self.index(b, 1);
        arith::addi(b, index, one)
    }
}
