//! Ops on open tensors, and those that need only a tensor's sizes.

use ods_core::builtin::UnrealizedConversionCastOp;
use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};

use super::arrays::viewed_as;
use super::entries::Entries;
use super::format::{Format, dynamic_sizes, open_type, tensor_type};
use super::pack::{Keep, pack, zeros};
use super::sort::sort;
use super::stored::Stored;
use crate::bufferization::{AllocTensorOp, DeallocTensorOp};
use crate::lowerings::indices::{array, fold_range, ix, load, store};
use crate::lowerings::numbers::zero;
use crate::sparse_tensor::{CompressOp, ExpandOp, LoadOp, LvlOp, is_sparse};
use crate::{arith, memref, tensor};

pub(super) fn add_patterns(conversion: &mut Conversion) {
    conversion.add_typed(change_form).add_typed(insert).add_typed(expand).add_typed(compress).add_typed(alloc_tensor);
    conversion.add_typed(dim).add_typed(lvl).add(rank).add(dealloc_tensor).add_typed(load_tensor).add_typed(empty);
}

/// A tensor that takes insertions.
struct Open {
    format: Format,
    /// They have coordinates in the levels.
    entries: Entries,
    sizes: MixedList,
}

impl Open {
    fn of(b: &mut Builder<'_>, types: &TypeConverter, tensor: Value) -> Result<Self, Diagnostic> {
        ensure!(b.type_of(tensor).is_tuple(), "it is not in a 'func.func'");
        let (format, parts) = (Format::of(tensor_type(b.type_of(tensor)))?, types.values(b, tensor));
        let entries = Entries::from_parts(format.encoding.lvl_rank(), &parts);
        let sizes = MixedList::join(&parts[entries.parts().len()..], format.shape);
        Ok(Self { format, entries, sizes })
    }

    fn of_stored(b: &mut Builder<'_>, stored: Stored) -> Self {
        let len = memref::dim(b, stored.values, 0);
        let entries = Entries::new(b, stored.levels.len(), stored.format.element, len);
        let count = stored.fold_levels(b, None, &[entries.count], &mut |b, coordinates, value, count| {
            entries.with_count(count[0]).push(b, coordinates, value).count.into()
        });
        Self { format: stored.format, entries: entries.with_count(count[0]), sizes: stored.sizes }
    }

    /// Replaces the one result of `op`, in the form that its type asks for.
    fn replace(self, b: &mut Builder<'_>, types: &TypeConverter, op: Op) -> Rewrite {
        let parts = match b.result_types(op)[0].is_tuple() {
            true => self.entries.parts().into_iter().chain(dynamic_sizes(b, self.format.shape, &self.sizes)).collect(),
            false => pack(b, self.format, self.sizes, self.entries, Keep::Last).parts(b),
        };
        types.replace(b, op, parts);
        Ok(())
    }
}

/// Whether a cast opens a sparse tensor, or stores an open one.
pub(super) fn changes_form(op: UnrealizedConversionCastOp, ir: &Ir) -> bool {
    let (&[from], &[to]) = (&ir.operand_types(op)[..], &ir.result_types(op)[..]) else { return false };
    is_sparse(from) && to == open_type(from) || is_sparse(to) && from == open_type(to)
}

fn change_form(op: UnrealizedConversionCastOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let source = op.inputs(b)[0];
    let open = if b.type_of(source).is_tuple() {
        Open::of(b, types, source)?
    } else {
        let stored = Stored::of(b, types, source)?;
        Open::of_stored(b, stored)
    };
    open.replace(b, types, op.into())
}

/// The cast before it has stored the tensor.
fn load_tensor(op: LoadOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let parts = types.values(b, op.tensor(b));
    types.replace(b, op, parts);
    Ok(())
}

fn new_tensor(b: &mut Builder<'_>, types: &TypeConverter, op: Op, dynamic: &[Value]) -> Rewrite {
    let format = Format::of(tensor_type(b.result_types(op)[0]))?;
    let entries = Entries::new(b, format.encoding.lvl_rank(), format.element, 0);
    Open { sizes: MixedList::join(dynamic, format.shape), format, entries }.replace(b, types, op)
}

fn empty(op: tensor::EmptyOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    new_tensor(b, types, op.into(), &op.dynamic_sizes(b))
}

fn alloc_tensor(op: AllocTensorOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let Some(original) = op.copy(b) else { return new_tensor(b, types, op.into(), &op.dynamic_sizes(b)) };
    let parts = types.values(b, original);
    types.replace(b, op, parts);
    Ok(())
}

/// Other tensors may share the buffers.
fn dealloc_tensor(op: DeallocTensorOp, b: &mut Builder<'_>) -> Rewrite {
    b.erase(op);
    Ok(())
}

fn insert(op: tensor::InsertOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let (open, scalar) = (Open::of(b, types, op.dest(b))?, op.scalar(b));
    let coordinates = open.format.in_levels(b, &op.indices(b));
    let entries = open.entries.reserve(b, 1).push(b, &coordinates, scalar);
    Open { entries, ..open }.replace(b, types, op.into())
}

/// The format of a tensor in either form, and the sizes of its dimensions.
fn measure(b: &mut Builder<'_>, types: &TypeConverter, tensor: Value) -> Result<(Format, MixedList), Diagnostic> {
    match b.type_of(tensor).is_tuple() {
        true => Open::of(b, types, tensor).map(|open| (open.format, open.sizes)),
        false => Stored::of(b, types, tensor).map(|stored| (stored.format, stored.sizes)),
    }
}

fn expand(op: ExpandOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let (format, sizes) = measure(b, types, op.tensor(b))?;
    let len = *format.level_sizes(b, &sizes).last().ok_or("its tensor has no level")?;
    let element = b.type_of(op.values(b)).element_or_self();
    let buffers = [zeros(b, len, element), zeros(b, len, Type::I1), array(b, len, Type::INDEX)];
    let wanted = buffers.into_iter().zip(b.result_types(op));
    let mut results: Values = wanted.map(|(buffer, ty)| viewed_as(b, buffer, ty)).collect::<Result<_, _>>()?;
    results.push(arith::constant_index(b, 0));
    b.replace(op, results);
    Ok(())
}

/// The columns are sorted here, row by row, so that the whole list stays in order.
fn compress(op: CompressOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let (values, filled, added, count) = (op.values(b), op.filled(b), op.added(b), op.count(b));
    let (open, row) = (Open::of(b, types, op.tensor(b))?, op.lvl_coords(b));
    ensure!(b.type_of(values).element_or_self() == open.format.element, "its workspace has other elements");
    sort(b, added, count, &|_, x, y| ix(x).below(y));
    let (roomy, zero, no) = (open.entries.reserve(b, count), zero(b, open.format.element), arith::constant(b, false));
    let total = fold_range(b, 0, count, roomy.count, |b, at, total| {
        let column = load(b, added, at);
        let value = load(b, values, column);
        store(b, zero, values, column);
        store(b, no, filled, column);
        roomy.with_count(total[0]).push(b, &[&row[..], &[column]].concat(), value).count
    });
    Open { entries: roomy.with_count(total[0]), ..open }.replace(b, types, op.into())
}

/// Replaces `op` by the size at `index`.
fn pick(b: &mut Builder<'_>, op: Op, sizes: &[Mixed], index: Value) -> Rewrite {
    let known = Mixed::from(index).constant(b).and_then(|index| sizes.get(usize::try_from(index).ok()?));
    let size = match known {
        Some(&size) => ix(size),
        None => (0..).zip(sizes).fold(ix(0), |other, (at, &size)| ix(ix(index).equals(at).choose(b, size, other))),
    };
    let size = size.value(b);
    b.replace(op, [size]);
    Ok(())
}

fn dim(op: tensor::DimOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let (_, sizes) = measure(b, types, op.source(b))?;
    pick(b, op.into(), &sizes, op.index(b))
}

fn lvl(op: LvlOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let (format, sizes) = measure(b, types, op.source(b))?;
    let sizes = format.level_sizes(b, &sizes);
    pick(b, op.into(), &sizes, op.index(b))
}

fn rank(op: tensor::RankOp, b: &mut Builder<'_>) -> Rewrite {
    let rank = arith::constant(b, Format::of(b.type_of(op.tensor(b)))?.shape.len());
    b.replace(op, [rank]);
    Ok(())
}
