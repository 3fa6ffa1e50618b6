//! Depth, length and memory.

use super::super::storage::OpSlot;
use super::super::uses::Operand;
use super::*;

#[test]
fn a_binary_op_takes_at_most_128_bytes() {
    let (mut ir, _, body) = module();
    let argument = ir.argument(body, 0);
    let op = plain(&mut ir, End(body), &[argument, argument]);
    let (storage, slot) = ir.read_op(op);
    assert!(slot.extra.is_none());
    assert!(size_of::<OpSlot>() + storage.operands.slots.len() * size_of::<Operand>() <= 128);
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
        sizes.push((slots, it.operands.slots.len(), ir.storages.len()));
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
    for (order, point) in [(u64::MAX - 5, End as fn(Block) -> InsertionPoint), (5, Start)] {
        let (mut ir, _, body) = module();
        let op = plain(&mut ir, End(body), &[]);
        ir.write(op).ops[op.0.index].order = order;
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
