use ods_core::prelude::*;
use ods_dialects::{bufferization, memref};

use crate::assert_valid;

#[test]
fn conversions_keep_the_shape() {
    let mut ir = Ir::new();
    let b = &mut Builder::new(&mut ir);
    let buffer = memref::alloc(b, [2, 3], Type::F32);
    let tensor = bufferization::to_tensor(b, buffer);
    assert_valid(b, tensor, "tensor<2x3xf32>");
    let back = bufferization::to_buffer(b, tensor);
    assert_valid(b, back, "memref<2x3xf32>");
    let placed = bufferization::materialize_in_destination(b, tensor, tensor).unwrap();
    assert_valid(b, placed, "tensor<2x3xf32>");
    assert_eq!(bufferization::materialize_in_destination(b, tensor, buffer), None);
}
