use ods_core::prelude::*;
use ods_dialects::support::mixed::mixed;
use ods_dialects::vector::{self, CombiningKind, ExtractOp, MaskOp, ReductionOp};
use ods_dialects::{arith, func};

/// The text of a function with these arguments, which must verify.
fn function(arguments: &[Type], body: impl FnOnce(&mut Builder<'_>, &[Value])) -> String {
    let mut ir = Ir::new();
    let function = func::func(&mut Builder::new(&mut ir), "f", arguments, body);
    ir.verify(function).unwrap();
    ir.display(function).to_string()
}

#[test]
fn positions_mix_numbers_and_values() {
    let text = function(&[Type::vector([2, 3, 4], Type::F32), Type::INDEX], |b, args| {
        let row = vector::extract(b, args[0], mixed![args[1], 2]);
        let op: ExtractOp = b.cast(b.defining_op(row).unwrap()).unwrap();
        assert_eq!(op.position(b), mixed![args[1], 2]);
        vector::insert(b, row, args[0], [0, 1]);
    });
    assert!(text.contains("vector.extract %arg0[%arg1, 2] : vector<4xf32> from"), "{text}");
    assert!(text.contains("vector.insert %0, %arg0 [0, 1]"), "{text}");
}

#[test]
fn transfers_need_no_map() {
    let tile = Type::vector([4], Type::F32);
    let text = function(&[Type::memref([8, 8], Type::F32), Type::tensor([8], Type::F32), Type::INDEX], |b, args| {
        let (at, zero) = (args[2], arith::constant(b, 0.0_f32));
        let row = vector::transfer_read(b, tile, args[0], [at, at], zero);
        assert_eq!(vector::transfer_write(b, row, args[0], [at, at]), None);
        let written = vector::transfer_write(b, row, args[1], [at]).unwrap();
        assert_eq!(b.type_of(written), b.type_of(args[1]));
    });
    assert!(text.contains("vector.transfer_read %arg0[%arg2, %arg2], %cst : memref<8x8xf32>, vector<4xf32>"), "{text}");
}

#[test]
fn a_mask_yields_what_it_masks() {
    let text = function(&[Type::vector([4], Type::I32), Type::vector([4], Type::I1)], |b, args| {
        let sum = vector::mask(b, args[1], |b| vector::reduction(b, CombiningKind::Add, args[0]))[0];
        let mask: MaskOp = b.cast(b.defining_op(sum).unwrap()).unwrap();
        assert!(b.is::<ReductionOp>(mask.masked_op(b).unwrap()));
        vector::print(b, sum);
    });
    assert!(
        text.contains("{ vector.reduction <add>, %arg0 : vector<4xi32> into i32 } : vector<4xi1> -> i32"),
        "{text}"
    );
}
