memref.global @matrix : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %static = memref.get_global @matrix : memref<3x4xi32>
  %matrix = memref.cast %static : memref<3x4xi32> to memref<?x?xi32>

  %0 = vector.transfer_read %matrix[%c2, %c2], %pad : memref<?x?xi32>, vector<2x3xi32>
  vector.print %0 : vector<2x3xi32> // PRINTS: ( ( 10, 11, -1 ), ( -1, -1, -1 ) )

  // A mask lies over the base, so it is not transposed.
  %mask = arith.constant dense<[[true, false, true], [false, true, true]]> : vector<2x3xi1>
  %1 = vector.transfer_read %matrix[%c1, %c0], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>}
      : memref<?x?xi32>, vector<3x2xi32>
  vector.print %1 : vector<3x2xi32> // PRINTS: ( ( 4, -1 ), ( -1, 9 ), ( 6, 10 ) )
  %2 = vector.transfer_read %matrix[%c1, %c1], %pad {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, i)>}
      : memref<?x?xi32>, vector<2x3xi32>
  vector.print %2 : vector<2x3xi32> // PRINTS: ( ( 5, 9, -1 ), ( 5, 9, -1 ) )
  %3 = vector.transfer_read %matrix[%c1, %c2], %pad : memref<?x?xi32>, vector<i32>
  vector.print %3 : vector<i32> // PRINTS: ( 6 )

  vector.transfer_write %2, %matrix[%c0, %c2], %mask : vector<2x3xi32>, memref<?x?xi32>
  %4 = vector.load %static[%c0, %c0] : memref<3x4xi32>, vector<4xi32>
  %5 = vector.load %static[%c1, %c0] : memref<3x4xi32>, vector<4xi32>
  vector.print %4 : vector<4xi32> punctuation <comma>
  vector.print %5 : vector<4xi32> // PRINTS: ( 0, 1, 5, 3 ), ( 4, 5, 6, 9 )

  %tensor = arith.constant dense<7> : tensor<5xi32>
  %written = vector.transfer_write %5, %tensor[%c2] : vector<4xi32>, tensor<5xi32>
  %6 = vector.transfer_read %written[%c0], %pad : tensor<5xi32>, vector<6xi32>
  vector.print %6 : vector<6xi32> // PRINTS: ( 7, 7, 4, 5, 6, -1 )
  return
}
