use crate::{AffineExpr, AffineMap, Attr, DYNAMIC, FloatKind, StridedLayoutAttr, Type};

#[test]
fn equal_types_are_one_type_on_every_thread() {
    let make = || Type::tensor([DYNAMIC, 3], Type::integer(100));
    assert_eq!(std::thread::spawn(make).join().unwrap(), make());
    assert_eq!(Type::new(Type::I32.kind().clone()), Type::integer(32));
    assert_ne!(Type::signed(32), Type::unsigned(32));
    assert_eq!(Type::scalable_vector([4], [false], Type::F32), Type::vector([4], Type::F32));
    for &kind in FloatKind::ALL {
        assert_eq!(Type::float(kind).as_float(), FloatKind::from_name(kind.name()));
    }
}

#[test]
fn a_memref_drops_its_defaults() {
    let plain = Type::memref([2], Type::F32);
    assert_eq!(plain.with_layout(Attr::from(AffineMap::identity(1))), plain);
    assert_eq!(plain.with_memory_space(Attr::from(0)), plain);
    assert_eq!(plain.with_memory_space(Attr::from(1)).memory_space(), Some(&Attr::from(1)));
}

#[test]
fn layouts_give_strides() {
    let strides = |shape: &[i64]| Type::memref(shape, Type::F32).strides_and_offset();
    assert_eq!(strides(&[2, DYNAMIC, 3, 4]), Some((vec![DYNAMIC, 12, 4, 1], 0)));
    assert_eq!(strides(&[2, i64::MAX, 4]), Some((vec![DYNAMIC, 4, 1], 0)));

    let (d0, d1, s0) = (AffineExpr::dim(0), AffineExpr::dim(1), AffineExpr::symbol(0));
    let of_map = |address| {
        let layout = Attr::from(AffineMap::new(2, 1, [address]));
        Type::memref([2, 3], Type::F32).with_layout(layout).strides_and_offset()
    };
    assert_eq!(of_map((&d0 + 1) * 8 + &d1 * &s0), Some((vec![8, DYNAMIC], 8)));
    assert_eq!(of_map(&d1 + s0), Some((vec![0, 1], DYNAMIC)));
    assert_eq!(of_map(d0.floor_div(2) + d1), None);
}

#[test]
fn shapes_count_and_broadcast() {
    assert_eq!(Type::tensor([i64::MAX, 2], Type::I1).element_count(), None);
    assert_eq!(Type::tensor([i64::MAX, 2, 0], Type::I1).element_count(), Some(0));
    let broadcast = Type::broadcast_shapes(&[5, 1, DYNAMIC, DYNAMIC], &[3, 4, 1]);
    assert_eq!(broadcast, Some(vec![5, 3, 4, DYNAMIC]));
    assert_eq!(Type::broadcast_shapes(&[2], &[3]), None);
    let unranked = Type::unranked_tensor(Type::I1);
    assert!(unranked.compatible_shapes(Type::tensor([2], Type::F32)));
    assert!(!unranked.compatible_shapes(Type::I1));
}

#[test]
fn check_refuses_what_mlir_does_and_trusts_the_unknown() {
    let memref = Type::memref([2], Type::F32);
    for invalid in [
        Type::integer(1 << 24),
        Type::complex(Type::INDEX),
        Type::vector([0], Type::F32),
        Type::vector([2], Type::complex(Type::F32)),
        Type::tensor([-2], Type::F32),
        Type::tensor([2], memref),
        Type::memref([2], Type::NONE),
        memref.with_memory_space(Attr::from(1.0)),
        memref.with_layout(Attr::from(AffineMap::identity(2))),
        memref.with_layout(Attr::from(StridedLayoutAttr::new([1, 1], 0))),
    ] {
        assert!(invalid.check().is_err(), "{invalid}");
    }
    let unknown = Type::opaque("x", "y");
    for valid in [Type::memref([0], memref), Type::memref([2], unknown), Type::vector([2], unknown)] {
        assert_eq!(valid.check(), Ok(()));
    }
}
