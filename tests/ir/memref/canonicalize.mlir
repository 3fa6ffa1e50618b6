// RUN: --canonicalize

func.func @sizes(%m: memref<?x4xi8>, %n: index) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %new = memref.alloc(%n) : memref<?xi8>
  %row = memref.subview %m[0, 0] [1, %n] [1, 1] : memref<?x4xi8> to memref<?xi8, strided<[1]>>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<?x4xi8> to memref<4x?xi8, strided<[1, 4]>>
  %any = memref.cast %m : memref<?x4xi8> to memref<*xi8>
  %0 = memref.dim %new, %c0 : memref<?xi8>
  %1 = memref.dim %row, %c0 : memref<?xi8, strided<[1]>>
  %2 = memref.dim %turned, %c1 : memref<4x?xi8, strided<[1, 4]>>
  %3 = memref.dim %any, %c1 : memref<*xi8>
  %4 = memref.rank %any : memref<*xi8>
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

func.func @casts_that_forget(%m: memref<4xi8>, %other: memref<4xi8>, %i: index) -> memref<4xi8> {
  %c4 = arith.constant 4 : index
  %new = memref.alloc(%c4) {alignment = 8} : memref<?xi8>
  %cast = memref.cast %m : memref<4xi8> to memref<?xi8, strided<[?], offset: ?>>
  %back = memref.cast %cast : memref<?xi8, strided<[?], offset: ?>> to memref<4xi8>
  memref.copy %cast, %new : memref<?xi8, strided<[?], offset: ?>> to memref<?xi8>
  %0 = memref.load %new[%i] : memref<?xi8>
  memref.store %0, %cast[%i] : memref<?xi8, strided<[?], offset: ?>>
  memref.dealloc %new : memref<?xi8>
  return %back : memref<4xi8>
}

func.func @a_cast_that_assumes_a_size_stays(%m: memref<?xi8>, %i: index) -> i8 {
  %cast = memref.cast %m : memref<?xi8> to memref<4xi8>
  %0 = memref.load %cast[%i] : memref<4xi8>
  return %0 : i8
}

func.func @no_effect(%m: memref<4xi8>, %i: index, %x: i8) {
  %unread = memref.alloc() : memref<4xi8>
  memref.store %x, %unread[%i] : memref<4xi8>
  memref.dealloc %unread : memref<4xi8>
  memref.copy %m, %m : memref<4xi8> to memref<4xi8>
  return
}

func.func @views(%m: memref<4x4xi8>) -> (memref<?xi8, strided<[4], offset: ?>>, memref<4x4xi8, strided<[4, 1]>>, memref<4x4xi8>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = memref.subview %m[%c1, %c2] [%c2, 1] [1, 1] : memref<4x4xi8> to memref<?xi8, strided<[4], offset: ?>>
  %1 = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<4x4xi8> to memref<4x4xi8, strided<[4, 1]>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x4xi8> into memref<16xi8>
  %square = memref.expand_shape %flat [[0, 1]] output_shape [4, 4] : memref<16xi8> into memref<4x4xi8>
  %same = memref.transpose %square (i, j) -> (i, j) : memref<4x4xi8> to memref<4x4xi8>
  %aligned = memref.assume_alignment %same, 16 : memref<4x4xi8>
  %2 = memref.assume_alignment %aligned, 8 : memref<4x4xi8>
  return %0, %1, %2 : memref<?xi8, strided<[4], offset: ?>>, memref<4x4xi8, strided<[4, 1]>>, memref<4x4xi8>
}
