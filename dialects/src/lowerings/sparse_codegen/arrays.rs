//! Ops on the arrays that store a tensor.

use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};

use super::elements::cast;
use super::format::{Format, keeps_positions};
use super::stored::{Level, Stored, load_index};
use crate::lowerings::indices::{Term, array, fold_range, for_range, ix, load, point_at, store};
use crate::lowerings::vector::{print_list, print_number, punctuate};
use crate::sparse_tensor::{
    AssembleOp, DisassembleOp, LevelFormat, NumberOfEntriesOp, PrintOp, ReinterpretMapOp, ToCoordinatesBufferOp,
    ToCoordinatesOp, ToPositionsOp, ToValuesOp,
};
use crate::vector::{PrintPunctuation, print_str};
use crate::{arith, complex, memref, tensor, vector};

pub(super) fn add_patterns(conversion: &mut Conversion) {
    conversion.add_typed(positions).add_typed(coordinates).add_typed(coordinates_buffer).add_typed(values);
    conversion.add_typed(number_of_entries).add_typed(assemble).add_typed(disassemble);
    conversion.add_typed(reinterpret_map).add_typed(print);
}

/// An array with the type `ty`, which may say more or less about its layout.
pub(super) fn viewed_as(b: &mut Builder<'_>, array: Value, ty: Type) -> Result<Value, Diagnostic> {
    ensure!(ty.rank() == Some(1), "the arrays of a tensor with batch levels have no buffer of type {ty}");
    if b.type_of(array) == ty {
        return Ok(array);
    }
    let cast = memref::CastOp::builder(ty, array).build(b);
    ensure!(b.verify(cast).is_ok(), "the array cannot have the type {ty}");
    Ok(cast.into())
}

/// Replaces `op` by an array. A level has no elements in an array that its format lacks.
fn give(b: &mut Builder<'_>, op: Op, found: Option<Value>) -> Rewrite {
    let ty = b.result_types(op)[0];
    let found = found.unwrap_or_else(|| array(b, 0, ty.element_or_self()));
    let view = viewed_as(b, found, ty)?;
    b.replace(op, [view]);
    Ok(())
}

fn positions(op: ToPositionsOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let level = Stored::of(b, types, op.tensor(b))?.levels[op.level(b)];
    give(b, op.into(), level.positions)
}

fn coordinates(op: ToCoordinatesOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let level = Stored::of(b, types, op.tensor(b))?.levels[op.level(b)];
    give(b, op.into(), level.coordinates)
}

fn values(op: ToValuesOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let stored = Stored::of(b, types, op.tensor(b))?;
    give(b, op.into(), Some(stored.values))
}

fn coordinates_buffer(op: ToCoordinatesBufferOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let stored = Stored::of(b, types, op.tensor(b))?;
    let shared = Array::all(&stored.format).into_iter().find(|it| matches!(it, Array::Coordinates { count: 2.., .. }));
    let shared = shared.ok_or("no levels share an array")?.read(b, &stored);
    give(b, op.into(), Some(shared))
}

fn number_of_entries(op: NumberOfEntriesOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let stored = Stored::of(b, types, op.tensor(b))?;
    let count = memref::dim(b, stored.values, 0);
    b.replace(op, [count]);
    Ok(())
}

/// One of the arrays that a program sees of the levels. Unlike in [`Stored`], levels may share one.
#[derive(Clone, Copy)]
enum Array {
    Positions(usize),
    /// Those of `count` levels, interleaved.
    Coordinates {
        first: usize,
        count: usize,
    },
}

impl Array {
    fn all(format: &Format) -> Vec<Self> {
        let mut arrays = Vec::new();
        for (level, ty) in format.encoding.lvl_types.iter().enumerate() {
            arrays.extend(ty.format.has_positions().then_some(Self::Positions(level)));
            match arrays.last_mut() {
                Some(Self::Coordinates { count, .. }) if format.encoding.is_interleaved(level) => *count += 1,
                _ => arrays.extend(ty.format.has_coordinates().then_some(Self::Coordinates { first: level, count: 1 })),
            }
        }
        arrays
    }

    fn read(self, b: &mut Builder<'_>, stored: &Stored) -> Value {
        let columns: Values = match self {
            Self::Positions(level) => stored.levels[level].positions.into(),
            Self::Coordinates { first, count } => {
                stored.levels[first..].iter().filter_map(|level| level.coordinates).take(count).collect()
            }
        };
        if let [only] = columns[..] {
            return only;
        }
        let rows = memref::dim(b, columns[0], 0);
        let interleaved = array(b, ix(rows) * columns.len(), stored.format.encoding.crd_type());
        for_range(b, 0, rows, |b, row| {
            for (place, &column) in columns.iter().enumerate() {
                let coordinate = load(b, column, row);
                store(b, coordinate, interleaved, ix(row) * columns.len() + place);
            }
        });
        interleaved
    }
}

/// A new array of `len` elements of a tensor, which are `stride` apart in row-major order from `first` on.
fn gather(b: &mut Builder<'_>, source: Value, len: Mixed, first: usize, stride: usize) -> Value {
    let (sizes, gathered) = (tensor::sizes(b, source), array(b, len, b.type_of(source).element_or_self()));
    for_range(b, 0, len, |b, at| {
        let point = point_at(b, ix(at) * stride + first, &sizes);
        let element = tensor::extract(b, source, point);
        store(b, element, gathered, at);
    });
    gathered
}

/// The given arrays may be longer than they need be. The positions of a level say how much of the next arrays counts.
fn assemble(op: AssembleOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let format = Format::of(b.type_of(op))?;
    let is_complete = format.level_formats().all(|level| keeps_positions(level) == level.has_positions());
    ensure!(is_complete, "the arrays of a structured level do not say where its blocks start");
    let sizes = MixedList::join(&[], format.shape);
    let (level_sizes, mut levels) = (format.level_sizes(b, &sizes), vec![Level::default(); format.encoding.lvl_rank()]);
    let (mut count, mut counted) = (Mixed::from(1), 0);
    // Multiplies the count by the sizes of the dense levels before `end`.
    let mut pass_dense = |b: &mut Builder<'_>, count: Mixed, end: usize| {
        let dense = (std::mem::replace(&mut counted, end)..end)
            .filter(|&level| !format.encoding.lvl_types[level].format.has_coordinates());
        dense.fold(ix(count), |count, level| count * level_sizes[level]).mixed(b)
    };
    for (part, given) in Array::all(&format).into_iter().zip(op.levels(b)) {
        match part {
            Array::Positions(level) => {
                let parents = ix(pass_dense(b, count, level));
                let is_loose = format.encoding.lvl_types[level].format == LevelFormat::LooseCompressed;
                let len = if is_loose { parents * 2 } else { parents + 1 }.mixed(b);
                let (positions, none) = (gather(b, given, len, 0, 1), arith::constant_index(b, 0));
                levels[level].positions = Some(positions);
                let greatest = |b: &mut Builder<'_>, at: Value, so_far: &[Value]| {
                    ix(load_index(b, positions, at)).max(so_far[0]).value(b)
                };
                count = fold_range(b, 0, len, none, greatest)[0].into();
            }
            Array::Coordinates { first, count: columns } => {
                count = pass_dense(b, count, first);
                for (column, level) in levels[first..][..columns].iter_mut().enumerate() {
                    level.coordinates = Some(gather(b, given, count, column, columns));
                }
            }
        }
    }
    let count = pass_dense(b, count, levels.len());
    let values = gather(b, op.values(b), count, 0, 1);
    let parts = Stored { format, levels, values, sizes }.parts(b);
    types.replace(b, op, parts);
    Ok(())
}

fn disassemble(op: DisassembleOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let stored = Stored::of(b, types, op.tensor(b))?;
    let mut contents: Values = Array::all(&stored.format).into_iter().map(|part| part.read(b, &stored)).collect();
    contents.push(stored.values);
    let rooms = op.out_levels(b).into_iter().chain([op.out_values(b)]);
    let length_types = b.types_of(&[&op.lvl_lens(b)[..], &[op.val_len(b)]].concat());
    let (mut filled, mut lengths) = (Values::new(), Values::new());
    for ((content, room), ty) in contents.into_iter().zip(rooms).zip(length_types) {
        let (len, sizes) = (memref::dim(b, content, 0), tensor::sizes(b, room));
        filled.extend(fold_range(b, 0, len, room, |b, at, room| {
            let (element, point) = (load(b, content, at), point_at(b, at, &sizes));
            tensor::insert(b, element, room[0], point)
        }));
        let len = cast(b, len, ty.element_or_self());
        lengths.push(if ty.is_tensor() { tensor::from_elements(b, ty, [len]) } else { len });
    }
    filled.extend(lengths);
    b.replace(op, filled);
    Ok(())
}

fn reinterpret_map(op: ReinterpretMapOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let (source, format) = (Stored::of(b, types, op.source(b))?, Format::of(b.type_of(op))?);
    let level_sizes = source.format.level_sizes(b, &source.sizes);
    let sizes = format.dimension_sizes(b, &level_sizes);
    let parts = Stored { format, sizes, ..source }.parts(b);
    types.replace(b, op, parts);
    Ok(())
}

fn print(op: PrintOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let stored = Stored::of(b, types, op.tensor(b))?;
    let element = stored.format.element;
    ensure!(element.complex_part().is_none_or(Type::is_float), "it cannot print elements of {element}");
    print_str(b, "---- Sparse Tensor ----\nnse = ");
    let count = memref::dim(b, stored.values, 0);
    vector::print(b, count);
    for (name, sizes) in [("dim = ", stored.sizes.clone()), ("lvl = ", stored.format.level_sizes(b, &stored.sizes))] {
        print_str(b, name);
        print_all(b, sizes.into_iter().map(ix));
        punctuate(b, PrintPunctuation::Newline);
    }
    for part in Array::all(&stored.format) {
        let name = match part {
            Array::Positions(level) => format!("pos[{level}]"),
            Array::Coordinates { first, .. } => format!("crd[{first}]"),
        };
        let array = part.read(b, &stored);
        print_array(b, &name, array);
    }
    print_array(b, "values", stored.values);
    print_str(b, "----\n");
    b.erase(op);
    Ok(())
}

fn print_all(b: &mut Builder<'_>, numbers: impl IntoIterator<Item = Term>) {
    punctuate(b, PrintPunctuation::Open);
    for (place, number) in numbers.into_iter().enumerate() {
        if place > 0 {
            punctuate(b, PrintPunctuation::Comma);
        }
        let number = number.value(b);
        print_number(b, number);
    }
    punctuate(b, PrintPunctuation::Close);
}

fn print_array(b: &mut Builder<'_>, name: &str, array: Value) {
    print_str(b, &format!("{name} : "));
    let len = memref::dim(b, array, 0);
    print_list(b, len, |b, at| {
        let number = load(b, array, at);
        if b.type_of(number).is_complex() {
            let parts = [complex::re(b, number), complex::im(b, number)];
            print_all(b, parts.map(ix));
        } else {
            print_number(b, number);
        }
    });
    punctuate(b, PrintPunctuation::Newline);
}
