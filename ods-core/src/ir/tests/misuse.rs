use std::sync::Mutex;

use super::*;

#[test]
fn stale_handles_are_caught_after_their_slots_are_reused() {
    let (mut ir, _, body) = module();
    let (outer, block) = holder(&mut ir, &PLAIN, End(body));
    let op = plain(&mut ir, End(block), &[]);
    let (region, result, argument) = (ir.region(outer, 0), ir.result(op, 0), ir.argument(block, 0));
    ir.erase(outer);
    let (_, new_block) = holder(&mut ir, &PLAIN, End(body));
    let new_op = plain(&mut ir, End(new_block), &[]);
    assert_eq!((new_op.0.index(), new_block.0.index()), (op.0.index(), block.0.index()));

    assert_panics("stale handle: Op", || ir.op_name(op));
    assert_panics("stale handle: Value", || ir.type_of(result));
    assert_panics("stale handle: Value", || plain(&mut ir, End(body), &[argument]));
    assert_panics("stale handle: Block", || plain(&mut ir, End(block), &[]));
    assert_panics("stale handle: Region", || ir.entry_block(region));
    assert_eq!(ir.ops(body).count(), 1);
    ir.check_invariants();
}

#[test]
fn handles_of_an_identical_ir_are_caught() {
    let ((mut ir, _, body), (mut other, _, other_body)) = (module(), module());
    let (op, other_op) = (plain(&mut ir, End(body), &[]), plain(&mut other, End(other_body), &[]));
    assert_eq!(format!("{op:?}"), format!("{other_op:?}"));
    assert!(!ir.is_live(other_op));
    assert_panics("foreign handle: Op", || ir.erase(other_op));
    assert_panics("foreign handle: Block", || ir.first_op(other_body));
    assert_panics("foreign handle: Value", || ir.replace_all_uses(op.first_result(), other_op.first_result()));
    assert_panics("foreign handle: Op", || Ir::new().op_name(op));
}

#[test]
fn what_is_still_used_is_not_erased() {
    let (mut ir, _, body) = module();
    let first = plain(&mut ir, End(body), &[]);
    let (function, block) = holder(&mut ir, &FUNCTION, End(body));
    let second = plain(&mut ir, End(block), &[first.first_result()]);
    let third = plain(&mut ir, End(body), &[second.first_result()]);
    assert_panics("result 0 of 't.plain' is still used as operand 0 of 't.plain'", || ir.erase(first));
    assert_panics("still used", || ir.erase(function));
    assert_panics("with 0 values", || ir.replace(first, []));
    assert_panics("erased with it", || ir.replace(first, [first.first_result()]));
    ir.check_invariants();
    assert_eq!(ops_of(&ir, body), [first, function, third]);
    ir.erase_ops(&[first, function, third]);
    assert_eq!(ops_of(&ir, body), []);
}

#[test]
fn an_index_past_the_end_never_reads_a_neighbour() {
    let (mut ir, _, body) = module();
    let argument = ir.argument(body, 0);
    let op = plain(&mut ir, End(body), &[argument]);
    plain(&mut ir, End(body), &[argument]);
    assert_panics("'t.plain' has no operand 1: it has 1", || ir.operand(op, 1));
    assert_panics("no operands 0..2", || ir.operand_range(op, 0..2));
    assert_panics("no operand 1", || ir.set_operand(op, 1, argument));
    assert_panics("no result 1", || ir.result(op, 1));
    assert_panics("no successor 0", || ir.set_successor(op, 0, body));
}

#[test]
fn panics_point_at_the_caller() {
    static FILES: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let (thread, hook) = (std::thread::current().id(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| match std::thread::current().id() == thread {
        true => FILES.lock().unwrap().push(panic.location().unwrap().file().into()),
        false => hook(panic),
    }));
    let (mut ir, _, body) = module();
    let (used, stale) = (plain(&mut ir, End(body), &[]), plain(&mut ir, End(body), &[]));
    let user = plain(&mut ir, End(body), &[used.first_result()]);
    ir.erase(stale);
    let misuses: [&dyn Fn(&mut Ir); 12] = [
        &|ir| ir.erase(used),
        &|ir| Builder::new(ir).erase(used),
        &|ir| ir.erase(stale),
        &|ir| drop(ir.operands(stale)),
        &|ir| drop(ir.attr(stale, "a")),
        &|ir| ir.set_attr(stale, "a", true),
        &|ir| ir.set_operand(user, 0, stale.first_result()),
        &|ir| ir.replace(used, [stale.first_result()]),
        &|ir| _ = ir.parent_op(stale),
        &|ir| _ = ir.move_op(user, After(stale)),
        &|ir| _ = ir.clone_op(stale, End(body), &mut Mapping::new()),
        &|ir| _ = ir.walk(stale, |_| ()),
    ];
    for misuse in misuses {
        assert!(catch_unwind(AssertUnwindSafe(|| misuse(&mut ir))).is_err());
    }
    let files = std::mem::take(&mut *FILES.lock().unwrap());
    drop(std::panic::take_hook());
    assert_eq!(files, [file!(); 12]);
}
