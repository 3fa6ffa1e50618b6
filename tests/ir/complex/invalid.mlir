func.func @f() {
  // expected-error @+1 {{parts of the element type}}
  %0 = complex.constant [1.0 : f32, 1.0 : f64] : complex<f32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{to or from a complex}}
  %0 = complex.bitcast %a : i32 to f32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{of its width}}
  %0 = complex.bitcast %a : i32 to complex<f32>
  return
}
