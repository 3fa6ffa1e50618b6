//! Ops on whole tensors.

use ods_core::prelude::*;

use super::{constant, has_level};
use crate::shapes::shape_of;
use crate::sparse_tensor::{
    ConcatenateOp, ConvertOp, CrdTransDirection, CrdTranslateOp, Encoding, ExtractIterSpaceOp, ExtractValOp,
    IteratorType, LevelFormat, LvlOp, ReinterpretMapOp, ReorderCOOOp, SliceQueryOp, encoding_of, is_slice,
};

/// A size may be forgotten, but not learnt.
pub(crate) fn convert(op: ConvertOp, ir: &Ir) -> Check {
    ensure!(!is_slice(ir.type_of(op.dest(ir))), "cannot convert to a slice");
    for (dimension, (from, to)) in shape_of(ir, op.source(ir)).iter().zip(shape_of(ir, op.dest(ir))).enumerate() {
        ensure!(to == from || *to == DYNAMIC, "should keep the size of dimension {dimension}, or make it dynamic");
    }
    Ok(())
}

fn same_widths(from: &Encoding, to: &Encoding) -> Check {
    let widths = |encoding: &Encoding| (encoding.pos_width, encoding.crd_width);
    ensure!(widths(from) == widths(to), "should keep the widths of positions and coordinates");
    Ok(())
}

pub(crate) fn reinterpret_map(op: ReinterpretMapOp, ir: &Ir) -> Check {
    let (source, dest) = (op.source(ir), op.dest(ir));
    let (from, to) = (encoding_of(source, ir)?, encoding_of(dest, ir)?);
    ensure!(from.lvl_types == to.lvl_types, "should keep the number and the types of the levels");
    same_widths(&from, &to)?;
    let keeps_sizes = from.lvl_shape(shape_of(ir, source)) == to.lvl_shape(shape_of(ir, dest));
    ensure!(keeps_sizes, "should keep the sizes of the levels");
    Ok(())
}

pub(crate) fn concatenate(op: ConcatenateOp, ir: &Ir) -> Check {
    let inputs: Vec<_> = op.inputs(ir).iter().map(|&input| shape_of(ir, input)).collect();
    let (result, joined) = (shape_of(ir, op.result(ir)), op.dimension(ir));
    let rank = result.len();
    ensure!(inputs.len() >= 2, "should have at least two inputs");
    ensure!(joined < rank, "joins along dimension {joined}, but there are only {rank}");
    ensure!(inputs.iter().all(|input| input.len() == rank), "should have inputs of the result's rank {rank}");
    for (dimension, &size) in result.iter().enumerate() {
        let mut sizes = inputs.iter().map(|input| input[dimension]);
        if dimension == joined {
            let sum: i128 = sizes.map(i128::from).sum();
            ensure!(
                size == DYNAMIC || sum == size.into(),
                "should have size {sum} in dimension {joined}, but has {size}"
            );
        } else {
            let wanted = if size == DYNAMIC { inputs[0][dimension] } else { size };
            ensure!(sizes.all(|size| size == wanted), "should have one size in dimension {dimension} throughout");
        }
    }
    Ok(())
}

/// Whether it is one list of distinct entries.
fn is_coo(encoding: &Encoding) -> bool {
    let mut formats = encoding.formats();
    formats.next().is_some_and(LevelFormat::has_positions)
        && formats.all(|format| format == LevelFormat::Singleton)
        && encoding.lvl_types.last().is_some_and(|last| last.is_unique)
}

pub(crate) fn reorder_coo(op: ReorderCOOOp, ir: &Ir) -> Check {
    let (from, to) = (encoding_of(op.input_coo(ir), ir)?, encoding_of(op.result_coo(ir), ir)?);
    ensure!(is_coo(&from) && is_coo(&to), "should have tensors of a compressed level and singletons, the last unique");
    ensure!(from.map() == to.map(), "should keep the map from dimensions to levels");
    same_widths(&from, &to)
}

pub(crate) fn lvl(op: LvlOp, ir: &Ir) -> Check {
    let Some(level) = constant(op.index(ir), ir) else { return Ok(()) };
    let level = level.try_into().map_err(|_| format!("asks for the negative level {level}"))?;
    has_level(&encoding_of(op.source(ir), ir)?, level)
}

pub(crate) fn crd_translate(op: CrdTranslateOp, ir: &Ir) -> Check {
    let (what, wanted) = match op.direction(ir) {
        CrdTransDirection::DimToLvl => ("dimensions", op.encoder(ir).dim_rank()),
        CrdTransDirection::LvlToDim => ("levels", op.encoder(ir).lvl_rank()),
    };
    let found = op.in_crds(ir).len();
    ensure!(found == wanted, "has {found} coordinates for {wanted} {what}");
    Ok(())
}

pub(crate) fn slice_query(op: SliceQueryOp, ir: &Ir) -> Check {
    let (dimension, rank) = (op.dim(ir), shape_of(ir, op.slice(ir)).len());
    ensure!(dimension < rank, "asks for dimension {dimension}, but there are only {rank}");
    Ok(())
}

/// `iterator` runs over a tensor of this encoding, and its levels end before `level`.
fn ends_before(iterator: Value, encoding: &Encoding, level: usize, ir: &Ir) -> Check {
    let iterator: IteratorType = ir.type_of(iterator).cast().ok_or("should have an iterator")?;
    ensure!(iterator.encoding == *encoding, "should have an iterator with the encoding of its tensor");
    let end = iterator.hi_lvl;
    ensure!(end == level, "should have an iterator over the levels up to {level}, but has one up to {end}");
    Ok(())
}

pub(crate) fn extract_iteration_space(op: ExtractIterSpaceOp, ir: &Ir) -> Check {
    match (op.parent_iter(ir), op.lo_lvl(ir)) {
        (None, 0) => Ok(()),
        (None, level) => bail!("starts at level {level}, so it should have an iterator over the level before"),
        (Some(_), 0) => bail!("starts at level 0, so it should have no iterator"),
        (Some(parent), level) => ends_before(parent, &encoding_of(op.tensor(ir), ir)?, level, ir),
    }
}

pub(crate) fn extract_value(op: ExtractValOp, ir: &Ir) -> Check {
    let encoding = encoding_of(op.tensor(ir), ir)?;
    ends_before(op.iterator(ir), &encoding, encoding.lvl_rank(), ir)
}
