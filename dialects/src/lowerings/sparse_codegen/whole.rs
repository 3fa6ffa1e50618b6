//! Ops that go through all entries of a tensor, or search them.

use ods_core::prelude::*;
use ods_core::rewrite::{Conversion, TypeConverter};
use ods_core::{DenseElementsAttr, DenseResourceAttr, SparseElementsAttr};

use super::elements::{cast, check_cast, is_nonzero};
use super::entries::Entries;
use super::format::{Format, dynamic_sizes};
use super::pack::{Keep, pack};
use super::sort::order_of;
use super::stored::{Stored, Visit};
use crate::affine::Applied;
use crate::arith::{self, ToValues};
use crate::bufferization::ToTensorOp;
use crate::lowerings::affine::{evaluate, inline_body};
use crate::lowerings::indices::{fold_points, fold_range, guard, ix, load};
use crate::lowerings::numbers::{check_numeric, zero};
use crate::sparse_tensor::{
    ConcatenateOp, ConvertOp, CrdTransDirection, CrdTranslateOp, Encoding, ForeachOp, HasRuntimeLibraryOp,
    ReorderCOOOp, is_sparse,
};
use crate::{memref, tensor};

pub(super) fn add_patterns(conversion: &mut Conversion) {
    conversion.add_typed(|op: ConvertOp, b, types| join(b, types, op.into(), &[op.source(b)], 0)).named("convert");
    conversion
        .add_typed(|op: ReorderCOOOp, b, types| join(b, types, op.into(), &[op.input_coo(b)], 0))
        .named("reorder");
    conversion.add_typed(concatenate).add_typed(cast_tensor).add_typed(constant);
    conversion.add_typed(foreach).add_typed(extract).add(crd_translate).add(has_runtime_library);
}

/// A tensor whose entries are wanted.
enum Source {
    Sparse(Box<Stored>),
    Dense(Value),
    /// A constant that lists its entries, and may be too large to be dense. It has a row of indices for each value.
    Listed {
        indices: Value,
        values: Value,
        shape: &'static [i64],
    },
}

impl Source {
    fn of(b: &mut Builder<'_>, types: &TypeConverter, tensor: Value) -> Result<Self, Diagnostic> {
        if is_sparse(b.type_of(tensor)) {
            return Stored::of(b, types, tensor).map(|stored| Self::Sparse(stored.into()));
        }
        match b.constant(tensor) {
            Some(Attr::SparseElements(listed)) => Self::listed(b, &listed),
            _ => Ok(Self::Dense(tensor)),
        }
    }

    /// The entries are put in order. Of two for one place, the first counts.
    fn listed(b: &mut Builder<'_>, listed: &SparseElementsAttr) -> Result<Self, Diagnostic> {
        let (shape, element) = (listed.ty().shape().unwrap_or_default(), listed.ty().element_or_self());
        let (indices, rank) = (listed.indices().to_i64s().ok_or("an index is too large")?, shape.len());
        let values = listed.values().iter().enumerate();
        let mut entries: Vec<_> = values.map(|(at, value)| (&indices[at * rank..][..rank], value)).collect();
        entries.sort_by_key(|&(point, _)| point);
        entries.dedup_by_key(|&mut (point, _)| point);
        let (points, values): (Vec<&[i64]>, Vec<Attr>) = entries.into_iter().unzip();
        let count = values.len() as i64;
        let indices = DenseElementsAttr::from_i64s(Type::tensor([count, rank as i64], Type::INDEX), &points.concat())?;
        let values = DenseElementsAttr::from_attrs(Type::tensor([count], element), values)?;
        Ok(Self::Listed { indices: arith::constant(b, indices), values: arith::constant(b, values), shape })
    }

    fn sizes(&self, b: &mut Builder<'_>) -> MixedList {
        match *self {
            Self::Sparse(ref stored) => stored.sizes.clone(),
            Self::Dense(tensor) => tensor::sizes(b, tensor),
            Self::Listed { shape, .. } => MixedList::join(&[], shape),
        }
    }

    /// Visits each entry, with its indices in the dimensions. The zeros of a dense tensor are entries on request.
    fn fold(&self, b: &mut Builder<'_>, with_zeros: bool, inits: &[Value], visit: Visit) -> Values {
        match *self {
            Self::Sparse(ref stored) => stored.fold(b, inits, visit),
            Self::Dense(tensor) => {
                let sizes = self.sizes(b);
                fold_points(b, &sizes, inits, |b, point, carried| {
                    let value = tensor::extract(b, tensor, point);
                    let is_entry = (!with_zeros).then(|| ix(is_nonzero(b, value)));
                    guard(b, is_entry, carried, |b| visit(b, point, value, carried))
                })
            }
            Self::Listed { indices, values, shape } => {
                let (count, dims) = (tensor::size(b, values, 0), (0..shape.len()).collect::<MixedList>().to_values(b));
                fold_range(b, 0, count, inits, |b, at, carried| {
                    let point: Values = dims.iter().map(|&dim| tensor::extract(b, indices, [at, dim])).collect();
                    let value = tensor::extract(b, values, [at]);
                    visit(b, &point, value, carried)
                })
            }
        }
    }

    /// At least the number of entries that [`Self::fold`] visits.
    fn count(&self, b: &mut Builder<'_>, with_zeros: bool) -> Mixed {
        match *self {
            Self::Sparse(ref stored) => memref::size(b, stored.values, 0),
            Self::Listed { values, .. } => tensor::size(b, values, 0),
            Self::Dense(_) => {
                let none = arith::constant_index(b, 0);
                self.fold(b, with_zeros, &[none], &mut |b, _, _, count| (ix(count[0]) + 1).value(b).into())[0].into()
            }
        }
    }
}

/// Replaces `op`, and erases the listed constants that only it used: they may be too large to get a buffer.
fn finish(b: &mut Builder<'_>, types: &TypeConverter, op: Op, lists: &[Values]) -> Rewrite {
    let is_listed = |&operand: &Value| matches!(b.constant(operand), Some(Attr::SparseElements(_)));
    let constants: Vec<Op> = b.operands(op).into_iter().filter(is_listed).filter_map(|it| b.defining_op(it)).collect();
    types.replace_lists(b, op, lists);
    for constant in constants {
        if b.is_live(constant) && b.is_unused(constant) {
            b.erase(constant);
        }
    }
    Ok(())
}

/// Replaces `op` by the tensor that has the entries of the `inputs`, one after the other along `axis`.
fn join(b: &mut Builder<'_>, types: &TypeConverter, op: Op, inputs: &[Value], axis: usize) -> Rewrite {
    let ty = b.result_types(op)[0];
    inputs.iter().try_for_each(|&input| check_cast(b.type_of(input).element_or_self(), ty.element_or_self()))?;
    let sources = inputs.iter().map(|&input| Source::of(b, types, input)).collect::<Result<Vec<_>, _>>()?;
    let parts = Joined::new(b, sources, axis).collect(b, ty)?;
    finish(b, types, op, &[parts])
}

/// Tensors that follow each other along an axis.
struct Joined {
    /// Each has its offset along the axis.
    sources: Vec<(Source, Mixed)>,
    axis: usize,
    sizes: MixedList,
}

impl Joined {
    fn new(b: &mut Builder<'_>, sources: Vec<Source>, axis: usize) -> Self {
        let (mut placed, mut sizes) = (Vec::new(), MixedList::default());
        for source in sources {
            let offset = sizes.get(axis).copied().unwrap_or(0.into());
            sizes = source.sizes(b);
            if let Some(size) = sizes.get_mut(axis) {
                *size = (ix(offset) + *size).mixed(b);
            }
            placed.push((source, offset));
        }
        Self { sources: placed, axis, sizes }
    }

    /// As [`Source::fold`], with each value as an `element`. `visit` is called once for each source.
    fn fold(&self, b: &mut Builder<'_>, with_zeros: bool, element: Type, inits: &[Value], visit: Visit) -> Values {
        self.sources.iter().fold(inits.into(), |carried: Values, (source, offset)| {
            source.fold(b, with_zeros, &carried, &mut |b, indices, value, carried| {
                let mut indices = Values::from(indices);
                if let Some(index) = indices.get_mut(self.axis) {
                    *index = (ix(*index) + *offset).value(b);
                }
                let value = cast(b, value, element);
                visit(b, &indices, value, carried)
            })
        })
    }

    /// The parts of the tensor of type `ty` that has these entries.
    fn collect(&self, b: &mut Builder<'_>, ty: Type) -> Result<Values, Diagnostic> {
        if !is_sparse(ty) {
            return Ok(self.to_dense(b, ty).into());
        }
        let format = Format::of(ty)?;
        let capacity =
            self.sources.iter().fold(Mixed::from(0), |sum, (source, _)| (ix(source.count(b, false)) + sum).mixed(b));
        let entries = Entries::new(b, format.encoding.lvl_rank(), format.element, capacity);
        let count = self.fold(b, false, format.element, &[entries.count], &mut |b, indices, value, count| {
            let coordinates = format.in_levels(b, indices);
            entries.with_count(count[0]).push(b, &coordinates, value).count.into()
        });
        Ok(pack(b, format, self.sizes.clone(), entries.with_count(count[0]), Keep::First).parts(b))
    }

    fn to_dense(&self, b: &mut Builder<'_>, ty: Type) -> Value {
        let (shape, element) = (ty.shape().unwrap_or_default(), ty.element_or_self());
        let sizes = MixedList::join(&dynamic_sizes(b, shape, &self.sizes), shape);
        let (buffer, zero) = (memref::alloc(b, &sizes, element), zero(b, element));
        let store = &mut |b: &mut Builder<'_>, point: &[Value], value: Value, _: &[Value]| {
            memref::store(b, value, buffer, point);
            Values::new()
        };
        fold_points(b, &sizes, &[], |b, point, _| store(b, point, zero, &[]));
        self.fold(b, true, element, &[], store);
        ToTensorOp::builder(buffer).result_type(ty).restrict(true).writable(true).build(b).into()
    }
}

fn concatenate(op: ConcatenateOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    join(b, types, op.into(), &op.inputs(b), op.dimension(b))
}

/// A cast that keeps the encoding keeps the arrays.
fn cast_tensor(op: tensor::CastOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let (source, ty) = (op.source(b), b.type_of(op));
    ensure!(ty.is_ranked() && b.type_of(source).is_ranked(), "a sparse tensor needs a rank");
    if Encoding::of(ty) != Encoding::of(b.type_of(source)) {
        return join(b, types, op.into(), &[source], 0);
    }
    let parts = Stored { format: Format::of(ty)?, ..Stored::of(b, types, source)? }.parts(b);
    types.replace(b, op, parts);
    Ok(())
}

/// A constant of a sparse type is converted from the same constant without an encoding.
fn constant(op: arith::ConstantOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let ty = b.type_of(op);
    let plain = ty.with_encoding(None);
    check_cast(ty.element_or_self(), ty.element_or_self())?;
    let source = match op.value(b) {
        Attr::SparseElements(listed) => Source::listed(b, &listed)?,
        Attr::DenseElements(dense) => Source::Dense(arith::constant(b, dense.reshape(plain)?)),
        Attr::DenseResource(blob) => {
            Source::Dense(arith::constant(b, Attr::from(DenseResourceAttr::new(plain, blob.resource().clone()))))
        }
        _ => bail!("its elements are not known"),
    };
    let parts = Joined::new(b, vec![source], 0).collect(b, ty)?;
    types.replace(b, op, parts);
    Ok(())
}

fn foreach(op: ForeachOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let (source, inits, region) = (Source::of(b, types, op.tensor(b))?, op.init_args(b), op.region(b));
    let body: Visit = &mut |b, indices, value, carried| inline_body(b, region, &[indices, &[value], carried].concat());
    let results = match op.order(b).filter(|order| !order.is_identity() || matches!(source, Source::Sparse(_))) {
        Some(order) => fold_in_order(b, &source, b.type_of(op.tensor(b)), &order, &inits, body)?,
        None => source.fold(b, true, &inits, body),
    };
    // The new loops still carry the old types, and are converted next.
    finish(b, types, op.into(), &results.into_iter().map(Values::from).collect::<Vec<_>>())
}

/// Lists the entries with their indices in this order, and visits them sorted.
fn fold_in_order(
    b: &mut Builder<'_>,
    source: &Source,
    ty: Type,
    order: &AffineMap,
    inits: &[Value],
    visit: Visit,
) -> Result<Values, Diagnostic> {
    let rank = ty.rank().unwrap_or(0);
    ensure!(order.is_permutation() && order.result_count() == rank, "its order is no permutation of its dimensions");
    check_numeric(ty.element_or_self())?;
    let (dims, capacity) = (order.dim_positions().unwrap_or_default(), source.count(b, true));
    let entries = Entries::new(b, rank, ty.element_or_self(), capacity);
    let count = source.fold(b, true, &[entries.count], &mut |b, indices, value, count| {
        let permuted: Values = dims.iter().map(|&dim| indices[dim]).collect();
        entries.with_count(count[0]).push(b, &permuted, value).count.into()
    })[0];
    let sorted = order_of(b, entries.with_count(count));
    Ok(fold_range(b, 0, count, inits, |b, at, carried| {
        let entry = load(b, sorted, at);
        let mut indices = vec![entry; rank];
        for (key, &dim) in dims.iter().enumerate() {
            indices[dim] = entries.coordinate(b, entry, key);
        }
        let value = load(b, entries.values, entry);
        visit(b, &indices, value, carried)
    }))
}

/// Of several entries for one place, the first counts.
fn extract(op: tensor::ExtractOp, b: &mut Builder<'_>, types: &TypeConverter) -> Rewrite {
    let stored = Stored::of(b, types, op.tensor(b))?;
    let wanted = stored.format.in_levels(b, &op.indices(b));
    let (zero, [no, yes]) = (zero(b, b.type_of(op)), [false, true].map(|flag| arith::constant(b, flag)));
    let found = stored.fold_levels(b, Some(&wanted), &[zero, no], &mut |b, _, value, so_far| {
        [arith::select(b, so_far[1], so_far[0], value), yes].into()
    });
    b.replace(op, [found[0]]);
    Ok(())
}

fn crd_translate(op: CrdTranslateOp, b: &mut Builder<'_>) -> Rewrite {
    let map = match op.direction(b) {
        CrdTransDirection::DimToLvl => op.encoder(b).map(),
        CrdTransDirection::LvlToDim => {
            op.encoder(b).lvl_to_dim().ok_or("the map of its encoding cannot be inverted")?
        }
    };
    ensure!(map.symbol_count() == 0, "the map of its encoding has symbols");
    let translated = evaluate(b, &Applied::new(map, op.in_crds(b)))?;
    b.replace(op, translated);
    Ok(())
}

fn has_runtime_library(op: HasRuntimeLibraryOp, b: &mut Builder<'_>) -> Rewrite {
    let no = arith::constant(b, false);
    b.replace(op, [no]);
    Ok(())
}
