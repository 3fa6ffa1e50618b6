use ods_core::prelude::*;
use ods_dialects::shape::{self, Shape, Size};

#[test]
fn a_library_is_built_with_closures() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let library = shape::function_library(b, "library", [("shape.const_size", "sum")], |b| {
        shape::func(b, "sum", [Type::from(Shape)], |b, args| {
            let zero = shape::const_size(b, 0);
            shape::reduce(b, args[0], [zero], |b, _, extent, sum| [shape::add(b, sum[0], extent)])
        });
    });
    let (mapped, other) = (shape::ConstSizeOp::builder(1).build(b), shape::ConstWitnessOp::builder(true).build(b));
    ir.verify(library).unwrap();

    let function = library.shape_function(&ir, mapped).unwrap();
    assert_eq!(function.function_type(&ir), Type::function([Type::from(Shape)], [Type::from(Size)]));
    assert!(library.shape_function(&ir, other).is_none());
}

#[test]
fn results_can_hold_an_error_if_an_operand_can() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let extents = shape::const_shape(b, [2, 3]);
    let whole = shape::from_extent_tensor(b, extents);
    let results = [
        (shape::rank(b, extents), "index"),
        (shape::rank(b, whole), "!shape.size"),
        (shape::concat(b, extents, extents), "tensor<?xindex>"),
        (shape::broadcast(b, [extents, whole]), "!shape.shape"),
        (shape::meet(b, extents, whole), "!shape.shape"),
        (shape::to_extent_tensor(b, extents), "tensor<2xindex>"),
    ];
    for (result, ty) in results {
        assert_eq!(b.type_of(result).to_string(), ty);
    }
}
