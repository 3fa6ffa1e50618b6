//! Builtin types, and lists of types.

use std::borrow::Borrow;

use super::Printer;
use super::aliases::{Aliased, Filler};
use super::attrs::TypeSuffix;
use crate::{DYNAMIC, Signedness, Type, TypeKind};

/// A tuple of more types than this gets an alias.
const LONGEST_TUPLE_IN_PLACE: usize = 16;

impl Printer {
    /// Writes a type.
    pub fn ty(&mut self, ty: Type) {
        match ty.kind() {
            TypeKind::Integer(integer) => {
                match integer.signedness {
                    Signedness::Signless => self.out.push('i'),
                    Signedness::Signed => self.text("si"),
                    Signedness::Unsigned => self.text("ui"),
                }
                self.unsigned(integer.width.into());
            }
            TypeKind::Index => self.text("index"),
            TypeKind::Float(kind) => self.text(kind.name()),
            TypeKind::None => self.text("none"),
            _ => self.cached_type(ty),
        }
    }

    /// Copies the text from when the type was first printed, if there was no hole in it.
    fn cached_type(&mut self, ty: Type) {
        if let Some(spelling) = self.type_spellings.get(&ty) {
            return self.out.push_str(&self.type_text[spelling.clone()]);
        }
        if self.type_alias(ty) {
            return;
        }
        let (start, holes) = (self.out.len(), self.holes.len());
        self.type_in_place(ty);
        let spelling = &self.out[start..];
        // A copy is not counted against the limit on expansion, so it must be short.
        if self.holes.len() == holes && spelling.len() <= super::FREE_BYTES_PER_VALUE {
            let cached = self.type_text.len();
            self.type_text.push_str(spelling);
            self.type_spellings.insert(ty, cached..self.type_text.len());
        }
    }

    /// Writes the alias of the type, if it gets one.
    pub(super) fn type_alias(&mut self, ty: Type) -> bool {
        let stem = match ty.kind() {
            _ if !self.aliases.enabled => None,
            TypeKind::Tuple(types) if types.len() > LONGEST_TUPLE_IN_PLACE => Some("tuple".into()),
            TypeKind::Dialect(instance) => super::dialect::alias_stem(instance),
            _ => None,
        };
        let Some(stem) = stem else {
            return false;
        };
        let candidate = self.visit(Aliased::Type(ty), stem);
        self.hole(Filler::Alias(candidate));
        true
    }

    pub(super) fn type_in_place(&mut self, ty: Type) {
        self.nested(|p| match ty.kind() {
            TypeKind::Integer(_) | TypeKind::Index | TypeKind::Float(_) | TypeKind::None => p.ty(ty),
            TypeKind::Complex(part) => p.angled("complex", |p| p.ty(*part)),
            TypeKind::Tuple(types) => p.angled("tuple", |p| p.types(types)),
            TypeKind::Function(function) | TypeKind::Graph(function) => {
                p.function_type(&function.inputs, &function.results);
            }
            TypeKind::Vector(vector) => p.angled("vector", |p| {
                for (&size, &is_scalable) in vector.shape.iter().zip(&vector.scalable) {
                    p.text(if is_scalable { "[" } else { "" });
                    p.size(size);
                    p.text(if is_scalable { "]x" } else { "x" });
                }
                p.ty(vector.element);
            }),
            TypeKind::Tensor(tensor) => p.angled("tensor", |p| {
                p.shape_and_element(tensor.shape.as_deref(), tensor.element);
                if let Some(encoding) = &tensor.encoding {
                    p.text(", ");
                    p.attr(encoding);
                }
            }),
            TypeKind::MemRef(memref) => p.angled("memref", |p| {
                p.shape_and_element(memref.shape.as_deref(), memref.element);
                for attr in memref.layout.iter().chain(&memref.memory_space) {
                    p.text(", ");
                    p.attr_with(attr, TypeSuffix::UnlessDefault);
                }
            }),
            TypeKind::Opaque(opaque) => p.opaque('!', &opaque.dialect, &opaque.body),
            TypeKind::Dialect(instance) => p.instance('!', instance),
        });
    }

    /// Writes `keyword<body>`.
    pub(super) fn angled(&mut self, keyword: &str, body: impl FnOnce(&mut Self)) {
        self.text(keyword);
        self.out.push('<');
        body(self);
        self.out.push('>');
    }

    fn shape_and_element(&mut self, shape: Option<&[i64]>, element: Type) {
        match shape {
            Some(shape) => self.dimensions(shape),
            None => self.text("*x"),
        }
        self.ty(element);
    }

    /// Writes the sizes before an element type, each with its `x`: `2x?x`.
    pub fn dimensions(&mut self, sizes: &[i64]) {
        for &size in sizes {
            self.size(size);
            self.out.push('x');
        }
    }

    /// Writes sizes with `x` only between them: `2x?`.
    pub fn shape(&mut self, sizes: &[i64]) {
        if let Some((&last, others)) = sizes.split_last() {
            self.dimensions(others);
            self.size(last);
        }
    }

    /// Writes a [`shape`](Self::shape), or a list where that would be empty or has no text for a size.
    pub(crate) fn sizes(&mut self, sizes: &[i64]) {
        if !sizes.is_empty() && sizes.iter().all(|&size| size >= 0 || size == DYNAMIC) {
            return self.shape(sizes);
        }
        self.out.push('[');
        self.comma_separated(sizes, |p, &size| p.integer(size));
        self.out.push(']');
    }

    pub(super) fn size(&mut self, size: i64) {
        if size == DYNAMIC { self.out.push('?') } else { self.integer(size) }
    }

    /// Writes types with commas between them.
    pub fn types(&mut self, types: impl IntoIterator<Item = impl Borrow<Type>>) {
        self.comma_separated(types, |p, ty| p.ty(*ty.borrow()));
    }

    /// Writes types in parentheses.
    pub fn paren_types(&mut self, types: impl IntoIterator<Item = impl Borrow<Type>>) {
        self.out.push('(');
        self.types(types);
        self.out.push(')');
    }

    /// Writes what follows the arrow of a function: one type, or any number in parentheses.
    pub fn result_types(&mut self, types: impl IntoIterator<Item = impl Borrow<Type>>) {
        let mut types = types.into_iter().map(|ty| *ty.borrow()).peekable();
        match types.next() {
            Some(only) if types.peek().is_none() && !only.is_function() => self.ty(only),
            first => self.paren_types(first.into_iter().chain(types)),
        }
    }

    /// Writes `" -> "` and the result types.
    pub fn arrow_types(&mut self, types: impl IntoIterator<Item = impl Borrow<Type>>) {
        self.text(" -> ");
        self.result_types(types);
    }

    /// Writes `(inputs) -> results`.
    pub fn function_type(
        &mut self,
        inputs: impl IntoIterator<Item = impl Borrow<Type>>,
        results: impl IntoIterator<Item = impl Borrow<Type>>,
    ) {
        self.paren_types(inputs);
        self.arrow_types(results);
    }
}
