// RUN: --canonicalize

func.func @identity(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.identity %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @cast(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.cast %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @clamp(%arg0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.clamp %arg0 {min_val = -128 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

func.func @clamp_unsigned(%arg0: tensor<2xui8>) -> tensor<2xui8> {
  %0 = tosa.clamp %arg0 {min_val = 0 : ui8, max_val = 255 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  return %0 : tensor<2xui8>
}

func.func @concat(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.concat %arg0 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @pad(%arg0: tensor<?xf32>, %arg1: tensor<1xf32>) -> tensor<?xf32> {
  %0 = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.pad %arg0, %0, %arg1 : (tensor<?xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

func.func @tile(%arg0: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.tile %arg0, %0 : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

func.func @slice(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.slice %arg0, %0, %1 : (tensor<2xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

func.func @transpose(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = tosa.transpose %arg0 {perms = array<i32: 0, 1>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

func.func @transposed_splat() -> tensor<3x2xi8> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0>} : (tensor<2x3xi8>) -> tensor<3x2xi8>
  return %1 : tensor<3x2xi8>
}

func.func @reshape(%arg0: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %0 = tosa.const_shape {values = dense<[-1,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %arg0, %0 : (tensor<?x2xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

func.func @reshaped_constant() -> tensor<2x1xi8> {
  %0 = "tosa.const"() <{values = dense<[1,2]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %1 = tosa.const_shape {values = dense<[2,1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.reshape %0, %1 : (tensor<2xi8>, !tosa.shape<2>) -> tensor<2x1xi8>
  return %2 : tensor<2x1xi8>
}

func.func @relu_stays(%arg0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = tosa.clamp %arg0 {min_val = 0 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

func.func @clamp_of_nan_stays(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %arg0 {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @dynamic_slice_stays(%arg0: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.slice %arg0, %0, %1 : (tensor<?xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %2 : tensor<?xf32>
}

func.func @dynamic_reshape_stays(%arg0: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = tosa.const_shape {values = dense<[-1,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %arg0, %0 : (tensor<?x?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

func.func @square_transpose_stays(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = tosa.transpose %arg0 {perms = array<i32: 1, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

func.func @reshape_of_reshape(%x: tensor<?x4xf32>) -> tensor<?xf32> {
  %pairs = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %flat = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.reshape %x, %pairs : (tensor<?x4xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  %1 = tosa.reshape %0, %flat : (tensor<?x2xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
