func.func @enum_in_full(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.maximum %arg0, %arg1 {nan_mode = #tosa.nan_mode<IGNORE>, note = 1} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @default_spelled_out(%arg0: tensor<2xf32>) -> tensor<1xf32> {
  %0 = tosa.reduce_max %arg0 {nan_mode = PROPAGATE, axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

func.func @sizes_left_open(%arg0: tensor<?xi8>, %arg1: tensor<1xi8>, %arg2: tensor<*xi8>) -> tensor<4xi8> {
  %0 = tosa.negate %arg0, %arg1, %arg2 : (tensor<?xi8>, tensor<1xi8>, tensor<*xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

func.func @unranked(%arg0: tensor<*xf32>) -> (tensor<1x4x?xf32>, tensor<*xf32>) {
  %0:2 = tosa.rfft2d %arg0 : (tensor<*xf32>) -> (tensor<1x4x?xf32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<1x4x?xf32>, tensor<*xf32>
}

func.func @blocks_left_open(%arg0: tensor<2x?xf32>) -> (tensor<2x64xf8E5M2>, tensor<2x2xf8E8M0FNU>) {
  %0:2 = tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} : (tensor<2x?xf32>) -> (tensor<2x64xf8E5M2>, tensor<2x2xf8E8M0FNU>)
  return %0#0, %0#1 : tensor<2x64xf8E5M2>, tensor<2x2xf8E8M0FNU>
}

func.func @one_pixel_broadcasts(%arg0: tensor<1x1x1x2xf32>) -> tensor<1x3x5x2xf32> {
  %0 = tosa.const_shape {values = dense<[2,1,2,1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.resize %arg0, %0, %1, %1 {mode = NEAREST_NEIGHBOR} : (tensor<1x1x1x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x5x2xf32>
  return %2 : tensor<1x3x5x2xf32>
}
