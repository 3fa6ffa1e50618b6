//! Merges blocks that have the same ops and successors. Where they use different values from outside, the block that
//! stays takes an argument, and each branch passes the value of the block that it went to.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::schema::OpSchema;
use crate::{Attr, Block, DictionaryAttr, Ir, Op, Region, Type, Use, Value};

/// A piece of a block's outline. Twins have equal outlines.
#[derive(PartialEq, Eq, Hash)]
enum Stroke {
    Op(&'static OpSchema, DictionaryAttr, Option<Attr>, [Option<Vec<u32>>; 2]),
    Attr(Option<Attr>),
    Defines(Type),
    /// An operand that is the block's own value of this number.
    Inner(usize),
    Outer(Type),
    Successor(Block),
}

/// Does so once in each region inside `root`. The twins that this makes are left for the next call.
pub(super) fn merge_twin_blocks(ir: &mut Ir, root: Op) {
    let ops = [root].into_iter().chain(ir.descendants(root));
    let regions: Vec<Region> = ops.flat_map(|op| ir.regions(op)).filter(|&it| !ir.has_one_block(it)).collect();
    for region in regions {
        for twins in twins_in(ir, region) {
            merge(ir, &twins);
        }
    }
}

/// The sets of two or more twins, in the order of the region. No branch can go to its entry block.
fn twins_in(ir: &Ir, region: Region) -> Vec<Vec<Block>> {
    let (mut sets, mut places): (Vec<Vec<Block>>, FxHashMap<_, usize>) = Default::default();
    for block in ir.blocks(region).skip(1) {
        let Some(outline) = outline(ir, block) else { continue };
        match places.entry(outline) {
            Entry::Occupied(known) => sets[*known.get()].push(block),
            Entry::Vacant(new) => {
                new.insert(sets.len());
                sets.push(vec![block]);
            }
        }
    }
    sets.retain(|set| set.len() > 1);
    sets
}

/// `None` for a block that holds regions, or whose values other blocks use.
fn outline(ir: &Ir, block: Block) -> Option<Vec<Stroke>> {
    let own = ir.arguments(block).into_iter().chain(ir.ops(block).flat_map(|op| ir.results(op)));
    let numbers: FxHashMap<Value, usize> = own.zip(0..).collect();
    let stays_inside = |&value: &Value| ir.uses(value).all(|it| ir.parent_block(it.op) == Some(block));
    if ir.ops(block).any(|op| ir.region_count(op) > 0) || !numbers.keys().all(stays_inside) {
        return None;
    }
    let mut strokes: Vec<Stroke> = ir.argument_types(block).into_iter().map(Stroke::Defines).collect();
    for op in ir.ops(block) {
        let segments = [ir.operand_segments(op), ir.result_segments(op)].map(|sizes| sizes.map(<[u32]>::to_vec));
        strokes.push(Stroke::Op(ir.schema(op), ir.discardable_attrs(op), ir.properties(op), segments));
        strokes.extend((0..ir.schema(op).attrs.len()).map(|field| Stroke::Attr(ir.attr_field(op, field))));
        let operand = |value| numbers.get(&value).map_or(Stroke::Outer(ir.type_of(value)), |&it| Stroke::Inner(it));
        strokes.extend(ir.operands(op).into_iter().map(operand));
        strokes.extend(ir.result_types(op).into_iter().map(Stroke::Defines));
        strokes.extend(ir.successors(op).into_iter().map(Stroke::Successor));
    }
    Some(strokes)
}

fn merge(ir: &mut Ir, twins: &[Block]) {
    let kept = twins[0];
    let outer: Vec<Vec<(Use, Value)>> = twins.iter().map(|&block| outer_operands(ir, block)).collect();
    // For each operand that differs, the value that each twin has there. Equal columns share an argument.
    let column = |place: usize| outer.iter().map(|operands| operands[place].1).collect::<Vec<Value>>();
    let columns = (0..outer[0].len()).map(|place| (outer[0][place].0, column(place)));
    let differing: Vec<_> = columns.filter(|(_, values)| values.iter().any(|&it| it != values[0])).collect();
    let can_pass = |(twin, &block): (usize, &Block)| {
        ir.block_uses(block).all(|edge| {
            // A branch cannot pass its own result.
            ir.successor_operands(edge.op, edge.index).is_some()
                && differing.iter().all(|(_, values)| ir.defining_op(values[twin]) != Some(edge.op))
        })
    };
    if !differing.is_empty() && !twins.iter().enumerate().all(can_pass) {
        return;
    }
    let (mut arguments, mut passed) = (FxHashMap::default(), Vec::new());
    for (operand, values) in &differing {
        let argument = *arguments.entry(values).or_insert_with(|| {
            passed.push(values);
            ir.add_argument(kept, ir.type_of(values[0]))
        });
        ir.set_operand(operand.op, operand.index, argument);
    }
    for (twin, &block) in twins.iter().enumerate().filter(|_| !passed.is_empty()) {
        for edge in ir.block_uses(block).collect::<Vec<_>>() {
            let mut values = ir.successor_operands(edge.op, edge.index).unwrap_or_default();
            values.extend(passed.iter().map(|column| column[twin]));
            ir.set_successor_operands(edge.op, edge.index, values);
        }
    }
    for &twin in &twins[1..] {
        ir.replace_block_uses(twin, kept);
    }
    ir.erase_blocks(&twins[1..]);
}

fn outer_operands(ir: &Ir, block: Block) -> Vec<(Use, Value)> {
    let operands = |op| ir.operands(op).into_iter().enumerate().map(move |(index, value)| (Use { op, index }, value));
    ir.ops(block).flat_map(operands).filter(|&(_, value)| ir.parent_block(value) != Some(block)).collect()
}
