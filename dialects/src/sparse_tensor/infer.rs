//! Result types that follow from a tensor's encoding.

use ods_core::StridedLayoutAttr;
use ods_core::prelude::*;

use super::{
    CrdTransDirection, CrdTranslateOp, DisassembleOp, Encoding, ExpandOp, ExtractIterSpaceOp, IterSpaceType,
    LevelFormat, ToCoordinatesBufferOp, ToCoordinatesOp, ToPositionsOp, ToValuesOp, encoding_of, verify,
};
use crate::shapes::shape_of;

type Inferred = Result<Types, Diagnostic>;

/// The type of one of a tensor's arrays, which has an axis for each batch level and then its own.
fn array(tensor: Value, encoding: &Encoding, element: Type, ir: &Ir) -> Type {
    let mut shape = encoding.lvl_shape(shape_of(ir, tensor));
    shape.truncate(encoding.formats().take_while(|&format| format == LevelFormat::Batch).count());
    shape.push(DYNAMIC);
    Type::memref(shape, element)
}

pub(super) fn positions(op: ToPositionsOp, ir: &Ir) -> Inferred {
    let encoding = encoding_of(op.tensor(ir), ir)?;
    verify::has_level(&encoding, op.level(ir))?;
    Ok(array(op.tensor(ir), &encoding, encoding.pos_type(), ir).into())
}

pub(super) fn coordinates(op: ToCoordinatesOp, ir: &Ir) -> Inferred {
    let encoding = encoding_of(op.tensor(ir), ir)?;
    verify::has_level(&encoding, op.level(ir))?;
    let array = array(op.tensor(ir), &encoding, encoding.crd_type(), ir);
    let is_strided = encoding.interleaved_levels().is_some_and(|levels| levels.start <= op.level(ir));
    let strides = || StridedLayoutAttr::new(vec![DYNAMIC; array.rank().unwrap_or(1)], DYNAMIC).into();
    Ok(array.with_layout(is_strided.then(strides)).into())
}

pub(super) fn coordinates_buffer(op: ToCoordinatesBufferOp, ir: &Ir) -> Inferred {
    let encoding = encoding_of(op.tensor(ir), ir)?;
    ensure!(encoding.interleaved_levels().is_some(), "should have a tensor with singleton levels that are not `soa`");
    Ok(array(op.tensor(ir), &encoding, encoding.crd_type(), ir).into())
}

pub(super) fn values(op: ToValuesOp, ir: &Ir) -> Inferred {
    let tensor = op.tensor(ir);
    Ok(array(tensor, &encoding_of(tensor, ir)?, ir.type_of(tensor).element_or_self(), ir).into())
}

pub(super) fn disassemble(op: DisassembleOp, ir: &Ir) -> Inferred {
    let mut types = ir.types_of(&op.out_levels(ir));
    types.push(ir.type_of(op.out_values(ir)));
    types.extend(vec![Type::INDEX; types.len()]);
    Ok(types)
}

pub(super) fn expand(op: ExpandOp, ir: &Ir) -> Inferred {
    let element = ir.type_of(op.tensor(ir)).element_or_self();
    let [values, filled, added] = [element, Type::I1, Type::INDEX].map(|element| Type::memref([DYNAMIC], element));
    Ok([values, filled, added, Type::INDEX].into())
}

pub(super) fn crd_translate(op: CrdTranslateOp, ir: &Ir) -> Inferred {
    let count = match op.direction(ir) {
        CrdTransDirection::DimToLvl => op.encoder(ir).lvl_rank(),
        CrdTransDirection::LvlToDim => op.encoder(ir).dim_rank(),
    };
    Ok(vec![Type::INDEX; count].into())
}

pub(super) fn extract_iteration_space(op: ExtractIterSpaceOp, ir: &Ir) -> Inferred {
    let (lo_lvl, hi_lvl) = (op.lo_lvl(ir), op.hi_lvl(ir));
    super::types::verify_level_range(lo_lvl, hi_lvl)?;
    Ok(Type::from(IterSpaceType { encoding: encoding_of(op.tensor(ir), ir)?, lo_lvl, hi_lvl }).into())
}
