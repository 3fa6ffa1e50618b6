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

// -----

func.func @main() {
  %m = memref.alloc() : memref<4xf32>
  %tail = memref.subview %m[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  %any = memref.cast %tail : memref<2xf32, strided<[1], offset: 1>> to memref<*xf32>
  %0 = memref.cast %any : memref<*xf32> to memref<2xf32> // STOPS: a view with the offset 1 and the strides [1] is no memref<2xf32>
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %bytes = memref.alloc() : memref<7xi8>
  %word = memref.view %bytes[%c0][] : memref<7xi8> to memref<1xi32>
  %two = memref.reinterpret_cast %word to offset: [0], sizes: [2], strides: [1] : memref<1xi32> to memref<2xi32>
  %0 = memref.load %two[%c1] : memref<2xi32> // STOPS: out of bounds of a buffer of 1
  return
}

// -----

{-# dialect_resources: { builtin: { blob: "0x040000000700" } } #-}
memref.global @weights : memref<3xi16> = dense_resource<blob>
func.func @main() {
  %0 = memref.get_global @weights : memref<3xi16> // STOPS: has 2 bytes, but tensor<3xi16> needs 6
  return
}
