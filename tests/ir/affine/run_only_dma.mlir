memref.global @slow : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %slow = memref.get_global @slow : memref<3x4xi32>
  %fast = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloc() : memref<1xi32>

  // A copy goes on into the next row.
  affine.dma_start %slow[0, %c2 + 1], %fast[0], %tag[0], %c4 : memref<3x4xi32>, memref<4xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  %0 = affine.vector_load %fast[0] : memref<4xi32, 1>, vector<4xi32>
  vector.print %0 : vector<4xi32> // PRINTS: ( 3, 4, 5, 6 )

  // The stride is in the slower memory, whether that is read or written.
  affine.dma_start %slow[1, 1], %fast[0], %tag[0], %c4, %c4, %c2 : memref<3x4xi32>, memref<4xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  %1 = affine.vector_load %fast[0] : memref<4xi32, 1>, vector<4xi32>
  vector.print %1 : vector<4xi32> // PRINTS: ( 5, 6, 9, 10 )
  memref.dma_start %fast[%c0], %slow[%c0, %c2], %c4, %tag[%c0], %c4, %c2 : memref<4xi32, 1>, memref<3x4xi32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  %2 = affine.vector_load %slow[0, 0] : memref<3x4xi32>, vector<2x4xi32>
  vector.print %2 : vector<2x4xi32> // PRINTS: ( ( 0, 1, 5, 6 ), ( 4, 5, 9, 10 ) )
  return
}
