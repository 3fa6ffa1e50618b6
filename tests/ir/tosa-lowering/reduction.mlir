// RUN: --tosa-to-linalg --cse

func.func @all(%arg0: tensor<3xi1>) -> tensor<1xi1> {
  %0 = tosa.reduce_all %arg0 {axis = 0 : i32} : (tensor<3xi1>) -> tensor<1xi1>
  return %0 : tensor<1xi1>
}

func.func @any(%arg0: tensor<?x3xi1>) -> tensor<?x1xi1> {
  %0 = tosa.reduce_any %arg0 {axis = 1 : i32} : (tensor<?x3xi1>) -> tensor<?x1xi1>
  return %0 : tensor<?x1xi1>
}

func.func @max_starts_at_minus_infinity(%arg0: tensor<2x3xf32>) -> tensor<1x3xf32> {
  %0 = tosa.reduce_max %arg0 {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

func.func @max_without_infinity(%arg0: tensor<3xf8E4M3FN>) -> tensor<1xf8E4M3FN> {
  %0 = tosa.reduce_max %arg0 {axis = 0 : i32} : (tensor<3xf8E4M3FN>) -> tensor<1xf8E4M3FN>
  return %0 : tensor<1xf8E4M3FN>
}

func.func @min_ignoring_nan(%arg0: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %0 = tosa.reduce_min %arg0 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

func.func @product(%arg0: tensor<3xi32>) -> tensor<1xi32> {
  %0 = tosa.reduce_product %arg0 {axis = 0 : i32} : (tensor<3xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

func.func @sum_in_f32(%arg0: tensor<3xbf16>) -> tensor<1xbf16> {
  %0 = tosa.reduce_sum %arg0 {axis = 0 : i32} : (tensor<3xbf16>) -> tensor<1xbf16>
  return %0 : tensor<1xbf16>
}

func.func @argmax_takes_first_nan(%arg0: tensor<?x3xf32>) -> tensor<?xi32> {
  %0 = tosa.argmax %arg0 {axis = 1 : i32} : (tensor<?x3xf32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

func.func @argmax_ignoring_nan(%arg0: tensor<3xf32>) -> tensor<i32> {
  %0 = tosa.argmax %arg0 {axis = 0 : i32, nan_mode = IGNORE} : (tensor<3xf32>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @inverse_fft(%arg0: tensor<?x2x4xf32>, %arg1: tensor<?x2x4xf32>) -> (tensor<?x2x4xf32>, tensor<?x2x4xf32>) {
  %0:2 = tosa.fft2d %arg0, %arg1 {inverse = true} : (tensor<?x2x4xf32>, tensor<?x2x4xf32>) -> (tensor<?x2x4xf32>, tensor<?x2x4xf32>)
  return %0#0, %0#1 : tensor<?x2x4xf32>, tensor<?x2x4xf32>
}

func.func @rfft(%arg0: tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>) {
  %0:2 = tosa.rfft2d %arg0 : (tensor<1x2x4xf32>) -> (tensor<1x2x3xf32>, tensor<1x2x3xf32>)
  return %0#0, %0#1 : tensor<1x2x3xf32>, tensor<1x2x3xf32>
}
