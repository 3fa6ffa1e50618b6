// RUN: --convert-scf-to-cf --verify-diagnostics

func.func @in_one_block(%c: i1) {
  affine.for %i = 0 to 4 {
    // expected-error @+2 {{'scf.if' op could not be converted}}
    // expected-note @+1 {{it is in 'affine.for', whose region cannot have several blocks}}
    scf.if %c {
    }
  }
  return
}
