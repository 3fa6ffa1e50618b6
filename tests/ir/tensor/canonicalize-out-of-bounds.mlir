// RUN: --canonicalize

// These ops may never run. With their constants in their types, they would not verify.
func.func @stay(%t: tensor<4xi8>) -> (tensor<?xi8>, tensor<?xi8>, i8, index) {
  %c9 = arith.constant 9 : index
  %negative = arith.constant -1 : index
  %table = arith.constant dense<[1, 2]> : tensor<2xi8>
  %0 = tensor.empty(%negative) : tensor<?xi8>
  %1 = tensor.extract_slice %t[0] [%c9] [1] : tensor<4xi8> to tensor<?xi8>
  %2 = tensor.extract %table[%c9] : tensor<2xi8>
  %3 = tensor.dim %t, %c9 : tensor<4xi8>
  return %0, %1, %2, %3 : tensor<?xi8>, tensor<?xi8>, i8, index
}
