func.func @f(%c: i1, %i: i32) {
  // expected-error @+1 {{a weight for each}}
  cf.cond_br %c weights([1]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%c: i1, %i: i32) {
  // expected-error @+1 {{not zero}}
  cf.cond_br %c weights([0, 0]), ^end, ^end
^end:
  return
}

// -----

func.func @f(%c: i1, %i: i32) {
  // expected-error @+1 {{}}
  cf.br ^end(%i : i32)
^end:
  return
}

// -----

func.func @f(%c: i1, %i: i32) {
  // expected-error @+1 {{2 case values for 1}}
  "cf.switch"(%i)[^end, ^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>, case_values = dense<1> : vector<2xi32>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @f(%c: i1, %i: i32) {
  // expected-error @+1 {{flag's type}}
  "cf.switch"(%i)[^end, ^end] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>, case_values = dense<1> : vector<1xi8>}> : (i32) -> ()
^end:
  return
}
