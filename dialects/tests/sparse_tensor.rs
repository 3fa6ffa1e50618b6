use ods_core::prelude::*;
use ods_dialects::sparse_tensor::{self, BinaryCases, Encoding, UnaryCases};
use ods_dialects::{arith, func};

/// The types that a function of these inputs returns. It must verify.
fn returned(inputs: &[Type], body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Values) -> Vec<Type> {
    let mut ir = Ir::new();
    let function = func::func(&mut Builder::new(&mut ir), "f", inputs, body);
    ir.verify(function).unwrap();
    function.return_types(&ir).into()
}

#[test]
fn cases_give_their_result_types() {
    let types = returned(&[Type::F64, Type::INDEX], |b, args| {
        let column = BinaryCases::new().overlap(|b, _, index| arith::index_cast(b, Type::I32, index));
        let missing = UnaryCases::new().absent(|b| arith::constant(b, 1_i8));
        let x = args[0];
        [
            sparse_tensor::binary(b, x, args[1], column),
            sparse_tensor::binary(b, x, args[1], BinaryCases::new().right_identity()),
            sparse_tensor::unary(b, x, missing),
            sparse_tensor::reduce(b, x, x, x, |b, x, y| arith::mulf(b, x, y)),
            sparse_tensor::select(b, x, |b, y| arith::cmpf(b, arith::CmpFPredicate::Ogt, y, x)),
        ]
        .into()
    });
    assert_eq!(types, [Type::I32, Type::INDEX, Type::I8, Type::F64, Type::F64]);
}

#[test]
fn arrays_have_the_widths_of_the_encoding() {
    let matrix = Encoding::csc().with_widths(32, 8).tensor([4, 4], Type::F32);
    let types = returned(&[matrix], |b, args| {
        let tensor = args[0];
        [
            sparse_tensor::positions(b, tensor, 1),
            sparse_tensor::coordinates(b, tensor, 1),
            sparse_tensor::values(b, tensor),
        ]
        .into()
    });
    assert_eq!(types, [Type::I32, Type::I8, Type::F32].map(|element| Type::memref([DYNAMIC], element)));
}

#[test]
fn loops_carry_values() {
    let types = returned(&[Encoding::compressed(1).tensor([8], Type::F32), Type::F32], |b, args| {
        let (tensor, start) = (args[0], args[1]);
        let sum = sparse_tensor::foreach(b, tensor, [start], |b, _, entry, sum| arith::addf(b, sum[0], entry));
        let space = sparse_tensor::extract_iteration_space(b, tensor, 0, 1);
        let last = sparse_tensor::iterate(b, space, sum, |b, at, _, _| sparse_tensor::extract_value(b, tensor, at));
        sparse_tensor::coiterate(b, [space, space], last, [[true, true], [false, true]], |b, at, _, carried| {
            at[0].map_or(carried[0], |at| sparse_tensor::extract_value(b, tensor, at))
        })
    });
    assert_eq!(types, [Type::F32]);
}

#[test]
fn a_body_that_fails_leaves_no_loop() {
    returned(&[Type::tensor([8], Type::F32)], |b, args| {
        let failed = sparse_tensor::foreach(b, args[0], [], |_, _, _, _| -> Check { bail!("no") });
        assert_eq!(failed.unwrap_err().message(), "no");
        assert!(!b.has_uses(args[0]));
        Values::new()
    });
}
