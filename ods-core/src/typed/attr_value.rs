//! Plain Rust values as attributes.

use crate::schema::{AttrConstraint as A, TypeConstraint as T};
use crate::{
    AffineMap, ArrayAttr, Attr, DenseArrayAttr, DenseElementsAttr, DictionaryAttr, Enum, Flags, FloatAttr, IntegerAttr,
    IntegerSet, Location, OneResult, StringAttr, SymbolRefAttr, Type, Value,
};

/// A Rust type that an attribute field, or a parameter of a type or an attribute, can have.
///
/// One Rust type may be stored in several ways: an `i64` as `i64` or `index`, a `Vec<i64>` as a
/// dense array or an array. The field's constraint chooses. Implement this for a type of your own
/// to use it as a field.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be stored as an attribute",
    note = "derive `Enum`, `Attr` or `Type` for it, or implement `AttrValue`; a set of flags is `Flags<{Self}>`"
)]
pub trait AttrValue: Sized {
    /// How it is stored where a field does not say.
    const CONSTRAINT: A;

    /// How a `Vec` of it is stored where a field does not say.
    const LIST_CONSTRAINT: A = A::Array(&Self::CONSTRAINT);

    /// The attribute for this value, in a field that has this constraint.
    fn into_attr(self, constraint: &A) -> Attr;

    /// The value of an attribute, in any of the ways that it may be stored.
    fn from_attr(attr: &Attr) -> Option<Self>;
}

/// The type of the numbers that a constraint stores, if it allows just one.
fn number_type(constraint: &A) -> Option<Type> {
    match constraint.storage() {
        A::Integer(ty) | A::Float(ty) => ty.fixed_type(),
        A::DenseArray(ty) => Some(*ty),
        A::Dense(shaped) | A::Elements(shaped) => match container(shaped) {
            T::Tensor(element) | T::Vector(element) | T::Shaped(element) => element.fixed_type(),
            _ => None,
        },
        _ => None,
    }
}

fn container(shaped: &T) -> &T {
    match shaped {
        T::And([first, ..]) => container(first),
        _ => shaped,
    }
}

macro_rules! integers {
    ($($rust:ty: $default:expr $(, list $list:expr)?;)*) => {$(
        impl AttrValue for $rust {
            const CONSTRAINT: A = A::Integer(&$default);
            $(const LIST_CONSTRAINT: A = A::DenseArray($list);)?

            fn into_attr(self, constraint: &A) -> Attr {
                let ty = number_type(constraint).or_else(|| number_type(&Self::CONSTRAINT));
                let ty = ty.unwrap_or(Type::I64);
                match i64::try_from(self) {
                    Ok(value) => IntegerAttr::new(ty, value).into(),
                    Err(_) => IntegerAttr::from_u64(ty, self as u64).into(),
                }
            }

            fn from_attr(attr: &Attr) -> Option<Self> {
                let Attr::Integer(integer) = attr else { return None };
                let signed = integer.to_i64().and_then(|value| value.try_into().ok());
                // An unsigned Rust type reads the bits of a signless integer as unsigned.
                signed.or_else(|| integer.to_u64()?.try_into().ok().filter(|_| <$rust>::MIN == 0))
            }
        }
    )*};
}

integers! {
    i8: T::Scalar(Type::I8), list Type::I8;
    i16: T::Scalar(Type::I16), list Type::I16;
    i32: T::Scalar(Type::I32), list Type::I32;
    i64: T::Scalar(Type::I64), list Type::I64;
    u8: T::Spelled("ui8");
    u16: T::Spelled("ui16");
    u32: T::Spelled("ui32");
    u64: T::Spelled("ui64");
    usize: T::Scalar(Type::INDEX);
}

macro_rules! floats {
    ($($rust:ty: $default:expr;)*) => {$(
        impl AttrValue for $rust {
            const CONSTRAINT: A = A::Float(&T::Scalar($default));
            const LIST_CONSTRAINT: A = A::DenseArray($default);

            fn into_attr(self, constraint: &A) -> Attr {
                Attr::float(number_type(constraint).unwrap_or($default), self.into())
            }

            fn from_attr(attr: &Attr) -> Option<Self> {
                Some(attr.as_f64()? as $rust)
            }
        }
    )*};
}

floats! {
    f32: Type::F32;
    f64: Type::F64;
}

impl AttrValue for bool {
    const CONSTRAINT: A = A::Bool;
    const LIST_CONSTRAINT: A = A::DenseArray(Type::I1);

    fn into_attr(self, constraint: &A) -> Attr {
        if self && matches!(constraint.storage(), A::Unit) { Attr::Unit } else { self.into() }
    }

    fn from_attr(attr: &Attr) -> Option<Self> {
        matches!(attr, Attr::Unit).then_some(true).or(attr.as_bool())
    }
}

/// Bytes that are not UTF-8 are [held as in a name](crate::Name#bytes). A [`StringAttr`] gives them as they are.
impl AttrValue for String {
    const CONSTRAINT: A = A::String;

    fn into_attr(self, constraint: &A) -> Attr {
        match constraint.storage() {
            A::FlatSymbolRef | A::SymbolRef => SymbolRefAttr::flat(self).into(),
            _ => StringAttr::from_escaped(&self).into(),
        }
    }

    fn from_attr(attr: &Attr) -> Option<Self> {
        match attr {
            Attr::String(string) => Some(string.escaped().into_owned()),
            Attr::SymbolRef(symbol) if symbol.is_flat() => Some(symbol.root().to_owned()),
            _ => None,
        }
    }
}

impl AttrValue for Attr {
    const CONSTRAINT: A = A::Any;

    fn into_attr(self, _: &A) -> Attr {
        self
    }

    fn from_attr(attr: &Attr) -> Option<Self> {
        Some(attr.clone())
    }
}

macro_rules! payloads {
    ($($rust:ty: $variant:ident, $constraint:expr;)*) => {$(
        impl AttrValue for $rust {
            const CONSTRAINT: A = $constraint;

            fn into_attr(self, _: &A) -> Attr {
                Attr::$variant(self)
            }

            fn from_attr(attr: &Attr) -> Option<Self> {
                if let Attr::$variant(payload) = attr { Some(Clone::clone(payload)) } else { None }
            }
        }
    )*};
}

payloads! {
    Type: Type, A::Type(&T::Any);
    IntegerAttr: Integer, A::Integer(&T::Any);
    FloatAttr: Float, A::Float(&T::Any);
    StringAttr: String, A::String;
    SymbolRefAttr: SymbolRef, A::SymbolRef;
    ArrayAttr: Array, A::Array(&A::Any);
    DictionaryAttr: Dictionary, A::Dictionary;
    DenseElementsAttr: DenseElements, A::Dense(&T::Any);
    AffineMap: AffineMap, A::AffineMap;
    IntegerSet: IntegerSet, A::IntegerSet;
    Location: Location, A::Location;
}

/// The longest splat that is unfolded into a `Vec`: its size does not show in the text.
const MAX_UNFOLDED_SPLAT: usize = 1 << 24;

impl<V: AttrValue> AttrValue for Vec<V> {
    const CONSTRAINT: A = V::LIST_CONSTRAINT;

    fn into_attr(self, constraint: &A) -> Attr {
        let item_constraint = match constraint.storage() {
            A::Array(A::Any) => &V::CONSTRAINT,
            A::Array(item) => item,
            A::DenseArray(_) | A::Dense(_) | A::Elements(_) => constraint,
            _ => return self.into_attr(&Self::CONSTRAINT),
        };
        pack(self.into_iter().map(|item| item.into_attr(item_constraint)).collect(), constraint)
    }

    fn from_attr(attr: &Attr) -> Option<Self> {
        match attr {
            Attr::Array(items) => items.iter().map(V::from_attr).collect(),
            Attr::DenseArray(items) => items.iter().map(|item| V::from_attr(&item)).collect(),
            Attr::DenseElements(items) if !items.is_splat() || items.len() <= MAX_UNFOLDED_SPLAT => {
                items.iter().map(|item| V::from_attr(&item)).collect()
            }
            _ => None,
        }
    }
}

/// The list attribute that `constraint` asks for. Items that do not fit make a plain array, which
/// the verifier then refuses.
pub(super) fn pack(items: Vec<Attr>, constraint: &A) -> Attr {
    let element = number_type(constraint).or_else(|| items.first()?.ty()).unwrap_or(Type::I64);
    let packed = match constraint.storage() {
        A::DenseArray(_) => DenseArrayAttr::from_attrs(element, items.iter().cloned()).ok().map(Attr::from),
        A::Dense(shaped) | A::Elements(shaped) => {
            let shape = [items.len() as i64];
            let ty = match container(shaped) {
                T::Vector(_) => Type::vector(shape, element),
                _ => Type::tensor(shape, element),
            };
            DenseElementsAttr::from_attrs(ty, items.iter().cloned()).ok().map(Attr::from)
        }
        _ => None,
    };
    packed.unwrap_or_else(|| items.into())
}

/// What the setter of an optional field takes: a value, or an `Option` of one.
pub trait IntoOptional<V> {
    /// The value, if there is one.
    fn into_optional(self) -> Option<V>;
}

impl<V> IntoOptional<V> for V {
    #[inline]
    fn into_optional(self) -> Option<V> {
        Some(self)
    }
}

impl<V> IntoOptional<V> for Option<V> {
    #[inline]
    fn into_optional(self) -> Option<V> {
        self
    }
}

macro_rules! into_some {
    ($([$($generics:tt)*] $from:ty => $to:ty;)*) => {$(
        impl<$($generics)*> IntoOptional<$to> for $from {
            #[inline]
            fn into_optional(self) -> Option<$to> {
                Some(self.into())
            }
        }
    )*};
}

into_some! {
    [H: OneResult] H => Value;
    [E: Enum] E => Flags<E>;
    [] &str => String;
    [] &str => StringAttr;
    [V, const N: usize] [V; N] => Vec<V>;
    [V: Clone] &[V] => Vec<V>;
}
