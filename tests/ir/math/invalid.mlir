func.func @f(%a: i32) {
  // expected-error @+1 {{operand}}
  %0 = math.exp %a : i32
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: i32) {
  // expected-error @+1 {{}}
  %0 = math.fpowi %a, %b : vector<2xf32>, i32
  return
}
