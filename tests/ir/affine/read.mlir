func.func @spellings(%a: index, %b: index) {
  affine.for %i = max affine_map<()[s0] -> (s0)>()[%a] to min 0x10 step 1 {
    affine.yield
  }
  %0 = affine.apply affine_map<() -> (1)>()[]
  affine.parallel (%i, %j) = (max(1), %b + %a) to (%a, min(%b + %a, symbol(%a), %0)) step (2 + 1, 1) {
  }
  return
}

// -----

func.func @symbols(%n: index, %m: memref<?x?xf32>, %t: tensor<?xf32>) {
  affine.for %i = 0 to 4 {
    %c0 = arith.constant 0 : index
    %sum = arith.addi %n, %c0 : index
    %of_argument = memref.dim %m, %i : memref<?x?xf32>
    %of_tensor = tensor.dim %t, %c0 : tensor<?xf32>
    %buffer = memref.alloc(%sum) : memref<?x2xf32>
    %cast = memref.cast %buffer : memref<?x2xf32> to memref<?x?xf32>
    %of_allocation = memref.dim %cast, %c0 : memref<?x?xf32>
    %0 = affine.load %m[symbol(%sum) + symbol(%of_tensor), symbol(%of_argument) + symbol(%of_allocation)] : memref<?x?xf32>
    %digits:2 = affine.delinearize_index %i into (2) : index, index
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%digits#0)
    affine.store %0, %m[%next, %digits#1] : memref<?x?xf32>
    affine.prefetch %m[symbol(%i), 0], read, locality<0>, data : memref<?x?xf32>
  }
  scf.for %i = %n to %n step %n {
    %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%i]
  }
  return
}
