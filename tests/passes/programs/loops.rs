//! Loops at their edges: counters that would wrap, no trip or one, and bodies with effects.

use ods_core::prelude::*;
use ods_dialects::linalg::{self, IteratorType};
use ods_dialects::support::mixed::Mixed;
use ods_dialects::{arith, memref, scf, tensor, vector};

use super::{LENGTH, Scope};

impl Scope {
    /// This number as a constant, or as a value that no pass can know.
    pub(super) fn maybe_hidden(&mut self, b: &mut Builder<'_>, ty: Type, number: i64) -> Value {
        let constant = arith::constant_int(b, ty, number);
        if self.rng.bool() {
            return constant;
        }
        let (cell, zero) = (memref::alloc(b, [1], ty), arith::constant_index(b, 0));
        memref::store(b, constant, cell, [zero]);
        memref::load(b, cell, [zero])
    }

    /// This number as itself, as a constant, or as a value that no pass can know.
    pub(super) fn mixed(&mut self, b: &mut Builder<'_>, number: i64) -> Mixed {
        if self.rng.u8(..3) == 0 { number.into() } else { self.maybe_hidden(b, Type::INDEX, number).into() }
    }

    pub(super) fn edge_loop(&mut self, b: &mut Builder<'_>) -> Values {
        match self.rng.u8(..4) {
            0 if !self.is_portable => self.wrapping_loop(b),
            1 if !self.is_portable => self.forall(b),
            2 => self.idle_loop(b),
            _ => self.twins_with_effects(b),
        }
    }

    /// A few trips, which end so near the greatest number of the type that one more step may not fit.
    fn wrapping_loop(&mut self, b: &mut Builder<'_>) -> Values {
        let (ty, is_unsigned) = (self.one_of(&[Type::I8, Type::I16, Type::I32, Type::INDEX]), self.rng.bool());
        let count = 1_i128 << ty.width().unwrap_or(64);
        let greatest = if is_unsigned { count - 1 } else { count / 2 - 1 };
        let upper = greatest - self.one_of(&[0, 1, 7, count / 4]);
        let step = self.one_of(&[1, 2, 50, count / 4 + 1, count / 2 - 1]);
        let lower = (upper - step * self.rng.i128(0..4) + self.rng.i128(-1..2)).clamp(greatest + 1 - count, greatest);
        let [lower, upper, step] = [lower, upper, step].map(|number| self.maybe_hidden(b, ty, number as i64));
        let (zero, one) = (arith::constant(b, 0), arith::constant(b, 1));
        let results =
            scf::for_loop(b, lower, upper, step, [zero, lower], |b, i, carried| [arith::addi(b, carried[0], one), i]);
        b.defined_by::<scf::ForOp>(results[0]).unwrap().set_unsigned_cmp(b, is_unsigned);
        results.iter().for_each(|&result| _ = vector::print(b, result));
        results[0].into()
    }

    /// No trip, around an op that would trap.
    fn idle_loop(&mut self, b: &mut Builder<'_>) -> Values {
        let [lower, upper, outside] = [1, self.rng.i64(-1..2), LENGTH].map(|it| self.maybe_hidden(b, Type::INDEX, it));
        let (x, zero, kind) = (self.pick(b, Type::I32), self.maybe_hidden(b, Type::I32, 0), self.rng.u8(..4));
        let (buffer, elements) = (self.buffer, tensor::splat(b, x, [LENGTH]));
        scf::for_loop(b, lower, upper, 1, [x], |b, _, _| match kind {
            0 => arith::divsi(b, x, zero),
            1 => arith::remui(b, x, zero),
            2 => tensor::extract(b, elements, [outside]),
            _ => memref::load(b, buffer, [outside]),
        })
    }

    /// Up to three trips, each of which writes an element or two of a shared tensor.
    fn forall(&mut self, b: &mut Builder<'_>) -> Values {
        let (start, trips, writes) = (self.pick(b, Type::I32), self.one_of(&[0, 1, 1, 2, 3]), self.rng.i64(0..3));
        let (shared, first) = (tensor::splat(b, start, [2, LENGTH]), self.rng.i64(0..2));
        let [lower, upper] = [first, first + trips].map(|number| self.mixed(b, number));
        let results = scf::forall(b, [lower], [upper], [1], [shared], |b, at, shared| {
            let value = self.body(b, at, &[Type::I32])[0];
            let part = tensor::splat(b, value, [1]);
            scf::in_parallel(b, |b| {
                for row in 0..writes {
                    tensor::parallel_insert_slice(b, part, shared[0], [Mixed::from(row), at[0].into()], [1, 1], [1, 1]);
                }
            });
        });
        self.print_elements(b, results[0], &[2, LENGTH]).into()
    }

    /// Two equal ops on tensors, whose bodies read the buffer or print, with a write between them.
    fn twins_with_effects(&mut self, b: &mut Builder<'_>) -> Values {
        let (buffer, at, value) = (self.buffer, self.position(b), self.pick(b, Type::I32));
        let (init, prints, generates) = (tensor::empty(b, [2], Type::I32), self.rng.bool(), self.rng.bool());
        let element = |b: &mut Builder<'_>, _: &[Value]| {
            if prints {
                vector::print(b, value);
            }
            memref::load(b, buffer, [at])
        };
        let mut results = Values::new();
        for _ in 0..2 {
            let made = if generates {
                tensor::generate(b, [2], Type::I32, element)
            } else {
                linalg::generic(b, [], [init], [AffineMap::identity(1)], [IteratorType::Parallel], element)[0]
            };
            memref::store(b, value, buffer, [at]);
            // MLIR drops the effects of a body whose tensor is unused.
            if self.is_portable || self.rng.bool() {
                results.push(self.print_elements(b, made, &[2]));
            }
        }
        results
    }
}
