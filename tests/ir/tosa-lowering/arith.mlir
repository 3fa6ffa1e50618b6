// RUN: --tosa-to-arith=include-apply-rescale=true

func.func @constant() -> tensor<2xui8> {
  %0 = "tosa.const"() <{values = dense<[1,200]> : tensor<2xui8>}> : () -> tensor<2xui8>
  %1 = tosa.identity %0 : (tensor<2xui8>) -> tensor<2xui8>
  return %1 : tensor<2xui8>
}

func.func @single_round(%arg0: i32, %arg1: i32, %arg2: i8) -> i32 {
  %0 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}

func.func @double_round(%arg0: vector<2xi32>, %arg1: vector<2xi32>, %arg2: vector<2xi8>) -> vector<2xi32> {
  %0 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = DOUBLE_ROUND} : (vector<2xi32>, vector<2xi32>, vector<2xi8>) -> vector<2xi32>
  return %0 : vector<2xi32>
}

func.func @beyond_64_bits(%arg0: i48, %arg1: i32, %arg2: i8) -> i32 {
  %0 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = SINGLE_ROUND} : (i48, i32, i8) -> i32
  return %0 : i32
}
