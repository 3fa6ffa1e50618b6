func.func @f() {
  // expected-error @+1 {{signless integer type}}
  %0 = arith.constant 1 : si32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{an integer, a float or elements}}
  %0 = arith.constant "a" : i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{scalable vector}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi32>
  return
}

// -----

func.func @f(%a: tensor<?xi8>) {
  // expected-error @+1 {{keep the dimensions}}
  %0 = arith.extsi %a : tensor<?xi8> to tensor<4xi32>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{should widen}}
  %0 = arith.extui %a : i32 to i32
  return
}

// -----

func.func @f(%a: f16) {
  // expected-error @+1 {{should narrow}}
  %0 = arith.truncf %a : f16 to bf16
  return
}

// -----

func.func @f(%a: f16) {
  // expected-error @+1 {{number of bits}}
  %0 = arith.bitcast %a : f16 to i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{between `index`}}
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @f(%c: vector<2xi1>, %a: vector<4xi32>) {
  // expected-error @+1 {{}}
  %0 = arith.select %c, %a, %a : vector<2xi1>, vector<4xi32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{lhs}}
  %0 = arith.addi %a, %a : f32
  return
}

// -----

func.func @f(%a: tensor<3xi8, "packed">) {
  // expected-error @+1 {{should keep the encoding}}
  arith.extsi %a : tensor<3xi8, "packed"> to tensor<3xi32>
  return
}

// -----

func.func @f(%a: tensor<3xf32, "packed">) {
  // expected-error @+1 {{should keep the encoding}}
  arith.bitcast %a : tensor<3xf32, "packed"> to tensor<3xi32, "tiled">
  return
}

// -----

func.func @f(%a: memref<*xindex>) {
  // expected-error @+1 {{needs a known rank}}
  arith.index_cast %a : memref<*xindex> to memref<*xi32>
  return
}
