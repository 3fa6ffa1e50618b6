memref.global "private" @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @corner() -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %table = memref.get_global @table : memref<2x3xi32>
  %x = memref.load %table[%c1, %c2] : memref<2x3xi32>
  return %x : i32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %ten = arith.constant 10 : i32
  %table = memref.get_global @table : memref<2x3xi32>
  %column = memref.subview %table[0, 2] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 2>>
  %old = memref.atomic_rmw addi %ten, %column[%c1] : (i32, memref<2xi32, strided<[3], offset: 2>>) -> i32
  vector.print %old : i32 // PRINTS: 6
  %new = call @corner() : () -> i32
  vector.print %new : i32 // PRINTS: 16

  %turned = memref.transpose %table (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %copy = memref.alloc() : memref<3x2xi32>
  memref.copy %turned, %copy : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32>
  %flat = memref.collapse_shape %copy [[0, 1]] : memref<3x2xi32> into memref<6xi32>
  %longer = memref.realloc %flat : memref<6xi32> to memref<9xi32>
  %0 = memref.load %longer[%c1] : memref<9xi32>
  vector.print %0 : i32 // PRINTS: 4

  %bytes = memref.alloca() : memref<8xi8>
  %words = memref.view %bytes[%c4][] : memref<8xi8> to memref<1xi32>
  %word = arith.constant 0x1234 : i32
  memref.store %word, %words[%c0] : memref<1xi32>
  %1 = memref.load %bytes[%c4] : memref<8xi8>
  vector.print %1 : i8 // PRINTS: 52
  return
}
