//! The rules on where an op stands and on what its regions hold.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::describe::abridged;
use super::fields::{Subject, region_label};
use crate::schema::{Presence, Traits};
use crate::{Attr, Block, Check, Diagnostic, Ir, Op, Region, StringAttr, bail, ensure};

const ON_ONE_BLOCK: Traits = Traits::SINGLE_BLOCK.with(Traits::GRAPH_REGION).with(Traits::SYMBOL_TABLE);

impl Subject<'_> {
    /// What the traits ask of the op's parent, its regions and its symbol.
    #[inline]
    pub fn check_structure(&self) -> Check {
        let schema = self.schema;
        if !schema.parents.is_empty() {
            self.check_parent()?;
        }
        if schema.has(Traits::SYMBOL) {
            self.check_symbol()?;
        }
        if schema.has(Traits::SYMBOL_TABLE) {
            self.check_symbol_table_shape()?;
        }
        if !schema.regions.is_empty() {
            for (place, region) in self.ir.regions(self.op).into_iter().enumerate() {
                self.check_region(place, region)?;
            }
        }
        Ok(())
    }

    fn check_parent(&self) -> Check {
        let parent = self.ir.parent_op(self.op).map(|parent| self.ir.op_name(parent));
        if parent.is_some_and(|parent| self.schema.parents.contains(&parent)) {
            return Ok(());
        }
        let found = parent.map_or("has no parent".into(), |parent| format!("is in '{parent}'"));
        bail!("should be directly in '{}', but {found}", self.schema.parents.join("' or '"))
    }

    /// As [`Ir::attr`], with no copy of an inherent attribute.
    #[inline]
    fn named(&self, name: &str) -> Option<Cow<'_, Attr>> {
        let stored = self.schema.attr_index(name).and_then(|field| self.stored(field));
        stored.map(Cow::Borrowed).or_else(|| self.ir.attr(self.op, name).map(Cow::Owned))
    }

    fn check_symbol(&self) -> Check {
        let Self { ir, op, schema, .. } = *self;
        let is_optional = |field: usize| !matches!(schema.attrs[field].presence, Presence::Required);
        match self.named("sym_name").as_deref() {
            Some(Attr::String(_)) => {}
            Some(name) => bail!("attribute `sym_name` should be a string, but is {}", abridged(name)),
            // An op whose name is optional, such as a module, is no symbol without one.
            None if schema.attr_index("sym_name").is_some_and(is_optional) => return Ok(()),
            None => bail!("attribute `sym_name` should be a string, but is missing"),
        }
        if let Some(visibility) = self.named("sym_visibility") {
            ensure!(
                matches!(visibility.as_str(), Some("public" | "private" | "nested")),
                r#"attribute `sym_visibility` should be "public", "private" or "nested", but is {}"#,
                abridged(&visibility)
            );
        }
        // An unregistered parent may be a symbol table, for all that is known.
        if let Some(parent) = ir.parent_op(op).map(|parent| ir.schema(parent)) {
            ensure!(
                parent.has(Traits::SYMBOL_TABLE) || !parent.registered,
                "defines a symbol, so it should be directly in a symbol table, but is in '{}'",
                parent.name
            );
        }
        Ok(())
    }

    fn check_symbol_table_shape(&self) -> Check {
        let regions = self.ir.region_count(self.op);
        ensure!(regions == 1, "is a symbol table, so it should have 1 region, but has {regions}");
        let blocks = self.ir.blocks(self.ir.region(self.op, 0)).count();
        ensure!(blocks == 1, "{} should have 1 block, but has {blocks}", region_label(self.schema, 0));
        Ok(())
    }

    fn check_region(&self, place: usize, region: Region) -> Check {
        let Self { ir, schema, .. } = *self;
        // No trait demands a block. Only the field's `blocks(..)` does, and that has been checked.
        let Some(entry) = ir.entry_block(region) else { return Ok(()) };
        let label = || region_label(schema, place);
        if schema.traits.intersects(ON_ONE_BLOCK) || schema.implicit_terminator.is_some() {
            let blocks = ir.blocks(region).count();
            ensure!(blocks == 1, "{} should have at most 1 block, but has {blocks}", label());
        }
        if schema.has(Traits::NO_REGION_ARGUMENTS) {
            let arguments = ir.argument_count(entry);
            ensure!(arguments == 0, "{} should have no arguments, but has {arguments}", label());
        }
        if let Some(wanted) = schema.implicit_terminator {
            let Some(last) = ir.last_op(entry) else {
                bail!("{} should end with '{}', but is empty", label(), wanted.name);
            };
            let found = ir.op_name(last);
            if found != wanted.name {
                let message = format!("{} should end with '{}', but ends with '{found}'", label(), wanted.name);
                return Err(Diagnostic::new(message).note(ir.location(last), "the last op is here"));
            }
        }
        Ok(())
    }
}

/// A terminator, or any op that branches, ends its block, and branches within its region.
pub(super) fn check_position(ir: &Ir, op: Op) -> Check {
    let block = ir.parent_block(op);
    ensure!(block.is_some(), "should be the last op of a block, but is in no block");
    if let Some(next) = ir.next_op(op) {
        bail!("should be the last op of its block, but is followed by '{}'", ir.op_name(next));
    }
    let region = ir.parent_region(op);
    for (index, successor) in ir.successors(op).into_iter().enumerate() {
        ensure!(
            ir.parent_region(successor) == region,
            "successor #{index} should be a block of the same region, but is in another"
        );
        ensure!(
            ir.previous_block(successor).is_some(),
            "successor #{index} should not be the entry block, which may have no predecessors"
        );
    }
    Ok(())
}

/// Checks that a block of the region at `place` of `owner` ends properly. A fault comes with the op
/// to blame.
pub(super) fn check_block_end(ir: &Ir, owner: Op, place: usize, block: Block) -> Result<(), (Op, Diagnostic)> {
    let schema = ir.schema(owner);
    // Only a lone block may go without a terminator. Of several, each must say where it goes.
    let needs_none = schema.has(Traits::NO_TERMINATOR) || !schema.registered;
    if ir.terminator(block).is_some() || needs_none && ir.has_one_block(ir.region(owner, place)) {
        return Ok(());
    }
    let region = region_label(schema, place);
    Err(match ir.last_op(block) {
        Some(last) => {
            let message = format!("ends a block in {region} of '{}', but is not a terminator", schema.name);
            (last, message.into())
        }
        None => (owner, format!("{region} has an empty block, which should end with a terminator").into()),
    })
}

/// Each op in the block of a symbol table that takes the name of an earlier one, with its fault.
pub(super) fn redefinitions(ir: &Ir, block: Block) -> Vec<(Op, Diagnostic)> {
    let symbols = || {
        ir.ops(block).filter_map(|op| match ir.attr(op, "sym_name").or_else(|| property(ir, op, "sym_name")) {
            Some(Attr::String(name)) => Some((op, name)),
            _ => None,
        })
    };
    // A set of hashes is a fifth the size of a table of names, and nearly always shows that all differ.
    let mut hashes = FxHashSet::with_capacity_and_hasher(ir.ops(block).count(), FxBuildHasher);
    if symbols().all(|(_, name)| hashes.insert(FxBuildHasher.hash_one(name.bytes()))) {
        return Vec::new();
    }
    let mut defined = FxHashMap::default();
    let redefinition = |(op, name): (Op, StringAttr)| {
        // The first op of a name keeps it, and each later one is blamed.
        let first = *defined.entry(name.clone()).or_insert(op);
        (first != op).then(|| {
            let fault = Diagnostic::new(format!("redefines the symbol {}", abridged(&Attr::String(name))));
            (op, fault.note(ir.location(first), "it is first defined here"))
        })
    };
    symbols().filter_map(redefinition).collect()
}

fn property(ir: &Ir, op: Op, name: &str) -> Option<Attr> {
    let Attr::Dictionary(properties) = ir.properties(op)? else { return None };
    properties.get(name).cloned()
}
