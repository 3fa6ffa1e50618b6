//! `sparse_tensor`, and the ops of other dialects where they meet a sparse tensor.

mod arrays;
mod body;
mod insertion;
mod kernel;
mod walk;
mod whole;

use ods_core::prelude::*;
use ods_dialects::sparse_tensor::kernel::is_sparse_kernel;
use ods_dialects::sparse_tensor::{Encoding, is_sparse};
use ods_dialects::support::mixed::MixedList;
use ods_dialects::{bufferization, tensor};

use super::tensor::{produce, shape_in};
use super::{Compiled, Table};
use crate::data::Entry;
use crate::{Compiler, Datum, SparseTensor};

pub(super) fn add_to(table: &mut Table) {
    table.rules.push(|op, c| is_sparse_kernel(c, op).then(|| kernel::compile(op, c)));
    table.rules.push(whole::constant);
    table.rules.push(of_other_dialect);
    arrays::add_to(table);
    insertion::add_to(table);
    whole::add_to(table);
}

fn of_other_dialect(op: Op, c: &mut Compiler<'_>) -> Option<Compiled> {
    c.operand_types(op).into_iter().chain(c.result_types(op)).find(|&ty| is_sparse(ty))?;
    if let Some(op) = c.cast::<tensor::EmptyOp>(op) {
        Some(empty(&op.mixed_sizes(c), op.into(), c))
    } else if let Some(op) = c.cast::<bufferization::AllocTensorOp>(op) {
        op.copy(c).is_none().then(|| empty(&op.mixed_sizes(c), op.into(), c))
    } else if let Some(op) = c.cast::<tensor::InsertOp>(op) {
        Some(insertion::insert(op, c))
    } else {
        c.cast(op).map(|op| extract(op, c))
    }
}

fn encoding_of(value: impl Into<Value>, ir: &Ir) -> Result<Encoding, Diagnostic> {
    let ty = ir.type_of(value);
    Encoding::of(ty).ok_or_else(|| format!("{ty} is not sparse").into())
}

fn empty(sizes: &MixedList, result: Value, c: &mut Compiler<'_>) -> Compiled {
    let (sizes, encoding, element) = (c.mixed(sizes), encoding_of(result, c)?, c.type_of(result).element_or_self());
    produce(result, c, move |f| SparseTensor::new(&encoding, &shape_in(f, &sizes)?, element, Vec::<Entry>::new()))
}

fn extract(op: tensor::ExtractOp, c: &mut Compiler<'_>) -> Compiled {
    let (tensor, indices, zero) = (c.slot(op.tensor(c)), c.slots(op.indices(c)), Datum::zero(c.type_of(op))?);
    produce(op.into(), c, move |f| {
        let stored = f.sparse(tensor)?.get(&f.indices(&indices).collect::<Vec<_>>())?;
        Ok(stored.unwrap_or_else(|| zero.clone()))
    })
}
