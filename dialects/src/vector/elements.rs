//! Taking vectors apart and putting them together, by position.

use ods_core::prelude::*;

use super::dims::{dims, part_of, sizes};
use super::{ExtractOp, FromElementsOp, InsertOp, ToElementsOp};

/// In a position or in the mask of a shuffle, the index that gives poison.
pub const POISON_INDEX: i64 = -1;

/// A short text can name a vector of any size, and each of its elements becomes a result.
const MAX_ELEMENT_RESULTS: i64 = 1 << 20;

pub(super) fn is_index_or_poison(index: i64, size: i64) -> bool {
    index == POISON_INDEX || (0..size).contains(&index)
}

/// The type of what stands in `whole` at a position of so many indices.
fn type_at(whole: Type, indices: usize) -> Type {
    part_of(whole, dims(whole).get(indices..).unwrap_or_default())
}

fn check_position(whole: Type, part: Type, statics: &[i64]) -> Check {
    ensure!(!(part.is_vector() && sizes(part).is_empty()), "should use a scalar in place of {part}");
    ensure!(statics.len() <= sizes(whole).len(), "has {} indices, more than the rank of {whole}", statics.len());
    for (dim, (&index, &size)) in statics.iter().zip(sizes(whole)).enumerate() {
        ensure!(
            index == DYNAMIC || is_index_or_poison(index, size),
            "has the index {index}, which is outside dimension {dim} of {whole} and is not {POISON_INDEX} (poison)"
        );
    }
    Ok(())
}

pub(super) fn infer_extract(op: ExtractOp, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok(type_at(ir.type_of(op.source(ir)), op.position(ir).len()).into())
}

pub(super) fn verify_extract(op: ExtractOp, ir: &Ir) -> Check {
    let (source, result, position) = (ir.type_of(op.source(ir)), ir.type_of(op), op.position(ir).statics());
    check_position(source, result, &position)?;
    // A scalar and a vector of one element may stand for each other.
    let wraps = |vector: Type, scalar| vector.is_vector() && sizes(vector) == [1] && vector.element() == Some(scalar);
    let wanted = type_at(source, position.len());
    ensure!(
        result == wanted || wraps(result, wanted) || wraps(wanted, result),
        "should give {wanted}, which is what {source} has at that position, but gives {result}"
    );
    Ok(())
}

pub(super) fn verify_insert(op: InsertOp, ir: &Ir) -> Check {
    let (value, dest) = (ir.type_of(op.value_to_store(ir)), ir.type_of(op.dest(ir)));
    let position = op.position(ir).statics();
    check_position(dest, value, &position)?;
    // As in MLIR, only the ranks are compared.
    let wanted = type_at(dest, position.len());
    ensure!(
        dims(value).len() == dims(wanted).len(),
        "should insert {wanted}, which is what {dest} has at that position, but inserts {value}"
    );
    Ok(())
}

pub(super) fn verify_from_elements(op: FromElementsOp, ir: &Ir) -> Check {
    let (dest, count) = (ir.type_of(op), op.elements(ir).len());
    ensure!(
        dest.element_count() == count.try_into().ok(),
        "should have an operand for each element of {dest}, but has {count}"
    );
    Ok(())
}

pub(super) fn infer_to_elements(op: ToElementsOp, ir: &Ir) -> Result<Types, Diagnostic> {
    let source = ir.type_of(op.source(ir));
    let Some(count) = source.element_count().filter(|&count| count <= MAX_ELEMENT_RESULTS) else {
        bail!("can take apart at most {MAX_ELEMENT_RESULTS} elements, but {source} has more");
    };
    Ok((0..count).map(|_| source.element_or_self()).collect())
}
