func.func @main() -> (tensor<2x2xi8>, tensor<3x2xi8>, tensor<2x2xf32>, f32) {
  %grid = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi8>
  %rows = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  // PRINTS: ( ( 5, 6 ), ( 1, 2 ) )
  %picked = tensor.gather %grid[%rows] gather_dims([0]) : (tensor<3x2xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
  %others = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  // PRINTS: ( ( 5, 6 ), ( 1, 2 ), ( 5, 6 ) )
  %put = tensor.scatter %picked into %grid[%others] scatter_dims([0]) unique
    : (tensor<2x2xi8>, tensor<3x2xi8>, tensor<2x1xindex>) -> tensor<3x2xi8>
  // PRINTS: ( ( 0, 0 ), ( 2.5, 0 ) )
  %listed = arith.constant sparse<[[1, 0]], [2.5]> : tensor<2x2xf32>
  // PRINTS: 4.200000e+01
  %answer = arith.constant 42.0 : f32
  return %picked, %put, %listed, %answer : tensor<2x2xi8>, tensor<3x2xi8>, tensor<2x2xf32>, f32
}
