use std::sync::Barrier;

use super::*;

fn functions(ir: &mut Ir, body: Block, count: usize) -> Vec<Op> {
    (0..count).map(|_| holder(ir, &FUNCTION, End(body)).0).collect()
}

fn body_of(ir: &Ir, op: Op) -> Block {
    ir.entry_block(ir.region(op, 0)).unwrap()
}

#[test]
fn two_functions_change_at_once_on_two_threads() {
    let (mut ir, _, body) = module();
    let ops = functions(&mut ir, body, 2);
    let both_are_running = Barrier::new(2);
    let made = ir.for_each_isolated(ops.clone(), 2, |ir, function| {
        both_are_running.wait();
        let block = body_of(ir, function);
        let argument = ir.argument(block, 0);
        let (_, nested) = holder(ir, &FUNCTION, End(block));
        let detached = plain(ir, TopLevel, &[]);
        ir.set_attr(function, "done", true);
        (plain(ir, End(block), &[argument]), plain(ir, End(nested), &[]), detached)
    });
    ir.check_invariants();
    for (function, (direct, nested, detached)) in ops.into_iter().zip(made) {
        assert_eq!(ir.operand(direct, 0), ir.argument(body_of(&ir, function), 0));
        assert!(ir.is_ancestor(function, nested));
        assert_eq!((ir.parent_op(detached), ir.attr(function, "done")), (None, Some(true.into())));
    }
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| ir.ops(body).count()).join().unwrap()), 2);
}

#[test]
fn siblings_are_seen_as_they_were() {
    for threads in [0, 1, 3] {
        let (mut ir, module, body) = module();
        let ops = functions(&mut ir, body, 20);
        let seen = ir.for_each_isolated(ops.clone(), threads, |ir, function| {
            ir.set_attr(function, "done", true);
            assert_eq!(ir.parent_op(function), Some(module));
            Vec::from_iter(ir.ops(body).filter(|&op| ir.attr(op, "done").is_some()))
        });
        assert_eq!(seen.concat(), ops);
        assert!(ops.iter().all(|&op| ir.attr(op, "done").is_some()));
    }
}

#[test]
fn what_is_not_lent_cannot_be_touched() {
    let (mut ir, module, body) = module();
    let ops = functions(&mut ir, body, 2);
    let other_body = body_of(&ir, ops[1]);
    ir.for_each_isolated(ops.clone(), 1, |ir, function| {
        assert_panics("cannot change here", || ir.set_attr(module, "a", true));
        assert_panics("cannot change here", || plain(ir, After(function), &[]));
        assert_panics("cannot change here", || ir.erase(function));
        if function == ops[0] {
            assert_panics("another of the ops", || ir.first_op(other_body));
        }
    });
    let not_isolated = plain(&mut ir, End(body), &[]);
    assert_panics("not isolated", || ir.for_each_isolated([ops[0], not_isolated], 1, |_, _| ()));
    assert_panics("twice", || ir.for_each_isolated([ops[0], ops[0]], 1, |_, _| ()));
    assert_panics("an op around it", || ir.for_each_isolated([ops[0], module], 1, |_, _| ()));
    ir.check_invariants();
}

#[test]
fn lending_nests() {
    let (mut ir, root, body) = module();
    let modules: Vec<(Op, Block)> = (0..3).map(|_| holder(&mut ir, &MODULE, End(body))).collect();
    modules.iter().for_each(|&(_, block)| drop(functions(&mut ir, block, 4)));
    let made = ir.for_each_isolated(modules.iter().map(|it| it.0), 2, |ir, module| {
        ir.set_attr(module, "stage", 1);
        ir.for_each_isolated([module], 1, |ir, module| ir.set_attr(module, "again", true));
        ir.for_each_isolated(ops_of(ir, body_of(ir, module)), 2, |ir, function| {
            assert!(ir.ancestors(function).eq([module, root]));
            assert!(ir.attr(module, "stage").is_some() && ir.attr(module, "again").is_some());
            holder(ir, &FUNCTION, End(body_of(ir, function))).1
        })
    });
    ir.check_invariants();
    assert_eq!(made.concat().into_iter().filter(|&block| ir.is_ancestor(root, block)).count(), 12);
}

#[test]
fn lending_nests_a_thousand_deep() {
    fn descend(ir: &mut Ir, op: Op) -> usize {
        1 + ir.for_each_isolated(ops_of(ir, body_of(ir, op)), 2, descend).into_iter().sum::<usize>()
    }
    let work = || {
        let (mut ir, root, body) = module();
        (1..1000).fold(body, |block, _| holder(&mut ir, &MODULE, End(block)).1);
        descend(&mut ir, root)
    };
    assert_eq!(std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap(), 1000);
}

#[test]
fn a_panic_in_a_worker_goes_on_with_the_ir_whole() {
    let (mut ir, _, body) = module();
    let ops = functions(&mut ir, body, 8);
    let fail = |_: &mut Ir, op| assert!(op != ops[3], "the fourth is bad");
    assert_panics("the fourth is bad", || ir.for_each_isolated(ops.clone(), 2, fail));
    ir.check_invariants();
    assert_eq!(ir.for_each_isolated(ops, 2, |ir, op| ir.argument_count(body_of(ir, op))), [1; 8]);
}
