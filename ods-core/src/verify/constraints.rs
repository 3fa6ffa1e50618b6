//! What the constraints on types and attributes mean.
//!
//! A condition has three outcomes, since a predicate may have no code and an unregistered attribute
//! keeps its secrets. Were the unknown simply true, `!check(f)` would refuse everything.

use std::sync::{LazyLock, PoisonError, RwLock};

use num_bigint::Sign;
use rustc_hash::FxHashMap;

use crate::schema::{AttrConstraint, Bounds, EnumSchema, Predicate, TypeConstraint};
use crate::{Attr, Instance, IntegerAttr, Type, TypeKind};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    No,
    Unknown,
    Yes,
}

use Verdict::{No, Unknown, Yes};

impl From<bool> for Verdict {
    #[inline]
    fn from(holds: bool) -> Self {
        if holds { Yes } else { No }
    }
}

impl Verdict {
    fn negated(self) -> Self {
        match self {
            No => Yes,
            Unknown => Unknown,
            Yes => No,
        }
    }

    /// Stops at the first `No`, so a predicate sees only what the conditions before it let through.
    #[inline]
    fn all(verdicts: impl Iterator<Item = Self>) -> Self {
        let mut outcome = Yes;
        for verdict in verdicts {
            match verdict {
                No => return No,
                Unknown => outcome = Unknown,
                Yes => {}
            }
        }
        outcome
    }

    #[inline]
    fn any(verdicts: impl Iterator<Item = Self>) -> Self {
        Self::all(verdicts.map(Self::negated)).negated()
    }
}

pub(super) fn within(bounds: &[Bounds], value: impl TryInto<i64>) -> bool {
    let value = value.try_into().unwrap_or(i64::MAX);
    bounds.iter().any(|bounds| bounds.contains(value))
}

/// Whether `wanted`, as in `quant` or `quant.uniform`, names what is spelled `dialect.body`.
fn is_named(wanted: &str, dialect: &str, body: &str) -> bool {
    let ends_mnemonic = |c: char| !(c.is_ascii_alphanumeric() || "_$.".contains(c));
    match wanted.split_once('.') {
        Some((wanted_dialect, mnemonic)) => {
            wanted_dialect == dialect && body.split(ends_mnemonic).next() == Some(mnemonic)
        }
        None => wanted == dialect,
    }
}

/// The builtin type of this spelling, which is read only once.
fn spelled(text: &'static str) -> Option<Type> {
    static KNOWN: LazyLock<RwLock<FxHashMap<&str, Option<Type>>>> = LazyLock::new(RwLock::default);
    if let Some(&ty) = KNOWN.read().unwrap_or_else(PoisonError::into_inner).get(text) {
        return ty;
    }
    let ty = text.parse().ok();
    KNOWN.write().unwrap_or_else(PoisonError::into_inner).insert(text, ty);
    ty
}

impl TypeConstraint {
    /// Whether `ty` meets this constraint, or may do so for all that is known.
    #[inline]
    pub fn admits(&self, ty: Type) -> bool {
        matches!(self, Self::Any) || self.judge(ty) != No
    }

    /// The one type that this constraint allows, or `usually` has, if it names one.
    pub fn fixed_type(&self) -> Option<Type> {
        match self {
            Self::Scalar(ty) => Some(*ty),
            Self::Spelled(text) => spelled(text),
            Self::FixedDef(def) => {
                let params = def.params.iter().map(|param| param.default_value());
                Some(Type::dialect(Instance::new(def, params)))
            }
            Self::Instance(def, params) => def.instance(params).map(Type::dialect),
            Self::Usually(usual) => usual.fixed_type(),
            Self::Complex(part) => part.fixed_type().map(Type::complex),
            Self::Or([only]) => only.fixed_type(),
            Self::And(parts) => parts.iter().find_map(Self::fixed_type).or_else(|| sized_integer(parts)),
            _ => None,
        }
    }

    fn judge(&self, ty: Type) -> Verdict {
        match self {
            Self::Any | Self::Usually(_) => Yes,
            Self::Scalar(wanted) => (ty == *wanted).into(),
            Self::Spelled(text) => match (spelled(text), ty.kind()) {
                (None, _) => No,
                // The spelling was read with no dialect registered.
                (Some(_), TypeKind::Dialect(_)) => (ty.to_string() == *text).into(),
                (Some(wanted), _) => (ty == wanted).into(),
            },
            Self::Integer => ty.is_integer().into(),
            Self::Signless => ty.is_signless().into(),
            Self::Signed => ty.is_signed().into(),
            Self::Unsigned => ty.is_unsigned().into(),
            Self::Float => ty.is_float().into(),
            Self::Width(bounds) => {
                let is_number = ty.is_integer() || ty.is_float();
                (is_number && ty.width().is_some_and(|width| within(bounds, width))).into()
            }
            Self::Complex(part) => ty.complex_part().map_or(No, |ty| part.judge(ty)),
            Self::Tensor(element) => element.judge_element(ty, ty.is_tensor()),
            Self::Vector(element) => element.judge_element(ty, ty.is_vector()),
            Self::MemRef(element) => element.judge_element(ty, ty.is_memref()),
            Self::Shaped(element) => element.judge_element(ty, true),
            Self::Like(element) => match element.judge(ty) {
                Yes => Yes,
                itself => {
                    let inside = element.judge_element(ty, ty.is_vector() || ty.is_tensor());
                    Verdict::any([itself, inside].into_iter())
                }
            },
            Self::Tuple(member) => match ty.kind() {
                TypeKind::Tuple(members) => Verdict::all(members.iter().map(|&ty| member.judge(ty))),
                _ => No,
            },
            Self::Function => matches!(ty.kind(), TypeKind::Function(_)).into(),
            Self::Ranked => ty.shape().is_some().into(),
            Self::Rank(bounds) => ty.shape().is_some_and(|shape| within(bounds, shape.len())).into(),
            Self::StaticShape => ty.has_static_shape().into(),
            Self::Count(bounds) => ty.element_count().is_some_and(|n| within(bounds, n)).into(),
            Self::Dim(dim, bounds) => {
                let size = ty.shape().and_then(|shape| at(shape, *dim));
                size.is_some_and(|size| size != crate::DYNAMIC && within(bounds, size)).into()
            }
            Self::ScalableDim(dim) => (at(ty.scalable_dims(), *dim) == Some(true)).into(),
            Self::ScalableDims(bounds) => (ty.is_vector() && within(bounds, scalable_count(ty))).into(),
            Self::AllScalable => (ty.is_vector() && Some(scalable_count(ty)) == ty.rank()).into(),
            Self::Scalable => ty.is_scalable().into(),
            Self::Strided => judge_layout(ty, ty.strides_and_offset().is_some()),
            Self::IdentityLayout => judge_layout(ty, ty.shape().is_some() && ty.layout().is_none()),
            Self::Def(def) => matches!(ty.kind(), TypeKind::Dialect(found) if found.schema() == *def).into(),
            Self::FixedDef(def) => match def.params {
                [] => Self::Def(def).judge(ty),
                _ => (self.fixed_type() == Some(ty)).into(),
            },
            Self::Instance(..) => (self.fixed_type() == Some(ty)).into(),
            Self::Named(name) => match ty.kind() {
                TypeKind::Dialect(found) => is_named(name, found.schema().dialect, found.schema().name).into(),
                TypeKind::Opaque(found) => is_named(name, &found.dialect, &found.body).into(),
                _ => No,
            },
            Self::Check(Predicate { test, .. }) => test.map_or(Unknown, |test| test(ty).into()),
            Self::Or(choices) => Verdict::any(choices.iter().map(|choice| choice.judge(ty))),
            Self::And(parts) => Verdict::all(parts.iter().map(|part| part.judge(ty))),
            Self::Not(refused) => refused.judge(ty).negated(),
        }
    }

    fn judge_element(&self, container: Type, is_right_kind: bool) -> Verdict {
        container.element().filter(|_| is_right_kind).map_or(No, |element| self.judge(element))
    }
}

/// The item at a place, which counts from the end if it is negative.
fn at<T: Copy>(items: &[T], place: i64) -> Option<T> {
    let place = if place < 0 { place + items.len() as i64 } else { place };
    items.get(usize::try_from(place).ok()?).copied()
}

fn scalable_count(ty: Type) -> usize {
    ty.scalable_dims().iter().filter(|&&is_scalable| is_scalable).count()
}

/// A dialect's layout may stand for any map.
fn judge_layout(ty: Type, holds: bool) -> Verdict {
    match ty.layout() {
        Some(Attr::Opaque(_) | Attr::Dialect(_)) => Unknown,
        _ => (ty.is_memref() && holds).into(),
    }
}

/// The type that `signless & width(8)` and its like leave.
fn sized_integer(parts: &[TypeConstraint]) -> Option<Type> {
    let width = parts.iter().find_map(|part| match part {
        TypeConstraint::Width([only]) if only.min == only.max => u32::try_from(only.min).ok(),
        _ => None,
    })?;
    parts.iter().find_map(|part| match part {
        TypeConstraint::Signless => Some(Type::integer(width)),
        TypeConstraint::Signed => Some(Type::signed(width)),
        TypeConstraint::Unsigned => Some(Type::unsigned(width)),
        _ => None,
    })
}

impl AttrConstraint {
    /// Whether `attr` meets this constraint, or may do so for all that is known.
    #[inline]
    pub fn admits(&self, attr: &Attr) -> bool {
        self.judge(attr, None) != No
    }

    /// `cases` is the enum that an enclosing `&` starts with, which gives `one_of` its names.
    fn judge(&self, attr: &Attr, cases: Option<&'static EnumSchema>) -> Verdict {
        let by_type = |constraint: &TypeConstraint| attr.ty().map_or(No, |ty| constraint.judge(ty));
        match (self, attr) {
            (Self::Any, _)
            | (Self::Unit, Attr::Unit)
            | (Self::String | Self::SymbolName, Attr::String(_))
            | (Self::SymbolRef, Attr::SymbolRef(_))
            | (Self::Dictionary, Attr::Dictionary(_))
            | (Self::AffineMap, Attr::AffineMap(_))
            | (Self::IntegerSet, Attr::IntegerSet(_))
            | (Self::Location, Attr::Location(_)) => Yes,
            (Self::Bool, Attr::Integer(integer)) => (integer.ty() == Type::I1).into(),
            (Self::FlatSymbolRef, Attr::SymbolRef(symbol)) => symbol.is_flat().into(),
            (Self::Type(constraint), Attr::Type(ty)) => constraint.judge(*ty),
            // The text of a dialect's attribute need not show its type.
            (Self::Typed(_) | Self::Elements(_), Attr::Opaque(_)) if attr.ty().is_none() => Unknown,
            (Self::Elements(ty), Attr::Opaque(_)) if attr.ty().is_some_and(Type::is_shaped) => {
                Verdict::all([Unknown, by_type(ty)].into_iter())
            }
            // MLIR gives a string the type `none`.
            (Self::Typed(ty), Attr::String(_)) => ty.judge(attr.ty().unwrap_or(Type::NONE)),
            (Self::Typed(ty), _)
            | (Self::Integer(ty), Attr::Integer(_))
            | (Self::Float(ty), Attr::Float(_))
            | (Self::Dense(ty) | Self::Elements(ty), Attr::DenseElements(_))
            | (Self::Elements(ty), Attr::SparseElements(_) | Attr::DenseResource(_)) => by_type(ty),
            (Self::DenseArray(ty), Attr::DenseArray(array)) => (array.element_type() == *ty).into(),
            (Self::Range(bounds), Attr::Integer(integer)) => within(bounds, clamped(integer)).into(),
            (Self::PowerOfTwo, Attr::Integer(integer)) => {
                let value = integer.to_big();
                (value.sign() == Sign::Plus && value.magnitude().count_ones() == 1).into()
            }
            (Self::Len(bounds), _) => item_count(attr).is_some_and(|n| within(bounds, n)).into(),
            (Self::Array(item), Attr::Array(_)) | (Self::Each(item), _) => item.judge_items(attr),
            (Self::Item(place, item), _) => {
                let found = items(attr, usize::MAX).and_then(|mut items| items.nth(*place));
                found.map_or(No, |found| item.judge(&found, None))
            }
            (Self::Sorted { strictly }, _) => is_sorted(attr, *strictly).into(),
            (Self::OneOf(names), _) => is_one_of(attr, names, cases).into(),
            (Self::Enum(schema), _) => schema.value_of(attr).is_some().into(),
            (Self::Def(def), Attr::Dialect(found)) => (found.schema() == *def).into(),
            (Self::Named(name), Attr::Dialect(found)) => {
                is_named(name, found.schema().dialect, found.schema().name).into()
            }
            (Self::Named(name), Attr::Enum(found)) => is_named(name, found.schema.dialect, found.schema.name).into(),
            (Self::Named(name), Attr::Opaque(found)) => is_named(name, &found.dialect(), found.body()).into(),
            (Self::Check(Predicate { test, .. }), _) => test.map_or(Unknown, |test| test(attr).into()),
            (Self::Or(choices), _) => Verdict::any(choices.iter().map(|c| c.judge(attr, cases))),
            (Self::And(parts), _) => {
                let cases = match self.storage() {
                    Self::Enum(schema) => Some(*schema),
                    _ => cases,
                };
                Verdict::all(parts.iter().map(|part| part.judge(attr, cases)))
            }
            (Self::Not(refused), _) => refused.judge(attr, cases).negated(),
            _ => No,
        }
    }

    fn judge_items(&self, list: &Attr) -> Verdict {
        if let Some(items) = list.as_array() {
            return Verdict::all(items.iter().map(|item| self.judge(item, None)));
        }
        items(list, 1).map_or(No, |items| Verdict::all(items.map(|item| self.judge(&item, None))))
    }
}

/// The value, or the end of the range of `i64` that it lies beyond.
fn clamped(integer: &IntegerAttr) -> i64 {
    let beyond = || if integer.to_big().sign() == Sign::Minus { i64::MIN } else { i64::MAX };
    integer.to_i64().unwrap_or_else(beyond)
}

/// The length of an array, a dense array or dense elements.
pub(super) fn item_count(list: &Attr) -> Option<usize> {
    match list {
        Attr::DenseArray(array) => Some(array.len()),
        Attr::DenseElements(elements) => Some(elements.len()),
        _ => list.as_array().map(<[Attr]>::len),
    }
}

/// The items of such a list. A splat, which may be vast, gives at most `of_splat`.
fn items(list: &Attr, of_splat: usize) -> Option<Box<dyn Iterator<Item = Attr> + '_>> {
    Some(match list {
        Attr::DenseArray(array) => Box::new(array.iter()),
        Attr::DenseElements(splat) if splat.is_splat() => Box::new(splat.iter().take(of_splat)),
        Attr::DenseElements(elements) => Box::new(elements.iter()),
        _ => Box::new(list.as_array()?.iter().cloned()),
    })
}

fn is_sorted(list: &Attr, strictly: bool) -> bool {
    let Some(mut items) = items(list, 2) else { return false };
    let mut previous = None;
    items.all(|item| {
        let Attr::Integer(integer) = item else { return false };
        let value = Some(integer.to_big());
        let is_in_order = if strictly { previous < value } else { previous <= value };
        previous = value;
        is_in_order
    })
}

fn is_one_of(attr: &Attr, names: &[&str], cases: Option<&'static EnumSchema>) -> bool {
    let schema = match (attr, cases) {
        (Attr::Enum(found), _) => found.schema,
        (_, Some(schema)) => schema,
        (_, None) => return attr.as_str().is_some_and(|text| names.contains(&text)),
    };
    let value = schema.value_of(attr);
    let mut held = schema.cases.iter().filter(|case| Some(case.value) == value);
    held.any(|case| names.contains(&case.keyword) || names.contains(&case.name))
}
