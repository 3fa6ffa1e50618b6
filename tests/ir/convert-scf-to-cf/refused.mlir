// RUN: --convert-scf-to-cf --split-input-file --verify-diagnostics

func.func @in_one_block(%c: i1) {
  affine.for %i = 0 to 4 {
    // expected-error @+2 {{'scf.if' op could not be converted}}
    // expected-note @+1 {{it is in 'affine.for', whose region cannot have several blocks}}
    scf.if %c {
    }
  }
  return
}

// -----

func.func @shared_tensor(%t: tensor<4xf32>) {
  // expected-error @+2 {{'scf.forall' op could not be converted}}
  // expected-note @+1 {{it writes to shared tensors}}
  %0 = scf.forall (%i) in (4) shared_outs(%shared = %t) -> tensor<4xf32> {
  }
  return
}
