// RUN: --canonicalize

func.func @round_trips(%t: tensor<4xi8>, %m: memref<4xi8>) -> (tensor<4xi8>, memref<4xi8>) {
  %buffer = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8>
  %0 = bufferization.to_tensor %buffer : memref<4xi8> to tensor<4xi8>
  %tensor = bufferization.to_tensor %m : memref<4xi8> to tensor<4xi8>
  %1 = bufferization.to_buffer %tensor : tensor<4xi8> to memref<4xi8>
  return %0, %1 : tensor<4xi8>, memref<4xi8>
}

func.func @a_write_in_between(%t: tensor<4xi8>, %m: memref<4xi8>) -> tensor<4xi8> {
  %buffer = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8>
  memref.copy %m, %buffer : memref<4xi8> to memref<4xi8>
  %0 = bufferization.to_tensor %buffer : memref<4xi8> to tensor<4xi8>
  return %0 : tensor<4xi8>
}

func.func @sizes(%m: memref<?xi8>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %new = bufferization.alloc_tensor(%n) : tensor<?xi8>
  %read = bufferization.to_tensor %m : memref<?xi8> to tensor<?xi8>
  %0 = tensor.dim %new, %c0 : tensor<?xi8>
  %1 = tensor.dim %read, %c0 : tensor<?xi8>
  return %0, %1 : index, index
}

// A buffer that may be written is a copy, unless its tensor is writable.
func.func @not_writable(%m: memref<4xi8>) -> (memref<4xi8>, memref<4xi8>) {
  %t = bufferization.to_tensor %m restrict : memref<4xi8> to tensor<4xi8>
  %copy = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8>
  %same = bufferization.to_buffer %t read_only : tensor<4xi8> to memref<4xi8>
  return %copy, %same : memref<4xi8>, memref<4xi8>
}
