//! Checked ops and their fields.

use proc_macro2::{Ident, TokenStream};

use super::{
    Arity, AttrConstraint, Bounds, Effects, FieldRef, Idioms, Inference, OpFormat, OpRef, Owner, Place, Presence,
    Relation, Sizing, Traits, TypeConstraint,
};

/// How a field is known in Rust.
#[derive(Clone, Debug)]
pub struct RustField {
    /// The name of its getter, and of its parameter.
    pub ident: Ident,
    /// Its name, or number, in the declared struct.
    pub member: TokenStream,
    /// Whether the struct has it. A derive's struct lacks the fields that an idiom adds.
    pub is_member: bool,
    pub doc: String,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub struct ValueField {
    /// Empty if it is unnamed.
    pub name: String,
    pub rust: RustField,
    pub arity: Arity,
    pub statics: Option<usize>,
    pub constraint: TypeConstraint,
    pub relations: Vec<Relation>,
    pub inference: Inference,
    pub effects: Effects,
    pub hint: String,
}

#[derive(Clone, Debug)]
pub struct AttrField {
    pub name: String,
    pub rust: RustField,
    /// Its plain value's type, without the `Option` of an optional one.
    pub rust_type: TokenStream,
    pub constraint: AttrConstraint,
    pub presence: Presence,
    pub property: bool,
    pub quoted: bool,
    /// Whether it holds the sizes of a list of lists or the numbers of a mixed list, and so has no accessors.
    pub managed: bool,
}

impl AttrField {
    pub fn is_unit(&self) -> bool {
        matches!(self.constraint.storage(), AttrConstraint::Unit)
    }

    /// How many values a custom directive takes and gives for it: an `Option` if the IR may lack it.
    pub fn passed_as(&self) -> Arity {
        if self.is_option() || matches!(self.presence, Presence::Fallback(_)) { Arity::Optional } else { Arity::Single }
    }

    /// Whether its value in Rust is an `Option`.
    pub fn is_option(&self) -> bool {
        matches!(self.presence, Presence::Optional) && !self.is_unit()
    }
}

#[derive(Clone, Debug)]
pub struct RegionField {
    pub name: String,
    pub rust: RustField,
    pub variadic: bool,
    pub blocks: Vec<Bounds>,
}

#[derive(Clone, Debug)]
pub struct SuccessorField {
    pub name: String,
    pub rust: RustField,
    pub variadic: bool,
    pub args: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum OpSyntax {
    Generic,
    Format(OpFormat),
    Custom { parse: TokenStream, print: TokenStream },
}

/// The paths of an op's Rust functions.
#[derive(Clone, Debug, Default)]
pub struct Hooks {
    pub verify: Vec<TokenStream>,
    pub verify_regions: Vec<TokenStream>,
    pub verify_symbols: Option<TokenStream>,
    pub infer: Option<TokenStream>,
    pub complete: Option<TokenStream>,
    pub implied_attrs: Option<TokenStream>,
    pub fold: Option<TokenStream>,
    pub canonicalize: Vec<TokenStream>,
    pub names: Option<TokenStream>,
}

/// An interface of an op.
#[derive(Clone, Debug)]
pub struct Interface {
    pub path: TokenStream,
    /// The handle that implements it: the op's own, or that of a family.
    pub handle: Ident,
}

#[derive(Clone, Debug)]
pub struct Op {
    pub owner: Owner,
    /// Its name without the dialect's.
    pub name: String,
    /// The declared struct, as in `Add`.
    pub ident: Ident,
    /// The typed handle, as in `AddOp`.
    pub handle: Ident,
    /// The builder, as in `AddOpBuilder`.
    pub builder: Ident,
    pub short_form: Option<Ident>,
    /// In a file, the name that `short_form = false` leaves to a function of the author's. `rewrite!` takes it too.
    pub own_short_form: Option<Ident>,
    /// Whether `Build::typed_ops` leaves it its typed API.
    pub is_typed: bool,
    pub doc: String,
    pub operands: Vec<ValueField>,
    pub results: Vec<ValueField>,
    pub attrs: Vec<AttrField>,
    pub regions: Vec<RegionField>,
    pub successors: Vec<SuccessorField>,
    /// All fields that have accessors, as declared.
    pub order: Vec<FieldRef>,
    pub operand_sizing: Sizing,
    pub result_sizing: Sizing,
    pub traits: Traits,
    pub effects: Effects,
    pub parents: Vec<OpRef>,
    pub implicit_terminator: Option<OpRef>,
    pub default_dialect: String,
    pub idioms: Box<Idioms>,
    pub syntax: OpSyntax,
    pub hooks: Hooks,
    pub interfaces: Vec<Interface>,
    /// The C++ classes of the interfaces that its `.td` file lists.
    pub listed_interfaces: Vec<String>,
    pub formula: String,
    /// `unchecked(..)`: the rules of an imported op that its definition could not state.
    pub unchecked: Vec<String>,
}

impl Op {
    /// The operand or result field.
    pub fn value_field(&self, field: FieldRef) -> Option<&ValueField> {
        match field {
            FieldRef::Operand(index) => self.operands.get(index),
            FieldRef::Result(index) => self.results.get(index),
            _ => None,
        }
    }

    /// Whether a field is a mixed list.
    pub fn is_mixed(&self, field: FieldRef) -> bool {
        self.value_field(field).is_some_and(|it| it.statics.is_some())
    }

    /// A field's name in the definition, and how it is known in Rust.
    pub fn names(&self, field: FieldRef) -> (&str, &RustField) {
        match field {
            FieldRef::Operand(index) => (&self.operands[index].name, &self.operands[index].rust),
            FieldRef::Result(index) => (&self.results[index].name, &self.results[index].rust),
            FieldRef::Attr(index) => (&self.attrs[index].name, &self.attrs[index].rust),
            FieldRef::Region(index) => (&self.regions[index].name, &self.regions[index].rust),
            FieldRef::Successor(index) => (&self.successors[index].name, &self.successors[index].rust),
        }
    }

    /// The name of the parameter, or of the builder's setter, for the type of a result. It gets a
    /// number if another field has that name in the builder.
    pub fn result_type_ident(&self, index: usize) -> Ident {
        let result = &self.results[index];
        let suffix = if result.arity == Arity::Variadic { "_types" } else { "_type" };
        let inputs = || self.order.iter().filter(|field| !matches!(field, FieldRef::Result(_)));
        let mut ident = crate::names::joined("", &result.rust.ident, suffix);
        let mut number = 1;
        while inputs().any(|&field| self.names(field).1.ident == ident) {
            number += 1;
            ident = crate::names::joined("", &result.rust.ident, &format!("{suffix}_{number}"));
        }
        ident
    }

    /// The field of this name.
    pub fn field(&self, name: &str) -> Option<FieldRef> {
        self.order.iter().copied().find(|&field| !name.is_empty() && self.names(field).0 == name)
    }

    /// The field that has this name in the IR, or else in Rust.
    pub fn field_or_rust_name(&self, name: &str) -> Option<FieldRef> {
        let in_rust =
            || self.order.iter().copied().find(|&field| crate::names::unraw(&self.names(field).1.ident) == name);
        self.field(name).or_else(in_rust)
    }

    /// Its operand fields, then its result fields.
    pub fn value_fields(&self) -> impl Iterator<Item = (FieldRef, &ValueField)> {
        let operands = self.operands.iter().enumerate().map(|(i, it)| (FieldRef::Operand(i), it));
        operands.chain(self.results.iter().enumerate().map(|(i, it)| (FieldRef::Result(i), it)))
    }

    /// Whether a trait says that two fields have one type.
    fn equal_types(&self, a: FieldRef, b: FieldRef) -> bool {
        let both_operands = matches!((a, b), (FieldRef::Operand(_), FieldRef::Operand(_)));
        self.traits.contains(Traits::SAME_TYPE) || both_operands && self.traits.contains(Traits::SAME_OPERAND_TYPE)
    }

    /// Every way that the type of an operand or result field follows from another field: its own
    /// relations, `same` relations to it read backwards, and the traits on equal types.
    pub fn type_sources(&self, field: FieldRef) -> Vec<Relation> {
        use super::RelationKind::Same;
        let own = self.value_field(field).into_iter().flat_map(|it| &it.relations);
        let mut sources: Vec<_> = own.filter(|it| it.kind.decides_type()).cloned().collect();
        for (source, other) in self.value_fields().filter(|&(other, _)| other != field) {
            let points_here = |it: &Relation| matches!(it.kind, Same) && it.source == field;
            if other.relations.iter().any(points_here) || self.equal_types(field, source) {
                sources.push(Relation { kind: Same, source });
            }
        }
        sources
    }
}

/// The handle of a template: it stands for any op that extends the template.
#[derive(Clone, Debug)]
pub struct Family {
    pub handle: Ident,
    pub doc: String,
    /// Its ops, by their places in the dialect. There is at least one.
    pub members: Vec<usize>,
    /// The fields that the template declares, which are in the same places in each member.
    pub fields: Vec<FieldRef>,
    /// The interfaces that the template names or inherits.
    pub interfaces: Vec<TokenStream>,
}
