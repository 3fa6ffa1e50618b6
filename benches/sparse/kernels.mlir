// Prints, for SpMV and then for the sum of two CSR matrices, the least CPU time of a call in microseconds, and a checksum.
#csr = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
!matrix = tensor<?x?xf64, #csr>

func.func private @clock() -> i64

func.func @spmv(%a: !matrix, %x: tensor<?xf64>) -> tensor<?xf64> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f64
  %rows = tensor.dim %a, %c0 : !matrix
  %empty = tensor.empty(%rows) : tensor<?xf64>
  %zeros = linalg.fill ins(%zero : f64) outs(%empty : tensor<?xf64>) -> tensor<?xf64>
  %y = linalg.matvec ins(%a, %x : !matrix, tensor<?xf64>) outs(%zeros : tensor<?xf64>) -> tensor<?xf64>
  return %y : tensor<?xf64>
}

func.func @add(%a: !matrix, %b: !matrix) -> !matrix {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %a, %c0 : !matrix
  %empty = tensor.empty(%size, %size) : !matrix
  %sum = linalg.add ins(%a, %b : !matrix, !matrix) outs(%empty : !matrix) -> !matrix
  return %sum : !matrix
}

// A row has an entry in each of 32 bands of columns, at one of four places that a hash chooses.
func.func @matrix(%size: index, %seed: index) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %bands = arith.constant 32 : index
  %factor = arith.constant 6364136223846793005 : index
  %width = arith.divui %size, %bands : index
  %empty = tensor.empty(%size, %size) : !matrix
  %filled = scf.for %row = %c0 to %size step %c1 iter_args(%rows = %empty) -> !matrix {
    %start = arith.addi %row, %seed : index
    %longer:2 = scf.for %band = %c0 to %bands step %c1 iter_args(%tensor = %rows, %state = %start) -> (!matrix, index) {
      %product = arith.muli %state, %factor : index
      %next = arith.addi %product, %c1 : index
      %hash = arith.shrui %next, %bands : index
      %place = arith.remui %hash, %c4 : index
      %shifted = arith.addi %row, %place : index
      %offset = arith.remui %shifted, %width : index
      %first = arith.muli %band, %width : index
      %column = arith.addi %first, %offset : index
      %integer = arith.index_cast %place : index to i64
      %value = arith.sitofp %integer : i64 to f64
      %inserted = tensor.insert %value into %tensor[%row, %column] : !matrix
      scf.yield %inserted, %next : !matrix, index
    }
    scf.yield %longer#0 : !matrix
  }
  %matrix = sparse_tensor.load %filled hasInserts : !matrix
  return %matrix : !matrix
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %calls = arith.constant 20 : index
  %size = arith.constant 65536 : index
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %never = arith.constant 1000000000 : i64
  %a = call @matrix(%size, %c0) : (index, index) -> !matrix
  %b = call @matrix(%size, %size) : (index, index) -> !matrix
  %empty = tensor.empty(%size) : tensor<?xf64>
  %x = linalg.fill ins(%one : f64) outs(%empty : tensor<?xf64>) -> tensor<?xf64>

  %spmv:2 = scf.for %call = %c0 to %calls step %c1 iter_args(%best = %never, %check = %zero) -> (i64, f64) {
    %start = func.call @clock() : () -> i64
    %y = func.call @spmv(%a, %x) : (!matrix, tensor<?xf64>) -> tensor<?xf64>
    %end = func.call @clock() : () -> i64
    %time = arith.subi %end, %start : i64
    %least = arith.minsi %best, %time : i64
    %element = tensor.extract %y[%call] : tensor<?xf64>
    %sum = arith.addf %check, %element : f64
    scf.yield %least, %sum : i64, f64
  }
  vector.print %spmv#0 : i64
  vector.print %spmv#1 : f64

  %add:2 = scf.for %call = %c0 to %calls step %c1 iter_args(%best = %never, %check = %c0) -> (i64, index) {
    %start = func.call @clock() : () -> i64
    %sum = func.call @add(%a, %b) : (!matrix, !matrix) -> !matrix
    %end = func.call @clock() : () -> i64
    %time = arith.subi %end, %start : i64
    %least = arith.minsi %best, %time : i64
    %count = sparse_tensor.number_of_entries %sum : !matrix
    bufferization.dealloc_tensor %sum : !matrix
    scf.yield %least, %count : i64, index
  }
  vector.print %add#0 : i64
  vector.print %add#1 : index
  return
}
