// RUN: --tosa-to-tensor --cse

func.func @concat(%arg0: tensor<?x2xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %0 = tosa.concat %arg0, %arg1, %arg2 {axis = 0 : i32} : (tensor<?x2xf32>, tensor<3x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

func.func @pad(%arg0: tensor<?x2xi8>) -> tensor<?x4xi8> {
  %0 = tosa.const_shape {values = dense<[0,1,2,0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.pad %arg0, %0, %1 : (tensor<?x2xi8>, !tosa.shape<4>, tensor<1xi8>) -> tensor<?x4xi8>
  return %2 : tensor<?x4xi8>
}

func.func @reshape(%arg0: tensor<?x2x3xf32>) -> tensor<?x3xf32> {
  %0 = tosa.const_shape {values = dense<[-1,3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %arg0, %0 : (tensor<?x2x3xf32>, !tosa.shape<2>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

func.func @reshape_to_scalar(%arg0: tensor<?x1xf32>) -> tensor<f32> {
  %0 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %1 = tosa.reshape %arg0, %0 : (tensor<?x1xf32>, !tosa.shape<0>) -> tensor<f32>
  return %1 : tensor<f32>
}

func.func @reshape_from_scalar(%arg0: tensor<f32>) -> tensor<1x1xf32> {
  %0 = tosa.const_shape {values = dense<[1,1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %arg0, %0 : (tensor<f32>, !tosa.shape<2>) -> tensor<1x1xf32>
  return %1 : tensor<1x1xf32>
}

func.func @slice_to_the_end(%arg0: tensor<?x4xf32>) -> tensor<?x2xf32> {
  %0 = tosa.const_shape {values = dense<[1,1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape {values = dense<[-1,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.slice %arg0, %0, %1 : (tensor<?x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x2xf32>
  return %2 : tensor<?x2xf32>
}

// Each op on shapes, for a dynamic size and for 5.
func.func @computed_shapes(%x: tensor<?x5xf32>, %one: tensor<?xf32>) -> tensor<*xf32> {
  %rows = tosa.dim %x {axis = 0 : i32} : (tensor<?x5xf32>) -> !tosa.shape<1>
  %columns = tosa.dim %x {axis = 1 : i32} : (tensor<?x5xf32>) -> !tosa.shape<1>
  %three = tosa.concat_shape %columns, %rows, %columns : (!tosa.shape<1>, !tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<3>
  %start = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %size = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %pair = tosa.slice_shape %three, %start, %size : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  %two = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
  %add = tosa.add_shape %pair, %two : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %sub = tosa.sub_shape %pair, %two : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %mul = tosa.mul_shape %pair, %two : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %div_ceil = tosa.div_ceil_shape %pair, %two : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %div_floor = tosa.div_floor_shape %pair, %two : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %mod = tosa.mod_shape %pair, %two : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %max = tosa.max_shape %pair, %two : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %min = tosa.min_shape %pair, %two : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %exp2 = tosa.exp2_shape %pair : (!tosa.shape<2>) -> !tosa.shape<2>
  %log2_ceil = tosa.log2_ceil_shape %pair : (!tosa.shape<2>) -> !tosa.shape<2>
  %log2_floor = tosa.log2_floor_shape %pair : (!tosa.shape<2>) -> !tosa.shape<2>
  %all = tosa.concat_shape %add, %sub, %mul, %div_ceil, %div_floor, %mod, %max, %min, %exp2, %log2_ceil, %log2_floor : (!tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<22>
  %0 = tosa.reshape %one, %all : (tensor<?xf32>, !tosa.shape<22>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
