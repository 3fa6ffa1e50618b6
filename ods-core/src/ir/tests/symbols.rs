use super::*;
use crate::SymbolRefAttr;

fn symbol(ir: &mut Ir, schema: &'static OpSchema, point: InsertionPoint, name: &str) -> (Op, Block) {
    let (op, block) = holder(ir, schema, point);
    ir.set_attr(op, "sym_name", name);
    (op, block)
}

fn lookup(ir: &Ir, from: Op, path: &[&str]) -> Option<Op> {
    let reference = SymbolRefAttr::new(path[0], &path[1..]);
    let found = SymbolTables::new().lookup(ir, from, &reference);
    assert_eq!(found, ir.lookup_symbol(from, &reference));
    found
}

#[test]
fn references_resolve_from_the_nearest_table() {
    let (mut ir, _, body) = module();
    let (f, f_body) = symbol(&mut ir, &FUNCTION, End(body), "f");
    let (_, inner) = symbol(&mut ir, &MODULE, End(body), "inner");
    let (g, _) = symbol(&mut ir, &FUNCTION, End(inner), "g");
    let (local, _) = symbol(&mut ir, &PLAIN, End(f_body), "local");
    assert_eq!(lookup(&ir, local, &["f"]), Some(f));
    assert_eq!(lookup(&ir, local, &["inner", "g"]), Some(g));
    assert_eq!(lookup(&ir, local, &["g"]), None);
    assert_eq!(lookup(&ir, g, &["f"]), None, "an outer table is hidden");
    assert_eq!(lookup(&ir, f, &["f", "local"]), None, "a function is no table");

    let (_, unknown) = symbol(&mut ir, OpSchema::unregistered("other.module"), End(body), "unknown");
    let (h, _) = symbol(&mut ir, &FUNCTION, End(unknown), "h");
    assert_eq!(
        [lookup(&ir, h, &["h"]), lookup(&ir, f, &["unknown", "h"]), lookup(&ir, h, &["f"])],
        [h, h, f].map(Some)
    );
}

#[test]
fn inserting_makes_names_unique() {
    let (mut ir, module, body) = module();
    let (f, _) = symbol(&mut ir, &FUNCTION, End(body), "f");
    symbol(&mut ir, &FUNCTION, End(body), "f_0");
    let mut table = SymbolTable::new(&ir, module);
    let (outsider, _) = symbol(&mut ir, &FUNCTION, TopLevel, "f");
    let inserted = table.insert(&mut ir, outsider);
    assert_eq!((ir.symbol_name(inserted).as_deref(), ir.last_op(body)), (Some("f_1"), Some(inserted)));
    assert_eq!(table.insert(&mut ir, f), f);
    assert_eq!([table.get("f"), table.get("f_1")], [Some(f), Some(inserted)]);
    table.erase(&mut ir, f);
    assert_eq!(table.unique_name("f"), "f");
}

#[test]
fn the_cache_never_returns_an_erased_or_renamed_symbol() {
    let (mut ir, module, body) = module();
    let (mut tables, reference) = (SymbolTables::new(), SymbolRefAttr::flat("f"));
    let (old, _) = symbol(&mut ir, &FUNCTION, End(body), "f");
    assert_eq!(tables.lookup(&ir, module, &reference), Some(old));
    ir.erase(old);
    let (new, _) = symbol(&mut ir, &FUNCTION, End(body), "f");
    assert_eq!(tables.lookup(&ir, module, &reference), Some(new));
    ir.set_attr(new, "sym_name", "g");
    assert_eq!(tables.lookup(&ir, module, &reference), None);
}

#[test]
fn uses_are_found_inside_attributes_but_not_inside_other_tables() {
    let (mut ir, module, body) = module();
    let reference = SymbolRefAttr::flat("f");
    let ((_, f_body), (inner, inner_body)) =
        (holder(&mut ir, &FUNCTION, End(body)), holder(&mut ir, &MODULE, End(body)));
    let (call, hidden) = (plain(&mut ir, End(f_body), &[]), plain(&mut ir, End(inner_body), &[]));
    for op in [call, inner, hidden] {
        ir.set_attr(op, "targets", Attr::Array([Attr::from(1), reference.clone().into()].into_iter().collect()));
    }
    assert_eq!(ir.symbol_uses(module), [call, inner].map(|op| SymbolUse { op, reference: reference.clone() }));
}
