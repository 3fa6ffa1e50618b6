//! Values and unfinished expressions, as immutable nodes.
//!
//! Concrete values are interned, so equal ones have equal ids: that is how two uses of `Class<1>`
//! find the same record. Each node also summarizes the variables below it, which lets substitution
//! skip whatever it cannot change.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Base, Op, Rec, Store, Sym, Type};
use crate::error::Fallible;
use crate::limits::{check_depth, check_size, check_width};
use crate::loc::Loc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Val(u32);

impl Val {
    pub const UNSET: Self = Self(0);

    pub fn bit(set: bool) -> Self {
        Self(1 + u32::from(set))
    }
}

pub(crate) type Vals = SmallVec<[Val; 8]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Unset,
    Bit(bool),
    Int(i64),
    String {
        text: Sym,
        is_code: bool,
    },
    Def(Rec),
    /// The items are the bits, lowest first.
    Bits,
    List,
    /// The items are the arguments and then the operator. A missing name is `?`.
    Dag {
        operator_name: Val,
        names: Val,
    },
    Variable(Sym),
    /// The name of an anonymous record, which changes if a loop or a multiclass repeats the record.
    AnonymousName(Sym),
    /// The items are the operands.
    Op(Op, Loc),
}

/// Stands for any anonymous name in a set of variables.
const ANONYMOUS_NAME_BIT: u64 = 1 << 63;

pub(crate) struct Node {
    pub kind: Kind,
    pub ty: Type,
    /// A superset of the variables in the value, by [`Sym::variable_bit`].
    pub variables: u64,
    /// The value holds something to decide when its record is complete.
    pub awaits_completion: bool,
    pub is_concrete: bool,
    first_item: u32,
    item_count: u32,
    size: u32,
    depth: u16,
}

impl Node {
    fn leaf(kind: Kind, ty: Type) -> Self {
        let (variables, awaits_completion, is_concrete) = match kind {
            Kind::Variable(name) => (name.variable_bit(), false, false),
            Kind::AnonymousName(_) => (ANONYMOUS_NAME_BIT, true, false),
            Kind::Op(op, _) => (0, op.looks_up_records(), false),
            _ => (0, false, true),
        };
        Self { kind, ty, variables, awaits_completion, is_concrete, first_item: 0, item_count: 0, size: 1, depth: 0 }
    }
}

pub(super) struct Values {
    nodes: Vec<Node>,
    items: Vec<Val>,
    /// Each concrete value, with half of its hash.
    interned: HashTable<(Val, u32)>,
}

impl Default for Values {
    fn default() -> Self {
        let bit = |set| Node::leaf(Kind::Bit(set), Type::BIT);
        let nodes = vec![Node::leaf(Kind::Unset, Type::UNSET), bit(false), bit(true)];
        Self { nodes, items: Vec::new(), interned: HashTable::new() }
    }
}

fn widen_hash(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

impl Store {
    #[inline]
    pub fn node(&self, value: Val) -> &Node {
        &self.values.nodes[value.0 as usize]
    }

    #[inline]
    pub fn kind(&self, value: Val) -> Kind {
        self.node(value).kind
    }

    #[inline]
    pub fn type_of(&self, value: Val) -> Type {
        self.node(value).ty
    }

    #[inline]
    pub fn items(&self, value: Val) -> &[Val] {
        let node = self.node(value);
        &self.values.items[node.first_item as usize..][..node.item_count as usize]
    }

    /// Makes any node but `?` and a bit, which are constants of [`Val`].
    pub fn make(&mut self, kind: Kind, ty: Type, items: &[Val]) -> Fallible<Val> {
        self.budget.work(1 + items.len() / 4)?;
        let mut node = Node::leaf(kind, ty);
        let mut size = match kind {
            Kind::String { text, .. } => self.text(text).len().max(1),
            _ => 1,
        };
        for &item in items {
            let item = self.node(item);
            node.variables |= item.variables;
            node.awaits_completion |= item.awaits_completion;
            node.is_concrete &= item.is_concrete;
            node.depth = node.depth.max(item.depth + 1);
            size = size.saturating_add(item.size as usize);
        }
        check_depth(node.depth.into())?;
        check_size(size)?;
        let value = Val(self.values.nodes.len() as u32);
        if node.is_concrete {
            let hash = FxBuildHasher.hash_one((kind, ty, items)) as u32;
            let same = |&(old, old_hash): &(Val, u32)| {
                old_hash == hash && self.kind(old) == kind && self.type_of(old) == ty && self.items(old) == items
            };
            if let Some(&(old, _)) = self.values.interned.find(widen_hash(hash), same) {
                return Ok(old);
            }
            self.values.interned.insert_unique(widen_hash(hash), (value, hash), |entry| widen_hash(entry.1));
        }
        self.budget.allocate(size_of::<(Node, Val, u32)>() + size_of_val(items))?;
        node.first_item = self.values.items.len() as u32;
        node.item_count = items.len() as u32;
        node.size = size as u32;
        self.values.items.extend_from_slice(items);
        self.values.nodes.push(node);
        Ok(value)
    }

    pub fn int(&mut self, number: i64) -> Fallible<Val> {
        self.make(Kind::Int(number), Type::INT, &[])
    }

    pub fn string(&mut self, text: &str, is_code: bool) -> Fallible<Val> {
        let text = self.intern(text)?;
        self.string_of(text, is_code)
    }

    pub fn string_of(&mut self, text: Sym, is_code: bool) -> Fallible<Val> {
        self.make(Kind::String { text, is_code }, Type::STRING, &[])
    }

    pub fn variable(&mut self, name: Sym, ty: Type) -> Fallible<Val> {
        self.make(Kind::Variable(name), ty, &[])
    }

    pub fn bits(&mut self, bits: &[Val]) -> Fallible<Val> {
        self.make(Kind::Bits, Type::of(Base::Bits(check_width(bits.len())?)), bits)
    }

    pub fn list(&mut self, element: Type, items: &[Val]) -> Fallible<Val> {
        self.make(Kind::List, element.list(), items)
    }

    pub fn dag(&mut self, dag: DagParts) -> Fallible<Val> {
        let DagParts { operator, operator_name, mut args, names } = dag;
        let names = self.list(Type::STRING, &names)?;
        args.push(operator);
        self.make(Kind::Dag { operator_name, names }, Type::DAG, &args)
    }

    pub fn as_symbol(&self, value: Val) -> Option<Sym> {
        match self.kind(value) {
            Kind::String { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn as_text(&self, value: Val) -> Option<&str> {
        self.as_symbol(value).map(|text| self.text(text))
    }

    pub fn is_code(&self, value: Val) -> bool {
        matches!(self.kind(value), Kind::String { is_code: true, .. })
    }

    pub fn as_list(&self, value: Val) -> Option<&[Val]> {
        matches!(self.kind(value), Kind::List).then(|| self.items(value))
    }

    /// The number that an `int`, a `bit`, or `bits` that are all known stand for.
    pub fn as_int(&self, value: Val) -> Option<i64> {
        match self.kind(value) {
            Kind::Int(number) => Some(number),
            Kind::Bit(set) => Some(set.into()),
            Kind::Bits => self
                .items(value)
                .iter()
                .rev()
                .try_fold(0_u64, |high, &bit| match self.kind(bit) {
                    Kind::Bit(set) => Some(high.checked_mul(2)? | u64::from(set)),
                    _ => None,
                })
                .map(|number| number as i64),
            _ => None,
        }
    }

    pub fn as_dag(&self, value: Val) -> Option<DagParts> {
        let Kind::Dag { operator_name, names } = self.kind(value) else {
            return None;
        };
        let (&operator, args) = self.items(value).split_last()?;
        Some(DagParts { operator, operator_name, args: args.into(), names: self.items(names).into() })
    }
}

/// A dag, taken apart to be changed.
pub(crate) struct DagParts {
    pub operator: Val,
    pub operator_name: Val,
    pub args: Vals,
    pub names: Vals,
}
