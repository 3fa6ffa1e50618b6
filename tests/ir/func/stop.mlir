func.func @main() {
  call @main() : () -> () // STOPS: calls nest too deep
  return
}

// -----

func.func private @elsewhere()
func.func @main() {
  call @elsewhere() : () -> () // STOPS: `@elsewhere` has no body
  return
}

// -----

func.func @main() {
  %false = arith.constant false
  scf.if %false {
    "demo.skipped"() : () -> ()
  }
  "demo.reached"() : () -> () // STOPS: 'demo.reached' cannot be run
  return
}

// -----

func.func @main() {
  %false = arith.constant false
  cf.assert %false, "too small" // STOPS: assertion failed: too small
  return
}

// -----

func.func @main(%x: i32) { // STOPS: expected 1 arguments, found 0
  return
}
