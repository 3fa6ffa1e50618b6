//! Describes the doubtful parts of an op as a flat list, which is the same in any IR.
//!
//! One list serves twice: an op reads back if its copy has the same list, and ops with equal lists share one rehearsal.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ledger::{Doubts, Shown};
use crate::schema::OpSchema;
use crate::text::format::is_set;
use crate::{Attr, Block, Ir, Name, Op, Region, Type, Value};

/// The attribute that marks the stand-in for an op which the text shows.
pub(super) const STAND_IN: &str = "ods.stand_in";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Stroke {
    Op(&'static OpSchema),
    Type(Type),
    Field(usize, Attr),
    Discardable(Name, Attr),
    Properties(Attr),
    /// A use of the value with this number, or of one from elsewhere, which only its name can bring back.
    Use(Option<usize>),
    /// A branch to the block at this place in its region.
    Successor(Option<usize>),
    Region,
    /// A block with so many arguments.
    Block(usize),
    /// An op that the text shows.
    Shown,
    End,
}

impl Stroke {
    /// Like `==`, but a resource or a distinct attribute equals the one that is read from its text.
    pub fn reads_as(&self, other: &Stroke) -> bool {
        match (self, other) {
            _ if self == other => true,
            (Stroke::Type(a), Stroke::Type(b)) => a.to_string() == b.to_string(),
            (Stroke::Field(i, a), Stroke::Field(j, b)) => i == j && a.to_string() == b.to_string(),
            (Stroke::Discardable(i, a), Stroke::Discardable(j, b)) => i == j && a.to_string() == b.to_string(),
            _ => false,
        }
    }
}

/// A list of strokes, and the tables that it is made with.
#[derive(Default)]
pub(super) struct Sketch {
    pub strokes: Vec<Stroke>,
    numbers: FxHashMap<Value, usize>,
    /// The regions that the text shows, each with the terminator that it hides.
    shown_regions: FxHashMap<Region, Option<Op>>,
    shown_ops: FxHashSet<Op>,
}

impl Sketch {
    /// Describes `op` anew: what is in doubt, and what its parser may derive that from.
    pub fn draw(&mut self, ir: &Ir, op: Op, doubts: &Doubts, shown: &[Shown]) {
        self.clear();
        for part in shown {
            match *part {
                Shown::Region { region, hidden_terminator, .. } => {
                    self.shown_regions.insert(region, hidden_terminator);
                }
                Shown::Op(inner) => {
                    self.shown_ops.insert(inner);
                }
            }
        }
        self.strokes.push(Stroke::Op(ir.schema(op)));
        for &field in &doubts.fields {
            self.strokes.extend(ir.attr_field(op, field).map(|value| Stroke::Field(field, value)));
        }
        let discardable = ir.discardable_attrs(op);
        for &name in &doubts.discardable {
            self.strokes.extend(discardable.get(&name).map(|value| Stroke::Discardable(name, value.clone())));
        }
        let operands = ir.operands(op);
        self.types(ir, &operands);
        self.types(ir, &ir.results(op));
        if doubts.ops || doubts.values {
            self.number(&operands);
            self.regions(ir, op);
        }
    }

    /// Empties the tables, and keeps one large op from making that slow for all later ones.
    fn clear(&mut self) {
        const USUAL: usize = 16;
        self.strokes.clear();
        self.numbers.clear();
        self.numbers.shrink_to(USUAL);
        self.shown_regions.clear();
        self.shown_regions.shrink_to(USUAL);
        self.shown_ops.clear();
        self.shown_ops.shrink_to(USUAL);
    }

    fn types(&mut self, ir: &Ir, values: &[Value]) {
        self.strokes.extend(values.iter().map(|&value| Stroke::Type(ir.type_of(value))));
        self.strokes.push(Stroke::End);
    }

    fn number(&mut self, values: &[Value]) {
        for &value in values {
            let next = self.numbers.len();
            self.numbers.entry(value).or_insert(next);
        }
    }

    fn define(&mut self, ir: &Ir, values: &[Value]) {
        self.types(ir, values);
        self.number(values);
    }

    fn regions(&mut self, ir: &Ir, op: Op) {
        for region in ir.regions(op) {
            self.strokes.push(Stroke::Region);
            match (self.shown_regions.get(&region), ir.entry_block(region)) {
                (Some(&hidden), Some(entry)) => {
                    let ops = last_shown(ir, entry, hidden).map(|op| (op, true)).into_iter();
                    self.block(ir, entry, ops.chain(hidden.map(|op| (op, false))));
                }
                _ => {
                    for block in ir.blocks(region) {
                        self.block(ir, block, ir.ops(block).map(|op| (op, false)));
                    }
                }
            }
        }
        self.strokes.push(Stroke::End);
    }

    /// Each of `ops` comes with whether it is known to be shown.
    fn block(&mut self, ir: &Ir, block: Block, ops: impl Iterator<Item = (Op, bool)>) {
        self.strokes.push(Stroke::Block(ir.argument_count(block)));
        self.define(ir, &ir.arguments(block));
        for (op, is_shown) in ops {
            if is_shown || self.shown_ops.contains(&op) || ir.attr_ref(op, STAND_IN).is_some() {
                self.strokes.push(Stroke::Shown);
                self.define(ir, &ir.results(op));
            } else {
                self.hidden_op(ir, op);
            }
        }
    }

    fn hidden_op(&mut self, ir: &Ir, op: Op) {
        self.strokes.push(Stroke::Op(ir.schema(op)));
        if !ir.is_bare(op) {
            for field in set_fields(ir, op) {
                self.strokes.extend(ir.attr_field(op, field).map(|value| Stroke::Field(field, value)));
            }
            let discardable = ir.discardable_attrs(op);
            self.strokes.extend(discardable.iter().map(|(name, value)| Stroke::Discardable(name, value.clone())));
            self.strokes.extend(ir.properties(op).map(Stroke::Properties));
        }
        self.strokes.extend(ir.operands(op).iter().map(|value| Stroke::Use(self.numbers.get(value).copied())));
        for index in 0..ir.successor_count(op) {
            let target = ir.successor(op, index);
            let place = ir.parent_region(op).and_then(|region| ir.blocks(region).position(|block| block == target));
            self.strokes.push(Stroke::Successor(place));
        }
        self.define(ir, &ir.results(op));
        if ir.region_count(op) > 0 {
            crate::grow(|| self.regions(ir, op));
        }
    }
}

/// The attribute fields of `op` that hold something other than their defaults.
pub(super) fn set_fields(ir: &Ir, op: Op) -> impl Iterator<Item = usize> {
    let fields = ir.schema(op).attrs.iter().enumerate();
    fields.filter(move |&(index, field)| is_set(field, ir.inherent(op, index))).map(|(index, _)| index)
}

/// The last op in the text of a block, which stands for all of them in a rehearsal.
pub(super) fn last_shown(ir: &Ir, block: Block, hidden_terminator: Option<Op>) -> Option<Op> {
    hidden_terminator.map_or_else(|| ir.last_op(block), |terminator| ir.previous_op(terminator))
}
