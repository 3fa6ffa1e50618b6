// RUN: --inline --explain-patterns --verify-diagnostics=only-expected

func.func private @ping() {
  "t.ping"() : () -> ()
  call @pong() : () -> ()
  return
}

func.func private @pong() {
  "t.pong"() : () -> ()
  // expected-remark @+1 {{its callee is recursive}}
  call @ping() : () -> ()
  return
}

func.func private @marked() attributes {no_inline} {
  return
}

func.func private @branching(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  "t.left"() : () -> ()
  return
^right:
  return
}

func.func private @clear(%m: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<?xf32>
  }
  return
}

func.func @main(%c: i1, %m: memref<?xf32>, %n: index, %x: f32) {
  %c1 = arith.constant 1 : index
  // expected-remark @+1 {{its callee is recursive}}
  call @ping() : () -> ()
  // expected-remark @+1 {{it or its callee forbids that}}
  call @marked() : () -> ()
  // expected-remark @+1 {{it or its callee forbids that}}
  call @branching(%c) {no_inline} : (i1) -> ()
  scf.for %i = %c1 to %n step %c1 {
    // expected-remark @+1 {{its callee has several blocks}}
    func.call @branching(%c) : (i1) -> ()
    // expected-remark @+1 {{its callee would not be valid here}}
    func.call @clear(%m, %i, %x) : (memref<?xf32>, index, f32) -> ()
    func.call @clear(%m, %n, %x) : (memref<?xf32>, index, f32) -> ()
  }
  return
}
