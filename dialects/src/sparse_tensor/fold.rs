//! Results that are known without running anything.

use ods_core::prelude::*;

use super::{ConvertOp, Encoding, LvlOp, ReinterpretMapOp};
use crate::shapes::shape_of;

pub(super) fn convert(op: ConvertOp, ir: &Ir) -> Option<Value> {
    Some(op.source(ir)).filter(|&source| ir.type_of(source) == ir.type_of(op.dest(ir)))
}

pub(super) fn reinterpret_map(op: ReinterpretMapOp, ir: &Ir) -> Option<Value> {
    let source = op.source(ir);
    let original = ir.defined_by::<ReinterpretMapOp>(source).map(|inner| inner.source(ir));
    [source].into_iter().chain(original).find(|&value| ir.type_of(value) == ir.type_of(op.dest(ir)))
}

pub(super) fn lvl(op: LvlOp, ir: &Ir) -> Option<Attr> {
    let (source, level) = (op.source(ir), usize::try_from(ir.constant(op.index(ir))?.as_i64()?).ok()?);
    let size = *Encoding::of(ir.type_of(source))?.lvl_sizes(shape_of(ir, source)).get(level)?;
    (size != DYNAMIC).then(|| Attr::int(Type::INDEX, size))
}
