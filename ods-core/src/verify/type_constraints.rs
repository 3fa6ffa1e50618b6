//! What each constraint on types means, and how a message words it.

use std::fmt;
use std::sync::{LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::describe::Number::{Plural, Singular};
use super::describe::Phrase::{Noun, Qualifier};
use super::describe::{Describe, Number, Phrase, named, numbers, quantity};
use super::verdict::Verdict::{self, No, Unknown, Yes};
use super::verdict::{is_named, within};
use crate::schema::{Predicate, TypeConstraint};
use crate::{Attr, Instance, Type, TypeKind};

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

    /// Whether `ty` meets this constraint, if that is known.
    pub(crate) fn decides(&self, ty: Type) -> Option<bool> {
        self.judge(ty).known()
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

    pub(super) fn judge(&self, ty: Type) -> Verdict {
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
                // The type is not surely an element itself, so it may be a container of such.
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
            Self::IdentityLayout => judge_layout(ty, ty.shape().is_some() && ty.has_identity_layout()),
            Self::Def(def) => matches!(ty.kind(), TypeKind::Dialect(found) if found.schema() == *def).into(),
            Self::FixedDef(def) => match def.params {
                // Without parameters there is one instance, and no need to build it.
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

impl Describe for TypeConstraint {
    const ANYTHING: &str = "type";

    fn is_silent(&self) -> bool {
        matches!(self, Self::Usually(_))
    }

    fn is_choice(&self) -> bool {
        matches!(self, Self::Or([_, _, ..]) | Self::Like(_))
    }

    fn phrase(&self, number: Number) -> Phrase {
        let container = |noun: &str, element: &Self| match element {
            Self::Any => Noun(number.of(noun)),
            _ => Noun(format!("{} of {}", number.of(noun), element.inner_noun(Plural))),
        };
        match self {
            Self::Any | Self::Like(Self::Any) | Self::Usually(_) => Noun("any type".into()),
            Self::Scalar(ty) => Noun(ty.to_string()),
            Self::Spelled(text) => Noun((*text).into()),
            Self::Integer => Noun(number.of("integer")),
            Self::Signless => Noun(number.of("signless integer")),
            Self::Signed => Noun(number.of("signed integer")),
            Self::Unsigned => Noun(number.of("unsigned integer")),
            Self::Float => Noun(number.of("float")),
            Self::Width(bounds) => Qualifier(format!("of {}", quantity(bounds, "bit"))),
            Self::Complex(part) => container("complex number", part),
            Self::Tensor(element) => container("tensor", element),
            Self::Vector(element) => container("vector", element),
            Self::MemRef(element) => container("memref", element),
            Self::Shaped(element) => container("shaped type", element),
            Self::Like(element) => {
                let containers = if number == Singular { "a vector or tensor" } else { "vectors or tensors" };
                Noun(format!("{}, or {containers} of such", element.noun(number)))
            }
            Self::Tuple(member) => container("tuple", member),
            Self::Function => Noun(number.of("function type")),
            Self::Ranked => Qualifier("of known rank".into()),
            Self::Rank(bounds) => Qualifier(format!("of rank {}", numbers(bounds))),
            Self::StaticShape => Qualifier("with a static shape".into()),
            Self::Count(bounds) => Qualifier(format!("with {}", quantity(bounds, "element"))),
            Self::Dim(dim, bounds) => Qualifier(format!("whose {} has size {}", dimension(*dim), numbers(bounds))),
            Self::ScalableDim(dim) => Qualifier(format!("whose {} is scalable", dimension(*dim))),
            Self::ScalableDims(bounds) => Qualifier(format!("with {}", quantity(bounds, "scalable dimension"))),
            Self::AllScalable => Qualifier("whose dimensions are all scalable".into()),
            Self::Scalable => Qualifier("with a scalable dimension".into()),
            Self::Strided => Qualifier("with a strided layout".into()),
            Self::IdentityLayout => Qualifier("with the identity layout".into()),
            Self::Def(def) | Self::FixedDef(def) => Noun(format!("!{}.{}", def.dialect, def.name)),
            Self::Instance(def, _) => {
                Noun(self.fixed_type().map_or_else(|| format!("!{}.{}", def.dialect, def.name), |ty| ty.to_string()))
            }
            Self::Named(name) => named('!', name),
            Self::Check(predicate) => Noun(predicate.description.into()),
            Self::Or(choices) => Self::choice(choices, number),
            Self::And(parts) => Self::conjunction(parts, number),
            Self::Not(refused) => refused.negation(number),
        }
    }
}

fn dimension(place: i64) -> String {
    if place == -1 { "last dimension".into() } else { format!("dimension {place}") }
}

/// In plain words, as in "a tensor of floats of rank 2".
impl fmt::Display for TypeConstraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.noun(Singular))
    }
}
