//! Flat lists of numbers, such as sizes and permutations, without an attribute for each.

use super::scalar;
use crate::shared::Shared;
use crate::{Attr, Check, Diagnostic, FloatAttr, IntegerAttr, Type, bail};

/// A list of integers or floats of one type: `array<i32: 1, 2>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DenseArrayAttr(Shared<Data>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Data {
    element: Type,
    len: usize,
    bytes: Box<[u8]>,
}

impl DenseArrayAttr {
    fn from_parts(element: Type, len: usize, bytes: Vec<u8>) -> DenseArrayAttr {
        DenseArrayAttr(Shared::new(Data { element, len, bytes: bytes.into() }))
    }

    /// Says why a dense array cannot hold this type.
    pub(crate) fn check_element_type(element: Type) -> Check {
        match element.width() {
            Some(width) if width == 1 || width.is_multiple_of(8) => Ok(()),
            Some(_) => bail!("element type bitwidth must be a multiple of 8, found `{element}`"),
            None => bail!("expected an integer or float type, found `{element}`"),
        }
    }

    /// An array of these integers or floats, which must all have the type `element`.
    pub fn from_attrs(element: Type, items: impl IntoIterator<Item = Attr>) -> Result<DenseArrayAttr, Diagnostic> {
        Self::check_element_type(element)?;
        let (mut len, mut bytes) = (0, Vec::new());
        for item in items {
            scalar::write(element, &item, &mut bytes)?;
            len += 1;
        }
        Ok(Self::from_parts(element, len, bytes))
    }

    /// An array of `len` items in the layout of [`bytes`](Self::bytes).
    pub fn from_bytes(element: Type, len: usize, bytes: &[u8]) -> Result<DenseArrayAttr, Diagnostic> {
        Self::check_element_type(element)?;
        let size = element.width().unwrap_or(0).div_ceil(8) as usize;
        if len.checked_mul(size) != Some(bytes.len()) || size == 0 && len > 0 {
            bail!("{len} items of `{element}` are not {} bytes", bytes.len());
        }
        let mut bytes = bytes.to_vec();
        scalar::clear_padding(element, &mut bytes);
        Ok(Self::from_parts(element, len, bytes))
    }

    /// An array of integers cut to the width of `element`, or rounded to it if it is a float.
    pub fn from_i64s(element: Type, values: &[i64]) -> DenseArrayAttr {
        if element.is_float() {
            let floats: Vec<f64> = values.iter().map(|&value| value as f64).collect();
            return Self::from_f64s(element, &floats);
        }
        let mut bytes = Vec::with_capacity(8 * values.len());
        for &value in values {
            IntegerAttr::new(element, value).write_le_bytes(&mut bytes);
        }
        Self::from_parts(element, values.len(), bytes)
    }

    /// An array of floats rounded to `element`, or truncated to it if it is an integer.
    pub fn from_f64s(element: Type, values: &[f64]) -> DenseArrayAttr {
        let Some(kind) = element.as_float() else {
            let integers: Vec<i64> = values.iter().map(|&value| value as i64).collect();
            return Self::from_i64s(element, &integers);
        };
        let size = kind.width().div_ceil(8) as usize;
        let bytes =
            values.iter().flat_map(|&value| FloatAttr::new(element, value).bits().to_le_bytes().into_iter().take(size));
        Self::from_parts(element, values.len(), bytes.collect())
    }

    /// The type of each item.
    pub fn element_type(&self) -> Type {
        self.0.element
    }

    /// The number of items.
    pub fn len(&self) -> usize {
        self.0.len
    }

    /// Whether there is no item.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The items, each little-endian in a whole number of bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    fn chunks(&self) -> impl ExactSizeIterator<Item = &[u8]> + DoubleEndedIterator + Clone {
        let size = self.bytes().len().checked_div(self.len()).unwrap_or(0);
        (0..self.len()).map(move |index| &self.bytes()[index * size..][..size])
    }

    /// The items.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Attr> + DoubleEndedIterator + Clone {
        let element = self.element_type();
        self.chunks().map(move |bytes| match element.is_float() {
            true => scalar::read(element, bytes),
            false => IntegerAttr::from_le_bytes(element, bytes).into(),
        })
    }

    /// The items, if they are integers that fit.
    pub fn to_i64s(&self) -> Option<Vec<i64>> {
        let element = Some(self.element_type()).filter(|ty| ty.is_integer_or_index())?;
        self.chunks().map(|bytes| IntegerAttr::from_le_bytes(element, bytes).to_i64()).collect()
    }

    /// The items, if they are floats.
    pub fn to_f64s(&self) -> Option<Vec<f64>> {
        self.element_type().as_float()?;
        self.iter().map(|item| item.as_f64()).collect()
    }
}
