// RUN: --canonicalize --cse

// Subscripts are composed and casts are dropped. Neither op is dead, and no load is merged across one.
func.func @f(%a: memref<8xf32>, %b: memref<8xf32, 1>, %tag: memref<1xi32>, %n: index) -> (f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %next = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%n]
  %any = memref.cast %a : memref<8xf32> to memref<?xf32>
  %before = memref.load %b[%n] : memref<8xf32, 1>
  affine.dma_start %any[%next], %b[%c0], %tag[%c0], %n : memref<?xf32>, memref<8xf32, 1>, memref<1xi32>
  %during = memref.load %b[%n] : memref<8xf32, 1>
  affine.dma_wait %tag[%c0], %n : memref<1xi32>
  %after = memref.load %b[%n] : memref<8xf32, 1>
  return %before, %during, %after : f32, f32, f32
}
