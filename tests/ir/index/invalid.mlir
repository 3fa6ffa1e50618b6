func.func @f(%a: index) {
  // expected-error @+1 {{index on just one side}}
  %0 = index.casts %a : index to index
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{index on just one side}}
  %0 = index.castu %a : i32 to i64
  return
}

// -----

func.func @f(%a: vector<2xindex>) {
  // expected-error @+1 {{operand `input`}}
  %0 = index.castu %a : vector<2xindex> to vector<2xi64>
  return
}
