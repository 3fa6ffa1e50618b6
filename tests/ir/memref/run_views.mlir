func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %bits = arith.constant 0x04030201 : i32
  %bytes = memref.alloc() {alignment = 64} : memref<64xi8>
  %zero = arith.constant 0 : i8
  linalg.fill ins(%zero : i8) outs(%bytes : memref<64xi8>)

  // A view starts a new base, which its own views and its address count from.
  %words = memref.view %bytes[%c8][] : memref<64xi8> to memref<2xi32>
  memref.store %bits, %words[%c1] : memref<2xi32>
  %last = memref.subview %words[1] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: 1>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %last : memref<1xi32, strided<[1], offset: 1>> -> memref<i32>, index, index, index
  vector.print %offset : index // PRINTS: 1
  %row = memref.reinterpret_cast %base to offset: [0], sizes: [1, 2], strides: [2, 1] : memref<i32> to memref<1x2xi32>
  %0 = memref.load %row[%c0, %c1] : memref<1x2xi32>
  vector.print %0 : i32 // PRINTS: 67305985
  %outer = memref.extract_aligned_pointer_as_index %bytes : memref<64xi8> -> index
  %inner = memref.extract_aligned_pointer_as_index %last : memref<1xi32, strided<[1], offset: 1>> -> index
  %shift = arith.subi %inner, %outer : index
  vector.print %shift : index // PRINTS: 8
  %excess = arith.remui %outer, %c32 : index
  vector.print %excess : index // PRINTS: 0

  // The shifts of a view of a view add up, and need not be aligned.
  %tail = memref.view %bytes[%c8][] : memref<64xi8> to memref<8xi8>
  %halves = memref.view %tail[%c3][] : memref<8xi8> to memref<2xi16>
  %1 = memref.load %halves[%c1] : memref<2xi16>
  vector.print %1 : i16 // PRINTS: 770

  // Elements are padded as LLVM pads them.
  %odd = memref.view %bytes[%c8][] : memref<64xi8> to memref<2xi24>
  %2 = memref.load %odd[%c1] : memref<2xi24>
  vector.print %2 : i24 // PRINTS: 197121
  %triples = memref.view %bytes[%c8][] : memref<64xi8> to memref<2xvector<3xi8>>
  %3 = memref.load %triples[%c1] : memref<2xvector<3xi8>>
  vector.print %3 : vector<3xi8> // PRINTS: ( 1, 2, 3 )
  %number = complex.constant [1.5 : f32, -2.0 : f32] : complex<f32>
  %pairs = memref.view %bytes[%c16][] : memref<64xi8> to memref<1xcomplex<f32>>
  memref.store %number, %pairs[%c0] : memref<1xcomplex<f32>>
  %parts = memref.view %bytes[%c16][] : memref<64xi8> to memref<2xf32>
  %4 = memref.load %parts[%c1] : memref<2xf32>
  vector.print %4 : f32 // PRINTS: -2
  %minus = arith.constant -2 : i128
  %wide = memref.view %bytes[%c32][] : memref<64xi8> to memref<i128>
  memref.store %minus, %wide[] : memref<i128>
  %quarters = memref.view %bytes[%c32][] : memref<64xi8> to memref<4xi32>
  %5 = memref.load %quarters[%c3] : memref<4xi32>
  vector.print %5 : i32 // PRINTS: -1

  // Whole views are copied too.
  %front = memref.view %bytes[%c0][] : memref<64xi8> to memref<2xi32>
  memref.copy %words, %front : memref<2xi32> to memref<2xi32>
  %c6 = arith.constant 6 : index
  %6 = memref.load %bytes[%c6] : memref<64xi8>
  vector.print %6 : i8 // PRINTS: 3
  return
}
