//! Ops that go through all entries of a tensor.

use ods_core::prelude::*;
use ods_core::{BigInt, IntegerAttr, SparseElementsAttr};
use ods_dialects::sparse_tensor::{
    ConcatenateOp, ConvertOp, CrdTransDirection, CrdTranslateOp, Encoding, ForeachOp, HasRuntimeLibraryOp, LvlOp,
    NumberOfEntriesOp, ReorderCOOOp,
};

use crate::data::{Entries, Shape, describe, is_nonzero, shape_of};
use crate::semantics::tensor::{produce, static_shape};
use crate::semantics::{Compiled, Table, values};
use crate::{Compiler, Datum, Frame, Slot, SparseTensor, Step, Tensor};

pub(super) fn add_to(table: &mut Table) {
    table.add(concatenate).add(foreach).add(lvl).add(crd_translate);
    table.add(|op: ConvertOp, c| convert(op.source(c), op.into(), c));
    table.add(|op: ReorderCOOOp, c| convert(op.input_coo(c), op.into(), c));
    table.add(|op: HasRuntimeLibraryOp, c| values::give(op.into(), true.into(), c));
    table.add(|op: NumberOfEntriesOp, c| {
        let tensor = c.slot(op.tensor(c));
        produce(op.into(), c, move |f| Ok(f.sparse(tensor)?.loaded()?.len()))
    });
}

/// A constant of a sparse type, or one that lists its entries and is only read as such. It may be too large to be dense.
pub(super) fn constant(op: Op, c: &mut Compiler<'_>) -> Option<Compiled> {
    let [result] = c.results(op)[..] else { return None };
    let value = c.type_of(result).is_tensor().then(|| c.constant(result))??;
    if let Some(encoding) = Encoding::of(c.type_of(result)) {
        let (shape, element) = (static_shape(result, c).ok()?, c.type_of(result).element_or_self());
        return Some(produce(result, c, move |_| {
            let entries = match &value {
                Attr::SparseElements(listed) => entries_of(listed)?,
                dense => Entries::of_dense(&Tensor::from_attr(dense)?, is_nonzero)?,
            };
            SparseTensor::new(&encoding, &shape, element, entries.iter().cloned())
        }));
    }
    let reads_entries = |user: Op| c.is::<ConvertOp>(user) || c.is::<ConcatenateOp>(user);
    let is_visited = |user: Op| c.cast::<ForeachOp>(user).is_some_and(|it| !it.init_args(c).contains(&result));
    let is_only_listed = c.users(result).into_iter().all(|user| reads_entries(user) || is_visited(user));
    (matches!(value, Attr::SparseElements(_)) && is_only_listed).then(|| Ok(Step::none()))
}

/// Of two entries for one place, the first counts.
fn entries_of(listed: &SparseElementsAttr) -> Result<Entries, Diagnostic> {
    let (indices, rank) = (listed.indices().to_i64s().ok_or("an index is too large")?, listed.ty().rank().unwrap_or(0));
    let values = listed.values().iter().enumerate();
    let mut entries: Vec<_> = values.map(|(at, value)| (indices[at * rank..][..rank].to_vec(), value.into())).collect();
    entries.sort_by(|(first, _), (second, _)| first.cmp(second));
    entries.dedup_by(|(second, _), (first, _)| first == second);
    Entries::of(entries)
}

/// An operand whose entries are wanted.
enum Listed {
    Constant(SparseElementsAttr),
    Value(Slot),
}

impl Listed {
    fn new(value: Value, c: &mut Compiler<'_>) -> Self {
        match c.constant(value).filter(|_| c.type_of(value).encoding().is_none()) {
            Some(Attr::SparseElements(listed)) => Self::Constant(listed),
            _ => Self::Value(c.slot(value)),
        }
    }

    /// Its shape and entries. The elements of a dense tensor are those for which `keep` holds.
    fn read(&self, f: &Frame<'_>, keep: impl Fn(&Datum) -> bool) -> Result<(Shape, Entries), Diagnostic> {
        match self {
            Self::Constant(listed) => {
                Ok((shape_of(listed.ty().shape().unwrap_or_default().iter().copied())?, entries_of(listed)?))
            }
            Self::Value(slot) => match f.get(*slot) {
                Datum::Sparse(sparse) => Ok((sparse.shape().into(), sparse.stored()?)),
                _ => f.tensor(*slot).and_then(|dense| Ok((dense.shape().into(), Entries::of_dense(dense, keep)?))),
            },
        }
    }
}

/// The value of another number type that MLIR's conversion gives: integers are signed, and floats are cut toward zero.
fn cast(number: &Attr, to: Type) -> Option<Attr> {
    Some(match (number, to.complex_part()) {
        (Attr::Array(parts), Some(part)) => {
            Attr::array(parts.iter().map(|it| cast(it, part)).collect::<Option<Vec<_>>>()?)
        }
        (_, Some(part)) => Attr::array([cast(number, part)?, Attr::float(part, 0.0)]),
        _ if number.ty() == Some(to) => number.clone(),
        (Attr::Float(float), _) if to.is_float() => float.convert(to).into(),
        (Attr::Float(float), _) if to.is_integer_or_index() => {
            IntegerAttr::from_big(to, BigInt::from(float.to_f64() as i128)).into()
        }
        (Attr::Integer(integer), _) if to.is_float() => {
            ods_core::FloatAttr::parse_decimal(to, &integer.to_big().to_string())?.into()
        }
        (Attr::Integer(integer), _) if to.is_integer_or_index() => IntegerAttr::from_big(to, integer.to_big()).into(),
        _ => return None,
    })
}

/// The tensor of type `ty` that has these entries.
fn collect(ty: Type, shape: &[usize], mut entries: Entries) -> Result<Datum, Diagnostic> {
    let element = ty.element_or_self();
    for (_, value) in entries.iter_mut().filter(|(_, value)| value.check(element).is_err()) {
        let converted = value.as_scalar().and_then(|number| cast(number, element));
        *value = converted.ok_or_else(|| format!("cannot convert {} to {element}", value.kind()))?.into();
    }
    match Encoding::of(ty) {
        Some(encoding) => SparseTensor::new(&encoding, shape, element, entries.iter().cloned()).map(Datum::from),
        None => entries.to_dense(shape, element).map(Datum::from),
    }
}

/// Which elements of a dense operand reach a result of this type.
fn kept_for(ty: Type) -> impl Fn(&Datum) -> bool + Copy {
    move |value| ty.encoding().is_none() || is_nonzero(value)
}

fn convert(source: Value, result: Value, c: &mut Compiler<'_>) -> Compiled {
    let (source, ty) = (Listed::new(source, c), c.type_of(result));
    produce(result, c, move |f| source.read(f, kept_for(ty)).and_then(|(shape, entries)| collect(ty, &shape, entries)))
}

fn concatenate(op: ConcatenateOp, c: &mut Compiler<'_>) -> Compiled {
    let inputs: Vec<_> = op.inputs(c).into_iter().map(|input| Listed::new(input, c)).collect();
    let (axis, ty) = (op.dimension(c), c.type_of(op));
    produce(op.into(), c, move |f| {
        let (mut whole, mut shape, mut offset) = (Entries::default(), Shape::new(), 0_usize);
        for input in &inputs {
            let entries;
            (shape, entries) = input.read(f, kept_for(ty))?;
            for (mut indices, value) in entries.iter().cloned() {
                indices[axis] = indices[axis].saturating_add_unsigned(offset as u64);
                whole.push(indices, value)?;
            }
            offset = offset.saturating_add(shape[axis]);
        }
        shape[axis] = offset;
        collect(ty, &shape, whole)
    })
}

fn foreach(op: ForeachOp, c: &mut Compiler<'_>) -> Compiled {
    let (tensor, order) = (Listed::new(op.tensor(c), c), op.order(c));
    let (inits, results, body) = (c.slots(op.init_args(c)), c.slots(op.results(c)), c.body(op.region(c)));
    Ok(Step::new(move |f| {
        let (_, mut entries) = tensor.read(f, |_| true)?;
        if let Some(order) = &order {
            entries.sort_by_cached_key(|(indices, _)| order.evaluate(indices, &[]));
        }
        let mut carried: Vec<_> = inits.iter().map(|&init| f.take(init)).collect();
        for (indices, value) in entries.iter() {
            let indices = indices.iter().map(|&index| Datum::from(index as usize));
            carried = body.call(f, indices.chain([value.clone()]).chain(carried))?;
        }
        results.iter().zip(carried).try_for_each(|(&result, value)| f.set_checked(result, value))
    }))
}

fn lvl(op: LvlOp, c: &mut Compiler<'_>) -> Compiled {
    let (tensor, level) = (c.slot(op.source(c)), c.slot(op.index(c)));
    produce(op.into(), c, move |f| {
        let (sizes, level) = (&f.sparse(tensor)?.format().sizes, f.index(level));
        let size = sizes.get(level as usize).copied();
        size.ok_or_else(|| format!("the levels {} have no level {level}", describe(sizes)).into())
    })
}

fn crd_translate(op: CrdTranslateOp, c: &mut Compiler<'_>) -> Compiled {
    let map = match op.direction(c) {
        CrdTransDirection::DimToLvl => op.encoder(c).map(),
        _ => op.encoder(c).lvl_to_dim().ok_or("the encoding's map cannot be inverted")?,
    };
    let (from, to) = (c.slots(op.in_crds(c)), c.slots(op.out_crds(c)));
    Ok(Step::new(move |f| {
        let translated = map.evaluate(&f.indices(&from).collect::<List<_>>(), &[]);
        let translated = translated.ok_or("the encoding's map has no value for these coordinates")?;
        to.iter().zip(translated).for_each(|(&slot, coordinate)| f.set_word(slot, coordinate as u64));
        Ok(())
    }))
}
