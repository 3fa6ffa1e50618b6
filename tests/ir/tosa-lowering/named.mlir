// RUN: --tosa-to-linalg-named --cse

func.func @quantized_conv2d(%arg0: tensor<?x4x4x2xi8>, %arg1: tensor<3x3x3x2xi8>, %arg2: tensor<3xi32>) -> tensor<?x2x1x3xi32> {
  %0 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.conv2d %arg0, %arg1, %arg2, %0, %1 {pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>, acc_type = i32} : (tensor<?x4x4x2xi8>, tensor<3x3x3x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2x1x3xi32>
  return %2 : tensor<?x2x1x3xi32>
}

func.func @conv3d_with_wide_sums(%arg0: tensor<1x2x2x2x1xf16>, %arg1: tensor<3x1x2x2x1xf16>, %arg2: tensor<1xf16>) -> tensor<1x2x1x1x3xf16> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %1 = tosa.conv3d %arg0, %arg1, %arg2, %0, %0 {pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>, acc_type = f32} : (tensor<1x2x2x2x1xf16>, tensor<3x1x2x2x1xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x1x1x3xf16>
  return %1 : tensor<1x2x1x1x3xf16>
}

func.func @depthwise_of_any_height(%arg0: tensor<1x?x3x2xf32>, %arg1: tensor<3x3x2x2xf32>, %arg2: tensor<4xf32>) -> tensor<1x?x1x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %0, %0 {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x?x3x2xf32>, tensor<3x3x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x1x4xf32>
  return %1 : tensor<1x?x1x4xf32>
}

func.func @transposed(%arg0: tensor<?x2x2x1xi8>, %arg1: tensor<2x3x3x1xi8>, %arg2: tensor<2xi32>) -> tensor<?x4x6x2xi32> {
  %0 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %0, %1 {out_pad = array<i64: -1, 0, 0, 1>, stride = array<i64: 2, 2>, acc_type = i32} : (tensor<?x2x2x1xi8>, tensor<2x3x3x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x4x6x2xi32>
  return %2 : tensor<?x4x6x2xi32>
}

func.func @matmul(%arg0: tensor<?x2x3xf32>, %arg1: tensor<?x3x4xf32>) -> tensor<?x2x4xf32> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = tosa.matmul %arg0, %arg1, %0, %0 : (tensor<?x2x3xf32>, tensor<?x3x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x2x4xf32>
  return %1 : tensor<?x2x4xf32>
}

func.func @matmul_with_zero_points_at_run_time(%arg0: tensor<1x2x3xi8>, %arg1: tensor<1x3x4xi8>, %arg2: tensor<1xi8>, %arg3: tensor<1xi8>) -> tensor<1x2x4xi32> {
  %0 = tosa.matmul %arg0, %arg1, %arg2, %arg3 : (tensor<1x2x3xi8>, tensor<1x3x4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x4xi32>
  return %0 : tensor<1x2x4xi32>
}

func.func @max_pool(%arg0: tensor<?x3x3x2xi8>) -> tensor<?x2x2x2xi8> {
  %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 1>, pad = array<i64: 1, 0, 0, 0>} : (tensor<?x3x3x2xi8>) -> tensor<?x2x2x2xi8>
  return %0 : tensor<?x2x2x2xi8>
}

func.func @max_pool_ignoring_nan(%arg0: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 1>, pad = array<i64: 1, 0, 0, 0>, nan_mode = IGNORE} : (tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

func.func @average(%arg0: tensor<1x3x3x2xf16>) -> tensor<1x2x2x2xf16> {
  %0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %1 = tosa.avg_pool2d %arg0, %0, %0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 1>, pad = array<i64: 1, 0, 0, 0>, acc_type = f32} : (tensor<1x3x3x2xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x2x2xf16>
  return %1 : tensor<1x2x2x2xf16>
}

func.func @quantized_average(%arg0: tensor<?x3x3x2xi8>) -> tensor<?x2x2x2xi8> {
  %0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.avg_pool2d %arg0, %0, %1 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 1>, pad = array<i64: 1, 0, 0, 0>, acc_type = i32} : (tensor<?x3x3x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2x2x2xi8>
  return %2 : tensor<?x2x2x2xi8>
}

func.func @transpose(%arg0: tensor<?x2x3xf32>) -> tensor<3x?x2xf32> {
  %0 = tosa.transpose %arg0 {perms = array<i32: 2, 0, 1>} : (tensor<?x2x3xf32>) -> tensor<3x?x2xf32>
  return %0 : tensor<3x?x2xf32>
}
