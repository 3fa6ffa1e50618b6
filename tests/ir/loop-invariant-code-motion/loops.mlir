// RUN: --loop-invariant-code-motion

func.func @nest(%n: index, %x: index, %m: memref<index>) {
  affine.for %i = 0 to 4 {
    scf.for %j = %n to %x step %n {
      %outermost = arith.muli %x, %x : index
      %between = arith.addi %outermost, %i : index
      %may_trap = arith.divui %n, %x : index
      %reads = memref.load %m[] : memref<index>
      %inner = arith.addi %between, %j : index
      "t.use"(%may_trap, %reads, %inner) : (index, index, index) -> ()
    }
  }
  return
}
