//! Dense arrays, and dense and sparse elements.

use super::Printer;
use super::aliases::Filler;
use crate::{Attr, DenseArrayAttr, DenseElementsAttr, SparseElementsAttr};

/// More numbers than this are printed as one hexadecimal string.
const MOST_DECIMAL_ELEMENTS: usize = 100;

impl Printer {
    pub(super) fn elides(&self, attr: &Attr) -> bool {
        let Some(limit) = self.max_elements else { return false };
        let is_large = |elements: &DenseElementsAttr| elements.len() > limit && !elements.is_splat();
        match attr {
            Attr::DenseElements(elements) => is_large(elements),
            Attr::SparseElements(sparse) => is_large(sparse.indices()) || is_large(sparse.values()),
            _ => false,
        }
    }

    pub(super) fn dense_array(&mut self, array: &DenseArrayAttr) {
        self.angled("array", |p| {
            p.ty(array.element_type());
            if !array.is_empty() {
                p.text(": ");
                p.payload(array.bytes(), |p| {
                    p.comma_separated(array.iter(), |p, item| p.element(&item));
                });
            }
        });
    }

    pub(super) fn sparse_elements(&mut self, sparse: &SparseElementsAttr) {
        self.angled("sparse", |p| {
            if !sparse.indices().is_empty() {
                p.elements(sparse.indices(), false);
                p.text(", ");
                p.elements(sparse.values(), true);
            }
        });
    }

    /// Writes what is between the brackets of `dense<..>`.
    pub(super) fn elements(&mut self, elements: &DenseElementsAttr, may_be_hex: bool) {
        let is_hex = may_be_hex && elements.len() > MOST_DECIMAL_ELEMENTS && !elements.holds_strings();
        self.payload(elements.bytes(), |p| match elements.splat_value() {
            Some(value) => p.element(&value),
            None if is_hex => {
                p.text("\"0x");
                // Inside another value the digits may be repeated, and must count towards the limit.
                match p.depth <= 1 && p.aliases.enabled {
                    true => p.hole(Filler::Hex(elements.clone())),
                    false => push_hex(&mut p.out, elements.bytes()),
                }
                p.out.push('"');
            }
            None => p.nested_lists(elements),
        });
    }

    /// Counts through the shape like an odometer, since the rank may be too great to recurse on.
    fn nested_lists(&mut self, elements: &DenseElementsAttr) {
        let shape = elements.ty().shape().unwrap_or_default();
        let mut index = vec![0; shape.len()];
        let mut closed = shape.len();
        self.comma_separated(elements.iter(), |p, element| {
            p.out.extend(std::iter::repeat_n('[', closed));
            p.element(&element);
            closed = 0;
            for (position, &size) in index.iter_mut().zip(shape).rev() {
                *position += 1;
                if *position < size {
                    break;
                }
                *position = 0;
                closed += 1;
                p.out.push(']');
            }
        });
    }

    fn element(&mut self, element: &Attr) {
        match element {
            Attr::Integer(integer) if integer.ty().width() == Some(1) => self.boolean(integer),
            Attr::Integer(integer) => self.integer_value(integer),
            Attr::Float(float) => self.float(float),
            Attr::String(string) => self.string(string.bytes()),
            complex => {
                for (before, part) in ['(', ','].into_iter().zip(complex.as_array().unwrap_or(&[])) {
                    self.out.push(before);
                    self.element(part);
                }
                self.out.push(')');
            }
        }
    }
}

/// Appends two upper-case digits for each byte, in chunks that the compiler vectorises.
pub(super) fn push_hex(out: &mut String, bytes: &[u8]) {
    let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'A' - 10 };
    let mut buffer = [[0; 2]; 512];
    out.reserve(2 * bytes.len());
    for chunk in bytes.chunks(buffer.len()) {
        for (pair, byte) in buffer.iter_mut().zip(chunk) {
            *pair = [digit(byte >> 4), digit(byte & 15)];
        }
        let digits = buffer[..chunk.len()].as_flattened();
        out.push_str(str::from_utf8(digits).expect("hex digits are ASCII"));
    }
}
