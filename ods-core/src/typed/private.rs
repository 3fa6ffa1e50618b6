//! What only generated code calls. None of it is stable.

#![allow(missing_docs)]

use super::fields;
use crate::schema::{
    Alias, AttrConstraint as A, DefFormat, DefKind, DefSchema, DefSyntax, DialectAttr, Fold, Folded, OpSchema,
};
use crate::{Attr, AttrValue, Instance, List, Type, TypeKind, Value};

pub use crate::rewrite::matching::*;
pub use crate::rewrite::mistakes::mistake;
pub use crate::rewrite::rules::{Bound, RuleFunction, call_supplied};
pub use crate::semantics::calls::define_function;
pub use crate::text::format::signature;
pub use crate::typed::access::*;
pub use crate::typed::common::*;
pub use crate::typed::numbers::{Given, Number, operands};
pub use crate::{__builder as builder, __handle as handle, __has_signature as has_signature};
pub use ods_macros::{attr_constraint, build, rewrite, type_constraint};

/// The declared struct of an op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a declared op",
    note = "name the struct that derives `Op`, as in `Add`, and not its handle `AddOp`"
)]
#[doc(hidden)]
pub trait Declared {
    const NAME: &'static str;
    const SCHEMA: &'static OpSchema;
}

/// A declared enum or attribute, as a dialect lists it.
#[diagnostic::on_unimplemented(message = "`{Self}` derives neither `Attr` nor `Enum`")]
#[doc(hidden)]
pub trait DeclaredAttr {
    const ENTRY: DialectAttr;
}

/// Implemented by a dialect for each item in its lists.
#[diagnostic::on_unimplemented(
    message = "the dialect `{Self}` does not list `{Item}`",
    label = "missing from the dialect",
    note = "add `{Item}` to `ops(..)`, `types(..)` or `attrs(..)` in the dialect's `#[dialect(..)]`"
)]
#[doc(hidden)]
pub trait Lists<Item> {}

/// Implemented by an item for the dialect that it names.
#[diagnostic::on_unimplemented(message = "`{Self}` does not belong to the dialect `{D}`")]
#[doc(hidden)]
pub trait BelongsTo<D> {}

/// The schema of a type or an attribute whose derive has reported a mistake.
pub static STAND_IN_DEF: DefSchema = DefSchema {
    kind: DefKind::Type,
    dialect: "",
    name: "",
    rust_name: "",
    doc: "",
    params: &[],
    self_type: None,
    syntax: DefSyntax::Format(&DefFormat { elements: &[] }),
    verify: None,
    alias: Alias::None,
    interfaces: &[],
};

/// Holds the constraint of a parameter that may name its own type.
///
/// The compiler checks a constant such as `Ptr::SCHEMA` by following its references, and refuses a cycle. It does not
/// follow one into a static that can change, so this has a cell that is never used.
#[derive(Debug)]
pub struct Cyclic {
    pub constraint: A,
    _cell: std::sync::atomic::AtomicBool,
}

impl Cyclic {
    pub const fn new(constraint: A) -> Self {
        Self { constraint, _cell: std::sync::atomic::AtomicBool::new(false) }
    }
}

pub const fn assert_listed<D: Lists<Item>, Item>() {}

#[track_caller]
pub const fn assert_member<Item: BelongsTo<D>, D>(repeats_a_name: bool) {
    assert!(!repeats_a_name, "another item of this dialect has the same name in the IR");
}

/// `dialect.name`, as `N` bytes.
pub const fn full_name<const N: usize>(dialect: &str, name: &str) -> [u8; N] {
    let mut bytes = [b'.'; N];
    let (head, tail) = bytes.split_at_mut(dialect.len());
    head.copy_from_slice(dialect.as_bytes());
    tail.split_at_mut(1).1.copy_from_slice(name.as_bytes());
    bytes
}

pub const fn utf8(bytes: &[u8]) -> &str {
    match std::str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => "",
    }
}

const fn same_text(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, rest_a @ ..], [y, rest_b @ ..]) = (a, b) {
        if *x != *y {
            return false;
        }
        (a, b) = (rest_a, rest_b);
    }
    a.is_empty() && b.is_empty()
}

/// Whether each name is that of an earlier item. Empty names all differ. There must be more buckets than names.
pub const fn repeats<const N: usize, const BUCKETS: usize>(names: [&str; N]) -> [bool; N] {
    let (mut buckets, mut repeats, mut at) = ([""; BUCKETS], [false; N], 0);
    while at < N {
        let (mut bytes, mut bucket) = (names[at].as_bytes(), 0);
        while let [byte, rest @ ..] = bytes {
            (bytes, bucket) = (rest, bucket * 31 % 16_777_213 + *byte as usize);
        }
        // Numbered names would otherwise crowd together.
        bucket = (bucket as u64 * 2_654_435_761 % 4_294_967_291) as usize % BUCKETS;
        while !buckets[bucket].is_empty() && !repeats[at] {
            repeats[at] = same_text(buckets[bucket], names[at]);
            bucket = (bucket + 1) % BUCKETS;
        }
        if !repeats[at] {
            buckets[bucket] = names[at];
        }
        at += 1;
    }
    repeats
}

/// The mnemonic of an attribute. An enum that is stored as an integer has none.
pub const fn attr_name(attr: DialectAttr) -> &'static str {
    match attr {
        DialectAttr::Def(def) => def.name,
        DialectAttr::Enum(def) if matches!(def.storage, crate::schema::EnumStorage::Integer(_)) => "",
        DialectAttr::Enum(def) => def.name,
    }
}

pub fn dialect<D: crate::Dialect>() -> &'static crate::schema::DialectSchema {
    D::SCHEMA
}

/// Whether `name` is a case of the enum that `constraint` stores, maybe as a first parameter. Strings take any name.
pub const fn has_case(constraint: &A, name: &str) -> bool {
    let mut cases = match constraint.storage() {
        A::Enum(schema) => schema.cases,
        A::Array(item) => return has_case(item, name),
        A::Def(def) if let [first, ..] = def.params => return first.may_cycle || has_case(first.constraint, name),
        A::String | A::SymbolName | A::FlatSymbolRef | A::SymbolRef | A::Type(_) | A::Any => return true,
        _ => return false,
    };
    while let [case, rest @ ..] = cases {
        if same_text(case.name, name) || same_text(case.keyword, name) {
            return true;
        }
        cases = rest;
    }
    false
}

/// Whether `constraint` asks for a declared attribute that has the parameter `name`.
pub const fn has_param(constraint: &A, name: &str) -> bool {
    let mut params = params_of(constraint);
    while let [param, rest @ ..] = params {
        if same_text(param.name, name) {
            return true;
        }
        params = rest;
    }
    false
}

/// The parameters of the declared attribute, or of the declared type in a type attribute, that `constraint` asks for.
const fn params_of(constraint: &A) -> &'static [crate::schema::AttrField] {
    match constraint.storage() {
        A::Def(def) | A::Type(crate::schema::TypeConstraint::Def(def)) => def.params,
        _ => &[],
    }
}

/// Whether each required parameter of the attribute that `constraint` asks for is among `names`.
pub const fn names_required_params(constraint: &A, names: &[&str]) -> bool {
    let mut params = params_of(constraint);
    while let [param, rest @ ..] = params {
        let (mut is_named, mut left) = (!matches!(param.presence, crate::schema::Presence::Required), names);
        while let [name, others @ ..] = left {
            (is_named, left) = (is_named || same_text(name, param.name), others);
        }
        if !is_named {
            return false;
        }
        params = rest;
    }
    true
}

/// Whether a Rust type whose usual constraint is `rust` can hold all that `declared` allows.
pub const fn holds(rust: &A, declared: &A) -> bool {
    match (rust.storage(), declared.storage()) {
        (A::Any, _)
        | (A::Bool, A::Bool | A::Unit)
        | (A::Integer(_), A::Integer(_))
        | (A::Float(_), A::Float(_))
        | (A::String, A::String | A::SymbolName | A::FlatSymbolRef)
        | (A::SymbolRef, A::SymbolRef | A::FlatSymbolRef)
        | (A::Type(_), A::Type(_))
        | (A::Dense(_) | A::DenseArray(_), A::Dense(_))
        | (A::DenseArray(_) | A::Array(A::Integer(_)), A::DenseArray(_) | A::Dense(_))
        | (A::Dictionary, A::Dictionary)
        | (A::AffineMap, A::AffineMap)
        | (A::IntegerSet, A::IntegerSet)
        | (A::Location, A::Location)
        | (A::Named(_), A::Named(_))
        | (A::Check(_), A::Check(_))
        | (A::Array(A::Any), A::Or([A::Array(_)]))
        | (A::Or(_), A::Or(_)) => true,
        (A::DenseArray(_), A::Array(item)) => matches!(item.storage(), A::Integer(_) | A::Float(_) | A::Bool),
        (A::Array(rust), A::Array(declared)) => holds(rust, declared),
        (A::Enum(a), A::Enum(b)) => same_text(a.rust_name, b.rust_name),
        (A::Def(a), A::Def(b)) => same_text(a.rust_name, b.rust_name),
        _ => false,
    }
}

/// The plain value of a parameter that is not optional.
pub fn param<T: AttrValue>(instance: &Instance, index: usize) -> Option<T> {
    fields::decode(&instance.schema().params[index], instance.params()[index].as_ref()).ok()
}

pub fn optional_param<T: AttrValue>(instance: &Instance, index: usize) -> Option<Option<T>> {
    instance.params()[index].as_ref().map_or(Some(None), |attr| T::from_attr(attr).map(Some))
}

pub fn store_param<T: AttrValue>(schema: &DefSchema, index: usize, value: Option<T>) -> Option<Attr> {
    fields::encode(&schema.params[index], value?)
}

pub fn instance_of<'a>(attr: &'a Attr, schema: &DefSchema) -> Option<&'a Instance> {
    if let Attr::Dialect(instance) = attr { (instance.schema() == schema).then_some(instance) } else { None }
}

/// `implements(I)`. What is unregistered might.
pub fn type_implements<I: ?Sized + 'static>(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Opaque(_)) || ty.interface::<I>().is_some()
}

pub fn attr_implements<I: ?Sized + 'static>(attr: &Attr) -> bool {
    matches!(attr, Attr::Opaque(_)) || attr.interface::<I>().is_some()
}

/// What a `fold` function may return.
#[diagnostic::on_unimplemented(
    message = "a `fold` function returns `Option<Folded>`, `Option<Value>`, `Option<Attr>` or `Fold`, not `{Self}`"
)]
pub trait IntoFold {
    fn into_fold(self) -> Fold;
}

impl IntoFold for Fold {
    fn into_fold(self) -> Fold {
        self
    }
}

macro_rules! one_fold {
    ($($result:ty),*) => {$(
        impl IntoFold for Option<$result> {
            fn into_fold(self) -> Fold {
                self.map(|result| List::<Folded>::from([result]))
            }
        }
    )*};
}
one_fold!(Folded, Value, Attr);
