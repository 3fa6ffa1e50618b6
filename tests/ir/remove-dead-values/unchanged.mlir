// RUN: --remove-dead-values

func.func @public(%unused: i32) -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}

func.func private @address_taken(%unused: i32) -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}

func.func private @external(i32) -> i32

func.func @effects(%x: i32, %m: memref<i32>) -> ((i32) -> i32) {
  %0 = arith.addi %x, %x : i32
  %1 = call @public(%0) : (i32) -> i32
  %2 = call @address_taken(%1) : (i32) -> i32
  %3 = call @external(%2) : (i32) -> i32
  %4 = memref.atomic_rmw addi %x, %m[] : (i32, memref<i32>) -> i32
  %5 = "other.op"() : () -> i32
  %f = constant @address_taken : (i32) -> i32
  return %f : (i32) -> i32
}

func.func @unknown_branch(%c: i1, %x: i32) {
  %y = arith.addi %x, %x : i32
  cf.cond_br %c, ^end(%y : i32), ^other
^other:
  "other.br"(%x)[^end] : (i32) -> ()
^end(%unused: i32):
  return
}

func.func @reduction(%n: index) {
  %start = arith.addi %n, %n : index
  %unused = scf.parallel (%i) = (%n) to (%n) step (%n) init (%start) -> index {
    vector.print %i : index
    scf.reduce(%i : index) {
    ^combine(%x: index, %y: index):
      scf.reduce.return %x : index
    }
  }
  return
}

func.func @used_by_dead_code(%x: i32) {
  %false = arith.constant false
  %y = arith.addi %x, %x : i32
  scf.if %false {
    vector.print %y : i32
  }
  return
}
