func.func @show(%t: tensor<6xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %zeros = arith.constant dense<0> : vector<6xi32>
  %all = scf.for %i = %c0 to %c6 step %c1 iter_args(%v = %zeros) -> vector<6xi32> {
    %x = tensor.extract %t[%i] : tensor<6xi32>
    %next = vector.insert %x, %v[%i] : i32 into vector<6xi32>
    scf.yield %next : vector<6xi32>
  }
  vector.print %all : vector<6xi32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9 : i32
  %row = tensor.generate {
  ^bb0(%i: index):
    %x = arith.index_cast %i : index to i32
    tensor.yield %x : i32
  } : tensor<6xi32>

  // Each turn starts from the same tensor, so none may change it in place.
  // PRINTS: ( 9, 1, 2, 3, 4, 5 )
  // PRINTS: ( 0, 9, 2, 3, 4, 5 )
  // PRINTS: ( 0, 1, 9, 3, 4, 5 )
  %copy = tensor.insert %nine into %row[%c0] : tensor<6xi32>
  %zero = arith.constant 0 : i32
  %fresh = tensor.insert %zero into %copy[%c0] : tensor<6xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %changed = tensor.insert %nine into %fresh[%i] : tensor<6xi32>
    func.call @show(%changed) : (tensor<6xi32>) -> ()
  }

  %grid = tensor.expand_shape %row [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %column = tensor.extract_slice %grid[0, 2] [2, 1] [1, 1] : tensor<2x3xi32> to tensor<2xi32>
  %padded = tensor.pad %column low[1] high[3] {
  ^bb0(%i: index):
    tensor.yield %nine : i32
  } : tensor<2xi32> to tensor<6xi32>
  call @show(%padded) : (tensor<6xi32>) -> () // PRINTS: ( 9, 2, 5, 9, 9, 9 )
  %spread = tensor.insert_slice %column into %row[0] [2] [4] : tensor<2xi32> into tensor<6xi32>
  call @show(%spread) : (tensor<6xi32>) -> () // PRINTS: ( 2, 1, 2, 3, 5, 5 )
  %left = tensor.splat %nine : tensor<2x1xi32>
  %right = tensor.extract_slice %grid[0, 0] [2, 2] [1, 2] : tensor<2x3xi32> to tensor<2x2xi32>
  %joined = tensor.concat dim(1) %left, %right : (tensor<2x1xi32>, tensor<2x2xi32>) -> tensor<2x3xi32>
  %flat = tensor.collapse_shape %joined [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  call @show(%flat) : (tensor<6xi32>) -> () // PRINTS: ( 9, 0, 2, 9, 3, 5 )
  return
}
