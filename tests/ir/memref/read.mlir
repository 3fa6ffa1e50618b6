memref.global @few : memref<4xf32> = sparse<[[1]], [2.0]>
memref.global @"two words" : memref<2xcomplex<f32>, strided<[2]>> = dense<(1.0, 2.0)>

func.func @spellings(%m: memref<4x4xf32>, %i: index, %x: f32) {
  %0 = memref.load %m[%i, %i] {nontemporal = false} : memref<4x4xf32>
  %1 = memref.atomic_rmw "addf" %x, %m[%i, %i] : (f32, memref<4x4xf32>) -> f32
  %2 = memref.transpose %m (row, column) -> (column, row) : memref<4x4xf32> to memref<4x4xf32, affine_map<(i, j) -> (i + j * 4)>>
  %3 = memref.subview %m[1, 0] [2, 2] [1, 1] : memref<4x4xf32> to memref<2x2xf32, affine_map<(i, j) -> (i * 4 + j + 4)>>
  %4 = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %x : f32
  }
  memref.alloca_scope {
    memref.alloca_scope.return
  }
  return
}
