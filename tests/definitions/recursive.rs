//! Derived types and attributes that name themselves, or each other, in their constraints.

use ods_core::prelude::*;

#[derive(Dialect)]
#[dialect(name = "t", types(Ptr, Even, Odd), attrs(Tree))]
struct Recursive;

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = Recursive)]
struct Ptr {
    #[param(type(integer | Ptr))]
    pointee: Type,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = Recursive)]
struct Even {
    #[param(type(Odd | none))]
    less: Type,
}

#[derive(Type, Clone, Debug, PartialEq)]
#[ty(dialect = Recursive)]
struct Odd {
    #[param(type(Even | none))]
    less: Type,
}

#[derive(Attr, Clone, Debug, PartialEq)]
#[attr(dialect = Recursive, format = "`<` $label `[` $children `]` `>`")]
struct Tree {
    #[param(i64 | Tree)]
    label: Attr,
    children: Vec<Tree>,
}

fn is_read(attr: &str) -> bool {
    Ir::new().parse(Registry::new().add::<Recursive>(), &format!("module attributes {{u.a = {attr}}} {{}}")).is_ok()
}

#[test]
fn the_constraints_hold_at_every_depth() {
    assert!(is_read("!t.ptr<!t.ptr<i8>>") && !is_read("!t.ptr<!t.ptr<f32>>"));
    assert!(is_read("!t.even<!t.odd<!t.even<none>>>") && !is_read("!t.even<!t.odd<!t.odd<none>>>"));
    assert!(is_read("#t.tree<#t.tree<1 []> [#t.tree<2 []>]>") && !is_read("#t.tree<1 [#t.tree<2.0 []>]>"));
}
