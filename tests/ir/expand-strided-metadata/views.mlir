// RUN: --expand-strided-metadata --cse
func.func @row_of_a_tile(%m: memref<?x8xf32>, %i: index) -> memref<2x2xf32, strided<[4, 2], offset: ?>> {
  %row = memref.subview %m[%i, 1] [1, 4] [1, 2] : memref<?x8xf32> to memref<4xf32, strided<[2], offset: ?>>
  %square = memref.expand_shape %row [[0, 1]] output_shape [2, 2]
    : memref<4xf32, strided<[2], offset: ?>> into memref<2x2xf32, strided<[4, 2], offset: ?>>
  return %square : memref<2x2xf32, strided<[4, 2], offset: ?>>
}

// The stride of the last dimension counts only if its size is not 1.
func.func @collapse(%m: memref<?x?xf32, strided<[?, ?]>>) -> memref<?xf32, strided<[?]>> {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32, strided<[?, ?]>> into memref<?xf32, strided<[?]>>
  return %flat : memref<?xf32, strided<[?]>>
}
