// RUN: --tosa-to-linalg --cse

func.func @floats(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.ceil %0 : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.cos %1 : (tensor<2xf32>) -> tensor<2xf32>
  %3 = tosa.erf %2 : (tensor<2xf32>) -> tensor<2xf32>
  %4 = tosa.exp %3 : (tensor<2xf32>) -> tensor<2xf32>
  %5 = tosa.floor %4 : (tensor<2xf32>) -> tensor<2xf32>
  %6 = tosa.log %5 : (tensor<2xf32>) -> tensor<2xf32>
  %7 = tosa.reciprocal %6 : (tensor<2xf32>) -> tensor<2xf32>
  %8 = tosa.rsqrt %7 : (tensor<2xf32>) -> tensor<2xf32>
  %9 = tosa.sigmoid %8 : (tensor<2xf32>) -> tensor<2xf32>
  %10 = tosa.sin %9 : (tensor<2xf32>) -> tensor<2xf32>
  %11 = tosa.tanh %10 : (tensor<2xf32>) -> tensor<2xf32>
  %12 = tosa.add %11, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %13 = tosa.sub %12, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %14 = tosa.pow %13, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %15 = tosa.maximum %14, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %16 = tosa.minimum %15, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %16 : tensor<2xf32>
}

func.func @integers(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %0 = tosa.abs %x : (tensor<2xi32>) -> tensor<2xi32>
  %1 = tosa.bitwise_not %0 : (tensor<2xi32>) -> tensor<2xi32>
  %2 = tosa.clz %1 : (tensor<2xi32>) -> tensor<2xi32>
  %3 = tosa.identity %2 : (tensor<2xi32>) -> tensor<2xi32>
  %4 = tosa.add %3, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %5 = tosa.sub %4, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %6 = tosa.intdiv %5, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %7 = tosa.bitwise_and %6, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %8 = tosa.bitwise_or %7, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %9 = tosa.bitwise_xor %8, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %10 = tosa.logical_left_shift %9, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %11 = tosa.logical_right_shift %10, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %12 = tosa.maximum %11, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %13 = tosa.minimum %12, %y : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %13 : tensor<2xi32>
}

func.func @booleans(%x: tensor<i1>, %y: tensor<i1>) -> tensor<i1> {
  %0 = tosa.logical_not %x : (tensor<i1>) -> tensor<i1>
  %1 = tosa.logical_and %0, %y : (tensor<i1>, tensor<i1>) -> tensor<i1>
  %2 = tosa.logical_or %1, %y : (tensor<i1>, tensor<i1>) -> tensor<i1>
  %3 = tosa.logical_xor %2, %y : (tensor<i1>, tensor<i1>) -> tensor<i1>
  return %3 : tensor<i1>
}

func.func @equal(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xi1> {
  %0 = tosa.equal %arg0, %arg1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

func.func @greater_unsigned(%arg0: tensor<2xui8>, %arg1: tensor<2xui8>) -> tensor<2xi1> {
  %0 = tosa.greater %arg0, %arg1 : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

func.func @greater_equal(%arg0: tensor<2xi8>, %arg1: tensor<2xi8>) -> tensor<2xi1> {
  %0 = tosa.greater_equal %arg0, %arg1 : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

func.func @static_broadcast(%arg0: tensor<2x1xi1>, %arg1: tensor<1x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.select %arg0, %arg1, %arg2 : (tensor<2x1xi1>, tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

func.func @one_dynamic_size_needs_no_test(%arg0: tensor<?x3xf32>, %arg1: tensor<1x3xf32>) -> tensor<?x3xf32> {
  %0 = tosa.add %arg0, %arg1 : (tensor<?x3xf32>, tensor<1x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

func.func @dynamic_broadcast(%arg0: tensor<?x?xf32>, %arg1: tensor<?x3xf32>) -> tensor<?x?xf32> {
  %0 = tosa.sub %arg0, %arg1 : (tensor<?x?xf32>, tensor<?x3xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

func.func @clamp_ignoring_nan(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.clamp %arg0 {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @rounding_shift(%arg0: tensor<2xi16>, %arg1: tensor<2xi16>) -> tensor<2xi16> {
  %0 = tosa.arithmetic_right_shift %arg0, %arg1 {round = true} : (tensor<2xi16>, tensor<2xi16>) -> tensor<2xi16>
  return %0 : tensor<2xi16>
}

func.func @widening_mul(%arg0: tensor<2xi8>, %arg1: tensor<2xi8>) -> tensor<2xi32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.mul %arg0, %arg1, %0 : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

func.func @shifting_mul(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>, %arg2: tensor<1xi8>) -> tensor<2xi32> {
  %0 = tosa.mul %arg0, %arg1, %arg2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @negate_with_zero_points(%arg0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.negate %arg0, %0, %1 : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %2 : tensor<2xi8>
}

func.func @saturating_cast(%arg0: tensor<2xf16>) -> tensor<2xi32> {
  %0 = tosa.cast %arg0 : (tensor<2xf16>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @cast_between_halves(%arg0: tensor<2xf16>) -> tensor<2xbf16> {
  %0 = tosa.cast %arg0 : (tensor<2xf16>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}

func.func @cast_to_boolean(%arg0: tensor<2xf32>) -> tensor<2xi1> {
  %0 = tosa.cast %arg0 : (tensor<2xf32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

func.func @cast_from_boolean(%arg0: tensor<2xi1>) -> tensor<2xi8> {
  %0 = tosa.cast %arg0 : (tensor<2xi1>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}
