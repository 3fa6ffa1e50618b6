// RUN: --tosa-to-linalg --cse

func.func @reverse(%arg0: tensor<2x?xi8>) -> tensor<2x?xi8> {
  %0 = tosa.reverse %arg0 {axis = 1 : i32} : (tensor<2x?xi8>) -> tensor<2x?xi8>
  return %0 : tensor<2x?xi8>
}

func.func @tile(%arg0: tensor<?x3xf32>) -> tensor<?x6xf32> {
  %0 = tosa.const_shape {values = dense<[2,-1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.tile %arg0, %0 : (tensor<?x3xf32>, !tosa.shape<2>) -> tensor<?x6xf32>
  return %1 : tensor<?x6xf32>
}

func.func @gather(%arg0: tensor<?x5x3xf32>, %arg1: tensor<?x4xi32>) -> tensor<?x4x3xf32> {
  %0 = tosa.gather %arg0, %arg1 : (tensor<?x5x3xf32>, tensor<?x4xi32>) -> tensor<?x4x3xf32>
  return %0 : tensor<?x4x3xf32>
}

func.func @nearest(%arg0: tensor<1x?x2x1xi8>) -> tensor<1x?x4x1xi8> {
  %0 = tosa.const_shape {values = dense<[2,1,2,1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0,0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[1,1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %arg0, %0, %1, %2 {mode = NEAREST_NEIGHBOR} : (tensor<1x?x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x4x1xi8>
  return %3 : tensor<1x?x4x1xi8>
}

func.func @bilinear(%arg0: tensor<?x2x2x1xf32>) -> tensor<?x2x4x1xf32> {
  %0 = tosa.const_shape {values = dense<[1,1,4,2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape {values = dense<[0,-1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape {values = dense<[0,1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %arg0, %0, %1, %2 {mode = BILINEAR} : (tensor<?x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x2x4x1xf32>
  return %3 : tensor<?x2x4x1xf32>
}
