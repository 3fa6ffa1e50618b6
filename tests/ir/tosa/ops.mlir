module {
  func.func @floats(%arg0: tensor<2x3xf32>, %arg1: tensor<1x?xf32>) {
    %0 = tosa.abs %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %1 = tosa.ceil %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %2 = tosa.cos %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %3 = tosa.erf %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %4 = tosa.exp %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %5 = tosa.floor %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %6 = tosa.log %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %7 = tosa.reciprocal %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %8 = tosa.rsqrt %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %9 = tosa.sigmoid %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %10 = tosa.sin %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %11 = tosa.tanh %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %12 = tosa.add %arg0, %arg1 : (tensor<2x3xf32>, tensor<1x?xf32>) -> tensor<2x3xf32>
    %13 = tosa.sub %arg0, %arg1 : (tensor<2x3xf32>, tensor<1x?xf32>) -> tensor<2x3xf32>
    %14 = tosa.pow %arg0, %arg1 : (tensor<2x3xf32>, tensor<1x?xf32>) -> tensor<2x3xf32>
    %15 = tosa.minimum %arg0, %arg1 : (tensor<2x3xf32>, tensor<1x?xf32>) -> tensor<2x3xf32>
    %16 = tosa.equal %arg0, %arg1 : (tensor<2x3xf32>, tensor<1x?xf32>) -> tensor<2x3xi1>
    %17 = tosa.greater %arg0, %arg1 : (tensor<2x3xf32>, tensor<1x?xf32>) -> tensor<2x3xi1>
    %18 = tosa.greater_equal %arg0, %arg1 : (tensor<2x3xf32>, tensor<1x?xf32>) -> tensor<2x3xi1>
    return
  }
  func.func @integers(%arg0: tensor<2x3xi32>, %arg1: tensor<1x?xi32>) {
    %0 = tosa.bitwise_not %arg0 : (tensor<2x3xi32>) -> tensor<2x3xi32>
    %1 = tosa.clz %arg0 : (tensor<2x3xi32>) -> tensor<2x3xi32>
    %2 = tosa.bitwise_and %arg0, %arg1 : (tensor<2x3xi32>, tensor<1x?xi32>) -> tensor<2x3xi32>
    %3 = tosa.bitwise_or %arg0, %arg1 : (tensor<2x3xi32>, tensor<1x?xi32>) -> tensor<2x3xi32>
    %4 = tosa.bitwise_xor %arg0, %arg1 : (tensor<2x3xi32>, tensor<1x?xi32>) -> tensor<2x3xi32>
    %5 = tosa.intdiv %arg0, %arg1 : (tensor<2x3xi32>, tensor<1x?xi32>) -> tensor<2x3xi32>
    %6 = tosa.logical_left_shift %arg0, %arg1 : (tensor<2x3xi32>, tensor<1x?xi32>) -> tensor<2x3xi32>
    %7 = tosa.logical_right_shift %arg0, %arg1 : (tensor<2x3xi32>, tensor<1x?xi32>) -> tensor<2x3xi32>
    return
  }
  func.func @booleans(%arg0: tensor<2x3xi1>, %arg1: tensor<1x?xi1>) {
    %0 = tosa.logical_not %arg0 : (tensor<2x3xi1>) -> tensor<2x3xi1>
    %1 = tosa.logical_and %arg0, %arg1 : (tensor<2x3xi1>, tensor<1x?xi1>) -> tensor<2x3xi1>
    %2 = tosa.logical_or %arg0, %arg1 : (tensor<2x3xi1>, tensor<1x?xi1>) -> tensor<2x3xi1>
    %3 = tosa.logical_xor %arg0, %arg1 : (tensor<2x3xi1>, tensor<1x?xi1>) -> tensor<2x3xi1>
    return
  }
  func.func @shapes() {
    %0 = tosa.const_shape  {values = dense<[4, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<2> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.exp2_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
    %3 = tosa.log2_ceil_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
    %4 = tosa.log2_floor_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
    %5 = tosa.add_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %6 = tosa.sub_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %7 = tosa.mul_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %8 = tosa.div_ceil_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %9 = tosa.div_floor_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %10 = tosa.mod_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %11 = tosa.max_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %12 = tosa.min_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    return
  }
  func.func @argmax(%arg0: tensor<2x3xf32>) -> tensor<2xi32> {
    %0 = tosa.argmax %arg0 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
  func.func @avg_pool2d(%arg0: tensor<1x5x5x2xi8>) -> tensor<1x3x3x2xi8> {
    %0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.avg_pool2d %arg0, %0, %1 {acc_type = i32, kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>} : (tensor<1x5x5x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x2xi8>
    return %2 : tensor<1x3x3x2xi8>
  }
  func.func @avg_pool2d_2(%arg0: tensor<1x5x5x2xf16>) -> tensor<1x3x3x2xf16> {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf16>}> : () -> tensor<1xf16>
    %1 = tosa.avg_pool2d %arg0, %0, %0 {acc_type = f32, kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x2xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x3x3x2xf16>
    return %1 : tensor<1x3x3x2xf16>
  }
  func.func @max_pool2d(%arg0: tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32> {
    %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, nan_mode = IGNORE, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32>
    return %0 : tensor<1x2x2x2xf32>
  }
  func.func @conv2d(%arg0: tensor<1x5x5x2xi8>, %arg1: tensor<4x3x3x2xi8>, %arg2: tensor<4xi32>) -> tensor<1x3x3x4xi32> {
    %0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x5x5x2xi8>, tensor<4x3x3x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x4xi32>
    return %2 : tensor<1x3x3x4xi32>
  }
  func.func @conv2d_2(%arg0: tensor<1x5x5x2xf32>, %arg1: tensor<4x3x3x2xf32>, %arg2: tensor<1xf32>) -> tensor<1x1x1x4xf32> {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = tosa.conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = f32, dilation = array<i64: 2, 2>, local_bound = true, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x2xf32>, tensor<4x3x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x4xf32>
    return %1 : tensor<1x1x1x4xf32>
  }
  func.func @conv3d(%arg0: tensor<1x3x3x3x2xf16>, %arg1: tensor<4x2x2x2x2xf16>, %arg2: tensor<4xf16>) -> tensor<1x2x2x3x4xf16> {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf16>}> : () -> tensor<1xf16>
    %1 = tosa.conv3d %arg0, %arg1, %arg2, %0, %0 {acc_type = f16, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 1>, stride = array<i64: 1, 1, 1>} : (tensor<1x3x3x3x2xf16>, tensor<4x2x2x2x2xf16>, tensor<4xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x2x3x4xf16>
    return %1 : tensor<1x2x2x3x4xf16>
  }
  func.func @depthwise_conv2d(%arg0: tensor<1x4x4x2xi16>, %arg1: tensor<3x3x2x3xi8>, %arg2: tensor<6xi48>) -> tensor<1x2x2x6xi48> {
    %0 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
    %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = i48, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xi16>, tensor<3x3x2x3xi8>, tensor<6xi48>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x2x2x6xi48>
    return %2 : tensor<1x2x2x6xi48>
  }
  func.func @transpose_conv2d(%arg0: tensor<1x2x2x3xf32>, %arg1: tensor<4x3x3x3xf32>, %arg2: tensor<4xf32>) -> tensor<1x4x6x4xf32> {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = f32, out_pad = array<i64: 0, -1, 1, 0>, stride = array<i64: 2, 2>} : (tensor<1x2x2x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x6x4xf32>
    return %1 : tensor<1x4x6x4xf32>
  }
  func.func @fft2d(%arg0: tensor<1x4x8xf32>, %arg1: tensor<1x4x8xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>) {
    %output_real, %output_imag = tosa.fft2d %arg0, %arg1 {inverse = true} : (tensor<1x4x8xf32>, tensor<1x4x8xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>)
    return %output_real, %output_imag : tensor<1x4x8xf32>, tensor<1x4x8xf32>
  }
  func.func @rfft2d(%arg0: tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>) {
    %output_real, %output_imag = tosa.rfft2d %arg0 : (tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>)
    return %output_real, %output_imag : tensor<1x4x5xf32>, tensor<1x4x5xf32>
  }
  func.func @matmul(%arg0: tensor<2x3x4xi8>, %arg1: tensor<2x4x5xi8>) -> tensor<2x3x5xi32> {
    %0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.matmul %arg0, %arg1, %0, %1 : (tensor<2x3x4xi8>, tensor<2x4x5xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3x5xi32>
    return %2 : tensor<2x3x5xi32>
  }
  func.func @matmul_2(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x4x5xf32>) -> tensor<2x3x5xf32> {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = tosa.matmul %arg0, %arg1, %0, %0 : (tensor<2x3x4xf32>, tensor<2x4x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3x5xf32>
    return %1 : tensor<2x3x5xf32>
  }
  func.func @matmul_t_block_scaled(%arg0: tensor<2x3x64xf8E4M3FN>, %arg1: tensor<2x3x2xf8E8M0FNU>, %arg2: tensor<2x5x64xf8E4M3FN>, %arg3: tensor<2x5x2xf8E8M0FNU>) -> tensor<2x3x5xf32> {
    %0 = tosa.matmul_t_block_scaled %arg0, %arg1, %arg2, %arg3 {block_size = BLOCK_SIZE_32} : (tensor<2x3x64xf8E4M3FN>, tensor<2x3x2xf8E8M0FNU>, tensor<2x5x64xf8E4M3FN>, tensor<2x5x2xf8E8M0FNU>) -> tensor<2x3x5xf32>
    return %0 : tensor<2x3x5xf32>
  }
  func.func @cast_from_block_scaled(%arg0: tensor<2x64x!tosa.mxint8>, %arg1: tensor<2x2xf8E8M0FNU>) -> tensor<2x64xf32> {
    %0 = tosa.cast_from_block_scaled %arg0, %arg1 {block_size = BLOCK_SIZE_32} : (tensor<2x64x!tosa.mxint8>, tensor<2x2xf8E8M0FNU>) -> tensor<2x64xf32>
    return %0 : tensor<2x64xf32>
  }
  func.func @cast_to_block_scaled(%arg0: tensor<2x64xf32>) -> (tensor<2x64xf4E2M1FN>, tensor<2x2xf8E8M0FNU>) {
    %output_data, %output_scale = tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} : (tensor<2x64xf32>) -> (tensor<2x64xf4E2M1FN>, tensor<2x2xf8E8M0FNU>)
    return %output_data, %output_scale : tensor<2x64xf4E2M1FN>, tensor<2x2xf8E8M0FNU>
  }
  func.func @clamp(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %0 = tosa.clamp %arg0 {max_val = 5 : i8, min_val = -3 : i8} : (tensor<4xi8>) -> tensor<4xi8>
    return %0 : tensor<4xi8>
  }
  func.func @clamp_2(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %0 = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
  func.func @mul(%arg0: tensor<2x1xi16>, %arg1: tensor<1x3xi16>) -> tensor<2x3xi32> {
    %0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = tosa.mul %arg0, %arg1, %0 : (tensor<2x1xi16>, tensor<1x3xi16>, tensor<1xi8>) -> tensor<2x3xi32>
    return %1 : tensor<2x3xi32>
  }
  func.func @mul_2(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) -> tensor<2x3xf32> {
    %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = tosa.mul %arg0, %arg1, %0 : (tensor<2x1xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
    return %1 : tensor<2x3xf32>
  }
  func.func @negate(%arg0: tensor<4xi8>) -> tensor<4xi8> {
    %0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.negate %arg0, %0, %1 : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
    return %2 : tensor<4xi8>
  }
  func.func @negate_2(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = tosa.negate %arg0, %0, %0 : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
    return %1 : tensor<4xf32>
  }
  func.func @table(%arg0: tensor<2x3xi16>, %arg1: tensor<513xi16>) -> tensor<2x3xi32> {
    %0 = tosa.table %arg0, %arg1 : (tensor<2x3xi16>, tensor<513xi16>) -> tensor<2x3xi32>
    return %0 : tensor<2x3xi32>
  }
  func.func @select(%arg0: tensor<2x1xi1>, %arg1: tensor<2x3xf32>, %arg2: tensor<1x3xf32>) -> tensor<2x3xf32> {
    %0 = tosa.select %arg0, %arg1, %arg2 : (tensor<2x1xi1>, tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @arithmetic_right_shift(%arg0: tensor<4xi32>, %arg1: tensor<1xi32>) -> tensor<4xi32> {
    %0 = tosa.arithmetic_right_shift %arg0, %arg1 {round = true} : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
  func.func @maximum(%arg0: tensor<4xf32>, %arg1: tensor<1xf32>) -> tensor<4xf32> {
    %0 = tosa.maximum %arg0, %arg1 {nan_mode = IGNORE} : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
  func.func @reduce_max(%arg0: tensor<2x3xf32>) -> tensor<1x3xf32> {
    %0 = tosa.reduce_max %arg0 {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<1x3xf32>
    return %0 : tensor<1x3xf32>
  }
  func.func @reduce_min(%arg0: tensor<2x3xf32>) -> tensor<2x1xf32> {
    %0 = tosa.reduce_min %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
    return %0 : tensor<2x1xf32>
  }
  func.func @reduce_sum(%arg0: tensor<2x3xf32>) -> tensor<2x1xf32> {
    %0 = tosa.reduce_sum %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
    return %0 : tensor<2x1xf32>
  }
  func.func @reduce_product(%arg0: tensor<2x3xf32>) -> tensor<2x1xf32> {
    %0 = tosa.reduce_product %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
    return %0 : tensor<2x1xf32>
  }
  func.func @reduce_all(%arg0: tensor<2x3xi1>) -> tensor<2x1xi1> {
    %0 = tosa.reduce_all %arg0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
    return %0 : tensor<2x1xi1>
  }
  func.func @reduce_any(%arg0: tensor<2x3xi1>) -> tensor<2x1xi1> {
    %0 = tosa.reduce_any %arg0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
    return %0 : tensor<2x1xi1>
  }
  func.func @concat(%arg0: tensor<2x3xf32>, %arg1: tensor<2x4xf32>) -> tensor<2x7xf32> {
    %0 = tosa.concat %arg0, %arg1 {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
    return %0 : tensor<2x7xf32>
  }
  func.func @pad(%arg0: tensor<2x3xf32>) -> tensor<3x7xf32> {
    %0 = tosa.const_shape  {values = dense<[1, 0, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = tosa.pad %arg0, %0, %1 : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x7xf32>
    return %2 : tensor<3x7xf32>
  }
  func.func @reshape(%arg0: tensor<2x6xf32>) -> tensor<3x4xf32> {
    %0 = tosa.const_shape  {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.reshape %arg0, %0 : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
    return %1 : tensor<3x4xf32>
  }
  func.func @reshape_2(%arg0: tensor<1x1xf32>) -> tensor<f32> {
    %0 = tosa.const_shape  {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
    %1 = tosa.reshape %arg0, %0 : (tensor<1x1xf32>, !tosa.shape<0>) -> tensor<f32>
    return %1 : tensor<f32>
  }
  func.func @reverse(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = tosa.reverse %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @slice(%arg0: tensor<4x6xf32>) -> tensor<2x3xf32> {
    %0 = tosa.const_shape  {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.slice %arg0, %0, %1 : (tensor<4x6xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
    return %2 : tensor<2x3xf32>
  }
  func.func @tile(%arg0: tensor<2x3xf32>) -> tensor<4x3xf32> {
    %0 = tosa.const_shape  {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.tile %arg0, %0 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>
    return %1 : tensor<4x3xf32>
  }
  func.func @transpose(%arg0: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
    %0 = tosa.transpose %arg0 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
    return %0 : tensor<4x2x3xf32>
  }
  func.func @gather(%arg0: tensor<2x5x3xf32>, %arg1: tensor<2x4xi32>) -> tensor<2x4x3xf32> {
    %0 = tosa.gather %arg0, %arg1 : (tensor<2x5x3xf32>, tensor<2x4xi32>) -> tensor<2x4x3xf32>
    return %0 : tensor<2x4x3xf32>
  }
  func.func @scatter(%arg0: tensor<2x5x3xf32>, %arg1: tensor<2x4xi32>, %arg2: tensor<2x4x3xf32>) -> tensor<2x5x3xf32> {
    %0 = tosa.scatter %arg0, %arg1, %arg2 : (tensor<2x5x3xf32>, tensor<2x4xi32>, tensor<2x4x3xf32>) -> tensor<2x5x3xf32>
    return %0 : tensor<2x5x3xf32>
  }
  func.func @resize(%arg0: tensor<1x3x3x2xi8>) -> tensor<1x6x6x2xi32> {
    %0 = tosa.const_shape  {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = tosa.const_shape  {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.const_shape  {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
    %3 = tosa.resize %arg0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x3x3x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x6x2xi32>
    return %3 : tensor<1x6x6x2xi32>
  }
  func.func @cast(%arg0: tensor<2x3xf32>) -> tensor<2x3xi8> {
    %0 = tosa.cast %arg0 : (tensor<2x3xf32>) -> tensor<2x3xi8>
    return %0 : tensor<2x3xi8>
  }
  func.func @rescale(%arg0: tensor<2x3xi32>, %arg1: tensor<3xi32>, %arg2: tensor<3xi8>) -> tensor<2x3xi8> {
    %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.rescale %arg0, %arg1, %arg2, %0, %1 {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2x3xi32>, tensor<3xi32>, tensor<3xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
    return %2 : tensor<2x3xi8>
  }
  func.func @rescale_2(%arg0: tensor<2x3xi16>) -> tensor<2x3xi16> {
    %0 = "tosa.const"() <{values = dense<5> : tensor<1xi16>}> : () -> tensor<1xi16>
    %1 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = "tosa.const"() <{values = dense<-32768> : tensor<1xi16>}> : () -> tensor<1xi16>
    %3 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
    %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<2x3xi16>, tensor<1xi16>, tensor<1xi8>, tensor<1xi16>, tensor<1xi16>) -> tensor<2x3xi16>
    return %4 : tensor<2x3xi16>
  }
  func.func @apply_scale(%arg0: i32, %arg1: i32, %arg2: i8) -> i32 {
    %0 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = INEXACT_ROUND} : (i32, i32, i8) -> i32
    return %0 : i32
  }
  func.func @apply_scale_2(%arg0: vector<4xi48>, %arg1: vector<4xi16>, %arg2: vector<4xi8>) -> vector<4xi32> {
    %0 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = SINGLE_ROUND} : (vector<4xi48>, vector<4xi16>, vector<4xi8>) -> vector<4xi32>
    return %0 : vector<4xi32>
  }
  func.func @identity(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = tosa.identity %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @custom(%arg0: tensor<2xf32>, %arg1: tensor<3xi8>) -> (tensor<2xf32>, tensor<1xi1>) {
    %0:2 = tosa.custom %arg0, %arg1 {domain_name = "toy", implementation_attrs = "", operator_name = "mix"} : (tensor<2xf32>, tensor<3xi8>) -> (tensor<2xf32>, tensor<1xi1>)
    return %0#0, %0#1 : tensor<2xf32>, tensor<1xi1>
  }
  func.func @dim(%arg0: tensor<2x?xf32>) {
    %0 = tosa.dim %arg0 {axis = 1 : i32} : (tensor<2x?xf32>) -> !tosa.shape<1>
    return
  }
  func.func @concat_shape() {
    %0 = tosa.const_shape  {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
    %2 = tosa.concat_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<3>
    return
  }
  func.func @slice_shape() {
    %0 = tosa.const_shape  {values = dense<[1, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
    %1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
    %3 = tosa.slice_shape %0, %1, %2 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
    return
  }
  tosa.variable @total = dense<0.000000e+00> : tensor<2xf32>
  tosa.variable @scratch : tensor<?x3xi8>
  func.func @variables() {
    %0 = tosa.variable_read @total : tensor<2xf32>
    tosa.variable_write @total, %0 : tensor<2xf32>
    return
  }
  func.func @control(%arg0: tensor<i1>, %arg1: tensor<2xf32>) {
    %0 = tosa.cond_if %arg0 : tensor<i1> -> tensor<2xf32> {
      tosa.yield %arg1 : tensor<2xf32>
    } else {
      tosa.yield %arg1 : tensor<2xf32>
    }
    %1:2 = tosa.cond_if %arg0 (%arg2 = %arg1) : tensor<i1> (tensor<2xf32>) -> (tensor<2xf32>, tensor<?xf32>) {
    ^bb0(%arg2: tensor<2xf32>):
      tosa.yield %arg2, %arg2 : tensor<2xf32>, tensor<2xf32>
    } else {
    ^bb0(%arg2: tensor<2xf32>):
      tosa.yield %arg2, %arg1 : tensor<2xf32>, tensor<2xf32>
    } {note}
    %2:2 = tosa.while_loop (%arg2 = %arg1, %arg3 = %arg0) : (tensor<2xf32>, tensor<i1>) -> (tensor<2xf32>, tensor<i1>) {
      tosa.yield %arg3 : tensor<i1>
    } do {
    ^bb0(%arg2: tensor<2xf32>, %arg3: tensor<i1>):
      tosa.yield %arg2, %arg3 : tensor<2xf32>, tensor<i1>
    } attributes {note}
    return
  }
  func.func private @attributes() attributes {a = #tosa.unary_quant<input_zp = 1, output_zp = -2>, b = #tosa.conv_quant<input_zp = 1, weight_zp = 2>, c = #tosa.matmul_quant<a_zp = 1, b_zp = 2>, d = #tosa.pad_quant<input_zp = 1>, e = #tosa.nan_mode<IGNORE>, f = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [int16, fft]>, g = #tosa.target_env<specification_version = "1.0", level = none, profiles = [pro_int], extensions = [none]>}
}
