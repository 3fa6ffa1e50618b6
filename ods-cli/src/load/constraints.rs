//! The constraints that name a builtin type, a declared item or a Rust constant.

use ods_core::Type;
use ods_core::schema::{AttrConstraint, DialectAttr, Predicate, TypeConstraint};
use ods_gen::checked::{AttrConstraint as A, Code, Literal, Ref, TypeConstraint as T};

use super::vocabulary::{Load, Resolve};
use super::{Found, Loader, code, keep, text};

pub(super) fn scalar(spelling: &str) -> TypeConstraint {
    spelling.parse().map_or_else(|_| TypeConstraint::Spelled(text(spelling)), TypeConstraint::Scalar)
}

impl Resolve<TypeConstraint> for T {
    fn resolve(&self, loader: &mut Loader<'_>) -> Option<TypeConstraint> {
        let item = match self {
            T::Scalar(spelling) => return Some(scalar(spelling)),
            T::Constant(path) => return Some(TypeConstraint::Check(loader.hidden(path))),
            T::Def(item) | T::FixedDef(item) | T::Instance(item, _) => item,
            resolved => return resolved.load(loader),
        };
        Some(match (loader.find(item), self) {
            (Found::Type(def), T::Def(_)) => TypeConstraint::Def(def),
            (Found::Type(def), T::Instance(_, params)) => {
                let Some(params) = params.load(loader) else { return Some(TypeConstraint::Def(def)) };
                let instance = TypeConstraint::Instance(def, params);
                if instance.fixed_type().is_none() && !loader.model.is_imported {
                    loader.mistake(format!("these are not the parameters of a `{}`", item.rust_name));
                }
                instance
            }
            (Found::Type(def), _) if def.params.is_empty() => TypeConstraint::FixedDef(def),
            (Found::OpaqueType(name), _) => TypeConstraint::Named(name),
            (Found::Nothing, _) => TypeConstraint::Check(loader.hidden(&item.path)),
            (Found::Type(_), _) => {
                loader.mistake(format!("`{}` has parameters, so it is not one fixed type", item.rust_name));
                TypeConstraint::Any
            }
            (Found::Attr(_) | Found::OpaqueAttr(_), _) => {
                loader.mistake(format!("`{}` is not a type", item.rust_name));
                TypeConstraint::Any
            }
        })
    }
}

impl Resolve<AttrConstraint> for A {
    fn resolve(&self, loader: &mut Loader<'_>) -> Option<AttrConstraint> {
        let item = match self {
            A::DenseArray(element) => return element.parse().ok().map(AttrConstraint::DenseArray),
            A::Constant(path) => return Some(AttrConstraint::Check(loader.hidden(path))),
            A::Declared(item) | A::Flags(item) => item,
            resolved => return resolved.load(loader),
        };
        let of_type = |constraint| AttrConstraint::Type(keep(constraint));
        Some(match loader.find(item) {
            Found::Attr(DialectAttr::Enum(schema)) if schema.separator.is_some() => AttrConstraint::Enum(schema),
            Found::Attr(_) | Found::Type(_) if matches!(self, A::Flags(_)) => {
                loader.mistake(format!("`{}` is not declared with `flags`", item.rust_name));
                AttrConstraint::Any
            }
            Found::Attr(DialectAttr::Def(def)) => AttrConstraint::Def(def),
            Found::Attr(DialectAttr::Enum(schema)) => AttrConstraint::Enum(schema),
            Found::OpaqueAttr(name) => AttrConstraint::Named(name),
            Found::Type(def) => of_type(TypeConstraint::Def(def)),
            Found::OpaqueType(name) => of_type(TypeConstraint::Named(name)),
            Found::Nothing => AttrConstraint::Check(loader.hidden(&item.path)),
        })
    }
}

impl Loader<'_> {
    /// A condition whose code is not at hand.
    pub(super) fn untested<F>(&mut self, description: &str) -> Predicate<F> {
        self.not_checked(description);
        Predicate { description: text(description), test: None }
    }

    /// A condition that hides even what kind of type or attribute it asks for.
    fn hidden<F>(&mut self, path: &Code) -> Predicate<F> {
        self.untested(&format!("`{}`", code(path)))
    }

    /// Reports each `fixed("..")` that does not hold a type.
    pub(super) fn check_spellings<'c>(&mut self, spellings: impl IntoIterator<Item = &'c str>) {
        for spelling in spellings.into_iter().filter(|spelling| spelling.parse::<Type>().is_err()) {
            self.mistake(format!("`{spelling}` is not a type"));
        }
    }

    /// Whether a format can spell a type that meets this in its short form. That takes the schema of any declared type
    /// whose name it leaves out. In a conjunction the first part decides, and the others only narrow it.
    pub(super) fn can_spell_type(&self, constraint: &T) -> bool {
        match constraint {
            T::And(parts) => parts.first().is_none_or(|first| self.can_spell_type(first)),
            T::Complex(part) => self.can_spell_type(part),
            T::Constant(_) => false,
            T::Instance(_, params) if params.iter().any(|it| matches!(it, Literal::Made(_))) => false,
            _ => constraint.item().is_none_or(|item| self.has_schema(item)),
        }
    }

    /// The same for an attribute.
    pub(super) fn can_spell_attr(&self, constraint: &A) -> bool {
        match constraint.storage() {
            A::Integer(ty) | A::Float(ty) | A::Type(ty) | A::Typed(ty) | A::Elements(ty) | A::Dense(ty) => {
                self.can_spell_type(ty)
            }
            A::Array(item) => self.can_spell_attr(item),
            A::Constant(_) => false,
            kind => kind.item().is_none_or(|item| self.has_schema(item)),
        }
    }

    fn has_schema(&self, item: &Ref) -> bool {
        matches!(self.look_up(item), Some(Found::Type(_) | Found::Attr(_)))
    }
}
