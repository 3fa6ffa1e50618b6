//! `--convert-vector-to-scf`: loops move and print a vector one element at a time.

use ods_core::prelude::*;
use ods_core::rewrite::Conversion;

use super::indices::{Term, all, fold_points, for_range, guard, ix, position_of};
use super::numbers::zero;
use crate::vector::{self, LoadOp, MaskOp, PrintOp, PrintPunctuation, StoreOp, TransferReadOp, TransferWriteOp};
use crate::{memref, tensor};

/// The pass `convert-vector-to-scf`, for transfers, `vector.load`, `vector.store` and the printing of vectors.
pub fn to_scf() -> Conversion {
    let mut conversion = Conversion::new();
    conversion.add(transfer_read).add(transfer_write).add(load).add(store).add(print);
    conversion
}

/// The size of each of the first `rank` dimensions of a vector.
fn lane_counts(b: &mut Builder<'_>, ty: Type, rank: usize) -> MixedList {
    let count = |(dim, &size): (usize, &i64)| match ty.scalable_dims().get(dim) {
        Some(true) => (ix(vector::VectorScaleOp::builder().build(b).res(b)) * size).mixed(b),
        _ => size.into(),
    };
    ty.shape().unwrap_or_default().iter().take(rank).enumerate().map(count).collect()
}

/// A vector that is indexed by values. It is flattened where it can be, as LLVM has no such index for a row.
#[derive(Clone, Copy)]
struct Lanes {
    value: Value,
    /// The type that it had before.
    ty: Type,
}

impl Lanes {
    /// The first `rank` dimensions will be indexed.
    fn of(b: &mut Builder<'_>, vector: Value, rank: usize) -> Self {
        let ty = b.type_of(vector);
        let count = ty.element_count().filter(|_| rank > 1 && ty.rank() == Some(rank) && !ty.is_scalable());
        let flatten = |count| vector::shape_cast(b, Type::vector([count], ty.element_or_self()), vector);
        Self { value: count.map_or(vector, flatten), ty }
    }

    fn place(self, b: &mut Builder<'_>, lane: &[Value]) -> Values {
        if b.type_of(self.value) == self.ty {
            return lane.into();
        }
        position_of(lane, &MixedList::join(&[], self.ty.shape().unwrap_or_default())).value(b).into()
    }

    fn get(self, b: &mut Builder<'_>, lane: &[Value]) -> Value {
        let place = self.place(b, lane);
        vector::extract(b, self.value, place)
    }

    /// Gives `changed`, which is a later version of the lanes, the type that they had.
    fn restore(self, b: &mut Builder<'_>, changed: Value) -> Value {
        if b.type_of(changed) == self.ty { changed } else { vector::shape_cast(b, self.ty, changed) }
    }
}

/// How a vector lies in a memref or a tensor. A lane is one element of that base, which may be a vector itself.
struct Transfer {
    base: Value,
    start: Values,
    /// For each dimension of the lanes, that of the base, or 0 if one element is repeated.
    map: AffineMap,
    in_bounds: Vec<bool>,
    mask: Option<Value>,
}

impl Transfer {
    /// Along the last dimensions, and within the bounds.
    fn plain(ir: &Ir, base: Value, start: Values, vector: Type) -> Result<Self, Diagnostic> {
        let inner = ir.type_of(base).element_or_self().rank().unwrap_or(0);
        let rank = vector.rank().unwrap_or(0).saturating_sub(inner);
        ensure!(rank <= start.len(), "{vector} has more dimensions than {}", ir.type_of(base));
        let map = AffineMap::minor_identity(start.len(), rank);
        Ok(Self { base, start, map, in_bounds: vec![true; rank], mask: None })
    }

    fn check(&self, ir: &Ir, op: Op, vector: Type) -> Check {
        ensure!(!ir.parent_op(op).is_some_and(|parent| ir.is::<MaskOp>(parent)), "it is inside a 'vector.mask'");
        let (element, rank) = (ir.type_of(self.base).element_or_self(), self.map.result_count());
        let fits = element.element_or_self() == vector.element_or_self()
            && element.shape().unwrap_or_default() == &vector.shape().unwrap_or_default()[rank..];
        ensure!(fits, "{vector} does not consist of elements of type {element}");
        Ok(())
    }

    /// Calls `visit` with each lane that is inside the base and the mask, and with its indices in the base.
    fn fold(
        &self,
        b: &mut Builder<'_>,
        vector: Type,
        inits: &[Value],
        visit: impl FnOnce(&mut Builder<'_>, &[Value], Values, &[Value]) -> Values,
    ) -> Values {
        let counts = lane_counts(b, vector, self.map.result_count());
        let axes = self.map.results().iter().enumerate().filter_map(|(axis, result)| Some((result.as_dim()?, axis)));
        let mut axes: Vec<(usize, usize)> = axes.collect();
        // The dimensions of a mask are in the order of the base.
        axes.sort_unstable();
        let mask = self.mask.map(|mask| Lanes::of(b, mask, axes.len()));
        fold_points(b, &counts, inits, |b, lane, carried| {
            let (mut indices, mut conditions) = (self.start.clone(), Vec::<Term>::new());
            for &(dim, axis) in &axes {
                indices[dim] = (ix(indices[dim]) + lane[axis]).value(b);
                if !self.in_bounds[axis] {
                    conditions.push(ix(indices[dim]).below(self.size(b, dim)));
                }
            }
            if let Some(mask) = mask {
                let mut place: Values = axes.iter().map(|&(_, axis)| lane[axis]).collect();
                if place.is_empty() {
                    place.push(ix(0).value(b));
                }
                conditions.push(ix(mask.get(b, &place)));
            }
            guard(b, all(conditions), carried, |b| visit(b, lane, indices, carried))
        })
    }

    fn size(&self, b: &mut Builder<'_>, dim: usize) -> Mixed {
        if self.is_on_tensor(b) { tensor::size(b, self.base, dim) } else { memref::size(b, self.base, dim) }
    }

    fn is_on_tensor(&self, ir: &Ir) -> bool {
        ir.type_of(self.base).is_tensor()
    }

    /// Replaces `op`, whose result has the lanes of `background` where it reads nothing.
    fn read(&self, b: &mut Builder<'_>, op: Op, background: impl FnOnce(&mut Builder<'_>, Type) -> Value) -> Rewrite {
        let ty = b.result_types(op)[0];
        self.check(b, op, ty)?;
        let background = background(b, ty);
        let lanes = Lanes::of(b, background, self.map.result_count());
        let result = self.fold(b, ty, &[lanes.value], |b, lane, indices, so_far| {
            let element = match self.is_on_tensor(b) {
                true => tensor::extract(b, self.base, indices),
                false => memref::load(b, self.base, indices),
            };
            let place = lanes.place(b, lane);
            if b.type_of(element) == ty { element } else { vector::insert(b, element, so_far[0], place) }.into()
        });
        let result = lanes.restore(b, result[0]);
        b.replace(op, [result]);
        Ok(())
    }

    fn write(&self, b: &mut Builder<'_>, op: Op, source: Value) -> Rewrite {
        let (ty, element) = (b.type_of(source), b.type_of(self.base).element_or_self());
        self.check(b, op, ty)?;
        let tensor = Values::from(self.is_on_tensor(b).then_some(self.base));
        let lanes = Lanes::of(b, source, self.map.result_count());
        let results = self.fold(b, ty, &tensor, |b, lane, indices, tensor| {
            let element = if ty == element { source } else { lanes.get(b, lane) };
            if let &[tensor] = tensor {
                return tensor::insert(b, element, tensor, indices).into();
            }
            memref::store(b, element, self.base, indices);
            Values::new()
        });
        b.replace(op, results);
        Ok(())
    }
}

fn transfer_read(op: TransferReadOp, b: &mut Builder<'_>) -> Rewrite {
    let (map, in_bounds, mask) = (op.permutation_map(b), op.in_bounds(b), op.mask(b));
    let transfer = Transfer { base: op.base(b), start: op.indices(b), map, in_bounds, mask };
    transfer.read(b, op.into(), |b, ty| vector::broadcast(b, ty, op.padding(b)))
}

fn transfer_write(op: TransferWriteOp, b: &mut Builder<'_>) -> Rewrite {
    let (map, in_bounds, mask) = (op.permutation_map(b), op.in_bounds(b), op.mask(b));
    Transfer { base: op.base(b), start: op.indices(b), map, in_bounds, mask }.write(b, op.into(), op.value_to_store(b))
}

fn load(op: LoadOp, b: &mut Builder<'_>) -> Rewrite {
    Transfer::plain(b, op.base(b), op.indices(b), b.type_of(op))?.read(b, op.into(), zero)
}

fn store(op: StoreOp, b: &mut Builder<'_>) -> Rewrite {
    let source = op.value_to_store(b);
    Transfer::plain(b, op.base(b), op.indices(b), b.type_of(source))?.write(b, op.into(), source)
}

/// Prints a number with nothing after it.
pub(super) fn print_number(b: &mut Builder<'_>, number: Value) {
    PrintOp::builder().source(number).punctuation(PrintPunctuation::NoPunctuation).build(b);
}

/// Prints `( a, b )`, where `print_item` prints the item at a place.
pub(super) fn print_list(b: &mut Builder<'_>, len: impl Into<Term>, print_item: impl FnOnce(&mut Builder<'_>, Value)) {
    punctuate(b, PrintPunctuation::Open);
    for_range(b, 0, len, |b, at| {
        guard(b, ix(0).below(at), &[], |b| {
            punctuate(b, PrintPunctuation::Comma);
            Values::new()
        });
        print_item(b, at);
    });
    punctuate(b, PrintPunctuation::Close);
}

/// A newline is a string, since `mlir-opt` takes the result of the next op for the operand of a bare `vector.print`.
pub(super) fn punctuate(b: &mut Builder<'_>, mark: PrintPunctuation) {
    match mark {
        PrintPunctuation::Newline => vector::print_str(b, "\n"),
        _ => PrintOp::builder().punctuation(mark).build(b),
    };
}

fn print(op: PrintOp, b: &mut Builder<'_>) -> Rewrite {
    let source = op.source(b).filter(|&source| b.type_of(source).is_vector()).ok_or("it prints no vector")?;
    let rank = b.type_of(source).rank().unwrap_or(0);
    ensure!(rank <= MAX_PRINTED_RANK, "its vector has more than {MAX_PRINTED_RANK} dimensions");
    let (counts, source) = (lane_counts(b, b.type_of(source), rank), Lanes::of(b, source, rank));
    if rank == 0 {
        print_list(b, 1, |b, _| print_part(b, source, &counts, &[]));
    } else {
        print_part(b, source, &counts, &[]);
    }
    if op.punctuation(b) != PrintPunctuation::NoPunctuation {
        punctuate(b, op.punctuation(b));
    }
    b.erase(op);
    Ok(())
}

/// Each dimension takes a level of recursion.
const MAX_PRINTED_RANK: usize = 64;

/// Prints the part of `source` whose first indices are `place`.
fn print_part(b: &mut Builder<'_>, source: Lanes, counts: &[Mixed], place: &[Value]) {
    match counts.get(place.len()) {
        Some(&count) => print_list(b, count, |b, at| print_part(b, source, counts, &[place, &[at]].concat())),
        None => {
            let number = source.get(b, place);
            print_number(b, number);
        }
    }
}
