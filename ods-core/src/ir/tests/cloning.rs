//! What a mapping says of a body that was copied whole. The model test checks the copies themselves.

use super::*;

#[test]
fn a_mapping_knows_all_inside_a_function_and_nothing_later() {
    let (mut ir, _, top) = module();
    let (function, body) = holder(&mut ir, &FUNCTION, End(top));
    let argument = ir.argument(body, 0);
    let [kept, erased] = [(); 2].map(|()| plain(&mut ir, End(body), &[argument]));
    let mut mapping = Mapping::new();
    mapping.map(argument, ir.argument(top, 0));
    let copy = ir.clone_op(function, End(top), &mut mapping);
    ir.check_invariants();

    let new_body = ir.entry_block(ir.region(copy, 0)).unwrap();
    let new_ops = ops_of(&ir, new_body);
    assert_eq!((mapping.block(body), mapping.value(argument)), (new_body, ir.argument(new_body, 0)));
    assert_eq!([mapping.op(kept), mapping.op(erased)], [Some(new_ops[0]), Some(new_ops[1])]);
    assert_eq!(mapping.value(ir.result(kept, 0)), ir.result(new_ops[0], 0));

    ir.erase(erased);
    let later = plain(&mut ir, End(body), &[]);
    assert_eq!((mapping.op(later), mapping.contains(ir.result(later, 0))), (None, false));
    mapping.map(argument, ir.result(later, 0));
    assert_eq!(mapping.value(argument), ir.result(later, 0));
}

#[test]
fn a_handle_into_an_erased_copy_is_stale_in_the_next() {
    let (mut ir, _, top) = module();
    let (function, body) = holder(&mut ir, &FUNCTION, End(top));
    let inner = plain(&mut ir, End(body), &[]);
    let mut mapping = Mapping::new();
    let copy = ir.clone_op(function, End(top), &mut mapping);
    let first = mapping.op(inner).unwrap();
    ir.erase(copy);
    ir.clone_op(function, End(top), &mut mapping);
    assert!(ir.is_live(mapping.op(inner).unwrap()));
    assert_panics("stale handle", || ir.operands(first));
}
