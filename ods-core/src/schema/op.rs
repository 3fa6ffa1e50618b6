//! The schema of an op.

use std::ops::Range;
use std::sync::{LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::{
    Arity, AttrField, DialectSchema, Effects, Hooks, Idioms, Interface, OpFormat, RegionField, Sizing, SuccessorField,
    Traits, ValueField,
};

/// The syntax that an op has beside the generic form.
#[derive(Debug)]
#[non_exhaustive]
pub enum OpSyntax {
    /// None.
    Generic,
    /// A declarative format.
    Format(&'static OpFormat),
    /// [`Hooks::parse`] and [`Hooks::print`].
    Custom,
}

/// All that is known of an op. Schemas are compared by address.
pub struct OpSchema {
    /// The full name, as in `arith.addi`.
    pub name: &'static str,
    /// Its dialect's schema, for a compiled op. One loaded at run time has no dialect hooks.
    /// It is a function because constants cannot refer to each other in a cycle.
    pub dialect: Option<fn() -> &'static DialectSchema>,
    /// Whether it has a definition. If not, it has no fields, and anything is allowed.
    pub registered: bool,
    /// Its documentation.
    pub doc: &'static str,
    /// `formula`: what it computes, in a notation that its dialect reads, or nothing.
    pub formula: &'static str,
    /// Its operand fields.
    pub operands: &'static [ValueField],
    /// Its result fields.
    pub results: &'static [ValueField],
    /// Its inherent attributes, as declared.
    pub attrs: &'static [AttrField],
    /// Its region fields.
    pub regions: &'static [RegionField],
    /// Its successor fields.
    pub successors: &'static [SuccessorField],
    /// How its operands divide into fields.
    pub operand_sizing: Sizing,
    /// How its results divide into fields.
    pub result_sizing: Sizing,
    /// Its traits.
    pub traits: Traits,
    /// Its effects on memory that belong to no one field.
    pub effects: Effects,
    /// `parent(..)`: the full names of the ops that it may stand directly in. Empty means any.
    pub parents: &'static [&'static str],
    /// `implicit_terminator(..)`: the op that ends each of its blocks. Builders and parsers add it.
    pub implicit_terminator: Option<&'static OpSchema>,
    /// The dialect whose name is left out of the ops in its regions, or nothing.
    pub default_dialect: &'static str,
    /// Whether it is a function, a call or a global, and how control flows through it.
    pub idioms: &'static Idioms,
    /// Its syntax.
    pub syntax: OpSyntax,
    /// Its Rust functions.
    pub hooks: &'static Hooks,
    /// The interfaces that its definition lists.
    pub interfaces: &'static [Interface],
}

impl OpSchema {
    #[doc(hidden)]
    pub const EMPTY: Self = Self {
        name: "",
        dialect: None,
        registered: true,
        doc: "",
        formula: "",
        operands: &[],
        results: &[],
        attrs: &[],
        regions: &[],
        successors: &[],
        operand_sizing: Sizing::Fixed,
        result_sizing: Sizing::Fixed,
        traits: Traits::NONE,
        effects: Effects::NONE,
        parents: &[],
        implicit_terminator: None,
        default_dialect: "",
        idioms: &Idioms::EMPTY,
        syntax: OpSyntax::Generic,
        hooks: &Hooks::EMPTY,
        interfaces: &[],
    };

    /// The schema of the op of this name that has no definition. It is never freed.
    pub fn unregistered(name: &str) -> &'static OpSchema {
        static KNOWN: LazyLock<RwLock<FxHashMap<&str, &OpSchema>>> = LazyLock::new(RwLock::default);
        if let Some(schema) = KNOWN.read().unwrap_or_else(PoisonError::into_inner).get(name) {
            return schema;
        }
        let name: &'static str = name.to_owned().leak();
        let schema = || &*Box::leak(Box::new(OpSchema { name, registered: false, ..Self::EMPTY }));
        KNOWN.write().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with(schema)
    }

    /// The part of the name before the first dot.
    pub fn dialect_name(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(dialect, _)| dialect)
    }

    /// Whether it has all of `traits`.
    #[inline]
    pub const fn has(&self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }

    /// The place of the inherent attribute of this name.
    pub fn attr_index(&self, name: &str) -> Option<usize> {
        self.attrs.iter().position(|field| field.name == name)
    }

    /// Whether a region of the op that has one block is taken for a graph.
    #[inline]
    pub(crate) fn may_have_graph_regions(&self) -> bool {
        !self.registered || self.traits.intersects(Traits::GRAPH_REGION | Traits::MAYBE_GRAPH_REGION)
    }
}

/// Which of `total` values belong to `fields[index]`, by the stored sizes if there are any.
///
/// For an op that does not verify, the range may reach past `total`.
#[inline]
pub(crate) fn field_range(fields: &[ValueField], index: usize, total: usize, sizes: Option<&[u32]>) -> Range<usize> {
    if let Some(sizes) = sizes {
        let start = sizes.iter().take(index).map(|&size| size as usize).sum();
        return start..start + sizes.get(index).map_or(0, |&size| size as usize);
    }
    let is_group = |field: &&ValueField| field.arity != Arity::Single;
    let groups = fields.iter().filter(is_group).count();
    let groups_before = fields[..index].iter().filter(is_group).count();
    let group_size = total.saturating_sub(fields.len() - groups).checked_div(groups).unwrap_or(0);
    let start = index - groups_before + groups_before * group_size;
    start..start + if is_group(&&fields[index]) { group_size } else { 1 }
}

by_address!(OpSchema, |schema| schema.name);
