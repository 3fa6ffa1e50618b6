//! Where values live while a function runs. Numbers of up to 64 bits are plain words, apart from the rest.

use std::any::Any;
use std::fmt::Display;
use std::io::Write;
use std::rc::Rc;

use ods_core::prelude::*;
use ods_core::{BigInt, IntegerAttr};
use ods_dialects::compute::word;

use super::{Limits, Program};
use crate::data::Cells;
use crate::{Datum, MemRef, SparseTensor, Tensor};

/// The place of a value in a [`Frame`].
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub(super) ty: Type,
    pub(crate) index: u32,
    /// The bits of a word, or 0 for any other value.
    pub(super) width: u8,
    /// Whether the op that it was made for is the last to read the value.
    pub(super) is_last_use: bool,
}

impl Slot {
    /// The type of the value.
    pub fn ty(self) -> Type {
        self.ty
    }

    /// Whether the value is a [word].
    #[inline]
    pub fn is_word(self) -> bool {
        self.width != 0
    }

    /// The same slot, for a value that nothing reads again.
    #[inline]
    pub(crate) fn dead(self) -> Self {
        Self { is_last_use: !self.is_word(), ..self }
    }
}

/// The values of the function that is running.
pub struct Frame<'a> {
    pub(super) words: Vec<u64>,
    pub(super) objects: Vec<Datum>,
    pub(super) program: &'a Program,
    pub(super) left: Limits,
    output: &'a mut dyn Write,
}

#[cold]
fn unexpected(wanted: &str, found: &Datum) -> Diagnostic {
    format!("expected {wanted}, found {}", found.kind()).into()
}

impl<'a> Frame<'a> {
    pub(crate) fn new(program: &'a Program, output: &'a mut dyn Write, left: Limits) -> Self {
        Self { words: Vec::new(), objects: Vec::new(), program, left, output }
    }

    /// Writes to the program's output.
    pub fn print(&mut self, text: impl Display) -> Check {
        write!(self.output, "{text}").map_err(|error| format!("cannot print: {error}").into())
    }

    /// A value.
    pub fn get(&self, slot: Slot) -> Datum {
        match slot.is_word() {
            true => word::to_attr(slot.ty, self.word(slot)).into(),
            false => self.objects[slot.index as usize].clone(),
        }
    }

    /// An operand, moved out if nothing reads it later, so that a tensor can then be changed without a copy. A step
    /// must not read the slot again.
    #[inline]
    pub fn take(&mut self, slot: Slot) -> Datum {
        if slot.is_last_use { std::mem::take(&mut self.objects[slot.index as usize]) } else { self.get(slot) }
    }

    /// Sets a result or a block argument.
    ///
    /// # Panics
    /// If the slot is for a number, and `value` is none.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, slot: Slot, value: impl Into<Datum>) {
        let value = value.into();
        match slot.is_word().then(|| value.as_scalar().and_then(word::of)) {
            None => self.objects[slot.index as usize] = value,
            Some(Some(word)) => self.set_word(slot, word),
            Some(None) => panic!("a value of type {} cannot be {}", slot.ty, value.kind()),
        }
    }

    /// As [`set`](Self::set), and fails if the value does not have the slot's type or static sizes.
    pub fn set_checked(&mut self, slot: Slot, value: impl Into<Datum>) -> Check {
        let value = value.into();
        value.check(slot.ty).map(|()| self.set(slot, value))
    }

    /// The bits of a value that [is a word](Slot::is_word).
    #[inline]
    #[track_caller]
    pub fn word(&self, slot: Slot) -> u64 {
        assert!(slot.is_word(), "{} is no word", slot.ty);
        self.words[slot.index as usize]
    }

    /// Sets a value that [is a word](Slot::is_word). Bits beyond its width are dropped.
    #[inline]
    #[track_caller]
    pub fn set_word(&mut self, slot: Slot, bits: u64) {
        assert!(slot.is_word(), "{} is no word", slot.ty);
        self.words[slot.index as usize] = word::cut(bits as i64, slot.width.into());
    }

    /// An index, or an integer of up to 64 bits, read as signed.
    #[inline]
    #[track_caller]
    pub fn index(&self, slot: Slot) -> i64 {
        word::signed(self.word(slot), slot.width.into())
    }

    /// The [`index`](Self::index) in each slot.
    #[inline]
    pub fn indices(&self, slots: &[Slot]) -> impl ExactSizeIterator<Item = i64> + Clone {
        slots.iter().map(|&slot| self.index(slot))
    }

    /// A dense tensor or a vector.
    #[inline]
    pub fn tensor(&self, slot: Slot) -> Result<&Tensor, Diagnostic> {
        self.object(slot).as_tensor().ok_or_else(|| unexpected("a dense tensor", &self.get(slot)))
    }

    /// As [`take`](Self::take), for a dense tensor or a vector.
    #[inline]
    pub fn take_tensor(&mut self, slot: Slot) -> Result<Tensor, Diagnostic> {
        match self.take(slot) {
            Datum::Tensor(tensor) => Ok(tensor),
            other => Err(unexpected("a dense tensor", &other)),
        }
    }

    /// A sparse tensor.
    #[inline]
    pub fn sparse(&self, slot: Slot) -> Result<&SparseTensor, Diagnostic> {
        self.object(slot).as_sparse().ok_or_else(|| unexpected("a sparse tensor", &self.get(slot)))
    }

    /// A view of a buffer.
    #[inline]
    pub fn memref(&self, slot: Slot) -> Result<&MemRef, Diagnostic> {
        self.object(slot).as_memref().ok_or_else(|| unexpected("a buffer", &self.get(slot)))
    }

    /// A value that [`Datum::other`] wrapped.
    #[inline]
    pub fn other<T: Any>(&self, slot: Slot) -> Result<&T, Diagnostic> {
        self.object(slot).as_other().ok_or_else(|| unexpected(&format!("a {}", slot.ty), &self.get(slot)))
    }

    /// As [`take`](Self::take), for a value that [`Datum::other`] wrapped. `Rc::make_mut` then changes it.
    pub fn take_other<T: Any>(&mut self, slot: Slot) -> Result<Rc<T>, Diagnostic> {
        let wrong = |found: Datum| unexpected(&format!("a {}", slot.ty), &found);
        match self.take(slot) {
            Datum::Other(value) => value.downcast().map_err(|value| wrong(Datum::Other(value))),
            other => Err(wrong(other)),
        }
    }

    /// Takes the values of `from`, all at once, to the slots of `to`.
    ///
    /// # Panics
    /// If a slot for a number is paired with one for something else.
    #[inline]
    pub fn transfer(&mut self, from: &[Slot], to: &[Slot]) {
        match (from, to) {
            ([], _) | (_, []) => {}
            (&[from], &[to]) if from.is_word() => self.set_word(to, self.word(from)),
            _ => self.transfer_many(from, to),
        }
    }

    fn transfer_many(&mut self, from: &[Slot], to: &[Slot]) {
        let (mut words, mut objects) = (List::new(), List::new());
        for &slot in from {
            if slot.is_word() { words.push(self.word(slot)) } else { objects.push(self.take(slot)) }
        }
        let (mut words, mut objects) = (words.into_iter(), objects.into_iter());
        for (from, &to) in from.iter().zip(to) {
            match from.is_word() {
                true => self.set_word(to, words.next().unwrap_or_default()),
                false => self.set(to, objects.next().unwrap_or_default()),
            }
        }
    }

    #[inline]
    fn object(&self, slot: Slot) -> &Datum {
        if slot.is_word() { &Datum::Undefined } else { &self.objects[slot.index as usize] }
    }

    /// Reads a cell into a slot of its element type.
    #[inline]
    pub(crate) fn load(&mut self, slot: Slot, cells: &Cells, at: usize) {
        if slot.is_word() { self.words[slot.index as usize] = cells.word(at) } else { self.set(slot, cells.get(at)) }
    }

    /// Writes a slot to a cell of its type.
    #[inline]
    pub(crate) fn store(&self, slot: Slot, cells: &mut Cells, at: usize) {
        if slot.is_word() { cells.set_word(at, self.word(slot)) } else { cells.set(at, self.object(slot)) }
    }

    /// Reads an element of a buffer into a slot of its type.
    #[inline]
    pub(crate) fn load_from(&mut self, slot: Slot, memref: &MemRef, indices: impl FnOnce(&Self) -> List<i64>) -> Check {
        if memref.is_packed() {
            return memref.load(indices(self)).map(|element| self.set(slot, element));
        }
        let cells = memref.cells()?;
        memref.place(&cells, indices(self).iter().copied()).map(|place| self.load(slot, &cells, place))
    }

    /// Writes a slot to an element of a buffer of its type.
    #[inline]
    pub(crate) fn store_to(&self, slot: Slot, memref: &MemRef, indices: impl Iterator<Item = i64>) -> Check {
        if memref.is_packed() {
            return memref.store(indices, &self.get(slot));
        }
        let mut cells = memref.cells_mut()?;
        memref.place(&cells, indices).map(|place| self.store(slot, &mut cells, place))
    }

    pub(crate) fn word_at(&self, index: u32) -> u64 {
        self.words[index as usize]
    }

    /// An integer of any width that counts something.
    #[inline]
    pub(crate) fn count(&self, slot: Slot, is_signed: bool) -> Result<i128, Diagnostic> {
        if slot.is_word() {
            return Ok(if is_signed { self.index(slot).into() } else { self.word(slot).into() });
        }
        let value = self.object(slot).as_scalar().and_then(Attr::as_integer).map(IntegerAttr::to_big);
        let count = value.and_then(|value| i128::try_from(value).ok()).filter(|&count| is_signed || count >= 0);
        count.ok_or_else(|| unexpected("a number below 2^127", self.object(slot)))
    }

    #[inline]
    pub(crate) fn set_count(&mut self, slot: Slot, count: i128) {
        match slot.is_word() {
            true => self.set_word(slot, count as u64),
            false => self.set(slot, Attr::from(IntegerAttr::from_big(slot.ty, BigInt::from(count)))),
        }
    }
}

impl std::fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Frame").finish_non_exhaustive()
    }
}
