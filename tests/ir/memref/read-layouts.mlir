// `strided<[1]>` is the identity layout.
func.func @identity(%m: memref<6xi8, strided<[1]>>, %shape: memref<2xindex>, %n: index) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xi8, strided<[1]>> into memref<2x3xi8>
  %1 = memref.view %m[%n][] : memref<6xi8, strided<[1]>> to memref<1xf32, strided<[1]>>
  %2 = memref.reshape %m(%shape) : (memref<6xi8, strided<[1]>>, memref<2xindex>) -> memref<3x2xi8>
  %3 = memref.realloc %m : memref<6xi8, strided<[1]>> to memref<8xi8>
  return
}

// Of two dimensions of size 1 that have one stride, the first is left out.
func.func @dropped(%m: memref<2x3x5xf32>, %n: index) {
  %0 = memref.subview %m[0, 0, 0] [1, 1, 1] [%n, 1, %n] : memref<2x3x5xf32> to memref<1x1xf32, strided<[5, ?]>>
  return
}

func.func @transposed(%m: memref<2x3xf32, strided<[?, 1], offset: ?>>) {
  %0 = memref.transpose %m (d0, d1) -> (d1, d0) : memref<2x3xf32, strided<[?, 1], offset: ?>>
    to memref<3x2xf32, affine_map<(d0, d1)[s0, s1] -> (d0 + d1 * s1 + s0)>>
  return
}
