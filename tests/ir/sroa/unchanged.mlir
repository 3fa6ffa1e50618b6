// RUN: --sroa

func.func @stays(%i: index, %x: f32) -> memref<2xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %indexed = memref.alloca() : memref<2xf32>
  memref.store %x, %indexed[%c0] : memref<2xf32>
  memref.store %x, %indexed[%i] : memref<2xf32>
  %overrun = memref.alloca() : memref<2x2xf32>
  memref.store %x, %overrun[%c0, %c2] : memref<2x2xf32>
  %dynamic = memref.alloca(%i) : memref<?xf32>
  memref.store %x, %dynamic[%c0] : memref<?xf32>
  %overlapping = memref.alloca() : memref<3xf32, affine_map<(d0) -> (0)>>
  memref.store %x, %overlapping[%c2] : memref<3xf32, affine_map<(d0) -> (0)>>
  %returned = memref.alloca() : memref<2xf32>
  memref.store %x, %returned[%c0] : memref<2xf32>
  return %returned : memref<2xf32>
}
