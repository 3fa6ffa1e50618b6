//! Constants. LLVM has no instruction for one: it stands wherever it is used.

use std::collections::HashMap;
use std::rc::Rc;

use ods_core::prelude::*;
use ods_core::schema::Traits;
use ods_core::{DenseElementsAttr, DenseResourceAttr, SparseElementsAttr};

use super::Writer;
use super::text::{listed, number, quoted_bytes};
use super::types::braced;
use crate::llvm::*;

/// A constant whose type is known from its place.
#[derive(Clone, Default)]
pub(super) enum Constant {
    Zero,
    Undef,
    #[default]
    Poison,
    /// An integer or a float.
    Number(Attr),
    /// An array of `i8`.
    Bytes(Rc<[u8]>),
    /// What only the linker can compute, such as an address.
    Expression(Rc<str>),
    /// An array or a vector of equal elements.
    Splat(Rc<Constant>),
    Parts(Rc<Vec<Constant>>),
}

/// Aliases let an array be a part of another many times over, so each is converted once.
pub(super) type ConstantTable = HashMap<(Attr, Type), Constant>;

/// The length and the element type of an array or a vector.
pub(super) fn sequence(ty: Type) -> Option<(usize, Type)> {
    match ty.cast::<ArrayType>() {
        Some(array) => Some((array.len.try_into().unwrap_or(usize::MAX), array.element)),
        None => Some((usize::try_from(ty.element_count()?).ok()?, ty.element()?)),
    }
}

impl Constant {
    pub fn expression(text: String) -> Self {
        Self::Expression(text.into())
    }

    fn parts(parts: Vec<Self>) -> Self {
        let is_zero = parts.iter().all(Self::is_zero);
        if is_zero { Self::Zero } else { Self::Parts(parts.into()) }
    }

    fn is_zero(&self) -> bool {
        match self {
            Self::Number(Attr::Integer(integer)) => integer.is_zero(),
            Self::Number(Attr::Float(float)) => float.bits() == 0,
            other => matches!(other, Self::Zero),
        }
    }
}

impl Writer<'_> {
    /// The value of `op`, if that is one of the dialect's constants.
    pub(super) fn constant_of(&self, op: Op) -> Option<Constant> {
        let ir = self.ir;
        if ir.is::<NoneTokenOp>(op) {
            return Some(Constant::Zero);
        } else if !ir.schema(op).has(Traits::CONSTANT_LIKE) || !is_of_llvm(ir, op) {
            return None;
        }
        let result = ir.result(op, 0);
        let value = ir.cast::<ConstantOp>(op).map(|constant| constant.value(ir)).or_else(|| ir.constant(result))?;
        Some(self.constant(&value, ir.type_of(result)))
    }

    pub(super) fn constant(&self, value: &Attr, ty: Type) -> Constant {
        let is_pointer = ty.is::<PointerType>();
        match value {
            Attr::Integer(_) | Attr::Float(_) if let Ok(()) = fits(value, ty) => {
                Constant::Number(normalized(value.clone(), ty))
            }
            Attr::String(text) if let Ok(()) = fits(value, ty) => {
                self.allow_elements(text.bytes().len());
                Constant::Bytes(text.bytes().into())
            }
            Attr::Array(parts) => self.aggregate(value, parts, ty),
            Attr::DenseElements(elements) => self.dense(elements, ty),
            Attr::SparseElements(elements) => self.sparse(elements, ty),
            Attr::DenseResource(resource) => self.resource(resource, ty),
            Attr::SymbolRef(symbol) if is_pointer && symbol.is_flat() => {
                Constant::expression(self.address(symbol.root()))
            }
            _ if value.cast() == Some(ZeroAttr) => Constant::Zero,
            _ if value.cast() == Some(UndefAttr) => Constant::Undef,
            _ if value.cast() == Some(PoisonAttr) => Constant::Poison,
            _ if is_pointer && let Some(block) = value.cast() => Constant::expression(self.block_address(&block)),
            _ if is_pointer && let Some(DsoLocalEquivalentAttr { sym }) = value.cast() => {
                Constant::expression(format!("dso_local_equivalent {}", self.address(&sym)))
            }
            _ => self.fault(format_args!("has the value {value}, which is no constant of type {ty}")),
        }
    }

    fn aggregate(&self, whole: &Attr, parts: &[Attr], ty: Type) -> Constant {
        let key = (whole.clone(), ty);
        if let Some(known) = self.constants.borrow().get(&key) {
            return known.clone();
        }
        let types = match sequence(ty) {
            Some((len, element)) => (len == parts.len()).then(|| vec![element; len]),
            None => fields_of(ty).filter(|fields| fields.len() == parts.len()),
        };
        let Some(types) = types else { return self.fault(format_args!("has {} values for {ty}", parts.len())) };
        self.allow_elements(parts.len());
        let parts = ods_core::grow(|| parts.iter().zip(types).map(|(part, ty)| self.constant(part, ty)).collect());
        let constant = Constant::parts(parts);
        self.constants.borrow_mut().insert(key, constant.clone());
        constant
    }

    fn dense(&self, elements: &DenseElementsAttr, ty: Type) -> Constant {
        // One element fills a scalable vector, whatever its length.
        if leaves(ty).1 != elements.len() as u64 && !(elements.is_splat() && types::any_inside(ty, Type::is_scalable)) {
            return self.fault(format_args!("has {} elements for {ty}", elements.len()));
        } else if elements.is_empty() {
            return Constant::Zero;
        }
        match elements.splat_value() {
            Some(value) => self.splat(&value, ty),
            None => {
                self.allow_elements(elements.len());
                self.nest(&mut elements.iter(), ty)
            }
        }
    }

    fn splat(&self, value: &Attr, ty: Type) -> Constant {
        let Some((_, element)) = sequence(ty) else { return self.constant(value, ty) };
        let element = ods_core::grow(|| self.splat(value, element));
        if element.is_zero() { Constant::Zero } else { Constant::Splat(element.into()) }
    }

    /// Deals the elements out to the arrays and vectors of `ty`, which has room for just that many.
    fn nest(&self, elements: &mut dyn Iterator<Item = Attr>, ty: Type) -> Constant {
        match sequence(ty) {
            Some((len, element)) => {
                ods_core::grow(|| Constant::parts((0..len).map(|_| self.nest(elements, element)).collect()))
            }
            None => elements.next().map(|value| self.constant(&value, ty)).unwrap_or_default(),
        }
    }

    fn sparse(&self, elements: &SparseElementsAttr, ty: Type) -> Constant {
        let (shape, count) = (elements.ty().shape().unwrap_or_default(), leaves(elements.ty()).1);
        if leaves(ty).1 != count {
            return self.fault(format_args!("has {count} elements for {ty}"));
        } else if count == 0 || !self.spend(usize::try_from(count.saturating_mul(8)).unwrap_or(usize::MAX)) {
            return Constant::Zero;
        }
        let (indices, values) = (elements.indices(), elements.values());
        let mut stored = HashMap::new();
        // Equal entries are stored once, and may be countless.
        let entries = if indices.is_splat() { values.len().min(1) } else { values.len() };
        for entry in 0..entries {
            let index = |dimension| indices.get(entry * shape.len() + dimension).as_i64().unwrap_or(0);
            let place = shape.iter().enumerate().fold(0, |place, (dimension, size)| place * size + index(dimension));
            stored.entry(place).or_insert_with(|| values.get(entry));
        }
        let zero = Attr::from(ZeroAttr);
        self.nest(&mut (0..).map(|place| stored.remove(&place).unwrap_or_else(|| zero.clone())), ty)
    }

    fn resource(&self, attr: &DenseResourceAttr, ty: Type) -> Constant {
        let name = attr.resource().name();
        let Some(blob) = attr.resource().blob() else {
            return self.fault(format_args!("needs the resource `{name}`, whose data is missing"));
        };
        // A resource gives each `i1` a byte, where other elements are packed.
        let (element, count) = leaves(attr.ty());
        let elements = match element {
            _ if (blob.bytes.len() as u64) < count => Err("it is too short".into()),
            _ if element == Type::I1 => {
                DenseElementsAttr::from_attrs(attr.ty(), blob.bytes.iter().map(|&it| (it != 0).into()))
            }
            _ => DenseElementsAttr::from_bytes(attr.ty(), blob.bytes.clone()),
        };
        match elements {
            Ok(elements) => self.dense(&elements, ty),
            Err(reason) => self.fault(format_args!("cannot read the resource `{name}`: {}", reason.message())),
        }
    }

    /// `i32 1`
    pub(super) fn typed_constant(&self, constant: &Constant, ty: Type) -> String {
        format!("{} {}", self.ty(ty), self.constant_text(constant, ty))
    }

    pub(super) fn constant_text(&self, constant: &Constant, ty: Type) -> String {
        let word = match constant {
            Constant::Zero if ty.is::<PointerType>() => "null",
            Constant::Zero if ty.is::<TokenType>() => "none",
            Constant::Zero => "zeroinitializer",
            Constant::Undef => "undef",
            Constant::Poison => "poison",
            Constant::Number(value) => return number(value),
            Constant::Bytes(bytes) => return format!("c{}", quoted_bytes(bytes)),
            Constant::Expression(text) => {
                if self.may_repeat(text) {
                    text
                } else {
                    ""
                }
            }
            Constant::Splat(element) => return ods_core::grow(|| self.splat_text(element, ty)),
            Constant::Parts(parts) => return ods_core::grow(|| self.parts_text(parts, ty)),
        };
        word.to_owned()
    }

    fn splat_text(&self, element: &Constant, ty: Type) -> String {
        let Some((len, element_type)) = sequence(ty) else { return String::new() };
        let element = self.typed_constant(element, element_type);
        if ty.is_vector() {
            format!("splat ({element})")
        } else if self.spend(len.saturating_mul(element.len() + 2)) {
            format!("[{}{element}]", format!("{element}, ").repeat(len.saturating_sub(1)))
        } else {
            String::new()
        }
    }

    fn parts_text(&self, parts: &[Constant], ty: Type) -> String {
        if !self.spend(parts.len() * 32) {
            return String::new();
        }
        if let Some((_, element)) = sequence(ty) {
            let elements = listed(parts.iter().map(|part| self.typed_constant(part, element)));
            return if ty.is_vector() { format!("<{elements}>") } else { format!("[{elements}]") };
        }
        let fields =
            parts.iter().zip(fields_of(ty).unwrap_or_default()).map(|(part, ty)| self.typed_constant(part, ty));
        braced(ty.cast::<StructType>().is_some_and(|record| record.is_packed), &listed(fields))
    }
}
