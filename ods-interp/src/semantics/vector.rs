//! Of `vector`: printing, `fma`, plain loads and stores, and the ops that make a vector and take one apart.
//!
//! A scalable vector has a `vscale` of 1.

use ods_core::prelude::*;
use ods_dialects::vector::*;

use super::affine::{Formula, read_vector, write_vector};
use super::tensor::{from_elements, produce, static_shape};
use super::{Compiled, Table, values};
use crate::data::Layout;
use crate::{Compiler, Datum, Frame, Slot, Step, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(print).add(broadcast).add(extract).add(insert).add(to_elements).add(shape_cast);
    table.add(|op: FromElementsOp, c| from_elements(op.elements(c), op.into(), c));
    table.add(|op: VectorScaleOp, c| values::give(op.into(), 1_usize.into(), c));
    table.add(|op: LoadOp, c| read_vector(op.into(), place(op.base(c), op.indices(c), c), c));
    table.add(|op: StoreOp, c| write_vector(c.slot(op.value_to_store(c)), place(op.base(c), op.indices(c), c)));
}

fn place(base: Value, indices: Values, c: &mut Compiler<'_>) -> (Slot, Formula) {
    (c.slot(base), Formula::new(indices.into(), c))
}

fn print(op: PrintOp, c: &mut Compiler<'_>) -> Compiled {
    let source = op.source(c).map(|source| c.slot(source));
    let text = op.string_literal(c).unwrap_or_else(|| {
        String::from(match op.punctuation(c) {
            PrintPunctuation::Newline => "\n",
            PrintPunctuation::Comma => ", ",
            PrintPunctuation::Open => "( ",
            PrintPunctuation::Close => " )",
            _ => "",
        })
    });
    Ok(Step::new(move |f| {
        if let Some(source) = source {
            f.print(f.get(source))?;
        }
        f.print(&text)
    }))
}

fn broadcast(op: BroadcastOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, shape) = (c.slot(op.source(c)), static_shape(op.into(), c)?);
    produce(op.into(), c, move |f| {
        let Datum::Tensor(vector) = f.get(source) else { return Tensor::filled(&shape, source.ty(), &f.get(source)) };
        let mut repeated = Layout { offset: 0, shape: shape.clone(), strides: shape.iter().map(|_| 0).collect() };
        let Layout { shape, strides, .. } = vector.layout();
        for ((repeated, &size), stride) in
            repeated.strides.iter_mut().rev().zip(shape.iter().rev()).zip(strides.into_iter().rev())
        {
            *repeated = if size == 1 { 0 } else { stride };
        }
        vector.extract(&repeated)
    })
}

/// The part of `vector` whose first indices are `position`.
fn part_at(f: &Frame<'_>, vector: &Tensor, position: &[Slot]) -> Result<Layout, Diagnostic> {
    let rest = position.len()..vector.shape().len();
    let offset = vector.position(f.indices(position).chain(rest.clone().map(|_| 0)))? as i64;
    Ok(Layout { offset, ..vector.layout().select(rest) })
}

fn extract(op: ExtractOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, position, gives_vector) = (c.slot(op.source(c)), c.mixed(&op.position(c)), c.type_of(op).is_vector());
    produce(op.into(), c, move |f| {
        let vector = f.tensor(source)?;
        let part = part_at(f, vector, &position)?;
        if gives_vector { vector.extract(&part).map(Datum::from) } else { Ok(vector.get(part.offset as usize)) }
    })
}

fn insert(op: InsertOp, c: &mut Compiler<'_>) -> Compiled {
    let (value, dest, position) = (c.slot(op.value_to_store(c)), c.slot(op.dest(c)), c.mixed(&op.position(c)));
    produce(op.into(), c, move |f| {
        let mut vector = f.take_tensor(dest)?;
        let part = part_at(f, &vector, &position)?;
        match f.get(value) {
            Datum::Tensor(inner) => vector.insert(&part, &inner)?,
            element => vector.set(part.offset as usize, &element)?,
        }
        Ok(vector)
    })
}

fn to_elements(op: ToElementsOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, results) = (c.slot(op.source(c)), c.slots(op.elements(c)));
    Ok(Step::new(move |f| {
        let vector = f.take_tensor(source)?;
        results.iter().enumerate().for_each(|(position, &result)| f.load(result, vector.cells(), position));
        Ok(())
    }))
}

fn shape_cast(op: ShapeCastOp, c: &mut Compiler<'_>) -> Compiled {
    let (source, shape) = (c.slot(op.source(c)), static_shape(op.into(), c)?);
    produce(op.into(), c, move |f| f.take_tensor(source)?.reshape(&shape))
}
