//! Symbols are names in attributes, so the IR keeps no index of them. Whoever looks many up builds a table.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{InsertionPoint, Ir, Op, Walk};
use crate::schema::Traits;
use crate::text::mentions;
use crate::{Attr, Part, StringAttr, SymbolRefAttr, TypeKind};

const NAME: &str = "sym_name";

/// The symbols directly inside one op, by name. It knows only of the changes that are made through it.
#[derive(Clone, Debug)]
pub struct SymbolTable {
    op: Op,
    symbols: FxHashMap<Box<str>, Op>,
    /// Never reused, so that inserting many symbols of one name is linear.
    next_suffix: usize,
}

impl SymbolTable {
    /// Indexes the symbols of `op`. Of several with one name, which the verifier refuses, the first counts.
    #[track_caller]
    pub fn new(ir: &Ir, op: impl Into<Op>) -> Self {
        let op = op.into();
        let mut symbols = FxHashMap::default();
        for (name, symbol) in ir.symbols_in(op) {
            symbols.entry(name.into()).or_insert(symbol);
        }
        Self { op, symbols, next_suffix: 0 }
    }

    /// The op that holds the symbols.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The symbol of this name.
    pub fn get(&self, name: &str) -> Option<Op> {
        self.symbols.get(name).copied()
    }

    /// `name` if no symbol has it, or else the like of `name_0`.
    pub fn unique_name(&mut self, name: &str) -> String {
        let mut unique = name.to_owned();
        while self.symbols.contains_key(unique.as_str()) {
            unique = format!("{name}_{}", self.next_suffix);
            self.next_suffix += 1;
        }
        unique
    }

    /// Adds a symbol, and renames it if its name is taken. References to the old name stay as they are.
    ///
    /// A symbol from elsewhere is moved to the end of the table's block, ahead of any terminator. The handle that
    /// is returned is that of [`Ir::move_op`].
    #[track_caller]
    pub fn insert(&mut self, ir: &mut Ir, symbol: impl Into<Op>) -> Op {
        let mut symbol = symbol.into();
        let Some(name) = ir.symbol_name(symbol) else {
            panic!("cannot insert '{}' as a symbol: it has no `{NAME}`", ir.op_name(symbol));
        };
        if ir.parent_op(symbol) != Some(self.op) {
            let region = ir.region(self.op, 0);
            let block = ir.entry_block(region).unwrap_or_else(|| ir.add_block(region, []));
            let terminator = ir.last_op(block).filter(|&last| ir.schema(last).has(Traits::TERMINATOR));
            symbol = ir.move_op(symbol, terminator.map_or(InsertionPoint::End(block), InsertionPoint::Before));
        }
        // A symbol that is already listed must not be renamed for clashing with itself.
        if self.get(&name) != Some(symbol) {
            let unique = self.unique_name(&name);
            if unique != name {
                ir.set_attr(symbol, NAME, StringAttr::from_escaped(&unique));
            }
            self.symbols.insert(unique.into(), symbol);
        }
        symbol
    }

    /// Erases a symbol, and frees its name.
    #[track_caller]
    pub fn erase(&mut self, ir: &mut Ir, symbol: impl Into<Op>) {
        let symbol = symbol.into();
        let name = ir.symbol_name(symbol).filter(|name| self.get(name) == Some(symbol));
        ir.erase(symbol);
        if let Some(name) = name {
            self.symbols.remove(name.as_str());
        }
    }
}

/// Resolves references, and builds the [`SymbolTable`] of each op when it is first needed.
///
/// It notices that a symbol was erased, moved or renamed. It finds a new one only if that was added through
/// [`table`](Self::table), or after [`invalidate`](Self::invalidate).
#[derive(Clone, Debug, Default)]
pub struct SymbolTables {
    tables: FxHashMap<Op, SymbolTable>,
}

impl SymbolTables {
    /// Indexes nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The table of the symbols directly inside `op`.
    #[track_caller]
    pub fn table(&mut self, ir: &Ir, op: impl Into<Op>) -> &mut SymbolTable {
        let op = op.into();
        ir.read_op(op);
        self.tables.entry(op).or_insert_with(|| SymbolTable::new(ir, op))
    }

    /// Forgets the table of `op`.
    pub fn invalidate(&mut self, op: impl Into<Op>) {
        self.tables.remove(&op.into());
    }

    /// What `reference` names in the nearest symbol table, which is `from` or is around it. An unregistered op
    /// may be a symbol table, so each on the way is tried too.
    #[track_caller]
    pub fn lookup(&mut self, ir: &Ir, from: impl Into<Op>, reference: &SymbolRefAttr) -> Option<Op> {
        ir.resolve(from.into(), reference, |table, name| self.find(ir, table, name))
    }

    /// The global that an op which is declared as a `global_ref` refers to.
    #[track_caller]
    pub fn global(&mut self, ir: &Ir, op: impl Into<Op>) -> Option<Op> {
        let op = op.into();
        let reference = ir.schema(op).idioms.global_ref.as_ref()?;
        let name: SymbolRefAttr = ir.attr_field_value(op, reference.name);
        let is_fit = |&symbol: &Op| {
            let schema = ir.schema(symbol);
            schema.idioms.global.is_some() && (reference.to.is_empty() || reference.to.contains(&schema.name))
        };
        let further = ir.ancestors(op).take_while(|_| reference.outer);
        [op].into_iter().chain(further).find_map(|scope| self.lookup(ir, scope, &name).filter(is_fit))
    }

    fn find(&mut self, ir: &Ir, table: Op, name: &str) -> Option<Op> {
        let symbol = self.table(ir, table).get(name)?;
        if ir.is_live(symbol) && ir.parent_op(symbol) == Some(table) && ir.symbol_str(symbol).as_deref() == Some(name) {
            return Some(symbol);
        }
        // The entry is out of date, and another symbol may have the name now.
        self.invalidate(table);
        self.table(ir, table).get(name)
    }
}

/// A reference to a symbol, somewhere in the attributes or types of an op.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SymbolUse {
    /// The op that refers to the symbol.
    pub op: Op,
    /// The reference, to be resolved from the symbol table around `op`.
    pub reference: SymbolRefAttr,
}

/// # Symbols
impl Ir {
    /// The name of the symbol that the op defines, if it has a `sym_name`.
    #[track_caller]
    pub fn symbol_name(&self, op: impl Into<Op>) -> Option<String> {
        self.symbol_str(op.into()).map(Cow::into_owned)
    }

    #[track_caller]
    fn symbol_str(&self, op: Op) -> Option<Cow<'_, str>> {
        match self.attr_ref(op, NAME)? {
            Attr::String(name) => Some(name.escaped()),
            _ => None,
        }
    }

    #[track_caller]
    fn symbols_in(&self, table: Op) -> impl Iterator<Item = (Cow<'_, str>, Op)> {
        let blocks = self.regions(table).into_iter().take(1).flat_map(|region| self.blocks(region));
        blocks.flat_map(|block| self.ops(block)).filter_map(|op| Some((self.symbol_str(op)?, op)))
    }

    /// The nearest op with [`Traits::SYMBOL_TABLE`] that is `op` or is around it.
    #[track_caller]
    pub fn nearest_symbol_table(&self, op: impl Into<Op>) -> Option<Op> {
        let op = op.into();
        [op].into_iter().chain(self.ancestors(op)).find(|&op| self.schema(op).has(Traits::SYMBOL_TABLE))
    }

    /// Does [`SymbolTables::lookup`] with no index, by searching. For more than a few look-ups, use that.
    #[track_caller]
    pub fn lookup_symbol(&self, from: impl Into<Op>, reference: &SymbolRefAttr) -> Option<Op> {
        self.resolve(from.into(), reference, |table, name| Some(self.symbols_in(table).find(|it| it.0 == name)?.1))
    }

    /// Whether `op` is a symbol that nothing outside `root` can name.
    pub(crate) fn is_hidden_symbol(&self, op: Op, root: Op) -> bool {
        let is_in_table = || self.parent_op(op).is_some_and(|parent| self.schema(parent).has(Traits::SYMBOL_TABLE));
        if !self.schema(op).has(Traits::SYMBOL)
            || self.symbol_str(op).is_none()
            || !self.is_unused(op)
            || !is_in_table()
        {
            return false;
        }
        match self.attr(op, "sym_visibility").as_ref().and_then(|it| it.as_str()) {
            Some("private") => true,
            Some("nested") => self.parent_op(root).is_none(),
            _ => false,
        }
    }

    fn may_be_symbol_table(&self, op: Op) -> bool {
        let schema = self.schema(op);
        schema.has(Traits::SYMBOL_TABLE) || (!schema.registered && self.region_count(op) == 1)
    }

    #[track_caller]
    fn resolve(&self, from: Op, reference: &SymbolRefAttr, mut find: impl FnMut(Op, &str) -> Option<Op>) -> Option<Op> {
        let mut find = |table, name: &str| self.may_be_symbol_table(table).then(|| find(table, name)).flatten();
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        struct ToTable;
        // The climb to the next table is remembered, or each look-up in a deep nest would pay for the whole depth.
        let outer = |&op: &Op| self.parent_op(self.outermost_below(op, ToTable, |it| self.may_be_symbol_table(it)));
        for scope in [from].into_iter().chain(std::iter::successors(outer(&from), outer)) {
            let root = find(scope, reference.root());
            let found = root.and_then(|root| reference.nested().iter().try_fold(root, |table, name| find(table, name)));
            // A true table ends the search. An unregistered op ends it only if it has the symbol.
            if found.is_some() || self.schema(scope).has(Traits::SYMBOL_TABLE) {
                return found;
            }
        }
        None
    }

    /// The references in the attributes of `op` itself and in the types of its results and block arguments, however
    /// deeply they are nested there. In the text of an unregistered type or attribute, each `@name` counts.
    #[track_caller]
    pub fn symbol_references(&self, op: impl Into<Op>) -> Vec<SymbolRefAttr> {
        let (op, mut references) = (op.into(), Vec::new());
        let mut search = |whole: Part<'_>| {
            for part in whole.walk() {
                match part {
                    Part::Attr(Attr::SymbolRef(reference)) => references.push(reference.clone()),
                    // The text cannot be parsed, so whatever looks like a reference must keep its symbol alive.
                    Part::Attr(Attr::Opaque(opaque)) => references.extend(mentions::symbols(opaque.body())),
                    Part::Type(ty) if let TypeKind::Opaque(opaque) = ty.kind() => {
                        references.extend(mentions::symbols(&opaque.body));
                    }
                    _ => {}
                }
            }
        };
        let view = self.view(op);
        let others = view.rare().into_iter().flat_map(|rare| {
            rare.properties.as_deref().into_iter().chain(rare.discardable.iter().map(|(_, attr)| attr))
        });
        for attr in view.inherent().iter().flatten().chain(others) {
            search(Part::Attr(attr));
        }
        let blocks = self.regions(op).into_iter().flat_map(|region| self.blocks(region));
        for ty in self.result_types(op).into_iter().chain(blocks.flat_map(|block| self.argument_types(block))) {
            search(Part::Type(ty));
        }
        references
    }

    /// The references that the ops inside `op` make, in order. Those inside a nested symbol table are left out,
    /// since they name its symbols.
    #[track_caller]
    pub fn symbol_uses(&self, op: impl Into<Op>) -> Vec<SymbolUse> {
        let scope = op.into();
        let mut uses = Vec::new();
        self.walk(scope, |op| {
            if op == scope {
                return Walk::Continue;
            }
            uses.extend(self.symbol_references(op).into_iter().map(|reference| SymbolUse { op, reference }));
            if self.schema(op).has(Traits::SYMBOL_TABLE) { Walk::Skip } else { Walk::Continue }
        });
        uses
    }
}
