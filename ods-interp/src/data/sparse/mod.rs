//! Sparse tensors, in the arrays that their encodings describe.

mod levels;

use std::cell::RefCell;
use std::rc::Rc;

use ods_core::prelude::*;
use ods_dialects::sparse_tensor::{Encoding, LevelFormat};

use super::layout::out_of_bounds;
use super::memory::Claim;
use super::{Datum, MemRef, Points, Shape, Tensor, describe};
pub(crate) use levels::Level;

/// The coordinates of an element, and its value.
pub(crate) type Entry = (Vec<i64>, Datum);

/// Entries, whose memory counts against the interpreter's limit.
#[derive(Debug, Default)]
pub(crate) struct Entries {
    list: Vec<Entry>,
    claim: Claim,
}

impl Entries {
    /// About the bytes of an entry of this rank.
    pub fn bytes_of_one(rank: usize) -> usize {
        2 * size_of::<Entry>() + rank * size_of::<i64>()
    }

    pub fn push(&mut self, coordinates: Vec<i64>, value: Datum) -> Check {
        self.claim.grow(Self::bytes_of_one(coordinates.len()))?;
        self.list.push((coordinates, value));
        Ok(())
    }

    pub fn of(entries: impl IntoIterator<Item = Entry>) -> Result<Self, Diagnostic> {
        let mut all = Self::default();
        entries.into_iter().try_for_each(|(coordinates, value)| all.push(coordinates, value))?;
        Ok(all)
    }

    /// The elements of a dense tensor for which `keep` holds.
    pub fn of_dense(dense: &Tensor, keep: impl Fn(&Datum) -> bool) -> Result<Self, Diagnostic> {
        let mut points = Points::new(dense.shape());
        Self::of(dense.iter().filter_map(|value| {
            let point = points.next()?;
            keep(&value).then(|| (point.to_vec(), value))
        }))
    }

    /// A dense tensor that has these elements, and zeros.
    pub fn to_dense(&self, shape: &[usize], element: Type) -> Result<Tensor, Diagnostic> {
        let mut dense = Tensor::zeroed(shape, element)?;
        self.iter().try_for_each(|(at, value)| dense.set(dense.position(at.iter().copied())?, value))?;
        Ok(dense)
    }
}

impl std::ops::Deref for Entries {
    type Target = [Entry];

    fn deref(&self) -> &[Entry] {
        &self.list
    }
}

impl std::ops::DerefMut for Entries {
    fn deref_mut(&mut self) -> &mut [Entry] {
        &mut self.list
    }
}

/// Whether a value is anything but a zero of either sign.
pub(crate) fn is_nonzero(value: &Datum) -> bool {
    fn is_zero(number: &Attr) -> bool {
        match number {
            Attr::Integer(integer) => integer.is_zero(),
            Attr::Float(float) => float.convert(ods_core::FloatKind::F128.into()).bits() << 1 == 0,
            _ => number.as_array().is_some_and(|parts| parts.iter().all(is_zero)),
        }
    }
    !value.as_scalar().is_some_and(is_zero)
}

/// What all tensors of one encoding and shape share.
#[derive(Debug)]
pub(crate) struct Format {
    pub encoding: Encoding,
    pub shape: Shape,
    /// The size of each level.
    pub sizes: Shape,
    to_levels: AffineMap,
    to_dimensions: AffineMap,
}

impl Format {
    pub fn new(encoding: &Encoding, shape: &[usize]) -> Result<Self, Diagnostic> {
        let to_levels = encoding.map();
        let to_dimensions = encoding.lvl_to_dim().ok_or_else(|| format!("the map {to_levels} cannot be inverted"))?;
        ensure!(!encoding.is_slice(), "a slice of a sparse tensor cannot be stored");
        ensure!(shape.len() == encoding.dim_rank(), "the encoding is not for the shape {}", describe(shape));
        let sizes = encoding.lvl_sizes(&shape.iter().map(|&size| size as i64).collect::<Vec<_>>());
        let sizes = super::shape_of(sizes)?;
        Ok(Self { encoding: encoding.clone(), shape: shape.into(), sizes, to_levels, to_dimensions })
    }

    /// The coordinates in the levels of an element.
    pub fn in_levels(&self, indices: &[i64]) -> Result<Vec<i64>, Diagnostic> {
        ensure!(
            indices.len() == self.shape.len(),
            "{indices:?} are no indices into the shape {}",
            describe(&self.shape)
        );
        if let Some(dim) = (0..indices.len()).find(|&dim| indices[dim] as usize >= self.shape[dim]) {
            return Err(out_of_bounds(indices[dim], dim, &self.shape));
        }
        self.to_levels.evaluate(indices, &[]).ok_or_else(|| "a coordinate is too large".into())
    }

    pub fn in_dimensions(&self, coordinates: &[i64]) -> Result<Vec<i64>, Diagnostic> {
        self.to_dimensions.evaluate(coordinates, &[]).ok_or_else(|| "a coordinate is too large".into())
    }

    /// Whether entries can only be added in the order of the levels.
    fn is_ordered(&self) -> bool {
        let levels = &self.encoding.lvl_types;
        levels.iter().all(|level| level.is_ordered) && levels.iter().any(|level| level.format != LevelFormat::Dense)
    }
}

/// A sparse tensor. Its memory grows with the entries that it stores. Cloning is cheap.
///
/// ```
/// use ods_core::prelude::*;
/// use ods_dialects::sparse_tensor::Encoding;
/// use ods_interp::SparseTensor;
///
/// let entries = [([7, 2], 0.5), ([3, 999_999], 4.0)];
/// let matrix = SparseTensor::new(&Encoding::compressed(2), &[1_000_000, 1_000_000], Type::F64, entries)?;
/// assert_eq!(matrix.len(), 2);
/// assert_eq!(matrix.get(&[7, 2])?.and_then(|value| value.as_f64()), Some(0.5));
/// assert_eq!(matrix.entries()?[0].0, [3, 999_999]);
/// # Ok::<(), Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct SparseTensor(Rc<Version>);

/// Insertions are logged, in level coordinates, until `sparse_tensor.load` packs them. A tensor is the first `inserted`
/// of them, so that an insertion copies nothing however many other versions live.
#[derive(Debug)]
struct Version {
    storage: Rc<Storage>,
    log: Rc<RefCell<Entries>>,
    inserted: usize,
}

#[derive(Debug)]
pub(crate) struct Storage {
    pub format: Rc<Format>,
    pub levels: Vec<Level>,
    /// `sparse_tensor.values` gives this very buffer, so a program can change values in place.
    pub values: MemRef,
}

impl SparseTensor {
    /// A tensor of these entries, in any order. Each is its indices and its value, and is stored even if that is zero.
    /// Of two for one place, the first counts.
    pub fn new(
        encoding: &Encoding,
        shape: &[usize],
        element: Type,
        entries: impl IntoIterator<Item = (impl AsRef<[i64]>, impl Into<Datum>)>,
    ) -> Result<Self, Diagnostic> {
        let (format, mut all) = (Format::new(encoding, shape)?, Entries::default());
        entries.into_iter().try_for_each(|(at, value)| all.push(format.in_levels(at.as_ref())?, value.into()))?;
        Storage::pack(Rc::new(format), element, all).map(Self::of_storage)
    }

    /// A tensor of the elements of a dense one that are not zero.
    pub fn from_dense(encoding: &Encoding, dense: &Tensor) -> Result<Self, Diagnostic> {
        Self::new(encoding, dense.shape(), dense.element_type(), Entries::of_dense(dense, is_nonzero)?.iter().cloned())
    }

    pub(crate) fn of_storage(storage: Storage) -> Self {
        Self(Rc::new(Version { storage: Rc::new(storage), log: Rc::default(), inserted: 0 }))
    }

    /// How it is stored.
    pub fn encoding(&self) -> &Encoding {
        &self.format().encoding
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[usize] {
        &self.format().shape
    }

    /// The type of its elements.
    pub fn element_type(&self) -> Type {
        self.0.storage.values.element_type()
    }

    /// The tensor type of its shape, elements and encoding.
    pub fn ty(&self) -> Type {
        self.encoding().tensor(self.shape().iter().map(|&size| size as i64).collect::<List<_>>(), self.element_type())
    }

    /// The number of entries that it stores, with the zeros that fill its dense levels. Insertions count once
    /// `sparse_tensor.load` has completed them.
    pub fn len(&self) -> usize {
        self.0.storage.values.shape()[0]
    }

    /// Whether it stores no entry.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The element at these indices, if it is stored.
    pub fn get(&self, indices: &[i64]) -> Result<Option<Datum>, Diagnostic> {
        self.storage()?.find(&self.format().in_levels(indices)?)
    }

    /// The indices and the value of each stored entry, in the order of its levels.
    pub fn entries(&self) -> Result<Vec<(Vec<i64>, Datum)>, Diagnostic> {
        Ok(self.stored()?.list)
    }

    /// The same elements, in a dense tensor.
    pub fn to_dense(&self) -> Result<Tensor, Diagnostic> {
        self.stored()?.to_dense(self.shape(), self.element_type())
    }

    pub(crate) fn format(&self) -> &Format {
        &self.0.storage.format
    }

    /// Its entries, by their indices in the dimensions.
    pub(crate) fn stored(&self) -> Result<Entries, Diagnostic> {
        let mut entries = self.storage()?.unpack()?;
        for (coordinates, _) in entries.iter_mut() {
            *coordinates = self.format().in_dimensions(coordinates)?;
        }
        // The last block of a dimension may reach beyond it.
        entries.list.retain(|(indices, _)| indices.iter().zip(self.shape()).all(|(&at, &size)| (at as usize) < size));
        Ok(entries)
    }

    /// Its arrays, with all insertions.
    pub(crate) fn storage(&self) -> Result<Rc<Storage>, Diagnostic> {
        let Version { storage, log, inserted } = &*self.0;
        if *inserted == 0 {
            return Ok(storage.clone());
        }
        let (log, old) = (log.borrow(), storage.unpack()?);
        let entries = Entries::of(log[..*inserted].iter().rev().chain(old.iter()).cloned())?;
        Storage::pack(storage.format.clone(), self.element_type(), entries).map(Rc::new)
    }

    /// The same tensor, with its insertions packed.
    pub(crate) fn loaded(&self) -> Result<Self, Diagnostic> {
        Ok(Self(Rc::new(Version { storage: self.storage()?, log: Rc::default(), inserted: 0 })))
    }

    /// The tensor with one more entry.
    pub(crate) fn with_entry(&self, indices: &[i64], value: Datum) -> Result<Self, Diagnostic> {
        let (Version { storage, log, inserted }, coordinates) = (&*self.0, self.format().in_levels(indices)?);
        let is_late = log.borrow()[..*inserted].last().is_some_and(|(last, _)| *last >= coordinates);
        ensure!(
            !is_late || !self.format().is_ordered(),
            "the entry at {indices:?} is inserted out of the order in which the tensor stores its entries"
        );
        let log = match log.borrow().len() == *inserted {
            true => log.clone(),
            false => Rc::new(RefCell::new(Entries::of(log.borrow()[..*inserted].iter().cloned())?)),
        };
        log.borrow_mut().push(coordinates, value)?;
        Ok(Self(Rc::new(Version { storage: storage.clone(), log, inserted: inserted + 1 })))
    }
}
