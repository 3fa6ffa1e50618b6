func.func @main() {
  %c2 = arith.constant 2 : index
  %c-7 = arith.constant -7 : index
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv 2 * 100 + d0 ceildiv 2 * 10 + d0 mod 4)>(%c-7)
  %signed = arith.index_cast %0 : index to i64
  vector.print %signed : i64 // PRINTS: -429
  %least = affine.min affine_map<(d0) -> (5, d0 * 2)>(%c2)
  vector.print %least : index // PRINTS: 4
  %greatest = affine.max affine_map<(d0) -> (5, d0 * 2)>(%c2)
  vector.print %greatest : index // PRINTS: 5
  %digits:2 = affine.delinearize_index %greatest into (%c2) : index, index
  vector.print %digits#0 : index // PRINTS: 2
  %joined = affine.linearize_index [%digits#0, %digits#1] by (9, 10) : index
  vector.print %joined : index // PRINTS: 21

  %m = memref.alloc() : memref<2x4xi32>
  affine.parallel (%i, %j) = (0, 0) to (2, min(4, 9)) {
    %flat = affine.apply affine_map<(d0, d1) -> (d0 * 4 + d1)>(%i, %j)
    %value = arith.index_cast %flat : index to i32
    affine.store %value, %m[%i, %j] : memref<2x4xi32>
  }
  affine.prefetch %m[0, 0], read, locality<3>, data : memref<2x4xi32>
  %piece = affine.vector_load %m[1, %c2 - 1] : memref<2x4xi32>, vector<3xi32>
  vector.print %piece : vector<3xi32> // PRINTS: ( 5, 6, 7 )
  affine.vector_store %piece, %m[0, 0] : memref<2x4xi32>, vector<3xi32>

  %zero = arith.constant 0 : i32
  %sum = affine.for %i = max affine_map<()[s0] -> (s0, 0)>()[%c-7] to 8 step 2 iter_args(%total = %zero) -> i32 {
    %term = affine.if affine_set<(d0) : (5 - d0 >= 0)>(%i) -> i32 {
      %element = affine.load %m[%i floordiv 4, %i mod 4] : memref<2x4xi32>
      affine.yield %element : i32
    } else {
      affine.yield %total : i32
    }
    %next = arith.addi %total, %term : i32
    affine.yield %next : i32
  }
  vector.print %sum : i32 // PRINTS: 32

  %product = affine.parallel (%j) = (0) to (4) step (2) reduce ("muli") -> i32 {
    %element = affine.load %m[0, %j] : memref<2x4xi32>
    affine.yield %element : i32
  }
  vector.print %product : i32 // PRINTS: 35
  %half = arith.constant 0.5 : f32
  %of_none = affine.parallel (%j) = (0) to (0) reduce ("maximumf") -> f32 {
    affine.yield %half : f32
  }
  vector.print %of_none : f32 // PRINTS: -inf
  return
}
