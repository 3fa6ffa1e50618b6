//! Keeps account of what an op's short form has written, to find what it may have left out.
//!
//! The printer cannot know what a piece of hand-written text means. It does see each dictionary, attribute, value and
//! region that passes through it, and for nearly all ops those are all that the op has. What is left over is in
//! [`Doubts`], and a [rehearsal](super::rehearsal) settles whether the parser brings it back.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::OpPrinter;
use crate::schema::{OpSyntax, Presence};
use crate::text::format::is_set;
use crate::{Attr, DictionaryAttr, Ir, Name, Op, Region, Value};

/// A set of small indices. It never holds a large one, which costs a rehearsal and loses nothing.
#[derive(Clone, Copy, Default)]
struct Indices(u64);

impl Indices {
    const LIMIT: usize = u64::BITS as usize;

    #[inline]
    fn insert(&mut self, index: usize) {
        if index < Self::LIMIT {
            self.0 |= 1 << index;
        }
    }

    #[inline]
    fn contains(self, index: usize) -> bool {
        index < Self::LIMIT && self.0 >> index & 1 == 1
    }
}

/// What the syntax of one op has written so far. The default belongs to no op, and records nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    op: Option<Op>,
    fields: Indices,
    /// The fields that the syntax says it shows in a way of its own.
    claimed: Indices,
    discardable: Indices,
    records_values: bool,
    /// Where its entries start in the lists of the [`Ledger`].
    first_shown: usize,
    first_value: usize,
}

/// A part of an op's regions that its syntax has written.
#[derive(Clone, Copy)]
pub(super) enum Shown {
    Region { region: Region, has_arguments: bool, hidden_terminator: Option<Op> },
    Op(Op),
}

/// The accounts of the op that is being printed, and of those around it.
#[derive(Default)]
pub(super) struct Ledger {
    pub account: Account,
    shown: Vec<Shown>,
    values: Vec<Value>,
}

/// What an op has that was not seen in its text.
#[derive(Default)]
pub(super) struct Doubts {
    pub fields: SmallVec<[usize; 4]>,
    pub discardable: SmallVec<[Name; 2]>,
    /// Whether an operand or a block argument was not named.
    pub values: bool,
    /// Whether its regions hold ops that were not written.
    pub ops: bool,
}

impl Doubts {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.discardable.is_empty() && !self.values && !self.ops
    }
}

impl Ledger {
    /// Starts the account of `op`, and returns the one to give to [`close`](Self::close).
    #[inline]
    pub fn open(&mut self, op: Op, records_values: bool) -> Account {
        let (first_shown, first_value) = (self.shown.len(), self.values.len());
        let account = Account { op: Some(op), records_values, first_shown, first_value, ..Account::default() };
        std::mem::replace(&mut self.account, account)
    }

    #[inline]
    pub fn close(&mut self, outer: Account) {
        self.shown.truncate(self.account.first_shown);
        self.values.truncate(self.account.first_value);
        self.account = outer;
    }

    #[inline]
    pub fn note_value(&mut self, value: Value) {
        if self.account.records_values {
            self.values.push(value);
        }
    }

    #[inline]
    pub fn note_shown(&mut self, part: Shown) {
        if self.account.op.is_some() {
            self.shown.push(part);
        }
    }

    /// The parts of its regions that the current op has written.
    pub fn shown(&self) -> &[Shown] {
        &self.shown[self.account.first_shown..]
    }

    /// Records that a dictionary of the attributes of `op` has an entry of this name.
    pub fn note_entry(&mut self, ir: &Ir, op: Op, name: &str) {
        if self.account.op == Some(op) {
            match (ir.schema(op).attr_index(name), ir.discardable_attrs(op).position(name)) {
                (Some(field), None) => self.account.fields.insert(field),
                (None, Some(index)) => self.account.discardable.insert(index),
                _ => {}
            }
        }
    }

    /// Records that the syntax of `op` leaves this field out of its dictionary on purpose.
    pub fn note_claim(&mut self, op: Op, field: usize) {
        if self.account.op == Some(op) {
            self.account.claimed.insert(field);
        }
    }

    /// Records that `attr` was written, if just one attribute of the current op has that value.
    fn note_attr(&mut self, ir: &Ir, attr: &Attr) {
        let Some(op) = self.account.op else { return };
        let discardable = ir.discardable_attrs(op);
        let mut fields = (0..ir.schema(op).attrs.len()).filter(|&field| ir.inherent(op, field) == Some(attr));
        let mut others = (0..discardable.len().min(Indices::LIMIT)).filter(|&at| discardable.entries()[at].1 == *attr);
        match (fields.next(), fields.next(), others.next(), others.next()) {
            (Some(field), None, None, _) => self.account.fields.insert(field),
            (None, _, Some(index), None) => self.account.discardable.insert(index),
            _ => {}
        }
    }

    /// Records that the attributes of each argument, or of each result, were written.
    pub fn note_attrs_of_each(&mut self, ir: &Ir, written: &[DictionaryAttr]) {
        let Some(op) = self.account.op else { return };
        let is_same = |(item, dictionary): (&Attr, _)| matches!(item, Attr::Dictionary(it) if it == dictionary);
        for field in 0..ir.schema(op).attrs.len() {
            if let Some(Attr::Array(items)) = ir.inherent(op, field)
                && items.len() == written.len()
                && items.iter().zip(written).all(is_same)
            {
                self.account.fields.insert(field);
            }
        }
    }

    /// What the text of `op`, whose account is open, has not shown.
    #[inline]
    pub fn doubts(&self, ir: &Ir, op: Op) -> Doubts {
        let mut doubts = Doubts::default();
        if !ir.is_bare(op) {
            doubts.fields.extend((0..ir.schema(op).attrs.len()).filter(|&field| self.doubts_field(ir, op, field)));
            for (index, (name, value)) in ir.discardable_attrs(op).iter().enumerate() {
                if !self.account.discardable.contains(index) && ir.implied_attrs(op).get(&name) != Some(value) {
                    doubts.discardable.push(name);
                }
            }
        }
        doubts.values = self.account.records_values && !self.has_named_values(ir, op);
        doubts.ops = ir.region_count(op) > 0 && !self.has_shown_regions(ir, op);
        doubts
    }

    #[inline]
    fn doubts_field(&self, ir: &Ir, op: Op, index: usize) -> bool {
        if self.account.fields.contains(index) {
            return false;
        }
        let schema = ir.schema(op);
        let is_claimed = || {
            self.account.claimed.contains(index)
                || matches!(schema.syntax, OpSyntax::Format(format) if format.named_attrs.contains(&index))
        };
        // No parser can build the op without a required field, so there the syntax is taken at its word.
        let field = &schema.attrs[index];
        !(matches!(field.presence, Presence::Required) && is_claimed()) && is_set(field, ir.inherent(op, index))
    }

    fn has_named_values(&self, ir: &Ir, op: Op) -> bool {
        const FEW: usize = 32;
        let named = &self.values[self.account.first_value..];
        let index: Option<FxHashSet<Value>> = (named.len() > FEW).then(|| named.iter().copied().collect());
        let is_named = |value: &Value| index.as_ref().map_or_else(|| named.contains(value), |it| it.contains(value));
        ir.operands(op).iter().all(is_named)
            && self.shown().iter().all(|part| match *part {
                Shown::Region { region, has_arguments: false, .. } => {
                    ir.entry_block(region).is_none_or(|entry| ir.arguments(entry).iter().all(is_named))
                }
                _ => true,
            })
    }

    fn has_shown_regions(&self, ir: &Ir, op: Op) -> bool {
        let is_whole = |part: &&Shown| match **part {
            Shown::Region { region, hidden_terminator, .. } => {
                ir.parent_op(region) == Some(op)
                    && ir.entry_block(region).is_some()
                    && hidden_terminator.is_none_or(|terminator| is_implicit(ir, op, terminator))
            }
            Shown::Op(_) => false,
        };
        let filled = (0..ir.region_count(op)).filter(|&index| ir.entry_block(ir.region(op, index)).is_some());
        self.shown().iter().filter(is_whole).count() == filled.count()
    }
}

/// Whether `terminator` is just what the parser of `owner` adds to a block that has none.
fn is_implicit(ir: &Ir, owner: Op, terminator: Op) -> bool {
    let values = ir.operand_count(terminator) + ir.result_count(terminator);
    ir.schema(owner).implicit_terminator == Some(ir.schema(terminator))
        && ir.is_bare(terminator)
        && values + ir.region_count(terminator) + ir.successor_count(terminator) == 0
}

impl OpPrinter<'_> {
    /// Writes an attribute.
    pub fn attr(&mut self, attr: &Attr) {
        self.ledger.note_attr(self.ir, attr);
        self.printer.attr(attr);
    }

    /// Writes an attribute without the `: type` after it.
    pub fn attr_without_type(&mut self, attr: &Attr) {
        // The type of a number may be lost so. That of elements stands nearby, and they are too large to rehearse.
        if attr.ty().is_some_and(|ty| ty.is_shaped()) {
            self.ledger.note_attr(self.ir, attr);
        }
        self.printer.attr_without_type(attr);
    }

    /// Records that a format has written an attribute of `op` by its name.
    pub(crate) fn note_entry(&mut self, op: Op, name: &str) {
        self.ledger.note_entry(self.ir, op, name);
    }

    /// Records that a format has written a field of the current op.
    #[inline]
    pub(crate) fn note_field(&mut self, field: usize) {
        if self.ledger.account.op == Some(self.current) {
            self.ledger.account.fields.insert(field);
        }
    }
}
