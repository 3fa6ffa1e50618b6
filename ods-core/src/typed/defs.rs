//! The traits of a declared dialect, type, attribute and enum. The derives implement them.

use crate::schema::{DefSchema, DialectSchema, EnumSchema};
use crate::{Attr, AttrValue, Instance, Type, TypeKind};

/// A declared dialect.
pub trait Dialect: 'static {
    /// Its name in the IR.
    const NAME: &'static str;
    /// Its schema.
    const SCHEMA: &'static DialectSchema;
}

/// A declared type: a struct of its parameters. It converts into [`Type`](struct@Type), and [`Type::cast`]
/// converts back.
pub trait TypeDef: AttrValue {
    /// Its schema.
    const SCHEMA: &'static DefSchema;

    #[doc(hidden)]
    fn __from_instance(instance: &Instance) -> Option<Self>;

    #[doc(hidden)]
    fn __into_instance(self) -> Instance;
}

/// A declared attribute: a struct of its parameters. It converts into [`Attr`](enum@Attr), and [`Attr::cast`]
/// converts back.
pub trait AttrDef: AttrValue {
    /// Its schema.
    const SCHEMA: &'static DefSchema;

    #[doc(hidden)]
    fn __from_instance(instance: &Instance) -> Option<Self>;

    #[doc(hidden)]
    fn __into_instance(self) -> Instance;
}

/// A declared enum, or the flags of a [`Flags`](crate::Flags).
pub trait Enum: Copy + 'static {
    /// Its schema.
    const SCHEMA: &'static EnumSchema;
    /// Its cases, as declared.
    const CASES: &'static [Self];

    /// The number of this case, or its bits.
    fn value(self) -> u64;

    /// The case of this number.
    fn from_value(value: u64) -> Option<Self> {
        Self::CASES.iter().copied().find(|case| case.value() == value)
    }

    /// The spelling of this case in the IR.
    fn keyword(self) -> &'static str {
        let case = Self::SCHEMA.cases.iter().find(|case| case.value == self.value());
        case.map_or("", |case| case.keyword)
    }

    /// The case of this spelling.
    fn from_keyword(keyword: &str) -> Option<Self> {
        Self::from_value(Self::SCHEMA.cases.iter().find(|case| case.keyword == keyword)?.value)
    }
}

impl<T: TypeDef> From<T> for Type {
    fn from(def: T) -> Type {
        Type::dialect(def.__into_instance())
    }
}

impl Type {
    /// The parameters of this type, if it is a `T`.
    pub fn cast<T: TypeDef>(self) -> Option<T> {
        match self.kind() {
            TypeKind::Dialect(instance) if instance.schema() == T::SCHEMA => T::__from_instance(instance),
            _ => None,
        }
    }

    /// Whether this type is a `T`.
    pub fn is<T: TypeDef>(self) -> bool {
        matches!(self.kind(), TypeKind::Dialect(instance) if instance.schema() == T::SCHEMA)
    }
}

impl Attr {
    /// The attribute that stores a plain value in the usual way.
    ///
    /// ```
    /// # use ods_core::Attr;
    /// let sizes = Attr::of(vec![2_i64, 3]);
    /// assert_eq!(sizes.to_string(), "array<i64: 2, 3>");
    /// assert_eq!(sizes.cast::<Vec<i64>>(), Some(vec![2, 3]));
    /// ```
    pub fn of<T: AttrValue>(value: T) -> Attr {
        value.into_attr(&T::CONSTRAINT)
    }

    /// The plain value of this attribute, if it holds a `T`.
    pub fn cast<T: AttrValue>(&self) -> Option<T> {
        T::from_attr(self)
    }
}
