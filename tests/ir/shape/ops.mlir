module attributes {shape.lib = [@library]} {
  shape.function_library @library attributes {note} {
    func @same(%arg0: !shape.value_shape {other.note}) -> !shape.shape {
      %0 = shape_of %arg0 : !shape.value_shape -> !shape.shape
      return %0 : !shape.shape
    }
    func private @declared(!shape.shape) -> !shape.size
  } mapping {other.op = @same}
  func.func @sizes(%arg0: !shape.shape, %arg1: tensor<?xindex>, %arg2: !shape.size, %arg3: index, %arg4: tensor<2x?xf32>) {
    %c3 = shape.const_size 3
    %0 = shape.add %arg2, %arg3 : !shape.size, index -> !shape.size
    %1 = shape.mul %arg3, %arg3 : index, index -> index
    %2 = shape.div %arg3, %arg3 : index, index -> !shape.size
    %3 = shape.max %arg2, %c3 : !shape.size, !shape.size -> !shape.size
    %4 = shape.min %arg0, %arg0 : !shape.shape, !shape.shape -> !shape.shape
    %5 = shape.rank %arg1 : tensor<?xindex> -> index
    %6 = shape.num_elements %arg0 : !shape.shape -> !shape.size
    %7 = shape.get_extent %arg0, %arg3 : !shape.shape, index -> !shape.size
    %8 = shape.dim %arg4, %arg2 : tensor<2x?xf32>, !shape.size -> index
    %9 = shape.index_to_size %arg3
    %10 = shape.size_to_index %arg2 : !shape.size
    return
  }
  func.func @shapes(%arg0: !shape.shape, %arg1: tensor<?xindex>, %arg2: !shape.size, %arg3: index, %arg4: tensor<2x?xf32>, %arg5: tensor<2xi32>) {
    %0 = shape.const_shape [] : !shape.shape
    %1 = shape.const_shape  {note}[2, 3] : tensor<2xindex>
    %2 = shape.shape_of %arg4 : tensor<2x?xf32> -> tensor<2xindex>
    %3 = shape.from_extents %arg2, %arg3 : !shape.size, index
    %4 = shape.from_extent_tensor %arg1 : tensor<?xindex>
    %5 = shape.to_extent_tensor %arg0 : !shape.shape -> tensor<3xindex>
    %6 = shape.broadcast %arg0, %arg1, %1 {error = "no fit"} : !shape.shape, tensor<?xindex>, tensor<2xindex> -> !shape.shape
    %7 = shape.concat %arg1, %arg1 : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>
    %head, %tail = "shape.split_at"(%arg0, %arg3) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
    %8 = shape.any %arg0, %arg1 : !shape.shape, tensor<?xindex> -> tensor<?xindex>
    %9 = shape.meet %arg1, %1 : tensor<?xindex>, tensor<2xindex> -> tensor<2xindex>
    %10 = shape.meet %arg2, %arg3, error = "differ" : !shape.size, index -> !shape.size
    %11 = shape.shape_eq %arg0, %arg1 : !shape.shape, tensor<?xindex>
    %12 = shape.is_broadcastable %arg0, %arg1 : !shape.shape, tensor<?xindex>
    %13 = shape.reduce(%arg0, %arg2) : !shape.shape -> !shape.size {
    ^bb0(%arg6: index, %arg7: !shape.size, %arg8: !shape.size):
      %19 = shape.add %arg8, %arg7 : !shape.size, !shape.size -> !shape.size
      shape.yield %19 : !shape.size
    }
    %14:2 = shape.reduce(%arg1, %arg3, %arg2) : tensor<?xindex> -> (index, !shape.size) {
    ^bb0(%arg6: index, %arg7: index, %arg8: index, %arg9: !shape.size):
      shape.yield %arg7, %arg9 : index, !shape.size
    } {note}
    %15 = "shape.debug_print"(%arg0) : (!shape.shape) -> !shape.shape
    %16 = shape.with_shape %arg4, %arg0 : tensor<2x?xf32>, !shape.shape
    %17 = shape.value_of %16 : tensor<2x?xf32>
    %18 = shape.value_as_shape %arg5 : tensor<2xi32> -> !shape.shape
    "shape.not_yet_defined"() : () -> ()
    return
  }
  func.func @constraints(%arg0: !shape.shape, %arg1: tensor<?xindex>, %arg2: i1) {
    %0 = shape.const_witness false
    %1 = shape.cstr_broadcastable %arg0, %arg1 : !shape.shape, tensor<?xindex>
    %2 = shape.cstr_eq %arg0, %arg1 : !shape.shape, tensor<?xindex>
    %3 = shape.cstr_require %arg2, "it must hold"
    %4 = shape.assuming_all %0, %1, %2
    %5 = shape.assuming %4 -> (i1) {
      shape.assuming_yield %arg2 : i1
    }
    shape.assuming %3 {
    } {note}
    return
  }
}
