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
