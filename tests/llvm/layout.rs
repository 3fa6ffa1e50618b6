//! Sizes and offsets.

use ods_core::prelude::*;
use ods_llvm::llvm::{DataLayout, StructType, array_type, ptr, struct_type};

#[test]
fn extents_follow_the_layout() {
    let [wide, narrow] =
        ["e-i64:64-i128:128-f80:128-S128", "E-p:32:32-f80:32-v128:64"].map(|it| DataLayout::parse(it).unwrap());
    let cases = [
        (Type::I1, [(1, 1), (1, 1)]),
        (Type::integer(24), [(4, 4), (4, 4)]),
        (Type::integer(200), [(32, 16), (28, 4)]),
        (ods_core::FloatKind::F80.into(), [(16, 16), (12, 4)]),
        (Type::vector([3], Type::F32), [(16, 16), (16, 16)]),
        (Type::vector([4], Type::F32), [(16, 16), (16, 8)]),
        (array_type(3, struct_type([ptr(), Type::I8])), [(48, 8), (24, 4)]),
        (StructType::new([Type::I8, Type::I64]).packed().into(), [(9, 1), (9, 1)]),
    ];
    for (ty, wanted) in cases {
        assert_eq!(
            [&wide, &narrow].map(|it| it.extent(ty).map(|it| (it.size, it.alignment))),
            wanted.map(Some),
            "{ty}"
        );
    }
    assert_eq!((wide.is_big_endian(), narrow.is_big_endian()), (false, true));
}

#[test]
fn some_types_have_no_size() {
    let own = StructType::named("own", [Type::from(StructType::reference("own"))]);
    let scalable = Type::scalable_vector([2], [true], Type::I8);
    for ty in [StructType::opaque("file").into(), own.into(), scalable, array_type(u64::MAX, Type::I16)] {
        assert_eq!(DataLayout::default().extent(ty), None, "{ty}");
    }
    assert!(DataLayout::parse("i64:x").is_none());
}

#[test]
fn an_op_has_the_layout_of_its_module() {
    let text =
        "module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<16> : vector<3xi64>>} { llvm.func @f() }";
    let mut ir = Ir::new();
    let module = ir.parse(&ods_tests::registry(), text).unwrap();
    let function = ir.descendants(module).last().unwrap();
    assert_eq!(DataLayout::of(&ir, function).unwrap().unwrap().bits(ptr()), Some(16));
}
