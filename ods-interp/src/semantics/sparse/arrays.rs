//! Ops on the arrays that store a tensor.

use std::fmt::{self, Display};
use std::rc::Rc;

use ods_core::prelude::*;
use ods_dialects::sparse_tensor::{
    AssembleOp, DisassembleOp, Encoding, LevelFormat, PrintOp, ReinterpretMapOp, ToCoordinatesBufferOp,
    ToCoordinatesOp, ToPositionsOp, ToValuesOp,
};

use super::encoding_of;
use crate::data::{Format, Level, Shape, Storage, shape_of};
use crate::semantics::tensor::{produce, static_shape};
use crate::semantics::{Compiled, Table};
use crate::{Compiler, Datum, MemRef, SparseTensor, Step, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(assemble).add(disassemble).add(reinterpret_map).add(print);
    table.add(|op: ToValuesOp, c| array(op.tensor(c), op.into(), c, |storage| Ok(storage.values.clone())));
    table.add(|op: ToPositionsOp, c| {
        let level = op.level(c);
        array(op.tensor(c), op.into(), c, move |storage| MemRef::holding(&storage.levels[level].positions, true))
    });
    table.add(|op: ToCoordinatesOp, c| {
        let level = op.level(c);
        array(op.tensor(c), op.into(), c, move |storage| MemRef::holding(&storage.levels[level].coordinates, true))
    });
    table.add(|op: ToCoordinatesBufferOp, c| {
        let arrays = arrays_of(&encoding_of(op.tensor(c), c)?);
        let shared = arrays.into_iter().find(|array| matches!(array, Array::Coordinates { count: 2.., .. }));
        let shared = shared.ok_or("no levels share an array")?;
        array(op.tensor(c), op.into(), c, move |storage| MemRef::holding(&shared.read(storage)?, true))
    });
}

fn array(
    tensor: Value,
    result: Value,
    c: &mut Compiler<'_>,
    get: impl Fn(&Storage) -> Result<MemRef, Diagnostic> + 'static,
) -> Compiled {
    let tensor = c.slot(tensor);
    produce(result, c, move |f| get(&*f.sparse(tensor)?.storage()?))
}

/// One of the arrays that `assemble` takes for the levels.
#[derive(Clone, Copy)]
enum Array {
    Positions(usize),
    /// Those of `count` levels, interleaved.
    Coordinates {
        first: usize,
        count: usize,
    },
}

fn arrays_of(encoding: &Encoding) -> Vec<Array> {
    let mut arrays = Vec::new();
    for (level, ty) in encoding.lvl_types.iter().enumerate() {
        arrays.extend(ty.format.has_positions().then_some(Array::Positions(level)));
        match arrays.last_mut() {
            Some(Array::Coordinates { count, .. }) if ty.format == LevelFormat::Singleton && !ty.is_soa => *count += 1,
            _ => arrays.extend(ty.format.has_coordinates().then_some(Array::Coordinates { first: level, count: 1 })),
        }
    }
    arrays
}

impl Array {
    fn read(self, storage: &Storage) -> Result<Tensor, Diagnostic> {
        match self {
            Self::Positions(level) => Ok(storage.levels[level].positions.clone()),
            Self::Coordinates { first, count } => {
                let (levels, column) = (&storage.levels[first..], &storage.levels[first].coordinates);
                let words = (0..column.len() * count).map(|at| levels[at % count].coordinates.word(at / count));
                Tensor::from_words(&[column.len() * count], column.element_type(), words)
            }
        }
    }

    fn write(self, array: &Tensor, levels: &mut [Level]) -> Check {
        match self {
            Self::Positions(level) => levels[level].positions = array.clone().reshape(&[array.len()])?,
            Self::Coordinates { first, count } => {
                for (column, level) in levels[first..][..count].iter_mut().enumerate() {
                    let words = (0..array.len() / count).map(|row| array.word(row * count + column));
                    level.coordinates = Tensor::from_words(&[words.len()], array.element_type(), words)?;
                }
            }
        }
        Ok(())
    }
}

fn prefix(array: &Tensor, len: usize) -> Result<Tensor, Diagnostic> {
    ensure!(len <= array.len(), "an array has {} elements, where {len} are needed", array.len());
    Tensor::new(&[len], array.element_type(), array.iter().take(len))
}

/// The arrays may be longer than they need be.
fn assemble(op: AssembleOp, c: &mut Compiler<'_>) -> Compiled {
    let (arrays, values, encoding) = (c.slots(op.levels(c)), c.slot(op.values(c)), encoding_of(op, c)?);
    let format = Rc::new(Format::new(&encoding, &static_shape(op.into(), c)?)?);
    produce(op.into(), c, move |f| {
        let (mut levels, mut count) = (vec![Level::empty(&format)?; encoding.lvl_rank()], 1_usize);
        for (array, &slot) in arrays_of(&encoding).into_iter().zip(&arrays) {
            array.write(f.tensor(slot)?, &mut levels)?;
        }
        for ((level, ty), &size) in levels.iter_mut().zip(&encoding.lvl_types).zip(&format.sizes) {
            if !ty.format.has_coordinates() {
                count = count.checked_mul(size).ok_or("the dense levels are too large")?;
                continue;
            }
            if ty.format.has_positions() {
                let len = if ty.format == LevelFormat::Compressed {
                    count.saturating_add(1)
                } else {
                    count.saturating_mul(2)
                };
                level.positions = prefix(&level.positions, len)?;
                count = (0..len).map(|at| level.positions.word(at) as usize).max().unwrap_or(0);
            }
            level.coordinates = prefix(&level.coordinates, count)?;
        }
        let values = MemRef::from_tensor(&prefix(f.tensor(values)?, count)?)?;
        let storage = Storage { format: format.clone(), levels, values };
        storage.unpack().map(|_| SparseTensor::of_storage(storage))
    })
}

fn disassemble(op: DisassembleOp, c: &mut Compiler<'_>) -> Compiled {
    let (tensor, arrays) = (c.slot(op.tensor(c)), arrays_of(&encoding_of(op.tensor(c), c)?));
    let groups =
        [(op.out_levels(c), op.out_values(c)), (op.ret_levels(c), op.ret_values(c)), (op.lvl_lens(c), op.val_len(c))];
    let [rooms, filled, lengths] = groups.map(|(levels, values)| c.slots([&levels[..], &[values]].concat()));
    Ok(Step::new(move |f| {
        let storage = f.sparse(tensor)?.storage()?;
        let contents = arrays.iter().map(|array| array.read(&storage)).chain([storage.values.to_tensor()]);
        for (at, content) in contents.enumerate() {
            let (content, mut room, length) = (content?, f.tensor(rooms[at])?.clone(), lengths[at]);
            ensure!(content.len() <= room.len(), "{} elements do not fit in a {}", content.len(), room.ty());
            content.iter().enumerate().try_for_each(|(position, value)| room.set(position, &value))?;
            f.set_checked(filled[at], room)?;
            let count = Datum::from(Attr::int(length.ty().element_or_self(), content.len() as i64));
            match length.ty().element() {
                Some(element) => f.set_checked(length, Tensor::filled(&[], element, &count)?)?,
                None => f.set_checked(length, count)?,
            }
        }
        Ok(())
    }))
}

fn reinterpret_map(op: ReinterpretMapOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, encoding) = (c.slot(op.source(c)), encoding_of(op, c)?);
    let to_dimensions = encoding.lvl_to_dim().ok_or("the encoding's map cannot be inverted")?;
    produce(op.into(), c, move |f| {
        let storage = f.sparse(source)?.storage()?;
        let last_entry: Vec<_> = storage.format.sizes.iter().map(|&size| size as i64 - 1).collect();
        let last_entry = to_dimensions.evaluate(&last_entry, &[]).ok_or("a size is too large")?;
        let shape: Shape = shape_of(last_entry.into_iter().map(|index| index.saturating_add(1)))?;
        let (format, levels) = (Rc::new(Format::new(&encoding, &shape)?), storage.levels.clone());
        Ok(SparseTensor::of_storage(Storage { format, levels, values: storage.values.clone() }))
    })
}

/// `( 1, 2 )`
/// Writes item by item, as the text of an array may be many times its size.
fn listed<T: Display>(len: usize, item: impl Fn(usize) -> T) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str("( ")?;
        (0..len).try_for_each(|at| write!(f, "{}{}", if at == 0 { "" } else { ", " }, item(at)))?;
        f.write_str(" )")
    })
}

fn print(op: PrintOp, c: &mut Compiler<'_>) -> Compiled {
    let (tensor, arrays) = (c.slot(op.tensor(c)), arrays_of(&encoding_of(op.tensor(c), c)?));
    Ok(Step::new(move |f| {
        let storage = f.sparse(tensor)?.storage()?;
        let (format, values) = (&storage.format, storage.values.to_tensor()?);
        f.print(format_args!("---- Sparse Tensor ----\nnse = {}\n", values.len()))?;
        for (name, sizes) in [("dim", &format.shape), ("lvl", &format.sizes)] {
            f.print(format_args!("{name} = {}\n", listed(sizes.len(), |at| sizes[at])))?;
        }
        for &array in &arrays {
            let (name, level) = match array {
                Array::Positions(level) => ("pos", level),
                Array::Coordinates { first, .. } => ("crd", first),
            };
            let array = array.read(&storage)?;
            f.print(format_args!("{name}[{level}] : {}\n", listed(array.len(), |at| array.get(at))))?;
        }
        let value = |value: Datum| match value.as_scalar().and_then(Attr::as_array) {
            Some(parts) => listed(parts.len(), |at| Datum::from(parts[at].clone())).to_string(),
            None => value.to_string(),
        };
        f.print(format_args!("values : {}\n----\n", listed(values.len(), |at| value(values.get(at)))))
    }))
}
