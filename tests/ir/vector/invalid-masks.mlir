func.func @f(%a: vector<2xf32>) {
  // expected-error @+1 {{should have at least one index in its mask}}
  %r = vector.shuffle %a, %a [] : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should have 1 bounds, for vector<4xi1>, but has 2}}
  %r = vector.constant_mask [1, 1] : vector<4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{cannot set 5 lanes of a dimension 4}}
  %r = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{should set all or none of the scalable dimension [4], but sets 2 lanes}}
  %r = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{sets no lane, so all its bounds should be 0, but they are [0, 2]}}
  %r = vector.constant_mask [0, 2] : vector<4x4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{cannot set 2 lanes of a dimension 1}}
  %r = vector.constant_mask [2] : vector<i1>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{should have 1 bounds, for vector<4xi1>, but has 2}}
  %r = vector.create_mask %i, %i : vector<4xi1>
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %p: f32) {
  // expected-error @+1 {{should yield the results of 'vector.reduction'}}
  %r = vector.mask %k { %s = vector.reduction <add>, %v : vector<4xf32> into f32 vector.yield %p : f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{can mask only one op}}
  %r = vector.mask %k { %s = vector.reduction <add>, %v : vector<4xf32> into f32 %t = vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{has 0 results, but its region yields 1}}
  vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1>
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have the result types of 'vector.reduction'}}
  %r = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> i32
  return
}

// -----

func.func @f(%k: vector<3xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{should have a mask of type vector<4xi1> for 'vector.reduction', but has vector<3xi1>}}
  %r = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<3xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %p: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{cannot have a `passthru` for 'vector.reduction'}}
  %r = vector.mask %k, %p { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{cannot mask 'arith.addf'}}
  %r = vector.mask %k { arith.addf %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %m: memref<?xf32>, %i: index, %x: vector<4xi32>) {
  // expected-error @+1 {{cannot have a `passthru` for 'vector.gather'}}
  %r = vector.mask %k, %v { vector.gather %m[%i] [%x], %k, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %m: memref<?xf32>, %i: index) {
  // expected-error @+1 {{has a `passthru`, but no result}}
  vector.mask %k, %v { vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  return
}
