// Beside tensors too, a memref that a function returns is the very buffer, and no copy.
func.func @same(%m: memref<i32>, %n: i1) -> memref<i32> {
  %no = arith.constant false
  %r = scf.if %n -> memref<i32> {
    %x = func.call @same(%m, %no) : (memref<i32>, i1) -> memref<i32>
    scf.yield %x : memref<i32>
  } else { scf.yield %m : memref<i32> }
  return %r : memref<i32>
}
func.func @either(%m: memref<i32>, %n: i1) -> memref<i32> {
  %new = memref.alloc() : memref<i32>
  %r = arith.select %n, %m, %new : memref<i32>
  return %r : memref<i32>
}
func.func @main() {
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %one = tensor.extract %t[%c0] : tensor<2xi32>
  %two = arith.addi %one, %one : i32
  %three = arith.addi %two, %one : i32
  %yes = arith.constant true
  %m = memref.alloc() : memref<i32>
  memref.store %one, %m[] : memref<i32>
  %a = call @same(%m, %yes) : (memref<i32>, i1) -> memref<i32>
  memref.store %two, %a[] : memref<i32>
  %v = memref.load %m[] : memref<i32>
  vector.print %v : i32 // PRINTS: 2
  %b = call @either(%m, %yes) : (memref<i32>, i1) -> memref<i32>
  memref.store %three, %b[] : memref<i32>
  %w = memref.load %m[] : memref<i32>
  vector.print %w : i32 // PRINTS: 3
  return
}
