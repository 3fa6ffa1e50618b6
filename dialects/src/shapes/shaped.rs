//! Verifier rules and queries that ops on tensors and on memrefs have in common.

use ods_core::prelude::*;

/// `shape`, if a type can have it.
pub(crate) fn checked_shape(shape: &[i64]) -> Result<&[i64], Diagnostic> {
    if let Some(size) = shape.iter().find(|&&size| size < 0 && size != DYNAMIC) {
        bail!("would have the negative size {size}");
    }
    Ok(shape)
}

/// Whether `ty` is ranked, and has each size that `other`, which is compatible with it, has.
pub(crate) fn knows_shape_of(ty: Type, other: Type) -> bool {
    let knows = |(&own, &size): (&i64, &i64)| own == size || size == DYNAMIC;
    ty.shape().is_some_and(|own| own.iter().zip(other.shape().unwrap_or_default()).all(knows))
}

/// The two shaped types hold the same elements.
pub(crate) fn same_element(first: Type, second: Type) -> Check {
    ensure!(first.element() == second.element(), "should have one element type in {first} and {second}");
    Ok(())
}

/// There is an index for each dimension of `shaped`.
pub(crate) fn index_per_dim(indices: &[Value], shaped: Type) -> Check {
    let (rank, found) = (shaped.rank().unwrap_or_default(), indices.len());
    ensure!(found == rank, "should have {rank} indices into {shaped}, but has {found}");
    Ok(())
}

/// There is a value for each `?` of `shaped`.
pub(crate) fn size_per_dynamic_dim(sizes: &[Value], shaped: Type) -> Check {
    let (wanted, found) = (shaped.dynamic_dim_count(), sizes.len());
    ensure!(found == wanted, "should have {wanted} dynamic sizes for {shaped}, but has {found}");
    Ok(())
}

/// There are the values that a new buffer of type `ty` needs for its sizes and its layout.
#[cfg(feature = "memref")]
pub(crate) fn allocation_fits(ty: Type, sizes: &[Value], symbols: &[Value]) -> Check {
    size_per_dynamic_dim(sizes, ty)?;
    let found = symbols.len();
    let wanted = match ty.layout() {
        None => 0,
        Some(Attr::AffineMap(map)) => map.symbol_count(),
        Some(Attr::StridedLayout(layout)) => {
            layout.strides().iter().chain([&layout.offset()]).filter(|&&number| number == DYNAMIC).count()
        }
        Some(_) => found,
    };
    ensure!(found == wanted, "should have {wanted} symbols for the layout of {ty}, but has {found}");
    Ok(())
}

/// `shape`, a list of sizes, has one for each dimension of `result`, if that is ranked.
pub(crate) fn shape_operand_fits(shape: Type, result: Type) -> Check {
    let Some(rank) = result.rank() else { return Ok(()) };
    ensure!(shape.shape() == Some(&[rank as i64]), "should have a shape of {rank} sizes for {result}, but has {shape}");
    Ok(())
}
