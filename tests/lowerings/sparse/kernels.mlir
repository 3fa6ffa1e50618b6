// Kernels that the random ones do not cover. Each `PRINTS` is a line of the output.
#vector = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
#dcsr = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
#csc = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed) }>
#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), posWidth = 8, crdWidth = 8 }>
#bsr = #sparse_tensor.encoding<{ map = (i, j) -> (i floordiv 2 : dense, j floordiv 2 : compressed, i mod 2 : dense, j mod 2 : dense) }>
#each = affine_map<(i) -> (i)>
#all = affine_map<(i) -> ()>
!long = tensor<1000000000000xf64, #vector>
!vast = tensor<1000000000000x1000000000000xf64, #dcsr>

func.func @print(%scalar: tensor<f64>) {
  %0 = tensor.extract %scalar[] : tensor<f64>
  vector.print %0 : f64
  return
}

// The zeros count in a maximum and a product, though they are not all visited. Each result has its own loops.
func.func @reductions_over_zeros() {
  %listed = arith.constant sparse<[[7], [999999999999]], [-2.0, -3.0]> : tensor<1000000000000xf64>
  %a = sparse_tensor.convert %listed : tensor<1000000000000xf64> to !long
  %start = arith.constant dense<-9.0> : tensor<f64>
  %0:3 = linalg.generic {indexing_maps = [#each, #all, #all, #all], iterator_types = ["reduction"]}
      ins(%a : !long) outs(%start, %start, %start : tensor<f64>, tensor<f64>, tensor<f64>) {
  ^bb0(%x: f64, %greatest: f64, %product: f64, %squares: f64):
    %1 = arith.maximumf %x, %greatest : f64
    %2 = arith.mulf %product, %x : f64
    %3 = math.fma %x, %x, %squares : f64
    linalg.yield %1, %2, %3 : f64, f64, f64
  } -> (tensor<f64>, tensor<f64>, tensor<f64>)
  call @print(%0#0) : (tensor<f64>) -> ()
  // PRINTS: 0
  %product = tensor.extract %0#1[] : tensor<f64>
  %size = math.absf %product : f64
  vector.print %size : f64
  // PRINTS: 0
  call @print(%0#2) : (tensor<f64>) -> ()
  // PRINTS: 4
  return
}

// Neither the zeros nor a row are ever dense.
func.func @vast_product() {
  %listed = arith.constant sparse<[[1, 999999999999], [999999999999, 5]], [2.0, 4.0]> : tensor<1000000000000x1000000000000xf64>
  %a = sparse_tensor.convert %listed : tensor<1000000000000x1000000000000xf64> to !vast
  %zero = arith.constant 0.0 : f64
  %empty = tensor.empty() : !vast
  %zeros = linalg.fill ins(%zero : f64) outs(%empty : !vast) -> !vast
  %square = linalg.matmul ins(%a, %a : !vast, !vast) outs(%zeros : !vast) -> !vast
  %positive = linalg.map ins(%square : !vast) outs(%square : !vast) (%x: f64, %out: f64) {
    %0 = arith.maximumf %x, %zero : f64
    linalg.yield %0 : f64
  }
  sparse_tensor.foreach in %positive : !vast do {
  ^bb0(%i: index, %j: index, %value: f64):
    vector.print %j : index
    // PRINTS: 5
    vector.print %value : f64
    // PRINTS: 8
  }
  return
}

// `exp` is 1 where nothing is stored, and a coordinate of 8 bits may be above 127.
func.func @mixed_formats() {
  %listed = arith.constant sparse<[[0, 1], [1, 199]], [2.0, 3.0]> : tensor<2x200xf64>
  %others = arith.constant sparse<[[0, 1]], [1.0]> : tensor<2x200xf64>
  %a = sparse_tensor.convert %listed : tensor<2x200xf64> to tensor<2x200xf64, #csr>
  %b = sparse_tensor.convert %others : tensor<2x200xf64> to tensor<2x200xf64, #bsr>
  %empty = tensor.empty() : tensor<2x200xf64, #csc>
  %0 = linalg.map ins(%a, %b : tensor<2x200xf64, #csr>, tensor<2x200xf64, #bsr>) outs(%empty : tensor<2x200xf64, #csc>)
      (%x: f64, %y: f64, %out: f64) {
    %1 = math.exp %y : f64
    %2 = arith.mulf %x, %1 : f64
    linalg.yield %2 : f64
  }
  %rooms = tensor.empty() : tensor<2x200xf64, #bsr>
  %blocks = linalg.copy ins(%a : tensor<2x200xf64, #csr>) outs(%rooms : tensor<2x200xf64, #bsr>) -> tensor<2x200xf64, #bsr>
  sparse_tensor.foreach in %0 : tensor<2x200xf64, #csc> do {
  ^bb0(%i: index, %j: index, %value: f64):
    vector.print %value : f64
  }
  // PRINTS: 5.43656
  // PRINTS: 3
  %count = sparse_tensor.number_of_entries %blocks : tensor<2x200xf64, #bsr>
  vector.print %count : index
  // PRINTS: 8
  return
}

// The reduction starts from its identity, whatever the output holds.
func.func @least_stored() {
  %listed = arith.constant sparse<[[7], [9]], [5.0, 3.0]> : tensor<1000000000000xf64>
  %a = sparse_tensor.convert %listed : tensor<1000000000000xf64> to !long
  %ignored = arith.constant dense<0.0> : tensor<f64>
  %0 = linalg.reduce ins(%a : !long) outs(%ignored : tensor<f64>) dimensions = [0] (%x: f64, %out: f64) {
    %identity = arith.constant 100.0 : f64
    %least = sparse_tensor.reduce %x, %out, %identity : f64 {
    ^bb0(%p: f64, %q: f64):
      %1 = arith.minimumf %p, %q : f64
      sparse_tensor.yield %1 : f64
    }
    linalg.yield %least : f64
  }
  call @print(%0) : (tensor<f64>) -> ()
  // PRINTS: 3
  return
}

func.func @convolution() {
  %listed = arith.constant sparse<[[1], [3]], [10, 100]> : tensor<4xi32>
  %signal = sparse_tensor.convert %listed : tensor<4xi32> to tensor<4xi32, #vector>
  %filter = arith.constant dense<[1, 2]> : tensor<2xi32>
  %start = arith.constant dense<1> : tensor<3xi32>
  %0 = linalg.conv_1d ins(%signal, %filter : tensor<4xi32, #vector>, tensor<2xi32>) outs(%start : tensor<3xi32>) -> tensor<3xi32>
  sparse_tensor.foreach in %0 : tensor<3xi32> do {
  ^bb0(%i: index, %value: i32):
    vector.print %value : i32
  }
  // PRINTS: 21
  // PRINTS: 11
  // PRINTS: 201
  return
}

func.func @complex_numbers() {
  %listed = arith.constant sparse<[[1], [3]], [(1.0, 2.0), (0.0, 3.0)]> : tensor<4xcomplex<f64>>
  %a = sparse_tensor.convert %listed : tensor<4xcomplex<f64>> to tensor<4xcomplex<f64>, #vector>
  %start = arith.constant dense<(0.0, 0.0)> : tensor<complex<f64>>
  %0 = linalg.dot ins(%a, %a : tensor<4xcomplex<f64>, #vector>, tensor<4xcomplex<f64>, #vector>)
      outs(%start : tensor<complex<f64>>) -> tensor<complex<f64>>
  %sum = tensor.extract %0[] : tensor<complex<f64>>
  %real = complex.re %sum : complex<f64>
  vector.print %real : f64
  // PRINTS: -12
  return
}

func.func @main() {
  call @reductions_over_zeros() : () -> ()
  call @vast_product() : () -> ()
  call @mixed_formats() : () -> ()
  call @least_stored() : () -> ()
  call @convolution() : () -> ()
  call @complex_numbers() : () -> ()
  return
}
