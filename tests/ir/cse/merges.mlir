// RUN: --cse

func.func @dominance(%c: i1, %x: i32, %y: i32) -> i32 {
  %0 = arith.addi %x, %y : i32
  %dead = arith.muli %x, %x : i32
  cf.cond_br %c, ^left, ^right
^left:
  %commuted = arith.addi %y, %x : i32
  %1 = arith.subi %commuted, %0 : i32
  return %1 : i32
^right:
  %flagged = arith.addi %x, %y overflow<nsw> : i32
  %2 = arith.subi %0, %0 : i32
  %3 = arith.xori %2, %flagged : i32
  return %3 : i32
}

func.func @memory(%m: memref<f32>, %n: index) {
  %0 = memref.load %m[] : memref<f32>
  %same = memref.load %m[] : memref<f32>
  scf.for %i = %n to %n step %n {
    %in_loop = memref.load %m[] : memref<f32>
    %sum = arith.addf %in_loop, %same : f32
    memref.store %sum, %m[] : memref<f32>
  }
  %after_store = memref.load %m[] : memref<f32>
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  "t.use"(%0, %after_store, %a, %b) : (f32, f32, memref<f32>, memref<f32>) -> ()
  return
}

func.func @regions(%n: index, %x: i32) -> (i32, i32, i32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %next = arith.addi %a, %x : i32
    scf.yield %next : i32
  }
  %same = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %next = arith.addi %a, %x : i32
    scf.yield %next : i32
  }
  %other = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    %next = arith.addi %a, %a : i32
    scf.yield %next : i32
  }
  return %0, %same, %other : i32, i32, i32
}
