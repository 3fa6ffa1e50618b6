func.func @print_i32(%t: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %t, %c0 : tensor<?xi32>
  vector.print punctuation <open>
  scf.for %i = %c0 to %size step %c1 {
    %x = tensor.extract %t[%i] : tensor<?xi32>
    vector.print %x : i32 punctuation <comma>
  }
  vector.print punctuation <close>
  vector.print punctuation <newline>
  return
}

func.func @main() {
  %plain = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
  %padding = arith.constant -1 : i32
  %two = arith.constant 2 : index
  %tiles = tensor.empty() : tensor<2x2x2x2xi32>
  %packed = linalg.pack %plain padding_value(%padding : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
    inner_tiles = [2, 2] into %tiles : tensor<3x3xi32> -> tensor<2x2x2x2xi32>
  %packed_flat = tensor.collapse_shape %packed [[0, 1, 2, 3]] : tensor<2x2x2x2xi32> into tensor<16xi32>
  %packed_any = tensor.cast %packed_flat : tensor<16xi32> to tensor<?xi32>
  call @print_i32(%packed_any) : (tensor<?xi32>) -> () // PRINTS: ( 1, 4, 2, 5, 7, -1, 8, -1, 3, 6, -1, -1, 9, -1, -1, -1,  )
  
  %dynamic = tensor.cast %packed : tensor<2x2x2x2xi32> to tensor<?x2x?x2xi32>
  %empty = tensor.empty() : tensor<3x3xi32>
  %joined = linalg.unpack %dynamic outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%two, 2]
    into %empty : tensor<?x2x?x2xi32> -> tensor<3x3xi32>
  %joined_flat = tensor.collapse_shape %joined [[0, 1]] : tensor<3x3xi32> into tensor<9xi32>
  %joined_any = tensor.cast %joined_flat : tensor<9xi32> to tensor<?xi32>
  call @print_i32(%joined_any) : (tensor<?xi32>) -> () // PRINTS: ( 1, 2, 3, 4, 5, 6, 7, 8, 9,  )
  return
}
