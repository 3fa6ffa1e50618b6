// RUN: --canonicalize

func.func @sizes(%z: !shape.size, %i: index) -> (!shape.size, index, !shape.size, !shape.size, !shape.size, !shape.size, index) {
  %zero = shape.const_size 0
  %two = shape.const_size 2
  %minus7 = arith.constant -7 : index
  %three = arith.constant 3 : index
  %0 = shape.mul %two, %three : !shape.size, index -> !shape.size
  %1 = shape.div %minus7, %three : index, index -> index
  %2 = shape.add %zero, %z : !shape.size, !shape.size -> !shape.size
  %3 = shape.max %two, %0 : !shape.size, !shape.size -> !shape.size
  %4 = shape.min %two, %0 : !shape.size, !shape.size -> !shape.size
  %by_zero = shape.div %two, %zero : !shape.size, !shape.size -> !shape.size
  %5 = shape.index_to_size %i
  %6 = shape.size_to_index %5 : !shape.size
  return %0, %1, %2, %3, %4, %by_zero, %6 : !shape.size, index, !shape.size, !shape.size, !shape.size, !shape.size, index
}

func.func @static_types(%t: tensor<2x?xf32>, %v: vector<[4]xf32>) -> (index, index, index, index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %shape = shape.shape_of %t : tensor<2x?xf32> -> tensor<?xindex>
  %0 = shape.rank %shape : tensor<?xindex> -> index
  %1 = shape.get_extent %shape, %zero : tensor<?xindex>, index -> index
  %2 = shape.dim %t, %zero : tensor<2x?xf32>, index -> index
  %dynamic = shape.get_extent %shape, %one : tensor<?xindex>, index -> index
  %scalable = shape.dim %v, %zero : vector<[4]xf32>, index -> index
  return %0, %1, %2, %dynamic, %scalable : index, index, index, index, index
}

func.func @shapes(%t: tensor<4x1xf32>, %s: !shape.shape) -> (!shape.shape, !shape.shape, !shape.shape, tensor<2xindex>, !shape.size, !shape.shape, !shape.shape) {
  %three = shape.const_size 3
  %last = arith.constant -1 : index
  %column = shape.shape_of %t : tensor<4x1xf32> -> !shape.shape
  %row = shape.from_extents %three : !shape.size
  %0 = shape.broadcast %column, %row : !shape.shape, !shape.shape -> !shape.shape
  %1 = shape.concat %0, %column : !shape.shape, !shape.shape -> !shape.shape
  %head, %tail = "shape.split_at"(%1, %last) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %2 = shape.to_extent_tensor %0 : !shape.shape -> tensor<2xindex>
  %3 = shape.num_elements %head : !shape.shape -> !shape.size
  %4 = shape.any %s, %row : !shape.shape, !shape.shape -> !shape.shape
  %no_fit = shape.broadcast %0, %head : !shape.shape, !shape.shape -> !shape.shape
  return %0, %head, %tail, %2, %3, %4, %no_fit : !shape.shape, !shape.shape, !shape.shape, tensor<2xindex>, !shape.size, !shape.shape, !shape.shape
}

func.func @constraints(%e: tensor<?xindex>, %x: f32) -> (f32, i1, i1) {
  %true = arith.constant true
  %scalar = shape.const_shape [] : !shape.shape
  %two = shape.const_shape [2] : !shape.shape
  %three = shape.const_shape [3] : !shape.shape
  %0 = shape.cstr_broadcastable %e, %scalar : tensor<?xindex>, !shape.shape
  %1 = shape.cstr_eq %e, %e : tensor<?xindex>, tensor<?xindex>
  %2 = shape.cstr_require %true, "holds"
  %3 = shape.assuming_all %0, %1, %2
  %4 = shape.assuming %3 -> (f32) {
    %5 = arith.negf %x : f32
    shape.assuming_yield %5 : f32
  }
  %fails = shape.cstr_eq %two, %three : !shape.shape, !shape.shape
  %6 = shape.shape_eq %two, %three : !shape.shape, !shape.shape
  %7 = shape.is_broadcastable %two, %scalar : !shape.shape, !shape.shape
  return %4, %6, %7 : f32, i1, i1
}

func.func @a_failing_witness_stays(%x: f32) -> f32 {
  %0 = shape.const_witness false
  %1:2 = shape.assuming %0 -> (f32, f32) {
    %2 = arith.negf %x : f32
    shape.assuming_yield %2, %x : f32, f32
  }
  return %1#0 : f32
}
