// RUN: --lower-affine
func.func @sum(%buffer: memref<?xf32>, %tag: memref<1xi32>, %n: index) -> f32 {
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to min affine_map<()[n] -> (n, 64)>()[%n] step 2 iter_args(%so_far = %zero) -> f32 {
    %x = affine.load %buffer[%i mod 8] {kept} : memref<?xf32>
    affine.if affine_set<(i) : (i - 4 >= 0)>(%i) {
      affine.prefetch %buffer[%i + 2], read, locality<3>, data : memref<?xf32>
    }
    %next = arith.addf %so_far, %x : f32
    affine.yield %next : f32
  } {unrolled}
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return %sum : f32
}
