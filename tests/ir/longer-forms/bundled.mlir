// RUN:

func.func @terminators(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      scf.yield {test.kept}
    }
  }
  affine.for %i = 0 to 4 {
    affine.yield {test.kept}
  }
  return
}

func.func @bodies(%a: memref<2xi32>) {
  // The usual body needs no text, and one with a product in place of the sum does.
  linalg.add ins(%a, %a : memref<2xi32>, memref<2xi32>) outs(%a : memref<2xi32>)
  "linalg.add"(%a, %a, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: i32, %y: i32, %out: i32):
    %0 = arith.muli %x, %y : i32
    linalg.yield %0 : i32
  }) : (memref<2xi32>, memref<2xi32>, memref<2xi32>) -> ()
  "linalg.sub"(%a, %a, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: i32, %y: i32, %out: i32):
    %0 = arith.subi %y, %x : i32
    linalg.yield %0 : i32
  }) : (memref<2xi32>, memref<2xi32>, memref<2xi32>) -> ()
  "linalg.transpose"(%a, %a) <{permutation = array<i64: 0>}> ({
  ^bb0(%x: i32, %out: i32):
    linalg.yield %out : i32
  }) : (memref<2xi32>, memref<2xi32>) -> ()
  return
}

func.func @attributes(%v: vector<2xf32>, %wide: i128) {
  %0 = "vector.outerproduct"(%v, %v) <{kind = #vector.kind<mul>}> : (vector<2xf32>, vector<2xf32>) -> vector<2x2xf32>
  "cf.switch"(%wide)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<18446744073709551616> : vector<1xi128>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i128) -> ()
^end:
  return
}

func.func @operands(%n: index) {
  %c0 = arith.constant 0 : index
  scf.forall (%i) = (%c0) to (%n) step (1) {
  }
  return
}

func.func @unknown_property(%a: i32) {
  %0 = "arith.addi"(%a, %a) <{newer = 3 : i32}> : (i32, i32) -> i32
  return
}

// MLIR cannot read its own short form of these.
func.func @unread(%m: memref<4xf32>, %tag: memref<1xi32>, %i: index, %flag: i32) {
  "memref.prefetch"(%m, %i) <{isDataCache = true, isWrite = false, localityHint = 3 : i32}> {test.tag} : (memref<4xf32>, index) -> ()
  memref.dma_start %m[%i], %m[%i], %i, %tag[%i] {test.tag} : memref<4xf32>, memref<4xf32>, memref<1xi32>
  scf.parallel (%j) = (%i) to (%i) step (%i) {
    scf.reduce {test.tag}
  }
  %pair:2 = "test.pair"() : () -> (i32, i32)
  cf.switch %flag : i32, [default: ^next(%pair#1 : i32)]
^next(%x: i32):
  // It does read such a value after a case.
  cf.switch %pair#0 : i32, [default: ^next(%x : i32), 1: ^next(%pair#1 : i32)]
}
