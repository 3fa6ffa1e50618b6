func.func @numbered() -> memref<4xi32> {
  %m = memref.alloc() : memref<4xi32>
  affine.for %i = 0 to 4 {
    %number = arith.index_cast %i : index to i32
    memref.store %number, %m[%i] : memref<4xi32>
  }
  return %m : memref<4xi32>
}

func.func @show(%m: memref<4xi32>) {
  %all = affine.vector_load %m[0] : memref<4xi32>, vector<4xi32>
  vector.print %all : vector<4xi32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32

  // The buffer of a tensor is the one that it came from.
  %a = func.call @numbered() : () -> memref<4xi32>
  %ta = bufferization.to_tensor %a restrict writable : memref<4xi32> to tensor<4xi32>
  %same = bufferization.to_buffer %ta : tensor<4xi32> to memref<4xi32>
  memref.store %nine, %same[%c0] : memref<4xi32>
  func.call @show(%a) : (memref<4xi32>) -> () // PRINTS: ( 9, 1, 2, 3 )

  // So it is through reshapes, slices and casts.
  %b = func.call @numbered() : () -> memref<4xi32>
  %tb = bufferization.to_tensor %b restrict writable : memref<4xi32> to tensor<4xi32>
  %square = tensor.expand_shape %tb [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %column = tensor.extract_slice %square[0, 1] [2, 1] [1, 1] : tensor<2x2xi32> to tensor<2xi32>
  %any = tensor.cast %column : tensor<2xi32> to tensor<?xi32>
  %part = bufferization.to_buffer %any : tensor<?xi32> to memref<?xi32, strided<[?], offset: ?>>
  memref.store %nine, %part[%c1] : memref<?xi32, strided<[?], offset: ?>>
  func.call @show(%b) : (memref<4xi32>) -> () // PRINTS: ( 0, 1, 2, 9 )

  // A layout that the buffer does not have takes a copy.
  %c = func.call @numbered() : () -> memref<4xi32>
  %tc = bufferization.to_tensor %c restrict writable : memref<4xi32> to tensor<4xi32>
  %odd = tensor.extract_slice %tc[1] [2] [2] : tensor<4xi32> to tensor<2xi32>
  %copy = bufferization.to_buffer %odd : tensor<2xi32> to memref<2xi32>
  memref.store %nine, %copy[%c0] : memref<2xi32>
  func.call @show(%c) : (memref<4xi32>) -> () // PRINTS: ( 0, 1, 2, 3 )

  // So does a tensor that is not writable.
  %e = func.call @numbered() : () -> memref<4xi32>
  %te = bufferization.to_tensor %e restrict : memref<4xi32> to tensor<4xi32>
  %own = bufferization.to_buffer %te : tensor<4xi32> to memref<4xi32>
  memref.store %nine, %own[%c0] : memref<4xi32>
  func.call @show(%e) : (memref<4xi32>) -> () // PRINTS: ( 0, 1, 2, 3 )

  // A destination's buffer gets the elements.
  %d = func.call @numbered() : () -> memref<4xi32>
  %td = bufferization.to_tensor %d restrict writable : memref<4xi32> to tensor<4xi32>
  %values = arith.constant dense<[5, 6, 7, 8]> : tensor<4xi32>
  %put = bufferization.materialize_in_destination %values in %td : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %first = tensor.extract %put[%c0] : tensor<4xi32>
  vector.print %first : i32 // PRINTS: 5
  func.call @show(%d) : (memref<4xi32>) -> () // PRINTS: ( 5, 6, 7, 8 )
  return
}
