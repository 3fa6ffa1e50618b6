use super::*;

fn build(b: &mut Builder<'_>) -> Op {
    let point = b.point();
    plain(b, point, &[])
}

#[test]
fn ops_come_out_in_the_order_in_which_they_are_built() {
    let (mut ir, _, body) = module();
    let old = plain(&mut ir, End(body), &[]);
    let b = &mut Builder::at(&mut ir, Start(body));
    let (first, second) = (build(b), build(b));
    let (fourth, fifth) = b.with_point(After(old), |b| (build(b), build(b)));
    let third = build(b);
    assert_eq!(ops_of(b, body), [first, second, third, old, fourth, fifth]);
}

#[test]
fn points_survive_the_op_that_they_are_before() {
    let (mut ir, _, body) = module();
    let [erased, replaced, moved, last] = [(); 4].map(|()| plain(&mut ir, End(body), &[]));
    let user = plain(&mut ir, End(body), &[replaced.first_result()]);
    let b = &mut Builder::at(&mut ir, Before(erased));
    b.with_point(End(body), |b| b.erase(erased));
    let first = build(b);
    b.replace(replaced, [first.first_result()]);
    b.move_op(moved, End(body));
    let second = build(b);
    assert_eq!(ops_of(b, body), [first, second, last, user, moved]);
    assert_eq!(b.operands(user), [first.first_result()]);
}

#[test]
fn the_location_is_the_builders_or_else_the_callers() {
    let (mut ir, module, _) = module();
    let (region, b) = (ir.region(module, 0), &mut Builder::new(&mut ir));
    let (here, line) = (b.next_location(), line!());
    assert_eq!(here.position().map(|(file, line, _)| (file, line)), Some((file!(), line)));
    let argument = b.with_location(here.clone(), |b| b.build_block(region, [Type::F32], |_, arguments| arguments[0]));
    assert_eq!(b.argument_location(argument), here);
    assert_eq!(b.current_location(), None);
}

#[test]
fn a_mapping_can_be_used_again_to_unroll() {
    let (mut ir, _, body) = module();
    let argument = ir.argument(body, 0);
    let step = plain(&mut ir, End(body), &[argument]);
    let (mut mapping, mut carried) = (Mapping::new(), step.first_result());
    for _ in 0..3 {
        mapping.map(argument, carried);
        let copy = ir.clone_op(step, End(body), &mut mapping);
        assert_eq!((ir.operand(copy, 0), mapping.op(step)), (carried, Some(copy)));
        carried = mapping.value(step.first_result());
    }
}

#[test]
fn an_isolated_body_keeps_its_handles_when_its_op_moves() {
    let (mut ir, _, body) = module();
    let ((_, inner_module), (function, block)) =
        (holder(&mut ir, &MODULE, End(body)), holder(&mut ir, &FUNCTION, End(body)));
    let op = plain(&mut ir, End(block), &[]);
    let moved = ir.move_op(function, End(inner_module));
    assert!(!ir.is_live(function));
    assert_eq!(ir.parent_op(op), Some(moved));
    ir.check_invariants();
}

#[test]
fn walks_keep_their_order_and_can_skip_or_stop() {
    let (mut ir, module, body) = module();
    let (outer, block) = holder(&mut ir, &PLAIN, End(body));
    let (outside, own) = (ir.argument(body, 0), ir.argument(block, 0));
    let (inner, last) = (plain(&mut ir, End(block), &[own, outside, outside]), plain(&mut ir, End(body), &[]));
    let pre_order = |at_outer: Walk| {
        let mut seen = Vec::new();
        let finished = ir.walk(module, |op| {
            seen.push(op);
            if op == outer { at_outer } else { Walk::Continue }
        });
        (finished, seen)
    };
    assert_eq!(pre_order(Walk::Continue), (true, vec![module, outer, inner, last]));
    assert_eq!(pre_order(Walk::Skip), (true, vec![module, outer, last]));
    assert_eq!(pre_order(Walk::Stop), (false, vec![module, outer]));
    assert!(ir.descendants(block).eq([inner]));
    assert_eq!(ir.captured_values(ir.region(outer, 0)), [outside]);

    let mut seen = Vec::new();
    ir.walk_mut(module, |ir, op| {
        seen.push(op);
        if op == outer {
            ir.erase(last);
        }
    });
    assert_eq!(seen, [inner, outer, module]);
}

#[test]
fn side_tables_notice_a_reused_slot() {
    let (mut ir, _, body) = module();
    let (old, mut table) = (plain(&mut ir, End(body), &[]), OpMap::new());
    table.insert(old, "old");
    ir.erase(old);
    let new = plain(&mut ir, End(body), &[]);
    assert_eq!((new.0.index(), table.get(new)), (old.0.index(), None));
    assert_eq!(*table.get_or_insert_with(new, || "new"), "new");
    assert_eq!((table.remove(old), table.remove(new)), (None, Some("new")));
}

#[test]
fn changes_are_logged_for_a_driver() {
    let (mut ir, _, body) = module();
    let argument = ir.argument(body, 0);
    let old = plain(&mut ir, End(body), &[argument]);
    let user = plain(&mut ir, End(body), &[old.first_result()]);
    ir.swap_change_log(Some(Vec::new()));
    let new = plain(&mut ir, Before(old), &[]);
    ir.replace(old, [new.first_result()]);
    let expected = [
        Change::Inserted(new),
        Change::LostUse(old.first_result()),
        Change::Modified(user),
        Change::LostUse(argument),
        Change::Erased(old),
    ];
    assert_eq!(ir.change_log().unwrap()[..], expected);
}
