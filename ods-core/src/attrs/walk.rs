//! Visits the types and attributes inside a type or an attribute, without recursion and without
//! unfolding what is shared.

use rustc_hash::FxHashSet;

use crate::shared::Shared;
use crate::{Attr, Instance, Location, LocationKind, Type, TypeKind};

/// A type, attribute or location that a walk comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part<'a> {
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(&'a Attr),
    /// A location.
    Location(&'a Location),
}

impl<'a> Part<'a> {
    /// Calls `visit` with each part directly inside this one, in the order of the text.
    pub fn for_each_child(self, mut visit: impl FnMut(Part<'a>)) {
        match self {
            Part::Type(ty) => children_of_type(ty, &mut visit),
            Part::Attr(attr) => children_of_attr(attr, &mut visit),
            Part::Location(location) => children_of_location(location, &mut visit),
        }
    }

    /// What identifies this part, if it has parts of its own that another path could lead to.
    fn shared_address(self) -> Option<usize> {
        fn address<T>(shared: &Shared<T>) -> Option<usize> {
            shared.has_other_owners().then(|| shared.address())
        }
        match self {
            Part::Type(ty) => match ty.kind() {
                TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Index | TypeKind::None => None,
                kind => Some(std::ptr::from_ref(kind).addr()),
            },
            Part::Attr(Attr::Array(array)) => address(array.0.as_ref()?),
            Part::Attr(Attr::Dictionary(dictionary)) => address(dictionary.0.as_ref()?),
            Part::Attr(Attr::Distinct(distinct)) => address(&distinct.0),
            Part::Attr(Attr::Dialect(instance)) => address(&instance.0),
            Part::Attr(_) => None,
            Part::Location(location) => location.shared_address(),
        }
    }

    /// This part and all inside it, parents first. What is shared is not entered twice.
    pub fn walk(self) -> impl Iterator<Item = Part<'a>> {
        let (mut first, mut pending) = (Some(self), Vec::new());
        let mut entered = FxHashSet::default();
        std::iter::from_fn(move || {
            let is_new = |part: &Part| part.shared_address().is_none_or(|at| entered.insert(at));
            let part = first.take().or_else(|| std::iter::from_fn(|| pending.pop()).find(is_new))?;
            let siblings = pending.len();
            part.for_each_child(|child| pending.push(child));
            pending[siblings..].reverse();
            Some(part)
        })
    }
}

impl Attr {
    /// This attribute and all inside it, parents first. What is shared is not entered twice.
    pub fn walk(&self) -> impl Iterator<Item = Part<'_>> {
        Part::Attr(self).walk()
    }
}

impl Type {
    /// This type and all inside it, parents first. What is shared is not entered twice.
    pub fn walk(self) -> impl Iterator<Item = Part<'static>> {
        Part::Type(self).walk()
    }
}

fn children_of_type<'a>(ty: Type, visit: &mut dyn FnMut(Part<'a>)) {
    match ty.kind() {
        TypeKind::Complex(part) => visit(Part::Type(*part)),
        TypeKind::Tuple(types) => types.iter().copied().map(Part::Type).for_each(visit),
        TypeKind::Function(function) | TypeKind::Graph(function) => {
            let types = function.inputs.iter().chain(&function.results);
            types.copied().map(Part::Type).for_each(visit);
        }
        TypeKind::Dialect(instance) => parameters(instance, visit),
        _ => {
            let attrs = [ty.encoding(), ty.layout(), ty.memory_space()].into_iter().flatten();
            ty.element().map(Part::Type).into_iter().chain(attrs.map(Part::Attr)).for_each(visit);
        }
    }
}

fn children_of_attr<'a>(attr: &'a Attr, visit: &mut dyn FnMut(Part<'a>)) {
    match attr {
        Attr::Type(ty) => visit(Part::Type(*ty)),
        Attr::Array(items) => items.iter().map(Part::Attr).for_each(visit),
        Attr::Dictionary(entries) => entries.iter().for_each(|(_, attr)| visit(Part::Attr(attr))),
        Attr::DenseArray(array) => visit(Part::Type(array.element_type())),
        Attr::Location(location) => visit(Part::Location(location)),
        Attr::Distinct(distinct) => visit(Part::Attr(distinct.referenced())),
        Attr::Dialect(instance) => parameters(instance, visit),
        _ => attr.ty().filter(|&ty| ty != Type::NONE).map(Part::Type).into_iter().for_each(visit),
    }
}

fn children_of_location<'a>(location: &'a Location, visit: &mut dyn FnMut(Part<'a>)) {
    match location.kind() {
        LocationKind::Unknown | LocationKind::File(_) => {}
        LocationKind::Name { child, .. } => visit(Part::Location(child)),
        LocationKind::CallSite { callee, caller } => {
            visit(Part::Location(callee));
            visit(Part::Location(caller));
        }
        LocationKind::Fused { locations, metadata } => {
            let locations = locations.iter().map(Part::Location);
            metadata.map(Part::Attr).into_iter().chain(locations).for_each(visit);
        }
    }
}

fn parameters<'a>(instance: &'a Instance, visit: &mut dyn FnMut(Part<'a>)) {
    instance.params().iter().flatten().map(Part::Attr).for_each(visit);
}
