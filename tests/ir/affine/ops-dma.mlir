module {
  func.func @copies(%arg0: memref<4x4xf32>, %arg1: memref<4xf32, 1>, %arg2: memref<1xi32>, %arg3: memref<i32>, %arg4: index) {
    affine.for %arg5 = 0 to 3 {
      affine.dma_start %arg0[%arg5 + 1, symbol(%arg4)], %arg1[0], %arg2[%arg5 floordiv 4], %arg4 : memref<4x4xf32>, memref<4xf32, 1>, memref<1xi32>
      affine.dma_wait %arg2[symbol(%arg4)], %arg4 : memref<1xi32>
    }
    affine.dma_start %arg1[%arg4], %arg0[0, 0], %arg3[], %arg4, %arg4, %arg4 : memref<4xf32, 1>, memref<4x4xf32>, memref<i32>
    affine.dma_wait %arg3[], %arg4 : memref<i32>
    return
  }
}

