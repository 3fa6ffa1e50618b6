//! Taking vectors apart and putting them together, by position.

use ods_core::prelude::*;

use super::dims::{dims, part_of, sizes};
use super::{ExtractOp, FromElementsOp, InsertOp, ToElementsOp};
use crate::support::mixed::verify_mixed_list;

/// In a position or in the mask of a shuffle, the index that gives poison.
pub const POISON_INDEX: i64 = -1;

/// A short text can name a vector of any size, and each of its elements becomes a result.
const MAX_ELEMENT_RESULTS: i64 = 1 << 20;

/// The scalar or vector at a position in the leading dimensions, as in `extract(b, matrix, mixed![i, 0])`.
#[track_caller]
pub fn extract(b: &mut Builder<'_>, source: impl Into<Value>, position: impl Into<MixedList>) -> Value {
    let (values, statics) = position.into().split();
    ExtractOp::builder(source, values, statics).build(b).into()
}

/// `dest` with `value` at a position in its leading dimensions.
#[track_caller]
pub fn insert(
    b: &mut Builder<'_>,
    value: impl Into<Value>,
    dest: impl Into<Value>,
    position: impl Into<MixedList>,
) -> Value {
    let (values, statics) = position.into().split();
    InsertOp::builder(value, dest, values, statics).build(b).into()
}

impl ExtractOp {
    /// The static and dynamic indices together.
    pub fn position(self, ir: &Ir) -> MixedList {
        MixedList::join(&self.dynamic_position(ir), &self.static_position(ir))
    }
}

impl InsertOp {
    /// The static and dynamic indices together.
    pub fn position(self, ir: &Ir) -> MixedList {
        MixedList::join(&self.dynamic_position(ir), &self.static_position(ir))
    }
}

pub(super) fn is_index_or_poison(index: i64, size: i64) -> bool {
    index == POISON_INDEX || (0..size).contains(&index)
}

/// The type of what stands in `whole` at a position of so many indices.
fn type_at(whole: Type, indices: usize) -> Type {
    part_of(whole, dims(whole).get(indices..).unwrap_or_default())
}

fn check_position(whole: Type, part: Type, values: &[Value], statics: &[i64]) -> Check {
    ensure!(!(part.is_vector() && sizes(part).is_empty()), "should use a scalar in place of {part}");
    verify_mixed_list("indices", values, statics)?;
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
    Ok(type_at(ir.type_of(op.source(ir)), op.static_position(ir).len()).into())
}

pub(super) fn verify_extract(op: ExtractOp, ir: &Ir) -> Check {
    let (source, result, position) = (ir.type_of(op.source(ir)), ir.type_of(op), op.static_position(ir));
    check_position(source, result, &op.dynamic_position(ir), &position)?;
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
    let position = op.static_position(ir);
    check_position(dest, value, &op.dynamic_position(ir), &position)?;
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
