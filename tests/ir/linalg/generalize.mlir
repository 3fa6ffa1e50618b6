// RUN: --linalg-generalize-named-ops

func.func @unsigned_product(%a: tensor<2x3xi8>, %b: tensor<3x4xi8>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
    ins(%a, %b : tensor<2x3xi8>, tensor<3x4xi8>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %0 : tensor<2x4xi32>
}

func.func @strided_pool(%image: memref<1x9x2xf32>, %window: memref<3xf32>, %out: memref<1x3x2xf32>) {
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
    ins(%image, %window : memref<1x9x2xf32>, memref<3xf32>) outs(%out : memref<1x3x2xf32>)
  return
}

func.func @dimensions(%a: memref<2x3x4xf32>, %b: memref<3x4x2xf32>, %c: memref<4xf32>) {
  linalg.transpose ins(%a : memref<2x3x4xf32>) outs(%b : memref<3x4x2xf32>) permutation = [1, 2, 0]
  linalg.reduce { arith.addf } ins(%b : memref<3x4x2xf32>) outs(%c : memref<4xf32>) dimensions = [0, 2]
  linalg.broadcast ins(%c : memref<4xf32>) outs(%a : memref<2x3x4xf32>) dimensions = [0, 1]
  linalg.map { math.exp } ins(%c : memref<4xf32>) outs(%c : memref<4xf32>)
  return
}

func.func @not_structured(%a: memref<4xf32>) {
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}
