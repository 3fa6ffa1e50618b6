//! Chains of ops on tensors and views, each of whose sizes is static, a constant, or known only at run time.

use ods_core::prelude::*;
use ods_dialects::support::mixed::{Mixed, MixedList};
use ods_dialects::support::reassociation::groups_of;
use ods_dialects::support::slice::Slice;
use ods_dialects::{arith, linalg, memref, tensor, vector};

use super::Scope;

/// A tensor or a memref, and the sizes that it has when the program runs.
type Shaped = (Value, Vec<i64>);

fn shape(ir: &Ir, value: Value) -> Vec<i64> {
    ir.type_of(value).shape().unwrap().to_vec()
}

impl Scope {
    pub(super) fn shaped(&mut self, b: &mut Builder<'_>) -> Value {
        let sizes: Vec<i64> = (0..self.rng.u8(1..4)).map(|_| self.rng.i64(1..5)).collect();
        let (value, sizes) = if self.rng.u8(..3) == 0 { self.views(b, sizes) } else { self.tensors(b, sizes) };
        self.print_elements(b, value, &sizes)
    }

    /// Prints each size and a few elements, and gives one of those.
    pub(super) fn print_elements(&mut self, b: &mut Builder<'_>, value: Value, sizes: &[i64]) -> Value {
        let (is_tensor, mut element) = (b.type_of(value).is_tensor(), arith::constant(b, 0));
        for dim in 0..sizes.len() {
            let size = if is_tensor { tensor::dim(b, value, dim) } else { memref::dim(b, value, dim) };
            vector::print(b, size);
        }
        for _ in 0..if sizes.contains(&0) { 0 } else { 3 } {
            let at: Values = sizes.iter().map(|&size| arith::constant_index(b, self.rng.i64(0..size))).collect();
            element = if is_tensor { tensor::extract(b, value, at) } else { memref::load(b, value, at) };
            vector::print(b, element);
        }
        element
    }

    fn mixed_list(&mut self, b: &mut Builder<'_>, numbers: &[i64]) -> MixedList {
        numbers.iter().map(|&number| self.mixed(b, number)).collect()
    }

    /// These sizes, of which just those are dynamic that are so in `shape`.
    fn sizes_like(&mut self, b: &mut Builder<'_>, shape: &[i64], sizes: &[i64]) -> MixedList {
        let entry = |(&known, &size)| match known {
            DYNAMIC => self.maybe_hidden(b, Type::INDEX, size).into(),
            _ => Mixed::Static(size),
        };
        shape.iter().zip(sizes).map(entry).collect()
    }

    /// The type of `value`, with any of its sizes forgotten or revealed.
    fn other_type(&mut self, ir: &Ir, value: Value, sizes: &[i64]) -> Type {
        ir.type_of(value).with_shape(sizes.iter().map(|&size| self.one_of(&[size, DYNAMIC])).collect::<Vec<_>>())
    }

    /// A tensor whose elements mostly differ.
    fn numbered(&mut self, b: &mut Builder<'_>, sizes: &MixedList) -> Value {
        let (start, ten) = (self.pick(b, Type::I32), arith::constant(b, 10));
        if self.rng.u8(..4) == 0 {
            let empty = tensor::empty(b, sizes, Type::I32);
            return if self.rng.bool() { linalg::fill(b, start, empty)[0] } else { tensor::splat(b, start, sizes) };
        }
        tensor::generate(b, sizes, Type::I32, |b, at| {
            at.iter().fold(start, |number, &index| {
                let (shifted, digit) = (arith::muli(b, number, ten), arith::index_cast(b, Type::I32, index));
                arith::addi(b, shifted, digit)
            })
        })
    }

    /// A slice of something of these sizes, and its own sizes.
    fn slice(&mut self, b: &mut Builder<'_>, whole: &[i64]) -> (Slice, Vec<i64>) {
        let [mut offsets, mut sizes, mut strides] = [(); 3].map(|()| Vec::new());
        for &size in whole {
            let (offset, stride) = if self.rng.bool() { (0, 1) } else { (self.rng.i64(0..size), self.rng.i64(1..3)) };
            let most = (size - offset - 1) / stride + 1;
            let any = self.rng.i64(0..=most);
            offsets.push(offset);
            sizes.push(self.one_of(&[most, most, 1, any]));
            strides.push(stride);
        }
        (Slice::new(self.mixed_list(b, &offsets), self.mixed_list(b, &sizes), self.mixed_list(b, &strides)), sizes)
    }

    /// Takes some of the dimensions whose size is a static 1 out of `sizes`, and gives their places.
    fn drop_ones(&mut self, slice: &Slice, sizes: &mut Vec<i64>) -> Vec<usize> {
        let dropped: Vec<usize> =
            (0..sizes.len()).filter(|&dim| slice.sizes[dim] == Mixed::Static(1) && self.rng.bool()).collect();
        dropped.iter().rev().for_each(|&dim| _ = sizes.remove(dim));
        dropped
    }

    fn tensors(&mut self, b: &mut Builder<'_>, sizes: Vec<i64>) -> Shaped {
        let listed = self.mixed_list(b, &sizes);
        let mut shaped = (self.numbered(b, &listed), sizes);
        for _ in 0..self.rng.u8(1..6) {
            let (value, sizes) = shaped;
            shaped = match self.rng.u8(..10) {
                _ if sizes.is_empty() => (value, sizes),
                0 | 1 => (tensor::cast(b, self.other_type(b, value, &sizes), value), sizes),
                2 => self.pad(b, value, sizes),
                _ if sizes.contains(&0) => (value, sizes),
                3 => self.extract_slice(b, value, &sizes),
                4 => (self.insert_slice(b, value, &sizes), sizes),
                5 | 6 => self.regroup(b, value, sizes),
                7 => self.concat(b, value, sizes),
                8 => self.transpose(b, value, sizes),
                _ => self.pack_and_unpack(b, value, sizes),
            };
        }
        shaped
    }

    fn pad(&mut self, b: &mut Builder<'_>, value: Value, sizes: Vec<i64>) -> Shaped {
        let [low, high] = [(); 2].map(|()| sizes.iter().map(|_| self.one_of(&[0, 0, 1])).collect::<Vec<i64>>());
        let (before, after, padding) = (self.mixed_list(b, &low), self.mixed_list(b, &high), self.pick(b, Type::I32));
        let padded = (0..sizes.len()).map(|dim| low[dim] + sizes[dim] + high[dim]).collect();
        (tensor::pad(b, value, before, after, padding), padded)
    }

    fn extract_slice(&mut self, b: &mut Builder<'_>, value: Value, whole: &[i64]) -> Shaped {
        let (slice, mut sizes) = self.slice(b, whole);
        let mut statics = slice.sizes.statics();
        self.drop_ones(&slice, &mut sizes).iter().rev().for_each(|&dim| _ = statics.remove(dim));
        let op = tensor::ExtractSliceOp::of_slice(value, slice).result_type(Type::tensor(statics, Type::I32));
        (op.build(b).into(), sizes)
    }

    fn insert_slice(&mut self, b: &mut Builder<'_>, value: Value, whole: &[i64]) -> Value {
        let (slice, _) = self.slice(b, whole);
        let part = self.numbered(b, &slice.sizes);
        tensor::InsertSliceOp::of_slice(part, value, slice).build(b).into()
    }

    /// Merges the first two dimensions, or splits the first.
    fn regroup(&mut self, b: &mut Builder<'_>, value: Value, mut sizes: Vec<i64>) -> Shaped {
        let groups = |rank| groups_of((0..rank).map(|dim| if dim == 0 { 2 } else { 1 }));
        if sizes.len() > 1 && self.rng.bool() {
            let first = sizes.remove(0);
            sizes[0] *= first;
            return (tensor::collapse_shape(b, value, groups(sizes.len())), sizes);
        }
        let mut statics = shape(b, value);
        let factor = self.one_of(&(1..=sizes[0]).filter(|factor| sizes[0] % factor == 0).collect::<Vec<_>>());
        sizes[0] /= factor;
        sizes.insert(0, factor);
        let known = if statics[0] == DYNAMIC { self.one_of(&[factor, DYNAMIC]) } else { factor };
        statics.insert(0, known);
        let listed = self.sizes_like(b, &statics, &sizes);
        (tensor::expand_shape(b, value, groups(sizes.len() - 1), listed), sizes)
    }

    fn concat(&mut self, b: &mut Builder<'_>, value: Value, mut sizes: Vec<i64>) -> Shaped {
        let (dim, listed) = (self.rng.usize(..sizes.len()), self.mixed_list(b, &sizes));
        let other = self.numbered(b, &listed);
        sizes[dim] *= 2;
        (tensor::ConcatOp::builder(dim as i64, [value, other]).build(b).into(), sizes)
    }

    fn transpose(&mut self, b: &mut Builder<'_>, value: Value, mut sizes: Vec<i64>) -> Shaped {
        let (mut order, mut statics) = ((0..sizes.len() as i64).collect::<Vec<_>>(), shape(b, value));
        [&mut order, &mut statics, &mut sizes].into_iter().for_each(|list| list.rotate_left(1));
        let listed = self.sizes_like(b, &statics, &sizes);
        let init = tensor::empty(b, listed, Type::I32);
        (linalg::transpose(b, value, init, order)[0], sizes)
    }

    /// What is unpacked may be shorter than what was packed, by less than a tile.
    fn pack_and_unpack(&mut self, b: &mut Builder<'_>, value: Value, mut sizes: Vec<i64>) -> Shaped {
        let (dim, mut statics) = (self.rng.usize(..sizes.len()), shape(b, value));
        let tile = self.one_of(&(1..=sizes[dim]).filter(|tile| sizes[dim] % tile == 0).collect::<Vec<_>>());
        let mut tiled = [&sizes[..], &[tile]].concat();
        tiled[dim] /= tile;
        let listed = self.sizes_like(b, &[&statics[..], &[tile]].concat(), &tiled);
        let dest = tensor::empty(b, listed, Type::I32);
        let packed = linalg::pack(b, value, dest, [dim as i64], [tile]);
        sizes[dim] -= self.rng.i64(0..tile);
        if self.rng.u8(..4) == 0 {
            statics[dim] = DYNAMIC;
        }
        let listed = self.sizes_like(b, &statics, &sizes);
        let dest = tensor::empty(b, listed, Type::I32);
        (linalg::unpack(b, packed, dest, [dim as i64], [tile]), sizes)
    }

    /// Reads an element of the function's buffer, writes through a view that may hold it, and reads it again.
    pub(super) fn aliases(&mut self, b: &mut Builder<'_>) -> Values {
        let (at, zero) = (self.position(b), arith::constant_index(b, 0));
        let [read, written] = [(); 2].map(|()| {
            let offset = if self.rng.bool() { at } else { self.position(b) };
            let strides = self.mixed_list(b, &[1]);
            memref::subview(b, self.buffer, [offset], [1], strides)
        });
        let (before, value) = (memref::load(b, read, [zero]), self.pick(b, Type::I32));
        memref::store(b, value, written, [zero]);
        let values = [before, memref::load(b, read, [zero]), memref::load(b, self.buffer, [at])];
        values.iter().for_each(|&value| _ = vector::print(b, value));
        values.into()
    }

    /// Casts and subviews of a buffer, some of whose elements are marked. One is marked through the last view.
    fn views(&mut self, b: &mut Builder<'_>, mut sizes: Vec<i64>) -> Shaped {
        let (listed, filler) = (self.mixed_list(b, &sizes), self.pick(b, Type::I32));
        let mut view = memref::alloc(b, listed, Type::I32);
        linalg::fill(b, filler, view);
        for mark in 0..6 {
            let at: Values = sizes.iter().map(|&size| arith::constant_index(b, self.rng.i64(0..size))).collect();
            let mark = arith::constant(b, mark);
            memref::store(b, mark, view, at);
        }
        let (whole, whole_sizes) = (view, sizes.clone());
        for _ in 0..self.rng.u8(1..4) {
            if sizes.contains(&0) || self.rng.u8(..3) == 0 {
                view = memref::cast(b, self.other_type(b, view, &sizes), view);
                continue;
            }
            let (slice, mut part) = self.slice(b, &sizes);
            let dropped = self.drop_ones(&slice, &mut part);
            let subview = memref::reduced_subview(b, view, slice, &dropped);
            // A type cannot always tell which of several dimensions of size 1 is left out.
            let op = b.defined_by::<memref::SubViewOp>(subview).unwrap();
            let is_told = op.dropped_dims(b).is_some_and(|mask| dropped.iter().all(|&dim| mask[dim]));
            if is_told && b.verify(op).is_ok() { (view, sizes) = (subview, part) } else { b.erase(op) }
        }
        if !sizes.contains(&0) {
            let at: Values = sizes.iter().map(|&size| arith::constant_index(b, self.rng.i64(0..size))).collect();
            let mark = arith::constant(b, 77);
            memref::store(b, mark, view, at);
            self.print_elements(b, whole, &whole_sizes);
        }
        (view, sizes)
    }
}
