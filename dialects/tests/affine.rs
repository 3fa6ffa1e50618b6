use ods_core::prelude::*;
use ods_core::{AffineConstraint, IntegerSet};
use ods_dialects::arith::AtomicRMWKind;
use ods_dialects::support::mixed::mixed;
use ods_dialects::{affine, func};

#[test]
fn bounds_and_subscripts_come_from_numbers_values_and_maps() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let function = func::func(b, "f", [Type::INDEX, Type::memref([4, 4], Type::F32)], |b, arguments| {
        let (n, matrix) = (arguments[0], arguments[1]);
        affine::for_loop(b, 0, n, 2, [], |b, i, _| {
            let digits = affine::delinearize_index(b, i, mixed![n, 4]);
            let flat = affine::linearize_index(b, &digits, [4]);
            let is_positive = IntegerSet::new(1, 0, [AffineConstraint::non_negative(AffineExpr::dim(0) - 1)]);
            affine::if_then(b, is_positive, [flat], |b| {
                let row = affine::vector_load(b, Type::vector([4], Type::F32), matrix, mixed![i, 0]);
                affine::vector_store(b, row, matrix, (AffineMap::permutation([1, 0]), &digits));
                affine::prefetch(b, matrix, [i, i], 3);
            });
        });
        affine::parallel(b, [0], [n], [1], [AtomicRMWKind::Addf], |b, at| affine::load(b, matrix, [at[0], at[0]]))
    });
    b.verify(function).unwrap();
    let text = b.display(function).to_string();
    for line in [
        "affine.for %arg2 = 0 to %arg0 step 2 {",
        "affine.vector_load %arg1[%arg2, 0]",
        "affine.vector_store %3, %arg1[%1#1, %1#0]",
        r#"affine.parallel (%arg2) = (0) to (%arg0) reduce ("addf") -> (f32) {"#,
    ] {
        assert!(text.contains(line), "{line} is not in {text}");
    }
}

#[test]
fn a_copy_is_built_from_its_parts() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let function = func::func(b, "f", [Type::INDEX, Type::memref([8], Type::F32)], |b, arguments| {
        let (count, buffer) = (arguments[0], arguments[1]);
        let [source, target, tag] = [mixed![count], mixed![4], mixed![0]].map(|at| affine::Element::new(buffer, at));
        let transfer = affine::DmaTransfer { source, target, tag, count, stride: None };
        assert_eq!(affine::dma_start(b, &transfer).transfer(b).unwrap(), transfer);
        assert_eq!(affine::dma_wait(b, &transfer.tag, count).awaited(b).unwrap(), (transfer.tag, count));
    });
    b.verify(function).unwrap();
    assert!(b.display(function).to_string().contains("affine.dma_start %arg1[%arg0], %arg1[4], %arg1[0], %arg0 :"));
}

#[test]
fn digits_round_down() {
    assert_eq!(affine::split_index(-7, &[2, 3]), Some(vec![-2, 1, 2]));
    assert_eq!(affine::join_digits(&[-2, 1, 2], &[2, 3]), -7);
    assert_eq!(affine::split_index(7, &[0]), None);
}
