//! The pools of attributes and extras, against a plain model.

use super::*;
use crate::schema::AttrField;

/// More than the count in a slot can hold.
const FIELDS: usize = 300;

#[test]
fn attributes_survive_growth_erasure_cloning_and_lending() {
    let attrs: &[AttrField] = (0..FIELDS).map(|_| AttrField::EMPTY).collect::<Vec<_>>().leak();
    let schema = Box::leak(Box::new(OpSchema { name: "t.wide", attrs, traits: Traits::ISOLATED, ..OpSchema::EMPTY }));
    let ((mut ir, _, body), mut random) = (module(), Random(7));
    let mut model: Vec<(Op, Vec<Option<Attr>>)> = Vec::new();
    for step in 0..3000 {
        let place = random.below(model.len() + 1);
        let most = [2, 12, FIELDS][random.below(3)];
        let (field, attr) = (random.below(most), (random.below(4) > 0).then(|| Attr::from(format!("{step:30}"))));
        let Some((op, attrs)) = model.get_mut(place) else {
            model.push((ir.create(schema, End(body), Location::default(), OpParts::default()), vec![None; FIELDS]));
            continue;
        };
        match random.below(8) {
            0 | 1 => ir.erase(model.swap_remove(place).0),
            2 => _ = ir.add_region(*op),
            3 => {
                let copy = (ir.clone_op(*op, End(body), &mut Mapping::new()), attrs.clone());
                model.push(copy);
            }
            4 => {
                ir.for_each_isolated([*op], 1, |ir, op| ir.set_inherent(op, field, attr.clone()));
                attrs[field] = attr;
            }
            _ => {
                ir.set_inherent(*op, field, attr.clone());
                attrs[field] = attr;
            }
        }
        for (op, attrs) in &model {
            assert!(attrs.iter().enumerate().all(|(field, attr)| ir.inherent(*op, field) == attr.as_ref()));
        }
    }
    ir.check_invariants();
}

#[test]
fn an_op_whose_empty_block_is_still_in_use_is_not_erased() {
    let (mut ir, _, body) = module();
    let (op, block) = holder(&mut ir, &PLAIN, End(body));
    let argument = ir.argument(block, 0);
    let user = plain(&mut ir, End(body), &[argument]);
    assert_panics("argument 0 of a block is still used", || ir.erase(op));
    ir.erase(user);
    let user = branch(&mut ir, body, &[block]);
    assert_panics("a block is still used", || ir.erase(op));
    ir.erase(user);
    ir.erase(op);
    assert!(!ir.is_live(block) && !ir.is_live(argument));
    ir.check_invariants();
}

#[test]
fn only_a_large_module_is_shared_among_threads() {
    let (mut ir, module, body) = module();
    ir.set_threads(3);
    let add_functions = |ir: &mut Ir, count| {
        for _ in 0..count {
            let block = holder(ir, &FUNCTION, End(body)).1;
            (0..99).for_each(|_| _ = plain(ir, End(block), &[]));
        }
    };
    add_functions(&mut ir, 30);
    assert_eq!(ir.shares(module), None);
    add_functions(&mut ir, 120);
    let shares = ir.shares(module).unwrap();
    assert_eq!((shares.concat(), shares.iter().map(Vec::len).collect()), (ops_of(&ir, body), vec![50; 3]));
    ir.set_threads(1);
    assert_eq!(ir.shares(module), None);
}
