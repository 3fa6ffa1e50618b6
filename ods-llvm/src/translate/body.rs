//! The blocks of a function. Their arguments become `phi` nodes.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Write;

use ods_core::prelude::*;
use ods_core::{BlockMap, ValueMap};

use super::Writer;
use super::calls::result_type;
use super::locations::{Place, PlaceKey};
use super::metadata::Node;
use super::text::listed;
use crate::llvm::*;

pub(super) struct Body<'a> {
    pub w: &'a Writer<'a>,
    pub ir: &'a Ir,
    pub function: FuncOp,
    pub subprogram: Option<Node>,
    pub places: RefCell<HashMap<PlaceKey, Option<Place>>>,
    /// The name of each value, or the text of a constant.
    values: ValueMap<String>,
    labels: BlockMap<String>,
    /// For each block with arguments: the label that control comes from and the values that it brings, edge by edge.
    incoming: BlockMap<Vec<(String, Values)>>,
    /// The labels of the extra blocks that some edges go through, by their terminator and their index in it.
    detours: HashMap<(Op, usize), String>,
}

/// A block whose address may be taken has a name, as LLVM forgets the numbers at the end of a function.
fn tag_label(ir: &Ir, block: Block) -> Option<String> {
    ir.ops(block).find_map(|op| ir.cast::<BlockTagOp>(op)).map(|op| format!("tag{}", op.tag(ir).id))
}

impl Writer<'_> {
    pub(super) fn block_address(&self, address: &BlockAddressAttr) -> String {
        let ir = self.ir;
        let mut ops = self.symbols.get(&address.function).into_iter().flat_map(|function| ir.descendants(function));
        let tag = ops.find(|&op| ir.cast::<BlockTagOp>(op).is_some_and(|op| op.tag(ir) == address.tag));
        let block = tag.and_then(|op| ir.parent_block(op)).filter(|&block| ir.previous_block(block).is_some());
        match block.and_then(|block| tag_label(ir, block)) {
            Some(label) => format!("blockaddress({}, %{label})", self.address(&address.function)),
            None => self.fault("should name a block that has that tag, and is not the first of its function"),
        }
    }
}

impl<'a> Body<'a> {
    pub fn new(w: &'a Writer<'a>, function: FuncOp, subprogram: Option<Node>) -> Self {
        let mut body = Self {
            w,
            ir: w.ir,
            function,
            subprogram,
            places: RefCell::default(),
            values: ValueMap::new(),
            labels: BlockMap::new(),
            incoming: BlockMap::new(),
            detours: HashMap::new(),
        };
        body.name_all();
        for block in w.ir.blocks(function.body(w.ir)) {
            body.note_edges(block);
        }
        w.current.set(function.into());
        body
    }

    /// Numbers the blocks and the values in the order of the text, as LLVM demands.
    fn name_all(&mut self) {
        let (w, ir) = (self.w, self.ir);
        let mut numbers = 0_usize..;
        let mut next = || numbers.next().unwrap_or_default();
        for block in ir.blocks(self.function.body(ir)) {
            let is_entry = ir.previous_block(block).is_none();
            if !is_entry {
                self.labels.insert(block, tag_label(ir, block).unwrap_or_else(|| next().to_string()));
            }
            for argument in ir.arguments(block) {
                // A block that nothing leads to has no values for a `phi`.
                let is_given = is_entry || ir.has_predecessors(block);
                self.values.insert(argument, if is_given { format!("%{}", next()) } else { "poison".into() });
            }
            if is_entry {
                self.labels.insert(block, next().to_string());
            }
            for op in ir.ops(block) {
                w.current.set(op);
                let constant = w.constant_of(op);
                for result in ir.results(op) {
                    let text = match &constant {
                        Some(constant) => w.constant_text(constant, ir.type_of(result)),
                        None if result_type(ir, op).is::<VoidType>() => continue,
                        None => format!("%{}", next()),
                    };
                    self.values.insert(result, text);
                }
            }
        }
    }

    /// A `phi` has one value for each block before it. So a second edge that brings other values takes a detour.
    fn note_edges(&mut self, block: Block) {
        let ir = self.ir;
        let Some(end) = ir.last_op(block) else { return };
        let mut first_values = HashMap::new();
        for (index, target) in ir.successors(end).into_iter().enumerate() {
            let Some(mut values) = ir.successor_operands(end, index).filter(|values| !values.is_empty()) else {
                continue;
            };
            let first: &Values = first_values.entry(target).or_insert_with(|| values.clone());
            let mut from = self.labels[block].clone();
            if ir.is::<IndirectBrOp>(end) {
                // It goes by the address of the block, so it cannot tell such edges apart.
                values = first.clone();
            } else if *first != values {
                from = format!("edge{}", self.detours.len());
                self.detours.insert((end, index), from.clone());
            }
            self.incoming.get_or_insert_with(target, Vec::new).push((from, values));
        }
    }

    pub fn value(&self, value: Value) -> &str {
        match self.values.get(value) {
            Some(text) => {
                if self.w.may_repeat(text) {
                    text
                } else {
                    ""
                }
            }
            None => self.w.fault("uses the result of an instruction that has none in LLVM"),
        }
    }

    /// `i32 %1`
    pub fn typed(&self, value: Value) -> String {
        format!("{} {}", self.w.type_of(value), self.value(value))
    }

    pub fn all_typed(&self, values: Values) -> String {
        listed(values.into_iter().map(|value| self.typed(value)))
    }

    /// `label %2`, for each successor of `terminator`.
    pub fn targets(&self, terminator: Op) -> Vec<String> {
        let label = |(index, block)| self.detours.get(&(terminator, index)).unwrap_or_else(|| &self.labels[block]);
        self.ir.successors(terminator).into_iter().enumerate().map(|edge| format!("label %{}", label(edge))).collect()
    }

    pub fn write(&self, out: &mut String) {
        let ir = self.ir;
        for block in ir.blocks(self.function.body(ir)) {
            if ir.previous_block(block).is_some() {
                _ = writeln!(out, "\n{}:", self.labels[block]);
            }
            self.write_phis(block, out);
            for op in ir.ops(block) {
                self.w.current.set(op);
                self.write_op(op, out);
            }
        }
    }

    fn write_phis(&self, block: Block, out: &mut String) {
        let Some(edges) = self.incoming.get(block) else { return };
        for (place, argument) in self.ir.arguments(block).into_iter().enumerate() {
            let choices = edges.iter().map(|(from, values)| format!("[ {}, %{from} ]", self.value(values[place])));
            _ = writeln!(out, "  {} = phi {} {}", self.value(argument), self.w.type_of(argument), listed(choices));
        }
    }

    fn write_op(&self, op: Op, out: &mut String) {
        let ir = self.ir;
        let name = ir.results(op).first().and_then(|&result| self.values.get(result));
        let is_constant = name.is_some_and(|name| !name.starts_with('%'));
        if is_constant || ir.is::<BlockTagOp>(op) {
            return;
        } else if let Some(record) = self.debug_record(op) {
            return out.push_str(&record);
        }
        out.push_str("  ");
        if let Some(name) = name {
            _ = write!(out, "{name} = ");
        }
        out.push_str(&self.instruction(op));
        for (kind, node) in self.location_of(op).map(|node| ("dbg", node)).into_iter().chain(self.hints(op)) {
            _ = write!(out, ", !{kind} {node}");
        }
        out.push('\n');
        for (index, target) in ir.successors(op).into_iter().enumerate() {
            if let Some(label) = self.detours.get(&(op, index)) {
                _ = writeln!(out, "\n{label}:\n  br label %{}", self.labels[target]);
            }
        }
    }
}
