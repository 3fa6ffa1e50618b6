//! The attributes that a schema spells out: defaults, and the cases of enums.

use super::attr_value::pack;
use crate::schema::{AttrConstraint as A, AttrField, DefSchema, EnumSchema, EnumStorage, Literal, Presence};
use crate::{Attr, AttrValue, EnumAttr, Instance, IntegerAttr};

impl AttrField {
    /// The attribute of its `default` or `fallback`.
    pub fn default_value(&self) -> Option<Attr> {
        match &self.presence {
            Presence::Default(literal) | Presence::Fallback(literal) => literal.attr(self.constraint),
            Presence::Required | Presence::Optional => None,
        }
    }

    /// What a parameter is where a format leaves it out: its default, or for a required list the empty one.
    pub(crate) fn value_when_left_out(&self) -> Option<Attr> {
        match (&self.presence, self.constraint.storage()) {
            (Presence::Required, A::Array(_) | A::DenseArray(_)) => Literal::List(&[]).attr(self.constraint),
            _ => self.default_value(),
        }
    }

    /// Its entry in a dictionary. MLIR shows a native property that is absent too: a unit one as
    /// `false`, and another as a list of at most one value.
    pub(crate) fn entry(&self, value: Option<Attr>) -> Option<Attr> {
        match (self.is_optional_property(), self.constraint.storage()) {
            (false, _) => value,
            (true, A::Unit) => value.or(Some(false.into())),
            (true, _) => Some(Attr::array(value)),
        }
    }

    /// The value that such an entry stands for.
    pub(crate) fn value_of_entry(&self, entry: Attr) -> Option<Attr> {
        match (self.is_optional_property(), self.constraint.storage(), entry.as_array()) {
            (true, A::Unit, _) if entry == false.into() => None,
            (true, A::Unit, _) if entry == true.into() => Some(Attr::Unit),
            (true, A::Unit, _) => Some(entry),
            (true, _, Some(items @ ([] | [_]))) => items.first().cloned(),
            // An enum may come wrapped in an attribute of its dialect, as in `#llvm.overflow<nsw>`.
            (false, A::Enum(schema), _)
                if self.property
                    && let Some(wrapper) = entry.as_dialect().filter(|it| it.schema().dialect == schema.dialect)
                    && let [Some(case)] = wrapper.params()
                    && schema.value_of(case).is_some() =>
            {
                Some(case.clone())
            }
            _ => Some(entry),
        }
    }

    #[inline]
    fn is_optional_property(&self) -> bool {
        self.property && matches!(self.presence, Presence::Optional)
    }
}

impl DefSchema {
    /// The instance that has these first parameters, and the defaults of the others.
    pub(crate) fn instance(&'static self, values: &[Literal]) -> Option<Instance> {
        let params = self.params.iter().enumerate().map(|(index, param)| match values.get(index) {
            Some(value) => value.attr(param.constraint).filter(|attr| param.constraint.admits(attr)).map(Some),
            None if matches!(param.presence, Presence::Required) => None,
            None => Some(param.default_value()),
        });
        let params = params.collect::<Option<Vec<_>>>().filter(|params| values.len() <= params.len())?;
        Some(Instance::new(self, params))
    }
}

impl Literal {
    pub(crate) fn attr(&self, constraint: &A) -> Option<Attr> {
        Some(match (self, constraint.storage()) {
            (Literal::Spelled(text), _) => text.parse().ok()?,
            (Literal::Made(make), _) => make(),
            (_, A::Enum(schema)) => schema.attr(self.enum_value(schema)?),
            (_, A::Def(def)) => Attr::Dialect(def.instance(std::slice::from_ref(self))?),
            (Literal::Bool(value), _) => value.into_attr(constraint),
            (Literal::Int(value), A::Float(_)) => (*value as f64).into_attr(constraint),
            (Literal::Int(value), A::DenseArray(ty)) if ty.is_float() => Attr::float(*ty, *value as f64),
            (Literal::Int(value), _) => value.into_attr(constraint),
            (Literal::Float(value), _) => value.into_attr(constraint),
            (Literal::Str(text), A::Type(_)) => Attr::Type(text.parse().ok()?),
            (Literal::Str(text), _) => text.to_string().into_attr(constraint),
            (Literal::List(items), storage) => {
                let item_constraint = if let A::Array(item) = storage { item } else { constraint };
                let items = items.iter().map(|item| item.attr(item_constraint));
                pack(items.collect::<Option<_>>()?, constraint)
            }
        })
    }

    fn enum_value(&self, schema: &EnumSchema) -> Option<u64> {
        match self {
            Literal::Int(value) => Some(*value as u64),
            Literal::Str(name) => {
                let case = schema.cases.iter().find(|case| case.keyword == *name || case.name == *name);
                case.map(|case| case.value)
            }
            Literal::List(flags) => flags.iter().try_fold(0, |all, flag| Some(all | flag.enum_value(schema)?)),
            _ => None,
        }
    }
}

impl EnumSchema {
    /// The attribute that holds this case, or these flags.
    pub fn attr(&'static self, value: u64) -> Attr {
        match &self.storage {
            EnumStorage::Integer(ty) => {
                IntegerAttr::from_u64(ty.fixed_type().unwrap_or(crate::Type::I64), value).into()
            }
            EnumStorage::Angled | EnumStorage::Bare => Attr::Enum(EnumAttr { schema: self, value }),
        }
    }

    /// The case or flags that `attr` holds, if it is one of this enum's.
    pub fn value_of(&self, attr: &Attr) -> Option<u64> {
        let value = match (&self.storage, attr) {
            (EnumStorage::Integer(ty), Attr::Integer(integer)) if ty.admits(integer.ty()) => integer.to_u64()?,
            (_, Attr::Enum(case)) if case.schema == self => case.value,
            _ => return None,
        };
        self.admits(value).then_some(value)
    }
}
