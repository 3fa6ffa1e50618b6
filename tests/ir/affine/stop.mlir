func.func @main() {
  %c0 = arith.constant 0 : index
  %0 = affine.apply affine_map<()[s0] -> (7 floordiv s0)>()[%c0] // STOPS: has a divisor that is not positive
  return
}

// -----

func.func @main() {
  %m = memref.alloc() : memref<4xf32>
  %0 = affine.vector_load %m[2] : memref<4xf32>, vector<3xf32> // STOPS: the index 4 is out of bounds
  return
}

// -----

func.func @main() {
  affine.for %i = 0 to 4 step 0 { // STOPS: never ends
  }
  return
}

// -----

func.func @main() {
  %m = memref.alloc() : memref<4xf32>
  %n = arith.constant 3 : index
  affine.dma_start %m[0], %m[2], %m[0], %n : memref<4xf32>, memref<4xf32>, memref<4xf32> // STOPS: a copy of 3 elements is out of bounds
  return
}

// -----

func.func @main() {
  %m = memref.alloc() : memref<4xf32>
  %n = arith.constant 3 : index
  %run = arith.constant 2 : index
  affine.dma_start %m[0], %m[0], %m[0], %n, %n, %run : memref<4xf32>, memref<4xf32>, memref<4xf32> // STOPS: no whole number of runs of 2
  return
}

// -----

func.func @main() {
  %m = memref.alloc() : memref<4xf32>
  %n = arith.constant 3 : index
  affine.dma_wait %m[4], %n : memref<4xf32> // STOPS: the index 4 is out of bounds
  return
}
