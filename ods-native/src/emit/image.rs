//! The bytes of a constant. Places count bits, since the lanes of a `vector<8xi1>` share a byte.

use std::collections::BTreeMap;

use ods_core::prelude::*;
use ods_llvm::llvm::*;

use crate::bits_of;
use crate::layout::{Layout, children, is_scalar, sequence, width};

/// Offsets in object files have 32 bits, with a sign.
const MAX_BYTES: u64 = (1 << 31) - 1;

/// A symbol, if the value is an address, and a number to add.
pub(super) type Word = (Option<String>, u128);

pub(super) struct Image<'a> {
    ir: &'a Ir,
    layout: &'a Layout,
    /// The zeros at the end are left out.
    pub bytes: Vec<u8>,
    /// The symbol and the addend of each address, by its offset in bytes.
    pub addresses: BTreeMap<usize, (String, i64)>,
}

impl<'a> Image<'a> {
    pub fn new(ir: &'a Ir, layout: &'a Layout, ty: Type) -> Result<Self, Diagnostic> {
        ensure!(layout.extent(ty)?.size <= MAX_BYTES, "a constant of type {ty} takes 2 GiB or more");
        Ok(Self { ir, layout, bytes: Vec::new(), addresses: BTreeMap::new() })
    }

    /// The type and the value of each number or pointer of the `ty` at `place`.
    pub fn read(&self, ty: Type, place: usize, words: &mut Vec<(Type, Word)>) -> Check {
        if is_scalar(ty) {
            let bit = |at: usize| u128::from(self.bytes.get(at / 8).map_or(0, |byte| byte >> (at % 8) & 1));
            words.push(match self.addresses.get(&(place / 8)) {
                Some((name, addend)) => (ty, (Some(name.clone()), *addend as u128)),
                None => (ty, (None, (0..width(ty) as usize).fold(0, |bits, index| bits | bit(place + index) << index))),
            });
            return Ok(());
        }
        (0..children(ty).len()).try_for_each(|index| {
            let (part, place) = self.part(ty, index, place)?;
            ods_core::grow(|| self.read(part, place, words))
        })
    }

    fn part(&self, ty: Type, index: usize, place: usize) -> Result<(Type, usize), Diagnostic> {
        self.layout.child(ty, index as i64).map(|(part, offset)| (part, place + offset as usize))
    }

    fn room(&mut self, start: usize, end: usize) -> &mut [u8] {
        self.bytes.resize(end.max(self.bytes.len()), 0);
        &mut self.bytes[start..end]
    }

    fn write_word(&mut self, (symbol, bits): Word, ty: Type, place: usize) -> Check {
        let count = width(ty) as usize;
        ensure!(is_scalar(ty) && count <= 128, "native code cannot make a number of type {ty}");
        if let Some(name) = symbol {
            ensure!(count == 64 && place.is_multiple_of(8), "the address of `{name}` does not fit {ty}");
            self.addresses.insert(place / 8, (name, bits as i64));
        } else if bits != 0 && (place | count).is_multiple_of(8) {
            self.room(place / 8, (place + count) / 8).copy_from_slice(&bits.to_le_bytes()[..count / 8]);
        } else {
            for at in (0..count).filter(|index| bits != 0 && bits >> index & 1 == 1).map(|index| place + index) {
                self.room(at / 8, at / 8 + 1)[0] |= 1 << (at % 8);
            }
        }
        Ok(())
    }

    /// Makes a part zero, before another value is inserted there.
    fn clear(&mut self, ty: Type, place: usize) -> Check {
        let count = if is_scalar(ty) { width(ty) as usize } else { self.layout.extent(ty)?.size as usize * 8 };
        for at in place..(place + count).min(self.bytes.len() * 8) {
            self.bytes[at / 8] &= !(1 << (at % 8));
        }
        self.addresses.extract_if(place / 8..(place + count) / 8, |_, _| true).for_each(drop);
        Ok(())
    }

    pub fn write_attr(&mut self, value: &Attr, ty: Type, place: usize) -> Check {
        match value {
            Attr::Float(float) if ty.is_float() => self.write_word((None, float.convert(ty).bits()), ty, place),
            _ if let Some(bits) = bits_of(value) => self.write_word((None, bits), ty, place),
            Attr::SymbolRef(symbol) => self.write_word((Some(symbol.root().into()), 0), ty, place),
            Attr::String(text) if sequence(ty) == Some((text.bytes().len(), Type::I8)) => {
                self.room(place / 8, place / 8 + text.bytes().len()).copy_from_slice(text.bytes());
                Ok(())
            }
            Attr::Array(parts) => {
                let count = sequence(ty).map_or_else(|| children(ty).len(), |(len, _)| len);
                ensure!(parts.len() == count, "there are {} values for {ty}", parts.len());
                parts.iter().enumerate().try_for_each(|(index, value)| {
                    let (part, place) = self.part(ty, index, place)?;
                    ods_core::grow(|| self.write_attr(value, part, place))
                })
            }
            Attr::DenseElements(elements) if elements.splat_value().as_ref().and_then(bits_of) == Some(0) => Ok(()),
            Attr::DenseElements(elements) => {
                let packed = Some(elements.bytes()).filter(|_| !elements.is_splat());
                self.write_elements(elements.ty(), packed, &|index| elements.get(index), ty, place)
            }
            Attr::DenseResource(attr) => {
                let (resource, element) = (attr.resource(), attr.ty().element_or_self());
                let blob = resource
                    .blob()
                    .ok_or_else(|| format!("the data of the resource `{}` is missing", resource.name()))?;
                // A resource gives each `i1` a byte, where other elements are packed.
                let elements = match element == Type::I1 {
                    true => ods_core::DenseElementsAttr::from_attrs(
                        attr.ty(),
                        blob.bytes.iter().map(|&it| (it != 0).into()),
                    ),
                    false => ods_core::DenseElementsAttr::from_bytes(attr.ty(), blob.bytes.clone()),
                };
                self.write_attr(&elements?.into(), ty, place)
            }
            Attr::SparseElements(sparse) => {
                let (shape, indices, values) =
                    (sparse.ty().shape().unwrap_or_default(), sparse.indices(), sparse.values());
                let mut stored = BTreeMap::new();
                // Equal entries are stored once, and may be countless.
                for entry in 0..if indices.is_splat() { values.len().min(1) } else { values.len() } {
                    let index = |axis| indices.get(entry * shape.len() + axis).as_i64().unwrap_or(0);
                    let at = shape.iter().enumerate().fold(0, |at, (axis, size)| at * size + index(axis));
                    stored.entry(at as usize).or_insert_with(|| values.get(entry));
                }
                let get = |at| stored.get(&at).cloned().unwrap_or_else(|| ZeroAttr.into());
                self.write_elements(sparse.ty(), None, &get, ty, place)
            }
            _ if value.cast() == Some(ZeroAttr)
                || value.cast() == Some(UndefAttr)
                || value.cast() == Some(PoisonAttr) =>
            {
                Ok(())
            }
            _ => bail!("native code cannot make the constant {value} of type {ty}"),
        }
    }

    /// Deals the elements of `shaped` out to the nested arrays and vectors of `ty`.
    fn write_elements(
        &mut self,
        shaped: Type,
        packed: Option<&[u8]>,
        get: &dyn Fn(usize) -> Attr,
        ty: Type,
        place: usize,
    ) -> Check {
        let (mut levels, mut element) = (Vec::new(), ty);
        while let Some((len, inner)) = sequence(element) {
            levels.push((len, self.part(element, 1, 0)?.1));
            element = inner;
        }
        let count = levels.iter().fold(1_usize, |count, level| count.saturating_mul(level.0));
        ensure!(shaped.element_count() == Some(count as i64), "the elements of {shaped} do not fill {ty}");
        let size = self.layout.extent(ty)?.size as usize;
        let is_laid_out_alike = element == shaped.element_or_self() && size * 8 == count * width(element) as usize;
        if let Some(bytes) = packed.filter(|bytes| is_laid_out_alike && bytes.len() == size) {
            self.room(place / 8, place / 8 + size).copy_from_slice(bytes);
            return Ok(());
        }
        (0..count).try_for_each(|index| {
            let step = |(rest, at), &(len, stride): &(usize, usize)| (rest / len, at + rest % len * stride);
            self.write_attr(&get(index), element, levels.iter().rev().fold((index, place), step).1)
        })
    }

    /// Writes what the ops of an initializer compute.
    pub fn write_value(&mut self, mut value: Value, place: usize) -> Check {
        let (ir, ty) = (self.ir, self.ir.type_of(value));
        // A chain of insertions is as long as a table, so it is followed without recursion.
        let mut insertions = Vec::new();
        loop {
            let op = ir.defining_op(value).ok_or("an initializer has no arguments")?;
            if let Some(insert) = ir.cast::<InsertValueOp>(op) {
                insertions.push((insert.value(ir), insert.position(ir)));
                value = insert.container(ir);
            } else if let Some(insert) = ir.cast::<InsertElementOp>(op)
                && let Some(lane) = crate::known_integer(ir, insert.position(ir))
                && sequence(ty).is_some_and(|(len, _)| lane < len as u128)
            {
                insertions.push((insert.value(ir), vec![lane as i64]));
                value = insert.vector(ir);
            } else {
                let written = match ir.cast::<ConstantOp>(op) {
                    Some(constant) => self.write_attr(&constant.value(ir), ty, place),
                    None if is!(ir, op, ZeroOp | UndefOp | PoisonOp) => Ok(()),
                    None => self.word(value).and_then(|word| self.write_word(word, ty, place)),
                };
                written.map_err(|error| error.or_at(ir.location(op)))?;
                break;
            }
        }
        insertions.into_iter().rev().try_for_each(|(value, position)| {
            let (part, place) =
                position.iter().try_fold((ty, place), |(ty, at), &index| self.part(ty, index as usize, at))?;
            self.clear(part, place)?;
            ods_core::grow(|| self.write_value(value, place))
        })
    }

    /// A number, or an address with a constant offset.
    fn word(&self, value: Value) -> Result<Word, Diagnostic> {
        let ir = self.ir;
        let op = ir.defining_op(value).ok_or("an initializer has no arguments")?;
        let word = |value| ods_core::grow(|| self.word(value));
        let is_whole = |value| is_scalar(ir.type_of(value)) && width(ir.type_of(value)) == 64;
        let known = if let Some(address) = ir.cast::<AddressOfOp>(op) {
            Some((Some(address.global_name(ir)), 0))
        } else if let Some(constant) = ir.cast::<ConstantOp>(op) {
            bits_of(&constant.value(ir)).map(|bits| (None, bits))
        } else if is!(ir, op, ZeroOp | UndefOp | PoisonOp) {
            Some((None, 0))
        } else if let Some(cast) =
            ir.cast::<CastOp>(op).filter(|_| is!(ir, op, PtrToIntOp | IntToPtrOp | BitcastOp | AddrSpaceCastOp))
        {
            let (symbol, bits) = word(cast.arg(ir))?;
            let from = ir.type_of(cast.arg(ir));
            (is_scalar(from) && (symbol.is_none() || is_whole(value)))
                .then(|| (symbol, bits & u128::MAX >> 128_u32.saturating_sub(width(from)).min(127)))
        } else if let Some(gep) = ir.cast::<GepOp>(op).filter(|_| is_whole(value)) {
            let ((symbol, base), (offset, scaled)) =
                (word(gep.base(ir))?, super::memory::offsets(ir, self.layout, gep)?);
            scaled.is_empty().then(|| (symbol, base.wrapping_add(offset as u128)))
        } else if let Some(sum) = ir.cast::<BinaryOp>(op).filter(|_| is!(ir, op, AddOp | SubOp) && is_whole(value)) {
            let ((symbol, x), y) = (word(sum.lhs(ir))?, crate::known_integer(ir, sum.rhs(ir)));
            y.map(|y| (symbol, if is!(ir, op, AddOp) { x.wrapping_add(y) } else { x.wrapping_sub(y) }))
        } else {
            None
        };
        let refusal = || format!("'{}' op cannot be computed in the initializer of a global", ir.op_name(op));
        known.ok_or_else(|| Diagnostic::new(refusal()).at(ir.location(op)))
    }
}
