#coo = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
#cooT = #sparse_tensor.encoding<{ map = (i, j) -> (j : compressed(nonunique), i : singleton) }>
#loose = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : loose_compressed) }>
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %listed = arith.constant sparse<[[1, 2], [0, 1], [1, 0]], [7, 8, 9]> : tensor<2x3xi32>
  %list = sparse_tensor.convert %listed : tensor<2x3xi32> to tensor<2x3xi32, #coo>
  %positions = tensor.empty() : tensor<2xindex>
  %coordinates = tensor.empty() : tensor<4x2xindex>
  %values = tensor.empty() : tensor<4xi32>
  %out:6 = sparse_tensor.disassemble %list : tensor<2x3xi32, #coo>
      out_lvls(%positions, %coordinates : tensor<2xindex>, tensor<4x2xindex>) out_vals(%values : tensor<4xi32>)
      -> (tensor<2xindex>, tensor<4x2xindex>), tensor<4xi32>, (index, index), index
  vector.print %out#4 : index
  // PRINTS: 6
  %again = sparse_tensor.assemble (%out#0, %out#1), %out#2
      : (tensor<2xindex>, tensor<4x2xindex>), tensor<4xi32> to tensor<2x3xi32, #coo>
  %transposed = sparse_tensor.reinterpret_map %again : tensor<2x3xi32, #coo> to tensor<3x2xi32, #cooT>
  %stored = tensor.extract %transposed[%c2, %c1] : tensor<3x2xi32, #cooT>
  %missing = tensor.extract %transposed[%c1, %c1] : tensor<3x2xi32, #cooT>
  vector.print %stored : i32
  // PRINTS: 7
  vector.print %missing : i32
  // PRINTS: 0

  %rows = sparse_tensor.convert %list : tensor<2x3xi32, #coo> to tensor<2x3xi32, #loose>
  %ends = sparse_tensor.positions %rows {level = 1 : index} : tensor<2x3xi32, #loose> to memref<?xindex>
  %start = memref.load %ends[%c2] : memref<?xindex>
  vector.print %start : index
  // PRINTS: 1
  %levels:2 = sparse_tensor.crd_translate dim_to_lvl [%c1, %c2] as #cooT : index, index
  vector.print %levels#0 : index
  // PRINTS: 2

  %floats = sparse_tensor.convert %list : tensor<2x3xi32, #coo> to tensor<2x3xf16, #loose>
  %bytes = sparse_tensor.convert %floats : tensor<2x3xf16, #loose> to tensor<2x3xi8>
  %byte = tensor.extract %bytes[%c1, %c2] : tensor<2x3xi8>
  vector.print %byte : i8
  // PRINTS: 7
  return
}
