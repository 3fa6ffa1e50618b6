func.func @main() {
  %m = memref.alloc() : memref<f32>
  memref.dealloc %m : memref<f32>
  %0 = memref.load %m[] : memref<f32> // STOPS: the buffer has been freed
  return
}

// -----

memref.global constant @fixed : memref<i32> = dense<1>
func.func @main() {
  %m = memref.get_global @fixed : memref<i32>
  %0 = memref.load %m[] : memref<i32>
  memref.store %0, %m[] : memref<i32> // STOPS: the buffer is a constant
  return
}

// -----

func.func @main() {
  %m = memref.alloc() : memref<4xf32>
  %wide = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [1] : memref<4xf32> to memref<8xf32>
  %c5 = arith.constant 5 : index
  %0 = memref.load %wide[%c5] : memref<8xf32> // STOPS: out of bounds of a buffer of 4
  return
}
