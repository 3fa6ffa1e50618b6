#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#csc = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed), posWidth = 8, crdWidth = 8 }>
#bsr = #sparse_tensor.encoding<{ map = (i, j) -> (i floordiv 2 : dense, j floordiv 2 : compressed, i mod 2 : dense, j mod 2 : dense) }>
#vector = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dense = arith.constant dense<[[0.0, 1.5, 0.0, 0.0], [-2.5, 3.0, 0.0, 0.0]]> : tensor<2x4xf64>
  %rows = sparse_tensor.convert %dense : tensor<2x4xf64> to tensor<2x4xf64, #csr>
  %columns = sparse_tensor.convert %rows : tensor<2x4xf64, #csr> to tensor<2x4xf64, #csc>
  sparse_tensor.print %columns : tensor<2x4xf64, #csc>
  // PRINTS: ---- Sparse Tensor ----
  // PRINTS: nse = 3
  // PRINTS: dim = ( 2, 4 )
  // PRINTS: lvl = ( 4, 2 )
  // PRINTS: pos[1] : ( 0, 1, 3, 3, 3 )
  // PRINTS: crd[1] : ( 1, 0, 1 )
  // PRINTS: values : ( -2.5, 1.5, 3 )
  // PRINTS: ----

  // A block is stored whole.
  %blocks = sparse_tensor.convert %dense : tensor<2x4xf64> to tensor<2x4xf64, #bsr>
  %count = sparse_tensor.number_of_entries %blocks : tensor<2x4xf64, #bsr>
  vector.print %count : index
  // PRINTS: 4
  %size = sparse_tensor.lvl %blocks, %c1 : tensor<2x4xf64, #bsr>
  vector.print %size : index
  // PRINTS: 2

  %rounded = arith.constant dense<[[0, 1, 0, 0], [-2, 3, 0, 0]]> : tensor<2x4xi32>
  %integers = sparse_tensor.convert %rounded : tensor<2x4xi32> to tensor<2x4xi32, #csr>
  %both = sparse_tensor.concatenate %integers, %integers {dimension = 1 : index}
      : tensor<2x4xi32, #csr>, tensor<2x4xi32, #csr> to tensor<2x8xi32, #csr>
  %zero = arith.constant 0 : i32
  %digits = sparse_tensor.foreach in %both init(%zero) : tensor<2x8xi32, #csr>, i32 -> i32 do {
  ^bb0(%i: index, %j: index, %value: i32, %sum: i32):
    %column = arith.index_cast %j : index to i32
    %term = arith.muli %value, %column : i32
    %next = arith.addi %sum, %term : i32
    sparse_tensor.yield %next : i32
  }
  vector.print %digits : i32
  // PRINTS: 16

  %positions = arith.constant dense<[0, 2]> : tensor<2xindex>
  %coordinates = arith.constant dense<[5, 999999999999]> : tensor<2xindex>
  %values = arith.constant dense<[0.5, 8.0]> : tensor<2xf64>
  %long = sparse_tensor.assemble (%positions, %coordinates), %values
      : (tensor<2xindex>, tensor<2xindex>), tensor<2xf64> to tensor<1000000000000xf64, #vector>
  %stored = sparse_tensor.coordinates %long {level = 0 : index} : tensor<1000000000000xf64, #vector> to memref<?xindex>
  %last = memref.load %stored[%c1] : memref<?xindex>
  vector.print %last : index
  // PRINTS: 999999999999
  return
}
