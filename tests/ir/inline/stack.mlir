// RUN: --inline=canonicalize=false --explain-patterns --verify-diagnostics=only-expected

func.func private @scratch() {
  %m = memref.alloca() : memref<64xf32>
  return
}

func.func private @through() {
  call @scratch() : () -> ()
  return
}

func.func private @tidy() {
  %heap = memref.alloc() : memref<64xf32>
  memref.alloca_scope {
    %m = memref.alloca() : memref<64xf32>
  }
  return
}

func.func @loops(%c: i1, %n: index) {
  scf.if %c {
    func.call @scratch() : () -> ()
  }
  affine.for %i = 0 to %n {
    scf.if %c {
      // expected-remark @+1 {{would pile up}}
      func.call @through() : () -> ()
    }
    func.call @tidy() : () -> ()
    memref.alloca_scope {
      func.call @scratch() : () -> ()
    }
  }
  cf.br ^again
^again:
  // expected-remark @+1 {{would pile up}}
  call @scratch() : () -> ()
  cf.cond_br %c, ^again, ^done
^done:
  call @scratch() : () -> ()
  return
}

func.func @recursion() {
  // expected-remark @+1 {{would pile up}}
  call @scratch() : () -> ()
  // expected-remark @+1 {{its callee is recursive}}
  call @recursion() : () -> ()
  return
}
