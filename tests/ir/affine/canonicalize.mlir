// RUN: --canonicalize

func.func @compose(%n: index, %m: memref<8x8xf32>) {
  %c2 = arith.constant 2 : index
  %cast = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  %bound = affine.apply affine_map<(d0, d1) -> (d0 * 4 + d1)>(%n, %c2)
  affine.for %i = %c2 to %bound {
    %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %1 = affine.apply affine_map<(d0, d1) -> (d0 * 2 - d1)>(%0, %i)
    %2 = affine.load %cast[%1, %n + %0 - %i] : memref<?x?xf32>
    affine.store %2, %m[%i mod 4, %c2] : memref<8x8xf32>
  }
  affine.parallel (%i) = (%c2) to (%bound) {
    "t.use"(%i) : (index) -> ()
  }
  return
}

func.func @evaluate(%n: index, %k: index) -> (index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c-7 = arith.constant -7 : index
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv 2 + d0 mod 4)>(%c-7)
  %1 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%c-7)[%c0]
  %2 = affine.min affine_map<(d0) -> (d0 + 4, 9, d0, 3)>(%n)
  %3 = affine.max affine_map<(d0) -> (d0 + 4, d0)>(%n)
  %4 = affine.min affine_map<(d0, d1) -> (d0, d1 * 2)>(%2, %k)
  %5 = affine.max affine_map<(d0) -> (d0, -9)>(%c-7)
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, index, index
}

func.func @digits(%n: index) -> (index, index, index, index, index) {
  %c4 = arith.constant 4 : index
  %c-7 = arith.constant -7 : index
  %0:2 = affine.delinearize_index %c-7 into (4) : index, index
  %1:2 = affine.delinearize_index %n into (9, %c4) : index, index
  %2 = affine.linearize_index [%1#0, %1#1] by (4) : index
  %3 = affine.linearize_index [%n, %n] by (4) : index
  %4:2 = affine.delinearize_index %3 into (4) : index, index
  %5 = affine.linearize_index [%c4, %c-7] by (10) : index
  return %0#0, %0#1, %2, %4#0, %5 : index, index, index, index, index
}

func.func @control(%n: index, %x: f32) -> (f32, f32) {
  %c3 = arith.constant 3 : index
  %0 = affine.for %i = 5 to min affine_map<()[s0] -> (s0, 9)>()[%c3] iter_args(%a = %x) -> f32 {
    %next = "t.never"(%a) : (f32) -> f32
    affine.yield %next : f32
  }
  %1:2 = affine.for %i = 0 to %n iter_args(%a = %x, %same = %0) -> (f32, f32) {
    %next = arith.addf %a, %same : f32
    affine.if affine_set<(d0, d1) : (d0 - 1 >= 0, d1 - 2 == 0)>(%c3, %i) {
      "t.sometimes"() : () -> ()
    } else {
    }
    affine.if affine_set<(d0) : (d0 == 0)>(%c3) {
      "t.never"() : () -> ()
    }
    affine.yield %next, %same : f32, f32
  }
  return %1#0, %1#1 : f32, f32
}

func.func @symbol_becomes_dimension() {
  affine.for %i = 0 to 4 {
    %true = arith.constant true
    %0 = scf.if %true -> index {
      scf.yield %i : index
    } else {
      %c0 = arith.constant 0 : index
      scf.yield %c0 : index
    }
    %1 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%0]
    "t.use"(%1) : (index) -> ()
  }
  return
}

func.func @cast_that_tells_the_stride(%m: memref<8xf32, strided<[?]>>) -> vector<2xf32> {
  %contiguous = memref.cast %m : memref<8xf32, strided<[?]>> to memref<8xf32>
  %0 = affine.vector_load %contiguous[0] : memref<8xf32>, vector<2xf32>
  return %0 : vector<2xf32>
}
