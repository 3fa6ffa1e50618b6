//! What each constraint on attributes means, and how a message words it.

use std::fmt;

use num_bigint::Sign;

use super::describe::Number::{Plural, Singular};
use super::describe::Phrase::{Noun, Qualifier};
use super::describe::{Describe, Number, Phrase, named, numbers, one_of, quantity};
use super::verdict::Verdict::{self, No, Unknown, Yes};
use super::verdict::{is_named, within};
use crate::schema::{AttrConstraint, EnumSchema, EnumStorage, Predicate, TypeConstraint};
use crate::{Attr, IntegerAttr, Type};

impl AttrConstraint {
    /// Whether `attr` meets this constraint, or may do so for all that is known.
    #[inline]
    pub fn admits(&self, attr: &Attr) -> bool {
        self.judge(attr, None) != No
    }

    /// Whether `attr` meets this constraint, if that is known.
    pub(crate) fn decides(&self, attr: &Attr) -> Option<bool> {
        self.judge(attr, None).known()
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
            (Self::Increasing, _) => is_sorted(attr, true).into(),
            (Self::NonDecreasing, _) => is_sorted(attr, false).into(),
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
pub(crate) fn item_count(list: &Attr) -> Option<usize> {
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
        // `None` is less than any value, so the first item is in order.
        let is_in_order = if strictly { previous < value } else { previous <= value };
        previous = value;
        is_in_order
    })
}

fn is_one_of(attr: &Attr, names: &[&str], cases: Option<&'static EnumSchema>) -> bool {
    // The names are those of an enum's cases, or else plain strings.
    let schema = match (attr, cases) {
        (Attr::Enum(found), _) => found.schema,
        (_, Some(schema)) => schema,
        (_, None) => return attr.as_str().is_some_and(|text| names.contains(&text)),
    };
    let value = schema.value_of(attr);
    let mut held = schema.cases.iter().filter(|case| Some(case.value) == value);
    held.any(|case| names.contains(&case.keyword) || names.contains(&case.name))
}

impl Describe for AttrConstraint {
    const ANYTHING: &str = "attribute";

    fn is_choice(&self) -> bool {
        matches!(self, Self::Or([_, _, ..]))
    }

    fn phrase(&self, number: Number) -> Phrase {
        let typed = |noun: String, ty: &TypeConstraint| match ty {
            TypeConstraint::Any => Noun(noun),
            TypeConstraint::Scalar(_) | TypeConstraint::Spelled(_) => Noun(format!("{noun} of type {ty}")),
            _ => Noun(format!("{noun} whose type is {}", ty.inner_noun(Singular))),
        };
        match self {
            Self::Any => Noun("any attribute".into()),
            Self::Unit => Noun(number.of("unit attribute")),
            Self::Bool => Noun(number.of("bool")),
            Self::Integer(TypeConstraint::Integer) => Noun(number.of("integer")),
            Self::Integer(ty) => typed(number.of("integer"), ty),
            Self::Float(TypeConstraint::Float) => Noun(number.of("float")),
            Self::Float(ty) => typed(number.of("float"), ty),
            Self::String | Self::SymbolName => Noun(number.of("string")),
            Self::FlatSymbolRef => Noun(number.of("flat symbol reference")),
            Self::SymbolRef => Noun(number.of("symbol reference")),
            Self::Type(TypeConstraint::Any) => Noun(number.of("type")),
            Self::Type(ty) => Noun(format!("{} {} {}", number.of("type"), number.that_is(), ty.inner_noun(number))),
            Self::Typed(ty) => typed(number.of("typed attribute"), ty),
            Self::Array(Self::Any) => Noun(number.of("array")),
            Self::Array(item) => Noun(format!("{} of {}", number.of("array"), item.inner_noun(Plural))),
            Self::DenseArray(ty) => Noun(format!("{} of {ty}", number.of("dense array"))),
            Self::Elements(ty) => typed("elements".into(), ty),
            Self::Dense(ty) => typed("dense elements".into(), ty),
            Self::Dictionary => Noun(number.of("dictionary")),
            Self::AffineMap => Noun(number.of("affine map")),
            Self::IntegerSet => Noun(number.of("integer set")),
            Self::Location => Noun(number.of("location")),
            Self::Range(bounds) => Qualifier(format!("whose value is {}", numbers(bounds))),
            Self::PowerOfTwo => Qualifier("whose value is a power of two".into()),
            Self::Len(bounds) => Qualifier(format!("with {}", quantity(bounds, "item"))),
            Self::Each(item) => Qualifier(format!("whose items are {}", item.inner_noun(Plural))),
            Self::Item(place, item) => Qualifier(format!("whose item {place} is {}", item.inner_noun(Singular))),
            Self::Increasing => Qualifier("in increasing order".into()),
            Self::NonDecreasing => Qualifier("in non-decreasing order".into()),
            Self::OneOf(names) => {
                let names = one_of(names.iter().map(|name| format!("{name:?}")));
                Qualifier(format!("whose value is {names}"))
            }
            Self::Enum(schema) => Noun(enumeration(schema, number)),
            Self::Def(def) => Noun(format!("#{}.{}", def.dialect, def.name)),
            Self::Named(name) => named('#', name),
            Self::Check(predicate) => Noun(predicate.description.into()),
            Self::Or(choices) => Self::choice(choices, number),
            Self::And(parts) => Self::conjunction(parts, number),
            Self::Not(refused) => refused.negation(number),
        }
    }
}

fn enumeration(schema: &EnumSchema, number: Number) -> String {
    let EnumStorage::Integer(ty) = schema.storage else {
        return format!("#{}.{}", schema.dialect, schema.name);
    };
    let cases = one_of(schema.cases.iter().map(|case| format!("{} ({})", case.value as i64, case.keyword)));
    let relation = if schema.separator.is_some() { "whose flags are" } else { "whose value is" };
    format!("{} of type {ty} {relation} {cases}", number.of("integer"))
}

/// In plain words, as in "an integer of type i32 whose value is at least 1".
impl fmt::Display for AttrConstraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.noun(Singular))
    }
}
