//! How values are held: as a list of numbers and pointers in registers, and as bytes in memory.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use ods_core::prelude::*;
use ods_llvm::llvm::{ArrayType, DataLayout, Extent, PointerType, StructType, fields_of, ptr};

/// What x86-64 and AArch64 agree on, for a module that states no layout.
const DEFAULT_LAYOUT: &str = "e-i64:64-i128:128";

/// Each part of a value gets a register or a stack slot, and each op on it is repeated for each part.
const MAX_PARTS: usize = 1 << 16;

pub(crate) struct Layout {
    data: DataLayout,
    leaf_counts: RefCell<HashMap<Type, usize>>,
}

/// The length and the element type of an array or a vector.
pub(crate) fn sequence(ty: Type) -> Option<(usize, Type)> {
    match ty.cast::<ArrayType>() {
        Some(array) => Some((array.len as usize, array.element)),
        None => Some((ty.element_count()? as usize, ty.element()?)),
    }
}

pub(crate) fn is_scalar(ty: Type) -> bool {
    ty.is_integer() || ty.is_float() || ty.is::<PointerType>()
}

pub(crate) fn is_half(ty: Type) -> bool {
    ty == Type::F16 || ty == Type::BF16
}

/// The bits of a number or a pointer.
pub(crate) fn width(ty: Type) -> u32 {
    ty.width().unwrap_or(64)
}

/// The bits of the register that holds a number or a pointer.
pub(crate) fn register_width(ty: Type) -> u32 {
    width(ty).next_power_of_two().max(8)
}

/// The types of the fields, the elements or the lanes.
pub(crate) fn children(ty: Type) -> Vec<Type> {
    sequence(ty).map(|(len, element)| vec![element; len]).or_else(|| fields_of(ty)).unwrap_or_default()
}

/// The numbers and pointers in a value, in order.
pub(crate) fn leaves(ty: Type) -> Vec<Type> {
    match is_scalar(ty) {
        true => vec![ty],
        false => ods_core::grow(|| children(ty).into_iter().flat_map(leaves).collect()),
    }
}

impl Layout {
    pub fn of(ir: &Ir, module: Op) -> Result<Self, Diagnostic> {
        let located = |error: Diagnostic| error.or_at(ir.location(module));
        let stated = DataLayout::of(ir, module).map_err(located)?;
        let data = stated.or_else(|| DataLayout::parse(DEFAULT_LAYOUT)).unwrap_or_default();
        if data.is_big_endian() || data.bits(ptr()) != Some(64) {
            return Err(located("native code needs a little-endian data layout with pointers of 64 bits".into()));
        }
        Ok(Self { data, leaf_counts: RefCell::default() })
    }

    /// Refuses a type that registers cannot hold. After that, a walk over its parts is short.
    pub fn check(&self, whole: Type) -> Check {
        let (mut pending, mut count) = (vec![whole], 0_usize);
        while let Some(ty) = pending.pop() {
            let is_known = match ty.is_float() {
                true => is_half(ty) || ty == Type::F32 || ty == Type::F64,
                false if is_scalar(ty) => {
                    (1..=128).contains(&width(ty)) && self.data.bits(ty) == Some(width(ty).into())
                }
                false => self.data.extent(ty).is_some() && (sequence(ty).is_some() || ty.is::<StructType>()),
            };
            ensure!(is_known, "native code has no values of type {ty}");
            count = count.saturating_add(sequence(ty).map_or_else(|| children(ty).len(), |(len, _)| len));
            ensure!(count <= MAX_PARTS, "a value of type {whole} has more than {MAX_PARTS} parts");
            pending.extend(children(ty));
        }
        Ok(())
    }

    pub fn extent(&self, ty: Type) -> Result<Extent, Diagnostic> {
        self.data.extent(ty).ok_or_else(|| format!("{ty} has no size").into())
    }

    /// The type of a field, an element or a lane, and where that starts, in bits.
    pub fn child(&self, ty: Type, index: i64) -> Result<(Type, i128), Diagnostic> {
        if let Some((_, element)) = sequence(ty) {
            let step = if ty.is_vector() { width(element).into() } else { i128::from(self.extent(element)?.size) * 8 };
            return Ok((element, step.wrapping_mul(index.into())));
        }
        let field = fields_of(ty).and_then(|fields| fields.get(index as usize).copied());
        let offset = self.data.field_offsets(ty).and_then(|offsets| offsets.get(index as usize).copied());
        field.zip(offset.map(|it| i128::from(it) * 8)).ok_or_else(|| format!("{ty} has no part {index}").into())
    }

    fn leaf_count(&self, ty: Type) -> usize {
        *self.leaf_counts.borrow_mut().entry(ty).or_insert_with(|| leaves(ty).len())
    }

    /// Which leaves of `ty` belong to the part at `position`.
    pub fn leaves_at(&self, mut ty: Type, position: &[i64]) -> Range<usize> {
        let mut start = 0;
        for &index in position {
            let index = index as usize;
            if let Some((_, element)) = sequence(ty) {
                (start, ty) = (start + index * self.leaf_count(element), element);
            } else {
                let fields = children(ty);
                start += fields[..index].iter().map(|&field| self.leaf_count(field)).sum::<usize>();
                ty = fields[index];
            }
        }
        start..start + self.leaf_count(ty)
    }
}
