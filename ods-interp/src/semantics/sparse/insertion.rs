//! Adding entries to a sparse tensor, one by one or from a workspace.

use ods_core::prelude::*;
use ods_dialects::sparse_tensor::{CompressOp, ExpandOp, LoadOp};
use ods_dialects::tensor::InsertOp;

use crate::data::Layout;
use crate::semantics::tensor::produce;
use crate::semantics::{Compiled, Table};
use crate::{Compiler, Datum, MemRef, Step};

pub(super) fn add_to(table: &mut Table) {
    table.add(expand).add(compress).add(|op: LoadOp, c| {
        let tensor = c.slot(op.tensor(c));
        produce(op.into(), c, move |f| f.sparse(tensor)?.loaded())
    });
}

pub(super) fn insert(op: InsertOp, c: &mut Compiler<'_>) -> Compiled {
    let (scalar, dest, indices, result) =
        (c.slot(op.scalar(c)), c.slot(op.dest(c)), c.slots(op.indices(c)), c.slot(op));
    Ok(Step::new(move |f| {
        let longer = f.sparse(dest)?.with_entry(&f.indices(&indices).collect::<List<_>>(), f.get(scalar))?;
        f.set(result, longer);
        Ok(())
    }))
}

fn expand(op: ExpandOp, c: &mut Compiler<'_>) -> Compiled {
    let (tensor, count) = (c.slot(op.tensor(c)), c.slot(op.count(c)));
    let buffers = c.slots([op.values(c), op.filled(c), op.added(c)]);
    Ok(Step::new(move |f| {
        let size = f.sparse(tensor)?.format().sizes.last().copied().unwrap_or_default();
        f.set_word(count, 0);
        buffers.iter().try_for_each(|&buffer| {
            f.set_checked(buffer, MemRef::zeroed(Layout::row_major(&[size]), buffer.ty().element_or_self())?)
        })
    }))
}

fn compress(op: CompressOp, c: &mut Compiler<'_>) -> Compiled {
    let [values, filled, added, count, tensor] =
        [op.values(c), op.filled(c), op.added(c), op.count(c), op.tensor(c)].map(|value| c.slot(value));
    let (row, zero) = (c.slots(op.lvl_coords(c)), Datum::zero(values.ty().element_or_self())?);
    produce(op.into(), c, move |f| {
        let (values, filled, added) = (f.memref(values)?, f.memref(filled)?, f.memref(added)?);
        let columns = (0..f.index(count)).map(|at| Ok(added.load([at])?.as_i64().unwrap_or(-1)));
        let mut columns = columns.collect::<Result<Vec<_>, Diagnostic>>()?;
        columns.sort_unstable();
        columns.into_iter().try_fold(f.sparse(tensor)?.clone(), |tensor, column| {
            let indices = tensor.format().in_dimensions(&f.indices(&row).chain([column]).collect::<List<_>>())?;
            let longer = tensor.with_entry(&indices, values.load([column])?)?;
            values.store([column], &zero)?;
            filled.store([column], &false.into()).map(|()| longer)
        })
    })
}
