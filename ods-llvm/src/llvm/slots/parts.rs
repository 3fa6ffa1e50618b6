//! The parts of a struct or an array, and which of them each op uses.
//!
//! Field `i` is part `2i`, and the padding after it is part `2i + 1`. A copy must keep that padding, as another member
//! of a C union may live there.

use ods_core::DictionaryAttr;
use ods_core::prelude::*;
use ods_core::slots::{Aggregate, PartAccess, Slot};

use super::stored_size;
use crate::llvm::layout::{agreed, layouts};
use crate::llvm::*;

/// A copy or a fill of more parts stays whole, as it would become one op for each.
const MOST_BULK_PARTS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Part {
    pub number: usize,
    ty: Type,
    /// In bytes, like the size.
    pub start: u64,
    pub size: u64,
}

impl Part {
    pub fn is_padding(self) -> bool {
        self.number % 2 == 1
    }
}

/// Field `index` of `whole`, and the padding after it.
fn field_and_padding(layout: &DataLayout, whole: Type, index: usize) -> Option<[Part; 2]> {
    let ty = part_type(whole, &[index.try_into().ok()?]).ok()?;
    let (start, end) = match layout.field_offsets(whole) {
        Some(offsets) => (offsets[index], offsets.get(index + 1).copied().or(Some(layout.extent(whole)?.size))?),
        None => {
            let stride = layout.extent(ty)?.size;
            (stride.checked_mul(index as u64)?, stride.checked_mul(index as u64 + 1)?)
        }
    };
    let field = Part { number: index.checked_mul(2)?, ty, start, size: stored_size(layout, ty)? };
    let size = end - start - field.size;
    let filler = if (1..=16).contains(&size) { Type::integer(size as u32 * 8) } else { array_type(size, Type::I8) };
    Some([field, Part { number: field.number + 1, ty: filler, start: start + field.size, size }])
}

/// The part that has the byte at `offset`.
fn part_at(layout: &DataLayout, whole: Type, offset: u64) -> Option<Part> {
    let index = match whole.cast::<ArrayType>() {
        Some(array) => offset.checked_div(layout.extent(array.element)?.size)?.try_into().ok()?,
        None => layout.field_offsets(whole)?.partition_point(|&start| start <= offset).checked_sub(1)?,
    };
    field_and_padding(layout, whole, index)?.into_iter().find(|part| offset - part.start < part.size)
}

/// The parts in the first `len` bytes, if one of them ends there and they are not too many.
pub(super) fn parts_up_to(layout: &DataLayout, whole: Type, len: u64) -> Option<Vec<Part>> {
    let (mut parts, mut end) = (Vec::new(), 0);
    while end < len && parts.len() < MOST_BULK_PARTS {
        let part = part_at(layout, whole, end)?;
        parts.push(part);
        end += part.size;
    }
    (end == len).then_some(parts)
}

/// Whether a load and a store of `ty` could lose some bits of the memory.
pub(super) fn has_padding(layout: &DataLayout, ty: Type) -> bool {
    let stored = |ty| stored_size(layout, ty);
    types::any_inside(ty, |inner| match (inner.cast::<ArrayType>(), fields_of(inner)) {
        (Some(array), _) => stored(array.element) != layout.extent(array.element).map(|it| it.size),
        (None, Some(fields)) => fields.into_iter().map(stored).sum::<Option<u64>>() != stored(inner),
        (None, None) => layout.bits(inner).is_none_or(|bits| bits % 8 != 0),
    })
}

impl Aggregate for AllocaOp {
    fn aggregates(&self, ir: &Ir) -> List<Slot> {
        let ty = self.elem_type(ir);
        let has_parts = ty.is::<StructType>() || ty.is::<ArrayType>();
        (has_parts && !self.inalloca(ir)).then(|| Slot::new(*self, ty)).into()
    }

    fn allocate_part(&self, b: &mut Builder<'_>, slot: Slot, part: usize) -> Value {
        let layouts = layouts(b, *self);
        let parts = layouts.first().and_then(|layout| field_and_padding(layout, slot.ty, part / 2));
        let ty = parts.expect("an op has found this part in the same layout")[part % 2].ty;
        // An access may rely on the alignment of the whole.
        let natural = layouts.iter().filter_map(|layout| Some(layout.extent(slot.ty)?.alignment as i64)).max();
        let alloca = AllocaOp::builder(self.array_size(b), ty).res_type(b.type_of(*self));
        alloca.alignment(self.alignment(b).max(natural)).build(b).into()
    }
}

/// Whether an access of `ty` at the start of a `room` stays inside.
fn fits_in(layout: &DataLayout, ty: Type, room: Type) -> bool {
    ty == room || stored_size(layout, ty).zip(stored_size(layout, room)).is_some_and(|(size, room)| size <= room)
}

impl TransferOp {
    /// The type that it reads or writes at `pointer`, if that is its address and nothing else.
    fn type_at(self, ir: &Ir, pointer: Value) -> Option<Type> {
        match ir.cast::<StoreOp>(self) {
            Some(store) => Some(store.value(ir)).filter(|&value| value != pointer).map(|value| ir.type_of(value)),
            None => ir.cast::<LoadOp>(self).map(|load| ir.type_of(load)),
        }
    }
}

impl PartAccess for TransferOp {
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<usize>> {
        let ty = self.type_at(ir, slot.pointer).filter(|_| !self.volatile(ir))?;
        agreed(ir, *self, |layout| {
            part_at(layout, slot.ty, 0).filter(|it| fits_in(layout, ty, it.ty)).map(|it| vec![it.number])
        })
    }

    fn use_parts(&self, b: &mut Builder<'_>, _: Slot, pointers: &[Value]) {
        if let Some(load) = b.cast::<LoadOp>(*self) {
            load.set_addr(b, pointers[0]);
        } else if let Some(store) = b.cast::<StoreOp>(*self) {
            store.set_addr(b, pointers[0]);
        }
    }

    fn stays_within(&self, ir: &Ir, slot: Slot) -> bool {
        let fits = |ty| ty == slot.ty || agreed(ir, *self, |layout| Some(fits_in(layout, ty, slot.ty))) == Some(true);
        self.type_at(ir, slot.pointer).is_some_and(fits)
    }
}

impl GepOp {
    /// How many bytes it adds to its base, if that is a constant that is not negative.
    fn offset(self, ir: &Ir, layout: &DataLayout) -> Option<u64> {
        let mut indices = self.indices(ir).into_iter().map(|index| u64::try_from(index.constant(ir)?).ok());
        let mut ty = self.elem_type(ir);
        let mut offset = indices.next().unwrap_or(Some(0))?.checked_mul(layout.extent(ty)?.size)?;
        for index in indices {
            let [field, _] = field_and_padding(layout, ty, index?.try_into().ok()?)?;
            (ty, offset) = (field.ty, offset.checked_add(field.start)?);
        }
        Some(offset).filter(|_| !ir.type_of(self).is_vector())
    }

    /// The number of the part that it points into, how far into that, and the type of what is left of the part.
    fn target(self, ir: &Ir, slot: Slot) -> Option<(usize, u64, Type)> {
        agreed(ir, self, |layout| {
            let offset = self.offset(ir, layout)?;
            let part = part_at(layout, slot.ty, offset)?;
            let into = offset - part.start;
            Some((part.number, into, if into == 0 { part.ty } else { array_type(part.size - into, Type::I8) }))
        })
    }

    /// The type of the memory from its result to the end of the slot, or of the part if the slot is to be split.
    fn rest(self, ir: &Ir, slot: Slot) -> Option<Type> {
        if ir.defined_by::<AllocaOp>(slot.pointer).is_some() {
            return self.target(ir, slot).map(|(.., ty)| ty);
        }
        agreed(ir, self, |layout| match self.offset(ir, layout)? {
            0 => Some(slot.ty),
            offset => Some(array_type(stored_size(layout, slot.ty)?.checked_sub(offset)?, Type::I8)),
        })
    }
}

/// `pointer`, moved on by some bytes.
fn advanced(b: &mut Builder<'_>, pointer: Value, bytes: u64) -> Value {
    if bytes == 0 { pointer } else { getelementptr(b, Type::I8, pointer, [bytes as i64]) }
}

impl PartAccess for GepOp {
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<usize>> {
        self.target(ir, slot).map(|(number, ..)| vec![number])
    }

    fn use_parts(&self, b: &mut Builder<'_>, slot: Slot, pointers: &[Value]) {
        let into = self.target(b, slot).map_or(0, |(_, into, _)| into);
        let pointer = advanced(b, pointers[0], into);
        b.replace(*self, [pointer]);
    }

    fn derived_pointers(&self, ir: &Ir, slot: Slot) -> List<Slot> {
        self.rest(ir, slot).map(|ty| Slot::new(*self, ty)).into()
    }

    fn stays_within(&self, ir: &Ir, slot: Slot) -> bool {
        self.rest(ir, slot).is_some()
    }
}

impl BulkOp {
    /// The alignment that it is promised for one of its pointers.
    pub(super) fn alignment_of(self, ir: &Ir, pointer: Value) -> i64 {
        let mut attrs = ir.operands(self).into_iter().zip(self.arg_attrs(ir).unwrap_or_default());
        attrs.find(|it| it.0 == pointer).and_then(|(_, attrs)| attrs.get(ALIGN)?.as_i64()).unwrap_or(1).max(1)
    }

    /// The parts that it covers, if it ends where one of them does.
    fn covered(self, ir: &Ir, slot: Slot) -> Option<Vec<Part>> {
        // The pieces could call the library, which an `inline` op must not.
        let len = self.plain_len(ir).filter(|_| ir.is::<CountedOp>(self))?;
        agreed(ir, self, |layout| parts_up_to(layout, slot.ty, len))
    }
}

impl PartAccess for BulkOp {
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<usize>> {
        Some(self.covered(ir, slot)?.iter().map(|part| part.number).collect())
    }

    fn use_parts(&self, b: &mut Builder<'_>, slot: Slot, pointers: &[Value]) {
        for (part, &pointer) in self.covered(b, slot).unwrap_or_default().into_iter().zip(pointers) {
            let side = |b: &mut Builder<'_>, whole: Value| {
                let alignment = self.alignment_of(b, whole).min(1 << part.start.trailing_zeros().min(32));
                let attrs = DictionaryAttr::default().with(ALIGN, alignment);
                (if whole == slot.pointer { pointer } else { advanced(b, whole, part.start) }, attrs)
            };
            let (none, len) = (DictionaryAttr::default(), constant(b, part.size as i64));
            let (dst, dst_attrs) = side(b, self.dst(b));
            let piece: Op = if let Some(fill) = b.cast::<FillOp>(*self) {
                let attrs = vec![dst_attrs, none.clone(), none];
                IntrMemsetOp::builder(dst, fill.val(b), len, false).arg_attrs(attrs).build(b).into()
            } else {
                let copy = b.cast::<CopyOp>(*self).expect("it fills or copies");
                let (src, src_attrs) = side(b, copy.src(b));
                IntrMemmoveOp::builder(dst, src, len, false).arg_attrs(vec![dst_attrs, src_attrs, none]).build(b).into()
            };
            b.inherit_attrs(piece, *self);
        }
        b.erase(*self);
    }

    fn stays_within(&self, ir: &Ir, slot: Slot) -> bool {
        let fits = |len| agreed(ir, *self, |layout| Some(len <= stored_size(layout, slot.ty)?));
        self.plain_len(ir).and_then(fits) == Some(true)
    }
}
