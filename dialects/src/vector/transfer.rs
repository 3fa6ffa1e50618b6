//! `vector.transfer_read` and `vector.transfer_write`, which differ in little but their direction.

use ods_core::prelude::*;
use ods_core::schema::Effects;
use ods_core::syntax::{OpParser, OpPrinter, Operand, Parsed};
use ods_core::{Effect, MemoryEffects};

use super::dims::{Dim, dims, row_bits, sizes, vector_of};
use super::memory::{check_indices, written};
use super::{Maskable, TransferReadOp, TransferReadOpBuilder, TransferWriteOp, TransferWriteOpBuilder};

const PERMUTATION_MAP: &str = TransferReadOp::PERMUTATION_MAP;
const IN_BOUNDS: &str = TransferReadOp::IN_BOUNDS;

/// Reads a vector of type `ty` along the last dimensions of `base`, with `padding` for what is out of bounds.
///
/// [`TransferReadOp::builder`] takes other dimensions, a mask and a promise to stay in bounds.
#[track_caller]
pub fn transfer_read(
    b: &mut Builder<'_>,
    ty: Type,
    base: impl Into<Value>,
    indices: impl Into<Values>,
    padding: impl Into<Value>,
) -> Value {
    let base = base.into();
    let Transfer { map, in_bounds, .. } = Transfer::plain(b.type_of(base), ty);
    TransferReadOp::builder(ty, base, indices, map, padding, in_bounds).build(b).into()
}

/// Writes `vector` along the last dimensions of `base`, within its bounds. For a tensor, it gives the new one.
///
/// [`TransferWriteOp::builder`] takes other dimensions, a mask and a promise to stay in bounds.
#[track_caller]
pub fn transfer_write(
    b: &mut Builder<'_>,
    vector: impl Into<Value>,
    base: impl Into<Value>,
    indices: impl Into<Values>,
) -> Option<Value> {
    let (vector, base) = (vector.into(), base.into());
    let Transfer { map, in_bounds, .. } = Transfer::plain(b.type_of(base), b.type_of(vector));
    TransferWriteOp::builder(vector, base, indices, map, in_bounds).build(b).result(b)
}

/// How a vector lies in a memref or a tensor.
struct Transfer {
    base: Type,
    vector: Type,
    /// For each dimension of the vector, that of the base, or 0 if one element is repeated.
    map: AffineMap,
    in_bounds: Vec<bool>,
}

impl Transfer {
    /// Along the last dimensions, and maybe out of bounds.
    fn plain(base: Type, vector: Type) -> Self {
        let rank = sizes(vector).len().saturating_sub(dims(base.element_or_self()).len());
        let map = match (sizes(base), sizes(vector)) {
            ([], [1]) if rank == 1 => AffineMap::constant(0),
            (outer, _) => AffineMap::minor_identity(outer.len(), rank),
        };
        Self { base, vector, in_bounds: vec![false; map.result_count()], map }
    }

    fn of_read(op: TransferReadOp, ir: &Ir) -> Self {
        let (base, vector) = (ir.type_of(op.base(ir)), ir.type_of(op));
        Self { base, vector, map: op.permutation_map(ir), in_bounds: op.in_bounds(ir) }
    }

    fn of_write(op: TransferWriteOp, ir: &Ir) -> Self {
        let (base, vector) = (ir.type_of(op.base(ir)), ir.type_of(op.value_to_store(ir)));
        Self { base, vector, map: op.permutation_map(ir), in_bounds: op.in_bounds(ir) }
    }

    /// A mask is laid over the base: its dimensions are in that order, and none is repeated.
    fn mask_type(&self) -> Type {
        let read = self.map.results().iter().zip(dims(self.vector));
        let mut read: Vec<(usize, Dim)> = read.filter_map(|(result, dim)| Some((result.as_dim()?, dim))).collect();
        read.sort_by_key(|&(place, _)| place);
        let lanes: Vec<Dim> = read.into_iter().map(|(_, dim)| dim).collect();
        vector_of(if lanes.is_empty() { &[Dim::ONE] } else { &lanes }, Type::I1)
    }

    fn check(&self, op: Op, ir: &Ir, indices: &[Value], mask: Option<Value>) -> Check {
        ensure!(
            ir.discardable_attrs(op).get("masked").is_none(),
            "has the attribute `masked`, which `{IN_BOUNDS}` has replaced"
        );
        check_indices(self.base, indices)?;
        self.check_elements()?;
        self.check_map()?;
        let (flags, results) = (self.in_bounds.len(), self.map.result_count());
        ensure!(flags == results, "should have {results} entries in `{IN_BOUNDS}`, as its map has, but has {flags}");
        mask.map_or(Ok(()), |mask| self.check_mask(ir.type_of(mask)))
    }

    fn check_elements(&self) -> Check {
        let (vector, element) = (self.vector, self.base.element_or_self());
        if let Some((row, unit)) = row_bits(vector).zip(row_bits(element)) {
            ensure!(
                row.checked_rem(unit).unwrap_or(row) == 0,
                "should move whole elements, but a row of {vector} has {row} bits and one of {element} has {unit}"
            );
        }
        let Some(rank) = sizes(vector).len().checked_sub(dims(element).len()) else {
            bail!("cannot move {vector}, which has a lower rank than the elements of {}", self.base);
        };
        let map = &self.map;
        ensure!(map.result_count() == rank, "should have a map with {rank} results, for {vector}, but has {map}");
        Ok(())
    }

    fn check_map(&self) -> Check {
        let Self { base, map, .. } = self;
        ensure!(
            map.dim_count() == sizes(*base).len(),
            "should have a map from the dimensions of {base}, but has {map}"
        );
        let read = map.with_results(map.results().iter().filter(|result| result.as_constant() != Some(0)).cloned());
        ensure!(
            read.is_projected_permutation(),
            "should have a map with no symbols whose results are distinct dimensions or 0, but has {map}"
        );
        Ok(())
    }

    fn check_mask(&self, mask: Type) -> Check {
        ensure!(!self.base.element_or_self().is_vector(), "cannot have a mask, as {} holds vectors", self.base);
        let wanted = self.mask_type();
        ensure!(mask == wanted, "should have a mask of type {wanted}, but has {mask}");
        Ok(())
    }

    /// Takes the attributes from the dictionary that was read, as far as it has them.
    fn parse(p: &mut OpParser<'_>, base: Type, vector: Type) -> Parsed<Self> {
        ensure!(base.is_ranked() && !base.is_vector(), "should access a ranked memref or tensor, but has {base}");
        ensure!(vector.is_vector(), "should move a vector, but has {vector}");
        let map = if p.dict_attr(PERMUTATION_MAP).is_some() {
            p.take_field(PERMUTATION_MAP)?
        } else {
            let room = sizes(base).len() + dims(base.element_or_self()).len();
            ensure!(
                sizes(vector).len() <= room,
                "needs a `{PERMUTATION_MAP}`, as {vector} has a higher rank than {base}"
            );
            Self::plain(base, vector).map
        };
        let in_bounds =
            if p.dict_attr(IN_BOUNDS).is_some() { p.take_field(IN_BOUNDS)? } else { vec![false; map.result_count()] };
        Ok(Self { base, vector, map, in_bounds })
    }

    fn resolve_mask(&self, p: &mut OpParser<'_>, mask: Option<Operand>) -> Parsed<Option<Value>> {
        let Some(mask) = mask else { return Ok(None) };
        // A fault here would otherwise be reported as one in the type of the mask.
        self.check_elements().and_then(|()| self.check_map()).and_then(|()| self.check_mask(self.mask_type()))?;
        p.resolve(mask, self.mask_type()).map(Some)
    }

    fn print_tail(&self, p: &mut OpPrinter<'_>, op: Op, mask: Option<Value>, types: [Type; 2]) {
        if let Some(mask) = mask {
            p.text(", ");
            p.value(mask);
        }
        let plain_map = self.map.is_minor_identity().then_some(PERMUTATION_MAP);
        let no_promise = (!self.in_bounds.contains(&true)).then_some(IN_BOUNDS);
        p.attr_dict(op, &plain_map.into_iter().chain(no_promise).collect::<List<_>>());
        p.text(" : ");
        p.types(types);
    }
}

pub(super) fn verify_read(op: TransferReadOp, ir: &Ir) -> Check {
    let transfer = Transfer::of_read(op, ir);
    let element = transfer.base.element_or_self();
    ensure!(!element.is_complex() && !element.is_memref(), "cannot pad a vector with {element}");
    transfer.check(op.into(), ir, &op.indices(ir), op.mask(ir))
}

pub(super) fn verify_write(op: TransferWriteOp, ir: &Ir) -> Check {
    let transfer = Transfer::of_write(op, ir);
    transfer.check(op.into(), ir, &op.indices(ir), op.mask(ir))?;
    let map = transfer.map;
    ensure!(map.is_projected_permutation(), "cannot write several lanes to one element, as {map} would");
    Ok(())
}

pub(super) fn infer_write(op: TransferWriteOp, ir: &Ir) -> Result<Types, Diagnostic> {
    Ok(written(ir.type_of(op.base(ir))))
}

/// Reads `, %mask {..} : type, type`, where only the types must be there.
fn parse_tail(p: &mut OpParser<'_>) -> Parsed<(Option<Operand>, Type, Type)> {
    let mask = p.eat(",").then(|| p.operand()).transpose()?;
    p.attr_dict()?;
    p.expect(":")?;
    let first = p.ty()?;
    p.expect(",")?;
    Ok((mask, first, p.ty()?))
}

pub(super) fn parse_read(p: &mut OpParser<'_>) -> Parsed<TransferReadOpBuilder> {
    let (base, indices) = (p.operand()?, p.values_in("[", "]", Type::INDEX)?);
    p.expect(",")?;
    let padding = p.operand()?;
    let (mask, base_type, vector_type) = parse_tail(p)?;
    let transfer = Transfer::parse(p, base_type, vector_type)?;
    let (base, padding) = (p.resolve(base, base_type)?, p.resolve(padding, base_type.element_or_self())?);
    let mask = transfer.resolve_mask(p, mask)?;
    Ok(TransferReadOp::builder(vector_type, base, indices, transfer.map, padding, transfer.in_bounds).mask(mask))
}

pub(super) fn parse_write(p: &mut OpParser<'_>) -> Parsed<TransferWriteOpBuilder> {
    let vector = p.operand()?;
    p.expect(",")?;
    let (base, indices) = (p.operand()?, p.values_in("[", "]", Type::INDEX)?);
    let (mask, vector_type, base_type) = parse_tail(p)?;
    let transfer = Transfer::parse(p, base_type, vector_type)?;
    let (vector, base) = (p.resolve(vector, vector_type)?, p.resolve(base, base_type)?);
    let mask = transfer.resolve_mask(p, mask)?;
    Ok(TransferWriteOp::builder(vector, base, indices, transfer.map, transfer.in_bounds).mask(mask))
}

pub(super) fn print_read(op: TransferReadOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let transfer = Transfer::of_read(op, ir);
    p.text(" ");
    p.value(op.base(ir));
    p.values_in("[", "], ", &op.indices(ir));
    p.value(op.padding(ir));
    transfer.print_tail(p, op.into(), op.mask(ir), [transfer.base, transfer.vector]);
}

pub(super) fn print_write(op: TransferWriteOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    let transfer = Transfer::of_write(op, ir);
    p.text(" ");
    p.values(&[op.value_to_store(ir), op.base(ir)]);
    p.values_in("[", "]", &op.indices(ir));
    transfer.print_tail(p, op.into(), op.mask(ir), [transfer.vector, transfer.base]);
}

impl Maskable for TransferReadOp {
    fn mask_type(&self, ir: &Ir) -> Type {
        Transfer::of_read(*self, ir).mask_type()
    }

    fn takes_passthru(&self) -> bool {
        true
    }
}

impl Maskable for TransferWriteOp {
    fn mask_type(&self, ir: &Ir) -> Type {
        Transfer::of_write(*self, ir).mask_type()
    }
}

/// A transfer touches a memref, and has no effect on a tensor.
macro_rules! effects_on_base {
    ($($handle:ty: $kind:expr),*) => {$(
        impl MemoryEffects for $handle {
            fn effects(&self, ir: &Ir) -> Option<List<Effect>> {
                let base = self.base(ir);
                Some(ir.type_of(base).is_memref().then(|| Effect::on($kind, base)).into())
            }
        }
    )*};
}
effects_on_base!(TransferReadOp: Effects::READ, TransferWriteOp: Effects::WRITE);
