//! `--expand-strided-metadata`: each view of a buffer becomes arithmetic on its offset and strides, and one
//! `memref.reinterpret_cast`.

use ods_core::prelude::*;
use ods_core::rewrite::Conversion;

use crate::arith::{self, CmpIPredicate, MixedOps, ToValue};
use crate::memref::{
    CollapseShapeOp, ExpandShapeOp, ExtractStridedMetadataOp, ReinterpretCastOp, SubViewOp, TransposeOp,
};

const INDEX: MixedOps = MixedOps::INDEX;

/// The pass `expand-strided-metadata`.
pub fn expand() -> Conversion {
    let mut conversion = Conversion::new();
    conversion.add(subview).add(expand_shape).add(collapse_shape).add(transpose);
    conversion
}

struct View {
    base: Value,
    offset: Mixed,
    sizes: MixedList,
    strides: MixedList,
}

impl View {
    fn of(b: &mut Builder<'_>, memref: Value) -> Result<Self, Diagnostic> {
        if let Some(cast) = b.defined_by::<ReinterpretCastOp>(memref) {
            let (offset, sizes, strides) = (cast.offsets(b)[0], cast.sizes(b), cast.strides(b));
            return Ok(Self { base: cast.source(b), offset, sizes, strides });
        }
        let ty = b.type_of(memref);
        let (strides, offset) = ty.strides_and_offset().ok_or("the layout of its source has no strides")?;
        let read = ExtractStridedMetadataOp::builder(memref).build(b);
        let known = |values: Values, stated: &[i64]| MixedList::from(values).refined_by(stated);
        Ok(Self {
            base: read.base_buffer(b),
            offset: known(read.offset(b).into(), &[offset])[0],
            sizes: known(read.sizes(b), ty.shape().unwrap_or_default()),
            strides: known(read.strides(b), &strides),
        })
    }

    /// Keeps these dimensions, in this order.
    fn select(self, dims: impl Iterator<Item = usize> + Clone) -> Self {
        let pick = |list: &MixedList| dims.clone().map(|dim| list[dim]).collect();
        Self { sizes: pick(&self.sizes), strides: pick(&self.strides), ..self }
    }

    fn replace(self, b: &mut Builder<'_>, op: Op) -> Rewrite {
        let ty = b.result_types(op)[0];
        let (strides, offset) = ty.strides_and_offset().ok_or("the layout of its result has no strides")?;
        // The cast must give a number exactly where its type does.
        let mut as_stated = |list: &[Mixed], stated: &[i64]| -> MixedList {
            let entry = |(entry, &stated): (&Mixed, &i64)| match stated {
                DYNAMIC => Mixed::from(entry.to_value(b)),
                _ => stated.into(),
            };
            list.iter().zip(stated).map(entry).collect()
        };
        let offsets = as_stated(&[self.offset], &[offset]);
        let (sizes, strides) =
            (as_stated(&self.sizes, ty.shape().unwrap_or_default()), as_stated(&self.strides, &strides));
        let cast = ReinterpretCastOp::builder(self.base, offsets, sizes, strides).result_type(ty).build(b);
        b.replace(op, [cast]);
        Ok(())
    }
}

/// The pattern for `memref.subview`.
pub fn subview(op: SubViewOp, b: &mut Builder<'_>) -> Rewrite {
    let dropped = op.dropped_dims(b).ok_or("the type of the result does not have the sizes of the slice")?;
    let (mut view, slice) = (View::of(b, op.source(b))?, op.slice(b));
    for ((stride, &start), &step) in view.strides.iter_mut().zip(&slice.offsets).zip(&slice.strides) {
        let skipped = INDEX.product(b, start, *stride);
        (view.offset, *stride) = (INDEX.sum(b, view.offset, skipped), INDEX.product(b, step, *stride));
    }
    View { sizes: slice.sizes, ..view }.select((0..dropped.len()).filter(|&dim| !dropped[dim])).replace(b, op.into())
}

/// The pattern for `memref.transpose`.
pub fn transpose(op: TransposeOp, b: &mut Builder<'_>) -> Rewrite {
    let order = op.permutation(b).dim_positions().ok_or("the map is no permutation")?;
    View::of(b, op.in_(b))?.select(order.iter().copied()).replace(b, op.into())
}

/// The pattern for `memref.expand_shape`.
pub fn expand_shape(op: ExpandShapeOp, b: &mut Builder<'_>) -> Rewrite {
    let (narrow, sizes) = (View::of(b, op.src(b))?, op.output_shape(b));
    let mut strides = MixedList::repeat(1, sizes.len());
    for (group, &innermost) in op.reassociation(b).iter().zip(&narrow.strides) {
        let mut inner: Option<usize> = None;
        for dim in group.iter().rev().map(|&dim| dim as usize) {
            strides[dim] = inner.map_or(innermost, |inner| INDEX.product(b, strides[inner], sizes[inner]));
            inner = Some(dim);
        }
    }
    View { sizes, strides, ..narrow }.replace(b, op.into())
}

/// The pattern for `memref.collapse_shape`.
pub fn collapse_shape(op: CollapseShapeOp, b: &mut Builder<'_>) -> Rewrite {
    let wide = View::of(b, op.src(b))?;
    let stated = b.type_of(op).strides_and_offset().unwrap_or_default().0;
    let (mut sizes, mut strides) = (MixedList::default(), MixedList::default());
    for (group, stated) in op.reassociation(b).iter().zip(stated) {
        let dims = || group.iter().map(|&dim| (wide.sizes[dim as usize], wide.strides[dim as usize]));
        sizes.push(dims().fold(1.into(), |count, (size, _)| INDEX.product(b, count, size)));
        strides.push(if stated == DYNAMIC { stride_of_group(b, dims()) } else { stated.into() });
    }
    View { sizes, strides, ..wide }.replace(b, op.into())
}

/// The stride of the innermost dimension whose size is not 1. That of a dimension of size 1 can be anything.
fn stride_of_group(b: &mut Builder<'_>, dims: impl Iterator<Item = (Mixed, Mixed)>) -> Mixed {
    let choose = |outer: Option<Mixed>, (size, stride)| match (outer, size) {
        (Some(outer), Mixed::Static(1)) => Some(outer),
        (Some(outer), Mixed::Dynamic(size)) => {
            let [one, outer, own] = [1.into(), outer, stride].map(|it: Mixed| it.to_value(b));
            let is_unit = arith::cmpi(b, CmpIPredicate::Eq, size, one);
            Some(arith::select(b, is_unit, outer, own).into())
        }
        _ => Some(stride),
    };
    dims.fold(None, choose).unwrap_or(1.into())
}
