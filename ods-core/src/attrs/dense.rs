//! Constant tensors and vectors, stored in the layout of MLIR's hex strings so that large
//! constants are read and written without conversion. Equal elements are always stored once,
//! which keeps a huge splat small and makes equal attributes equal in their bytes.

use std::fmt;

use super::scalar;
use crate::shared::Shared;
use crate::{Attr, Diagnostic, StringAttr, Type, bail};

/// Every element of a shaped type, in row-major order: `dense<[1, 2]> : tensor<2xi32>`.
///
/// An element is an integer or a float, an array of two for a complex number, or a string if the
/// element type is not a number.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DenseElementsAttr(Shared<Data>);

#[derive(PartialEq, Eq, Hash)]
struct Data {
    ty: Type,
    element: Type,
    len: usize,
    is_splat: bool,
    storage: Storage,
}

#[derive(PartialEq, Eq, Hash)]
enum Storage {
    Numbers {
        size: usize,
        bytes: Box<[u8]>,
    },
    /// Eight to a byte, lowest bit first. A splat fills its one byte.
    Bits(Box<[u8]>),
    Strings(Box<[StringAttr]>),
}

/// The element type and the number of elements, which saturates since a splat may have any.
fn dimensions(ty: Type) -> Result<(Type, usize), Diagnostic> {
    let element = ty.element().filter(|_| ty.has_static_shape());
    let element = element.ok_or_else(|| format!("dense elements need a type with a static shape, found `{ty}`"))?;
    let len = ty.element_count().and_then(|count| count.try_into().ok());
    Ok((element, len.unwrap_or(usize::MAX)))
}

fn is_one_bit(element: Type) -> bool {
    element.width() == Some(1)
}

fn bit(bytes: &[u8], index: usize) -> u8 {
    bytes[index / 8] >> (index % 8) & 1
}

impl Storage {
    /// Stores `count` numbers of one bit, and says whether they are all the same.
    fn bits(mut bytes: Vec<u8>, count: usize) -> (Storage, bool) {
        let is_splat = count > 0 && (1..count).all(|index| bit(&bytes, index) == bit(&bytes, 0));
        if is_splat {
            bytes = vec![0xFF * bit(&bytes, 0)];
        } else if !count.is_multiple_of(8) {
            bytes[count / 8] &= !(0xFF << (count % 8));
        }
        (Storage::Bits(bytes.into()), is_splat)
    }

    /// Stores `count` numbers of `size` bytes, and says whether they are all the same.
    fn numbers(mut bytes: Vec<u8>, size: usize, count: usize) -> (Storage, bool) {
        let is_splat = count > 0 && bytes[size..] == bytes[..bytes.len() - size];
        if is_splat {
            bytes.truncate(size);
        }
        (Storage::Numbers { size, bytes: bytes.into() }, is_splat)
    }

    /// Stores any elements. Returns also whether they are all the same, and their number.
    fn collect(element: Type, items: impl Iterator<Item = Attr>) -> Result<((Storage, bool), usize), Diagnostic> {
        let Some(size) = scalar::size_of(element) else {
            let string = |item: Attr| match item {
                Attr::String(string) if string.ty().is_none() => Ok(string),
                Attr::String(string) => Ok(StringAttr::new(string.bytes())),
                _ => bail!("expected a string for a `{element}`, found `{item}`"),
            };
            let mut strings = items.map(string).collect::<Result<Vec<_>, Diagnostic>>()?;
            let count = strings.len();
            let is_splat = count > 0 && strings.iter().all(|string| *string == strings[0]);
            strings.truncate(if is_splat { 1 } else { count });
            return Ok(((Storage::Strings(strings.into()), is_splat), count));
        };
        let (mut bytes, mut count) = (Vec::new(), 0);
        for item in items {
            scalar::write(element, &item, &mut bytes)?;
            count += 1;
        }
        if is_one_bit(element) {
            let pack = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit);
            return Ok((Storage::bits(bytes.chunks(8).map(pack).collect(), count), count));
        }
        Ok((Storage::numbers(bytes, size, count), count))
    }
}

impl DenseElementsAttr {
    /// Elements that all have one value.
    pub fn splat(ty: Type, value: impl Into<Attr>) -> Result<DenseElementsAttr, Diagnostic> {
        let (element, len) = dimensions(ty)?;
        let ((storage, is_splat), _) = Storage::collect(element, std::iter::once(value.into()))?;
        Ok(Self(Shared::new(Data { ty, element, len, is_splat, storage })))
    }

    /// These elements, of which there must be as many as `ty` has.
    pub fn from_attrs(ty: Type, elements: impl IntoIterator<Item = Attr>) -> Result<DenseElementsAttr, Diagnostic> {
        let (element, len) = dimensions(ty)?;
        let ((storage, is_splat), count) = Storage::collect(element, elements.into_iter())?;
        if count != len {
            bail!("`{ty}` has {len} elements, but {count} were given");
        }
        Ok(Self(Shared::new(Data { ty, element, len, is_splat, storage })))
    }

    /// Integer elements, each cut to the width of the element type.
    pub fn from_i64s(ty: Type, values: &[i64]) -> Result<DenseElementsAttr, Diagnostic> {
        Self::from_attrs(ty, values.iter().map(|&value| Attr::int(ty.element_or_self(), value)))
    }

    /// Float elements, each rounded to the element type.
    pub fn from_f64s(ty: Type, values: &[f64]) -> Result<DenseElementsAttr, Diagnostic> {
        Self::from_attrs(ty, values.iter().map(|&value| Attr::float(ty.element_or_self(), value)))
    }

    /// Numbers in the layout of [`bytes`](Self::bytes): all of them, or one for a splat.
    pub fn from_bytes(ty: Type, bytes: impl Into<Vec<u8>>) -> Result<DenseElementsAttr, Diagnostic> {
        let mut bytes: Vec<u8> = bytes.into();
        let (element, len) = dimensions(ty)?;
        let size =
            scalar::size_of(element).ok_or_else(|| format!("elements of type `{element}` cannot be given as bytes"))?;
        let (is_single, expected) = match is_one_bit(element) {
            true => (matches!(bytes[..], [0 | 0xFF]), len.div_ceil(8)),
            false => (bytes.len() == size, len.saturating_mul(size)),
        };
        if !is_single && bytes.len() != expected {
            bail!("elements hex data size is invalid for `{ty}`: expected {expected} bytes, found {}", bytes.len());
        }
        let count = if is_single { 1 } else { len };
        let (storage, is_splat) = if is_one_bit(element) {
            Storage::bits(bytes, count)
        } else {
            scalar::clear_padding(element, &mut bytes);
            Storage::numbers(bytes, size, count)
        };
        Ok(Self(Shared::new(Data { ty, element, len, is_splat, storage })))
    }

    /// The same elements in another type, which must have as many of the same element type. A
    /// splat takes any shape.
    pub fn reshape(&self, ty: Type) -> Result<DenseElementsAttr, Diagnostic> {
        let (element, len) = dimensions(ty)?;
        if element != self.element_type() || len != self.len() && !self.is_splat() {
            bail!("cannot reshape elements of `{}` to `{ty}`", self.ty());
        }
        match self.splat_value() {
            Some(value) => Self::splat(ty, value),
            None if self.holds_strings() => Self::from_attrs(ty, self.iter()),
            None => Self::from_bytes(ty, self.bytes()),
        }
    }

    /// The shaped type.
    pub fn ty(&self) -> Type {
        self.0.ty
    }

    /// The type of each element.
    pub fn element_type(&self) -> Type {
        self.0.element
    }

    /// The number of elements, or `usize::MAX` for a splat of more than can be counted.
    pub fn len(&self) -> usize {
        self.0.len
    }

    /// Whether there is no element.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether one value stands for all the elements.
    pub fn is_splat(&self) -> bool {
        self.0.is_splat
    }

    /// The value of a splat. Even a type without elements can have been given one.
    pub fn splat_value(&self) -> Option<Attr> {
        self.is_splat().then(|| self.stored(0))
    }

    /// Whether the elements are strings.
    pub fn holds_strings(&self) -> bool {
        matches!(self.0.storage, Storage::Strings(_))
    }

    /// The numbers as in MLIR's hex strings; a splat has only one. Each is little-endian in a
    /// whole number of bytes, except that `i1`s are packed eight to a byte, lowest bit first, and
    /// a splat of them is `0x00` or `0xFF`. Strings have no bytes.
    pub fn bytes(&self) -> &[u8] {
        match &self.0.storage {
            Storage::Numbers { bytes, .. } | Storage::Bits(bytes) => bytes,
            Storage::Strings(_) => &[],
        }
    }

    fn stored(&self, index: usize) -> Attr {
        let Data { element, storage, .. } = &*self.0;
        match storage {
            Storage::Numbers { size, bytes } => scalar::read(*element, &bytes[index * size..][..*size]),
            Storage::Bits(bytes) => Attr::int(*element, bit(bytes, index).into()),
            Storage::Strings(strings) => strings[index].clone().into(),
        }
    }

    /// The element at a row-major position. Any position gives the value of a splat.
    ///
    /// # Panics
    /// If this is no splat, and `index` is not below [`len`](Self::len).
    #[track_caller]
    pub fn get(&self, index: usize) -> Attr {
        if self.is_splat() {
            return self.stored(0);
        }
        assert!(index < self.len(), "no element {index} among {}", self.len());
        self.stored(index)
    }

    /// The elements in row-major order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Attr> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The elements, if they are integers that fit. A splat is written out.
    pub fn to_i64s(&self) -> Option<Vec<i64>> {
        self.iter().map(|element| element.as_i64()).collect()
    }

    /// The elements, if they are floats. A splat is written out.
    pub fn to_f64s(&self) -> Option<Vec<f64>> {
        self.iter().map(|element| element.as_f64()).collect()
    }
}

impl fmt::Debug for DenseElementsAttr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&Attr::from(self.clone()), f)
    }
}
