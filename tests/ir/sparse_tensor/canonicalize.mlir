// RUN: --canonicalize
#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#csc = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed) }>
func.func @same_tensor(%t: tensor<4x?xf32, #csr>) -> tensor<4x?xf32, #csr> {
  %0 = sparse_tensor.convert %t : tensor<4x?xf32, #csr> to tensor<4x?xf32, #csr>
  %1 = sparse_tensor.reinterpret_map %0 : tensor<4x?xf32, #csr> to tensor<?x4xf32, #csc>
  %2 = sparse_tensor.reinterpret_map %1 : tensor<?x4xf32, #csc> to tensor<4x?xf32, #csr>
  return %2 : tensor<4x?xf32, #csr>
}
func.func @level_sizes(%t: tensor<4x?xf32, #csc>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = sparse_tensor.lvl %t, %c0 : tensor<4x?xf32, #csc>
  %1 = sparse_tensor.lvl %t, %c1 : tensor<4x?xf32, #csc>
  return %0, %1 : index, index
}
