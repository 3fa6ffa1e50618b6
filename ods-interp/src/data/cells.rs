//! The elements of a tensor or a buffer, in a row.

use std::rc::Rc;

use ods_core::prelude::*;
use ods_dialects::compute::word;

use super::Datum;
use super::memory::{self, Claim};

#[derive(Debug)]
pub(crate) struct Cells {
    element: Type,
    store: Store,
    _claim: Claim,
}

/// Words are kept in the narrowest of three sizes.
#[derive(Debug)]
enum Store {
    Bytes(Vec<u8>),
    Halves(Vec<u32>),
    Words(Vec<u64>),
    Data(Vec<Datum>),
}

/// Evaluates `$words` with the vector of a store of words, or else `$data`.
macro_rules! by_store {
    ($store:expr, |$cells:ident| $words:expr, |$others:pat_param| $data:expr) => {
        match $store {
            Store::Bytes($cells) => $words,
            Store::Halves($cells) => $words,
            Store::Words($cells) => $words,
            Store::Data($others) => $data,
        }
    };
}

/// About what a number that is no word keeps on the heap, besides its digits.
const BYTES_PER_DATUM: usize = 96;

/// About what describes a buffer and a view of it, however few its elements.
const BYTES_PER_MEMREF: usize = 512;

/// Claims at once what the elements may come to hold.
fn data(element: Type, len: usize) -> Result<(Store, Claim), Diagnostic> {
    let digits = element.complex_part().map_or(word::width(element), |part| word::width(part).map(|it| 2 * it));
    let (mut items, mut claim) = memory::reserve(len)?;
    let each = if element.is_memref() { BYTES_PER_MEMREF } else { BYTES_PER_DATUM + digits.unwrap_or(0) as usize / 8 };
    claim.grow(len.saturating_mul(each))?;
    items.resize(len, ods_core::grow(|| Datum::zero(element))?);
    Ok((Store::Data(items), claim))
}

fn filled<T: Clone>(len: usize, value: T, wrap: fn(Vec<T>) -> Store) -> Result<(Store, Claim), Diagnostic> {
    let (mut items, claim) = memory::reserve(len)?;
    items.resize(len, value);
    Ok((wrap(items), claim))
}

// The casts are needed for two of the three sizes.
#[allow(clippy::unnecessary_cast)]
impl Cells {
    pub fn zeroed(element: Type, len: usize) -> Result<Self, Diagnostic> {
        let (store, _claim) = match word::width(element) {
            Some(1..=8) => filled(len, 0, Store::Bytes),
            Some(9..=32) => filled(len, 0, Store::Halves),
            Some(33..=64) => filled(len, 0, Store::Words),
            _ => data(element, len),
        }?;
        Ok(Self { element, store, _claim })
    }

    /// The cells, copied first if they are shared.
    #[inline]
    pub fn make_mut(this: &mut Rc<Self>) -> Result<&mut Self, Diagnostic> {
        if Rc::strong_count(this) > 1 {
            *this = Rc::new(this.select(this.len(), 0..this.len())?);
        }
        Ok(Rc::get_mut(this).expect("it is not shared"))
    }

    /// New cells that hold those at `len` places.
    pub fn select(&self, len: usize, places: impl Iterator<Item = usize>) -> Result<Self, Diagnostic> {
        let mut selected = Self::zeroed(self.element, len)?;
        selected.copy(0..len, self, places);
        Ok(selected)
    }

    pub fn element_type(&self) -> Type {
        self.element
    }

    #[inline]
    pub fn len(&self) -> usize {
        by_store!(&self.store, |cells| cells.len(), |data| data.len())
    }

    #[inline]
    #[track_caller]
    pub fn word(&self, at: usize) -> u64 {
        by_store!(&self.store, |cells| cells[at] as u64, |_| panic!("{} is no word", self.element))
    }

    #[inline]
    #[track_caller]
    pub fn set_word(&mut self, at: usize, word: u64) {
        by_store!(&mut self.store, |cells| cells[at] = word as _, |_| panic!("{} is no word", self.element));
    }

    #[track_caller]
    pub fn get(&self, at: usize) -> Datum {
        by_store!(&self.store, |cells| word::to_attr(self.element, cells[at] as u64).into(), |data| data[at].clone())
    }

    /// `value` must be of the element type.
    pub fn fill(&mut self, places: impl Iterator<Item = usize>, value: &Datum) {
        let word = value.as_scalar().and_then(word::of).unwrap_or(0);
        by_store!(&mut self.store, |cells| places.for_each(|at| cells[at] = word as _), |data| {
            places.for_each(|at| data[at] = value.clone());
        });
    }

    /// `value` must be of the element type.
    pub fn set(&mut self, at: usize, value: &Datum) {
        self.fill(at..=at, value);
    }

    /// `source` must have the same element type.
    pub fn copy(&mut self, to: impl Iterator<Item = usize>, source: &Self, from: impl Iterator<Item = usize>) {
        fn copy<T: Clone>(target: &mut [T], source: &[T], places: impl Iterator<Item = (usize, usize)>) {
            places.for_each(|(to, from)| target[to].clone_from(&source[from]));
        }
        match (&mut self.store, &source.store) {
            (Store::Bytes(target), Store::Bytes(source)) => copy(target, source, to.zip(from)),
            (Store::Halves(target), Store::Halves(source)) => copy(target, source, to.zip(from)),
            (Store::Words(target), Store::Words(source)) => copy(target, source, to.zip(from)),
            (Store::Data(target), Store::Data(source)) => copy(target, source, to.zip(from)),
            _ => unreachable!("the element types are the same"),
        }
    }

    /// Reads the words at `places`.
    #[inline]
    pub fn gather(&self, places: impl Iterator<Item = usize>, words: &mut [u64]) {
        let pairs = words.iter_mut().zip(places);
        by_store!(&self.store, |cells| pairs.for_each(|(word, at)| *word = cells[at] as u64), |_| unreachable!());
    }

    /// Writes words to `places`.
    #[inline]
    pub fn scatter(&mut self, places: impl Iterator<Item = usize>, words: &[u64]) {
        let pairs = words.iter().zip(places);
        by_store!(&mut self.store, |cells| pairs.for_each(|(word, at)| cells[at] = *word as _), |_| unreachable!());
    }
}
