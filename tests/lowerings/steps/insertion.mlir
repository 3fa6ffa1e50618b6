#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#list = #sparse_tensor.encoding<{ map = (i) -> (i : compressed(nonordered)) }>
!m = tensor<3x?xf64, #csr>
!z = tensor<9xcomplex<f32>, #list>

func.func @with_entry(%m: !m, %i: index, %j: index, %x: f64) -> !m {
  %0 = tensor.insert %x into %m[%i, %j] : !m
  return %0 : !m
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %x = arith.constant 1.5 : f64
  %y = arith.constant -4.0 : f64
  %yes = arith.constant true

  // Two tensors grow from the same one, and none sees the entries of another.
  %empty = bufferization.alloc_tensor(%c5) : !m
  %stem = tensor.insert %x into %empty[%c0, %c1] : !m
  %left = tensor.insert %x into %stem[%c1, %c0] : !m
  %right = tensor.insert %y into %stem[%c2, %c2] : !m
  %chosen = arith.select %yes, %left, %right : !m
  sparse_tensor.print %chosen : !m
  sparse_tensor.print %right : !m
  sparse_tensor.print %stem : !m
  sparse_tensor.print %empty : !m

  // A tensor that was loaded takes entries anywhere, also in place of its own.
  %loaded = sparse_tensor.load %right hasInserts : !m
  %changed = call @with_entry(%loaded, %c0, %c1, %y) : (!m, index, index, f64) -> !m
  %copy = sparse_tensor.foreach in %changed init(%empty) : !m, !m -> !m do {
  ^bb0(%i: index, %j: index, %value: f64, %so_far: !m):
    %next = arith.addi %j, %c1 : index
    %longer = tensor.insert %value into %so_far[%i, %next] : !m
    sparse_tensor.yield %longer : !m
  }
  %cast = tensor.cast %copy : !m to tensor<?x5xf64, #csr>
  sparse_tensor.print %cast : tensor<?x5xf64, #csr>

  // A program may change the values in place.
  %values = sparse_tensor.values %loaded : !m to memref<?xf64>
  memref.store %y, %values[%c0] : memref<?xf64>
  sparse_tensor.print %loaded : !m
  bufferization.dealloc_tensor %loaded : !m

  %constant = arith.constant dense<[[0.0, 2.0], [3.0, -0.0]]> : tensor<2x2xf64, #csr>
  sparse_tensor.print %constant : tensor<2x2xf64, #csr>
  %dense = arith.constant dense<[[1, 2, 3], [4, 0, 6]]> : tensor<2x3xi32>
  sparse_tensor.foreach in %dense {order = affine_map<(i, j) -> (j, i)>} : tensor<2x3xi32> do {
  ^bb0(%i: index, %j: index, %value: i32):
    vector.print %j : index
    vector.print %value : i32
  }

  %z = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
  %none = tensor.empty() : !z
  cf.br ^loop(%c5, %none : index, !z)
^loop(%at: index, %list: !z):
  %more = tensor.insert %z into %list[%at] : !z
  %before = arith.subi %at, %c1 : index
  %goes_on = arith.cmpi ugt, %before, %c0 : index
  cf.cond_br %goes_on, ^loop(%before, %more : index, !z), ^end
^end:
  sparse_tensor.print %more : !z
  %rank = tensor.rank %more : !z
  vector.print %rank : index
  return
}
