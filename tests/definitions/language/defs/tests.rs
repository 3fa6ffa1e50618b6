//! Types, attributes and enums as Rust values.

use ods_core::prelude::*;
use ods_core::{attach_attr_interface, attach_type_interface};

use super::{
    Access, Color, DefDialect, Edges, Handle, Layout, List, Ptr, Rank, Side, Size, Target, Token, UseOp, Zero,
};
use crate::language::last_op;

const LAYOUT: Layout = Layout { stride: 2, offset: 0, side: Some(Side::Left), access: Flags::EMPTY };

#[test]
fn a_type_is_made_of_its_struct_and_read_back() {
    let list = List { sizes: vec![2, 3], members: vec![Token.into(), Type::F32], label: None, count: 1 };
    let ty = Type::from(list.clone());
    assert_eq!(ty.to_string(), "!def.list<[2, 3] (!def.token, f32)>");
    assert_eq!((ty.cast(), ty.cast::<Ptr>()), (Some(list.clone()), None));
    assert_eq!(ty, list.into());
}

#[test]
fn an_attribute_is_made_of_its_struct_and_read_back() {
    let attr = Attr::from(LAYOUT);
    assert_eq!(attr.to_string(), "#def.layout<stride = 2, side = left>");
    assert_eq!(attr.cast(), Some(LAYOUT));
    assert_eq!(Attr::from(Zero { ty: Type::F32 }).ty(), Some(Type::F32));
}

#[test]
fn a_built_type_is_verified_with_its_op() {
    let (mut ir, op) = last_op::<DefDialect>(r#"%0 = "t.a"() : () -> i1"#);
    let pointer = |pointee, space| Type::from(Ptr { pointee, space });
    let faults = [(pointer(Type::function([], []), None), "cannot point to"), (pointer(Type::I1, Some(16)), "`space`")];
    for (ty, fault) in faults {
        ir.set_type(ir.result(op, 0), ty);
        let errors = ir.verify(op).unwrap_err();
        assert!(errors[0].message().contains(fault), "{errors}");
    }
}

#[test]
fn enums_and_flags_are_plain_values() {
    assert_eq!(
        Color::CASES.iter().map(|it| (it.keyword(), it.value())).collect::<Vec<_>>(),
        [("red", 0), ("dark_green", 1), ("1st", 7)]
    );
    assert_eq!((Color::from_keyword("1st"), Color::from_value(2)), (Some(Color::First), None));
    assert_eq!(Attr::from(Rank::High), Attr::int(Type::I8, 2));
    let access = Access::Read | Access::Write;
    assert!(access.contains(Access::Edit) && !access.contains(Access::Run));
}

#[test]
fn each_can_be_a_field() {
    let (mut ir, pointer) = (Ir::new(), Ptr { pointee: Type::I8, space: None });
    let builder = UseOp::builder().edges(Edges::Top | Edges::Bottom).colors([Color::Red]).layout(LAYOUT);
    let op = builder.ptr(pointer.clone()).build(&mut Builder::new(&mut ir));
    ir.verify(op).unwrap();
    assert_eq!((op.access(&ir), op.edges(&ir)), (Access::Read | Access::Run, Some(Edges::Top | Edges::Bottom)));
    assert_eq!((op.colors(&ir), op.layout(&ir), op.ptr(&ir)), (Some(vec![Color::Red]), Some(LAYOUT), Some(pointer)));
}

#[test]
fn interfaces_are_listed_or_attached() {
    let of_type = |ty: Type| ty.interface::<dyn Size>().map(|it| it.bytes());
    let of_attr = |attr: Attr| attr.interface::<dyn Size>().map(|it| it.bytes());
    assert_eq!(of_type(Ptr { pointee: Type::I8, space: Some(1) }.into()), Some(4));
    assert_eq!((of_type(Token.into()), of_type(Type::I8), of_attr(LAYOUT.into())), (None, None, Some(2)));

    struct Bytes(i64);
    impl Size for Bytes {
        fn bytes(&self) -> i64 {
            self.0
        }
    }
    attach_type_interface::<Handle, dyn Size>(|handle| Box::new(Bytes(handle.id)));
    attach_attr_interface::<Target, dyn Size>(|target| Box::new(Bytes(target.name.len() as i64)));
    assert_eq!((of_type(Handle { id: 9 }.into()), of_attr(Target { name: "arm".into() }.into())), (Some(9), Some(3)));
}
