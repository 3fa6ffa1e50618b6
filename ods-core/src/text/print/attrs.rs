//! Builtin attributes, other than those that hold elements.

use super::Printer;
use super::aliases::{Aliased, Filler};
use crate::{Attr, FloatAttr, IntegerAttr, StridedLayoutAttr, SymbolRefAttr, Type};

/// Whether `: type` follows an attribute that has a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Not for `i64` and `f64`, which a bare number is read as.
    UnlessDefault,
    Never,
}

impl Printer {
    /// Writes an attribute.
    pub fn attr(&mut self, attr: &Attr) {
        self.attr_with(attr, TypeSuffix::Always);
    }

    /// Writes an attribute without the `: type` after it.
    pub fn attr_without_type(&mut self, attr: &Attr) {
        self.attr_with(attr, TypeSuffix::Never);
    }

    pub(super) fn attr_with(&mut self, attr: &Attr, suffix: TypeSuffix) {
        match attr {
            Attr::Integer(_) | Attr::Float(_) | Attr::Unit => self.attr_text(attr, suffix),
            _ if self.attr_alias(attr) => {}
            _ => self.attr_in_place(attr, suffix),
        }
    }

    /// Writes the alias of the attribute, if it gets one.
    pub(super) fn attr_alias(&mut self, attr: &Attr) -> bool {
        let stem = match attr {
            _ if !self.aliases.enabled => None,
            Attr::AffineMap(_) => Some("map".into()),
            Attr::IntegerSet(_) => Some("set".into()),
            Attr::Location(_) => Some("loc".into()),
            Attr::Distinct(distinct) if *distinct.referenced() != Attr::Unit => Some("distinct".into()),
            Attr::Dialect(instance) => super::dialect::alias_stem(instance),
            _ => None,
        };
        let Some(stem) = stem else {
            return false;
        };
        let candidate = self.visit(Aliased::Attr(attr.clone()), stem);
        self.hole(Filler::Alias(candidate));
        true
    }

    pub(super) fn attr_in_place(&mut self, attr: &Attr, suffix: TypeSuffix) {
        self.nested(|p| p.attr_text(attr, suffix));
    }

    fn attr_text(&mut self, attr: &Attr, suffix: TypeSuffix) {
        let mut ty = attr.ty();
        let may_omit = suffix == TypeSuffix::UnlessDefault;
        match attr {
            Attr::Unit => self.text("unit"),
            Attr::Integer(integer) if integer.ty() == Type::I1 => return self.boolean(integer),
            Attr::Integer(integer) => {
                self.integer_value(integer);
                ty = ty.filter(|&ty| !(may_omit && ty == Type::I64));
            }
            Attr::Float(float) => {
                let is_hex = float.write_text(&mut self.out);
                ty = ty.filter(|&ty| !(may_omit && ty == Type::F64 && !is_hex));
            }
            Attr::String(string) => self.payload(string.bytes(), |p| p.string(string.bytes())),
            Attr::Type(ty) => self.ty(*ty),
            Attr::Array(items) => {
                self.out.push('[');
                self.comma_separated(items, |p, item| p.attr_with(item, TypeSuffix::UnlessDefault));
                self.out.push(']');
            }
            Attr::Dictionary(dictionary) => self.dictionary(dictionary.iter()),
            Attr::DenseArray(array) => self.dense_array(array),
            Attr::DenseElements(_) | Attr::SparseElements(_) if self.elides(attr) => {
                self.text("dense_resource<__elided__>")
            }
            Attr::DenseElements(elements) => self.angled("dense", |p| p.elements(elements, true)),
            Attr::SparseElements(sparse) => self.sparse_elements(sparse),
            Attr::DenseResource(elements) => {
                let resource = Filler::Resource(elements.resource().clone());
                self.angled("dense_resource", |p| p.hole(resource));
            }
            Attr::SymbolRef(symbol) => self.symbol_ref(symbol),
            Attr::AffineMap(map) => self.angled("affine_map", |p| p.affine_map(map)),
            Attr::IntegerSet(set) => self.angled("affine_set", |p| p.integer_set(set)),
            Attr::StridedLayout(layout) => self.angled("strided", |p| p.strides(layout)),
            Attr::Location(location) => self.location_text(location),
            Attr::Distinct(distinct) => {
                self.text("distinct[");
                self.hole(Filler::Distinct(distinct.clone()));
                self.angled("]", |p| match distinct.referenced() {
                    Attr::Unit => {}
                    referenced => p.attr(referenced),
                });
            }
            Attr::Opaque(opaque) => self.opaque('#', &opaque.dialect(), opaque.body()),
            Attr::Enum(case) => self.enum_attr(case),
            Attr::Dialect(instance) => {
                self.instance('#', instance);
                let self_type = instance.schema().self_type;
                ty = self_type.and_then(|index| instance.params().get(index)?.as_ref()?.as_type());
            }
        }
        if let Some(ty) = ty.filter(|&ty| ty != Type::NONE && suffix != TypeSuffix::Never) {
            self.text(" : ");
            self.ty(ty);
        }
    }

    pub(super) fn boolean(&mut self, integer: &IntegerAttr) {
        self.text(if integer.is_zero() { "false" } else { "true" });
    }

    pub(super) fn integer_value(&mut self, integer: &IntegerAttr) {
        match integer.to_i64() {
            Some(small) => self.integer(small),
            None => write!(self, "{}", integer.to_big()),
        }
    }

    /// Writes a float without its type: in decimal if that reads back exactly, else as its bits.
    pub fn float(&mut self, float: &FloatAttr) {
        float.write_text(&mut self.out);
    }

    /// Writes `@name` or `@outer::@inner`.
    pub fn symbol_ref(&mut self, symbol: &SymbolRefAttr) {
        self.symbol_name(symbol.root());
        for name in symbol.nested() {
            self.text("::");
            self.symbol_name(name);
        }
    }

    /// Writes `{name = value, flag}`, with the entries in the order given.
    pub fn dictionary<'a>(&mut self, entries: impl IntoIterator<Item = (impl AsRef<str>, &'a Attr)>) {
        self.out.push('{');
        self.comma_separated(entries, |p, (name, value)| p.dictionary_entry(name.as_ref(), value));
        self.out.push('}');
    }

    pub(crate) fn dictionary_entry(&mut self, name: &str, value: &Attr) {
        self.keyword_or_string(name);
        if !matches!(value, Attr::Unit) {
            self.text(" = ");
            self.attr(value);
        }
    }

    fn strides(&mut self, layout: &StridedLayoutAttr) {
        self.out.push('[');
        self.comma_separated(layout.strides().iter().copied(), Self::size);
        self.out.push(']');
        if layout.offset() != 0 {
            self.text(", offset: ");
            self.size(layout.offset());
        }
    }
}
