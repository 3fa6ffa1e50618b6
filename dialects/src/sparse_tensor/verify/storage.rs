//! Ops on the arrays that store a tensor.

use ods_core::prelude::*;

use super::{constant, has_level};
use crate::shapes::shape_of;
use crate::sparse_tensor::{
    AssembleOp, CompressOp, DisassembleOp, Encoding, LevelFormat, PushBackOp, SortOp, SpecifierAccessOp,
    StorageSpecifierKind, StorageSpecifierType, encoding_of,
};

/// The element type of each array of positions and of coordinates, level by level.
fn level_elements(encoding: &Encoding) -> Types {
    let mut elements = Types::new();
    for (level, format) in encoding.formats().enumerate() {
        elements.extend(format.has_positions().then(|| encoding.pos_type()));
        elements.extend((format.has_coordinates() && !encoding.is_interleaved(level)).then(|| encoding.crd_type()));
    }
    elements
}

fn level_arrays(arrays: &[Value], encoding: &Encoding, ir: &Ir) -> Check {
    let wanted = level_elements(encoding);
    ensure!(arrays.len() == wanted.len(), "has {} arrays for levels that keep {}", arrays.len(), wanted.len());
    for (place, (&array, wanted)) in arrays.iter().zip(wanted).enumerate() {
        let found = ir.type_of(array).element_or_self();
        ensure!(found == wanted, "should have elements of {wanted} in array #{place} of its levels, but has {found}");
    }
    if let (Some(levels), Some(&last)) = (encoding.interleaved_levels(), arrays.last()) {
        let columns = (encoding.lvl_rank() - levels.start) as i64;
        let fits = matches!(*shape_of(ir, last), [_, found] if found == columns);
        ensure!(fits, "should have the coordinates of its last {columns} levels as a matrix of as many columns");
    }
    Ok(())
}

pub(crate) fn assemble(op: AssembleOp, ir: &Ir) -> Check {
    level_arrays(&op.levels(ir), &encoding_of(op.result(ir), ir)?, ir)
}

pub(crate) fn disassemble(op: DisassembleOp, ir: &Ir) -> Check {
    level_arrays(&op.out_levels(ir), &encoding_of(op.tensor(ir), ir)?, ir)
}

pub(crate) fn specifier_access(op: SpecifierAccessOp, ir: &Ir) -> Check {
    use StorageSpecifierKind::{DimOffset, DimStride, PosMemSz, ValMemSz};
    let StorageSpecifierType { encoding } = ir.type_of(op.specifier(ir)).cast().ok_or("should have a specifier")?;
    let (kind, level) = (op.specifier_kind(ir), op.level(ir));
    let name = kind.keyword();
    if kind == ValMemSz {
        ensure!(level.is_none(), "should have no level for `{name}`");
        return Ok(());
    }
    let level = level.ok_or_else(|| format!("should have a level for `{name}`"))?;
    has_level(&encoding, level)?;
    ensure!(!matches!(kind, DimOffset | DimStride) || encoding.is_slice(), "asks for `{name}`, which only slices have");
    let is_singleton = encoding.lvl_types[level].format == LevelFormat::Singleton;
    ensure!(kind != PosMemSz || !is_singleton, "asks for `{name}` of a singleton level, which has no positions");
    Ok(())
}

pub(crate) fn compress(op: CompressOp, ir: &Ir) -> Check {
    let (found, levels) = (op.lvl_coords(ir).len(), encoding_of(op.tensor(ir), ir)?.lvl_rank());
    ensure!(found + 1 == levels, "should have a coordinate for all but the last of {levels} levels, but has {found}");
    Ok(())
}

pub(crate) fn push_back(op: PushBackOp, ir: &Ir) -> Check {
    let count = op.n(ir).and_then(|n| constant(n, ir)).unwrap_or(1);
    ensure!(count >= 1, "should append at least one value, but appends {count}");
    Ok(())
}

pub(crate) fn sort(op: SortOp, ir: &Ir) -> Check {
    let keys = op.perm_map(ir);
    ensure!(keys.dim_count() > 0, "should have at least one key in its `perm_map`");
    ensure!(keys.is_permutation(), "should have a permutation as its `perm_map`, but has {keys}");
    let Some(rows) = constant(op.n(ir), ir) else { return Ok(()) };
    let has_room = |buffer: Value, columns: usize| {
        let (size, needed) = (shape_of(ir, buffer)[0], i128::from(rows).saturating_mul(columns as i128));
        ensure!(size == DYNAMIC || needed <= size.into(), "sorts {needed} elements in a buffer of {size}");
        Ok(())
    };
    has_room(op.xy(ir), keys.dim_count().saturating_add(op.ny(ir).unwrap_or(0)))?;
    op.ys(ir).into_iter().try_for_each(|buffer| has_room(buffer, 1))
}
