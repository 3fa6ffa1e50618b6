func.func @f(%arg0: tensor<0xf32>) {
  // expected-error @+1 {{size 0}}
  %0 = tosa.abs %arg0 : (tensor<0xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<1xi8>) {
  // expected-error @+1 {{one rank}}
  %0 = tosa.mul %arg0, %arg1, %arg2 : (tensor<2xf32>, tensor<2x2xf32>, tensor<1xi8>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>, %arg2: tensor<1xi8>) {
  // expected-error @+1 {{that broadcast}}
  %0 = tosa.mul %arg0, %arg1, %arg2 : (tensor<2xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xi8>, %arg1: tensor<2xi16>, %arg2: tensor<1xi8>) {
  // expected-error @+1 {{elements of one type}}
  %0 = tosa.mul %arg0, %arg1, %arg2 : (tensor<2xi8>, tensor<2xi16>, tensor<1xi8>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>, %arg2: tensor<1xi8>) {
  // expected-error @+1 {{no wider than}}
  %0 = tosa.mul %arg0, %arg1, %arg2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi16>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<1xi8>) {
  // expected-error @+1 {{an output of f32}}
  %0 = tosa.mul %arg0, %arg1, %arg2 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf16>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error @+1 {{the shift 0}}
  %1 = tosa.mul %arg0, %arg1, %0 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<1xi8>) {
  // expected-error @+1 {{an output of rank 1}}
  %0 = tosa.mul %arg0, %arg1, %arg2 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<1x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xi1>, %arg1: tensor<2xf32>, %arg2: tensor<2xf16>) {
  // expected-error @+1 {{one element type}}
  %0 = tosa.select %arg0, %arg1, %arg2 : (tensor<2xi1>, tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xi8>, %arg1: tensor<1xi8>, %arg2: tensor<1xi8>) {
  // expected-error @+1 {{with the shape of}}
  %0 = tosa.negate %arg0, %arg1, %arg2 : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%arg0: tensor<2xi8>, %arg1: tensor<1xi16>, %arg2: tensor<1xi8>) {
  // expected-error @+1 {{a zero point of i8}}
  %0 = tosa.negate %arg0, %arg1, %arg2 : (tensor<2xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%arg0: tensor<2xi16>, %arg1: tensor<1xi16>) {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error @+1 {{the zero point 0}}
  %1 = tosa.negate %arg0, %0, %arg1 : (tensor<2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<2xi16>
  return
}

// -----

func.func @f(%arg0: tensor<2xi8>, %arg1: tensor<256xi8>) {
  // expected-error @+1 {{keep the sizes}}
  %0 = tosa.table %arg0, %arg1 : (tensor<2xi8>, tensor<256xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%arg0: tensor<2xi8>) {
  // expected-error @+1 {{bounds of type i8}}
  %0 = tosa.clamp %arg0 {min_val = 0 : i32, max_val = 1 : i32} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%arg0: tensor<2xi8>) {
  // expected-error @+1 {{min_val <= max_val}}
  %0 = tosa.clamp %arg0 {min_val = 1 : i8, max_val = 0 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>) {
  // expected-error @+1 {{no NaN}}
  %0 = tosa.clamp %arg0 {min_val = 0x7FC00000 : f32, max_val = 0.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) {
  // expected-error @+1 {{one of [PROPAGATE, IGNORE]}}
  %0 = tosa.maximum %arg0, %arg1 {nan_mode = DROP} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x3xf32>) {
  // expected-error @+1 {{an axis in 0..2}}
  %0 = tosa.reduce_sum %arg0 {axis = 2 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<*xf32>) {
  // expected-error @+1 {{size 1 in dimension 1}}
  %0 = tosa.reduce_sum %arg0 {axis = 1 : i32} : (tensor<*xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x3xf32>) {
  // expected-error @+1 {{with the shape of}}
  %0 = tosa.argmax %arg0 {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @f(%arg0: tensor<1x5x4x1xf32>) {
  // expected-error @+1 {{whole steps}}
  %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x5x4x1xf32>) -> tensor<1x2x2x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x4x4x1xf32>) {
  // expected-error @+1 {{size 2 in dimension 2}}
  %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x1xf32>) -> tensor<1x2x3x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x4x4x1xf32>) {
  // expected-error @+1 {{less than the kernel}}
  %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 2, 0, 0, 0>} : (tensor<1x4x4x1xf32>) -> tensor<1x3x2x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x4x4x1xi8>, %arg1: tensor<1xi8>, %arg2: tensor<1xi8>) {
  // expected-error @+1 {{accumulate i8 in i32}}
  %0 = tosa.avg_pool2d %arg0, %arg1, %arg2 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, acc_type = f32} : (tensor<1x4x4x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x1xi8>
  return
}

// -----

func.func @f(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<1xf16>, %arg3: tensor<1xf32>, %arg4: tensor<1xf32>) {
  // expected-error @+1 {{a bias of its output's}}
  %0 = tosa.conv2d %arg0, %arg1, %arg2, %arg3, %arg4 {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf16>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1x1xi8>, %arg2: tensor<1xf32>, %arg3: tensor<1xf32>, %arg4: tensor<1xi8>) {
  // expected-error @+1 {{cannot convolve}}
  %0 = tosa.conv2d %arg0, %arg1, %arg2, %arg3, %arg4 {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xi8>, tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x1x1x1xi16>, %arg1: tensor<1x1x1x1xi8>, %arg2: tensor<1xi32>, %arg3: tensor<1xi16>, %arg4: tensor<1xi8>) {
  // expected-error @+1 {{accumulate i16 in i48}}
  %0 = tosa.conv2d %arg0, %arg1, %arg2, %arg3, %arg4 {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = i32} : (tensor<1x1x1x1xi16>, tensor<1x1x1x1xi8>, tensor<1xi32>, tensor<1xi16>, tensor<1xi8>) -> tensor<1x1x1x1xi32>
  return
}

// -----

func.func @f(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<3x1x1x1xf32>, %arg2: tensor<2xf32>, %arg3: tensor<1xf32>, %arg4: tensor<1xf32>) {
  // expected-error @+1 {{1 bias or 3}}
  %0 = tosa.conv2d %arg0, %arg1, %arg2, %arg3, %arg4 {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x1x1xf32>, tensor<3x1x1x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x4x4x1xf32>, %arg1: tensor<2x2x1x1xf32>, %arg2: tensor<1xf32>, %arg3: tensor<1xf32>, %arg4: tensor<1xf32>) {
  // expected-error @+1 {{size 3 in dimension 1}}
  %0 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %arg3, %arg4 {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x3x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x4x4x1xf32>, %arg1: tensor<1x2x2x1xf32>, %arg2: tensor<1xf32>, %arg3: tensor<1xf32>, %arg4: tensor<1xf32>) {
  // expected-error @+1 {{crop less than}}
  %0 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %arg3, %arg4 {out_pad = array<i64: -2, 0, 0, 0>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x4x4x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x5x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x1x1x!quant.uniform<i8:f32,0.5>>, %arg1: tensor<1x1x1x!quant.uniform<i16:f32,0.5>>, %arg2: tensor<1xi8>, %arg3: tensor<1xi16>) {
  // expected-error @+1 {{quantized to one width}}
  %0 = tosa.matmul %arg0, %arg1, %arg2, %arg3 : (tensor<1x1x1x!quant.uniform<i8:f32,0.5>>, tensor<1x1x1x!quant.uniform<i16:f32,0.5>>, tensor<1xi8>, tensor<1xi16>) -> tensor<1x1x1xi32>
  return
}

// -----

func.func @f(%arg0: tensor<2x1x32xf8E5M2>, %arg1: tensor<2x1x1xf8E8M0FNU>, %arg2: tensor<3x1x32xf8E5M2>, %arg3: tensor<3x1x1xf8E8M0FNU>) {
  // expected-error @+1 {{one batch size}}
  %0 = tosa.matmul_t_block_scaled %arg0, %arg1, %arg2, %arg3 {block_size = BLOCK_SIZE_32} : (tensor<2x1x32xf8E5M2>, tensor<2x1x1xf8E8M0FNU>, tensor<3x1x32xf8E5M2>, tensor<3x1x1xf8E8M0FNU>) -> tensor<2x1x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<33xf32>) {
  // expected-error @+1 {{whole blocks}}
  %0:2 = tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} : (tensor<33xf32>) -> (tensor<33xf8E5M2>, tensor<1xf8E8M0FNU>)
  return
}

// -----

func.func @f(%arg0: tensor<64xf8E5M2>, %arg1: tensor<1xf8E8M0FNU>) {
  // expected-error @+1 {{2 scales to a row}}
  %0 = tosa.cast_from_block_scaled %arg0, %arg1 {block_size = BLOCK_SIZE_32} : (tensor<64xf8E5M2>, tensor<1xf8E8M0FNU>) -> tensor<64xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x32xf8E5M2>, %arg1: tensor<3x1xf8E8M0FNU>) {
  // expected-error @+1 {{scales for each row}}
  %0 = tosa.cast_from_block_scaled %arg0, %arg1 {block_size = BLOCK_SIZE_32} : (tensor<2x32xf8E5M2>, tensor<3x1xf8E8M0FNU>) -> tensor<2x32xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x3x4xf32>, %arg1: tensor<1x3x4xf32>) {
  // expected-error @+1 {{powers of two}}
  %0:2 = tosa.fft2d %arg0, %arg1 {inverse = false} : (tensor<1x3x4xf32>, tensor<1x3x4xf32>) -> (tensor<1x3x4xf32>, tensor<1x3x4xf32>)
  return
}

// -----

func.func @f(%arg0: tensor<1x4x4xf32>) {
  // expected-error @+1 {{with the shape of}}
  %0:2 = tosa.rfft2d %arg0 : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x4xf32>)
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2x1xf32>) {
  // expected-error @+1 {{one rank of inputs}}
  %0 = tosa.concat %arg0, %arg1 {axis = 0 : i32} : (tensor<2xf32>, tensor<2x1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x1xf32>, %arg1: tensor<2x2xf32>) {
  // expected-error @+1 {{but the axis}}
  %0 = tosa.concat %arg0, %arg1 {axis = 0 : i32} : (tensor<2x1xf32>, tensor<2x2xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) {
  // expected-error @+1 {{with the shape of}}
  %0 = tosa.concat %arg0, %arg1 {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<1xf32>) {
  %0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{!tosa.shape<2>}}
  %1 = tosa.pad %arg0, %0, %arg1 : (tensor<2xf32>, !tosa.shape<1>, tensor<1xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<1xf32>) {
  %0 = tosa.const_shape {values = dense<[-2,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{pad by 0 or more}}
  %1 = tosa.pad %arg0, %0, %arg1 : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<1xf32>) {
  %0 = tosa.const_shape {values = dense<[1,1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{size 4 in dimension 0}}
  %1 = tosa.pad %arg0, %0, %arg1 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>) {
  %0 = tosa.const_shape {values = dense<[-1,-1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{at most one size open}}
  %1 = tosa.reshape %arg0, %0 : (tensor<4xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>) {
  %0 = tosa.const_shape {values = dense<[2,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{an output of rank 2}}
  %1 = tosa.reshape %arg0, %0 : (tensor<4xf32>, !tosa.shape<2>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>) {
  %0 = tosa.const_shape {values = dense<[-2,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{no negative size}}
  %1 = tosa.reshape %arg0, %0 : (tensor<4xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>) {
  %0 = tosa.const_shape {values = dense<[-1,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{keep all 4 elements}}
  %1 = tosa.reshape %arg0, %0 : (tensor<4xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>) {
  %0 = tosa.const_shape {values = dense<[3,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{cannot arrange}}
  %1 = tosa.reshape %arg0, %0 : (tensor<4xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>) {
  // expected-error @+1 {{an axis in 0..1}}
  %0 = tosa.reverse %arg0 {axis = 1 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>) {
  %0 = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{`start` of type}}
  %2 = tosa.slice %arg0, %0, %1 : (tensor<4xf32>, !tosa.shape<2>, !tosa.shape<1>) -> tensor<1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: !tosa.shape<1>) {
  // expected-error @+1 {{shape ops}}
  %0 = tosa.tile %arg0, %arg1 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>) {
  %0 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @+1 {{repeat 1 time or more}}
  %1 = tosa.tile %arg0, %0 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x2xf32>) {
  // expected-error @+1 {{a permutation}}
  %0 = tosa.transpose %arg0 {perms = array<i32: 0, 0>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x5x3xf32>, %arg1: tensor<3x4xi32>) {
  // expected-error @+1 {{one batch size}}
  %0 = tosa.gather %arg0, %arg1 : (tensor<2x5x3xf32>, tensor<3x4xi32>) -> tensor<2x4x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x5x3xf32>, %arg1: tensor<1x4xi32>, %arg2: tensor<1x4x2xf32>) {
  // expected-error @+1 {{one number of channels}}
  %0 = tosa.scatter %arg0, %arg1, %arg2 : (tensor<1x5x3xf32>, tensor<1x4xi32>, tensor<1x4x2xf32>) -> tensor<1x5x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x2x3xf32>, %arg1: tensor<1x4xi32>, %arg2: tensor<1x4x3xf32>) {
  // expected-error @+1 {{at most once}}
  %0 = tosa.scatter %arg0, %arg1, %arg2 : (tensor<1x2x3xf32>, tensor<1x4xi32>, tensor<1x4x3xf32>) -> tensor<1x2x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x2x2x1xf32>) {
  %0 = tosa.const_shape {values = dense<[0,1,1,1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{a positive `scale`}}
  %2 = tosa.resize %arg0, %0, %1, %1 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1x2x2x1xf32>) {
  %0 = tosa.const_shape {values = dense<[2,1,1,1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{size 3 in dimension 1}}
  %2 = tosa.resize %arg0, %0, %1, %1 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x2x1xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>, %arg1: tensor<1xi32>, %arg2: tensor<1xi8>, %arg3: tensor<1xf32>, %arg4: tensor<1xi8>) {
  // expected-error @+1 {{an input of integers}}
  %0 = tosa.rescale %arg0, %arg1, %arg2, %arg3, %arg4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xf32>, tensor<1xi32>, tensor<1xi8>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%arg0: tensor<2xi16>, %arg1: tensor<1xi32>, %arg2: tensor<1xi8>, %arg3: tensor<1xi8>, %arg4: tensor<1xi8>) {
  // expected-error @+1 {{as wide as}}
  %0 = tosa.rescale %arg0, %arg1, %arg2, %arg3, %arg4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%arg0: tensor<2xi16>, %arg1: tensor<1xi32>, %arg2: tensor<1xi8>, %arg3: tensor<1xi8>) {
  %0 = "tosa.const"() <{values = dense<1> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error @+1 {{or 32768}}
  %1 = tosa.rescale %arg0, %arg1, %arg2, %0, %arg3 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%arg0: tensor<2xi8>, %arg1: tensor<1xi32>, %arg2: tensor<1xi8>, %arg3: tensor<1xi8>, %arg4: tensor<1xi8>) {
  // expected-error @+1 {{multipliers of i16}}
  %0 = tosa.rescale %arg0, %arg1, %arg2, %arg3, %arg4 {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%arg0: tensor<i8>, %arg1: tensor<1xi32>, %arg2: tensor<1xi8>, %arg3: tensor<1xi8>, %arg4: tensor<1xi8>) {
  // expected-error @+1 {{with channels}}
  %0 = tosa.rescale %arg0, %arg1, %arg2, %arg3, %arg4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<i8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<i8>
  return
}

// -----

func.func @f(%arg0: tensor<2xi8>, %arg1: tensor<2xi32>, %arg2: tensor<1xi8>, %arg3: tensor<1xi8>, %arg4: tensor<1xi8>) {
  // expected-error @+1 {{a `shift` of}}
  %0 = tosa.rescale %arg0, %arg1, %arg2, %arg3, %arg4 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}

// -----

func.func @f(%arg0: tensor<2xf32>) {
  // expected-error @+1 {{an axis in 0..1}}
  %0 = tosa.dim %arg0 {axis = 1 : i32} : (tensor<2xf32>) -> !tosa.shape<1>
  return
}

// -----

func.func @f() {
  %0 = tosa.const_shape {values = dense<[1,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = "tosa.const"() <{values = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{start at 0 or later}}
  %3 = tosa.slice_shape %0, %1, %2 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return
}

// -----

func.func @f() {
  %0 = tosa.const_shape {values = dense<[1,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{a positive size}}
  %2 = tosa.slice_shape %0, %1, %1 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<0>
  return
}

// -----

func.func @f() {
  %0 = tosa.const_shape {values = dense<[1,2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{end within}}
  %3 = tosa.slice_shape %0, %1, %2 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{hold values for}}
  %0 = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{!tosa.shape<2>}}
  %0 = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<3>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{none called `v`}}
  %0 = tosa.variable_read @v : tensor<2xf32>
  return
}

// -----

tosa.variable @v : tensor<2xf32>
func.func @f(%x: tensor<3xf32>) {
  // expected-error @+1 {{the type of its variable}}
  tosa.variable_write @v, %x : tensor<3xf32>
  return
}

// -----

func.func @f(%c: tensor<2xi1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{one boolean}}
  %0 = tosa.cond_if %c : tensor<2xi1> -> tensor<2xf32> {
    tosa.yield %x : tensor<2xf32>
  } else {
    tosa.yield %x : tensor<2xf32>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{that fit its results}}
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<3xf32> {
    tosa.yield %x : tensor<2xf32>
  } else {
    tosa.yield %x : tensor<2xf32>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{as many region arguments}}
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
    tosa.yield %x : tensor<2xf32>
  } else {
    tosa.yield %x : tensor<2xf32>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{yield 1 condition}}
  %0 = tosa.while_loop (%a = %x) : (tensor<2xf32>) -> tensor<2xf32> {
    tosa.yield %c, %c : tensor<i1>, tensor<i1>
  } do {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }
  return
}

// -----

func.func @f(%arg0: tensor<2x!quant.uniform<i2:f32, 0.5>>) {
  // expected-error @+1 {{a quantized integer}}
  %0 = tosa.identity %arg0 : (tensor<2x!quant.uniform<i2:f32, 0.5>>) -> tensor<2x!quant.uniform<i2:f32, 0.5>>
  return
}

// -----

func.func @f(%arg0: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{should have one element type}}
  %0 = tosa.reverse %arg0 {axis = 0 : i32} : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.25>>
  return
}
