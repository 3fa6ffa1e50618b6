func.func @print_f32(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  vector.print punctuation <open>
  scf.for %i = %c0 to %size step %c1 {
    %x = tensor.extract %t[%i] : tensor<?xf32>
    vector.print %x : f32 punctuation <comma>
  }
  vector.print punctuation <close>
  vector.print punctuation <newline>
  return
}

func.func @main() {
  // Without the maximum taken off, these would overflow.
  %x = arith.constant dense<[[1000.0, 1000.0], [1000.0, 1001.0]]> : tensor<2x2xf32>
  %columns = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  %columns_flat = tensor.collapse_shape %columns [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %columns_any = tensor.cast %columns_flat : tensor<4xf32> to tensor<?xf32>
  call @print_f32(%columns_any) : (tensor<?xf32>) -> () // PRINTS: ( 0.5, 0.268941, 0.5, 0.731059,  )
  
  %buffer = memref.alloc() : memref<2x2xf32>
  bufferization.materialize_in_destination %x in writable %buffer : (tensor<2x2xf32>, memref<2x2xf32>) -> ()
  linalg.softmax dimension(1) ins(%buffer : memref<2x2xf32>) outs(%buffer : memref<2x2xf32>)
  %rows = bufferization.to_tensor %buffer : memref<2x2xf32> to tensor<2x2xf32>
  %rows_flat = tensor.collapse_shape %rows [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %rows_any = tensor.cast %rows_flat : tensor<4xf32> to tensor<?xf32>
  call @print_f32(%rows_any) : (tensor<?xf32>) -> () // PRINTS: ( 0.5, 0.5, 0.268941, 0.731059,  )
  return
}
