//! Depth, length and memory.

use super::super::rank::LAST_ORDER;
use super::super::storage::OpSlot;
use super::super::uses::Operand;
use super::*;

#[test]
fn a_binary_op_takes_at_most_104_bytes() {
    let (mut ir, _, body) = module();
    let argument = ir.argument(body, 0);
    let op = plain(&mut ir, End(body), &[argument, argument]);
    let (storage, slot) = ir.read_op(op);
    assert!(slot.rank.is_bare());
    assert!(size_of::<OpSlot>() + storage.operands.items.len() * size_of::<Operand>() <= 104);
}

#[test]
fn erased_storage_is_used_again() {
    let (mut ir, _, body) = module();
    let argument = ir.argument(body, 0);
    let mut sizes = Vec::new();
    for _ in 0..3 {
        let mut ops: Vec<Op> = (0..40).map(|count| plain(&mut ir, End(body), &vec![argument; count])).collect();
        ops.extend([&PLAIN, &FUNCTION].map(|schema| holder(&mut ir, schema, End(body)).0));
        ops.into_iter().for_each(|op| ir.erase(op));
        let it = ir.read_block(body).0;
        let slots = [it.ops.slots.len(), it.values.slots.len(), it.blocks.slots.len(), it.regions.slots.len()];
        sizes.push((slots, it.operands.items.len(), ir.storages.len()));
    }
    assert_eq!(sizes[0], sizes[2]);
}

#[test]
fn order_holds_when_one_gap_takes_every_insertion() {
    let points: [fn(Op, Op) -> InsertionPoint; 4] =
        [|fixed, _| Before(fixed), |fixed, _| After(fixed), |_, last| Before(last), |_, last| After(last)];
    for point in points {
        let (mut ir, _, body) = module();
        let [_, fixed, _] = [(); 3].map(|()| plain(&mut ir, End(body), &[]));
        (0..20_000).fold(fixed, |last, _| plain(&mut ir, point(fixed, last), &[]));
        ir.check_invariants();
    }
}

#[test]
fn order_holds_at_the_ends_of_its_range() {
    for (order, point) in [(LAST_ORDER - 5, End as fn(Block) -> InsertionPoint), (5, Start)] {
        let (mut ir, _, body) = module();
        let op = plain(&mut ir, End(body), &[]);
        ir.write(op).ops[op.0.index()].rank.set_order(order);
        for _ in 0..10 {
            plain(&mut ir, point(body), &[]);
            ir.check_invariants();
        }
    }
}

#[test]
fn deep_nesting_needs_little_stack() {
    const DEPTH: usize = 5_000;
    let work = || {
        for schema in [&PLAIN, &FUNCTION] {
            let (mut ir, _, body) = module();
            let (outer, mut block) = holder(&mut ir, schema, End(body));
            for _ in 1..DEPTH {
                block = holder(&mut ir, schema, End(block)).1;
            }
            let argument = ir.argument(body, 0);
            let user = plain(&mut ir, End(block), &[argument]);
            assert!(Dominance::new().properly_dominates(&ir, argument, user));
            let copy = ir.clone_op(outer, End(body), &mut Mapping::new());
            let (_, elsewhere) = holder(&mut ir, &FUNCTION, End(body));
            let copy = ir.move_op(copy, End(elsewhere));
            let mut count = 0;
            ir.walk_post_order(copy, |_| count += 1);
            assert_eq!((count, ir.descendants(copy).count()), (DEPTH + 1, DEPTH));
            ir.erase(outer);
            assert!(ir.has_one_use(argument));
            ir.check_invariants();
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn long_blocks_are_split_and_joined_anywhere() {
    let (mut ir, _, body) = module();
    let (function, entry) = holder(&mut ir, &FUNCTION, End(body));
    let mut model = vec![(entry, (0..600).map(|_| plain(&mut ir, End(entry), &[])).collect::<Vec<_>>())];
    let mut random = Random(5);
    for _ in 0..150 {
        let at = random.below(model.len());
        let place = random.below(model[at].1.len());
        if model.len() < 2 || at == 0 || random.below(3) == 0 {
            let place = place.max(1);
            let Some(&op) = model[at].1.get(place) else { continue };
            let tail = (ir.split_block(op), model[at].1.split_off(place));
            model.push(tail);
        } else {
            let (block, ops) = model.swap_remove(at);
            let into = random.below(model.len());
            let (target, residents) = &mut model[into];
            let place = random.below(residents.len() + 1);
            ir.inline_block(block, residents.get(place).map_or(End(*target), |&op| Before(op)), []);
            residents.splice(place..place, ops);
        }
        assert!(model.iter().all(|(block, ops)| ops_of(&ir, *block) == *ops));
        ir.check_invariants();
    }
    assert!(ir.read_block(entry).0.labels.is_some());
    ir.clone_op(function, End(body), &mut Mapping::new());
    ir.check_invariants();
}

/// Moving the long part each time would take five billion moves.
#[test]
fn splitting_and_joining_cost_the_shorter_part() {
    let (mut ir, _, body) = module();
    let ops: Vec<Op> = (0..70_000).map(|_| plain(&mut ir, End(body), &[])).collect();
    let tails: Vec<Block> = ops[1..].iter().map(|&op| ir.split_block(op)).collect();
    for (&op, &tail) in ops.iter().zip(&tails).rev() {
        ir.inline_block(tail, After(op), []);
    }
    assert_eq!(ops_of(&ir, body), ops);
}

#[test]
fn the_end_of_a_chain_is_found_once_and_again_after_a_change() {
    let (mut ir, _, body) = module();
    let start = ir.argument(body, 0);
    let mut values = vec![start];
    for at in 0..1000 {
        values.push(plain(&mut ir, End(body), &[values[at]]).first_result());
    }
    let steps = std::cell::Cell::new(0);
    let end = |ir: &Ir, value: Value| {
        let step = |value: Value, ()| {
            steps.set(steps.get() + 1);
            Some((ir.operand(ir.defining_op(value)?, 0), ()))
        };
        ir.end_of_chain((value, ()), step).map(|(end, ())| end)
    };
    assert!(values.iter().all(|&value| end(&ir, value) == Some(start)));
    assert!(steps.get() < 20 * values.len());

    let middle = ir.defining_op(values[500]).unwrap();
    ir.set_operand(middle, 0, values[600]);
    assert_eq!(end(&ir, values[1000]), None);
}

#[test]
fn arguments_are_erased_together() {
    let (mut ir, _, body) = module();
    let added = [(); 4].map(|()| ir.add_argument(body, Type::I1));
    let first = ir.argument(body, 0);
    ir.erase_arguments(&[added[2], first, added[2], added[0]]);
    assert_eq!(ir.arguments(body), [added[1], added[3]]);
    ir.check_invariants();
}

#[test]
fn containment_is_decided_in_a_deep_nest() {
    let (mut ir, _, mut block) = module();
    let mut levels = Vec::new();
    for _ in 0..40 {
        let (beside, inner) = (holder(&mut ir, &PLAIN, End(block)).0, holder(&mut ir, &PLAIN, End(block)));
        levels.push((beside, inner.0));
        block = inner.1;
    }
    for (depth, &(beside, outer)) in levels.iter().enumerate() {
        for (inner_depth, &(_, inner)) in levels.iter().enumerate() {
            assert_eq!((ir.contains(outer, inner), ir.contains(beside, inner)), (depth <= inner_depth, false));
        }
    }
}
