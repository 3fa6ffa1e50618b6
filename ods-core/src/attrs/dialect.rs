//! Types and attributes of dialects: a schema and parameters if it is registered, else its text.

use std::fmt;
use std::sync::Arc;

use crate::schema::{DefSchema, EnumSchema};
use crate::shared::Shared;
use crate::{Attr, Name, Type};

/// A type or an attribute that a dialect defines, with a value for each of its parameters.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Instance(pub(super) Shared<InstanceData>);

#[derive(PartialEq, Eq, Hash)]
pub(super) struct InstanceData {
    schema: &'static DefSchema,
    params: Box<[Option<Attr>]>,
}

impl Instance {
    /// `params` are in the order of the schema, with `None` for one that is absent.
    pub fn new(schema: &'static DefSchema, params: impl IntoIterator<Item = Option<Attr>>) -> Instance {
        let params = params.into_iter().collect();
        Instance(Shared::new(InstanceData { schema, params }))
    }

    /// The definition.
    pub fn schema(&self) -> &'static DefSchema {
        self.0.schema
    }

    /// The parameters, in the order of the schema.
    pub fn params(&self) -> &[Option<Attr>] {
        &self.0.params
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple(self.schema().name).field(&self.params()).finish()
    }
}

/// A case, or a set of flags, of an enum that a dialect defines.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EnumAttr {
    /// The enum.
    pub schema: &'static EnumSchema,
    /// The number of the case, or the flags.
    pub value: u64,
}

impl fmt::Debug for EnumAttr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&Attr::Enum(*self), f)
    }
}

/// The text of an attribute whose dialect is not registered: `#d.name<1> : i32`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueAttr(Arc<(Name, Box<str>, Option<Type>)>);

impl OpaqueAttr {
    /// `#dialect<body> : ty`. The type `none` is the same as no type.
    pub fn new(dialect: impl Into<Name>, body: impl Into<Box<str>>, ty: Option<Type>) -> OpaqueAttr {
        OpaqueAttr(Arc::new((dialect.into(), body.into(), ty.filter(|&ty| ty != Type::NONE))))
    }

    /// `d` in `#d.name<1>`.
    pub fn dialect(&self) -> Name {
        self.0.0
    }

    /// `name<1>` in `#d.name<1>` and in `#d<name<1>>`.
    pub fn body(&self) -> &str {
        &self.0.1
    }

    /// The type, if it was given one.
    pub fn ty(&self) -> Option<Type> {
        self.0.2
    }
}
