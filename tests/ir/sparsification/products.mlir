// RUN: --sparsification
#narrow = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), posWidth = 32, crdWidth = 8 }>
#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#csc = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed) }>
!csr = tensor<8x8xf32, #csr>

// The sum of a row is carried, and narrow positions and coordinates are unsigned.
func.func @spmv(%a: tensor<?x200xf32, #narrow>, %x: tensor<200xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.matvec ins(%a, %x : tensor<?x200xf32, #narrow>, tensor<200xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// Rows are gathered in a workspace. The second factor is transposed, so that no row meets every column.
func.func @csr_times_csc(%a: !csr, %b: tensor<8x8xf32, #csc>) -> !csr {
  %empty = tensor.empty() : !csr
  %0 = linalg.matmul ins(%a, %b : !csr, tensor<8x8xf32, #csc>) outs(%empty : !csr) -> !csr
  return %0 : !csr
}

func.func @dense_stays(%a: tensor<8xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %0 = linalg.dot ins(%a, %a : tensor<8xf32>, tensor<8xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
